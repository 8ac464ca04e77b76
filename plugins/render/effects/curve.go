package effects

import "rengine/engine/fmath"

const mostKeys = 16

// curves are a size and a colour over a life. Each repeats its last key, so that blending needs no test for the end.
type curves struct {
	radii                 [mostKeys + 1]float32
	colors                [mostKeys + 1]fmath.Vec4
	radiusSpan, colorSpan float32 // the index of the last key
}

var fadingWhite = []fmath.Color{{R: 1, G: 1, B: 1, A: 1}, {R: 1, G: 1, B: 1}}

// set copies the keys. Fallback is the sizes for none.
func (c *curves) set(sizes []float32, colors []fmath.Color, fallback ...float32) {
	if len(sizes) == 0 {
		sizes = fallback
	}
	if len(colors) == 0 {
		colors = fadingWhite
	}
	sizes, colors = sizes[:min(len(sizes), mostKeys)], colors[:min(len(colors), mostKeys)]
	for i, size := range sizes {
		c.radii[i] = positiveOr(size, 0) / 2
	}
	for i, color := range colors {
		c.colors[i] = linear(color)
	}
	c.radii[len(sizes)], c.colors[len(colors)] = c.radii[len(sizes)-1], c.colors[len(colors)-1]
	c.radiusSpan, c.colorSpan = float32(len(sizes)-1), float32(len(colors)-1)
}

func linear(c fmath.Color) fmath.Vec4 {
	return fmath.Color{R: within(c.R, 0, 1), G: within(c.G, 0, 1), B: within(c.B, 0, 1), A: within(c.A, 0, 1)}.Linear()
}

// radius takes an age from 0 to 1.
func (c *curves) radius(age float32) float32 {
	at := age * c.radiusSpan
	key := int(at) % mostKeys
	return c.radii[key] + (c.radii[key+1]-c.radii[key])*(at-float32(key))
}

func (c *curves) color(age float32) fmath.Vec4 {
	at := age * c.colorSpan
	key := int(at) % mostKeys
	from, to, share := &c.colors[key], &c.colors[key+1], at-float32(key)
	return fmath.Vec4{
		X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share, Z: from.Z + (to.Z-from.Z)*share, W: from.W + (to.W-from.W)*share,
	}
}
