package fmath

// Vec4 is four numbers, such as a point in clip space or a linear colour.
type Vec4 struct{ X, Y, Z, W float32 }

// V4 makes a Vec4.
func V4(x, y, z, w float32) Vec4 { return Vec4{x, y, z, w} }

// Add returns v + o.
func (v Vec4) Add(o Vec4) Vec4 { return Vec4{v.X + o.X, v.Y + o.Y, v.Z + o.Z, v.W + o.W} }

// Sub returns v - o.
func (v Vec4) Sub(o Vec4) Vec4 { return Vec4{v.X - o.X, v.Y - o.Y, v.Z - o.Z, v.W - o.W} }

// Mul multiplies component by component.
func (v Vec4) Mul(o Vec4) Vec4 {
	return Vec4{float32(v.X * o.X), float32(v.Y * o.Y), float32(v.Z * o.Z), float32(v.W * o.W)}
}

// Scale multiplies every component by s.
func (v Vec4) Scale(s float32) Vec4 {
	return Vec4{float32(v.X * s), float32(v.Y * s), float32(v.Z * s), float32(v.W * s)}
}

// Neg returns -v.
func (v Vec4) Neg() Vec4 { return Vec4{-v.X, -v.Y, -v.Z, -v.W} }

// Dot returns the dot product.
func (v Vec4) Dot(o Vec4) float32 {
	return float32(v.X*o.X) + float32(v.Y*o.Y) + float32(v.Z*o.Z) + float32(v.W*o.W)
}

// LengthSquared returns the square of the length, which is cheaper than the length.
func (v Vec4) LengthSquared() float32 {
	return float32(v.X*v.X) + float32(v.Y*v.Y) + float32(v.Z*v.Z) + float32(v.W*v.W)
}

// Length returns the length. It overflows above about 1e19.
func (v Vec4) Length() float32 { return Sqrt(v.LengthSquared()) }

// Distance returns the distance between two points.
func (v Vec4) Distance(o Vec4) float32 { return v.Sub(o).Length() }

// DistanceSquared returns the square of the distance between two points.
func (v Vec4) DistanceSquared(o Vec4) float32 { return v.Sub(o).LengthSquared() }

// Normalize returns v with length 1. A vector shorter than 1e-18 has no direction, and gives zero.
func (v Vec4) Normalize() Vec4 {
	length := Sqrt(float32(v.X*v.X) + float32(v.Y*v.Y) + float32(v.Z*v.Z) + float32(v.W*v.W))
	if length < tiny {
		return Vec4{}
	}
	return Vec4{v.X / length, v.Y / length, v.Z / length, v.W / length}
}

// Lerp returns v when t is 0 and, up to rounding, o when t is 1. It does not clamp t.
func (v Vec4) Lerp(o Vec4, t float32) Vec4 {
	return Vec4{
		v.X + float32((o.X-v.X)*t),
		v.Y + float32((o.Y-v.Y)*t),
		v.Z + float32((o.Z-v.Z)*t),
		v.W + float32((o.W-v.W)*t),
	}
}

// Min returns the lesser of each pair of components.
func (v Vec4) Min(o Vec4) Vec4 {
	return Vec4{min(v.X, o.X), min(v.Y, o.Y), min(v.Z, o.Z), min(v.W, o.W)}
}

// Max returns the greater of each pair of components.
func (v Vec4) Max(o Vec4) Vec4 {
	return Vec4{max(v.X, o.X), max(v.Y, o.Y), max(v.Z, o.Z), max(v.W, o.W)}
}

// XYZ returns the first three components.
func (v Vec4) XYZ() Vec3 { return Vec3{v.X, v.Y, v.Z} }
