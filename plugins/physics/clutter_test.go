package physics_test

import (
	"fmt"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// bowl is bumpy, and too steep at its rim to leave.
func bowl(x, z float32) float32 {
	rim := max(fmath.Abs(x), fmath.Abs(z), 7) - 7
	return 0.6*fmath.Sin(1.3*x)*fmath.Cos(0.9*z) + 3*rim
}

func (s *stage) heightAbove(ground engine.Entity, p fmath.Vec3) float32 {
	hit, _ := s.space().Raycast(v3(p.X, 50, p.Z), v3(0, -1, 0), 100, physics.Filter{Mask: read[physics.Collider](s, ground).Layers})
	return p.Y - hit.Point.Y
}

func TestARainOfShapesSettlesOnRoughGround(t *testing.T) {
	s, r := newStage(t), fmath.NewRand(1, "rain")
	ground := s.fixed(with(grid(30, 0.8, bowl), func(c *physics.Collider) { c.Layers = 2 }), fmath.Vec3{})
	var bodies []engine.Entity
	for i := range 200 {
		e := s.body(solids()[i%6], v3(float32(i%10*3)/2-7, 5+float32(i/100*9), float32(i/10%10*3)/2-7), physics.Body{AngularVelocity: randomPoint(&r, 6), AngularDamping: 0.5})
		edit[engine.Transform](s, e).Scale = v3(1, 1, 1).Scale(r.Range(0.3, 1.1))
		bodies = append(bodies, e)
	}
	s.step(900)
	for i, e := range bodies {
		if height, body := s.heightAbove(ground, s.position(e)), read[physics.Body](s, e); height < 0 || !body.Asleep {
			t.Errorf("body %d is %v above the ground, at %v m/s and %v rad/s", i, height, body.Velocity.Length(), body.AngularVelocity.Length())
		}
	}
}

func TestWanderingCharactersStayOutOfThings(t *testing.T) {
	s, r := newStage(t), fmath.NewRand(2, "wander")
	s.fixed(grid(30, 0.8, bowl), fmath.Vec3{})
	for i := range 30 {
		edit[engine.Transform](s, s.fixed(solids()[i%6], randomPoint(&r, 7).Mul(v3(1, 0.15, 1)))).Rotation = fmath.QuatEuler(randomPoint(&r, 3))
	}
	var heroes []engine.Entity
	for i := range 6 {
		heroes = append(heroes, s.hero(v3(float32(2*i-5), 3, 0)))
		edit[physics.Collider](s, heroes[i]).Layers, edit[physics.Collider](s, heroes[i]).Mask = 2, 1
	}
	wishes, travelled := make([]fmath.Vec3, len(heroes)), make([]float32, len(heroes))
	for tick := range 1200 {
		var before []fmath.Vec3
		for i, e := range heroes {
			c := edit[physics.Character](s, e)
			if tick%40 == 0 {
				if wishes[i] = randomPoint(&r, 7); c.Grounded && wishes[i].Y > 3 {
					c.Velocity.Y = 5
				}
			}
			c.Velocity.X, c.Velocity.Z, before = wishes[i].X, wishes[i].Z, append(before, s.position(e))
		}
		s.step(1)
		for i, e := range heroes {
			p := s.position(e)
			inside := s.space().Overlap(physics.Capsule(0.398, 1.796), engine.At(p.Add(v3(0, 0.9, 0))), physics.Filter{Mask: 1})
			if moved := p.Distance(before[i]); len(inside) > 0 || moved > 0.6 || p.Y < -1 {
				t.Fatalf("in tick %d, character %d went from %v to %v, inside %v", tick, i, before[i], p, inside)
			} else if tick >= 900 {
				travelled[i] += moved
			}
		}
	}
	for i, distance := range travelled {
		if distance < 3 {
			t.Errorf("character %d is stuck at %v: %+v", i, s.position(heroes[i]), read[physics.Character](s, heroes[i]))
		}
	}
}

func TestAStandingCharacterDoesNotMoveAtAll(t *testing.T) {
	for i, ground := range []physics.Collider{physics.Cylinder(4, 2).Moved(v3(0, -1, 0)), grid(10, 0.8, bowl), physics.Box(v3(90, 2, 90)).Rotated(fmath.QuatEuler(v3(0.3, 0, 0)))} {
		s := newStage(t)
		s.fixed(ground, fmath.Vec3{})
		hero := s.hero(v3(1.3, 2, 1.5))
		s.step(90)
		at := s.position(hero)
		for range 60 {
			s.step(1)
			s.nearVector(fmt.Sprint("position on ground ", i), s.position(hero), at, 0)
		}
	}
}

func TestModelsMakeCollidersThatSurviveARestore(t *testing.T) {
	s := newStage(t)
	floor := s.fixed(physics.ModelMesh(asset.Named[asset.Model]("builtin/plane")), fmath.Vec3{})
	edit[engine.Transform](s, floor).Scale = v3(-20, 1, 20) // mirrored, and still facing up
	cone := s.body(physics.ModelHull(asset.Named[asset.Model]("builtin/cone")), v3(0, 1, 0), physics.Body{})
	s.step(5)
	restored := newStage(t)
	restored.must(restored.app.Restore(s.app.Snapshot()))
	expectSame(t, "restored", restored.hashes(60), s.hashes(60))
	s.near("the cone's height", s.position(cone).Y, 0.5, 0.002)
	s.near("its mass", s.space().Mass(cone), 1000*fmath.Pi/12, 6)
}

func TestStacksStandAtAnySizeAndFarAway(t *testing.T) {
	for _, c := range []struct{ side, away float32 }{{0.05, 0}, {0.2, 0}, {20, 0}, {1, 3000}} {
		for _, block := range []physics.Collider{cube(), physics.Cylinder(0.5, 1), boxAs(1, v3(0.5, 0.5, 0.5))} {
			s, base := newStage(t), v3(c.away, 0, c.away)
			s.fixed(physics.Box(v3(100, 2, 100)), base.Sub(v3(0, 1, 0)))
			var top engine.Entity
			for i := range 5 {
				top = s.body(block, base.Add(v3(float32(i%2)/20, float32(i)+0.5, 0).Scale(c.side)), physics.Body{})
				*edit[engine.Transform](s, top) = engine.Transform{Position: s.position(top), Rotation: fmath.QuatEuler(v3(0, float32(i), 0)), Scale: v3(1, 1, 1).Scale(c.side)}
			}
			start := s.position(top)
			s.step(240)
			if s.nearVector(fmt.Sprintf("the top of %+v, of kind %d", c, block.Shape.Kind), s.position(top), start, 0.005+c.side/200); !read[physics.Body](s, top).Asleep {
				t.Errorf("the stack %+v of kind %d is awake", c, block.Shape.Kind)
			}
		}
	}
}

func TestACartDrivesAtTheSpeedOfItsWheels(t *testing.T) {
	s := newStage(t)
	s.fixed(grid(60, 2, level), fmath.Vec3{})
	cart := s.body(physics.Box(v3(3, 0.3, 1.4)), v3(0, 0.5, 0), physics.Body{Mass: 300})
	for k := range 4 {
		s.jointed(physics.Sphere(0.4), v3(float32(k&1*2-1), 0.4, float32(k&2-1)), physics.Joint{Kind: physics.HingeJoint, Base: cart, Axis: v3(0, 0, -1), MotorSpeed: 15, MotorForce: 150})
	}
	s.step(300)
	s.nearVector("velocity", s.velocity(cart), v3(6, 0, 0), 0.05)
}

func TestShapesRestOnRidgesAndPeaks(t *testing.T) {
	ridge, peak := func(x, _ float32) float32 { return -fmath.Abs(x) }, func(x, z float32) float32 { return -fmath.Abs(x) - fmath.Abs(z) }
	for g, height := range []func(x, z float32) float32{ridge, peak} {
		for i, solid := range []physics.Collider{cube(), physics.Sphere(0.5), physics.Capsule(0.5, 3).Rotated(fmath.QuatEuler(v3(0, 0, fmath.Pi/2))), physics.Cylinder(0.5, 1)} {
			s := newStage(t)
			s.fixed(grid(4, 1, height), fmath.Vec3{})
			e := s.body(solid, v3(0, 0.6, 0), physics.Body{LockRotation: physics.Axes{X: true, Y: true, Z: true}})
			s.step(60)
			s.nearVector(fmt.Sprintf("shape %d on ground %d", i, g), s.position(e), v3(0, 0.5, 0), 0.005)
		}
	}
}
