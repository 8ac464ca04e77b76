package engine_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

type (
	Place  struct{ X, Y, Z float32 }
	Motion struct{ X, Y, Z float32 }
)

const benchDelta = 1.0 / 60

func forSizes(b *testing.B, run func(b *testing.B, count int)) {
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { run(b, count) })
	}
}

func timed(fn func()) time.Duration {
	start := time.Now()
	fn()
	return time.Since(start)
}

func median(samples []time.Duration) float64 {
	slices.Sort(samples)
	return float64(samples[len(samples)/2])
}

// compare takes turns between a baseline and our own, and reports the ratio of their medians.
func compare(b *testing.B, count int, baseline, ours func() time.Duration) {
	var theirTimes, ourTimes []time.Duration
	for b.Loop() {
		// Each runs twice, so that the timed run finds its own data in the cache.
		baseline()
		theirTimes = append(theirTimes, baseline())
		ours()
		ourTimes = append(ourTimes, ours())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(theirTimes)/float64(count), "baseline-ns/entity")
	b.ReportMetric(median(ourTimes)/float64(count), "ns/entity")
	b.ReportMetric(median(ourTimes)/median(theirTimes), "ratio")
}

//go:noinline
func moveAll(places []Place, motions []Motion) {
	motions = motions[:len(places)]
	for i := range places {
		moveOne(nil, &places[i], motions[i])
	}
}

func moveOne(_ tick, place *Place, motion Motion) {
	place.X += motion.X * benchDelta
	place.Y += motion.Y * benchDelta
	place.Z += motion.Z * benchDelta
}

func movers(app *engine.App) {
	engine.Component[Place](app)
	engine.Component[Motion](app)
}

// compareSystem sets the time of an app's one system against a loop over plain slices.
func compareSystem(b *testing.B, app *engine.App, count int) {
	places, motions := slices.Repeat([]Place{{1, 2, 3}}, count), slices.Repeat([]Motion{{1, 2, 3}}, count)
	compare(b, count, func() time.Duration { return timed(func() { moveAll(places, motions) }) }, func() time.Duration {
		step(b, app, 1)
		return app.Timings()[0].Last
	})
}

func benchmarkMove(b *testing.B, system engine.System) {
	forSizes(b, func(b *testing.B, count int) {
		app := started(b, engine.Config{Workers: 1}, movers, in(engine.FixedUpdate, system))
		must(app.World().CreateBatch(count, store[Place](app), store[Motion](app)))
		compareSystem(b, app, count)
	})
}

func BenchmarkMoveColumns(b *testing.B) {
	type columns struct {
		Places  []Place
		Motions engine.Read[Motion]
	}
	benchmarkMove(b, engine.Run(func(_ tick, all engine.Columns[columns]) {
		for table := range all.All() {
			moveAll(table.Places, table.Motions)
		}
	}))
}

func BenchmarkMoveEach(b *testing.B) { benchmarkMove(b, engine.Each2(moveOne)) }

func BenchmarkMoveQuery(b *testing.B) {
	type row struct {
		Place  *Place
		Motion Motion
	}
	benchmarkMove(b, engine.Run(func(t tick, all engine.Query[row]) {
		for _, r := range all.All() {
			moveOne(t, r.Place, r.Motion)
		}
	}))
}

func BenchmarkMoveRuntimeColumns(b *testing.B) {
	fields := []ecs.Field{{Name: "X", Kind: ecs.FieldFloat32}, {Name: "Y", Kind: ecs.FieldFloat32}, {Name: "Z", Kind: ecs.FieldFloat32}}
	forSizes(b, func(b *testing.B, count int) {
		compareSystem(b, started(b, engine.Config{Workers: 1}, func(app *engine.App) {
			places := must(ecs.RegisterSchema(app.World(), ecs.Schema{Name: "place", Fields: fields}))
			motions := must(ecs.RegisterSchema(app.World(), ecs.Schema{Name: "motion", Fields: fields}))
			moving := must(app.World().Subscribe(ecs.All(places, motions)))
			must(app.World().CreateBatch(count, places, motions))
			app.AddSystem(engine.FixedUpdate, engine.Run(func(tick) {
				for table := range moving.Tables() {
					moveAll(must(ecs.Column[Place](table, places)), must(ecs.Column[Motion](table, motions)))
				}
			}).Writes(places).Reads(motions))
		}), count)
	})
}

// A tick with no systems is the hash and little else.
func BenchmarkHash(b *testing.B) {
	forSizes(b, func(b *testing.B, count int) {
		app := started(b, engine.Config{Workers: 1}, movers)
		must(app.World().CreateBatch(count, store[Place](app), store[Motion](app)))
		same := slices.Repeat([]byte{1}, count*(8+12+12))
		compare(b, count, func() time.Duration { return timed(func() { xxh3.Hash(same) }) },
			func() time.Duration { return timed(func() { step(b, app, 1) }) })
	})
}

// Each round creates entities with one component, adds and removes a second, and destroys them, one call at a time.
func BenchmarkStructure(b *testing.B) {
	forSizes(b, func(b *testing.B, count int) {
		world, entities := ecs.NewWorld(), make([]ecs.Entity, count)
		places, motions := ecs.Register[Place](world), ecs.Register[Motion](world)
		times := map[string][]time.Duration{}
		phase := func(name string, do func(i int)) {
			times[name] = append(times[name], timed(func() {
				for i := range entities {
					do(i)
				}
			}))
		}
		for b.Loop() {
			phase("create", func(i int) { entities[i], _ = places.Create(Place{}) })
			phase("add", func(i int) { _, _ = motions.Set(entities[i], Motion{}) })
			phase("remove", func(i int) { motions.Remove(entities[i]) })
			phase("destroy", func(i int) { world.DestroyEntity(entities[i]) })
		}
		b.ReportMetric(0, "ns/op")
		for name, samples := range times {
			b.ReportMetric(median(samples)/float64(count), "ns/"+name)
		}
	})
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// Entities are made one at a time, so the figure includes the room that growing leaves unused.
func BenchmarkBytesBeyondComponents(b *testing.B) {
	forSizes(b, func(b *testing.B, count int) {
		for b.Loop() {
			before, world := heapInUse(), ecs.NewWorld()
			places, motions := ecs.Register[Place](world), ecs.Register[Motion](world)
			for range count {
				must(motions.Add(must(places.Create(Place{}))))
			}
			b.ReportMetric((heapInUse()-before)/float64(count)-24, "bytes/entity")
			runtime.KeepAlive(world)
		}
	})
}

func BenchmarkTwoHeavySystems(b *testing.B) {
	heavy := func(x float32) float32 { return fmath.Sin(fmath.Exp(fmath.Cos(x + 1))) }
	forSizes(b, func(b *testing.B, count int) {
		tickOn := func(workers int) func() time.Duration {
			app := started(b, engine.Config{Workers: workers}, movers, in(engine.FixedUpdate,
				engine.Each1(func(_ tick, place *Place) { place.X = heavy(place.X) }),
				engine.Each1(func(_ tick, motion *Motion) { motion.X = heavy(motion.X) })))
			must(app.World().CreateBatch(count, store[Place](app), store[Motion](app)))
			return func() time.Duration { return timed(func() { step(b, app, 1) }) }
		}
		compare(b, count, tickOn(1), tickOn(2))
	})
}
