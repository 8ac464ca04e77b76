package nav_test

import (
	"bytes"
	"log/slog"
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

var v3 = fmath.V3

// tester is what both testing.TB and rapid.T offer.
type tester interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// stage is an app with navigation, and the events that it has sent.
type stage struct {
	tester
	app     *engine.App
	log     bytes.Buffer
	changed []nav.StatusChanged
	landed  []nav.Landed
	refused []nav.Refused
	// forget keeps no events, for runs that are measured.
	forget bool
}

func newStage(t tester) *stage { return newStageWith(t, engine.Config{Workers: 1}) }

func newStageWith(t tester, config engine.Config, plugins ...engine.Plugin) *stage {
	s := &stage{tester: t}
	config.Log = slog.New(slog.NewTextHandler(&s.log, nil))
	s.app = engine.New(config)
	t.Cleanup(func() { s.must(s.app.Close()) })
	s.app.AddPlugin(nav.Plugin)
	s.app.AddPlugin(plugins...)
	s.app.AddSystem(engine.FixedUpdate, collect(s, &s.changed).Named("changed"), collect(s, &s.landed).Named("landed"), collect(s, &s.refused).Named("refused"))
	s.must(s.app.Start())
	return s
}

func collect[E any](s *stage, into *[]E) engine.System {
	return engine.Run(func(_ *engine.Tick, events engine.Events[E]) {
		if !s.forget {
			*into = append(*into, events.All()...)
		}
	})
}

func (s *stage) must(err error) {
	if err != nil {
		s.Helper()
		s.Fatalf("%v", err)
	}
}

func store[T any](s *stage) *ecs.Store[T] {
	found, _ := ecs.GetStore[T](s.app.World())
	return found
}

func set[T any](s *stage, e engine.Entity, value T) {
	_, err := store[T](s).Set(e, value)
	s.must(err)
}

func edit[T any](s *stage, e engine.Entity) *T {
	value, _ := store[T](s).Get(e)
	return value
}

func read[T any](s *stage, e engine.Entity) T {
	value, _ := store[T](s).Read(e)
	return value
}

func resource[T any](s *stage) *T {
	found, _ := engine.GetResource[T](s.app)
	return found
}

func spawn[T any](s *stage, at fmath.Vec3, component T) engine.Entity {
	e := s.app.World().MustCreateEntity()
	set(s, e, engine.At(at))
	set(s, e, component)
	return e
}

func (s *stage) destroy(e engine.Entity) { s.app.World().DestroyEntity(e) }

// block is a static box between two corners.
func (s *stage) block(low, high fmath.Vec3) engine.Entity {
	return spawn(s, low.Lerp(high, 0.5), physics.Box(high.Sub(low)))
}

// floor is a square whose top is at zero.
func (s *stage) floor(width float32) engine.Entity {
	return s.block(v3(-width/2, -1, -width/2), v3(width/2, 0, width/2))
}

// land makes a terrain whose level ground is at zero.
func (s *stage) land(width float32, ground terrain.Ground, edits ...terrain.Command) {
	ground.Height, ground.Soil, ground.Bedrock = 8, 1, 1
	spawn(s, fmath.Vec3{}, terrain.Terrain{Position: v3(0, -8, 0), Size: v3(width, 32, width), Ground: ground, Edits: edits})
}

func (s *stage) command(c terrain.Command) { engine.Send(s.app, c) }

func (s *stage) send(from, goal fmath.Vec3, agent nav.Agent) engine.Entity {
	agent.GoTo(goal)
	return spawn(s, from, agent)
}

func (s *stage) agent(e engine.Entity) nav.Agent     { return read[nav.Agent](s, e) }
func (s *stage) position(e engine.Entity) fmath.Vec3 { return read[engine.Transform](s, e).Position }
func (s *stage) nav() nav.Map                        { return *resource[nav.Map](s) }

// keep has ground derived for some profiles, and runs a tick.
func (s *stage) keep(profiles ...nav.Profile) {
	resource[nav.Settings](s).Profiles = profiles
	s.step(1)
}

func (s *stage) step(ticks int) {
	for range ticks {
		s.must(s.app.Step())
	}
}

// catchUp runs until nothing falls and no tile waits.
func (s *stage) catchUp() {
	s.Helper()
	for range 2000 {
		if s.step(1); s.nav().WaitingTiles == 0 && resource[terrain.Stats](s).AtRest() {
			return
		}
	}
	s.Fatalf("the world never came to rest: %+v, %+v", s.nav(), *resource[terrain.Stats](s))
}

// await runs until an agent has a status, and returns the seconds that took. It calls each after every tick.
func (s *stage) await(e engine.Entity, status nav.Status, seconds float32, each ...func()) float32 {
	s.Helper()
	for tick := 1; float32(tick) <= seconds*engine.TickRate; tick++ {
		s.step(1)
		for _, call := range each {
			call()
		}
		if s.agent(e).Status == status {
			return float32(tick) / engine.TickRate
		}
	}
	s.Fatalf("after %v s the agent is %v at %v, want %v\n%+v", seconds, s.agent(e).Status, s.position(e), status, s.agent(e))
	return 0
}

func (s *stage) near(what string, got, want fmath.Vec3, distance float32) {
	s.Helper()
	if !(got.Distance(want) <= distance) {
		s.Errorf("%s is %v, want within %v of %v", what, got, distance, want)
	}
}

func (s *stage) budget(name string) engine.Budget {
	for _, b := range s.app.Budgets() {
		if b.Name == name {
			return b
		}
	}
	s.Fatalf("no budget is called %q", name)
	return engine.Budget{}
}

func is[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
