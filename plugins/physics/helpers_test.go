package physics_test

import (
	"bytes"
	"log/slog"
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

const gravity = 9.81

var v3 = fmath.V3

// stage is an app with physics, and all the events that it has sent.
type stage struct {
	testing.TB
	app     *engine.App
	log     bytes.Buffer
	began   []physics.ContactBegan
	ended   []physics.ContactEnded
	entered []physics.Entered
	exited  []physics.Exited
	broke   []physics.JointBroke
	refused []physics.Refused
}

func newStage(t testing.TB, plugins ...engine.Plugin) *stage {
	return newStageWith(t, engine.Config{Workers: 1}, plugins...)
}

func newStageWith(t testing.TB, config engine.Config, plugins ...engine.Plugin) *stage {
	s := &stage{TB: t}
	config.Log = slog.New(slog.NewTextHandler(&s.log, nil))
	s.app = engine.New(config)
	t.Cleanup(func() { s.must(s.app.Close()) })
	s.app.AddPlugin(physics.Plugin)
	s.app.AddPlugin(plugins...)
	s.app.AddSystem(engine.FixedUpdate, collect(&s.began).Named("began"), collect(&s.ended).Named("ended"), collect(&s.entered).Named("entered"),
		collect(&s.exited).Named("exited"), collect(&s.broke).Named("broke"), collect(&s.refused).Named("refused"))
	s.must(s.app.Start())
	return s
}

func collect[E any](into *[]E) engine.System {
	return engine.Run(func(_ *engine.Tick, events engine.Events[E]) { *into = append(*into, events.All()...) })
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func set[T any](s *stage, e engine.Entity, value T) {
	s.Helper()
	store, _ := ecs.GetStore[T](s.app.World())
	_, err := store.Set(e, value)
	s.must(err)
}

func edit[T any](s *stage, e engine.Entity) *T {
	store, _ := ecs.GetStore[T](s.app.World())
	value, _ := store.Get(e)
	return value
}

func read[T any](s *stage, e engine.Entity) T {
	store, _ := ecs.GetStore[T](s.app.World())
	value, _ := store.Read(e)
	return value
}

func (s *stage) fixed(c physics.Collider, at fmath.Vec3) engine.Entity {
	e := s.app.World().MustCreateEntity()
	set(s, e, engine.At(at))
	set(s, e, c)
	return e
}

func (s *stage) body(c physics.Collider, at fmath.Vec3, b physics.Body) engine.Entity {
	e := s.fixed(c, at)
	set(s, e, b)
	return e
}

// floor has its top at zero.
func (s *stage) floor() engine.Entity { return s.fixed(physics.Box(v3(100, 2, 100)), v3(0, -1, 0)) }

func (s *stage) step(ticks int) {
	s.Helper()
	for range ticks {
		s.must(s.app.Step())
	}
}

func (s *stage) space() *physics.Space {
	space, _ := engine.GetResource[physics.Space](s.app)
	return space
}

func (s *stage) position(e engine.Entity) fmath.Vec3 { return read[engine.Transform](s, e).Position }
func (s *stage) velocity(e engine.Entity) fmath.Vec3 { return read[physics.Body](s, e).Velocity }

func (s *stage) near(what string, got, want, tolerance float32) {
	s.Helper()
	if !(fmath.Abs(got-want) <= tolerance) {
		s.Errorf("%s = %v, want %v within %v", what, got, want, tolerance)
	}
}

func (s *stage) nearVector(what string, got, want fmath.Vec3, tolerance float32) {
	s.Helper()
	if !(got.Distance(want) <= tolerance) {
		s.Errorf("%s = %v, want %v within %v", what, got, want, tolerance)
	}
}

func cube() physics.Collider { return physics.Box(v3(1, 1, 1)) }

func with(c physics.Collider, change func(*physics.Collider)) physics.Collider {
	change(&c)
	return c
}

// grid returns a square mesh about the origin.
func grid(cells int, pitch float32, height func(x, z float32) float32) physics.Collider {
	var points []fmath.Vec3
	var indices []uint32
	for z := range cells + 1 {
		for x := range cells + 1 {
			px, pz := float32(float32(x-cells/2)*pitch), float32(float32(z-cells/2)*pitch)
			points = append(points, v3(px, height(px, pz), pz))
			if at, row := uint32(z*(cells+1)+x), uint32(cells+1); x < cells && z < cells {
				indices = append(indices, at, at+row, at+1, at+1, at+row, at+row+1)
			}
		}
	}
	return physics.Mesh(points, indices)
}

func level(_, _ float32) float32 { return 0 }

func rock(seed uint64) physics.Collider {
	random := fmath.NewRand(seed, "rock")
	var points []fmath.Vec3
	for range 20 {
		points = append(points, v3(random.Range(-1, 1), random.Range(-1, 1), random.Range(-1, 1)).Normalize().Scale(0.55))
	}
	return physics.Hull(points...)
}

// solids returns one of each kind of collider that a dynamic body can have, about a metre across.
func solids() []physics.Collider {
	return []physics.Collider{
		cube(), physics.Sphere(0.5), physics.Capsule(0.3, 1.2), physics.Cylinder(0.4, 0.9), rock(1),
		physics.Compound(physics.Box(v3(1, 0.3, 0.6)), physics.Sphere(0.3).Moved(v3(0.3, 0.3, 0))),
	}
}

func (s *stage) allocatesNothing(what string, f func()) {
	s.Helper()
	testing.AllocsPerRun(30, f) // buffers grow
	if count := testing.AllocsPerRun(30, f); count != 0 {
		s.Errorf("%s makes %v allocations", what, count)
	}
}
