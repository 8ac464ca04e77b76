package mix

import (
	"math"

	"rengine/engine/fmath"
)

const (
	// duckThreshold is the peak at which a bus ducks another in full: -30 dB.
	duckThreshold = 0.03
	// duckAttack, duckRelease and peakRelease are shares of the way that one block goes.
	duckAttack, duckRelease, peakRelease = 0.2, 0.015, 0.04
)

// Bus is how a group of voices is treated. Each feeds the master.
type Bus struct {
	Level   float32
	LowPass float32 // Hz; 0 for none
	Reverb  float32 // the share that is also sent to the reverb
	// While the bus DuckedBy sounds, Level is multiplied by Duck. The master ducks none.
	DuckedBy int
	Duck     float32
}

type busState struct {
	samples stereo
	fed     bool // in this block
	started bool
	filter  lowPass
	level   float32
	send    float32
	ducking float32 // from 0 to 1
	peak    float32
}

func (b *busState) feed(sides [2]*block, from, to [2]float32) {
	for side, samples := range sides {
		addFading(&b.samples[side], samples, from[side], to[side])
	}
	b.fed = true
}

func (m *Mixer) mixBuses() {
	master := &m.buses[0]
	for i := 1; i < MaxBuses; i++ {
		b := &m.buses[i]
		if m.treat(b, &m.plan.Buses[i]) {
			for side := range b.samples {
				addRamp(&master.samples[side], &b.samples[side], 1, 0)
			}
			m.send(b, m.plan.Buses[i].Reverb)
			b.samples = stereo{}
		}
	}
	m.send(master, m.plan.Buses[0].Reverb)
	m.reverb.process(&master.samples, m.plan.Room)
	master.fed = true
	m.treat(master, &m.plan.Buses[0])
	master.started = m.plan.Count > 0 || master.peak > 0
}

// treat filters and scales a bus in place, and reports whether it holds anything.
func (m *Mixer) treat(b *busState, want *Bus) bool {
	ducking, pace := float32(0), float32(duckRelease)
	if want.DuckedBy > 0 {
		ducking = min(m.buses[want.DuckedBy].peak/duckThreshold, 1)
	}
	if ducking > b.ducking {
		pace = duckAttack
	}
	b.ducking = flush(b.ducking + (ducking-b.ducking)*pace)
	b.peak = flush(b.peak * (1 - peakRelease))
	level := want.Level * fmath.Lerp(1, want.Duck, b.ducking)
	if !b.started { // there is nothing to glide from
		b.level, b.send, b.filter = level, want.Reverb, lowPass{}
		b.filter.start(want.LowPass)
	}
	b.started, b.fed = b.fed || b.peak > inaudible, false
	if !b.started {
		return false
	}
	b.filter.process(b.samples[:], want.LowPass)
	from := b.level
	b.level = glideTo(from, level)
	slope := (b.level - from) / blockSize
	for side := range b.samples {
		samples := &b.samples[side]
		for i := range samples {
			samples[i] *= from + slope*float32(i)
		}
	}
	b.peak = max(b.peak, peakOf(&b.samples))
	return true
}

func (m *Mixer) send(b *busState, share float32) {
	from := b.send
	if b.send = glideTo(from, share); from > 0 || b.send > 0 {
		for side := range b.samples {
			addFading(&m.reverb.in[side], &b.samples[side], from, b.send)
		}
		m.reverb.ringing = true
	}
}

func peakOf(samples *stereo) float32 { return max(peakOfBlock(&samples[0]), peakOfBlock(&samples[1])) }

// peakOfBlock compares bits, which is quicker and gives the same order.
func peakOfBlock(samples *block) float32 {
	var peak uint32
	for _, sample := range samples {
		peak = max(peak, math.Float32bits(sample)<<1)
	}
	return math.Float32frombits(peak >> 1)
}
