package physics_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

func TestDebugDrawsEachThingWhereItIsInItsColour(t *testing.T) {
	s := newStage(t)
	s.fixed(physics.Box(v3(20, 2, 20)), v3(0, -1, 0))
	s.body(cube(), v3(0, 0.5, 0), physics.Body{NeverSleep: true})
	s.body(physics.Sphere(0.5), v3(3, 0.5, 0), physics.Body{Class: physics.GPU, NeverSleep: true})
	s.body(physics.Capsule(0.5, 3), v3(6, 2, 0), physics.Body{Class: physics.Kinematic})
	s.fixed(with(physics.Cylinder(1, 2), func(c *physics.Collider) { c.Sensor = true }), v3(0, 5, 6))
	s.body(cube(), v3(-3, 0.5, 0), physics.Body{})
	set(s, s.body(cube(), v3(-6, 4, 0), physics.Body{}), physics.Joint{Kind: physics.DistanceJoint, BaseAnchor: v3(-6, 7, 0)})
	s.step(150)
	drawn := func(choice physics.Debug) map[fmath.Color]fmath.AABB {
		debug, _ := engine.GetResource[physics.Debug](s.app)
		*debug = choice
		s.must(s.app.Advance(0))
		boxes := map[fmath.Color]fmath.AABB{}
		for _, line := range s.app.Debug().Lines {
			if _, known := boxes[line.Color]; !known {
				boxes[line.Color] = fmath.EmptyAABB()
			}
			boxes[line.Color] = boxes[line.Color].Include(line.From).Include(line.To)
		}
		return boxes
	}
	for choice, want := range map[physics.Debug]map[uint32][2]fmath.Vec3{
		{}:               {},
		{Joints: true}:   {0xff50ff: {v3(-6, 4, 0), v3(-6, 7, 0)}},
		{Contacts: true}: {0xff4040: {v3(-3.5, 0, -0.5), v3(0.5, 0.2, 0.5)}},
		{Colliders: true}: {
			0xffffff: {v3(-10, -2, -10), v3(10, 0, 10)}, 0x40ff70: {v3(-0.5, 0, -0.5), v3(0.5, 1, 0.5)}, 0x40e0e0: {v3(2.5, 0, -0.5), v3(3.5, 1, 0.5)},
			0x50a0ff: {v3(5.5, 0.5, -0.5), v3(6.5, 3.5, 0.5)}, 0xffe040: {v3(-1, 4, 5), v3(1, 6, 7)}, 0x808080: {v3(-6.5, 0, -0.5), v3(-2.5, 4.5, 0.5)},
		},
	} {
		got := drawn(choice)
		if len(got) != len(want) {
			t.Errorf("%+v draws in %d colours, want %d", choice, len(got), len(want))
		}
		for color, corners := range want {
			s.nearVector("the least corner", got[fmath.Hex(color)].Min, corners[0], 0.02)
			s.nearVector("the greatest corner", got[fmath.Hex(color)].Max, corners[1], 0.02)
		}
	}
}
