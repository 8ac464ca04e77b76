package fmath

import "math"

// Exp returns e to the power x. It is +Inf above about 88.7.
func Exp(x float32) float32 { return exp(float64(x)) }

// Log returns the natural logarithm of x: -Inf for 0, and NaN if x is negative.
func Log(x float32) float32 { return float32(log(float64(x))) }

// Pow returns x to the power y. It is NaN if x is negative and y is not whole.
// Zeros and infinities give what they give in math.Pow.
func Pow(x, y float32) float32 {
	if y == 0 || x == 1 || x == -1 && Abs(y) > MaxFloat {
		return 1
	}
	whole := Floor(y) == y
	if x < 0 && IsFinite(x) && !whole {
		return float32(math.NaN())
	}
	size := exp(float64(float64(y) * log(float64(Abs(x)))))
	if math.Float32bits(x)&signBit != 0 && whole && Abs(y) < 1<<24 && ToInt(y)&1 == 1 {
		return -size
	}
	return size
}

// exp splits x into count*ln(2) + r, so that the answer is 2^count * e^r with r small.
func exp(x float64) float32 {
	switch {
	case x > 89:
		return float32(math.Inf(1))
	case x < -104:
		return 0
	case math.IsNaN(x):
		return float32(x)
	}
	count, low := nearest(float64(x * math.Log2E))
	r := x - float64(count*math.Ln2)
	// Two halves of the series, so that the processor can work on both at once.
	z := float64(r * r)
	even := step(1, z, step(1.0/2, z, step(1.0/24, z, step(1.0/720, z, 1.0/40320))))
	odd := step(1, z, step(1.0/6, z, step(1.0/120, z, step(1.0/5040, z, 1.0/362880))))
	return float32(step(even, r, odd) * math.Float64frombits((low+1023)<<52))
}

// log takes a widened float32, which is never subnormal. It splits x into 2^count * m with m
// near 1, and sums the series of ln(m) = 2 artanh((m-1)/(m+1)).
func log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case !(x <= MaxFloat):
		return x
	}
	const halfRootTwo = 0x3fe6a09e667f3bcd
	raw := math.Float64bits(x)
	count := int64(raw-halfRootTwo) >> 52
	m := math.Float64frombits(raw - uint64(count)<<52)
	s := (m - 1) / (m + 1)
	z := float64(s * s)
	tail := step(2.0/9, z, step(2.0/11, z, step(2.0/13, z, 2.0/15)))
	series := step(2, z, step(2.0/3, z, step(2.0/5, z, step(2.0/7, z, tail))))
	return step(float64(float64(count)*math.Ln2), s, series)
}
