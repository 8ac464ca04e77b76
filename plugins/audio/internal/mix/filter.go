package mix

import "rengine/engine/fmath"

const (
	lowestCutoff = 20
	// openCutoff is where a filter starts from and goes to, since it is then hardly heard.
	openCutoff = 20000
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
	f.cutoff *= fmath.Sqrt(fmath.Sqrt(cutoff / f.cutoff))
	g := fmath.Tan(fmath.Pi * f.cutoff / Rate)
	const damping = 1.4142135
	a := 1 / (1 + g*(g+damping))
	b, c := g*a, g*g*a
	for i := range channels {
		band, low := f.state[i].band, f.state[i].low
		for j, sample := range &channels[i] {
			// Each sum has the newest values last, so that the next sample waits for few operations.
			change := c*sample + (b*band - c*low)
			channels[i][j] = low + change
			band, low = 2*b*sample+((2*a-1)*band-2*b*low), low+2*change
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
