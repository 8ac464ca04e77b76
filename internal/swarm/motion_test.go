package swarm_test

import (
	"math"
	"testing"

	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/swarm/swarmtest"
)

const (
	sphere = swarmtest.Full
	box    = swarmtest.Full | kernel.IsBox
)

var quarter = fmath.V3(0.25, 0.25, 0.25)

type run struct {
	*swarmtest.Scene
	twin   swarm.Twin
	result swarm.Result
}

func onGround() *run {
	r := &run{Scene: swarmtest.New()}
	r.Wall(fmath.V3(0, -1, 0), fmath.V3(100, 1, 100))
	return r
}

func (r *run) step(ticks int) []kernel.Body {
	for range ticks {
		r.twin.Run(r.Next(), &r.result, nil)
	}
	var state swarm.State
	r.twin.State(&state)
	return state.Bodies
}

func near(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(fmath.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func TestFreeFall(t *testing.T) {
	r := &run{Scene: swarmtest.New()}
	r.Add(fmath.Vec3{}, quarter, 1, sphere)
	b := r.step(120)[0]
	near(t, "the drop", b.Position.Y, -9.81*2*2/2, 0.05)
	near(t, "the speed", b.Velocity.Y, -9.81*2, 0.001)
}

func TestBounceHeightIsTheSquareOfRestitution(t *testing.T) {
	for _, flags := range []uint32{sphere, box} {
		for _, restitution := range []float32{0, 0.5, 0.8} {
			r := onGround()
			r.Add(fmath.V3(0, 4.25, 0), quarter, 1, flags).Traits.Restitution = restitution
			r.step(56)
			var peak float32
			for range 60 {
				peak = max(peak, r.step(1)[0].Position.Y-0.25)
			}
			near(t, "the bounce", peak, 4*restitution*restitution, 0.03+0.3*restitution)
		}
	}
}

func TestABoxSlidesOnlyPastTheAngleOfFriction(t *testing.T) {
	for _, slope := range []float64{0.46, 0.54} {
		r, tilt := onGround(), math.Atan(slope)
		r.Gravity = fmath.V3(float32(9.81*math.Sin(tilt)), float32(-9.81*math.Cos(tilt)), 0)
		r.Add(fmath.V3(0, 0.1, 0), fmath.V3(0.3, 0.1, 0.3), 1, box)
		want := float32(max(9.81*(math.Sin(tilt)-0.5*math.Cos(tilt)), 0) * 2)
		near(t, "the speed after 2 s", r.step(120)[0].Velocity.X, want, 0.005+0.1*want)
	}
}

func TestASlidingBallEndsRollingAtFiveSevenths(t *testing.T) {
	r := onGround()
	r.Add(fmath.V3(0, 0.25, 0), quarter, 1, sphere).Velocity.X = 7
	b := r.step(90)[0]
	near(t, "the speed", b.Velocity.X, 5, 0.02)
	near(t, "the spin", b.Spin.Z, -20, 0.1)
}

func TestCollisionsKeepMomentum(t *testing.T) {
	for _, kinds := range [][2]uint32{{sphere, sphere}, {sphere, box}, {box, sphere}, {box, box}} {
		r := &run{Scene: &swarmtest.Scene{}}
		r.Add(fmath.V3(-1, 0.1, 0), quarter, 3, kinds[0]).Velocity.X = 4
		r.Add(fmath.Vec3{}, quarter, 1, kinds[1]).Rotation = fmath.QuatEuler(fmath.V3(0.3, 0.5, 0))
		b := r.step(40)
		near(t, "the momentum's error", b[0].Velocity.Scale(3).Add(b[1].Velocity).Distance(fmath.V3(12, 0, 0)), 0, 0.002)
		if b[1].Velocity.X < 1.5 {
			t.Errorf("the struck body moves at %v", b[1].Velocity)
		}
	}
}

func TestAStackStandsSleepsAndFallsWhenItsFootGoes(t *testing.T) {
	r := onGround()
	const height = 6
	for i := range height {
		r.Add(fmath.V3(0.02*float32(i%2), 0.25+0.5*float32(i), 0), quarter, 10, box)
	}
	top := r.step(300)[height-1]
	near(t, "the top's drift", top.Position.Distance(fmath.V3(0.02, 0.5*height-0.25, 0)), 0, 0.04)
	if r.result.Awake != 0 || len(r.result.Reports) != 0 {
		t.Errorf("%d bodies are awake, and %d are reported", r.result.Awake, len(r.result.Reports))
	}
	r.Commands = []kernel.Command{{Slot: 0, Actions: kernel.Reset}}
	if y := r.step(120)[height-1].Position.Y; y > top.Position.Y-0.45 {
		t.Errorf("the top is still at %v", y)
	}
}

func TestASleeperIsKnockedAway(t *testing.T) {
	r := onGround()
	r.Add(fmath.V3(0, 0.25, 0), quarter, 1, box)
	if r.step(60); r.result.Awake != 0 {
		t.Fatal("the box is awake")
	}
	r.Add(fmath.V3(-1, 0.3, 0), quarter, 9, sphere).Velocity.X = 5
	if b := r.step(15); b[0].Velocity.X < 3 || b[1].Velocity.X < 3 || b[0].Position.Y < 0.23 {
		t.Errorf("the box is at %v with %v, and the ball has %v", b[0].Position, b[0].Velocity, b[1].Velocity)
	}
}

func TestNothingPassesAThinWallAtFullSpeed(t *testing.T) {
	for _, flags := range []uint32{sphere, box} {
		r := &run{Scene: &swarmtest.Scene{}}
		r.Wall(fmath.V3(10, 0, 0), fmath.V3(0.025, 50, 50))
		c := r.Add(fmath.Vec3{}, fmath.V3(0.05, 0.05, 0.05), 1, flags)
		c.Velocity.X, c.Rotation = kernel.MaxSpeed, fmath.QuatEuler(fmath.V3(1, 2, 3))
		if x := r.step(20)[0].Position.X; x > 10 {
			t.Errorf("the body reached %v", x)
		}
	}
}

func TestBodiesSlideOverSeams(t *testing.T) {
	for _, flags := range []uint32{sphere, box} {
		r := &run{Scene: swarmtest.New()}
		r.Terrain(40, 0.7, func(_, _ float32) float32 { return 0 })
		c := r.Add(fmath.V3(-10, 0.25, -3), quarter, 1, flags)
		c.Velocity, c.Traits.Friction = fmath.V3(8, 0, 3), 0
		for range 120 {
			b := r.step(1)[0]
			if b.Velocity.Distance(fmath.V3(8, 0, 3)) > 0.2 || fmath.Abs(b.Position.Y-0.25) > 0.006 {
				t.Fatalf("at %v the velocity is %v", b.Position, b.Velocity)
			}
		}
	}
}

func TestAPileSettlesInItsPit(t *testing.T) {
	scene, edge := swarmtest.Pile(360, 10, sphere)
	r := &run{Scene: scene}
	bodies, deepest := r.step(420), float32(0)
	for i, b := range bodies {
		if p := b.Position; fmath.Abs(p.X) > edge || fmath.Abs(p.Z) > edge || p.Y < -0.3 || p.Y > 4 {
			t.Fatalf("body %d is at %v", i, p)
		}
		for _, other := range bodies[:i] {
			inner := func(h fmath.Vec3) float32 { return min(h.X, h.Y, h.Z) }
			deepest = max(deepest, inner(b.Traits.Half)+inner(other.Traits.Half)-b.Position.Distance(other.Position))
		}
	}
	t.Logf("%d awake, deepest overlap %v", r.result.Awake, deepest)
	if r.result.Awake > 18 || deepest > 0.03 {
		t.Errorf("%d bodies are awake, and two overlap by %v", r.result.Awake, deepest)
	}
}

func TestTheOrderOfThreadsChangesNothing(t *testing.T) {
	forwards, backwards := &run{}, &run{twin: swarm.Twin{Backwards: true}}
	forwards.Scene, _ = swarmtest.Pile(200, 6, sphere)
	backwards.Scene, _ = swarmtest.Pile(200, 6, sphere)
	for tick := range 200 {
		forwards.step(1)
		if backwards.step(1); forwards.result.Totals != backwards.result.Totals {
			t.Fatalf("tick %d: %+v, but backwards %+v", tick, forwards.result.Totals, backwards.result.Totals)
		}
	}
}

func TestACrowdIsReportedAndStaysAboveTheGround(t *testing.T) {
	for _, count := range []int{100, 2 * kernel.MaxCrowd} {
		r := onGround()
		for range count {
			r.Add(fmath.V3(0, 0.3, 0), quarter, 1, sphere)
		}
		if r.step(1); r.result.Dropped == 0 {
			t.Errorf("%d bodies in one place: nothing is reported", count)
		}
		for _, b := range r.step(60) {
			if !(b.Position.Y > 0 && b.Position.Length() < 50) {
				t.Fatalf("a body is at %v", b.Position)
			}
		}
	}
}

func BenchmarkTwinPile(b *testing.B) {
	scene, _ := swarmtest.Pile(10000, 6, sphere|kernel.NeverSleeps)
	r := &run{Scene: scene}
	r.step(70)
	for b.Loop() {
		r.twin.Run(r.Next(), &r.result, nil)
	}
	b.ReportMetric(float64(r.result.Contacts), "contacts")
}
