package fmath

// Vec3 is a point or a direction in space.
type Vec3 struct{ X, Y, Z float32 }

// V3 makes a Vec3.
func V3(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Add returns v + o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Mul multiplies component by component.
func (v Vec3) Mul(o Vec3) Vec3 {
	return Vec3{float32(v.X * o.X), float32(v.Y * o.Y), float32(v.Z * o.Z)}
}

// Scale multiplies every component by s.
func (v Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(v.X * s), float32(v.Y * s), float32(v.Z * s)}
}

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Dot returns the dot product.
func (v Vec3) Dot(o Vec3) float32 {
	return float32(v.X*o.X) + float32(v.Y*o.Y) + float32(v.Z*o.Z)
}

// Cross returns the vector at right angles to v and o, by the right-hand rule.
func (v Vec3) Cross(o Vec3) Vec3 {
	return Vec3{
		float32(v.Y*o.Z) - float32(v.Z*o.Y),
		float32(v.Z*o.X) - float32(v.X*o.Z),
		float32(v.X*o.Y) - float32(v.Y*o.X),
	}
}

// LengthSquared returns the square of the length, which is cheaper than the length.
func (v Vec3) LengthSquared() float32 {
	return float32(v.X*v.X) + float32(v.Y*v.Y) + float32(v.Z*v.Z)
}

// Length returns the length. It overflows above about 1e19.
func (v Vec3) Length() float32 { return Sqrt(v.LengthSquared()) }

// Distance returns the distance between two points.
func (v Vec3) Distance(o Vec3) float32 { return v.Sub(o).Length() }

// DistanceSquared returns the square of the distance between two points.
func (v Vec3) DistanceSquared(o Vec3) float32 { return v.Sub(o).LengthSquared() }

// Normalize returns v with length 1. A vector shorter than 1e-18 has no direction, and gives zero.
func (v Vec3) Normalize() Vec3 {
	length := Sqrt(float32(v.X*v.X) + float32(v.Y*v.Y) + float32(v.Z*v.Z))
	if length < tiny {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Lerp returns v when t is 0 and, up to rounding, o when t is 1. It does not clamp t.
func (v Vec3) Lerp(o Vec3, t float32) Vec3 {
	return Vec3{
		v.X + float32((o.X-v.X)*t),
		v.Y + float32((o.Y-v.Y)*t),
		v.Z + float32((o.Z-v.Z)*t),
	}
}

// Min returns the lesser of each pair of components.
func (v Vec3) Min(o Vec3) Vec3 { return Vec3{min(v.X, o.X), min(v.Y, o.Y), min(v.Z, o.Z)} }

// Max returns the greater of each pair of components.
func (v Vec3) Max(o Vec3) Vec3 { return Vec3{max(v.X, o.X), max(v.Y, o.Y), max(v.Z, o.Z)} }

// Abs returns v with the sign taken off each component.
func (v Vec3) Abs() Vec3 { return Vec3{Abs(v.X), Abs(v.Y), Abs(v.Z)} }

// ClampLength shortens v to limit if it is longer.
func (v Vec3) ClampLength(limit float32) Vec3 {
	if length := v.Length(); length > limit && length > 0 {
		return v.Scale(limit / length)
	}
	return v
}

// MoveToward moves v by at most step towards to, and never passes it.
func (v Vec3) MoveToward(to Vec3, step float32) Vec3 {
	gap := to.Sub(v)
	if length := gap.Length(); length > step && length > 0 {
		return v.Add(gap.Scale(step / length))
	}
	return to
}

// Reflect bounces v off a surface whose normal has length 1.
func (v Vec3) Reflect(normal Vec3) Vec3 {
	along := v.Dot(normal)
	return v.Sub(normal.Scale(along + along))
}

// AngleTo returns the angle from 0 to Pi between two directions of any length.
func (v Vec3) AngleTo(o Vec3) float32 { return Atan2(v.Cross(o).Length(), v.Dot(o)) }

// XZ returns v as seen from above, without its height.
func (v Vec3) XZ() Vec2 { return Vec2{v.X, v.Z} }

// Vec4 returns v with a fourth component: 1 for a point, 0 for a direction.
func (v Vec3) Vec4(w float32) Vec4 { return Vec4{v.X, v.Y, v.Z, w} }

// Up returns +Y.
func Up() Vec3 { return Vec3{Y: 1} }

// Right returns +X.
func Right() Vec3 { return Vec3{X: 1} }

// Forward returns -Z, the way that an unrotated camera or character faces.
func Forward() Vec3 { return Vec3{Z: -1} }

// tiny is the least length whose square float32 holds at full precision.
const tiny = 1e-18
