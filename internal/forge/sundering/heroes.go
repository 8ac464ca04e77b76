package main

import (
	"rengine/engine/fmath"
	"rengine/internal/forge/lowpoly"
)

// Heroes are about 2.4 m tall. The camera is above them, so each has its own outline from there, and its paint on top.
var heroes = []design{{"breaker", breaker}, {"mason", mason}, {"anchor", anchor}, {"gale", gale}}

// breaker is all shoulders, horns and hammer.
func breaker(side team) *lowpoly.Model {
	f := newFigure(side, fmath.V2(0.27, 0.8), fmath.V2(0.7, 1.8))
	s := f.solid
	f.boots(0.27, 0.36, leather, iron)
	f.On(f.body)
	s.Loft(at(0, 0, 0), 0.45, slice(2.02, 0.8, 0.55, side.deep), slice(1.75, 1.3, 0.9, iron), slice(1.3, 1, 0.75, skin), slice(1.02, 0.72, 0.55, brass),
		slice(0.9, 0.76, 0.58, side.paint), slice(0.55, 0.95, 0.7, side.paint))
	gem(f.lit, at(0, 1.55, -0.42), 0.26, 0.18, 0.18, side.light, side.light)
	f.On(f.head)
	s.Loft(at(0, 0, -0.16), 0.5, slice(2.36, 0.24, 0.28, steel), slice(2.2, 0.5, 0.52, steel), slice(1.86, 0.46, 0.54, steel))
	block(f.lit, at(0, 2.1, -0.41), 0.3, 0.07, 0.06, side.light)
	for i, x := range sides {
		f.On(f.head)
		s.Loft(at(0.2*x, 2.2, -0.16).Mul(turned(0, 0, -70*x)), 0.6, slice(0.32, 0.15, 0.15, ivory), slice(0, 0.22, 0.22, ivory))
		spike(s, at(0.47*x, 2.26, -0.16).Mul(turned(-30, 0, -8*x)), 0.2, 0.48, ivory)
		f.On(f.arms[i])
		plate := at(0.78*x, 1.78, 0).Mul(turned(0, 0, -22*x))
		s.Loft(plate, 0.5, slice(0.3, 0.42, 0.52, side.paint), slice(0.06, 0.74, 0.86, side.deep), slice(-0.14, 0.74, 0.86, side.deep))
		spike(s, plate.Mul(at(0, 0.28, 0)), 0.22, 0.3, ivory)
		s.Loft(at(0.82*x, 0, 0), 0.5, slice(1.7, 0.38, 0.4, skin), slice(1.25, 0.3, 0.32, iron), slice(1.1, 0.44, 0.46, iron), slice(0.78, 0.4, 0.42, iron))
	}
	hammer := at(0.84, 0.95, 0).Mul(turned(-62, 0, 0))
	block(s, hammer.Mul(at(0, 0.4, 0)), 0.11, 1.7, 0.11, leather)
	face := hammer.Mul(at(0, 1.25, 0)).Mul(turned(90, 0, 0))
	s.Loft(face, 0.35, slice(0.52, 0.44, 0.44, steel), slice(0.42, 0.62, 0.62, steel), slice(0.2, 0.56, 0.56, iron),
		slice(-0.2, 0.56, 0.56, steel), slice(-0.42, 0.62, 0.62, steel), slice(-0.52, 0.44, 0.44, steel))
	block(f.lit, face, 0.58, 0.1, 0.58, side.light)
	return f.animated()
}

// mason has a broad round hat, a load of blocks and a trowel.
func mason(side team) *lowpoly.Model {
	f := newFigure(side, fmath.V2(0.22, 0.72), fmath.V2(0.52, 1.58))
	s := f.solid
	f.boots(0.22, 0.32, iron, leather)
	f.On(f.body)
	s.Loft(at(0, 0, 0), 0.4, slice(1.74, 0.7, 0.5, side.paint), slice(1.5, 0.95, 0.68, side.paint), slice(1.04, 0.92, 0.74, leather),
		slice(0.9, 0.94, 0.76, side.deep), slice(0.5, 1, 0.78, side.deep))
	block(s, at(0, 0.85, -0.38), 0.56, 0.9, 0.08, leather)
	block(s, at(0, 0.85, 0.66), 1.1, 0.1, 0.62, leather)
	for i, place := range []fmath.Vec3{{X: -0.27, Y: 1.1}, {X: 0.27, Y: 1.1}, {Y: 1.5, Z: 0.04}, {X: 0.08, Y: 1.9, Z: 0.2}} {
		block(s, at(place.X, place.Y, 0.7+place.Z).Mul(turned(0, 7*sides[i%2], 0)), []float32{0.5, 0.5, 0.9, 0.56}[i], 0.38, 0.52, []uint32{stone, oldStone}[i%2])
	}
	f.On(f.head)
	block(s, at(0, 1.9, -0.08), 0.46, 0.42, 0.46, skin)
	s.Loft(at(0, 0, -0.33), 0.4, slice(1.86, 0.48, 0.2, ivory), slice(1.6, 0.44, 0.26, ivory), slice(1.28, 0.08, 0.1, ivory))
	hat := at(0, 2.1, -0.08).Mul(turned(7, 0, 0))
	s.Loft(hat, 0.59, slice(0.42, 0.3, 0.3, side.paint), slice(0.3, 0.56, 0.56, side.paint), slice(0.16, 0.62, 0.62, brass),
		slice(0.08, 0.7, 0.7, side.paint), slice(0, 1.3, 1.3, side.deep), slice(-0.05, 1.3, 1.3, side.deep))
	block(f.lit, hat.Mul(at(0, 0.24, -0.33)), 0.18, 0.16, 0.12, side.light)
	for i, x := range sides {
		f.On(f.head)
		block(s, at(0.11*x, 1.95, -0.31), 0.06, 0.07, 0.03, iron)
		f.On(f.arms[i])
		s.Loft(at(0.62*x, 0, 0), 0.5, slice(1.68, 0.26, 0.3, ivory), slice(1.5, 0.36, 0.38, ivory), slice(1.2, 0.3, 0.32, skin), slice(1.05, 0.24, 0.26, leather), slice(0.8, 0.32, 0.34, leather))
	}
	trowel := at(0.64, 0.92, 0).Mul(turned(-72, 0, 0))
	block(s, trowel.Mul(at(0, 0.2, 0)), 0.1, 0.6, 0.1, brass)
	s.Loft(trowel, 1, slice(1.5, 0, 0, steel), slice(0.66, 0.72, 0.14, steel), slice(0.44, 0.1, 0.08, steel))
	return f.animated()
}

// anchor is a round diving suit, with an anchor in its hand and stones in orbit.
func anchor(side team) *lowpoly.Model {
	f := newFigure(side, fmath.V2(0.34, 0.55), fmath.V2(0.78, 1.55))
	s := f.solid
	f.spinner, f.spin = f.Bone("orbit", f.body, v3(0, 2, 0)), v3(0, 120, 0)
	f.boots(0.34, 0.44, iron, brass)
	f.On(f.body)
	s.Loft(at(0, 0, 0), 0.59, slice(1.92, 0.8, 0.8, side.paint), slice(1.62, 1.4, 1.3, side.paint), slice(1.2, 1.6, 1.5, brass),
		slice(1.06, 1.6, 1.5, iron), slice(0.7, 1.3, 1.2, iron), slice(0.45, 0.8, 0.8, iron))
	f.On(f.head)
	s.Loft(at(0, 0, -0.1), 0.59, slice(2.42, 0.34, 0.34, brass), slice(2.26, 0.7, 0.7, brass), slice(1.98, 0.76, 0.76, iron), slice(1.84, 0.86, 0.86, iron))
	port := at(0, 2.14, -0.42).Mul(turned(-78, 0, 0))
	s.Loft(port, 0.59, slice(0.1, 0.44, 0.44, iron), slice(-0.05, 0.48, 0.48, iron))
	f.lit.Loft(port, 0.59, slice(0.13, 0.26, 0.26, side.light), slice(0.08, 0.33, 0.33, side.light))
	for i, x := range sides {
		f.On(f.arms[i])
		s.Loft(at(0.92*x, 0, 0), 0.59, slice(1.76, 0.24, 0.24, side.deep), slice(1.55, 0.5, 0.5, iron), slice(1.1, 0.34, 0.34, brass), slice(0.95, 0.48, 0.48, brass), slice(0.7, 0.4, 0.4, brass))
	}
	shank := at(0.95, 0.85, 0).Mul(turned(-75, 0, 0))
	block(s, shank.Mul(at(0, 0.5, 0)), 0.16, 1.6, 0.16, steel)
	block(s, shank.Mul(at(0, 0.36, 0)), 0.6, 0.12, 0.12, steel)
	for _, x := range sides {
		fluke := shank.Mul(at(0, 1.34, 0)).Mul(turned(0, 0, -118*x))
		block(s, fluke.Mul(at(0, 0.24, 0)), 0.2, 0.62, 0.18, steel)
		spike(s, fluke.Mul(at(0, 0.5, 0)).Mul(turned(0, 0, -42*x)), 0.36, 0.46, steel)
	}
	f.On(f.spinner)
	for i := range 3 {
		gem(f.lit, turned(0, 120*float32(i), 0).Mul(at(0, 2.3, 0.95)), 0.24, 0.17, 0.17, side.light, side.paint)
	}
	return f.animated()
}

// gale floats, with swept wings and a staff that ends in a windmill.
func gale(side team) *lowpoly.Model {
	f := newFigure(side, fmath.V2(0.1, 1.2), fmath.V2(0.3, 1.85))
	s := f.solid
	staff := at(0.46, 1.25, -0.1).Mul(turned(-28, 0, -8))
	hub := staff.Mul(at(0, 1.35, 0))
	f.floats, f.spinner, f.spin = true, f.Bone("mill", f.arms[1], hub.Translation()), v3(0, 0, 360)
	f.On(f.body)
	s.Loft(at(0, 0, 0), 0.6, slice(2, 0.3, 0.26, side.paint), slice(1.8, 0.72, 0.46, ivory), slice(1.4, 0.34, 0.3, brass), slice(1.28, 0.36, 0.32, ivory),
		slice(0.8, 0.72, 0.66, side.paint), slice(0.62, 0.8, 0.74, side.deep), slice(0.15, 0, 0, side.deep))
	f.On(f.head)
	s.Loft(at(0, 0, 0), 0.6, slice(2.42, 0.16, 0.2, ivory), slice(2.26, 0.4, 0.44, ivory), slice(1.98, 0.32, 0.36, ivory))
	spike(s, at(0, 2.16, -0.16).Mul(turned(-105, 0, 0)), 0.2, 0.32, brass)
	spike(s, at(0, 2.3, 0).Mul(turned(58, 0, 0)), 0.34, 0.8, side.paint)
	for i, x := range sides {
		f.On(f.head)
		block(f.lit, at(0.11*x, 2.24, -0.19), 0.09, 0.06, 0.06, side.light)
		f.On(f.body)
		for j, length := range []float32{1.5, 1.25, 0.95} {
			feather := at(0.14*x, 1.8, 0.2).Mul(turned(0, x*[]float32{68, 42, 18}[j], 0)).Mul(turned([]float32{68, 84, 100}[j], 0, 0))
			s.Loft(feather, 1, slice(length, 0, 0, ivory), slice(0.76*length, 0.34, 0.07, side.paint), slice(0.5*length, 0.48, 0.1, side.paint), slice(0, 0.12, 0.08, side.paint))
		}
		f.On(f.arms[i])
		s.Loft(at(0.4*x, 0, 0), 0.6, slice(1.88, 0.16, 0.18, ivory), slice(1.36, 0.28, 0.3, skin), slice(1.18, 0.12, 0.12, skin))
	}
	block(s, staff.Mul(at(0, 0.3, 0)), 0.07, 2.1, 0.07, brass)
	f.On(f.spinner)
	for i := range 4 {
		blade := at(0, 0, -0.06).Mul(lowpoly.Place(hub.Translation(), v3(1, 1, 1))).Mul(turned(0, 0, 90*float32(i)))
		f.lit.Loft(blade, 1, slice(0.42, 0, 0, side.light), slice(0.3, 0.2, 0.06, side.light), slice(0, 0.03, 0.03, side.light))
	}
	return f.animated()
}
