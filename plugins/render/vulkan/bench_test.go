package vulkan

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

func benchStage(b *testing.B, quality render.Quality, plugins ...engine.Plugin) *stage {
	b.Setenv("RENGINE_VALIDATE", "0")
	return openStage(b, quality, Options{1280, 720}, plugins...)
}

// finish waits for the frame that was submitted last.
func (s *stage) finish() { resource[driver](s).renderer.frame.wait() }

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func spawnCubes(s *stage, side, count int) (cubes []engine.Entity) {
	for i := range count {
		x, z := float32(i%side-side/2), float32(i/side-side/2)
		cubes = append(cubes, s.spawn(render.Shape{Color: fmath.HSV(fmath.Mod(float32(i)*0.618, 1), 0.5, 0.9)}, at(1.5*x, 0, 1.5*z)))
	}
	return cubes
}

// A whole frame of 10,000 cubes, all in sight, on the lowest preset, against a bare
// instanced draw of them. The two take turns. The target is a ratio of 1.3.
func BenchmarkCubesAgainstABareDraw(b *testing.B) {
	s := benchStage(b, render.Lowest)
	s.spawn(render.Camera{}, looking(fmath.V3(0, 105, 105), fmath.V3(0, 0, 12)))
	spawnCubes(s, 100, 10_000)
	ours := func() { s.frame(); s.finish() }
	ours()
	if visible := resource[render.Stats](s).Visible; visible != 10_000 {
		b.Fatalf("%d cubes are in sight", visible)
	}
	bare := newBareDraw(b, resource[driver](s).renderer, s.output)
	bare()
	var engineTimes, bareTimes []time.Duration
	for b.Loop() {
		engineTimes, bareTimes = append(engineTimes, timed(ours)), append(bareTimes, timed(bare))
	}
	b.ReportMetric(median(engineTimes), "engine-ms")
	b.ReportMetric(median(bareTimes), "bare-ms")
	b.ReportMetric(median(engineTimes)/median(bareTimes), "engine/bare")
}

// Extraction and upload, to the end of the GPU's copy, for 100,000 instances when a
// scattered 1% move, against when all do. The target is 5%.
func BenchmarkMovingOnePercentAgainstAll(b *testing.B) {
	const count = 100_000
	var moving []engine.Entity
	var extraction time.Duration
	s := benchStage(b, render.Lowest, func(app *engine.App) {
		var start time.Time
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, transforms engine.Query[*engine.ViewTransform]) {
			for _, entity := range moving {
				transform, _ := transforms.Get(entity)
				transform.Position.Y += 0.01
			}
		}))
		app.AddSystem(engine.Extract, engine.Run(func(*engine.Frame, *ecs.World) { start = time.Now() }).Before("render.removals"))
		app.AddSystem(engine.Render, engine.Run(func(*engine.Frame) { extraction = time.Since(start) }))
	})
	s.spawn(render.Camera{}, at(0, 1000, 0))
	all := spawnCubes(s, 316, count)
	var few []engine.Entity
	for i, random := 0, fmath.NewRand(1, "few"); i < count; i += 100 {
		few = append(few, all[i+random.IntN(100)])
	}
	s.frame()
	s.finish()
	r := resource[driver](s).renderer
	move := func(entities []engine.Entity) (cost time.Duration) {
		moving = entities
		for range 3 { // the last is measured: a game that moves few does so frame after frame
			s.must(s.app.Draw())
			cost = extraction + timed(func() {
				f := r.nextFrame()
				f.begin()
				if sent := r.instances.update(f, &r.world.Instances); sent != len(entities)*int(instanceSize) {
					b.Fatalf("sent %d bytes for %d instances", sent, len(entities))
				}
				f.submit(0)
				f.wait()
			})
		}
		return cost
	}
	var fewTimes, allTimes []time.Duration
	for b.Loop() {
		fewTimes, allTimes = append(fewTimes, move(few)), append(allTimes, move(all))
	}
	b.ReportMetric(median(fewTimes), "few-ms")
	b.ReportMetric(median(allTimes), "all-ms")
	b.ReportMetric(100*median(fewTimes)/median(allTimes), "%-of-all")
}

// A moving scene with shadows, a light, skinning, glass, lines and text, at 1280 by 720
// on each preset. The target is no allocation.
func BenchmarkSteadyFrame(b *testing.B) {
	for quality := render.Lowest; quality <= render.High; quality++ {
		b.Run(strings.ToLower(quality.String()), func(b *testing.B) {
			s := benchStage(b, quality, debugLines, spin)
			busyScene(s)
			for range 4 {
				s.frame()
			}
			runtime.GC()
			b.ReportAllocs()
			for b.Loop() {
				s.frame()
			}
		})
	}
}
