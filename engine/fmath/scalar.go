package fmath

import "math"

const (
	// Pi is half a turn, in radians.
	Pi = math.Pi
	// Tau is a whole turn, in radians.
	Tau = 2 * math.Pi
	// MaxFloat is the largest finite float32.
	MaxFloat = math.MaxFloat32
)

const signBit = 1 << 31

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// Sign returns -1, 0 or 1.
func Sign(x float32) float32 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite(x float32) bool { return Abs(x) <= MaxFloat }

// Sqrt returns the square root of x, or NaN if x is negative.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Floor returns the greatest whole number that is not above x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Ceil returns the least whole number that is not below x.
func Ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }

// Round returns the nearest whole number. Halves round away from zero.
func Round(x float32) float32 { return float32(math.Round(float64(x))) }

// Mod returns the remainder of x/y, from 0 up to but not including |y|, for negative x too.
// It is 0 if y is 0.
func Mod(x, y float32) float32 {
	if y == 0 {
		return 0
	}
	y = Abs(y)
	rest := float32(math.Mod(float64(x), float64(y))) // exact, so the same everywhere
	if rest < 0 {
		rest += y
	}
	if rest == y || rest == 0 { // a tiny negative rest rounds up to y
		return 0
	}
	return rest
}

// ToInt drops the fraction of x, like int(x), but has one answer on every CPU: it stops
// at the ends of the range of int32, and NaN gives 0.
func ToInt(x float32) int {
	switch {
	case x >= 1<<31:
		return math.MaxInt32
	case x > -1<<31:
		return int(x)
	case x < 0:
		return math.MinInt32
	}
	return 0
}

// Clamp returns x, kept between low and high.
func Clamp(x, low, high float32) float32 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Lerp returns a when t is 0 and, up to rounding, b when t is 1. It does not clamp t.
func Lerp(a, b, t float32) float32 { return a + float32((b-a)*t) }

// InverseLerp returns the t at which Lerp(a, b, t) is x, or 0 if a equals b.
func InverseLerp(a, b, x float32) float32 {
	if a == b {
		return 0
	}
	return float32((x - a) / (b - a))
}

// Smoothstep rises from 0 to 1 as x goes from low to high, and is level at both ends.
func Smoothstep(low, high, x float32) float32 {
	t := Clamp(InverseLerp(low, high, x), 0, 1)
	return float32(t * t * (3 - (t + t)))
}

// MoveToward moves from by at most step towards to, and never passes it.
func MoveToward(from, to, step float32) float32 {
	if Abs(to-from) <= step {
		return to
	}
	if to < from {
		return from - step
	}
	return from + step
}

// Damp returns the t with which a Lerp, repeated every delta seconds, closes half of the
// gap in halfLife seconds, whatever the frame rate. A halfLife of 0 closes it at once.
func Damp(halfLife, delta float32) float32 {
	if halfLife <= 0 {
		return 1
	}
	return 1 - Exp(float32(-math.Ln2*delta)/halfLife)
}

// Radians converts from degrees.
func Radians(degrees float32) float32 { return float32(float64(degrees) * (Pi / 180)) }

// Degrees converts from radians.
func Degrees(radians float32) float32 { return float32(float64(radians) * (180 / Pi)) }

// WrapAngle returns the same direction as an angle from -Pi to Pi.
// WrapAngle(b - a) is the shortest turn from a to b.
func WrapAngle(angle float32) float32 {
	if Abs(angle) <= Pi {
		return angle
	}
	return Mod(angle+Pi, Tau) - Pi
}
