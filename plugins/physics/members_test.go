package physics_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

func (s *stage) child(parent engine.Entity, c physics.Collider, at fmath.Vec3) engine.Entity {
	e := s.fixed(c, at)
	s.must(s.app.World().SetParent(e, parent))
	return e
}

func TestChildCollidersMoveAsTheSameCompoundDoes(t *testing.T) {
	tilt, turn := fmath.QuatEuler(v3(0.3, 0.2, 0.1)), fmath.QuatEuler(v3(0, 0, 1))
	drop := func(build func(s *stage) engine.Entity) (engine.Transform, float32) {
		s := newStage(t)
		s.floor()
		e := build(s)
		set(s, e, engine.Transform{Position: v3(0, 6, 0), Rotation: tilt, Scale: v3(2, 2, 2)})
		s.step(60)
		s.must(s.app.Restore(s.app.Snapshot()))
		s.step(10)
		return read[engine.Transform](s, e), s.space().Mass(e)
	}
	want, wantMass := drop(func(s *stage) engine.Entity {
		return s.body(physics.Compound(cube(), physics.Capsule(0.2, 2).Rotated(turn).Moved(v3(1, 0, 0)), physics.Sphere(0.5).Moved(v3(1, 0, 1))), fmath.Vec3{}, physics.Body{})
	})
	got, mass := drop(func(s *stage) engine.Entity {
		e := s.body(cube(), fmath.Vec3{}, physics.Body{})
		arm := s.child(e, physics.Capsule(0.4, 4), v3(1, 0, 0))
		set(s, arm, engine.Transform{Position: v3(1, 0, 0), Rotation: turn, Scale: v3(0.5, 0.5, 0.5)})
		s.child(arm, physics.Sphere(1), v3(0, 0, 2))
		s.child(e, with(cube(), func(c *physics.Collider) { c.Sensor = true }), v3(0, -1, 0))
		s.child(e, with(cube(), func(c *physics.Collider) { c.Layers = 2 }), v3(0, -1, 0))
		return e
	})
	if got.Position.Distance(want.Position) > 1e-3 || got.Rotation.AngleTo(want.Rotation) > 2e-3 || fmath.Abs(mass/wantMass-1) > 1e-5 {
		t.Errorf("got %v kg at %+v, want %v kg at %+v", mass, got, wantMass, want)
	}
}

func TestABodyFollowsChangesToItsChildColliders(t *testing.T) {
	s := newStage(t)
	s.floor()
	table := s.app.World().MustCreateEntity() // with no collider of its own
	set(s, table, engine.At(v3(0, 3, 0)))
	top, leg := s.child(table, cube(), fmath.Vec3{}), s.child(table, cube(), v3(0, -2, 0))
	s.step(3)
	set(s, table, physics.Body{LockRotation: physics.Axes{X: true, Y: true, Z: true}})
	expect := func(what string, height, mass float32, struck engine.Entity) {
		t.Helper()
		s.step(90)
		s.near("the height "+what, s.position(table).Y, height, 0.01)
		s.near("the mass "+what, s.space().Mass(table), mass, 0.1)
		if hit, _ := s.space().Raycast(v3(-5, 0.5, 0), v3(1, 0, 0), 9, physics.Filter{}); hit.Entity != struck {
			t.Errorf("%s a ray hit %v, want %v", what, hit.Entity, struck)
		}
	}
	expect("at first", 2.5, 2000, table)
	edit[engine.Transform](s, leg).Position.Y = -1
	expect("with the leg moved", 1.5, 2000, table)
	edit[physics.Body](s, table).Class = physics.Static
	expect("when static", 1.5, 0, leg)
	edit[physics.Body](s, table).Class = physics.Dynamic
	expect("when dynamic again", 1.5, 2000, table)
	set(s, leg, physics.Sphere(-1))
	expect("with a bad leg", 0.5, 1000, table)
	s.expectRefusal(leg, "Radius")
	set(s, leg, physics.Box(v3(2, 1, 2)))
	edit[engine.Transform](s, leg).Position.Y = 1
	expect("with it mended", 0.5, 5000, table)
	colliders, _ := ecs.GetStore[physics.Collider](s.app.World())
	colliders.Remove(top)
	expect("without the top", -0.5, 4000, table)
	s.child(table, cube(), v3(0, 2, 0))
	s.app.World().DestroyEntity(leg)
	expect("with another child in its place", -1.5, 1000, table)
	if len(s.refused) > 0 {
		t.Errorf("refused %v", s.refused)
	}
}
