package physics_test

import (
	"sync/atomic"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// A quarry is a Surface of 256 by 256 m in squares of half a metre, within bounds that are far larger.
type quarry struct {
	heights [quarrySide + 1][quarrySide + 1]float32
	given   atomic.Int64
}

const quarrySide = 512

func (*quarry) Bounds() fmath.AABB { return fmath.AABB{}.Grow(16000) }

func (q *quarry) corner(i, k int) fmath.Vec3 {
	return v3(float32(i-quarrySide/2)/2, q.heights[i][k], float32(k-quarrySide/2)/2)
}

func (q *quarry) cells(box fmath.AABB, visit func(i, k int)) {
	cell := func(x float32) int { return fmath.ToInt(fmath.Floor(x+x)) + quarrySide/2 }
	for i := max(cell(box.Min.X), 0); i <= min(cell(box.Max.X), quarrySide-1); i++ {
		for k := max(cell(box.Min.Z), 0); k <= min(cell(box.Max.Z), quarrySide-1); k++ {
			visit(i, k)
		}
	}
}

func (q *quarry) Triangles(box fmath.AABB, into [][3]fmath.Vec3) [][3]fmath.Vec3 {
	if before := len(into); box.Min.Y <= 2 && box.Max.Y >= -8 {
		q.cells(box, func(i, k int) {
			a, b, c, d := q.corner(i, k), q.corner(i, k+1), q.corner(i+1, k), q.corner(i+1, k+1)
			if min(a.Y, b.Y, c.Y, d.Y) <= box.Max.Y && max(a.Y, b.Y, c.Y, d.Y) >= box.Min.Y {
				into = append(into, [3]fmath.Vec3{a, b, c}, [3]fmath.Vec3{c, b, d})
			}
		})
		q.given.Add(int64(len(into) - before))
	}
	return into
}

type quarryRig struct {
	*rig
	*quarry
	entity engine.Entity
}

func newQuarry(t testing.TB, workers int) *quarryRig {
	q := &quarryRig{quarry: &quarry{}}
	q.rig = newRig(t, workers, func(app *engine.App) { physics.AddSurface(app, "quarry", q.quarry) })
	q.entity = q.spawn(physics.Collider{Shape: physics.Shape{Kind: physics.SurfaceShape, Name: "quarry"}, Friction: 0.5})
	return q
}

// dig lowers a square of ground by a depth.
func (q *quarryRig) dig(at fmath.Vec3, width, depth float32) {
	box := fmath.AABBAround(at, v3(width, 20, width))
	q.cells(box, func(i, k int) { q.heights[i][k] = max(q.heights[i][k]-depth, -8) })
	space, _ := engine.GetResource[physics.Space](q.App)
	space.Refresh(q.entity, box.Grow(1))
}

// strew puts boxes and spheres on a square of ground.
func (q *quarryRig) strew(side int, pitch float32) {
	q.do(func(c *engine.Commands) {
		for i := range side * side {
			collider := [...]physics.Collider{physics.Box(v3(0.5, 0.5, 0.5)), physics.Sphere(0.25)}[i%3/2]
			c.Spawn(engine.At(v3(float32(i%side-side/2), 0, float32(i/side-side/2)).Scale(pitch).Add(v3(0.1, 0.3, 0.1))), collider, physics.Body{Class: physics.GPU, AngularDamping: 2})
		}
	})
}

func TestGPUBodiesFetchAndWakeOnlyNearAChange(t *testing.T) {
	q := newQuarry(t, 1)
	near, far := q.pebble(v3(1, 0.25, 1)), q.pebble(v3(8, 0.25, 1))
	if q.run(50); q.stats().Awake != 0 || q.given.Swap(0) > 25_000 {
		t.Fatalf("%d are awake, or too much of the 524,288 triangles was asked for", q.stats().Awake)
	}
	q.dig(v3(100, 0, 100), 2, 1)
	q.spawn(engine.At(v3(-9, 1, 0)), cube())
	walker := q.spawn(engine.At(v3(-5, 1, 0)), physics.Capsule(0.3, 2), physics.Character{})
	if q.run(5); q.stats().Awake != 0 {
		t.Errorf("changes elsewhere woke %d", q.stats().Awake)
	}
	q.do(func(c *engine.Commands) { c.Destroy(walker) })
	q.run(1)
	q.given.Store(0)
	q.dig(v3(1, 0, 1), 2, 1)
	if q.run(10); q.stats().Awake != 1 || q.given.Load() > 2000 {
		t.Errorf("a hole woke %d, and cost %d triangles", q.stats().Awake, q.given.Load())
	}
	q.run(50)
	q.expect("the height in the hole", q.place(near).Y, -0.75, 0.01)
	q.expect("the height beside it", q.place(far).Y, 0.25, 0.01)
}

func TestGPUBodiesThatAreNotReadBackFindTheGroundAtAnySpeed(t *testing.T) {
	for _, speed := range []float32{12, 190} {
		q := newQuarry(t, 1)
		slider := physics.Box(v3(0.5, 0.5, 0.5))
		slider.Friction = 0
		velocity, start := v3(0.8, 0, 0.6).Scale(speed), v3(-100, 0.25, -80)
		if speed > 100 {
			slider.Shape = physics.Sphere(0.25).Shape
		}
		e := q.spawn(engine.At(start), slider, physics.Body{Class: physics.GPU, Velocity: velocity}, physics.GPUBody{Sync: physics.SyncNone})
		diver := q.spawn(engine.At(v3(90, 150, 90)), physics.Sphere(0.25), physics.Body{Class: physics.GPU, Velocity: v3(0, -200, 0)}, physics.GPUBody{Sync: physics.SyncNone})
		q.run(68)
		part[physics.GPUBody](q.rig, e).Read, part[physics.GPUBody](q.rig, diver).Read = true, true
		q.run(1 + physics.GPULatency)
		q.expect("the slider's error", q.place(e).Distance(start.Add(velocity.Scale(70.0/60))), 0, 0.002*speed)
		q.expect("the diver's height", q.place(diver).Y, 0.25, 0.02)
	}
}

// One game has had its tiles since the start, and dug them one by one. The other builds them afresh, on more threads.
func TestGPUResultsDoNotDependOnWhichTilesAreKept(t *testing.T) {
	old, random := newQuarry(t, 1), fmath.NewRand(1, "digs")
	scout := old.pebble(v3(60, 1, 60))
	old.strew(10, 1)
	old.do(func(c *engine.Commands) { c.Destroy(scout) })
	dig := func(games ...*quarryRig) {
		at, width := v3(random.Range(-5, 5), 0, random.Range(-5, 5)), random.Range(0.5, 3)
		for _, q := range games {
			q.dig(at, width, 0.2)
			q.run(1)
		}
	}
	for range 40 {
		dig(old)
	}
	fresh := newQuarry(t, 3)
	fresh.heights = old.heights
	fresh.must(fresh.Restore(old.Snapshot()))
	for range 40 {
		if dig(old, fresh); old.Hash() != fresh.Hash() {
			t.Fatalf("the hashes differ at tick %d", old.Tick())
		}
	}
	if difference, err := engine.DiffSnapshots(old.Snapshot(), fresh.Snapshot()); difference != nil || err != nil || old.stats().Contacts < 200 {
		t.Errorf("%v, %v, with %+v", difference, err, old.stats())
	}
}

func TestThreadsShareTilesAndTheTwin(t *testing.T) {
	run := func(workers int) uint64 {
		q := newQuarry(t, workers)
		q.strew(17, 0.55)
		q.dig(fmath.Vec3{}, 8, 0.02)
		q.run(1 + physics.GPULatency)
		return q.Hash()
	}
	if run(3) != run(1) {
		t.Error("the hashes differ")
	}
}

func TestASteadyGPUTickAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		q := newQuarry(t, workers)
		q.spawn(engine.At(v3(0, 0.5, 0)), physics.Box(v3(2, 0.8, 0.3)), physics.Body{Class: physics.Kinematic, AngularVelocity: v3(0, 1, 0)})
		q.spawn(physics.GPUCondition{}.Below(-9))
		q.strew(6, 0.6)
		q.run(20)
		if count := testing.AllocsPerRun(20, func() { q.run(1) }); count != 0 || q.stats().Awake == 0 {
			t.Errorf("%v allocations a tick on %d workers, with %+v", count, workers, q.stats())
		}
	}
}

// BenchmarkGPUOnDugGround gives the cost of a tick in which a hole is dug under 10,000 bodies, spread over
// 200 by 200 m, as a share of the cost of one in which they are all awake. Both are on the twin.
func BenchmarkGPUOnDugGround(b *testing.B) {
	q, random := newQuarry(b, 1), fmath.NewRand(1, "digs")
	q.strew(100, 2)
	timed := func(ticks int, each func()) float64 {
		start := time.Now()
		for range ticks {
			each()
			q.run(1)
		}
		return time.Since(start).Seconds() * 1000 / float64(ticks)
	}
	first := timed(1, func() {})
	q.run(10)
	awake := timed(10, func() {})
	q.run(30)
	for b.Loop() {
		dug := timed(120, func() { q.dig(v3(random.Range(-100, 100), 0, random.Range(-100, 100)), 3, 0.5) })
		b.ReportMetric(dug, "ms/tick")
		b.ReportMetric(dug/awake, "dug/awake")
	}
	b.ReportMetric(first, "first-ms")
	b.ReportMetric(float64(q.stats().Awake), "awake")
}

// BenchmarkRocksAndWalkersOnASurface has 100 rocks of 2.5 m, or 100 characters, move over half-metre bumps.
func BenchmarkRocksAndWalkersOnASurface(b *testing.B) {
	for name, parts := range map[string]func(i int) []any{
		"rocks": func(i int) []any {
			return []any{rock(uint64(i)), physics.Body{Velocity: v3(3, 0, 2), AngularVelocity: v3(1, 2, 3), NeverSleep: true}}
		},
		"walkers": func(int) []any { return []any{physics.Capsule(0.16, 0.7), physics.Character{Velocity: v3(3, 0, 2)}} },
	} {
		b.Run(name, func(b *testing.B) {
			const ticks = 200
			for b.Loop() {
				q := newQuarry(b, 1)
				q.cells(fmath.AABB{}.Grow(60), func(i, k int) { q.heights[i][k] = fmath.Sin(float32(i)/5) * fmath.Cos(float32(k)/4) / 2 })
				q.do(func(c *engine.Commands) {
					for i := range 100 {
						at := engine.At(v3(float32(i%10*6-30), 2, float32(i/10*6-30)))
						at.Scale = v3(2.5, 2.5, 2.5)
						c.Spawn(append(parts(i), at)...)
					}
				})
				start := time.Now()
				q.run(ticks)
				b.ReportMetric(time.Since(start).Seconds()*1000/ticks, "ms/tick")
			}
		})
	}
}
