package mix

import "rengine/engine/fmath"

const (
	lineCount = 8
	lineSize  = 4096
	// reverbDamping is the share of each new sample that passes a line's low-pass, so that highs die first.
	reverbDamping = 0.6
)

// Delays are in samples. They are primes, so that echoes seldom coincide, and none is under a block.
var (
	lineDelays     = [lineCount]uint{1117, 1381, 1663, 1949, 2281, 2633, 3001, 3469}
	diffuserDelays = [2][2]uint{{281, 613}, {347, 523}}
)

// A reverb is eight delay lines that feed each other through a Hadamard matrix, after two all-pass filters a side.
type reverb struct {
	in        stereo
	ringing   bool
	at        uint
	lines     [lineCount][lineSize]float32
	damped    [lineCount]float32
	diffusers [2][2][lineSize / 4]float32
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
	loudest := peakOf(&r.in)
	r.diffuse()
	for i := range uint(blockSize) {
		left, right := r.next(r.at+i, r.in[0][i], r.in[1][i])
		out[0][i] += left
		out[1][i] += right
		r.in[0][i], r.in[1][i] = left, right
	}
	if r.quiet++; max(loudest, peakOf(&r.in)) > inaudible/10 {
		r.quiet = 0
	}
	r.at, r.in = r.at+blockSize, stereo{}
	if r.quiet > 2*lineSize/blockSize {
		*r = reverb{}
	}
}

func (r *reverb) diffuse() {
	const feedback, size = 0.6, lineSize / 4
	for side := range r.in {
		for stage, delay := range diffuserDelays[side] {
			line := &r.diffusers[side][stage]
			for i, sample := range &r.in[side] {
				at := r.at + uint(i)
				old := line[(at-delay)%size]
				line[at%size] = flush(sample + feedback*old)
				r.in[side][i] = old - feedback*line[at%size]
			}
		}
	}
}

func (r *reverb) next(at uint, inLeft, inRight float32) (left, right float32) {
	var x [lineCount]float32
	for i := range x {
		r.damped[i] += (r.lines[i][(at-lineDelays[i])%lineSize] - r.damped[i]) * reverbDamping
		x[i] = r.damped[i] * r.gains[i]
	}
	left, right = x[0]-x[2]+x[4]-x[6], x[1]-x[3]+x[5]-x[7]
	for span := 1; span < lineCount; span *= 2 {
		for i := range lineCount {
			if i&span == 0 {
				x[i], x[i|span] = x[i]+x[i|span], x[i]-x[i|span]
			}
		}
	}
	for i := 0; i < lineCount; i += 2 {
		r.lines[i][at%lineSize], r.lines[i+1][at%lineSize] = x[i]+inLeft, x[i+1]+inRight
	}
	return left, right
}
