package fmath

// Quat is a rotation, held as a quaternion of length 1. The zero value acts as no rotation.
// Rounding builds up over many products, so Normalize a rotation that is turned every tick.
type Quat struct{ X, Y, Z, W float32 }

// QuatIdentity returns no rotation.
func QuatIdentity() Quat { return Quat{W: 1} }

// QuatAxisAngle returns a turn about an axis of any length. A zero axis gives no rotation.
func QuatAxisAngle(axis Vec3, angle float32) Quat {
	axis = axis.Normalize()
	if axis == (Vec3{}) {
		return QuatIdentity()
	}
	sin, cos := SinCos(float32(angle / 2))
	return Quat(axis.Scale(sin).Vec4(cos))
}

// QuatEuler returns the rotation that rolls about Z, then pitches about X, then yaws about Y,
// all fixed axes. That is the order of a first-person camera.
func QuatEuler(angles Vec3) Quat {
	half := angles.Scale(0.5)
	var pitch, yaw, roll Quat
	pitch.X, pitch.W = SinCos(half.X)
	yaw.Y, yaw.W = SinCos(half.Y)
	roll.Z, roll.W = SinCos(half.Z)
	return yaw.Mul(pitch).Mul(roll)
}

// QuatLookAt returns the rotation that points -Z along forward and keeps +Y as near to up as
// it can. If the two are parallel it picks another up. A zero forward gives no rotation.
func QuatLookAt(forward, up Vec3) Quat {
	back := forward.Neg().Normalize()
	if back == (Vec3{}) {
		return QuatIdentity()
	}
	right := up.Normalize().Cross(back)
	if right.LengthSquared() < 1e-10 {
		right = perpendicular(back)
	}
	above := back.Cross(right).Normalize()
	return quatFromAxes(above.Cross(back), above, back)
}

// QuatBetween returns the shortest rotation that turns one direction into another.
func QuatBetween(from, to Vec3) Quat {
	from, to = from.Normalize(), to.Normalize()
	// Crossing with the sum keeps its precision when the two are nearly opposite.
	sum := from.Add(to)
	if from == (Vec3{}) || to == (Vec3{}) {
		return QuatIdentity()
	}
	if sum.LengthSquared() < 1e-11 {
		return Quat(perpendicular(from).Vec4(0))
	}
	return Quat(from.Cross(sum).Vec4(float32(sum.LengthSquared() / 2))).Normalize()
}

// perpendicular returns a direction at right angles to v, and near +X where it can be.
func perpendicular(v Vec3) Vec3 {
	guess := Right()
	if Abs(v.X) > 0.9 {
		guess = Forward()
	}
	return guess.Sub(v.Scale(guess.Dot(v))).Normalize()
}

// quatFromAxes solves for the largest component first, since it divides the other three.
func quatFromAxes(x, y, z Vec3) Quat {
	var q Quat
	switch {
	case x.X+y.Y+z.Z > 0:
		q = Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z}
	case x.X >= y.Y && x.X >= z.Z:
		q = Quat{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}
	case y.Y >= z.Z:
		q = Quat{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z}
	default:
		q = Quat{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X}
	}
	return q.Normalize()
}

func (q Quat) orIdentity() Quat {
	if q == (Quat{}) {
		q.W = 1
	}
	return q
}

// Mul returns the rotation that applies o and then q.
func (q Quat) Mul(o Quat) Quat {
	q, o = q.orIdentity(), o.orIdentity()
	return Quat{
		float32(q.W*o.X) + float32(q.X*o.W) + (float32(q.Y*o.Z) - float32(q.Z*o.Y)),
		float32(q.W*o.Y) + float32(q.Y*o.W) + (float32(q.Z*o.X) - float32(q.X*o.Z)),
		float32(q.W*o.Z) + float32(q.Z*o.W) + (float32(q.X*o.Y) - float32(q.Y*o.X)),
		float32(q.W*o.W) - float32(q.X*o.X) - (float32(q.Y*o.Y) + float32(q.Z*o.Z)),
	}
}

// Rotate turns v.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	twice := axis.Cross(v.Add(v))
	return v.Add(twice.Scale(q.W)).Add(axis.Cross(twice))
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat {
	q = q.orIdentity()
	return Quat{0 - q.X, 0 - q.Y, 0 - q.Z, q.W} // 0 - 0 is +0, so the identity keeps its bits
}

// Dot returns the cosine of half the angle between two rotations, or its negative.
func (q Quat) Dot(o Quat) float32 { return Vec4(q.orIdentity()).Dot(Vec4(o.orIdentity())) }

// Normalize returns q with length 1.
func (q Quat) Normalize() Quat { return Quat(Vec4(q).Normalize()).orIdentity() }

// sameSide returns q and o as vectors, with o negated if that brings it nearer. A quaternion
// and its negative are one rotation, and the nearer gives the shorter way round.
func (q Quat) sameSide(o Quat) (from, to Vec4) {
	from, to = Vec4(q.orIdentity()), Vec4(o.orIdentity())
	if from.Dot(to) < 0 {
		to = to.Neg()
	}
	return from, to
}

// arc returns the angle between two unit vectors, precisely even where it is small.
func arc(from, to Vec4) float32 {
	half := Atan2(from.Distance(to), from.Add(to).Length())
	return half + half
}

// AngleTo returns the angle from 0 to Pi of the shortest turn from q to o.
func (q Quat) AngleTo(o Quat) float32 {
	half := arc(q.sameSide(o))
	return half + half
}

// Nlerp blends from q to o the short way round. It is cheaper than Slerp, and its speed is
// nearly even over small turns.
func (q Quat) Nlerp(o Quat, t float32) Quat {
	from, to := q.sameSide(o)
	return Quat(from.Lerp(to, t)).Normalize()
}

// Slerp blends from q to o the short way round, at an even speed.
func (q Quat) Slerp(o Quat, t float32) Quat {
	from, to := q.sameSide(o)
	angle := arc(from, to)
	if angle < 1e-3 {
		return q.Nlerp(o, t)
	}
	return Quat(from.Scale(Sin(float32((1 - t) * angle))).Add(to.Scale(Sin(float32(t * angle))))).Normalize()
}

// RotateToward turns q by at most angle towards to, and never passes it.
func (q Quat) RotateToward(to Quat, angle float32) Quat {
	if gap := q.AngleTo(to); gap > angle && gap > 0 {
		return q.Slerp(to, angle/gap)
	}
	return to.orIdentity()
}

// Euler returns angles from which QuatEuler makes q. The pitch, X, is from -Pi/2 to Pi/2.
// Looking straight up or down, where yaw and roll are one motion, the roll is 0.
func (q Quat) Euler() Vec3 {
	// These pairs have the angles (yaw - roll)/2 and (yaw + roll)/2, and their lengths give the
	// pitch. Unlike the entries of the matrix, they stay precise near the poles.
	q = q.orIdentity()
	difference, sum := Vec2{q.W + q.X, q.Y - q.Z}, Vec2{q.W - q.X, q.Y + q.Z}
	up, down := difference.Length(), sum.Length()
	minus, plus := difference.Angle(), sum.Angle()
	if down < 1e-6 {
		plus = minus
	} else if up < 1e-6 {
		minus = plus
	}
	halfPitch := Atan2(up-down, up+down)
	return Vec3{halfPitch + halfPitch, WrapAngle(plus + minus), WrapAngle(plus - minus)}
}
