package mix

import "rengine/engine/fmath"

const (
	lowestCutoff = 20
	// openCutoff is where a filter starts from and goes to, since it is then hardly heard.
	openCutoff = 20000
	// fastestSweep is the largest ratio between the cutoffs of two blocks.
	fastestSweep = 1.3
)

// lowPass is a two-pole Butterworth filter in state-variable form, which stays stable while its cutoff moves.
type lowPass struct {
	cutoff float32 // Hz; 0 while it is off
	state  [2]struct{ band, low float32 }
}

func wanted(cutoff float32) float32 {
	if cutoff <= 0 {
		return openCutoff
	}
	return fmath.Clamp(cutoff, lowestCutoff, openCutoff)
}

func (f *lowPass) start(cutoff float32) {
	if cutoff = wanted(cutoff); cutoff < openCutoff {
		f.cutoff = cutoff
	}
}

// process filters one or two channels in place, and glides to a cutoff. At 0 it opens, and then costs nothing.
func (f *lowPass) process(channels []block, cutoff float32) {
	cutoff = wanted(cutoff)
	if f.cutoff == 0 {
		if cutoff == openCutoff {
			return
		}
		f.cutoff = openCutoff
		for c := range channels {
			f.state[c].band, f.state[c].low = 0, channels[c][0]
		}
	}
	// It moves by a ratio, as pitch is heard.
	f.cutoff *= fmath.Clamp(fmath.Sqrt(cutoff/f.cutoff), 1/fastestSweep, fastestSweep)
	g := fmath.Tan(fmath.Pi * f.cutoff / Rate)
	const damping = 1.4142135
	a := 1 / (1 + g*(g+damping))
	keep, b, c := 2*a-1, 2*g*a, 2*g*g*a
	for i := range channels {
		samples, band, low := &channels[i], f.state[i].band, f.state[i].low
		for j, sample := range samples {
			// The sums are grouped so that each sample waits for only three operations of the one before.
			next := (low + c*sample) + (b*band - c*low)
			samples[j] = (low + next) * 0.5
			band, low = b*sample+(keep*band-b*low), next
		}
		f.state[i].band, f.state[i].low = flush(band), flush(low)
	}
	if cutoff == openCutoff && f.cutoff > 0.99*openCutoff {
		f.cutoff = 0
	}
}

// flush keeps a dying signal from the denormal numbers, which are many times slower.
func flush(x float32) float32 {
	if x < 1e-15 && x > -1e-15 {
		return 0
	}
	return x
}
