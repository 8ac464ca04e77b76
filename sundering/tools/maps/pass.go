package main

import (
	"rengine/engine/fmath"

	"sundering/scripts/arena"
)

// pass is the small map: one lane under two shelves of rock, with a way round on either side.
func pass() *design {
	d := &design{name: "pass", size: fmath.V3(112, 24, 56), level: 7}
	d.layout = arena.Layout{Home: d.at(-47, 0, 0), Core: d.at(-40, 0, 0), Lanes: []arena.Lane{{
		Route:  []fmath.Vec3{d.at(-34, 0, 0), d.at(-14, 0, 0), d.at(14, 0, 0), d.at(32, 0, 0), d.at(40, 0, 0)},
		Towers: []fmath.Vec3{d.at(-20, 0, 2.5)},
	}}}
	mesas := []mesa{{-11, -11, -3, -11, 5, 7}}
	d.height = func(p fmath.Vec2) float32 { return max(highest(p, mesas), d.rim(p)) + float32(0.4*rough(p, 12)) }
	d.sunk = func(fmath.Vec2) float32 { return 0 }
	d.pave()
	d.arch(-7, -9, 5.5)
	d.lode(-17, 15)
	return d
}
