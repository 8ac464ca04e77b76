// Package testsound makes and measures the signals of tests. Only tests import it.
package testsound

import (
	"encoding/binary"
	"math"
	"math/cmplx"
)

// Tone returns a sine.
func Tone(rate, length int, hertz, level float64) []float32 {
	samples := make([]float32, length)
	for i := range samples {
		samples[i] = float32(level * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

// Fit returns the level of a frequency in samples, and how many decibels all the rest is below it.
// The samples should hold a whole number of its periods.
func Fit(samples []float32, rate int, hertz float64) (level, purity float64) {
	turn := func(i int) complex128 { return cmplx.Rect(1, 2*math.Pi*hertz*float64(i)/float64(rate)) }
	var mean complex128
	for i, sample := range samples {
		mean += complex(2*float64(sample)/float64(len(samples)), 0) * cmplx.Conj(turn(i))
	}
	pure := make([]float32, len(samples))
	for i := range pure {
		pure[i] = float32(real(mean * turn(i)))
	}
	return cmplx.Abs(mean), SNR(pure, samples)
}

// Pitch returns the frequency of a tone, from the first and last times that it rises through zero.
func Pitch(samples []float32, rate int) float64 {
	var first, last, periods float64
	for i := 1; i < len(samples); i++ {
		if before, after := samples[i-1], samples[i]; before < 0 && after >= 0 {
			if last = float64(i) - float64(after/(after-before)); first == 0 {
				first = last
			} else {
				periods++
			}
		}
	}
	return periods * float64(rate) / (last - first)
}

// SNR returns how many decibels the difference between two signals of one length is below the first.
func SNR(want, got []float32) float64 {
	var signal, noise float64
	for i, sample := range want {
		signal += float64(sample) * float64(sample)
		noise += float64(got[i]-sample) * float64(got[i]-sample)
	}
	return 10 * math.Log10(signal/noise)
}

// Peak returns the largest sample.
func Peak(samples []float32) (peak float64) {
	for _, sample := range samples {
		peak = max(peak, math.Abs(float64(sample)))
	}
	return peak
}

// Split parts left and right.
func Split(samples []float32) (left, right []float32) {
	for i := 0; i+1 < len(samples); i += 2 {
		left, right = append(left, samples[i]), append(right, samples[i+1])
	}
	return left, right
}

// Format is how a WAV file holds its samples.
type Format struct {
	Rate, Bits        int
	Float, Extensible bool
}

// WAV returns a file of channels of one length.
func WAV(f Format, channels ...[]float32) []byte {
	put := func(to []byte, size int, values ...int) []byte {
		for _, value := range values {
			to = append(to, binary.LittleEndian.AppendUint64(nil, uint64(value))[:size]...)
		}
		return to
	}
	var samples []byte
	for i := range channels[0] {
		for _, channel := range channels {
			samples = put(samples, f.Bits/8, f.encode(channel[i]))
		}
	}
	encoding, frameSize := 1, len(channels)*f.Bits/8
	if f.Float {
		encoding = 3
	}
	format := put(put(put(nil, 2, encoding, len(channels)), 4, f.Rate, f.Rate*frameSize), 2, frameSize, f.Bits)
	if f.Extensible {
		format[0], format[1] = 0xfe, 0xff
		format = append(put(put(format, 2, 22, f.Bits), 4, 0, encoding), 0, 0, 0x10, 0, 0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71)
	}
	chunk := func(name string, body []byte) []byte {
		return append(append(put([]byte(name), 4, len(body)), body...), make([]byte, len(body)%2)...)
	}
	return chunk("RIFF", append(append([]byte("WAVE"), chunk("fmt ", format)...), chunk("data", samples)...))
}

func (f Format) encode(sample float32) int {
	switch {
	case f.Float && f.Bits == 32:
		return int(math.Float32bits(sample))
	case f.Float:
		return int(math.Float64bits(float64(sample)))
	case f.Bits == 8:
		return 128 + int(math.Round(float64(sample)*128))
	}
	return int(math.Round(math.Ldexp(float64(sample), f.Bits-1)))
}
