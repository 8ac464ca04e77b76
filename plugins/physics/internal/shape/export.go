package shape

import "rengine/engine/fmath"

// This file gives shapes to those that need them in another form.

// Half returns half the size of a shape that is a box.
func (c *Convex) Half() (half vec, isBox bool) { return c.half, c.kind == boxKind }

// IsSurface reports whether the part's triangles are made on demand.
func (p *Part) IsSurface() bool {
	_, is := p.Source.(*Surface)
	return is
}

// OnlySurface reports whether the geometry is one part, and that a Surface.
func (g *Geometry) OnlySurface() bool { return len(g.Parts) == 1 && g.Parts[0].IsSurface() }

// Fold returns the cosine of the angle through which the surface falls away at the edge from a corner.
func (t *Triangle) Fold(edge int) float32 { return t.folds[edge] }

// Bounds returns a box around the triangle.
func (t *Triangle) Bounds() fmath.AABB {
	const slack = 1e-3 // so that a level triangle's box has a height
	a, b, c := &t.Corners[0], &t.Corners[1], &t.Corners[2]
	return fmath.AABB{Min: a.Min(*b).Min(*c), Max: a.Max(*b).Max(*c)}.Grow(slack)
}

// AppendTriangles appends the shape's skin, carried out of a frame. That of a round shape lies within it, by up to 8% of the radius.
func (c *Convex) AppendTriangles(triangles [][3]vec, f *Frame) [][3]vec {
	if c.Round() {
		return c.appendRound(triangles, f)
	}
	for _, face := range c.Faces {
		first := f.Point(c.Points[face.Corners[0]])
		for i := 2; i < len(face.Corners); i++ {
			triangles = append(triangles, [3]vec{first, f.Point(c.Points[face.Corners[i-1]]), f.Point(c.Points[face.Corners[i]])})
		}
	}
	return triangles
}

func (c *Convex) appendRound(triangles [][3]vec, f *Frame) [][3]vec {
	const sides, cos30 = 12, 0.8660254
	sines := [sides]float32{0, 0.5, cos30, 1, cos30, 0.5, 0, -0.5, -cos30, -1, -cos30, -0.5}
	// There are four rings about each end, from the lower pole to the upper.
	ring := func(level int) (points [sides]vec) {
		end, latitude := c.Points[level/4*(len(c.Points)-1)], level-level/4+9
		for i := range points {
			across := sines[(latitude+3)%sides]
			points[i] = f.Point(fmath.V3(float32(across*sines[i]), sines[latitude%sides], float32(across*sines[(i+3)%sides])).Scale(c.Radius).Add(end))
		}
		return points
	}
	for level, low := 1, ring(0); level < 8; level++ {
		high := ring(level)
		for i := 0; i < sides && (level != 4 || c.kind == capsuleKind); i++ {
			next := (i + 1) % sides
			if level > 1 {
				triangles = append(triangles, [3]vec{low[i], low[next], high[next]})
			}
			if level < 7 {
				triangles = append(triangles, [3]vec{low[i], high[next], high[i]})
			}
		}
		low = high
	}
	return triangles
}
