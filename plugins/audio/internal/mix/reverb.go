package mix

import (
	"math/bits"

	"rengine/engine/fmath"
)

const (
	lineCount   = 8
	longestLine = 3469
)

// Delays are in samples. They are primes, so that echoes seldom coincide. None is
// under a block, so a whole block can be read from a line before any is written.
var (
	lineDelays     = [lineCount]int{1117, 1381, 1663, 1949, 2281, 2633, 3001, longestLine}
	diffuserDelays = [2][2]int{{281, 613}, {347, 523}}

	// damping blurs what leaves a line, so that highs die first.
	damping = [...]float32{0.2, 0.6, 0.2}
)

// A delayLine holds its oldest sample first.
type delayLine [longestLine]float32

func (l *delayLine) push(delay int, samples *block) {
	copy(l[copy(l[:], l[blockSize:delay]):], samples[:])
}

// A reverb is eight delay lines that feed each other through a Hadamard matrix, after two all-pass filters a side.
type reverb struct {
	in        stereo
	ringing   bool
	lines     [lineCount]delayLine
	diffusers [2][2]delayLine
	echoes    [lineCount]block
	scratch   block
	quiet     int // blocks since anything was heard
	room      float32
	gains     [lineCount]float32
}

// process adds the echoes of in, which it empties, to out. They fall by 60 dB in room seconds.
func (r *reverb) process(out *stereo, room float32) {
	if !r.ringing {
		return
	}
	if room = fmath.Clamp(room, 0.1, 20); room != r.room {
		r.room = room
		for i, delay := range lineDelays {
			r.gains[i] = fmath.Pow(0.001, float32(delay)/Rate/room) / fmath.Sqrt(lineCount)
		}
	}
	r.diffuse()
	r.echoes = [lineCount]block{}
	for i := range r.lines {
		for tap, share := range damping {
			addRamp(&r.echoes[i], (*block)(r.lines[i][tap:]), share*r.gains[i], 0)
		}
		addRamp(&out[i%2], &r.echoes[i], hadamard(i, 2), 0)
	}
	for i := range r.lines {
		r.scratch = r.in[i%2]
		for j := range r.echoes {
			addRamp(&r.scratch, &r.echoes[j], hadamard(i, j), 0)
		}
		r.lines[i].push(lineDelays[i], &r.scratch)
	}
	if r.quiet++; max(peakOf(&r.in), peakOf((*stereo)(r.echoes[:2]))) > inaudible/10 {
		r.quiet = 0
	}
	r.in = stereo{}
	if r.quiet > 2*longestLine/blockSize {
		*r = reverb{}
	}
}

func hadamard(row, column int) float32 { return float32(1 - bits.OnesCount(uint(row&column))%2*2) }

func (r *reverb) diffuse() {
	const feedback = 0.6
	for side := range r.in {
		for stage, delay := range diffuserDelays[side] {
			line := &r.diffusers[side][stage]
			r.scratch = r.in[side]
			addRamp(&r.scratch, (*block)(line[:]), feedback, 0)
			if peak := peakOfBlock(&r.scratch); flush(peak) == 0 {
				r.scratch = block{}
			}
			r.in[side] = block(line[:])
			addRamp(&r.in[side], &r.scratch, -feedback, 0)
			line.push(delay, &r.scratch)
		}
	}
}
