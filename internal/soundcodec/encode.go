package soundcodec

import (
	"encoding/binary"
	"math"
)

// How much noise a band may get. Each is a ratio of powers.
const (
	// bassNoise and trebleNoise are shares of the band's own level, at the two ends of the spectrum.
	bassNoise, trebleNoise = 1.0 / 20000, 1.0 / 50
	// maskedNoise is a share of the frame's mean power, under which nothing is kept.
	maskedNoise = 2e-6
	// leastNoise is about the rounding of 16-bit samples.
	leastNoise = 1e-10
	// A frame spreads its noise over all its length, so a sudden sound would be heard coming. Noise
	// may grow by noiseGrowth from one frame to the next, but need not be under attackNoise of the usual.
	noiseGrowth, attackNoise = 4, 1.0 / 100
)

// Encode cooks a sound whose samples are numbers within MaxLevel.
func Encode(pcm PCM) ([]byte, error) {
	header := Header{pcm.Rate, len(pcm.Channels), pcm.Len()}
	if err := header.Check(); err != nil {
		return nil, err
	}
	e := &encoder{pcm: pcm, midSide: channelsAgree(pcm), wraps: mayLoop(pcm)}
	var sizes []byte
	e.readBlock(-1)
	for index := range header.frameCount() {
		start := len(e.out.data)
		e.writeFrame(index)
		sizes = binary.LittleEndian.AppendUint16(sizes, uint16(len(e.out.data)-start))
	}
	return assemble(header, e.midSide, sizes, e.out.data), nil
}

type encoder struct {
	pcm            PCM
	midSide, wraps bool
	out            bitWriter
	folded         [2][Block]float32
	lastNoise      [2][bandCount]float64
}

// channelsAgree reports whether the difference of two channels is much cheaper than either.
func channelsAgree(pcm PCM) bool {
	if len(pcm.Channels) != 2 {
		return false
	}
	var both, left, right float64
	for i, sample := range pcm.Channels[0] {
		l, r := float64(sample), float64(pcm.Channels[1][i])
		both, left, right = both+l*r, left+l*l, right+r*r
	}
	return math.Abs(both) > 0.25*(left+right)
}

// mayLoop reports whether a sound is still going at its end. Its ends are then coded as
// each other's neighbours, so that a loop is as clean at the seam as anywhere.
func mayLoop(pcm PCM) bool {
	samples := pcm.Channels[0]
	n := min(len(samples), Block)
	return power(samples[len(samples)-n:]) > power(samples[:n])/10
}

func power(values []float32) (mean float64) {
	for _, value := range values {
		mean += float64(value * value)
	}
	return mean / float64(len(values))
}

func (e *encoder) readBlock(index int) {
	length := e.pcm.Len()
	for c, channel := range e.pcm.Channels {
		for i := range Block {
			switch at := index*Block + i; {
			case at >= 0 && at < length:
				e.folded[c][i] = channel[at]
			case e.wraps:
				e.folded[c][i] = channel[(at%length+length)%length]
			default:
				e.folded[c][i] = 0
			}
		}
		tables().fold(&e.folded[c], 1)
	}
	if e.midSide {
		mixMidSide(&e.folded[0], &e.folded[1])
	}
}

// writeFrame writes nothing for silence.
func (e *encoder) writeFrame(index int) {
	var frame [2][Block]float32
	for c := range e.pcm.Channels {
		copy(frame[c][:half], e.folded[c][half:])
	}
	e.readBlock(index)
	var loudest float64
	for c := range e.pcm.Channels {
		copy(frame[c][half:], e.folded[c][:half])
		tables().dct(&frame[c])
		loudest = max(loudest, power(frame[c][:]))
	}
	start, sounding := len(e.out.data), false
	for c := range e.pcm.Channels {
		sounding = e.writeChannel(&frame[c], &e.lastNoise[c], max(loudest*maskedNoise, leastNoise)) || sounding
	}
	if e.out.align(); !sounding {
		e.out.data = e.out.data[:start]
	}
}

func (e *encoder) writeChannel(frame *[Block]float32, lastNoise *[bandCount]float64, floor float64) (sounding bool) {
	stepState, valueState, lastStep := freshRice, freshRice, int32(0)
	for band := range bandCount {
		values := frame[bandEdges[band]:bandEdges[band+1]]
		usual := max(bandLevel(values)*e.noiseShare(band), floor)
		noise := max(min(usual, lastNoise[band]*noiseGrowth), usual*attackNoise, leastNoise)
		lastNoise[band] = usual
		step := int32(0)
		if power(values) > 2*noise {
			step = stepFor(noise)
		}
		e.out.rice(&stepState, step-lastStep)
		if lastStep = step; step == 0 {
			continue
		}
		sounding = true
		scale := 1 / float64(tables().steps[step])
		for _, value := range values {
			e.out.rice(&valueState, int32(math.RoundToEven(float64(value)*scale)))
		}
	}
	return sounding
}

// bandLevel is a mean of power that peaks count little in. So a tone, which hides little noise, gets less than a hiss.
func bandLevel(values []float32) float64 {
	var sum float64
	for _, value := range values {
		sum += math.Sqrt(math.Abs(float64(value)))
	}
	mean := sum / float64(len(values))
	const asNoise = 2.19 // makes it the plain mean for Gaussian values
	return asNoise * mean * mean * mean * mean
}

func (e *encoder) noiseShare(band int) float64 {
	const treble = 9000 // Hz
	hertz := float64(bandEdges[band]) / Block * float64(e.pcm.Rate) / 2
	return bassNoise * math.Pow(trebleNoise/bassNoise, math.Sqrt(min(hertz/treble, 1)))
}

// stepFor returns the step whose rounding makes about that much noise.
func stepFor(noise float64) int32 {
	index := math.Round((math.Log2(12*noise)/2 - finestOctave) * stepsPerOctave)
	return int32(min(max(index, 1), stepCount-1))
}
