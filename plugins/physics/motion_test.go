package physics_test

import (
	"fmt"
	"math"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

func TestFreeFallFollowsTheParabola(t *testing.T) {
	s := newStage(t)
	ball := s.body(physics.Sphere(0.5), v3(0, 100, 0), physics.Body{Velocity: v3(3, 0, 0)})
	feather := s.body(physics.Sphere(0.5), v3(0, 100, 9), physics.Body{GravityScale: 0.25})
	s.step(120)
	s.nearVector("position", s.position(ball), v3(6, 100-gravity*2, 0), 0.05) // implicit Euler is ahead by g t h / 2, or 41 mm
	s.nearVector("velocity", s.velocity(ball), v3(3, -gravity*2, 0), 1e-3)
	s.near("speed at a quarter of gravity", s.velocity(feather).Y, -gravity/2, 1e-3)
}

func TestMassComesFromDensity(t *testing.T) {
	s := newStage(t)
	corners := []fmath.Vec3{v3(0, 0, 0), v3(1, 0, 0), v3(0, 2, 0), v3(0, 0, 3)}
	for i, c := range []struct {
		collider physics.Collider
		volume   float32
	}{
		{physics.Box(v3(1, 2, 3)), 6}, {physics.Sphere(2), 32.0 / 3 * math.Pi}, {physics.Capsule(1, 5), (3 + 4.0/3) * math.Pi},
		{physics.Hull(corners...), 1}, {physics.Compound(cube(), cube().Moved(v3(3, 0, 0))), 2}, {physics.Cylinder(1, 2), 24 * fmath.Sin(math.Pi/12)},
	} {
		e := s.body(c.collider, v3(float32(20*i), 0, 0), physics.Body{})
		s.step(1)
		s.near(fmt.Sprint("mass ", i), s.space().Mass(e), 1000*c.volume, c.volume/10)
		edit[engine.Transform](s, e).Scale = v3(2, 2, 2)
		s.step(1)
		s.near(fmt.Sprint("mass at twice the size ", i), s.space().Mass(e), 8000*c.volume, c.volume)
	}
}

func TestForcesImpulsesAndDamping(t *testing.T) {
	s := newStage(t)
	s.space().Gravity = fmath.Vec3{}
	pushed := s.body(cube(), v3(0, 0, 0), physics.Body{Mass: 2})
	kicked := s.body(physics.Box(v3(1, 2, 3)), v3(0, 10, 0), physics.Body{Mass: 12})
	locked := s.body(cube(), v3(0, 20, 0), physics.Body{Mass: 6, LockRotation: physics.Axes{X: true, Z: true}, AngularImpulse: v3(1, 1, 1)})
	damped := s.body(cube(), v3(0, 30, 0), physics.Body{Velocity: v3(5, 0, 0), Damping: 1})
	turned := s.body(cube(), v3(0, 40, 0), physics.Body{Mass: 6})
	edit[physics.Body](s, turned).AddForceAt(v3(60, 0, 0), v3(0, 0.5, 0))
	edit[physics.Body](s, kicked).AddImpulseAt(v3(6, 0, 0), v3(0, 1, 0))
	for range 60 {
		edit[physics.Body](s, pushed).AddForce(v3(4, 0, 0))
		s.step(1)
	}
	s.nearVector("pushed", s.velocity(pushed), v3(2, 0, 0), 1e-3)
	s.nearVector("kicked", s.velocity(kicked), v3(0.5, 0, 0), 1e-4)
	s.nearVector("its spin", read[physics.Body](s, kicked).AngularVelocity, v3(0, 0, -6.0/5), 1e-4)
	s.near("its angle", read[engine.Transform](s, kicked).Rotation.AngleTo(fmath.Quat{}), 6.0/5, 1e-3)
	s.nearVector("pushed off centre for a tick", s.velocity(turned), v3(1.0/6, 0, 0), 1e-4)
	s.nearVector("the spin from that", read[physics.Body](s, turned).AngularVelocity, v3(0, 0, -0.5), 1e-4)
	s.nearVector("locked spin", read[physics.Body](s, locked).AngularVelocity, v3(0, 1, 0), 1e-4)
	s.near("damped", s.velocity(damped).X, 5/math.E, 0.01)
}

func TestBounceHeightIsRestitutionSquared(t *testing.T) {
	for _, shape := range []physics.Collider{physics.Sphere(0.5), cube()} {
		for _, restitution := range []float32{0, 0.5, 0.8, 1} {
			for _, drop := range []float32{1, 2.3, 6} {
				s := newStage(t)
				s.floor()
				shape.Restitution = restitution
				ball := s.body(shape, v3(0, 0.5+drop, 0), physics.Body{})
				s.step(fmath.ToInt(60*fmath.Sqrt(2*drop/gravity)) + 4)
				var peak float32
				for range 70 {
					s.step(1)
					peak = max(peak, s.position(ball).Y-0.5)
				}
				s.near(fmt.Sprintf("peak of shape %d from %v m at restitution %v", shape.Shape.Kind, drop, restitution), peak, drop*restitution*restitution, drop/40)
			}
		}
	}
}

func TestABoxSlidesOnlyAboveTheFrictionAngle(t *testing.T) {
	for _, friction := range []float32{0.2, 0.5, 0.8} {
		for _, extra := range []float32{-0.5, 0.5, 10} {
			s := newStage(t)
			sin, cos := fmath.SinCos(fmath.Atan(friction) + fmath.Radians(extra))
			s.space().Gravity = v3(0.6*sin, -cos, 0.8*sin).Scale(gravity)
			rough := func(c *physics.Collider) { c.Friction = friction }
			s.fixed(with(physics.Box(v3(100, 2, 100)), rough), v3(0, -1, 0))
			box := s.body(with(physics.Box(v3(1, 0.4, 1)), rough), v3(0, 0.2, 0), physics.Body{NeverSleep: true})
			s.step(120)
			want := max(0, 2*gravity*(sin-friction*cos))
			s.nearVector(fmt.Sprintf("velocity at friction %v, %v degrees over", friction, extra), s.velocity(box), v3(0.6, 0, 0.8).Scale(want), 0.002+want/20)
		}
	}
}

func TestASlidingBallEndsRollingAtFiveSevenths(t *testing.T) {
	s := newStage(t)
	s.floor()
	ball := s.body(physics.Sphere(0.5), v3(0, 0.5, 0), physics.Body{Velocity: v3(7, 0, 0)})
	s.step(120)
	s.near("speed", s.velocity(ball).X, 5, 0.02)
	s.near("spin", read[physics.Body](s, ball).AngularVelocity.Z, -10, 0.05)
}

func TestCollisionsKeepMomentum(t *testing.T) {
	for _, restitution := range []float32{0, 1} {
		s := newStage(t)
		s.space().Gravity = fmath.Vec3{}
		ball := with(physics.Sphere(0.5), func(c *physics.Collider) { c.Restitution = restitution })
		a, b := s.body(ball, v3(-2, 0, 0), physics.Body{Mass: 1, Velocity: v3(4, 0, 0)}), s.body(ball, v3(0, 0, 0), physics.Body{Mass: 3})
		s.step(60)
		s.near("the light ball", s.velocity(a).X, 1-3*restitution, 0.01)
		s.near("the heavy ball", s.velocity(b).X, 1+restitution, 0.01)
	}
	for i, first := range solids() {
		for k, second := range solids() {
			s := newStage(t)
			s.space().Gravity = fmath.Vec3{}
			a := s.body(first, v3(-2, 0.1, 0.05), physics.Body{Mass: 2, Velocity: v3(5, 0, 0), AngularVelocity: v3(1, 2, 3)})
			b := s.body(second, v3(0, 0, 0), physics.Body{Mass: 5, Velocity: v3(-1, 0, 0)})
			s.step(40)
			s.nearVector(fmt.Sprint("momentum of shapes ", i, k), s.velocity(a).Scale(2).Add(s.velocity(b).Scale(5)), v3(5, 0, 0), 2e-3)
			if s.velocity(a).X > 4.5 {
				t.Errorf("shapes %d and %d did not collide", i, k)
			}
		}
	}
}

func TestStacksOfMassesAHundredToOneStand(t *testing.T) {
	for _, masses := range [][]float32{
		{1, 100}, {1, 1000}, {1, 1, 1, 1, 1, 1, 1, 1, 1, 100}, {1, 100, 1, 100, 1, 100}, {1, 1.7, 2.8, 4.6, 7.7, 13, 21, 36, 60, 100},
	} {
		s := newStage(t)
		s.floor()
		var top engine.Entity
		for i, mass := range masses {
			top = s.body(cube(), v3(float32(i%2)/50, 0.5+float32(i), 0), physics.Body{Mass: mass, NeverSleep: true})
		}
		start := s.position(top)
		s.step(600)
		s.nearVector(fmt.Sprint("the top of ", masses), s.position(top), start, 0.015)
		s.near("its speed", s.velocity(top).Length(), 0, 0.005)
	}
}

// The two stacks take different substeps, and the lift is in both.
func TestAStrainedStackAndAnEvenOneRideOneLiftAndSleep(t *testing.T) {
	s := newStage(t)
	lift := s.body(physics.Box(v3(9, 1, 9)), v3(0, -0.5, 0), physics.Body{Class: physics.Kinematic, Velocity: v3(0, 0.5, 0)})
	var tops []engine.Entity
	for x, mass := range []float32{1, 100} {
		s.body(cube(), v3(float32(2*x), 0.5, 0), physics.Body{Mass: 1})
		tops = append(tops, s.body(cube(), v3(float32(2*x), 1.5, 0), physics.Body{Mass: mass}))
	}
	s.step(120)
	edit[physics.Body](s, lift).Velocity.Y = 0
	s.step(90)
	for x, top := range tops {
		if s.nearVector("the top", s.position(top), v3(float32(2*x), 2.5, 0), 0.01); !read[physics.Body](s, top).Asleep {
			t.Errorf("stack %d is awake", x)
		}
	}
}

func TestAFastKinematicBodyPassesThroughNothing(t *testing.T) {
	for offset := range 10 {
		s := newStage(t)
		at := 5 + float32(offset)/10
		ball, batted := s.body(physics.Sphere(0.05), v3(at, 0, 0), physics.Body{NoGravity: true}), s.body(physics.Sphere(0.05), v3(0, 9, -1.5).Add(v3(at/10-1, 0, 0)), physics.Body{NoGravity: true})
		plate := s.body(physics.Box(v3(0.05, 2, 2)), fmath.Vec3{}, physics.Body{Class: physics.Kinematic, Velocity: v3(100, 0, 0)})
		s.body(physics.Box(v3(4, 0.3, 0.05)), v3(0, 9, 0), physics.Body{Class: physics.Kinematic, AngularVelocity: v3(0, 15, 0)})
		if s.step(10); s.position(ball).X < s.position(plate).X || s.velocity(batted).Length() < 15 {
			t.Errorf("the plate is at %v and the ball at %v, and the bat gave %v", s.position(plate), s.position(ball), s.velocity(batted))
		}
	}
}

func TestATowerAndAPyramidStand(t *testing.T) {
	s := newStage(t)
	s.floor()
	boxes := s.pyramid(15, fmath.Vec3{})
	peak, top := boxes[len(boxes)-1], engine.Entity(0)
	for i := range 15 {
		top = s.body(cube(), v3(20+float32(i%3)/100, 0.5+float32(i), 0), physics.Body{NeverSleep: true})
	}
	peakStart, topStart := s.position(peak), s.position(top)
	s.step(600)
	s.nearVector("the pyramid's peak", s.position(peak), peakStart, 0.01)
	s.nearVector("the tower's top", s.position(top), topStart, 0.03)
}

func TestEveryShapeComesToRestOnEveryGround(t *testing.T) {
	slab := physics.Box(v3(40, 2, 40)).Moved(v3(0, -1, 0))
	var corners []fmath.Vec3
	for i := range 8 {
		corners = append(corners, v3(float32(i&1*40-20), -float32(i&2), float32(i&4*10-20)))
	}
	for g, ground := range []physics.Collider{slab, physics.Hull(corners...), grid(60, 0.7, level)} {
		s := newStage(t)
		s.fixed(ground, fmath.Vec3{})
		var bodies []engine.Entity
		for i := range 24 {
			e := s.body(solids()[i%6], v3(float32(i%6*4-10), 2, float32(i/6*4-6)), physics.Body{AngularDamping: 1})
			edit[engine.Transform](s, e).Rotation = fmath.QuatEuler(v3(1, 2.3, 0.7).Scale(float32(i / 6)))
			bodies = append(bodies, e)
		}
		s.step(700)
		for i, e := range bodies {
			above := read[engine.Transform](s, e)
			above.Position.Y += 3
			hit, _ := s.space().ShapeCast(solids()[i%6], above, v3(0, -1, 0), 10, physics.Filter{Exclude: e})
			s.near(fmt.Sprintf("the gap under body %d on ground %d", i, g), hit.Distance-3, 0, 0.004)
			if !read[physics.Body](s, e).Asleep {
				t.Errorf("body %d on ground %d still moves: %+v", i, g, read[physics.Body](s, e))
			}
		}
	}
}

func TestABulletStopsAtAThinWall(t *testing.T) {
	plate := physics.Box(v3(20, 0.05, 20))
	walls := map[string]func(*stage){
		"box":  func(s *stage) { s.fixed(plate, fmath.Vec3{}) },
		"mesh": func(s *stage) { s.fixed(grid(20, 1, level), fmath.Vec3{}) },
		"kinematic": func(s *stage) {
			s.body(plate, fmath.Vec3{}, physics.Body{Class: physics.Kinematic, Velocity: v3(0, 1, 0)})
		},
		"dynamic": func(s *stage) { s.body(plate, fmath.Vec3{}, physics.Body{Mass: 1e6}) },
	}
	for name, wall := range walls {
		s := newStage(t)
		s.space().Gravity = fmath.Vec3{}
		wall(s)
		var bullets []engine.Entity
		for i := range 60 {
			shape := []physics.Collider{physics.Sphere(0.01), physics.Box(v3(0.02, 0.02, 0.02)), physics.Capsule(0.01, 0.1), rock(2)}[i%4]
			at := v3(float32(i%8*2-7), 5+float32(i)*0.057, float32(i/8*2-7))
			bullets = append(bullets, s.body(shape, at, physics.Body{Velocity: v3(0, -200, 0), Bullet: name == "dynamic"}))
		}
		for tick := range 4 {
			s.step(1)
			for i, e := range bullets {
				if p := s.position(e); p.Y < -0.02 && fmath.Abs(p.X) < 10 && fmath.Abs(p.Z) < 10 {
					t.Fatalf("bullet %d passed the %s wall in tick %d, and is at %v", i, name, tick, p)
				}
			}
		}
	}
}

func TestNothingCatchesOnSeams(t *testing.T) {
	floors := map[string]func(*stage){
		"mesh": func(s *stage) { s.fixed(grid(80, 0.7, level), fmath.Vec3{}) },
		"tiles": func(s *stage) {
			for i := range 30 * 30 {
				s.fixed(cube(), v3(float32(i%30-5), -0.5, float32(i/30-5)))
			}
		},
	}
	for name, floor := range floors {
		for i, height := range []float32{0.5, 0.5, 0.6, 0.45} {
			for _, velocity := range []fmath.Vec3{v3(8, 0, 0), v3(0.7, 0, 1.1), v3(6, 0, 6)} {
				s := newStage(t)
				floor(s)
				e := s.body(with(solids()[i], func(c *physics.Collider) { c.Friction = 0 }), v3(0.1, height, 0.2), physics.Body{Velocity: velocity, LockRotation: physics.Axes{X: i == 2, Z: i == 2}})
				var worst float32
				for range 120 {
					s.step(1)
					worst = max(worst, s.velocity(e).Distance(velocity))
				}
				s.near(fmt.Sprintf("the worst jolt to shape %d at %v on %s", i, velocity, name), worst, 0, 0.03)
			}
		}
	}
}

func TestBodiesSleepAndWakeAsIslands(t *testing.T) {
	s := newStage(t)
	floor := s.floor()
	low, high, apart := s.body(cube(), v3(0, 0.5, 0), physics.Body{}), s.body(cube(), v3(0, 1.5, 0), physics.Body{}), s.body(cube(), v3(5, 0.5, 0), physics.Body{})
	expect := func(when string, want ...bool) {
		t.Helper()
		for i, e := range []engine.Entity{low, high, apart} {
			if got := read[physics.Body](s, e).Asleep; got != want[i] {
				t.Errorf("%s: box %d is asleep: %v", when, i, got)
			}
		}
	}
	s.step(60)
	expect("at rest", true, true, true)
	edit[physics.Body](s, high).AddImpulse(v3(100, 0, 0))
	s.step(1)
	expect("after a kick", false, false, true)
	s.step(90)
	s.body(physics.Sphere(0.2), v3(5, 1.3, 0), physics.Body{Velocity: v3(0, -5, 0)})
	s.step(3)
	expect("when struck", true, true, false)
	s.step(90)
	s.app.World().DestroyEntity(floor)
	s.step(30)
	expect("without a floor", false, false, false)
	s.near("the fall", s.velocity(high).Y, -gravity/2, 0.05)
}

func TestKinematicBodiesCarryAndPush(t *testing.T) {
	s := newStage(t)
	byVelocity := s.body(physics.Box(v3(4, 1, 4)), v3(0, -0.5, 0), physics.Body{Class: physics.Kinematic})
	byTransform := s.body(physics.Box(v3(4, 1, 4)), v3(0, -0.5, 10), physics.Body{Class: physics.Kinematic})
	first, second := s.body(cube(), v3(0, 0.5, 0), physics.Body{}), s.body(cube(), v3(0, 0.5, 10), physics.Body{})
	s.step(60) // until the boxes sleep
	edit[physics.Body](s, byVelocity).Velocity = v3(1, 0.5, 0)
	for range 120 {
		p := &edit[engine.Transform](s, byTransform).Position
		*p = p.Add(v3(1, 0.5, 0).Scale(1.0 / 60))
		s.step(1)
	}
	s.nearVector("the first platform", s.position(byVelocity), v3(2, 0.5, 0), 1e-3)
	s.nearVector("its box", s.position(first), v3(2, 1.5, 0), 0.12)
	s.nearVector("the other's box", s.position(second), v3(2, 1.5, 10), 0.12)
	stopped := s.position(byTransform)
	s.step(30)
	s.nearVector("the platform that is no longer moved", s.position(byTransform), stopped, 0)
}

func TestChildrenCollideWhereTheirParentsPutThem(t *testing.T) {
	s := newStage(t)
	parent := s.app.World().MustCreateEntity()
	set(s, parent, engine.Transform{Position: v3(10, 5, 0), Rotation: fmath.QuatEuler(v3(0, 1, 0)), Scale: v3(2, 2, 2)})
	floor, ball := s.floor(), s.body(physics.Sphere(0.5), v3(1, 2, 0), physics.Body{})
	hat := s.fixed(with(cube(), func(c *physics.Collider) { c.Layers = 2 }), v3(0, 0.6, 0))
	s.must(s.app.World().SetParent(floor, parent))
	s.must(s.app.World().SetParent(ball, parent))
	s.must(s.app.World().SetParent(hat, ball))
	s.step(120)
	s.nearVector("the ball, in its parent's space", s.position(ball), v3(1, 0.5, 0), 0.002)
	if hit, _ := s.space().Raycast(read[engine.GlobalTransform](s, ball).Position.Add(v3(0, 9, 0)), v3(0, -1, 0), 20, physics.Filter{}); hit.Entity != hat {
		t.Errorf("a ray from above hit %+v, not the ball's child", hit)
	}
}
