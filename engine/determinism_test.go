package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

// swarm is a small game that uses every part of the schedule.
func swarm(app *engine.App) {
	app.BindAxis("wind", engine.KeyA, engine.KeyD)
	app.AddSystem(engine.FixedUpdate,
		engine.Run(takeHits), engine.Run(hatch), engine.Run(steer), engine.Each3(fly), engine.Each3(collect),
		engine.Barrier(), engine.Each4(strike), engine.Each3(tally))
}

func hatch(t *engine.Tick, birds engine.Query[Health], commands *engine.Commands) {
	if random := t.Random("hatch"); birds.Count() < 150 {
		bird := commands.Spawn(Health{int32(20 + random.IntN(60))}, Velocity{}, Glow{}, engine.At(fmath.V3(random.Range(-9, 9), 0, random.Range(-9, 9))))
		if random.IntN(4) == 0 {
			commands.Insert(bird, Bag{Owner: fmt.Sprint("bird ", t.Number)})
			commands.SetParent(commands.Spawn(engine.At(fmath.V3(0, 1, 1))), bird)
		}
	}
}

type steering struct {
	Velocities []Velocity
	Places     engine.Read[engine.GlobalTransform]
}

func steer(t *engine.Tick, flock engine.Columns[steering]) {
	wind := t.Axis("wind")
	for table := range flock.All() {
		t.ParallelFor(len(table.Places), 16, func(first, end int) {
			for i := first; i < end; i++ {
				place, velocity := table.Places[i].Position, &table.Velocities[i].Value
				swirl := fmath.V3(fmath.Sin(place.Z)+wind, fmath.Exp(-fmath.Abs(place.X)), fmath.Atan2(place.X, place.Y))
				*velocity = velocity.Lerp(swirl.Sub(place.Scale(0.2)), 0.1)
			}
		})
	}
}

func fly(t *engine.Tick, velocity Velocity, transform *engine.Transform, _ engine.Without[Frozen]) {
	transform.Position = transform.Position.Add(velocity.Value.Scale(t.Delta))
	transform.RotateY(float32(velocity.Value.X * t.Delta))
}

func collect(t *engine.Tick, bag *Bag, entity engine.Entity, _ engine.With[Health]) {
	if t.Random("loot").IntN(9) == 0 {
		bag.Items, bag.Flag = append(bag.Items[len(bag.Items)/4:], int64(entity)), !bag.Flag
	}
}

func strike(t *engine.Tick, entity engine.Entity, velocity Velocity, hits engine.Sender[Hit], _ engine.With[Health]) {
	if t.Random("strike").Float32() < velocity.Value.Length()/32 {
		hits.Send(Hit{entity, 7})
	}
}

// takeHits runs first, so its events are those that the tick before left pending.
func takeHits(_ *engine.Tick, hits engine.Events[Hit], birds engine.Query[*Health], commands *engine.Commands) {
	for _, hit := range hits.All() {
		if health, ok := birds.Get(hit.Target); ok {
			if health.Points -= hit.Damage; health.Points <= 0 {
				commands.Destroy(hit.Target)
			} else if health.Points%5 == 0 {
				commands.Insert(hit.Target, Frozen{}, *health)
			}
		}
	}
}

func tally(_ *engine.Tick, health Health, score *Score, _ engine.Changed[Health]) {
	score.Points = score.Points*3%1000003 + int64(health.Points)
}

func gusts(tick uint64, input *engine.Input) error {
	input.Set("wind", float32(tick/90%3)-1)
	return nil
}

func swarmApp(t testing.TB, config engine.Config, more ...engine.Plugin) *engine.App {
	app := newApp(t, config, swarm)
	app.AddPlugin(more...)
	app.SetInputSource(gusts)
	check(t, app.Start())
	return app
}

func hashes(t testing.TB, app *engine.App, ticks int) []uint64 {
	list := make([]uint64, ticks)
	for i := range list {
		step(t, app, 1)
		list[i] = app.Hash()
	}
	return list
}

// pinnedHash changes only if the hash's definition, fmath or the swarm does. Long tests check it on other CPUs.
const pinnedHash = "3d67552791728e62"

func TestPinnedHash(t *testing.T) {
	for _, config := range []engine.Config{{Workers: 1}, {Workers: 2}, {Workers: 8}, {Checked: true}} {
		if testing.Short() && config.Workers != 8 {
			continue
		}
		config.Seed = 1
		app := swarmApp(t, config)
		step(t, app, 10000)
		want(t, fmt.Sprintf("%+v", config), fmt.Sprintf("%016x", app.Hash()), pinnedHash)
	}
}

func TestSeedAndInputChangeTheWorld(t *testing.T) {
	base, reseeded, calm := swarmApp(t, engine.Config{}), swarmApp(t, engine.Config{Seed: 2}), swarmApp(t, engine.Config{})
	calm.SetInputSource(nil)
	for _, app := range []*engine.App{base, reseeded, calm} {
		step(t, app, 200)
	}
	for _, other := range []*engine.App{reseeded, calm} {
		if other.Hash() == base.Hash() || *resource[Score](other) == *resource[Score](base) {
			t.Error("two different runs gave the same world")
		}
	}
}

// meddle does at random all that presentation may.
func meddle(app *engine.App) {
	random := rand.New(rand.NewPCG(1, 2))
	var sparks []engine.Entity
	app.AddSystem(engine.Update,
		engine.Each2(func(frame, engine.Changed[Health], engine.Changed[Velocity]) {}),
		engine.Run(func(_ frame, birds engine.Query[Health], commands *engine.Commands, _ engine.Events[Hit], _ engine.Removed[Health]) {
			for bird := range birds.All() {
				switch random.IntN(40) {
				case 0:
					engine.Remove[Glow](commands, bird)
				case 1:
					commands.Insert(bird, Glow{random.Float32()}, engine.ViewTransform{Position: fmath.V3(0, 1, 0)})
				case 2:
					sparks = append(sparks, commands.Spawn(Glow{}, engine.ViewTransform{}))
					commands.SetParent(sparks[len(sparks)-1], bird)
				case 3:
					if len(sparks) > 0 {
						commands.Destroy(sparks[random.IntN(len(sparks))])
					}
				}
			}
		}),
		engine.Run(func(frame, *ecs.World) { store[Health](app).Get(engine.Entity(random.IntN(100))) }))
}

func TestPresentationChangesNoHash(t *testing.T) {
	plain := hashes(t, swarmApp(t, engine.Config{}), 600)
	app, random := swarmApp(t, engine.Config{}, meddle), rand.New(rand.NewPCG(3, 4))
	var got []uint64
	app.AfterTick(func() error { got = append(got, app.Hash()); return nil })
	for len(got) < len(plain) {
		check(t, app.Advance(time.Duration(random.IntN(50))*time.Millisecond))
	}
	if !slices.Equal(got[:len(plain)], plain) || len(app.World().PresentationEntities()) == 0 {
		t.Error("presentation changed the hashes, or did nothing")
	}
}

func TestRestoringGivesTheOriginalHashesAndEvents(t *testing.T) {
	var events []Hit
	listen := in(engine.FixedUpdate, engine.Run(func(_ tick, hits engine.Events[Hit]) { events = append(events, hits.All()...) }).Before("engine_test.takeHits"))
	original := swarmApp(t, engine.Config{Seed: 5}, listen)
	for range 6 {
		snapshot, hash := original.Snapshot(), original.Hash()
		events = nil
		wantHashes, wantEvents := hashes(t, original, 150), events
		for _, app := range []*engine.App{swarmApp(t, engine.Config{Workers: 3}, listen, meddle), original} {
			check(t, app.Restore(snapshot))
			want(t, "hash after Restore", app.Hash(), hash)
			check(t, app.Draw())
			events = nil
			if !slices.Equal(hashes(t, app, 150), wantHashes) || !slices.Equal(events, wantEvents) || len(events) == 0 {
				t.Fatalf("the run from tick %d differs", app.Tick()-150)
			}
		}
	}
}

func TestTheHashIgnoresRegistrationOrderAndUnusedTypes(t *testing.T) {
	type Unused struct{ X int }
	build := func(plugin engine.Plugin) uint64 {
		app := engine.New(engine.Config{})
		defer app.Close()
		app.AddPlugin(plugin)
		set(app, set(app, 0, Health{1}), Bag{Owner: "x", Items: append(make([]int64, 0, 9), 4)})
		check(t, app.Start())
		return app.Hash()
	}
	want(t, "hash", build(func(app *engine.App) {
		engine.Component[Unused](app)
		engine.Component[Bag](app)
		engine.Component[Health](app)
	}),
		build(func(app *engine.App) { engine.Component[Health](app); engine.Component[Bag](app) }))
}

func TestASteadyTickAndFrameAllocateNothing(t *testing.T) {
	app := started(t, engine.Config{Workers: 2},
		in(engine.FixedUpdate, engine.Each3(fly), engine.Each4(strike), engine.Each3(tally).If(engine.When(func(Score) bool { return true })),
			engine.Run(func(_ tick, hits engine.Events[Hit], all engine.Query[*Health], commands *engine.Commands, _ engine.Columns[steering]) {
				for entity, health := range all.All() {
					health.Points++
					if _, ok := all.Get(entity); ok && entity == 1 {
						engine.Insert(commands, entity, Velocity{fmath.V3(99, 0, 0)})
					}
				}
			})),
		in(engine.Update, engine.Each2(func(_ frame, health Health, glow *Glow) { glow.Level = float32(health.Points) })))
	must(app.World().CreateBatch(1000, store[Health](app), store[Velocity](app), store[engine.Transform](app), store[Glow](app), store[engine.DrawTransform](app), store[Bag](app)))
	advance := func() { check(t, app.Advance(engine.TickDuration)) }
	for range 10 {
		advance()
	}
	if got := testing.AllocsPerRun(50, advance); got > 0 && !testing.Short() { // the race detector drops pooled memory
		t.Errorf("got %v allocations", got)
	}
}
