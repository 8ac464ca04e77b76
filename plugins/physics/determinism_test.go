package physics_test

import (
	"runtime"
	"slices"
	"sync"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// collapse has a bit of everything: a pyramid under a wrecking ball, a rain of all shapes on
// hills, chains, a bullet, a sensor and a character, with bodies coming and going.
func collapse(t testing.TB, workers int, portable bool) *stage {
	s := newStageWith(t, engine.Config{Workers: workers}, func(app *engine.App) { app.AddSystem(engine.FixedUpdate, engine.Run(churn)) })
	if portable {
		physics.UsePortableKernels(s.space())
	}
	s.fixed(grid(30, 2, func(x, z float32) float32 { return float32(max(fmath.Abs(x)-8, 0) * (1 + fmath.Sin(z)) / 5) }), fmath.Vec3{})
	s.pyramid(9, fmath.Vec3{})
	s.body(with(physics.Sphere(1.5), func(c *physics.Collider) { c.Events, c.Restitution = true, 0.3 }), v3(0.4, 3, -12), physics.Body{Mass: 200, Velocity: v3(0, 0, 20)})
	s.body(physics.Sphere(0.05), v3(-40, 2.2, 0.2), physics.Body{Bullet: true, Velocity: v3(200, 0, 0)})
	s.body(cube(), v3(-6, 0.5, -20), physics.Body{})
	s.body(physics.Box(v3(5, 1, 0.3)), v3(0, 0.6, 9), physics.Body{Class: physics.Kinematic, AngularVelocity: v3(0, 2, 0)})
	s.fixed(with(physics.Box(v3(9, 9, 2)), func(c *physics.Collider) { c.Sensor = true }), v3(0, 0, 6))
	for chain := range 6 {
		for i, base := 0, engine.Entity(0); i < 12; i++ {
			base = s.jointed(cube(), v3(float32(i), 14, float32(2*chain)), physics.Joint{Kind: physics.JointKind(i % 6), Base: base, Anchor: v3(-0.5, 0, 0), BreakForce: 6000})
		}
	}
	edit[physics.Character](s, s.hero(v3(-7, 0, 0))).Velocity = v3(3, 0, 0.5)
	return s
}

func churn(t *engine.Tick, commands *engine.Commands, bodies engine.Query[physics.Body]) {
	random := t.Random("churn")
	commands.Spawn(engine.At(v3(random.Range(4, 14), 5, random.Range(-5, 5))), solids()[random.IntN(6)], physics.Body{Mass: 3})
	for e := range bodies.All() {
		if random.IntN(1500) == 0 {
			commands.Destroy(e)
		}
	}
}

func (s *stage) hashes(ticks int) (hashes []uint64) {
	for range ticks {
		s.step(1)
		hashes = append(hashes, s.app.Hash())
	}
	return hashes
}

func expectSame(t *testing.T, what string, got, want []uint64) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("%s: the hash differs from step %d on", what, i+1)
			return
		}
	}
}

func TestSameHashForAnyWorkersAndKernels(t *testing.T) {
	const ticks = 100
	s := collapse(t, 1, false)
	want := s.hashes(ticks)
	if len(s.began) == 0 || len(s.entered) == 0 || len(s.broke) == 0 {
		t.Errorf("the scene is too quiet: %d contacts, %d entries and %d breaks", len(s.began), len(s.entered), len(s.broke))
	}
	expectSame(t, "2 workers", collapse(t, 2, false).hashes(ticks), want)
	expectSame(t, "8 workers", collapse(t, 8, false).hashes(ticks), want)
	expectSame(t, "the Go kernels on 2 workers", collapse(t, 2, true).hashes(ticks), want)
}

// The race detector sees nothing of assembly, so this has the Go kernels.
func TestThreadsShareAStepAndQueries(t *testing.T) {
	run := func(workers int) []uint64 {
		s := collapse(t, workers, true)
		s.step(2)
		var asking sync.WaitGroup
		for range workers {
			asking.Go(func() {
				s.space().ShapeCast(rock(1), engine.At(v3(0, 20, 0)), v3(0, -1, 0), 30, physics.Filter{})
				s.space().StaticShapes(fmath.AABB{}.Grow(5), 0, func(physics.StaticShape) {})
			})
		}
		asking.Wait()
		return s.hashes(2)
	}
	expectSame(t, "3 workers", run(3), run(1))
}

// The collapse is too small for its contacts to be shared among more than two threads.
func TestSameHashWhenEveryWorkerHasContacts(t *testing.T) {
	run := func(workers int) []uint64 {
		s := newStageWith(t, engine.Config{Workers: workers})
		s.floor()
		for i := range 5 {
			s.pyramid(15, v3(float32(16*i-32), 0, 0))
			s.body(physics.Sphere(1), v3(float32(16*i-32), 16, 0.2), physics.Body{Mass: 20, Velocity: v3(float32(i), -9, 0)})
		}
		return s.hashes(6)
	}
	want := run(1)
	expectSame(t, "2 workers", run(2), want)
	expectSame(t, "8 workers", run(8), want)
}

func TestRestoreInTheMiddleOfACollapse(t *testing.T) {
	s := collapse(t, 2, false)
	for _, ticks := range []int{0, 35, 25} {
		s.step(ticks)
		snapshot, hash, seen := s.app.Snapshot(), s.app.Hash(), len(s.began)
		want := s.hashes(30)
		events := slices.Clone(s.began[seen:])
		fresh := newStage(t, func(app *engine.App) { app.AddSystem(engine.FixedUpdate, engine.Run(churn)) })
		for name, into := range map[string]*stage{"a new app": fresh, "the same app": s} {
			into.must(into.app.Restore(snapshot))
			if into.began = nil; ticks > 0 && into.app.Hash() != hash {
				t.Errorf("%s has another hash once restored", name)
			}
			if expectSame(t, name, into.hashes(30), want); !slices.Equal(into.began, events) {
				t.Errorf("%s has other events", name)
			}
		}
	}
}

// TestPinnedHash fails when results change, which breaks recorded replays. It also runs on arm64.
func TestPinnedHash(t *testing.T) {
	const want = 0xd5a80c40436a665
	s := collapse(t, 2, false)
	if s.step(80); physics.StateOf(s.space()).HashState() != want {
		t.Errorf("the hash is %#x on %s, want %#x", physics.StateOf(s.space()).HashState(), runtime.GOARCH, uint64(want))
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		s := newStageWith(t, engine.Config{Workers: workers})
		s.fixed(grid(20, 2, level), fmath.Vec3{})
		s.pyramid(8, fmath.Vec3{})
		for i, solid := range solids() {
			s.body(solid, v3(10, 1, float32(3*i-9)), physics.Body{NeverSleep: true})
		}
		s.jointed(cube(), v3(-10, 5, 0), physics.Joint{Kind: physics.HingeJoint, MotorSpeed: 3, MotorForce: 100})
		edit[physics.Character](s, s.hero(v3(-10, 0, 5))).Velocity = v3(0, 0, 1)
		s.step(200)
		if count := testing.AllocsPerRun(50, func() { s.step(1) }); count != 0 {
			t.Errorf("%v allocations a tick on %d workers", count, workers)
		}
	}
}

func FuzzSavedState(f *testing.F) {
	s := newStage(f)
	s.fixed(grid(2, 2, level), fmath.Vec3{})
	s.body(solids()[5], v3(0, 0.15, 0), physics.Body{})
	s.jointed(cube(), v3(1, 0.5, 1), physics.Joint{Kind: physics.BallJoint})
	s.step(5)
	state := physics.StateOf(s.space())
	f.Add(state.AppendState(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		before := state.HashState()
		if _, _ = state.PrepareRestore(data); state.HashState() != before {
			t.Error("reading a state changed the world")
		}
	})
}
