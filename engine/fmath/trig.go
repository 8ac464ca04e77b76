package fmath

import (
	"math"
	"math/bits"
)

// Each function here works in float64, on a Taylor series cut off some eight bits past
// what float32 holds, and rounds once at the end.

// Sin returns the sine of an angle. It is NaN if the angle is not finite.
func Sin(angle float32) float32 {
	quadrant, rest := reduce(angle)
	return float32(sinQuadrant(quadrant, rest))
}

// Cos returns the cosine of an angle. It is NaN if the angle is not finite.
func Cos(angle float32) float32 {
	quadrant, rest := reduce(angle)
	return float32(sinQuadrant(quadrant+1, rest))
}

// SinCos returns Sin(angle) and Cos(angle), for less than the cost of both.
func SinCos(angle float32) (sin, cos float32) {
	quadrant, rest := reduce(angle)
	return float32(sinQuadrant(quadrant, rest)), float32(sinQuadrant(quadrant+1, rest))
}

// Tan returns the tangent of an angle. It is NaN if the angle is not finite.
func Tan(angle float32) float32 {
	quadrant, rest := reduce(angle)
	return float32(sinQuadrant(quadrant, rest) / sinQuadrant(quadrant+1, rest))
}

// Asin returns the angle from -Pi/2 to Pi/2 whose sine is x. It clamps x to between -1 and
// 1, so that a dot product which rounding has pushed past 1 gives no NaN.
func Asin(x float32) float32 {
	sin := float64(Clamp(x, -1, 1))
	return float32(atan2(sin, math.Sqrt(float64((1-sin)*(1+sin)))))
}

// Acos returns the angle from 0 to Pi whose cosine is x. Like Asin, it clamps x.
func Acos(x float32) float32 {
	cos := float64(Clamp(x, -1, 1))
	return float32(atan2(math.Sqrt(float64((1-cos)*(1+cos))), cos))
}

// Atan returns the angle from -Pi/2 to Pi/2 whose tangent is x.
func Atan(x float32) float32 { return float32(atan2(float64(x), 1)) }

// Atan2 returns the angle from -Pi to Pi between the +X axis and the point (x, y).
// Zeros and infinities give what they give in math.Atan2.
func Atan2(y, x float32) float32 { return float32(atan2(float64(y), float64(x))) }

// step is one step of Horner's rule.
func step(coefficient, x, inner float64) float64 { return coefficient + float64(x*inner) }

// sinQuadrant returns the sine of quadrant*Pi/2 + x, where |x| is at most about Pi/4.
func sinQuadrant(quadrant uint64, x float64) float64 {
	z := float64(x * x)
	var result float64
	if quadrant&1 == 0 {
		tail := step(1.0/362880, z, -1.0/39916800)
		result = float64(x * step(1, z, step(-1.0/6, z, step(1.0/120, z, step(-1.0/5040, z, tail)))))
	} else {
		tail := step(1.0/40320, z, -1.0/3628800)
		result = step(1, z, step(-1.0/2, z, step(1.0/24, z, step(-1.0/720, z, tail))))
	}
	if quadrant&2 != 0 {
		return -result
	}
	return result
}

// nearest rounds x, which must be below 2^51 in size, to a whole number. Adding the
// constant pushes the fraction out and leaves the integer in the low bits.
func nearest(x float64) (whole float64, low uint64) {
	const shifter = 3 << 51
	shifted := x + shifter
	return shifted - shifter, math.Float64bits(shifted)
}

// reduce splits an angle into quadrant*Pi/2 + rest. Only the low two bits of quadrant count.
func reduce(angle float32) (quadrant uint64, rest float64) {
	// head has 33 bits, so its product with a count below 2^20 is exact.
	const (
		head = 0x1.921fb544p0
		tail = Pi/2 - head
	)
	if !(Abs(angle) < 1<<20) {
		return reduceHuge(angle)
	}
	x := float64(angle)
	count, quadrant := nearest(float64(x * (2 / Pi)))
	return quadrant, x - float64(count*head) - float64(count*tail)
}

// twoOverPi is the binary expansion of 2/Pi, with the point after the first word.
var twoOverPi = [...]uint64{0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561}

// reduceHuge multiplies by 2/Pi in integers. Only a window of 128 bits matters: earlier
// bits add whole turns, and later ones are too small to show.
func reduceHuge(angle float32) (quadrant uint64, rest float64) {
	if !IsFinite(angle) {
		return 0, math.NaN()
	}
	raw := math.Float32bits(angle)
	mantissa := uint64(raw&(1<<23-1) | 1<<23)
	first := raw>>23&0xff - 150 + 62 // the bit of twoOverPi that is worth two quadrants
	word, shift := first/64, first%64
	high := twoOverPi[word]<<shift | twoOverPi[word+1]>>(64-shift)
	low := twoOverPi[word+1]<<shift | twoOverPi[word+2]>>(64-shift)
	carry, low := bits.Mul64(low, mantissa)
	high = high*mantissa + carry
	quadrant = (high + 1<<61) >> 62
	rest = float64(float64(int64(high<<2|low>>62)) * (Pi / 2 / (1 << 64)))
	if angle < 0 {
		return -quadrant, -rest
	}
	return quadrant, rest
}

func atan2(y, x float64) float64 {
	rise, run := math.Abs(y), math.Abs(x)
	var angle float64
	switch {
	case rise == 0 && run == 0:
	case rise == run:
		angle = Pi / 4
	case rise < run:
		angle = atanUnit(rise / run)
	case rise > run:
		angle = Pi/2 - atanUnit(run/rise)
	default:
		return math.NaN()
	}
	if math.Signbit(x) {
		angle = Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanQuarters holds the arctangents of 0, 1/4, 1/2, 3/4 and 1.
var atanQuarters = [8]float64{0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, Pi / 4}

// atanUnit takes x from 0 to 1, and measures the angle from the nearest quarter.
func atanUnit(x float64) float64 {
	count, index := nearest(float64(x * 4))
	quarter := float64(count / 4)
	t := (x - quarter) / step(1, x, quarter)
	z := float64(t * t)
	series := step(1, z, step(-1.0/3, z, step(1.0/5, z, step(-1.0/7, z, step(1.0/9, z, -1.0/11)))))
	return step(atanQuarters[index&7], t, series)
}
