package main

import (
	"os"
	"strconv"
	"testing"
	"time"
)

// BenchmarkSaveToRunning times from writing a script of the starter to the
// first frame that runs the new code.
func BenchmarkSaveToRunning(b *testing.B) {
	for name, flags := range map[string][]string{"interpreted": nil, "native": {"--native"}} {
		b.Run(name, func(b *testing.B) {
			g := sharedGame(b)
			g.addScript(`package game

import (
	"fmt"

	"rengine/engine"
)

func addTest(app *engine.App) {
	app.AddSystem(engine.Update, engine.Run(func(*engine.Frame) { fmt.Println("speed", runSpeed) }))
}
`)
			play := g.start(append([]string{"rengine", "run", "--headless"}, flags...)...)
			play.expect(`^speed`)
			for b.Loop() {
				speed := unusedSpeed()
				g.setRunSpeed(speed)
				play.expect(`^speed ` + speed + `\n`)
			}
			reportMilliseconds(b)
			play.interrupt()
		})
	}
}

// BenchmarkWarmReleaseBuild times a release of the starter after an edit to a script.
func BenchmarkWarmReleaseBuild(b *testing.B) {
	g := sharedGame(b)
	executable := g.release()
	for b.Loop() {
		g.setRunSpeed(unusedSpeed())
		executable = g.release()
	}
	reportMilliseconds(b)
	info, err := os.Stat(executable)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(info.Size())/1e6, "release-MB")
}

// BenchmarkWarmStart times `rengine run` of the starter to the end of its first tick.
func BenchmarkWarmStart(b *testing.B) {
	g := sharedGame(b)
	args := words("rengine run --headless --ticks 1")
	g.hash(args...)
	for b.Loop() {
		g.hash(args...)
	}
	reportMilliseconds(b)
}

// unusedSpeed makes an edit that no build cache has seen.
func unusedSpeed() string { return strconv.Itoa(int(time.Now().UnixMicro()%1e7) + 1) }

func reportMilliseconds(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/op")
}
