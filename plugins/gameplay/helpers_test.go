package gameplay_test

import (
	"bytes"
	"log/slog"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/net"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

var v3 = fmath.V3

const (
	second = engine.TickRate
	level  = 4 // the height of the ground

	red, blue gameplay.Team = 1, 2
)

// field is an app with the plugin, and the events that it has sent.
type field struct {
	testing.TB
	*engine.App
	log     bytes.Buffer
	damaged []gameplay.Damaged
	died    []gameplay.Died
	landed  []gameplay.CastLanded
	broken  []gameplay.CastBroken
	refused []gameplay.Refused
	tied    []gameplay.Tied
	phases  []gameplay.PhaseChanged
}

func flatMap() terrain.Terrain {
	return terrain.Terrain{Size: v3(64, 24, 64), Ground: terrain.Ground{Height: level, Bedrock: 1}}
}

func newField(t testing.TB, abilities ...gameplay.Ability) *field {
	f := start(t, engine.Config{Workers: 1, Checked: true}, func(app *engine.App) { gameplay.Define(app, abilities...) })
	f.spawn(flatMap())
	f.step(1)
	return f
}

func start(t testing.TB, config engine.Config, plugins ...engine.Plugin) *field {
	f := &field{TB: t}
	config.Log = slog.New(slog.NewTextHandler(&f.log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	f.App = engine.New(config)
	t.Cleanup(func() {
		if f.must(f.Close()); t.Failed() && f.log.Len() > 0 {
			t.Log(f.log.String())
		}
	})
	f.Require(gameplay.Plugin)
	f.AddPlugin(plugins...)
	if _, timed := t.(*testing.B); !timed {
		f.AddSystem(engine.FixedUpdate, collect(&f.damaged), collect(&f.died), collect(&f.landed), collect(&f.broken), collect(&f.refused), collect(&f.tied), collect(&f.phases))
	}
	f.must(f.Start())
	return f
}

func collect[E any](into *[]E) engine.System {
	return engine.Run(func(_ *engine.Tick, events engine.Events[E]) { *into = append(*into, events.All()...) })
}

func (f *field) must(err error) {
	if err != nil {
		f.Helper()
		f.Fatal(err)
	}
}

// spawn makes an entity between ticks.
func (f *field) spawn(components ...any) engine.Entity {
	entity := f.World().MustCreateEntity()
	for _, component := range components {
		if !slices.ContainsFunc(setters, func(set func(*field, engine.Entity, any) bool) bool { return set(f, entity, component) }) {
			f.Fatalf("add %T to setters", component)
		}
	}
	return entity
}

var setters = []func(*field, engine.Entity, any) bool{
	set[engine.Transform], set[terrain.Terrain], set[nav.Agent], set[net.Owner], set[scout],
	set[physics.Body], set[physics.Collider], set[physics.Character], set[gameplay.Unit], set[gameplay.Health],
	set[gameplay.Orders], set[gameplay.Caster], set[gameplay.Respawn], set[gameplay.Stocks], set[gameplay.Thrown],
	set[gameplay.Objective],
}

func set[T any](f *field, e engine.Entity, component any) bool {
	value, fits := component.(T)
	if fits {
		_, err := store[T](f).Set(e, value)
		f.must(err)
	}
	return fits
}

// soldier makes a unit that walks, and does nothing unasked.
func (f *field) soldier(team gameplay.Team, x, z float32, more ...any) engine.Entity {
	return f.spawn(append([]any{
		engine.At(v3(x, level, z)), gameplay.Unit{Team: team, Speed: 4, Sight: 20}, gameplay.Health{Linger: -1}, nav.Agent{}, gameplay.Orders{Peaceful: true},
	}, more...)...)
}

func (f *field) step(ticks int) {
	f.Helper()
	for range ticks {
		f.must(f.Step())
	}
}

func (f *field) until(what string, limit int, holds func() bool) (ticks int) {
	f.Helper()
	for ; !holds(); ticks++ {
		if ticks == limit {
			f.Fatalf("after %d ticks, still waiting until %s", limit, what)
		}
		f.step(1)
	}
	return ticks
}

func (f *field) order(unit engine.Entity, order gameplay.Order) {
	engine.Send(f.App, gameplay.Command{Unit: unit, Order: order})
}

func (f *field) position(e engine.Entity) fmath.Vec3 { return read[engine.Transform](f, e).Position }
func (f *field) lost(e engine.Entity) float32        { return 100 - read[gameplay.Health](f, e).Points }

func store[T any](f *field) *ecs.Store[T] {
	found, _ := ecs.GetStore[T](f.World())
	return found
}

func read[T any](f *field, e engine.Entity) T {
	value, _ := store[T](f).Read(e)
	return value
}

func edit[T any](f *field, e engine.Entity) *T {
	value, _ := store[T](f).Get(e)
	return value
}

func resource[T any](f *field) *T {
	found, _ := engine.GetResource[T](f.App)
	return found
}

func (f *field) near(what string, got, want, tolerance float32) {
	if !(fmath.Abs(got-want) <= tolerance) {
		f.Helper()
		f.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func effects(all ...gameplay.Effect) []gameplay.Effect { return all }

var sword = gameplay.Ability{Name: "sword", Aim: gameplay.AimEnemy, Range: 1.5, CastTime: 0.2, Cooldown: 0.8, Effects: effects(gameplay.Hurt(10))}
