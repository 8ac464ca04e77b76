package physics_test

import (
	"bytes"
	"log/slog"
	"math"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// A rig is an app whose entities a test makes and reads between ticks.
type rig struct {
	*engine.App
	t      testing.TB
	log    bytes.Buffer
	orders []func(*engine.Commands)
	events []physics.GPUEvent
}

func newRig(t testing.TB, workers int, plugins ...engine.Plugin) *rig {
	r := &rig{t: t}
	r.App = engine.New(engine.Config{Checked: workers == 0, Workers: workers, Log: slog.New(slog.NewTextHandler(&r.log, nil))})
	r.AddPlugin(physics.Plugin, func(app *engine.App) {
		app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, commands *engine.Commands, events engine.Events[physics.GPUEvent]) {
			for _, order := range r.orders {
				order(commands)
			}
			r.orders, r.events = nil, append(r.events, events.All()...)
		}))
	})
	r.AddPlugin(plugins...)
	r.must(r.Start())
	t.Cleanup(func() { r.must(r.Close()) })
	return r
}

func (r *rig) must(err error) {
	if r.t.Helper(); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) run(ticks int) {
	r.t.Helper()
	for range ticks {
		r.must(r.Step())
	}
}

// do takes one tick, at whose end the commands are applied.
func (r *rig) do(order func(*engine.Commands)) {
	r.t.Helper()
	r.orders = append(r.orders, order)
	r.run(1)
}

func (r *rig) spawn(components ...any) (entity engine.Entity) {
	r.t.Helper()
	r.do(func(c *engine.Commands) { entity = c.Spawn(components...) })
	return entity
}

func (r *rig) ground() engine.Entity {
	return r.spawn(engine.At(fmath.V3(0, -0.5, 0)), physics.Box(fmath.V3(40, 1, 40)))
}

func (r *rig) pebble(at fmath.Vec3, more ...any) engine.Entity {
	return r.spawn(append([]any{engine.At(at), physics.Sphere(0.25), physics.Body{Class: physics.GPU}}, more...)...)
}

func (r *rig) stats() physics.GPUStats {
	stats, _ := engine.GetResource[physics.GPUStats](r.App)
	return *stats
}

func part[T any](r *rig, entity engine.Entity) *T {
	r.t.Helper()
	store, _ := ecs.GetStore[T](r.World())
	value, ok := store.Get(entity)
	if !ok {
		r.t.Fatalf("entity %v has no %T", entity, value)
	}
	return value
}

func (r *rig) place(entity engine.Entity) fmath.Vec3 {
	return part[engine.Transform](r, entity).Position
}

func (r *rig) expect(what string, got, want, tolerance float32) {
	if r.t.Helper(); !(fmath.Abs(got-want) <= tolerance) {
		r.t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func TestGPUMirrorIsAFixedNumberOfTicksOld(t *testing.T) {
	r := newRig(t, 0)
	pebble := r.pebble(fmath.Vec3{})
	if r.run(physics.GPULatency); r.place(pebble).Y != 0 {
		t.Fatal("a result came early")
	}
	for age := 1; age < 30; age++ {
		r.run(1)
		r.expect("the speed", part[physics.Body](r, pebble).Velocity.Y, -9.81*float32(age)/60, 1e-4)
		if got := part[physics.GPUBody](r, pebble).Tick; got != r.Tick()-physics.GPULatency || r.stats().Tick != got {
			t.Fatalf("at tick %d the mirror is of tick %d", r.Tick(), got)
		}
	}
}

func TestGPUSyncModesReadBackOnlyWhatTheyName(t *testing.T) {
	for _, c := range []struct {
		settings       physics.GPUBody
		pose, velocity bool
		events         int
		bytes          int32
	}{
		{physics.GPUBody{}, true, true, 1, 72},
		{physics.GPUBody{Sync: physics.SyncSelected, Pose: true}, true, false, 1, 48},
		{physics.GPUBody{Sync: physics.SyncSelected, Velocity: true}, false, true, 1, 44},
		{physics.GPUBody{Sync: physics.SyncEvents}, false, false, 1, 0},
		{physics.GPUBody{Sync: physics.SyncNone}, false, false, 0, 0},
	} {
		r := newRig(t, 0)
		r.spawn(physics.GPUCondition{}.Below(-1))
		pebble := r.pebble(fmath.Vec3{}, c.settings)
		r.run(60)
		if pose, velocity := r.place(pebble).Y < 0, part[physics.Body](r, pebble).Velocity.Y < 0; pose != c.pose || velocity != c.velocity ||
			len(r.events) != c.events || r.stats().Readback != c.bytes {
			t.Errorf("%+v: pose %v, velocity %v, %d events, %d bytes", c.settings, pose, velocity, len(r.events), r.stats().Readback)
		}
		part[physics.GPUBody](r, pebble).Read = true
		r.run(1 + physics.GPULatency)
		r.expect("the speed that was asked for", part[physics.Body](r, pebble).Velocity.Y, -9.81*61/60, 1e-3)
		r.expect("the height that was asked for", r.place(pebble).Y, -5.07, 0.02)
	}
}

func TestGPUProfiles(t *testing.T) {
	for profile, want := range map[physics.GPUProfile]float32{physics.GPUFull: 0.75, physics.GPUStaticOnly: 0.25, physics.GPUNoContacts: -3.45} {
		r := newRig(t, 0)
		r.ground()
		r.pebble(fmath.V3(0, 0.25, 0))
		upper := r.pebble(fmath.V3(0, 1, 0), physics.GPUBody{Profile: profile})
		r.run(60)
		r.expect("the upper body's height", r.place(upper).Y, want, 0.02)
	}
}

func TestGPUCommandsAreNotUndoneByOlderResults(t *testing.T) {
	r := newRig(t, 0)
	pebble := r.pebble(fmath.Vec3{}, physics.Body{Class: physics.GPU, Mass: 2, NoGravity: true, Velocity: fmath.V3(1, 0, 0)})
	r.run(10)
	part[engine.Transform](r, pebble).Position = fmath.V3(0, 50, 0)
	part[physics.Body](r, pebble).Velocity = fmath.V3(0, 0, 6)
	for range 10 {
		if r.run(1); r.place(pebble).Y != 50 || part[physics.Body](r, pebble).Velocity != fmath.V3(0, 0, 6) {
			t.Fatalf("at tick %d the body is at %v", r.Tick(), r.place(pebble))
		}
	}
	part[physics.Body](r, pebble).AddImpulse(fmath.V3(4, 0, 0))
	part[physics.Body](r, pebble).AddForce(fmath.V3(0, 120, 0))
	r.run(10)
	r.expect("the velocity's error", part[physics.Body](r, pebble).Velocity.Distance(fmath.V3(2, 1, 6)), 0, 1e-5)
}

func TestGPUWriteSendsAnUnchangedMirror(t *testing.T) {
	r := newRig(t, 0)
	r.spawn(physics.GPUCondition{}.Below(-1))
	pebble := r.pebble(fmath.Vec3{}, physics.GPUBody{Sync: physics.SyncEvents})
	r.run(40)
	part[physics.GPUBody](r, pebble).Write = true
	if r.run(40); len(r.events) != 2 || r.events[1].Tick-r.events[0].Tick != 40 {
		t.Errorf("got %+v, want the same fall twice", r.events)
	}
}

func TestGPUResultsNeverReachASlotsNextBody(t *testing.T) {
	r := newRig(t, 0)
	r.pebble(fmath.V3(9, 0, 0))
	r.spawn(physics.GPUCondition{}.Below(-100))
	first := r.pebble(fmath.V3(0, -200, 0))
	r.do(func(c *engine.Commands) { c.Destroy(first) })
	second := r.pebble(fmath.V3(0, 5, 0))
	for range 10 {
		if r.run(1); r.place(second).Y < 4 || len(r.events) > 0 {
			t.Fatalf("the new body is at %v, with events %+v", r.place(second), r.events)
		}
	}
}

func TestGPUConditionsFireOnceEachTimeTheyBeginToHold(t *testing.T) {
	r := newRig(t, 0)
	floor := physics.Box(fmath.V3(40, 1, 40))
	floor.Layers = 4
	r.spawn(engine.At(fmath.V3(0, -0.5, 0)), floor)
	var all physics.GPUCondition
	want := []engine.Entity{
		r.spawn(all.Above(4).SlowerThan(1)), r.spawn(all.Below(3).FasterThan(8)), r.spawn(all.Touching(4)), r.spawn(all.Asleep()),
	}
	r.spawn(all.OnLayers(2))
	r.spawn(all.Touching(2))
	r.spawn(all.Inside(fmath.AABB{Min: fmath.V3(1, 0, -1), Max: fmath.V3(2, 9, 1)}))
	pebble := r.pebble(fmath.V3(0, 5, 0))
	if r.run(200); len(r.events) != len(want) {
		t.Fatalf("got %+v", r.events)
	}
	for i, event := range r.events {
		if event.Condition != want[i] || event.Entity != pebble {
			t.Errorf("event %d is %+v", i, event)
		}
	}
	r.expect("the speed at the event", r.events[1].Velocity.Y, -8.08, 0.09)
	if !part[physics.Body](r, pebble).Asleep || r.stats().Awake != 0 || r.events[2].Touching != 4 {
		t.Errorf("stats %+v, events %+v", r.stats(), r.events)
	}
}

func TestGPUBodiesRideAKinematicLiftAndFallWhenItGoes(t *testing.T) {
	r := newRig(t, 0)
	lift := r.spawn(engine.At(fmath.V3(0, -0.5, 0)), physics.Box(fmath.V3(4, 1, 4)), physics.Body{Class: physics.Kinematic})
	crate := r.pebble(fmath.V3(0, 0.25, 0), physics.Box(fmath.V3(0.5, 0.5, 0.5)))
	if r.run(60); r.stats().Awake != 0 {
		t.Fatal("the crate is awake")
	}
	for range 100 {
		at := part[engine.Transform](r, lift)
		at.Position = at.Position.Add(fmath.V3(0.005, 0.01, 0))
		r.run(1)
	}
	r.run(90)
	// It flies on for 0.12 s when the lift stops.
	r.expect("the crate's error", r.place(crate).Distance(fmath.V3(0.5+0.3*0.12, 1.25, 0)), 0, 0.015)
	r.do(func(c *engine.Commands) { c.Destroy(lift) })
	if r.run(30); r.place(crate).Y > 0.5 {
		t.Errorf("the crate hangs at %v", r.place(crate))
	}
}

// A shelf is a Surface at a height that the test changes.
type shelf struct{ height float32 }

func (*shelf) Bounds() fmath.AABB {
	return fmath.AABB{Min: fmath.V3(-2, -2, -2), Max: fmath.V3(2, 2, 2)}
}

func (s *shelf) Triangles(_ fmath.AABB, into [][3]fmath.Vec3) [][3]fmath.Vec3 {
	return append(into, [3]fmath.Vec3{fmath.V3(-2, s.height, -2), fmath.V3(0, s.height, 2), fmath.V3(2, s.height, -2)})
}

func TestGPUBodiesRestOnEveryKindOfShape(t *testing.T) {
	surface := physics.Box(fmath.V3(1, 1, 1))
	surface.Shape.Kind, surface.Shape.Name = physics.SurfaceShape, "shelf"
	a, b, c := fmath.V3(-2, 1, -2), fmath.V3(0, 1, 2), fmath.V3(2, 1, -2)
	onItsSide := fmath.QuatAxisAngle(fmath.Right(), fmath.Pi/2)
	rail := physics.Capsule(0.5, 6).Rotated(onItsSide)
	for name, collider := range map[string]physics.Collider{
		"sphere": physics.Sphere(1), "cylinder": physics.Cylinder(1, 2), "hull": physics.Hull(a, b, c, fmath.Vec3{}), "surface": surface,
		"mesh":     physics.Mesh([]fmath.Vec3{a, b, c}, []uint32{0, 1, 2}),
		"compound": physics.Compound(physics.Sphere(0.1), physics.Box(fmath.V3(3, 3, 1)).Rotated(onItsSide).Moved(fmath.V3(0, 0.5, 0))),
		"capsule":  rail.Moved(fmath.V3(0, 0.5, 0)),
	} {
		for _, body := range []physics.Collider{physics.Sphere(0.25), physics.Box(fmath.V3(0.5, 0.5, 0.5))} {
			r := newRig(t, 0, func(app *engine.App) { physics.AddSurface(app, "shelf", &shelf{1}) })
			r.spawn(engine.At(fmath.V3(5, 0, 0)), collider)
			pebble := r.pebble(fmath.V3(5, 1.5, 0), body)
			r.run(45)
			r.expect("the error on a "+name, r.place(pebble).Distance(fmath.V3(5, 1.25, 0)), 0, 0.02)
		}
	}
}

func TestGPUBodiesFollowASurfaceThatIsRefreshed(t *testing.T) {
	ground := &shelf{1}
	r := newRig(t, 0, func(app *engine.App) { physics.AddSurface(app, "shelf", ground) })
	terrain := r.spawn(physics.Collider{Shape: physics.Shape{Kind: physics.SurfaceShape, Name: "shelf"}})
	pebble := r.pebble(fmath.V3(0, 1.25, 0))
	if r.run(60); r.stats().Awake != 0 {
		t.Fatal("the pebble is awake")
	}
	space, _ := engine.GetResource[physics.Space](r.App)
	ground.height = 0
	space.Refresh(terrain, ground.Bounds())
	r.run(60)
	r.expect("the height", r.place(pebble).Y, 0.25, 0.01)
}

func TestGPUBodiesIgnoreANaNThatIsWrittenToThem(t *testing.T) {
	r := newRig(t, 1)
	pebble := r.pebble(fmath.Vec3{}, physics.Body{Class: physics.GPU, NoGravity: true, Velocity: fmath.V3(6, 0, 0)})
	r.run(10)
	part[engine.Transform](r, pebble).Position.Y = float32(math.NaN())
	part[physics.Body](r, pebble).Impulse.X = float32(math.Inf(1))
	r.run(10 + physics.GPULatency)
	r.expect("the error", r.place(pebble).Distance(fmath.V3(2, 0, 0)), 0, 1e-4)
	if text := r.log.String(); strings.Count(text, "goes on as it was") != 1 || !strings.Contains(text, pebble.String()) {
		t.Errorf("the log is %q", text)
	}
}

func TestGPUBodiesKeepTheirParentsAndLayers(t *testing.T) {
	r := newRig(t, 0)
	r.ground()
	parent := r.spawn(engine.Transform{Position: fmath.V3(3, 2, 0), Rotation: fmath.QuatAxisAngle(fmath.Right(), 1), Scale: fmath.V3(2, 2, 2)})
	ghost := physics.Sphere(0.25)
	ghost.Mask = 2
	through := r.pebble(fmath.V3(0, 1, 0), ghost)
	var child engine.Entity
	r.do(func(c *engine.Commands) {
		child = c.Spawn(physics.Sphere(0.25), physics.Body{Class: physics.GPU})
		c.SetParent(child, parent)
	})
	r.run(90)
	r.expect("the child's error", part[engine.GlobalTransform](r, child).Position.Distance(fmath.V3(3, 0.5, 0)), 0, 0.01)
	if r.place(through).Y > -5 {
		t.Errorf("the body that meets no ground is at %v", r.place(through))
	}
}

func TestGPUBadInputIsNamedOnceAndLeftOutUntilMended(t *testing.T) {
	nan, gpu := float32(math.NaN()), physics.Body{Class: physics.GPU}
	for cause, components := range map[string][]any{
		"its size":       {physics.Sphere(0)},
		"each side":      {physics.Box(fmath.V3(1, -1, 1))},
		"NaN":            {physics.Sphere(nan)},
		"its mass":       {physics.Body{Class: physics.GPU, Mass: -1}},
		"not finite":     {physics.Body{Class: physics.GPU, Velocity: fmath.V3(nan, 0, 0)}},
		"position":       {engine.At(fmath.V3(0, nan, 0))},
		"from the origi": {engine.At(fmath.V3(1e9, 0, 0))},
		"rotation":       {engine.Transform{Rotation: fmath.Quat{X: nan}}},
		"Sphere or Box":  {physics.Capsule(0.2, 1)},
		"damping":        {physics.Body{Class: physics.GPU, Damping: nan}},
	} {
		r := newRig(t, 1)
		r.ground()
		good, bad := r.pebble(fmath.V3(0, 1, 0)), r.pebble(fmath.V3(0, 1.2, 0), components...)
		r.run(60)
		r.expect("the good body's height", r.place(good).Y, 0.25, 0.01)
		if text := r.log.String(); strings.Count(text, "\n") != 1 || !strings.Contains(text, bad.String()) || !strings.Contains(text, cause) {
			t.Errorf("%s: the log is %q", cause, text)
		}
		r.do(func(c *engine.Commands) { c.Insert(bad, engine.At(fmath.V3(3, 1, 0)), physics.Sphere(0.5), gpu) })
		r.run(60)
		r.expect("the mended body's height", r.place(bad).Y, 0.5, 0.01)
	}
}

func TestGPULimitsRefuseTheExtraUntilThereIsRoom(t *testing.T) {
	r := newRig(t, 1)
	var first, last engine.Entity
	r.do(func(c *engine.Commands) {
		for i := range 1<<16 + 1 {
			last = c.Spawn(physics.Sphere(0.25), physics.Body{Class: physics.GPU}, physics.GPUBody{Profile: physics.GPUNoContacts})
			if i == 0 {
				first = last
			}
		}
		for range 33 {
			c.Spawn(physics.GPUCondition{}.Above(9))
		}
	})
	r.run(1 + physics.GPULatency)
	if text := r.log.String(); strings.Count(text, "the limit") != 2 || !strings.Contains(text, last.String()) || r.place(last).Y != 0 || r.place(first).Y == 0 {
		t.Fatalf("the log is %q", text)
	}
	r.do(func(c *engine.Commands) { c.Destroy(first) })
	if r.run(2 + physics.GPULatency); r.place(last).Y == 0 {
		t.Error("the last body did not take the free slot")
	}
}

// downpour has bodies fall on a turning paddle, with a condition that removes some of them.
func downpour(r *rig) {
	r.ground()
	r.spawn(physics.Box(fmath.V3(4, 0.5, 0.2)), physics.Body{Class: physics.Kinematic, AngularVelocity: fmath.V3(0, 2, 0)})
	r.spawn(physics.GPUCondition{}.Below(0.25).FasterThan(4))
	r.do(func(c *engine.Commands) {
		for i := range 300 {
			collider := physics.Sphere(0.2)
			if i%2 == 0 {
				collider = physics.Box(fmath.V3(0.3, 0.4, 0.3))
			}
			c.Spawn(engine.At(fmath.V3(float32(i%7)*0.43, 1+float32(i)*0.011, float32(i/7%7)*0.45)), collider, physics.Body{Class: physics.GPU})
		}
	})
}

func cull(app *engine.App) {
	app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, c *engine.Commands, events engine.Events[physics.GPUEvent]) {
		for _, event := range events.All() {
			c.Destroy(event.Entity)
			c.Spawn(engine.At(event.Position.Add(fmath.V3(0, 5, 0))), physics.Sphere(0.2), physics.Body{Class: physics.GPU})
		}
	}))
}

func TestGPUSnapshotsAreExactAtAnyWorkerCount(t *testing.T) {
	original := newRig(t, 1, cull)
	downpour(original)
	original.run(40)
	snapshot, at := original.Snapshot(), original.Hash()
	var hashes []uint64
	for range 40 {
		original.run(1)
		hashes = append(hashes, original.Hash())
	}
	end := original.Snapshot()
	if len(original.events) < 20 || original.stats().Contacts < 300 {
		t.Fatalf("%d events and %+v: too little happens", len(original.events), original.stats())
	}
	for _, r := range []*rig{original, newRig(t, 2, cull), newRig(t, 8, cull)} {
		if r.must(r.Restore(snapshot)); r.Hash() != at {
			t.Fatal("the hash differs on restoring")
		}
		for i, want := range hashes {
			if r.run(1); r.Hash() != want {
				t.Fatalf("the hash differs %d ticks on", i+1)
			}
		}
		if difference, err := engine.DiffSnapshots(r.Snapshot(), end); difference != nil || err != nil {
			t.Errorf("the worlds end apart: %v, %v", difference, err)
		}
	}
}

func TestGPUHashCoversBodiesThatAreNeverReadBack(t *testing.T) {
	hashAfter := func(push float32) uint64 {
		r := newRig(t, 0)
		pebble := r.pebble(fmath.Vec3{}, physics.GPUBody{Sync: physics.SyncNone})
		part[physics.Body](r, pebble).AddImpulse(fmath.V3(push, 0, 0))
		r.run(20)
		return r.Hash()
	}
	if hashAfter(1) == hashAfter(2) {
		t.Error("two worlds have one hash")
	}
}

func TestGPUShadersActOnTheSimulationOnlyWithATwin(t *testing.T) {
	const wind, far = "assets/wind.comp", "assets/far.comp"
	twins := func(app *engine.App) {
		physics.AddGPUForceTwin(app, wind, func(b physics.GPUState, params fmath.Vec4) fmath.Vec3 {
			if b.Tick%2 == 0 {
				return fmath.V3(float32(math.NaN()), 0, 0)
			}
			return params.XYZ()
		})
		physics.AddGPUConditionTwin(app, far, func(b physics.GPUState, params fmath.Vec4) bool { return b.Position.X > params.X })
	}
	r := newRig(t, 0)
	r.spawn(physics.GPUForce{Shader: asset.Named[asset.Shader](wind), Params: fmath.V4(24, 0, 0, 0)}, physics.GPUCondition{}.Passes(far, fmath.V4(1, 0, 0, 0)))
	pebble := r.pebble(fmath.Vec3{}, physics.Body{Class: physics.GPU, Mass: 2})
	if r.run(60); r.place(pebble).X != 0 || len(r.events) > 0 {
		t.Errorf("shaders without twins gave %v and %v", r.place(pebble), r.events)
	}
	r = newRig(t, 0, twins)
	r.spawn(physics.GPUForce{Shader: asset.Named[asset.Shader](wind), Params: fmath.V4(24, 0, 0, 0)}, physics.GPUCondition{}.Passes(far, fmath.V4(1, 0, 0, 0)))
	pebble = r.pebble(fmath.Vec3{}, physics.Body{Class: physics.GPU, Mass: 2})
	r.run(60 + physics.GPULatency)
	r.expect("the speed", part[physics.Body](r, pebble).Velocity.X, 6, 1e-4)
	if len(r.events) != 1 || r.events[0].Position.X < 1 || r.events[0].Position.X > 1.1 {
		t.Errorf("got %+v", r.events)
	}
}

func TestGPUDebrisLandsAndChangesNoHash(t *testing.T) {
	var piece engine.Entity
	var landings int
	plain, littered := newRig(t, 0), newRig(t, 0, func(app *engine.App) {
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, c *engine.Commands, events engine.Events[physics.GPUDebrisEvent]) {
			if landings += len(events.All()); piece == 0 {
				piece = c.Spawn(engine.ViewTransform(engine.At(fmath.V3(0, 2, 0))), physics.GPUDebris{Collider: physics.Sphere(0.1)})
			}
		}))
	})
	for _, r := range []*rig{plain, littered} {
		r.ground()
		r.spawn(physics.GPUCondition{}.Asleep())
		r.pebble(fmath.V3(0, 1, 0))
		for range 120 {
			r.must(r.Advance(engine.TickDuration))
		}
	}
	littered.expect("the debris's height", part[engine.ViewTransform](littered, piece).Position.Y, 0.1, 0.01)
	if plain.Hash() != littered.Hash() || landings != 1 {
		t.Errorf("hashes %x and %x, %d landings", plain.Hash(), littered.Hash(), landings)
	}
}
