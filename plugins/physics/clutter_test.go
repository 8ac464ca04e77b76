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
