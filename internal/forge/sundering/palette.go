package main

import (
	"rengine/engine/fmath"
	"rengine/internal/forge/lowpoly"
)

// What all units are made of. Only a team's paint is saturated, so that it is what shows from far above.
const (
	iron     = 0x39404f
	steel    = 0x8d99ab
	leather  = 0x5d4538
	brass    = 0xd9ac52
	ivory    = 0xf3ecdc
	skin     = 0xe0aa80
	stone    = 0xd8cfbd
	oldStone = 0x968f8c
)

// team is a side's paint, in three shades.
type team struct {
	number             int
	paint, deep, light uint32
}

var teams = []team{{1, 0x2b7bff, 0x1a46ad, 0x6cc4ff}, {2, 0xff4d26, 0xb02716, 0xff9a45}}

// design makes a model that stands on the origin and faces -Z.
type design struct {
	name  string
	build func(team) *lowpoly.Model
}

var v3, slice, ring = fmath.V3, lowpoly.Slice, lowpoly.Ring

// sides are left and right.
var sides = [2]float32{-1, 1}

func at(x, y, z float32) fmath.Mat4 { return lowpoly.Place(v3(x, y, z), v3(1, 1, 1)) }

// turned takes degrees.
func turned(pitch, yaw, roll float32) fmath.Mat4 {
	return fmath.Mat4Compose(fmath.Vec3{}, fmath.QuatEuler(v3(pitch, yaw, roll).Scale(fmath.Radians(1))), v3(1, 1, 1))
}

// block adds a box about a place, with its upright edges cut.
func block(s *lowpoly.Surface, place fmath.Mat4, width, height, depth float32, color uint32) {
	s.Loft(place, 0.2, slice(height/2, width, depth, color), slice(-height/2, width, depth, color))
}

// spike adds a pyramid that stands on a place.
func spike(s *lowpoly.Surface, place fmath.Mat4, width, height float32, color uint32) {
	s.Loft(place, 1, slice(height, 0, 0, color), slice(0, width, width, color))
}

// gem adds two pyramids, base to base at a place.
func gem(s *lowpoly.Surface, place fmath.Mat4, width, above, below float32, top, bottom uint32) {
	s.Loft(place, 1, slice(above, 0, 0, top), slice(0, width, width, bottom), slice(-below, 0, 0, bottom))
}

// wave is a sine of a number of turns, times a size.
func wave(turns, size float32) float32 { return float32(size * fmath.Sin(float32(fmath.Tau*turns))) }

// keys runs smoothly through values that are spread evenly from 0 to 1.
func keys(share float32, values ...float32) float32 {
	place := float32(share * float32(len(values)-1))
	i := min(fmath.ToInt(place), len(values)-2)
	return fmath.Lerp(values[i], values[i+1], fmath.Smoothstep(0, 1, place-float32(i)))
}
