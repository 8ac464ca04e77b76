package main

import (
	"rengine/engine/fmath"
	"rengine/internal/forge/lowpoly"
)

// boulder has a radius of 1 about the origin.
func boulder() *lowpoly.Model {
	m, random := &lowpoly.Model{}, fmath.NewRand(1, "boulder")
	m.Surface("rock", 0.9, fmath.Color{}).Lathe(&random, at(0, 0, 0), 6, 0.25, ring(0, 1, 0.1, oldStone), ring(0.7, 0.7, 0.15, oldStone),
		ring(1, 0, 0.15, oldStone), ring(0.7, -0.7, 0.15, oldStone), ring(0, -1, 0.1, oldStone))
	return m
}

// pine is 4 m tall.
func pine() *lowpoly.Model {
	m, random := &lowpoly.Model{}, fmath.NewRand(1, "pine")
	s := m.Surface("pine", 0.95, fmath.Color{})
	spike(s, at(0, -0.4, 0), 0.6, 2.5, leather)
	for tier, color := range []uint32{0x2f6b4f, 0x3a7d56, 0x4b915c} {
		s.Lathe(&random, at(0, 0.7+0.85*float32(tier), 0), 6, 0.14, ring(0, 1.6, 0.04, color), ring(1.25-0.28*float32(tier), 0, 0.1, color), ring(0, 0.2, 0, color))
	}
	return m
}

// birch is 3.2 m tall.
func birch() *lowpoly.Model {
	const leaf, shade = 0xb4c25c, 0x86a34e
	m, random := &lowpoly.Model{}, fmath.NewRand(1, "birch")
	s := m.Surface("birch", 0.95, fmath.Color{})
	spike(s, at(0, -0.4, 0), 0.45, 3, ivory)
	for _, crown := range []fmath.Vec4{{Y: 2.2, W: 1.05}, {X: 0.7, Y: 1.6, Z: 0.4, W: 0.7}} {
		s.Lathe(&random, lowpoly.Place(crown.XYZ(), v3(crown.W, crown.W, crown.W)), 6, 0.12,
			ring(0, 1, 0.1, leaf), ring(0.8, 0.55, 0.1, leaf), ring(1, -0.25, 0.1, shade), ring(0, -0.9, 0, shade))
	}
	return m
}

// grass is a few tufts and flowers, low enough to walk through.
func grass() *lowpoly.Model {
	m, random := &lowpoly.Model{}, fmath.NewRand(1, "grass")
	s := m.Surface("grass", 1, fmath.Color{})
	for i := range 3 {
		tuft := turned(0, 130*float32(i), 0).Mul(at(0.25+0.2*float32(i), -0.05, 0))
		for blade := range 3 {
			s.Lathe(&random, tuft.Mul(turned(24, 120*float32(blade), 0)), 3, 0.1, ring(0, 0.5, 0.06, 0x8fbd66), ring(0.11, 0, 0, 0))
		}
		if i > 0 {
			s.Lathe(&random, tuft.Mul(at(-0.1, 0.2, 0.35)), 5, 0, ring(0, 0.06, 0, ivory), ring(0.1, 0, 0, ivory))
		}
	}
	return m
}
