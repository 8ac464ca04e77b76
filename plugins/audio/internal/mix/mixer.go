// Package mix turns a list of voices into samples. It knows nothing of entities, of space or of devices.
//
// The game describes all that should be playing, and the mixer follows without a click. Only
// Exchange is for the game's goroutine. Read never waits for it, and never allocates.
package mix

import (
	"sync"

	"rengine/internal/soundcodec"
)

const (
	// Rate is the number of samples a second in each of the two channels.
	Rate = 48000
	// MaxVoices is how many voices keep their place, heard or not.
	MaxVoices = 1024
	// MaxHeard is how many of them may have a level above zero.
	MaxHeard = 256
	// MaxBuses counts the master, which is bus 0.
	MaxBuses = 16

	// blockSize is how many samples are made at once. Levels move in straight lines within a block.
	blockSize    = 256
	blockSeconds = float32(blockSize) / Rate
)

type (
	block  [blockSize]float32
	stereo [2]block
)

// Plan is what should be playing. Voices past Count, and those whose ID is zero, are free.
type Plan struct {
	Voices [MaxVoices]Voice
	Count  int
	Buses  [MaxBuses]Bus
	// Room is the time in seconds in which the reverb dies away.
	Room float32
}

// Report is what has become of a plan.
type Report struct {
	Voices [MaxVoices]Progress
	// Peaks holds each bus's largest recent sample, before the limiter.
	Peaks [MaxBuses]float32
}

// Progress is how far one voice has come.
type Progress struct {
	ID      uint64
	Seconds float32
	// Ended is set once the voice is silent for good, so that its place can go to another.
	Ended bool
}

// Mixer makes the samples.
type Mixer struct {
	shared struct {
		sync.Mutex
		plan   Plan
		fresh  bool
		report Report
	}

	plan    Plan
	voices  [MaxVoices]playing
	buses   [MaxBuses]busState
	reverb  reverb
	limiter limiter
	tables  *sincTables
	// idle holds the decoders that no stream is using. Some voices fade out while MaxHeard others play.
	idle []*soundcodec.Decoder

	gathered  [2][maxStep*blockSize + taps + 1]float32
	resampled stereo
	out       stereo
	unread    int // samples at the end of out
}

// New returns a silent mixer.
func New() *Mixer {
	m := &Mixer{tables: makeTables()}
	decoders := make([]soundcodec.Decoder, 2*MaxHeard)
	for i := range decoders {
		m.idle = append(m.idle, &decoders[i])
	}
	m.limiter.gain = 1
	return m
}

// Exchange hands over a plan and fetches the latest report.
func (m *Mixer) Exchange(plan *Plan, report *Report) {
	m.shared.Lock()
	defer m.shared.Unlock()
	m.shared.plan.copy(plan)
	m.shared.fresh = true
	copy(report.Voices[:plan.Count], m.shared.report.Voices[:])
	report.Peaks = m.shared.report.Peaks
}

func (p *Plan) copy(from *Plan) {
	clear(p.Voices[from.Count:max(from.Count, p.Count)])
	p.Count, p.Buses, p.Room = copy(p.Voices[:], from.Voices[:from.Count]), from.Buses, from.Room
}

// Read fills samples with left and right in turn. One goroutine may call it at a time.
func (m *Mixer) Read(samples []float32) {
	for ; len(samples) >= 2; samples = samples[2:] {
		if m.unread == 0 {
			m.mixBlock()
			m.unread = blockSize
		}
		samples[0], samples[1] = m.out[0][blockSize-m.unread], m.out[1][blockSize-m.unread]
		m.unread--
	}
}

// meet takes a new plan and leaves a report, unless the game is busy with them just now.
func (m *Mixer) meet() {
	if !m.shared.TryLock() {
		return
	}
	defer m.shared.Unlock()
	for i := range m.plan.Count {
		m.shared.report.Voices[i] = m.voices[i].progress()
	}
	for i := range m.buses {
		m.shared.report.Peaks[i] = m.buses[i].peak
	}
	if m.shared.fresh {
		before := m.plan.Count
		m.plan.copy(&m.shared.plan)
		m.shared.fresh = false
		for i := range max(before, m.plan.Count) {
			m.follow(&m.voices[i], &m.plan.Voices[i])
		}
	}
}

func (m *Mixer) mixBlock() {
	m.meet()
	for i := range m.plan.Count {
		if v := &m.voices[i]; v.id != 0 && !v.ended {
			m.play(v, &m.plan.Voices[i])
		}
	}
	m.mixBuses()
	m.limiter.process(&m.out, &m.buses[0].samples)
	m.buses[0].samples = stereo{}
}
