package fmath_test

import (
	"math"
	"testing"

	"rengine/engine/fmath"
)

// statedError is the bound in the package comment, in units in the last place.
const statedError = 0.51

// ulps measures got against a float64 reference, whose own error is 2^29 times smaller.
func ulps(got float32, want float64) float64 {
	if math.IsNaN(want) && got != got || got == float32(want) && (want == 0 || math.IsInf(float64(got), 0)) {
		return 0
	}
	if got != got || math.IsNaN(want) {
		return math.Inf(1)
	}
	_, exponent := math.Frexp(want)
	return math.Abs(float64(got)-want) / math.Ldexp(1, max(exponent-24, -149))
}

func clamped(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 { return f(max(-1, min(x, 1))) }
}

var unary = []struct {
	name      string
	ours      func(float32) float32
	reference func(float64) float64
}{
	{"Sin", fmath.Sin, math.Sin},
	{"Cos", fmath.Cos, math.Cos},
	{"Tan", fmath.Tan, math.Tan},
	{"Asin", fmath.Asin, clamped(math.Asin)},
	{"Acos", fmath.Acos, clamped(math.Acos)},
	{"Atan", fmath.Atan, math.Atan},
	{"Exp", fmath.Exp, math.Exp},
	{"Log", fmath.Log, math.Log},
}

// checkUnary tries every stride-th bit pattern, so every size and sign, infinities and NaNs too.
func checkUnary(t *testing.T, stride uint64) {
	for _, f := range unary {
		worst, where := 0.0, float32(0)
		for bits := uint64(0); bits < 1<<32; bits += stride {
			x := math.Float32frombits(uint32(bits))
			if off := ulps(f.ours(x), f.reference(float64(x))); off > worst {
				worst, where = off, x
			}
		}
		t.Logf("%s: at worst %.4f ulp, at %g", f.name, worst, where)
		if worst > statedError {
			t.Errorf("%s(%g) is %.4f ulp off, want at most %g", f.name, where, worst, statedError)
		}
	}
}

func checkBinary(t *testing.T, samples int) {
	random := fmath.NewRand(1, "binary")
	anything := func() float32 { return math.Float32frombits(uint32(random.Uint64())) }
	var worstAtan, worstPow float64
	for i := range samples {
		a, b := random.Range(-8, 8), random.Range(-8, 8)
		if i%2 == 0 {
			a, b = anything(), anything()
		}
		worstAtan = max(worstAtan, ulps(fmath.Atan2(a, b), math.Atan2(float64(a), float64(b))))
		// Most random powers overflow, so also aim at results across the whole range.
		for _, power := range []float32{b, fmath.Round(b), random.Range(-104, 89) / fmath.Log(fmath.Abs(a))} {
			worstPow = max(worstPow, ulps(fmath.Pow(a, power), math.Pow(float64(a), float64(power))))
		}
	}
	t.Logf("at worst: Atan2 %.4f ulp, Pow %.4f ulp", worstAtan, worstPow)
	if worstAtan > statedError || worstPow > statedError {
		t.Errorf("Atan2 is %.4f ulp off and Pow %.4f, want at most %g", worstAtan, worstPow, statedError)
	}
}

func TestFunctionsStayWithinTheStatedError(t *testing.T) {
	checkUnary(t, 16411)
	checkBinary(t, 100_000)
}

func TestZerosAndInfinitiesMatchPackageMath(t *testing.T) {
	inf := float32(math.Inf(1))
	values := []float32{0, float32(math.Copysign(0, -1)), 0.5, -0.5, 1, -1, 2, -2, 3, -3, 1e30, -1e30, inf, -inf, float32(math.NaN())}
	same := func(got float32, want float64) bool {
		return ulps(got, want) <= statedError && (got != got || math.Signbit(float64(got)) == math.Signbit(want))
	}
	for _, a := range values {
		for _, f := range unary {
			if got, want := f.ours(a), f.reference(float64(a)); !same(got, want) {
				t.Errorf("%s(%g) = %g, want %g", f.name, a, got, want)
			}
		}
		for _, b := range values {
			if got, want := fmath.Atan2(a, b), math.Atan2(float64(a), float64(b)); !same(got, want) {
				t.Errorf("Atan2(%g, %g) = %g, want %g", a, b, got, want)
			}
			if got, want := fmath.Pow(a, b), math.Pow(float64(a), float64(b)); !same(got, want) {
				t.Errorf("Pow(%g, %g) = %g, want %g", a, b, got, want)
			}
		}
	}
}
