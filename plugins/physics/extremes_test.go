package physics_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// Each value is allowed alone. Together they overflow, which must stay among the bodies concerned.
func TestExtremesNeverPoisonTheWorld(t *testing.T) {
	troubles := map[bool]int{}
	rapid.Check(t, func(draw *rapid.T) {
		r := fmath.NewRand(rapid.Uint64().Draw(draw, "seed"), "extremes")
		pick := func(values ...float32) float32 { return values[r.IntN(len(values))] }
		s := newStageWith(t, engine.Config{Checked: true, Workers: 1}) // a checked app fails on NaN
		s.floor()
		s.fixed(cube(), v3(-9e5, -1, 0))
		bystander, last := s.body(cube(), v3(-9e5, 0, 0), physics.Body{NeverSleep: true}), engine.Entity(0)
		for range 5 {
			size := v3(pick(0.002, 1, 30, 1e4), pick(0.002, 1, 30), pick(0.002, 1, 1))
			collider := [...]physics.Collider{physics.Box(size), physics.Sphere(size.Y), physics.Capsule(size.Z, size.X)}[r.IntN(3)]
			collider.Friction, collider.Restitution = pick(0, 0.5, 1e6), pick(0, 1)
			e := s.body(collider, randomPoint(&r, 1), physics.Body{Mass: pick(1e-9, 1e-3, 1, 1e12), Velocity: randomPoint(&r, pick(0, 1000)), AngularVelocity: randomPoint(&r, pick(0, 200))})
			if r.IntN(3) > 0 {
				set(s, e, physics.Joint{
					Kind: physics.JointKind(r.IntN(6)), Base: last, Anchor: randomPoint(&r, pick(0, 1, 1e5)), Axis: randomPoint(&r, 1), BaseAnchor: randomPoint(&r, pick(1, 1e6)),
					Limited: r.IntN(2) == 0, Min: pick(-1e6, -1, 1e6), Max: 1e6, Swing: pick(0, 1), MotorSpeed: pick(0, 1000), MotorForce: pick(0, 1e18),
					Frequency: pick(0, 1e-9, 1e6), Damping: pick(0, 1e6), Target: pick(0, 1e6), Collide: r.IntN(2) == 0,
				})
			}
			last = e
		}
		s.step(12)
		s.must(s.app.Restore(s.app.Snapshot()))
		s.nearVector("a bystander's velocity", s.velocity(bystander), fmath.Vec3{}, 0.1)
		for _, refusal := range s.refused {
			isJoint := strings.Contains(refusal.Reason, "Joint cannot be solved")
			if troubles[isJoint]++; isJoint && !read[physics.Joint](s, refusal.Entity).Broken || !strings.Contains(refusal.Reason, "too extreme") {
				t.Errorf("refused %+v", refusal)
			}
		}
	})
	if t.Logf("%d joints failed, and %d bodies were halted", troubles[true], troubles[false]); troubles[true] == 0 {
		t.Error("the scenes are too mild")
	}
}

func TestANeedleLandsAndStaysDown(t *testing.T) {
	for turn := range 4 {
		s := newStage(t)
		s.fixed(physics.Box(v3(400, 2, 400)), v3(0, -1, 0))
		needle := s.body(physics.Box(v3(0.002, 0.002, 30)), v3(0, 16, 0), physics.Body{})
		edit[engine.Transform](s, needle).Rotation = fmath.QuatEuler(v3(0.3, 0, 0.2).Scale(float32(turn)).Add(v3(0, 0.7, 0)))
		s.step(500)
		s.near("height", s.position(needle).Y, 0.001, 0.002)
		s.near("speed", s.velocity(needle).Length(), 0, 0.1)
	}
}
