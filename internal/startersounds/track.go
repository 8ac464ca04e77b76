package main

import "rengine/engine/fmath"

// A track is a sound that is being built from notes.
type track struct {
	rate    float32
	samples []float32
	peak    float32
	random  fmath.Rand
}

func newTrack(rate, seconds, peak float32) *track {
	return &track{rate, make([]float32, fmath.ToInt(rate*seconds)), peak, fmath.NewRand(1, "sounds")}
}

// A note rises for attack seconds and dies away over length. Its pitch slides from hertz to end, if that is set.
type note struct {
	at, attack, length float32
	level              float32
	hertz, end         float32
}

// play adds a wave, which is given the pitch in turns a sample. What runs past the track's end comes in at its start, as in a loop.
func (t *track) play(n note, wave func(pitch float32) float32) {
	first, count := fmath.ToInt(n.at*t.rate), fmath.ToInt(n.length*t.rate)
	if n.end == 0 {
		n.end = n.hertz
	}
	for i := range count {
		share := float32(i) / float32(count)
		rise := fmath.Smoothstep(0, max(n.attack, 0.002), float32(i)/t.rate)
		fall := float32(fmath.Exp(float32(-4*share)) * fmath.Smoothstep(0, 0.3, 1-share))
		pitch := n.hertz * fmath.Pow(n.end/n.hertz, share) / t.rate
		t.samples[(first+i)%len(t.samples)] += float32(n.level * rise * fall * wave(pitch))
	}
}

func (t *track) tone(n note) {
	var phase float32
	t.play(n, func(pitch float32) float32 {
		phase = fmath.Mod(phase+pitch, 1)
		return fmath.Sin(float32(fmath.Tau * phase))
	})
}

// noise is a hiss about the note's pitch. Width runs from 0.1, nearly a whistle, to 1.4.
func (t *track) noise(n note, width float32) {
	var low, band float32
	t.play(n, func(pitch float32) float32 {
		step := float32(2 * fmath.Sin(float32(fmath.Pi*pitch)))
		low += float32(step * band)
		band += float32(step * (t.random.Range(-1, 1) - low - float32(width*band)))
		return float32(band * fmath.Sqrt(width/step)) // as loud at any pitch and width
	})
}

// An overtone is a share of a note's pitch, of its level and of its length.
type overtone struct{ pitch, level, length float32 }

var (
	bell    = []overtone{{1, 1, 1}, {2, 0.35, 0.6}, {3.01, 0.18, 0.35}, {4.2, 0.08, 0.2}}
	marimba = []overtone{{1, 1, 1}, {2, 0.08, 0.5}, {4, 0.2, 0.18}}
	wood    = []overtone{{1, 1, 1}, {1.59, 0.7, 0.7}, {2.74, 0.5, 0.5}, {4.3, 0.25, 0.3}}
	soft    = []overtone{{1, 1, 1}, {2, 0.3, 0.8}, {3, 0.1, 0.6}}
)

func (t *track) strike(instrument []overtone, n note) {
	for _, o := range instrument {
		t.tone(note{n.at, n.attack, float32(n.length * o.length), float32(n.level * o.level), float32(n.hertz * o.pitch), float32(n.end * o.pitch)})
	}
}

// key returns the pitch of a number of semitones above middle C.
func key(semitones int) float32 { return float32(261.6256 * fmath.Pow(2, float32(semitones)/12)) }
