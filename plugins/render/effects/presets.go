package effects

import "rengine/engine/fmath"

// These are starting points: change any field of the result. Each takes about how many metres it should reach.

// Dust is a burst that rolls out along the ground, as from a landing or a fall of rock.
func Dust(reach float32, color fmath.Color) Emitter {
	return Emitter{
		Count: 36, Life: 0.8 + 0.3*reach, Vary: 0.5, Extent: fmath.V3(0.2, 0.08, 0.2).Scale(reach),
		Speed: 4 * reach, Hollow: 50, Spread: 85, Drag: 4.5, Gravity: -0.06 * reach, Spin: 0.7,
		Sprite: Puff, Size: []float32{0.3 * reach, 0.62 * reach, 0.78 * reach, 0.9 * reach},
		Color: []fmath.Color{color, color.WithAlpha(0.65 * color.A), color.WithAlpha(0.3 * color.A), color.WithAlpha(0)},
	}
}

// Sparks is a burst of hot streaks, as from metal on stone.
func Sparks(reach float32) Emitter {
	root := fmath.Sqrt(max(reach, 0))
	return Emitter{
		Count: 56, Life: 0.5 * root, Vary: 0.6, Speed: 6 * root, Spread: 75, Gravity: 1, Drag: 1.2, Bounce: 0.4,
		Size: []float32{0.05 * root, 0.04 * root, 0.02 * root}, Stretch: 0.08, Unlit: true, Glow: 6,
		Color: []fmath.Color{fmath.Hex(0xfff0b0), fmath.Hex(0xffc840), fmath.Hex(0xff8418), fmath.Hex(0xc02808).WithAlpha(0)},
	}
}

// Debris is a burst of fragments that tumble, bounce and shrink away.
func Debris(reach float32, color fmath.Color) Emitter {
	root := fmath.Sqrt(max(reach, 0))
	size := 0.22 * root
	return Emitter{
		Count: 22, Life: 1.2 * root, Vary: 0.55, Extent: fmath.V3(0.2, 0.05, 0.2).Scale(reach),
		Speed: 4.6 * root, Hollow: 10, Spread: 55, Gravity: 1.6, Spin: 12, Bounce: 0.3,
		Sprite: Chip, Size: []float32{size, size, size, size, 0}, Color: []fmath.Color{color},
	}
}

// Sparkles is a burst of glints that hang in the air, as from a pick-up.
func Sparkles(reach float32, color fmath.Color) Emitter {
	return Emitter{
		Count: 24, Life: 0.8, Vary: 0.5, Speed: 4.5 * reach, Spread: 180, Drag: 4.5, Gravity: 0.1,
		Sprite: Star, Size: []float32{0.2 * reach, 0.45 * reach, 0.25 * reach, 0.3 * reach, 0}, Unlit: true, Glow: 1.5,
		Color: []fmath.Color{color.Lerp(fmath.RGB(1, 1, 1), 0.6), color, color},
	}
}

// Fire burns for as long as an entity has it.
func Fire(height float32) Emitter {
	return Emitter{
		Rate: 60, Life: 0.75, Vary: 0.4, Extent: fmath.V3(0.18, 0.03, 0.18).Scale(height),
		Speed: 0.55 * height, Spread: 10, Gravity: -0.25 * height, Turbulence: 1.5 * height, Stretch: 0.12,
		Sprite: Puff, Size: []float32{0.28 * height, 0.36 * height, 0.2 * height, 0.04 * height}, Unlit: true, Glow: 1.3,
		Color: []fmath.Color{
			fmath.Hex(0xffd050).WithAlpha(0.4), fmath.Hex(0xffa820).WithAlpha(0.7), fmath.Hex(0xff7010).WithAlpha(0.6),
			fmath.Hex(0xe04008).WithAlpha(0.55), fmath.Hex(0x801400).WithAlpha(0),
		},
	}
}

// Smoke rises for as long as an entity has it.
func Smoke(height float32, color fmath.Color) Emitter {
	return Emitter{
		Rate: 9, Life: 3, Vary: 0.3, Speed: 0.36 * height, Spread: 12, Turbulence: 0.15 * height, Spin: 0.5,
		Sprite: Puff, Size: []float32{0.12 * height, 0.35 * height, 0.55 * height},
		Color: []fmath.Color{color.WithAlpha(0), color.WithAlpha(0.7 * color.A), color.WithAlpha(0.5 * color.A), color.WithAlpha(0.25 * color.A), color.WithAlpha(0)},
	}
}

// Telegraph is a disc that warns of what is coming. Raise its Fill from 0 to 1 as the time runs out.
func Telegraph(radius float32, color fmath.Color) Decal {
	return Decal{Size: fmath.V2(2*radius, 2*radius), Depth: max(radius, 2), Color: color, Unlit: true, Glow: 0.25, Border: 0.09, Order: 1}
}

// Burn is the soot and embers that a blast leaves.
func Burn(radius float32) Decal {
	return Decal{Shape: Scorch, Size: fmath.V2(2*radius, 2*radius), Depth: radius, Color: fmath.Hex(0x14100e), Embers: fmath.Hex(0xff6a1a)}
}
