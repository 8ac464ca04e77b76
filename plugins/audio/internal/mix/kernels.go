package mix

import (
	"math"
	"sync"
)

//go:generate go run -C generate . -out ../kernels_amd64.s -pkg mix

// A position in a clip is a number of samples, with fractionBits of fraction.
const (
	fractionBits = 32
	unitStep     = 1 << fractionBits

	// taps is how many samples make one resampled one, of which tapsBefore lie before the position's own.
	taps, tapsBefore = 16, 7
	phaseBits        = 6
)

// A sincTable is a windowed sinc at evenly spaced fractions. generate/main.go knows its layout.
type sincTable [1 << phaseBits]struct{ weights, slopes [taps]float32 }

// tableSteps are the fastest that each table plays a clip before its top folds back as aliases.
var tableSteps = [...]float64{1.04, 1.2, 1.45, 1.75, 2.2, 2.8, 3.8, 5.5, maxStep}

type sincTables [len(tableSteps)]sincTable

var makeTables = sync.OnceValue(func() *sincTables {
	tables := new(sincTables)
	for i, step := range tableSteps {
		if i == 0 {
			step = 1 // so that a clip at the mixer's own rate passes unchanged
		}
		for phase := range tables[i] {
			row := &tables[i][phase]
			row.weights, row.slopes = sinc(phase, step), sinc(phase+1, step)
			for tap, weight := range row.weights {
				row.slopes[tap] -= weight
			}
		}
	}
	return tables
})

func (t *sincTables) forStep(step float64) *sincTable {
	i := 0
	for i < len(t)-1 && step > tableSteps[i] {
		i++
	}
	return &t[i]
}

// sinc returns the weights for one phase. They add up to 1.
func sinc(phase int, step float64) (weights [taps]float32) {
	const kaiserShape = 7.5
	var sum float32
	for tap := range weights {
		x := float64(tap-tapsBefore) - float64(phase)/(1<<phaseBits)
		weight := bessel(kaiserShape * math.Sqrt(max(1-x*x/(taps*taps/4), 0)))
		if angle := math.Pi * x / step; angle != 0 {
			weight *= math.Sin(angle) / angle
		}
		weights[tap] = float32(weight)
		sum += weights[tap]
	}
	for tap := range weights {
		weights[tap] /= sum
	}
	return weights
}

// bessel is the modified Bessel function of order 0.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; k < 25; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

// resampleGo fills out from positions step apart. Position 0 is in[tapsBefore].
func resampleGo(out *block, in []float32, table *sincTable, position, step uint64) {
	for i := range out {
		row := &table[uint32(position)>>(fractionBits-phaseBits)]
		between := float32(uint32(position)<<phaseBits) / unitStep
		s, w, d := (*[taps]float32)(in[position>>fractionBits:]), &row.weights, &row.slopes
		var a, b, c, e float32 // four sums, so that no addition waits for the one before
		for t := 0; t < taps; t += 4 {
			a += s[t] * (w[t] + between*d[t])
			b += s[t+1] * (w[t+1] + between*d[t+1])
			c += s[t+2] * (w[t+2] + between*d[t+2])
			e += s[t+3] * (w[t+3] + between*d[t+3])
		}
		out[i] = a + b + (c + e)
		position += step
	}
}

// addRampGo adds in to out at a gain that grows by slope with each sample.
func addRampGo(out, in *block, gain, slope float32) {
	for i, sample := range in {
		out[i] += sample * (gain + slope*float32(i))
	}
}

// addFading adds in to out at a gain that moves evenly across the block.
func addFading(out, in *block, from, to float32) {
	if from != 0 || to != 0 {
		addRamp(out, in, from, (to-from)/blockSize)
	}
}
