package render

import (
	"cmp"

	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// A brush makes the vertices of one box.
type brush struct {
	Paint
	box, cover Rect // cover includes the blur
	shape      snapshot.Vertex
}

func (c *Canvas) newBrush(area Rect, paint Paint, vertices int) (brush, bool) {
	pixels := area.pixels()
	b := brush{Paint: paint, box: rectOf(pixels)}
	if paint.Texture.ID != 0 {
		b.Color = cmp.Or(b.Color, white)
	}
	b.Bottom, b.Region = cmp.Or(b.Bottom, b.Color), cmp.Or(b.Region, Rect{Max: fmath.V2(1, 1)})
	blur := min(positiveOr(b.Blur, 0), 1000)
	b.cover = b.box.Inset(-fmath.Ceil(blur))
	if pixels.Empty() || max(b.Color.A, b.Bottom.A) <= 0 || b.cover.Intersect(c.visible()).Empty() || !c.open(vertices, b.Texture, b.Nearest) {
		return b, false
	}
	b.shape.Source = sourceOf(b.Texture)
	if b.Radius > 0 || b.Border > 0 || blur > 0 {
		steps := func(length float32) int16 { return int16(min(positiveOr(length, 0), 8000)*snapshot.SubPixels + 0.5) }
		b.Radius = min(b.Radius, b.box.Size().X/2, b.box.Size().Y/2)
		b.shape.Box = [4]int16{int16(pixels.Min.X), int16(pixels.Min.Y), int16(pixels.Dx()), int16(pixels.Dy())}
		b.shape.Radius, b.shape.Border, b.shape.Blur = steps(b.Radius), steps(b.Border), steps(blur)
	}
	return b, true
}

func (b *brush) vertex(position fmath.Vec2) snapshot.Vertex {
	v, size := b.shape, b.box.Size()
	share := fmath.V2((position.X-b.box.Min.X)/size.X, (position.Y-b.box.Min.Y)/size.Y)
	v.Position, v.UV, v.Color = position, b.Region.at(share), packColor(b.Color.Lerp(b.Bottom, fmath.Clamp(share.Y, 0, 1)))
	return v
}

func (c *Canvas) fill(b *brush, part Rect) {
	c.quad(b.vertex(part.Min), b.vertex(fmath.V2(part.Max.X, part.Min.Y)), b.vertex(part.Max), b.vertex(fmath.V2(part.Min.X, part.Max.Y)))
}

// Box draws a rectangle, with its edges moved to whole pixels.
func (c *Canvas) Box(area Rect, paint Paint) {
	// A large outline is four strips, which spares a software driver the pixels inside.
	const largeOutline = 48
	vertices, band := 6, fmath.Ceil(max(paint.Radius, paint.Border))+2
	hollow := paint.Border > 0 && !area.Inset(band+largeOutline/2).Empty()
	if hollow {
		vertices = 24
	}
	b, ok := c.newBrush(area, paint, vertices)
	if !ok {
		return
	}
	if !hollow {
		c.fill(&b, b.cover)
		return
	}
	outer, inner := b.cover, b.box.Inset(band)
	c.fill(&b, Rect{outer.Min, fmath.V2(outer.Max.X, inner.Min.Y)})
	c.fill(&b, Rect{fmath.V2(outer.Min.X, inner.Min.Y), fmath.V2(inner.Min.X, inner.Max.Y)})
	c.fill(&b, Rect{fmath.V2(inner.Max.X, inner.Min.Y), fmath.V2(outer.Max.X, inner.Max.Y)})
	c.fill(&b, Rect{fmath.V2(outer.Min.X, inner.Max.Y), outer.Max})
}

// Wedge draws the part of a box between two angles, as for a cooldown.
// The angles are in turns from 0 to 1, clockwise from twelve o'clock.
func (c *Canvas) Wedge(area Rect, paint Paint, from, to float32) {
	if from, to = max(from, 0), min(to, 1); !(from < to) {
		return
	}
	const mostTriangles = 5
	b, ok := c.newBrush(area, paint, 3*mostTriangles)
	if !ok {
		return
	}
	rim := func(turn float32) snapshot.Vertex {
		x, y := fmath.Sin(turn*fmath.Tau), -fmath.Cos(turn*fmath.Tau)
		return b.vertex(b.cover.at(fmath.V2(x, y).Scale(0.5 / max(fmath.Abs(x), fmath.Abs(y))).Add(fmath.V2(0.5, 0.5))))
	}
	for _, corner := range [mostTriangles]float32{0.125, 0.375, 0.625, 0.875, 1} {
		if next := min(corner, to); next > from {
			c.layer.Vertices = append(c.layer.Vertices, b.vertex(b.cover.Center()), rim(from), rim(next))
			from = next
		}
	}
}
