package soundcodec

import (
	"math"
	"math/bits"
	"sync"
)

const half = Block / 2

// The MDCT is done in two steps, each of which keeps energy: fold turns pairs of
// samples about the middle of each block, and a DCT-IV runs from one middle to the next.

type rotation struct{ cos, sin float32 }

func rotationBy(angle float64) rotation {
	return rotation{float32(math.Cos(angle)), float32(math.Sin(angle))}
}

func (r rotation) turn(x, y float32) (float32, float32) { return x*r.cos - y*r.sin, x*r.sin + y*r.cos }

type transformTables struct {
	window, before, after [half]rotation
	roots                 [half / 2]rotation
	reversed              [half]uint8
	steps                 [stepCount]float32
}

var tables = sync.OnceValue(func() *transformTables {
	t := new(transformTables)
	for i := range half {
		// A sine of a squared sine leaks less into far bands than a plain sine does.
		slope := math.Sin(math.Pi / 2 * (float64(half-i) - 0.5) / Block)
		t.window[i] = rotationBy(math.Pi / 2 * slope * slope)
		t.before[i] = rotationBy(-math.Pi * (float64(i) + 0.25) / Block)
		t.after[i] = rotationBy(-math.Pi * float64(i) / Block)
		t.roots[i/2] = rotationBy(-2 * math.Pi * float64(i/2) / half)
		t.reversed[i] = bits.Reverse8(uint8(i))
	}
	for i := 1; i < stepCount; i++ {
		t.steps[i] = float32(math.Exp2(float64(i)/stepsPerOctave + finestOctave))
	}
	return t
})

// fold with a direction of -1 undoes fold with 1.
func (t *transformTables) fold(block *[Block]float32, direction float32) {
	for i, r := range &t.window {
		r.sin *= direction
		block[half-1-i], block[half+i] = r.turn(block[half-1-i], block[half+i])
	}
}

// dct is the orthonormal DCT-IV, which is its own inverse, by a complex FFT of half the size.
func (t *transformTables) dct(x *[Block]float32) {
	var re, im [half]float32
	for i, to := range &t.reversed {
		re[to], im[to] = t.before[i].turn(x[2*i], x[Block-1-2*i])
	}
	for span := 1; span < half; span *= 2 {
		for j := range span {
			root := t.roots[j*(half/2/span)]
			for i := j; i < half; i += 2 * span {
				low, high := uint8(i), uint8(i+span) // as bytes they need no bounds checks
				a, b := root.turn(re[high], im[high])
				re[low], im[low], re[high], im[high] = re[low]+a, im[low]+b, re[low]-a, im[low]-b
			}
		}
	}
	const scale = 1.0 / 16 // the root of 2/Block
	for i, r := range &t.after {
		a, b := r.turn(re[i], im[i])
		x[2*i], x[Block-1-2*i] = a*scale, -b*scale
	}
}

// mixMidSide is its own inverse.
func mixMidSide(a, b *[Block]float32) {
	const scale = math.Sqrt2 / 2
	for i := range a {
		a[i], b[i] = (a[i]+b[i])*scale, (a[i]-b[i])*scale
	}
}
