package kernel

import "rengine/engine/fmath"

func splat(x float32) vec3 { return vec3{X: x, Y: x, Z: x} }

func flushed(v vec3) vec3 { return vec3{X: flush(v.X), Y: flush(v.Y), Z: flush(v.Z)} }

func within(x, limit float32) float32 { return least(most(x, -limit), limit) }

func inBox(v, half vec3) vec3 {
	return vec3{X: within(v.X, half.X), Y: within(v.Y, half.Y), Z: within(v.Z, half.Z)}
}

// sign takes what is nearly zero as positive.
func sign(x float32) float32 {
	if x < -tiny {
		return -1
	}
	return 1
}

// norm is a length, with a floor that makes it safe to divide by.
func norm(v vec3) float32 { return fmath.Sqrt(most(v.Dot(v), tiny*tiny)) }

func unit(v vec3) vec3 { return v.Scale(1 / norm(v)) }

func capped(v vec3, limit float32) vec3 {
	if v.Dot(v) > most(float32(limit*limit), tiny*tiny) {
		return v.Scale(limit / norm(v))
	}
	return v
}

func overlap(distance, reach vec3) bool {
	return fmath.Abs(distance.X) <= reach.X && fmath.Abs(distance.Y) <= reach.Y && fmath.Abs(distance.Z) <= reach.Z
}

func ordered(low, high vec3) bool { return low.X <= high.X && low.Y <= high.Y && low.Z <= high.Z }

func axisOf(q quat) vec3 { return vec3{X: q.X, Y: q.Y, Z: q.Z} }

func conjugate(q quat) quat { return quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W} }

func product(a, b quat) quat {
	u := axisOf(a)
	v := axisOf(b)
	axis := v.Scale(a.W).Add(u.Scale(b.W)).Add(u.Cross(v))
	return quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: float32(a.W*b.W) - u.Dot(v)}
}

// turned rotates q by a small angle about an axis, both given by one vector.
func turned(q quat, angle vec3) quat {
	// The start of the series for tan(a/2)/a.
	half := angle.Scale(0.5 + float32(angle.Dot(angle)*(1.0/24)))
	r := product(quat{X: half.X, Y: half.Y, Z: half.Z, W: 1}, q)
	scale := 1 / fmath.Sqrt(axisOf(r).LengthSquared()+float32(r.W*r.W))
	axis := flushed(axisOf(r).Scale(scale))
	return quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: flush(float32(r.W * scale))}
}

type basis struct{ X, Y, Z vec3 }

func basisOf(q quat) basis {
	twice := axisOf(q).Scale(2)
	x := twice.Scale(q.X)
	y := twice.Scale(q.Y)
	w := twice.Scale(q.W)
	zz := float32(twice.Z * q.Z)
	return basis{
		X: vec3{X: 1 - y.Y - zz, Y: x.Y + w.Z, Z: x.Z - w.Y},
		Y: vec3{X: x.Y - w.Z, Y: 1 - x.X - zz, Z: y.Z + w.X},
		Z: vec3{X: x.Z + w.Y, Y: y.Z - w.X, Z: 1 - x.X - y.Y},
	}
}

// symmetric multiplies by a matrix given as in Mover.
func symmetric(diagonal, skew, v vec3) vec3 {
	return vec3{
		X: float32(diagonal.X*v.X) + float32(skew.Z*v.Y) + float32(skew.Y*v.Z),
		Y: float32(skew.Z*v.X) + float32(diagonal.Y*v.Y) + float32(skew.X*v.Z),
		Z: float32(skew.Y*v.X) + float32(skew.X*v.Y) + float32(diagonal.Z*v.Z),
	}
}

// cycled moves each component one place towards X.
func cycled(v vec3) vec3 { return vec3{X: v.Y, Y: v.Z, Z: v.X} }

// shifted is cycled, up to three times.
func shifted(v vec3, times uint32) vec3 {
	if times == 1 {
		return cycled(v)
	}
	if times == 2 {
		return vec3{X: v.Z, Y: v.X, Z: v.Y}
	}
	return v
}

func onSegment(a, b, p vec3) vec3 {
	along := b.Sub(a)
	share := p.Sub(a).Dot(along) / most(along.Dot(along), tiny)
	return a.Add(along.Scale(least(most(share, 0), 1)))
}
