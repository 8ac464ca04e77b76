package fmath_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"testing"

	"rengine/engine/fmath"
)

// pinnedBits may never change: saved games and replays depend on every one of these results.
const pinnedBits uint64 = 0x43cfad6d3bff5a65

// TestBitsArePinned adds to each result, as a caller might, since that is where a product
// that an inlined function left unrounded would be fused.
func TestBitsArePinned(t *testing.T) {
	hash := fnv.New64a()
	r := fmath.NewRand(7, "pinned")
	for range 5000 {
		x, y, unit := r.Range(-9, 9), r.Range(0.1, 9), r.Float32()
		wide := math.Float32frombits(uint32(r.IntN(0x7f800000)))
		a, b := anyPoint(&r), anyPoint(&r)
		p, q := anyTurn(&r), fmath.QuatEuler(a)
		m := fmath.Mat4Compose(a, p, b)
		position, rotation, scale := m.Decompose()
		noise := fmath.Noise{Seed: r.Uint64(), Octaves: 3}
		for _, result := range []any{
			[]float32{
				fmath.Sin(x) + y, fmath.Cos(x) + y, fmath.Tan(x) + y, fmath.Sin(wide), fmath.Tan(-wide), fmath.Atan(wide),
				fmath.Asin(unit), fmath.Acos(-unit), fmath.Atan2(x, a.X), fmath.Exp(x) + y, fmath.Log(wide), fmath.Pow(y, x),
				fmath.Sqrt(wide), fmath.Mod(wide, y), fmath.Lerp(x, y, unit) + y, fmath.Smoothstep(0, 9, y) + x,
				fmath.Damp(y, unit), fmath.Radians(x) + y, fmath.Degrees(x) + y, fmath.WrapAngle(x), float32(fmath.ToInt(wide)),
				a.Dot(b) + y, a.LengthSquared() + y, a.AngleTo(b), a.XZ().Cross(b.XZ()) + y, p.AngleTo(q), p.Dot(q) + y,
				r.Float32() + y, r.Normal() + y, noise.At1(x) + y, noise.At2(a.XZ()) + y, noise.At3(a) + y,
			},
			[]fmath.Vec2{a.XZ().Scale(x).Add(b.XZ()), a.XZ().Mul(b.XZ()).Sub(b.XZ()), a.XZ().Rotate(x), r.InCircle()},
			[]fmath.Vec3{
				a.Scale(x).Add(b), a.Mul(b).Sub(a), a.Cross(b).Add(a), a.Normalize().Add(b), a.Lerp(b, unit), a.Reflect(b),
				a.MoveToward(b, y), a.ClampLength(y).Add(b), p.Rotate(a), p.Euler(), m.Point(b), m.Direction(b).Add(a), position, scale,
			},
			[]fmath.Vec4{a.Vec4(x).Scale(y).Add(b.Vec4(y)), m.MulVec(a.Vec4(y)), fmath.HSV(x, unit, 0.9).Linear()},
			[]fmath.Quat{p.Mul(q), p.Slerp(q, unit), p.Nlerp(q, unit), fmath.QuatLookAt(a, b), fmath.QuatBetween(a, b), rotation},
			[]fmath.Mat4{m.Inverse(), fmath.Mat4Perspective(unit+0.1, y, 0.1, 99).Mul(m), fmath.Mat4LookAt(a, b, fmath.Up())},
			m.Mat3().Inverse().Mul(q.Mat3()), fmath.AABBAround(a, b.Abs()).Transform(m), fmath.ColorFromLinear(a.Abs().Vec4(1)),
		} {
			if err := binary.Write(hash, binary.LittleEndian, result); err != nil {
				t.Fatal(err)
			}
		}
	}
	if got := hash.Sum64(); got != pinnedBits {
		t.Errorf("the results hash to %#x, want %#x", got, pinnedBits)
	}
}
