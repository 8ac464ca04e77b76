package shape

import "rengine/engine/fmath"

// A Primitive is the memory for one box, sphere or capsule at a time. Each Geometry lasts until the next.
type Primitive struct {
	box      *Convex
	round    Convex
	parts    [1]Part
	geometry Geometry
}

// Box is as NewBox, in a frame.
func (p *Primitive) Box(size vec, f Frame) *Geometry {
	if p.box == nil {
		p.box = NewBox(fmath.V3(1, 1, 1))
	}
	c := p.box
	c.half = size.Scale(0.5)
	for i := range c.Points {
		c.Points[i] = c.corner(i)
	}
	for i := range c.Faces {
		c.Faces[i].Offset = c.Faces[i].Normal.Abs().Dot(c.half)
	}
	return p.holding(c, f)
}

// Capsule is as NewCapsule, in a frame.
func (p *Primitive) Capsule(radius, height float32, f Frame) *Geometry {
	p.round.setCapsule(radius, height)
	return p.holding(&p.round, f)
}

func (p *Primitive) holding(c *Convex, f Frame) *Geometry {
	p.parts[0] = Part{Convex: c, Frame: f}
	p.geometry.set(p.parts[:])
	return &p.geometry
}
