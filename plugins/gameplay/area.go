package gameplay

import "rengine/engine/fmath"

// Anchor is where an Area starts.
type Anchor uint8

// The anchors.
const (
	AtAim    Anchor = iota // the point, or the target, which it follows
	AtCaster               // the caster, which it follows
	AtOrigin               // where the caster stood when the cast landed
)

// Area is where an effect acts: all within Radius of a line that runs Length from the anchor, in the direction of the cast.
// With no Radius it holds only the unit that it is anchored to.
type Area struct {
	Anchor         Anchor `rengine:"enum=Aim|Caster|Origin"`
	Radius, Length float32
}

// Circle returns the area round an anchor.
func Circle(anchor Anchor, radius float32) Area { return Area{Anchor: anchor, Radius: radius} }

// Lane returns the area that runs ahead from where the caster stands.
func Lane(length, radius float32) Area { return Area{AtOrigin, radius, length} }

// Footprint is an Area in the world: all within Radius of the line between two points. With no Radius it is nothing.
type Footprint struct {
	From, To fmath.Vec3
	Radius   float32
}

// minimumReach is how far an area reaches up and down, if its Radius is less.
const minimumReach = 3

// Overlaps reports whether something of a radius, at a point, is caught. An area reaches up and down by its Radius, and at least 3 m.
func (f Footprint) Overlaps(point fmath.Vec3, radius float32) bool {
	nearest := f.nearest(point)
	return f.Radius > 0 && nearest.XZ().Distance(point.XZ()) <= f.Radius+radius && fmath.Abs(point.Y-nearest.Y) <= max(f.Radius, minimumReach)+radius
}

// nearest returns the point of the line that is nearest to one, as seen from above.
func (f Footprint) nearest(point fmath.Vec3) fmath.Vec3 {
	along := f.To.Sub(f.From).XZ()
	if along.LengthSquared() == 0 {
		return f.From
	}
	return f.From.Lerp(f.To, fmath.Clamp(point.Sub(f.From).XZ().Dot(along)/along.LengthSquared(), 0, 1))
}

// stance is the places that a cast's areas are laid out from.
type stance struct {
	origin, caster, aim fmath.Vec3
	forward             fmath.Vec3 // level, and of length 1
}

func (s *stance) anchor(anchor Anchor) fmath.Vec3 {
	switch anchor {
	case AtCaster:
		return s.caster
	case AtOrigin:
		return s.origin
	}
	return s.aim
}

func (s *stance) footprint(area Area) Footprint {
	if area.Radius == 0 {
		return Footprint{}
	}
	from := s.anchor(area.Anchor)
	return Footprint{from, from.Add(s.forward.Scale(area.Length)), area.Radius}
}
