package shape

import "rengine/engine/fmath"

// Outline draws the geometry in a frame. A surface is drawn as its bounds.
func (g *Geometry) Outline(f *Frame, line func(from, to vec)) {
	for i := range g.Parts {
		part := &g.Parts[i]
		frame := f.Outer(&part.Frame)
		local := func(from, to vec) { line(frame.Point(from), frame.Point(to)) }
		switch source := part.Source.(type) {
		case nil:
			part.Convex.outline(local)
		case *Mesh:
			for _, t := range source.triangles {
				local(t.Corners[0], t.Corners[1])
				local(t.Corners[1], t.Corners[2])
				local(t.Corners[2], t.Corners[0])
			}
		case *Surface:
			center := source.Box.Center()
			NewBox(source.Box.Size()).outline(func(from, to vec) { local(from.Add(center), to.Add(center)) })
		}
	}
}

func (c *Convex) outline(line func(from, to vec)) {
	if !c.Round() {
		for _, edge := range c.Edges {
			line(c.Points[edge.From], c.Points[edge.To])
		}
		return
	}
	const segments = 16
	on := func(i int) (sin, cos float32) {
		sin, cos = fmath.SinCos(float32(float32(i) * (fmath.Tau / segments)))
		return float32(sin * c.Radius), float32(cos * c.Radius)
	}
	low, high := c.Points[0], c.Points[len(c.Points)-1]
	for i := range segments {
		s0, c0 := on(i)
		s1, c1 := on(i + 1)
		end := high
		if i >= segments/2 {
			end = low
		}
		line(end.Add(fmath.V3(c0, s0, 0)), end.Add(fmath.V3(c1, s1, 0)))
		line(end.Add(fmath.V3(0, s0, c0)), end.Add(fmath.V3(0, s1, c1)))
		for _, center := range c.Points {
			line(center.Add(fmath.V3(c0, 0, s0)), center.Add(fmath.V3(c1, 0, s1)))
		}
		if i%(segments/4) == 0 && low != high {
			line(low.Add(fmath.V3(c0, 0, s0)), high.Add(fmath.V3(c0, 0, s0)))
		}
	}
}
