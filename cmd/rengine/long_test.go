//go:build long

package main

import (
	"debug/macho"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

// clone returns a shell in a fresh clone of what is committed.
func clone(t *testing.T) shell {
	s := newShell(t)
	s.run(testenv.Program(t, "git"), "clone", "--quiet", "file://"+testenv.Root(t), "clone")
	s.dir = s.path("clone")
	return s
}

// doTheMainJob deletes the clone that rengine came from, and then uses it.
func doTheMainJob(t *testing.T, source shell, rengine string) {
	if err := os.RemoveAll(source.dir); err != nil {
		t.Fatal(err)
	}
	s := newShell(t)
	s.rengine = rengine
	made := newGame(s)
	for name, job := range map[string]func(game){
		"window": func(g game) { editWhilePlaying(g) }, "release": shipStarter, "go tools": playAfterGoTools,
	} {
		t.Run(name, func(t *testing.T) {
			g := made
			g.TB = t
			job(g)
		})
	}
}

func TestLongInstalledFromADistribution(t *testing.T) {
	source, installed := clone(t), t.TempDir()
	source.run("make", "dist")
	name := "rengine-" + runtime.GOOS + "-" + runtime.GOARCH
	source.run("tar", "-C", installed, "-xf", "dist/"+name+".tar.gz")
	s := newShell(t)
	s.rengine = filepath.Join(installed, name, "rengine")
	checkStatic(game{s}, s.rengine)
	// A static program cannot open the system's Vorbis library itself.
	s.write("silence.raw", strings.Repeat("\x00", 4*44100*2))
	s.run(testenv.Program(t, "oggenc"), "--raw", "silence.raw")
	if got := s.run("rengine", "asset", "info", "silence.ogg", "--json"); !strings.Contains(got, `"seconds": 2,`) {
		t.Errorf("two seconds of Ogg Vorbis are described as\n%s", got)
	}
	doTheMainJob(t, source, s.rengine)
}

func TestLongInstalledFromADeletedClone(t *testing.T) {
	source, installed := clone(t), t.TempDir()
	source.with("GOBIN="+installed).run("go", "install", "./cmd/rengine")
	doTheMainJob(t, source, filepath.Join(installed, "rengine"))
}

func TestLongMakeRunWithNoDisplayWritesAScreenshot(t *testing.T) {
	source := clone(t)
	if said := source.run("make", "run"); !strings.Contains(said, "no display") || !strings.Contains(said, "out/starter.png") {
		t.Errorf("make run said:\n%s", said)
	}
	if size := source.picture("out/starter.png").Bounds().Size(); size.X != 1280 {
		t.Errorf("the screenshot is %v", size)
	}
	if changed := source.run("git", "status", "--short"); changed != "" {
		t.Errorf("make run changed:\n%s", changed)
	}
}

func TestLongANativeRunCarriesTheWorldInItsWindow(t *testing.T) {
	editWhilePlaying(sharedGame(t), "--native")
}

func TestLongANativeGameSurvivesItsOwnCrash(t *testing.T) {
	g := sharedGame(t)
	const source = `package game

import (
	"fmt"

	"rengine/engine"
)

type Counter struct{ Ticks uint64 }

func addTest(app *engine.App) {
	engine.Resource(app, Counter{})
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, counter *Counter) {
		if counter.Ticks++; t.Number == 20 {
			panic("a mistake")
		}
	}))
	app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame, counter Counter) {
		fmt.Printf("lost=%d %+v\n", f.Tick-counter.Ticks, counter)
	}))
}
`
	g.addScript(source)
	play := g.start("rengine", "run", "--native", "--headless")
	play.expect(`a mistake`)
	play.expect(`fix it and save`)
	g.write("scripts/added.go", strings.NewReplacer(`panic("a mistake")`, "", "Ticks uint64", "Added int8 `rengine:\"default=7\"`; Ticks uint64").Replace(source))
	play.expect(`^reloaded in \d+ ms at tick [1-9]`)
	play.expect(`^lost=0 {Added:7 Ticks:[3-9]\d}`)
	play.interrupt()
}

func TestLongOtherProcessorsGiveTheSameHash(t *testing.T) {
	g := sharedGame(t)
	flags := []string{"--headless", "--ticks", "10000", "--input", winningInput}
	want := g.hash(append(player, flags...)...)
	arm := g.release("--server", "--target", "linux/arm64")
	checkStatic(g, arm)
	servers := map[string][]string{"arm64": {testenv.Program(t, "qemu-aarch64"), arm}}
	if runtime.GOARCH == "amd64" {
		servers["amd64 v3"] = []string{testenv.Program(t, "qemu-x86_64"), "-cpu", "max", game{g.with("GOAMD64=v3")}.release("--server")}
	}
	for name, server := range servers {
		if got := g.hash(append(server, flags...)...); got != want {
			t.Errorf("%s gives %swant %s", name, got, want)
		}
	}

	// The same host, built by hand without the flag, must not play.
	byHand := g.with("GOARCH=arm64", "CGO_ENABLED=0")
	byHand.dir = g.path(".rengine/server-linux-arm64")
	byHand.run("go", "build", "-mod=mod", "-o", arm)
	g.refuses(append(servers["arm64"], flags...), "fmahash")
}

// This shows that the programs link. It does not run them.
func TestLongBuildsThatCannotRunHereLink(t *testing.T) {
	g := sharedGame(t)
	file, err := macho.Open(g.release("--target", "darwin/arm64", "--server"))
	if err != nil || file.Cpu != macho.CpuArm64 {
		t.Fatal(file, err)
	}
	file.Close()
	g.refuses(words("rengine build release --target darwin/arm64"), "C compiler", "darwin/arm64")
}
