package sound

import (
	"math"
	"math/bits"
	"slices"

	"rengine/internal/soundcodec"
)

const halfPower = math.Sqrt2 / 2

// speakerShares is how much of each bit of a WAV channel mask goes left and right. The subwoofer is left out.
var speakerShares = [...][2]float32{
	{1, 0}, {0, 1}, {halfPower, halfPower}, {0, 0}, {halfPower, 0}, {0, halfPower}, {1, 0}, {0, 1}, {0.5, 0.5}, {halfPower, 0}, {0, halfPower},
}

// usualSpeakers is the mask that each number of channels has in FLAC, and in a WAV that gives none.
var usualSpeakers = [maxChannels + 1]uint32{3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3f, 7: 0x70f, 8: 0x63f}

// mixDown leaves two channels, or one if they are the same.
func (r *recording) mixDown() {
	if len(r.Channels) > 2 {
		speakers := r.speakers
		if bits.OnesCount32(speakers) != len(r.Channels) || speakers >= 1<<len(speakerShares) {
			speakers = usualSpeakers[len(r.Channels)]
		}
		left, right := make([]float32, r.Len()), make([]float32, r.Len())
		for _, channel := range r.Channels {
			share := speakerShares[bits.TrailingZeros32(speakers)]
			speakers &= speakers - 1
			for i, sample := range channel {
				left[i] += sample * share[0]
				right[i] += sample * share[1]
			}
		}
		r.Channels = [][]float32{left, right}
		r.fit()
	}
	if len(r.Channels) == 2 && slices.Equal(r.Channels[0], r.Channels[1]) {
		r.Channels = r.Channels[:1]
	}
}

// fit turns the sound down until it is within full scale.
func (r *recording) fit() {
	peak := float32(1)
	for _, channel := range r.Channels {
		peak = max(peak, slices.Max(channel), -slices.Min(channel))
	}
	for _, channel := range r.Channels {
		for i := range channel {
			channel[i] /= peak
		}
	}
}

// slowDown brings a rate above the mixer's down to it, through a windowed sinc that passes up to 20 kHz.
func (r *recording) slowDown() {
	if r.Rate <= soundcodec.MaxRate {
		return
	}
	const reach, fineness, cutoff = 32, 512, 0.93 // in samples of the result; table entries in each; of its top
	kernel := make([]float32, reach*fineness+2)
	for i := range reach * fineness {
		x, window := math.Pi*cutoff*float64(i)/fineness+1e-9, math.Pi*float64(i)/(reach*fineness)
		kernel[i] = float32(cutoff * math.Sin(x) / x * (0.42 + 0.5*math.Cos(window) + 0.08*math.Cos(2*window)))
	}
	step := float64(r.Rate) / soundcodec.MaxRate
	for c, in := range r.Channels {
		out := make([]float32, max(len(in)*soundcodec.MaxRate/r.Rate, 1))
		for i := range out {
			middle, sum := float64(i)*step, float32(0)
			for j := max(int(middle-reach*step)+1, 0); j < min(int(middle+reach*step), len(in)); j++ {
				at := math.Abs(float64(j)-middle) * (fineness / step)
				entry := int(at)
				sum += in[j] * (kernel[entry] + (kernel[entry+1]-kernel[entry])*float32(at-float64(entry)))
			}
			out[i] = sum / float32(step)
		}
		r.Channels[c] = out
	}
	r.Rate = soundcodec.MaxRate
}
