package fmath_test

import (
	"math"
	"testing"

	"rengine/engine/fmath"
)

func near(t *testing.T, what string, got, want fmath.Vec3) {
	t.Helper()
	if !(got.Distance(want) <= 1e-4*max(1, want.Length())) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func sameTurn(t *testing.T, what string, got, want fmath.Quat) {
	t.Helper()
	near(t, what, got.Rotate(fmath.Right()), want.Rotate(fmath.Right()))
	near(t, what, got.Rotate(fmath.Up()), want.Rotate(fmath.Up()))
}

func anyTurn(r *fmath.Rand) fmath.Quat  { return fmath.QuatAxisAngle(r.Direction(), r.Range(-7, 7)) }
func anyPoint(r *fmath.Rand) fmath.Vec3 { return r.Direction().Scale(r.Range(0.1, 10)) }

func TestVectorsMatchClosedForms(t *testing.T) {
	v := fmath.V3(3, 0, 4)
	near(t, "Cross", fmath.Right().Cross(fmath.Up()), fmath.V3(0, 0, 1))
	near(t, "Normalize", v.Normalize(), fmath.V3(0.6, 0, 0.8))
	near(t, "Normalize zero", fmath.Vec3{}.Normalize(), fmath.Vec3{})
	near(t, "ClampLength", v.ClampLength(2.5), fmath.V3(1.5, 0, 2))
	near(t, "MoveToward", v.MoveToward(fmath.Vec3{}, 2.5), fmath.V3(1.5, 0, 2))
	near(t, "MoveToward arrives", v.MoveToward(fmath.Up(), 9), fmath.Up())
	near(t, "Reflect", v.Reflect(fmath.Right()), fmath.V3(-3, 0, 4))
	near(t, "Min and Max", v.Min(fmath.V3(1, 1, 9)).Max(fmath.V3(0, 2, 0)), fmath.V3(1, 2, 4))
	flat := fmath.V2(2, 0).Rotate(fmath.Pi / 6)
	near(t, "Vec2", fmath.V3(flat.Y, flat.Angle(), fmath.V2(1, 0).Cross(flat)), fmath.V3(1, fmath.Pi/6, 1))
}

func TestRotationFollowsRodriguesFormula(t *testing.T) {
	random := fmath.NewRand(1, t.Name())
	for range 2000 {
		axis, angle, v := random.Direction(), random.Range(-7, 7), anyPoint(&random)
		sin, cos := math.Sincos(float64(angle))
		want := v.Scale(float32(cos)).Add(axis.Cross(v).Scale(float32(sin))).Add(axis.Scale(axis.Dot(v) * float32(1-cos)))
		q, other := fmath.QuatAxisAngle(axis.Scale(3), angle), anyTurn(&random)
		near(t, "Rotate", q.Rotate(v), want)
		near(t, "Mat3", q.Mat3().MulVec(v), want)
		near(t, "Inverse", q.Inverse().Rotate(want), v)
		near(t, "Mul", other.Mul(q).Rotate(v), other.Rotate(want))
	}
}

func TestZeroQuatActsAsNoRotation(t *testing.T) {
	var zero fmath.Quat
	one, q, size := fmath.QuatIdentity(), fmath.QuatEuler(fmath.V3(1, 2, 3)), fmath.V3(1, 2, 3)
	results := func(z fmath.Quat) [12]any {
		return [...]any{
			z.Mul(q), q.Mul(z), z.Rotate(size), z.Inverse(), z.Normalize(), z.Euler(), z.Dot(q), z.AngleTo(q),
			z.Slerp(q, 0.3), q.Nlerp(z, 0.3), q.RotateToward(z, 9), fmath.Mat4Compose(size, z, size),
		}
	}
	if got, want := results(zero), results(one); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEulerAnglesComeBackEvenAtThePoles(t *testing.T) {
	near(t, "yaw turns left", fmath.QuatEuler(fmath.V3(0, fmath.Pi/2, 0)).Rotate(fmath.Forward()), fmath.V3(-1, 0, 0))
	near(t, "pitch looks up", fmath.QuatEuler(fmath.V3(fmath.Pi/2, 1, 0)).Rotate(fmath.Forward()), fmath.Up())
	random := fmath.NewRand(1, t.Name())
	for range 2000 {
		angles := fmath.V3(random.Range(-1.5, 1.5), random.Range(-3, 3), random.Range(-3, 3))
		near(t, "Euler", fmath.QuatEuler(angles).Euler(), angles)
		angles.X = fmath.Sign(angles.X) * (fmath.Pi/2 - fmath.Pow(10, random.Range(-9, -1)))
		q := fmath.QuatEuler(angles)
		sameTurn(t, "near a pole", fmath.QuatEuler(q.Euler()), q)
	}
}

func TestRotationsAim(t *testing.T) {
	random := fmath.NewRand(1, t.Name())
	for i := range 2000 {
		from, to := anyPoint(&random), anyPoint(&random)
		switch i % 4 {
		case 0:
			from = to.Neg()
		case 1:
			from = to.Neg().Add(random.Direction().Scale(1e-2))
		}
		near(t, "QuatBetween", fmath.QuatBetween(from, to).Rotate(from.Normalize()), to.Normalize())
		near(t, "QuatLookAt", fmath.QuatLookAt(to, from).Rotate(fmath.Forward()), to.Normalize())
		level := fmath.QuatLookAt(to, fmath.Up())
		if fmath.Abs(level.Rotate(fmath.Right()).Y) > 1e-5 || level.Rotate(fmath.Up()).Y < 0 {
			t.Fatalf("looking along %v tilts the horizon", to)
		}
	}
}

func TestSlerpGoesTheShortWayAtAnEvenSpeed(t *testing.T) {
	random := fmath.NewRand(1, t.Name())
	for range 2000 {
		from, axis, angle, part := anyTurn(&random), random.Direction(), random.Range(0, 3.1), random.Float32()
		to := fmath.Quat(fmath.Vec4(from.Mul(fmath.QuatAxisAngle(axis, angle))).Neg())
		want := from.Mul(fmath.QuatAxisAngle(axis, angle*part))
		sameTurn(t, "Slerp", from.Slerp(to, part), want)
		sameTurn(t, "RotateToward", from.RotateToward(to, angle*part), want)
		sameTurn(t, "Nlerp", from.Nlerp(to, 0.5), from.Slerp(to, 0.5))
	}
}

func TestMatricesComposeInvertAndDecompose(t *testing.T) {
	random := fmath.NewRand(1, t.Name())
	for range 2000 {
		position, turn, p := anyPoint(&random), anyTurn(&random), anyPoint(&random)
		scale := fmath.V3(random.Range(0.5, 2), random.Range(0.5, 2)*fmath.Sign(position.X), random.Range(0.5, 2))
		m, other := fmath.Mat4Compose(position, turn, scale), fmath.Mat4LookAt(p, position, fmath.Up())
		moved := turn.Rotate(p.Mul(scale)).Add(position)
		near(t, "Point", m.Point(p), moved)
		near(t, "Direction", m.Direction(p), moved.Sub(position))
		near(t, "Mul", other.Mul(m).Point(p), other.Point(moved))
		near(t, "Mat4LookAt", other.Point(position), fmath.V3(0, 0, -p.Distance(position)))
		near(t, "Inverse", m.Inverse().Point(moved), p)
		near(t, "Mat3 Inverse", m.Mat3().Inverse().Mul(m.Mat3()).MulVec(p), p)
		near(t, "Transpose", m.Transpose().Row(3).XYZ(), position)
		near(t, "Decompose", fmath.Mat4Compose(m.Decompose()).Point(p), moved)

		scale.Z = 0
		flat := fmath.Mat4Compose(position, turn, scale)
		near(t, "Decompose flat", fmath.Mat4Compose(flat.Decompose()).Point(p), flat.Point(p))
		if flat.Inverse() != (fmath.Mat4{}) || flat.Mat3().Inverse() != (fmath.Mat3{}) {
			t.Fatalf("%v has an inverse", flat)
		}
	}
}

func TestProjectionsMapTheViewToClipSpace(t *testing.T) {
	perspective := fmath.Mat4Perspective(fmath.Pi/2, 2, 1, 10)
	near(t, "near corner", perspective.Project(fmath.V3(2, 1, -1)), fmath.V3(1, 1, 0))
	near(t, "far corner", perspective.Project(fmath.V3(-20, -10, -10)), fmath.V3(-1, -1, 1))
	near(t, "back again", perspective.Inverse().Project(fmath.V3(1, 1, 1)), fmath.V3(20, 10, -10))
	box := fmath.Mat4Orthographic(1, 3, -2, 6, 2, 7)
	near(t, "near corner", box.Project(fmath.V3(1, -2, -2)), fmath.V3(-1, -1, 0))
	near(t, "far corner", box.Project(fmath.V3(3, 6, -7)), fmath.V3(1, 1, 1))
}

func TestTransformedBoxIsTheBoxOfItsCorners(t *testing.T) {
	random := fmath.NewRand(1, t.Name())
	for range 500 {
		box := fmath.EmptyAABB().Include(anyPoint(&random)).Include(anyPoint(&random))
		m := fmath.Mat4Compose(anyPoint(&random), anyTurn(&random), anyPoint(&random))
		want := fmath.EmptyAABB()
		for corner := range 8 {
			pick := fmath.V3(float32(corner&1), float32(corner>>1&1), float32(corner>>2))
			want = want.Include(m.Point(box.Min.Add(box.Size().Mul(pick))))
		}
		got := box.Transform(m)
		near(t, "Min", got.Min, want.Min)
		near(t, "Max", got.Max, want.Max)
		p := anyPoint(&random)
		if inside := box.Closest(p) == p; box.Contains(p) != inside || box.Overlaps(fmath.AABB{Min: p, Max: p}) != inside {
			t.Fatalf("Contains, Overlaps and Closest disagree about %v in %v", p, box)
		}
	}
}
