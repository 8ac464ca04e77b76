package main

import (
	"rengine/engine/fmath"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
)

// valley is the full map: three lanes that cross a chasm on stone bridges, with mesas, caves and crystal between them.
func valley() *design {
	d := &design{name: "valley", size: fmath.V3(192, 48, 192), level: 16}
	d.layout = arena.Layout{Home: d.at(-83, 0, 0), Core: d.at(-75, 0, 0)}
	side := func(z float32) arena.Lane {
		return arena.Lane{
			Route: []fmath.Vec3{d.at(-72, 0, 8*z), d.at(-64, 0, 40*z), d.at(-42, 0, 62*z), d.at(-12, 0, 62*z),
				d.at(12, 0, 62*z), d.at(42, 0, 62*z), d.at(64, 0, 40*z), d.at(72, 0, 8*z), d.at(75, 0, 0)},
			Towers: []fmath.Vec3{d.at(-27, 0, 64.5*z), d.at(-68.5, 0, 32*z)},
		}
	}
	d.layout.Lanes = []arena.Lane{side(-1), {
		Route:  []fmath.Vec3{d.at(-68, 0, 0), d.at(-38, 0, 0), d.at(-12, 0, 0), d.at(12, 0, 0), d.at(38, 0, 0), d.at(66, 0, 0), d.at(75, 0, 0)},
		Towers: []fmath.Vec3{d.at(-25, 0, -2.5), d.at(-51, 0, 2.5)},
	}, side(1)}

	mesas := []mesa{
		{-46, -15, -36, -14, 8, 7}, {-42, -42, -32, -46, 9, 8}, {-17, -18, -17, -24, 5, 5}, {-16, -50, -16, -50, 4.5, 9},
		{-47, 17, -50, 24, 7, 6}, {-36, 44, -22, 47, 8, 8}, {-26, 15, -18, 13, 6, 7},
		{-84, -50, -58, -80, 14, 7}, {-84, 50, -58, 80, 14, 7}, {-44, -80, -20, -79, 8, 6}, {-42, 80, -24, 80, 8, 6},
	}
	d.height = func(p fmath.Vec2) float32 {
		// One mesa a side has a ramp, for its view.
		ramp := 5 * (1 - fmath.Smoothstep(4, 16, min(p.Distance(fmath.V2(-17, -24)), p.Distance(fmath.V2(17, 24)))))
		return max(highest(p, mesas), d.rim(p), ramp) + float32(0.5*rough(p, 14))
	}
	d.sunk = chasm

	d.pave()
	for _, z := range []float32{0, 62} {
		bridge := terrain.Box(d.at(0, -1, z), fmath.V3(16, 2, 8))
		d.edits = append(d.edits, terrain.Fill(bridge, terrain.Rock), terrain.Paint(bridge, terrain.Rock))
		if z != 0 {
			bridge.Position.Z = -z
			d.edits = append(d.edits, terrain.Fill(bridge, terrain.Rock), terrain.Paint(bridge, terrain.Rock))
		}
	}
	d.both(terrain.Fill(terrain.Box(d.at(0, -0.75, 38), fmath.V3(17, 1.5, 4)), terrain.Rock))
	d.both(terrain.Carve(terrain.Capsule(d.at(-40, 1.9, -30), d.at(-35, 1.9, -57), 2.3).Roughened(0.2)))
	d.both(terrain.Carve(terrain.Capsule(d.at(-30, 1.9, 33), d.at(-28, 1.9, 58), 2.3).Roughened(0.2)))
	d.arch(-39, -9, 5.5)
	d.arch(-19, 53, 67.5)
	d.arch(-37, -53, -67.5)
	d.pillar(-12, -7, 6)
	d.pillar(-11, -69, 7)
	d.pillar(-56, -34, 6)
	d.pillar(-53, 42, 7)
	d.lode(-30, -29)
	d.lode(-34, 28)
	d.lode(-14, 30)
	return d
}

// chasm runs across the map, and shallows to nothing at both ends: whatever falls in can walk out.
func chasm(p fmath.Vec2) float32 {
	const depth, halfWidth = 8, 5.5
	inside := halfWidth + float32(0.6*rough(p, 7)) - fmath.Abs(p.X)
	return float32(float32(depth*fmath.Smoothstep(0, 1.5, inside)) * fmath.Clamp((86-fmath.Abs(p.Y))/16, 0, 1))
}
