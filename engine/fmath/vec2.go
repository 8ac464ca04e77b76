package fmath

// Vec2 is a point or a direction in a plane.
type Vec2 struct{ X, Y float32 }

// V2 makes a Vec2.
func V2(x, y float32) Vec2 { return Vec2{x, y} }

// Add returns v + o.
func (v Vec2) Add(o Vec2) Vec2 { return Vec2{v.X + o.X, v.Y + o.Y} }

// Sub returns v - o.
func (v Vec2) Sub(o Vec2) Vec2 { return Vec2{v.X - o.X, v.Y - o.Y} }

// Mul multiplies component by component.
func (v Vec2) Mul(o Vec2) Vec2 {
	return Vec2{float32(v.X * o.X), float32(v.Y * o.Y)}
}

// Scale multiplies every component by s.
func (v Vec2) Scale(s float32) Vec2 {
	return Vec2{float32(v.X * s), float32(v.Y * s)}
}

// Neg returns -v.
func (v Vec2) Neg() Vec2 { return Vec2{-v.X, -v.Y} }

// Dot returns the dot product.
func (v Vec2) Dot(o Vec2) float32 {
	return float32(v.X*o.X) + float32(v.Y*o.Y)
}

// Cross returns the signed area that v and o span: positive if o is anticlockwise of v.
func (v Vec2) Cross(o Vec2) float32 { return float32(v.X*o.Y) - float32(v.Y*o.X) }

// LengthSquared returns the square of the length, which is cheaper than the length.
func (v Vec2) LengthSquared() float32 {
	return float32(v.X*v.X) + float32(v.Y*v.Y)
}

// Length returns the length. It overflows above about 1e19.
func (v Vec2) Length() float32 { return Sqrt(v.LengthSquared()) }

// Distance returns the distance between two points.
func (v Vec2) Distance(o Vec2) float32 { return v.Sub(o).Length() }

// DistanceSquared returns the square of the distance between two points.
func (v Vec2) DistanceSquared(o Vec2) float32 { return v.Sub(o).LengthSquared() }

// Normalize returns v with length 1. A vector shorter than 1e-18 has no direction, and gives zero.
func (v Vec2) Normalize() Vec2 {
	length := Sqrt(float32(v.X*v.X) + float32(v.Y*v.Y))
	if length < tiny {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Lerp returns v when t is 0 and, up to rounding, o when t is 1. It does not clamp t.
func (v Vec2) Lerp(o Vec2, t float32) Vec2 {
	return Vec2{
		v.X + float32((o.X-v.X)*t),
		v.Y + float32((o.Y-v.Y)*t),
	}
}

// Min returns the lesser of each pair of components.
func (v Vec2) Min(o Vec2) Vec2 { return Vec2{min(v.X, o.X), min(v.Y, o.Y)} }

// Max returns the greater of each pair of components.
func (v Vec2) Max(o Vec2) Vec2 { return Vec2{max(v.X, o.X), max(v.Y, o.Y)} }

// Abs returns v with the sign taken off each component.
func (v Vec2) Abs() Vec2 { return Vec2{Abs(v.X), Abs(v.Y)} }

// ClampLength shortens v to limit if it is longer.
func (v Vec2) ClampLength(limit float32) Vec2 {
	if length := v.Length(); length > limit && length > 0 {
		return v.Scale(limit / length)
	}
	return v
}

// MoveToward moves v by at most step towards to, and never passes it.
func (v Vec2) MoveToward(to Vec2, step float32) Vec2 {
	gap := to.Sub(v)
	if length := gap.Length(); length > step && length > 0 {
		return v.Add(gap.Scale(step / length))
	}
	return to
}

// Reflect bounces v off a surface whose normal has length 1.
func (v Vec2) Reflect(normal Vec2) Vec2 {
	along := v.Dot(normal)
	return v.Sub(normal.Scale(along + along))
}

// Angle returns the angle from -Pi to Pi between the +X axis and v.
func (v Vec2) Angle() float32 { return Atan2(v.Y, v.X) }

// Rotate turns v anticlockwise.
func (v Vec2) Rotate(angle float32) Vec2 {
	sin, cos := SinCos(angle)
	return Vec2{float32(v.X*cos) - float32(v.Y*sin), float32(v.X*sin) + float32(v.Y*cos)}
}
