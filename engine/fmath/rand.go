package fmath

import "math/bits"

// Rand is a stream of random numbers (SplitMix64). It is plain data, so it may be a field
// of a component, and a copy repeats the stream. The zero value is a valid stream.
// It is not fit for secrets.
type Rand struct{ State uint64 }

// golden is 2^64 divided by the golden ratio: the odd step that spreads a counter most evenly.
const golden = 0x9e3779b97f4a7c15

// mix is a bijection in which every input bit affects every output bit.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// NewRand returns the stream of a seed and a name. Streams with different names are
// unrelated, so drawing more "loot" never changes the "weather".
func NewRand(seed uint64, name string) Rand {
	state := mix(seed + golden)
	for i := range len(name) {
		state = mix(state + golden + uint64(name[i]))
	}
	return Rand{state}
}

// Fork returns an unrelated stream for each key, such as an entity or a tile.
// It does not advance r, so forks may be made in any order.
func (r Rand) Fork(key uint64) Rand { return Rand{mix(mix(^r.State) + key*golden)} }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.State += golden
	return mix(r.State)
}

// Float32 returns a number from 0 up to but not including 1.
func (r *Rand) Float32() float32 { return float32(float32(int32(r.Uint64()>>40)) * 0x1p-24) }

// Range returns a number from low up to but not including high, or low if they are equal.
func (r *Rand) Range(low, high float32) float32 {
	if x := Lerp(low, high, r.Float32()); x != high {
		return x
	}
	return low // rounding reached the end
}

// IntN returns a whole number from 0 to n-1, each as likely as any other.
// It panics if n is not positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic("fmath: Rand.IntN needs an n of at least 1")
	}
	bound := uint64(n)
	for {
		// Draws whose low word is below 2^64 mod n would favour some results.
		if high, low := bits.Mul64(r.Uint64(), bound); low >= bound || low >= -bound%bound {
			return int(high)
		}
	}
}

// Chance returns true with the given probability, from 0 to 1.
func (r *Rand) Chance(probability float32) bool { return r.Float32() < probability }

// Normal returns a number from the bell curve with mean 0 and standard deviation 1.
func (r *Rand) Normal() float32 {
	radius := Sqrt(float32(-2 * Log(1-r.Float32())))
	return float32(radius * Cos(r.Range(0, Tau)))
}

// InCircle returns a point spread evenly over the disc of radius 1.
func (r *Rand) InCircle() Vec2 {
	radius := Sqrt(r.Float32())
	return Vec2{X: radius}.Rotate(r.Range(0, Tau))
}

// Direction returns a vector of length 1, spread evenly over all directions.
func (r *Rand) Direction() Vec3 {
	height := r.Range(-1, 1)
	around := Vec2{X: Sqrt(1 - float32(height*height))}.Rotate(r.Range(0, Tau))
	return Vec3{around.X, height, around.Y}
}

// Shuffle puts n things in random order, by calling swap.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}
