package shape

import "rengine/engine/fmath"

// castGap is how near, in metres, a cast shape comes to what it hits.
const castGap = 5e-4

// Hit is where a moving shape or a ray first meets something.
type Hit struct {
	// Fraction of the motion is free. It is above 1 for a miss.
	Fraction float32
	// Normal points out of what was hit, at Point.
	Point, Normal vec
}

// Miss returns a Hit that any real one beats.
func Miss() Hit { return Hit{Fraction: 2} }

// Found reports whether anything was hit.
func (h Hit) Found() bool { return h.Fraction <= 1 }

func (h *Hit) improve(other Hit) float32 {
	if other.Fraction < h.Fraction {
		*h = other
	}
	return min(h.Fraction, 1)
}

func (h Hit) outOf(f *Frame) Hit { return Hit{h.Fraction, f.Point(h.Point), f.Direction(h.Normal)} }

// Cast moves a, without turning it, towards b. What it overlaps at the start is hit only if it moves further in.
func (s *Scratch) Cast(a *Geometry, frameA *Frame, motion vec, b *Geometry, frameB *Frame) Hit {
	best := Miss()
	for i := range a.Parts {
		if part := &a.Parts[i]; part.Convex != nil {
			frame := frameA.Outer(&part.Frame)
			best.improve(s.castConvex(part.Convex, &frame, motion, b, frameB))
		}
	}
	return best
}

func (s *Scratch) castConvex(a *Convex, frameA *Frame, motion vec, b *Geometry, frameB *Frame) Hit {
	best := Miss()
	var box fmath.AABB
	if b.tree != nil {
		box = frameA.Bounds(a.bounds())
	}
	b.partsAlong(frameB, box, motion, func(i int32) float32 {
		part := &b.Parts[i]
		frame := frameB.Outer(&part.Frame)
		relative, local, hit := frame.Local(frameA), frame.LocalDirection(motion), Miss()
		s.placed.place(&Convex{Points: a.Points, Radius: a.Radius}, &relative)
		if part.Convex != nil {
			hit = advance(&s.placed, local, part.Convex.Points, part.Convex.Radius)
		} else {
			center := s.placed.bounds().Center()
			s.along(part.Source, s.placed.bounds(), local, func(t *Triangle) float32 {
				if t.normal.Dot(center.Sub(t.Corners[0])) < 0 {
					return min(hit.Fraction, 1)
				}
				return hit.improve(advance(&s.placed, local, t.Corners[:], 0))
			})
		}
		return best.improve(hit.outOf(&frame))
	})
	return best
}

// advance moves a by steps that cannot pass b, until the two touch or part.
func advance(a *Convex, motion vec, b []vec, radius float32) Hit {
	const mostSteps = 32
	hit, least := Hit{Normal: motion.Neg().Normalize()}, float32(1e-5*motion.Length())
	for range mostSteps {
		offset, onB := distance(a.Points, motion.Scale(hit.Fraction), b)
		if offset != (vec{}) {
			hit.Normal = offset.Normalize().Neg()
		}
		hit.Point = onB.Add(hit.Normal.Scale(radius))
		gap, approach := offset.Length()-a.Radius-radius, -motion.Dot(hit.Normal)
		if approach <= least {
			return Miss()
		}
		if gap < 1.5*castGap {
			break
		}
		if hit.Fraction += (gap - castGap) / approach; hit.Fraction > 1 {
			return Miss()
		}
	}
	return hit
}

// Ray returns where a ray enters g. It misses a part that it starts inside, and the backs of triangles.
func (s *Scratch) Ray(origin, motion vec, g *Geometry, f *Frame) Hit {
	best := Miss()
	g.partsAlong(f, fmath.AABB{Min: origin, Max: origin}, motion, func(i int32) float32 {
		part := &g.Parts[i]
		frame := f.Outer(&part.Frame)
		start, local, hit := frame.LocalPoint(origin), frame.LocalDirection(motion), Miss()
		switch {
		case part.Convex == nil:
			s.along(part.Source, fmath.AABB{Min: start, Max: start}, local, func(t *Triangle) float32 { return hit.improve(t.ray(start, local)) })
		case part.Convex.Round():
			hit = part.Convex.rayRound(start, local)
		default:
			hit = part.Convex.rayFaces(start, local)
		}
		if hit.Found() {
			best.improve(Hit{hit.Fraction, origin.Add(motion.Scale(hit.Fraction)), frame.Direction(hit.Normal)})
		}
		return min(best.Fraction, 1)
	})
	return best
}

func (t *Triangle) ray(start, motion vec) Hit {
	const slack = 1e-5 // metres, so that no ray slips between two triangles
	height, approach := t.normal.Dot(start.Sub(t.Corners[0])), -t.normal.Dot(motion)
	if height < 0 || height > approach || approach <= 0 {
		return Miss()
	}
	point := start.Add(motion.Scale(height / approach))
	for k, from := range t.Corners {
		if t.Corners[(k+1)%3].Sub(from).Cross(t.normal).Normalize().Dot(point.Sub(from)) > slack {
			return Miss()
		}
	}
	return Hit{Fraction: height / approach, Normal: t.normal}
}

func (c *Convex) rayFaces(start, motion vec) Hit {
	enter, leave := Hit{Fraction: -1}, float32(1)
	for i := range c.Faces {
		face := &c.Faces[i]
		switch height, approach := face.Normal.Dot(start)-face.Offset, -face.Normal.Dot(motion); {
		case approach > 0 && height/approach > enter.Fraction:
			enter = Hit{Fraction: height / approach, Normal: face.Normal}
		case approach < 0:
			leave = min(leave, height/approach)
		case approach == 0 && height > 0:
			return Miss()
		}
	}
	if enter.Fraction < 0 || enter.Fraction > leave {
		return Miss()
	}
	return enter
}

func (c *Convex) rayRound(start, motion vec) Hit {
	half, hit := fmath.Abs(c.Points[0].Y), Miss()
	if start.Distance(vec{Y: fmath.Clamp(start.Y, -half, half)}) < c.Radius {
		return hit
	}
	for _, center := range c.Points {
		hit.improve(raySphere(start.Sub(center), motion, c.Radius))
	}
	side := raySphere(vec{X: start.X, Z: start.Z}, vec{X: motion.X, Z: motion.Z}, c.Radius)
	if fmath.Abs(start.Y+float32(motion.Y*side.Fraction)) < half {
		hit.improve(side)
	}
	return hit
}

// raySphere works from the ray's nearest point to the centre, which stays precise from afar.
func raySphere(start, motion vec, radius float32) Hit {
	square := motion.LengthSquared()
	if square < 1e-20 {
		return Miss()
	}
	middle := -start.Dot(motion) / square
	inside := float32(radius*radius) - start.Add(motion.Scale(middle)).LengthSquared()
	if inside < 0 {
		return Miss()
	}
	fraction := middle - fmath.Sqrt(inside/square)
	if fraction < 0 || fraction > 1 {
		return Miss()
	}
	return Hit{Fraction: fraction, Normal: start.Add(motion.Scale(fraction)).Normalize()}
}

// CastSphere is Cast for a sphere.
func (s *Scratch) CastSphere(center vec, radius float32, motion vec, b *Geometry, frameB *Frame) Hit {
	frame := NewFrame(center, fmath.QuatIdentity())
	return s.castConvex(&Convex{Points: []vec{{}}, Radius: radius}, &frame, motion, b, frameB)
}
