package engine_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

type (
	tick  = *engine.Tick
	frame = *engine.Frame
)

func TestBadSignaturesAreRefusedWithTheFix(t *testing.T) {
	type Unknown struct{ X int }
	fixed, update := engine.FixedUpdate, engine.Update
	for _, bad := range []struct {
		stage  engine.Stage
		system engine.System
		want   string
	}{
		{update, engine.Each1(func(frame, *Health) {}), "cannot write the simulation component engine_test.Health"},
		{update, engine.Run(func(frame, *Score) {}), "cannot write the simulation resource"},
		{update, engine.Run(func(frame, engine.Sender[Hit]) {}), "cannot write the simulation event"},
		{update, engine.Run(func(frame, engine.Columns[[]Health]) {}), "cannot write"},
		{update, engine.Run(func(frame, engine.Query[struct{ H engine.Optional[*Health] }]) {}), "cannot write"},
		{fixed, engine.Each1(func(tick, Glow) {}), "cannot depend on the presentation component"},
		{fixed, engine.Each2(func(tick, Health, engine.Without[Glow]) {}), "cannot depend on"},
		{fixed, engine.Run(func(tick, Hud) {}), "cannot depend on the presentation resource"},
		{fixed, engine.Run(func(tick, frame) {}), "either simulation"},
		{fixed, engine.Run(func(tick) {}).If(engine.When(func(Hud) bool { return true })), "cannot depend on"},
		{fixed, engine.Run(func(tick) {}).If(engine.When(func(*Score) bool { return true })), "may only read"},
		{fixed, engine.Run(func(frame) {}), "belongs in Update"},
		{update, engine.Run(func(tick) {}), "belongs in FixedUpdate"},
		{fixed, engine.Run(func(Score) {}), "first parameter"},
		{fixed, engine.Each1(func(tick, Unknown) {}), "call engine.Component[engine_test.Unknown](app)"},
		{fixed, engine.Run(func(tick, Health) {}), "use engine.Each1"},
		{fixed, engine.Each1(func(tick, Score) {}), "use engine.Run"},
		{fixed, engine.Each1(func(tick, *engine.GlobalTransform) {}), "worked out by the engine"},
		{fixed, engine.Run(func(tick, engine.Commands) {}), "by pointer"},
		{fixed, engine.Run(func(tick) int { return 0 }), "nothing or an error"},
		{fixed, engine.Run(func(tick) {}).After("nobody"), `no system named "nobody"`},
		{engine.BeforeFrame, engine.Each1(func(frame, Glow) {}), "not synchronised"},
		{engine.Render, engine.Each1(func(frame, Glow) {}), "copy what it draws"},
		{engine.Render, engine.Run(func(frame, Score) {}), "copy what it draws"},
	} {
		wantError(t, newApp(t, engine.Config{}, in(bad.stage, bad.system)).Start(), bad.want, "system_test.go:")
	}
	wantError(t, newApp(t, engine.Config{}, in(fixed, engine.Run(3))).Start(), "must be a function")
}

func TestExplicitOrderAndConditions(t *testing.T) {
	var log string
	system := func(name string) engine.System { return engine.Run(func(tick) { log += name }).Named(name) }
	even := engine.When(func(t tick) bool { return t.Number%2 == 0 })
	app := started(t, engine.Config{Workers: 4}, in(engine.FixedUpdate,
		system("a").After("c"), system("b").After("a").If(even), system("c"), system("d").Before("c")))
	step(t, app, 2)
	want(t, "order", log, "dcadcab")
	cyclic := in(engine.FixedUpdate, system("a").After("b"), system("b").After("a"))
	wantError(t, newApp(t, engine.Config{}, cyclic).Start(), "cycle: a after b after a")
}

func TestSystemsThatDoNotConflictRunAtOnce(t *testing.T) {
	for _, stage := range []engine.Stage{engine.FixedUpdate, engine.BeforeFrame} {
		var arrived sync.WaitGroup
		arrived.Add(2)
		meet := func() { arrived.Done(); arrived.Wait() } // never returns if they take turns
		systems := []engine.System{
			engine.Run(func(tick, Score, engine.Query[*Health]) { meet() }),
			engine.Run(func(tick, Score, engine.Query[*Velocity]) { meet() }),
		}
		if stage == engine.BeforeFrame {
			systems = []engine.System{engine.Run(func(frame) { meet() }), engine.Run(func(frame, *Hud) { meet() })}
		}
		check(t, started(t, engine.Config{Workers: 2}, in(stage, systems...)).Advance(engine.TickDuration))
	}
}

func TestCommandsApplyAtBarriersInSystemOrder(t *testing.T) {
	var entity engine.Entity
	var seen []int
	count := engine.Run(func(_ tick, healthy engine.Query[Health]) { seen = append(seen, healthy.Count()) })
	app := started(t, engine.Config{Checked: true}, in(engine.FixedUpdate,
		engine.Run(func(_ tick, commands *engine.Commands) { entity = commands.Spawn(Health{1}, Frozen{}, Glow{2}) }),
		engine.Run(func(_ tick, commands *engine.Commands) {
			engine.Insert(commands, entity, Health{2})
			engine.Remove[Frozen](commands, entity)
			gone := commands.Spawn()
			commands.Destroy(gone)
			commands.Destroy(gone)
			commands.Insert(gone, Health{3})
			commands.SetParent(commands.Spawn(Health{4}), gone)
		}),
		count, engine.Barrier(), count))
	step(t, app, 1)
	want(t, "counts", fmt.Sprint(seen), "[0 1]")
	want(t, "components", fmt.Sprint(read[Health](app, entity), read[Glow](app, entity), store[Frozen](app).Len()), "{2} {2} 0")
}

func TestEachAndQueryTerms(t *testing.T) {
	type row struct {
		Entity   engine.Entity
		Health   *Health
		Velocity engine.Optional[Velocity]
		Bag      engine.Optional[*Bag]
		_        engine.Without[Frozen]
	}
	var log []string
	app := started(t, engine.Config{Checked: true}, in(engine.FixedUpdate,
		engine.Each4(func(_ tick, health Health, _ engine.With[Frozen], score *Score, bag engine.Optional[Bag]) {
			score.Points += int64(health.Points) + int64(len(bag.Value.Owner))
		}),
		engine.Run(func(_ tick, query engine.Query[row]) {
			for entity, r := range query.All() {
				for range query.All() { // a pass within a pass
					r.Health.Points++
				}
				log = append(log, fmt.Sprint(entity, r.Entity, r.Velocity.Present, r.Velocity.Value.Value.X, r.Bag.Value != nil))
			}
			_, frozenFound := query.Get(1)
			got, _ := query.Get(3)
			first, _ := query.First()
			log = append(log, fmt.Sprint(frozenFound, got.Health.Points, first.Entity))
		})))
	set(app, set(app, 0, Health{10}), Frozen{})
	set(app, set(app, 0, Health{20}), Velocity{fmath.V3(7, 0, 0)})
	set(app, set(app, 0, Health{30}), Bag{})
	set(app, set(app, set(app, 0, Health{40}), Bag{Owner: "me"}), Frozen{})
	step(t, app, 1)
	want(t, "rows", fmt.Sprint(log), "[3 3 false 0 true 2 2 true 7 false false 32 3]")
	want(t, "score", resource[Score](app).Points, 52)
}

func TestAReadSeesWhatTheSameSystemWroteEarlier(t *testing.T) {
	app := started(t, engine.Config{}, in(engine.FixedUpdate,
		engine.Run(func(_ tick, read engine.Query[Health], write engine.Query[*Health]) {
			for entity, health := range read.All() {
				if next, ok := write.Get(entity + 1); ok {
					next.Points = health.Points + 1
				}
			}
		})))
	entities := must(app.World().CreateBatch(600, store[Health](app)))
	step(t, app, 1)
	want(t, "the last of the chain", read[Health](app, entities[599]).Points, 599)
}

func TestPresentationJoinsBothSides(t *testing.T) {
	app := started(t, engine.Config{Checked: true}, in(engine.Update,
		engine.Each3(func(_ frame, health Health, glow *Glow, _ engine.Without[Frozen]) {
			glow.Level = float32(health.Points)
		}),
		engine.Each3(func(_ frame, _ Health, glow engine.Optional[Glow], hud *Hud) {
			hud.Lines = append(hud.Lines, fmt.Sprint(glow))
		})))
	set(app, set(app, 0, Health{1}), Glow{})
	set(app, 0, Health{2})
	set(app, set(app, set(app, 0, Health{3}), Glow{}), Frozen{})
	set(app, must(app.World().CreatePresentationEntity()), Glow{9})
	check(t, app.Draw())
	want(t, "lines", fmt.Sprint(resource[Hud](app).Lines), "[{{0} true} {{1} true} {{0} false}]")
}

func TestEachSystemSeesEachEventOnce(t *testing.T) {
	seen := map[string][]string{}
	note := func(who string, at uint64, hits engine.Events[Hit]) {
		for _, hit := range hits.All() {
			seen[who] = append(seen[who], fmt.Sprint(hit.Damage, "@", at))
		}
	}
	app := started(t, engine.Config{Checked: true},
		in(engine.Startup, engine.Run(func(_ tick, hits engine.Sender[Hit]) { hits.Send(Hit{}) })),
		in(engine.FixedUpdate,
			engine.Run(func(t tick, hits engine.Events[Hit]) { note("before", t.Number, hits) }),
			engine.Run(func(t tick, hits engine.Sender[Hit], own engine.Events[Hit]) {
				hits.Send(Hit{Damage: int32(t.Number)})
				note("sender", t.Number, own)
			}),
			engine.Run(func(t tick, hits engine.Events[Hit]) { note("after", t.Number, hits) })),
		in(engine.Update, engine.Run(func(f frame, hits engine.Events[Hit]) { note("frame", f.Tick, hits) })))
	check(t, errors.Join(app.Advance(2*engine.TickDuration), app.Advance(0)))
	engine.Send(app, Hit{Damage: 9})
	check(t, errors.Join(app.Advance(engine.TickDuration), app.Advance(0)))
	want(t, "events", fmt.Sprint(seen),
		"map[after:[0@1 1@1 2@2 9@3 3@3] before:[0@1 1@2 2@3 9@3] frame:[0@2 1@2 2@2 9@3 3@3] sender:[0@1 1@2 2@3 9@3]]")
}

func TestChangedVisitsWhatWasWrittenSinceTheLastRun(t *testing.T) {
	var log []string
	var shown, removed []engine.Entity
	watch := func(who string) engine.System {
		return engine.Each2(func(t tick, e engine.Entity, _ engine.Changed[Health]) {
			if t.Number > 1 {
				log = append(log, fmt.Sprint(who, e, "@", t.Number))
			}
		})
	}
	app := started(t, engine.Config{}, in(engine.FixedUpdate, watch("before"),
		engine.Run(func(t tick, query engine.Query[*Health], commands *engine.Commands) {
			switch t.Number {
			case 3:
				query.Get(200)
				commands.Destroy(5) // moves the last row, which is no change
				commands.Insert(6, Frozen{})
			case 5:
				commands.Insert(7, Health{})
			}
		}), watch("after")),
		in(engine.Update, engine.Each2(func(_ frame, e engine.Entity, _ engine.Changed[Health]) { shown = append(shown, e) }),
			engine.Run(func(_ frame, lost engine.Removed[Health]) { removed = append(removed, lost.All()...) })))
	must(app.World().CreateBatch(300, store[Health](app)))
	step(t, app, 1)
	check(t, app.Draw())
	want(t, "first frame", len(shown), 300)
	shown = nil
	step(t, app, 7)
	check(t, errors.Join(app.Draw(), app.Draw(), app.Draw()))
	want(t, "changes", fmt.Sprint(log), "[after200@3 before200@4 before7@6 after7@6]")
	want(t, "shown and removed", fmt.Sprint(shown, removed), "[7 200] [5]")
}

func TestDevelopmentBuildsNameTheSystemThatBreaksARule(t *testing.T) {
	var app *engine.App
	nan := float32(math.NaN())
	fixed, update := engine.FixedUpdate, engine.Update
	var captured *Score
	for _, bad := range []struct {
		stage  engine.Stage
		system engine.System
		want   string
	}{
		{fixed, engine.Run(func(tick) { store[Health](app).Get(1) }), "uses engine_test.Health without declaring it"},
		{fixed, engine.Run(func(tick) { captured.Points++ }), "changed engine_test.Score without declaring"},
		{fixed, engine.Run(func(tick) { app.World().DestroyEntity(1) }), "use Commands"},
		{fixed, engine.Run(func(tick, *ecs.World) { store[Glow](app).Get(1) }), "reads the presentation state"},
		{fixed, engine.Each1(func(_ tick, bag Bag) { bag.Items[0]++ }), "changed engine_test.Bag"},
		{fixed, engine.Run(func(_ tick, all engine.Columns[engine.Read[Health]]) {
			for column := range all.All() {
				column[0].Points++
			}
		}), "changed engine_test.Health"},
		{update, engine.Each1(func(_ frame, bag Bag) { bag.Items[0]++ }), "is presentation, and changed the simulation component engine_test.Bag"},
		{update, engine.Run(func(frame, *ecs.World) { health, _ := store[Health](app).Get(1); health.Points++ }), "is presentation, and changed"},
		{update, engine.Run(func(_ frame, w *ecs.World) error { _, err := w.CreateEntity(); return err }), "presentation cannot change simulation"},
		{update, engine.Run(func(_ frame, c *engine.Commands) { c.Destroy(1) }), "cannot destroy"},
		{update, engine.Run(func(_ frame, c *engine.Commands) { c.Insert(1, Frozen{}) }), "cannot add or remove"},
		{fixed, engine.Each1(func(_ tick, v *Velocity) { v.Value.Y = nan }), "NaN in engine_test.Velocity.Value of entity 1"},
		{fixed, engine.Run(func(_ tick, c *engine.Commands) { c.Spawn(Velocity{fmath.V3(nan, 0, 0)}) }), "NaN in engine_test.Velocity.Value of entity 2"},
		{fixed, engine.Run(func(_ tick, c *engine.Commands) { c.Spawn(&Health{}) }), "pass the value itself"},
		{fixed, engine.Run(func(t tick) { t.Held("jmup") }), `"jmup", which is not bound`},
		{fixed, engine.Run(func(t tick) { t.ParallelFor(9, 1, func(first, _ int) { _ = []int{}[first] }) }), "index out of range [0]"},
	} {
		app = started(t, engine.Config{Checked: true, Workers: 3}, in(bad.stage, bad.system.Named("culprit")))
		captured = resource[Score](app)
		set(app, set(app, set(app, 0, Health{}), Bag{Items: []int64{1}}), Velocity{})
		wantError(t, app.Advance(engine.TickDuration), "system culprit failed at tick 1", bad.want)
	}
}

func TestDeclaredStoresAreAllowed(t *testing.T) {
	app := started(t, engine.Config{Checked: true}, func(app *engine.App) {
		fuel := must(ecs.RegisterSchema(app.World(), ecs.Schema{Name: "Fuel", Fields: []ecs.Field{{Name: "Litres", Kind: ecs.FieldInt32}}}))
		tank := must(fuel.Add(set(app, 0, Health{4})))
		app.AddSystem(engine.FixedUpdate,
			engine.Run(func(tick) error { return tank.Set("Litres", read[Health](app, 1).Points) }).Reads(store[Health](app)).Writes(fuel),
			engine.Run(func(_ tick, score *Score) { score.Points = int64(must(tank.Get("Litres")).(int32)) }).Reads(fuel))
	})
	step(t, app, 1)
	want(t, "score", resource[Score](app).Points, 4)
}

func TestAFailedTickRefusesToGoOnUntilRestore(t *testing.T) {
	fail := true
	app := started(t, engine.Config{}, in(engine.FixedUpdate, engine.Run(func(_ tick, score *Score, commands *engine.Commands) {
		commands.Spawn(Health{})
		if score.Points++; fail {
			panic("boom")
		}
	})))
	good := app.Snapshot()
	err := app.Step()
	wantError(t, err, "panic: boom\n\t", "system_test.go:", ": in engine_test.TestAFailedTick")
	want(t, "lines in the error", strings.Count(err.Error(), "\n")+1, 2)
	fail = false
	wantError(t, app.Step(), "middle of a tick")
	check(t, app.Restore(good))
	step(t, app, 1)
	want(t, "world", fmt.Sprint(resource[Score](app).Points, app.World().Entities()), "1 [1]")
}

func TestParallelForCoversEachIndexOnce(t *testing.T) {
	for _, count := range []int{0, 1, 64, 1000} {
		visits := make([]int, count)
		step(t, started(t, engine.Config{Workers: 4}, in(engine.FixedUpdate, engine.Run(func(t tick) {
			t.ParallelFor(count, 64, func(first, end int) {
				t.ParallelFor(end-first, 8, func(from, to int) {
					for i := first + from; i < first+to; i++ {
						visits[i] += 1 + first%64
					}
				})
			})
		}))), 1)
		for i, got := range visits {
			want(t, fmt.Sprint("visits to ", i), got, 1)
		}
	}
}

func TestAdvanceTicksSixtyTimesASecondWithBoundedCatchUp(t *testing.T) {
	ready := true
	app := started(t, engine.Config{}, func(app *engine.App) { app.TickGate(func() bool { return ready }) })
	for range 1000 {
		check(t, app.Advance(7*time.Millisecond))
	}
	want(t, "ticks in seven seconds", app.Tick(), 420)
	check(t, app.Advance(time.Minute))
	want(t, "ticks after a stall", app.Tick(), 425)
	want(t, "budget", app.Budgets()[0], engine.Budget{Name: "ticks due in a frame", Used: 3600, Limit: 5})
	app.SetPaused(true)
	check(t, app.Advance(time.Second))
	app.SetPaused(false)
	ready = false
	check(t, app.Advance(2*engine.TickDuration))
	want(t, "ticks while paused or held back", app.Tick(), 425)
	ready = true
	check(t, app.Advance(0))
	want(t, "ticks once let go", app.Tick(), 427)
}
