package engine_test

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

func TestSettingATransformLeavesOtherSystemsTheLastTicksGlobal(t *testing.T) {
	for _, config := range []engine.Config{{Workers: 1}, {Checked: true}} {
		app := started(t, config, func(app *engine.App) {
			transforms := store[engine.Transform](app)
			app.AddSystem(engine.FixedUpdate,
				engine.Each1(func(tick, *engine.Transform) {}), // so that the next one is in a later wave than the last
				engine.Run(func(tick) { must(transforms.Set(1, engine.At(fmath.V3(7, 0, 0)))) }).Writes(transforms),
				engine.Each2(func(_ tick, global engine.GlobalTransform, score *Score) { score.Points = int64(global.Position.X) }))
		})
		set(app, 0, engine.At(fmath.V3(1, 0, 0)))
		step(t, app, 1)
		want(t, fmt.Sprintf("seen under %+v", config), resource[Score](app).Points, 1)
		want(t, "at the end of the tick", read[engine.GlobalTransform](app, 1).Position.X, 7)
	}
}

// Only the race detector can fail this one.
func TestSystemsOfOneWaveShareNoWrittenMemory(t *testing.T) {
	var both sync.WaitGroup
	meet := func() { both.Done(); both.Wait() }
	removals := engine.Run(func(_ frame, removed engine.Removed[Glow]) { meet(); removed.All() })
	app := started(t, engine.Config{Workers: 2}, in(engine.Update, removals, removals), in(engine.FixedUpdate,
		engine.Run(func(_ tick, commands *engine.Commands) { meet(); commands.Spawn(Health{}) }),
		engine.Run(func(t tick) { meet(); t.Exists(1) })))
	both.Add(2)
	step(t, app, 1)
	both.Add(2)
	check(t, app.Draw())
	want(t, "spawned", store[Health](app).Len(), 1)
}

func TestAQueryBesideTheWorldFollowsRowsThatMove(t *testing.T) {
	app := started(t, engine.Config{}, func(app *engine.App) {
		healths := store[Health](app)
		app.AddSystem(engine.FixedUpdate, engine.Run(func(_ tick, world *ecs.World, query engine.Query[*Health]) {
			for entity, health := range query.All() {
				if health.Points++; entity == 1 {
					must(world.CreateBatch(100, healths))
				}
			}
		}))
	})
	must(app.World().CreateBatch(3, store[Health](app)))
	step(t, app, 1)
	want(t, "the last one's points", read[Health](app, 3).Points, 1)
}

func TestDevelopmentBuildsGuardTheBackDoors(t *testing.T) {
	type Shown struct{ Items []int64 }
	var app *engine.App
	deferred := func(fn func(*ecs.World)) func(*engine.Commands) {
		return func(commands *engine.Commands) { commands.Defer(func(w *ecs.World) error { fn(w); return nil }) }
	}
	simulation := func(fn func(*ecs.World)) engine.Plugin {
		return in(engine.FixedUpdate, engine.Run(func(_ tick, commands *engine.Commands) { deferred(fn)(commands) }))
	}
	for cause, plugin := range map[string]engine.Plugin{
		"presentation, and changed the simulation resource engine_test.Score": in(engine.Update, engine.Run(func(_ frame, commands *engine.Commands) {
			deferred(func(*ecs.World) { resource[Score](app).Points++ })(commands)
		})),
		"presentation, and changed the simulation component engine_test.Bag": in(engine.Update,
			engine.Each2(func(_ frame, bag Bag, shown *Shown) { shown.Items = bag.Items }),
			engine.Run(func(_ frame, shown *Shown) { slices.Sort(shown.Items) })),
		"NaN in engine_test.Velocity.Value":       simulation(func(*ecs.World) { set(app, 1, Velocity{fmath.V3(float32(math.NaN()), 0, 0)}) }),
		"presentation state engine_test.Glow":     in(engine.FixedUpdate, engine.Run(func(tick) { store[Glow](app).Has(1) })),
		"presentation state in a subscription":    simulation(func(w *ecs.World) { must(w.Subscribe(ecs.None(store[Glow](app)))).Len() }),
		"presentation state PresentationChildren": simulation(func(w *ecs.World) { w.PresentationChildren(1) }),
		"cannot create a presentation entity":     simulation(func(w *ecs.World) { must(w.CreatePresentationBatch(1)) }),
		"take an engine.Sender":                   in(engine.Update, engine.Run(func(frame) { engine.Send(app, Hit{}) })),
	} {
		app = started(t, engine.Config{Checked: true}, plugin, func(app *engine.App) { engine.PresentationResource(app, Shown{}) })
		set(app, 0, Bag{Items: []int64{2, 1}})
		wantError(t, app.Advance(engine.TickDuration), cause)
	}
}

func TestHashFollowsAPostedEdit(t *testing.T) {
	app := started(t, engine.Config{})
	before := app.Hash()
	app.Post(func() { resource[Score](app).Points++ })
	check(t, app.Draw())
	want(t, "the hash changed", app.Hash() != before, true)
}

func TestParallelForRefusesWhatHasNoFixedOrder(t *testing.T) {
	run := func(workers int, body func(t tick, commands *engine.Commands, hits engine.Sender[Hit], index int)) error {
		return started(t, engine.Config{Workers: workers}, in(engine.FixedUpdate, engine.Run(func(t tick, commands *engine.Commands, hits engine.Sender[Hit]) {
			t.ParallelFor(64, 1, func(first, _ int) { body(t, commands, hits, first) })
			commands.Spawn()
			hits.Send(Hit{Damage: int32(t.Random("loot").IntN(9))})
		}))).Step()
	}
	wantError(t, run(1, func(_ tick, c *engine.Commands, _ engine.Sender[Hit], _ int) { c.Spawn() }), "gives a command inside ParallelFor")
	wantError(t, run(1, func(_ tick, _ *engine.Commands, hits engine.Sender[Hit], _ int) { hits.Send(Hit{}) }), "sends engine_test.Hit inside ParallelFor")
	wantError(t, run(1, func(t tick, _ *engine.Commands, _ engine.Sender[Hit], _ int) { t.Random("loot").Uint64() }), `stream "loot" inside ParallelFor`)
	check(t, run(4, func(t tick, _ *engine.Commands, _ engine.Sender[Hit], index int) {
		own := t.Random("loot").Fork(uint64(index))
		own.Uint64()
	}))
}
