package physics_test

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// The scenes that other engines are compared on. The bodies never sleep, and have a density of 1.

func light(c physics.Collider) physics.Collider {
	c.Density = 1
	return c
}

// pyramid returns its boxes, the top one last.
func (s *stage) pyramid(levels int, at fmath.Vec3) (boxes []engine.Entity) {
	for y := range levels {
		side := levels - y
		for i := range side * side {
			offset := v3(float32(2*(i%side)-side+1), float32(2*y+1), float32(2*(i/side)-side+1)).Scale(0.5)
			boxes = append(boxes, s.body(light(cube()), at.Add(offset), physics.Body{NeverSleep: true}))
		}
	}
	return boxes
}

// pile drops 25 by 25 by 16 spheres and boxes into a pit 32 m wide.
func (s *stage) pile() (bodies []engine.Entity) {
	for _, side := range []float32{-17, 17} {
		s.fixed(physics.Box(v3(2, 30, 36)), v3(side, 15, 0))
		s.fixed(physics.Box(v3(36, 30, 2)), v3(0, 15, side))
	}
	seed := uint32(1)
	jitter := func() float32 {
		seed = seed*1664525 + 1013904223
		return float32((float64(seed>>16)/65536 - 0.5) * 0.1)
	}
	for i := range 25 * 25 * 16 {
		x, y, z := i%25, i/625, i/25%25
		collider := cube()
		if (x+y+z)&1 != 0 {
			collider = physics.Sphere(0.5)
		}
		at := v3(float32(x-12), float32(y), float32(z-12)).Scale(1.2).Add(v3(jitter(), 1, jitter()))
		bodies = append(bodies, s.body(light(collider), at, physics.Body{NeverSleep: true}))
	}
	return bodies
}
