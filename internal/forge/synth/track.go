// Package synth builds sounds in code, from notes and noise, and writes them as FLAC. It is for the
// programs that make this repository's assets. Every machine writes the same bytes.
package synth

import "rengine/engine/fmath"

// Track is a sound that is being built from notes.
type Track struct {
	rate    float32
	samples []float32
	peak    float32
	random  fmath.Rand
}

// New returns a silence of so many samples a second, which is at least one sample long.
// Once written, its largest sample is peak, from 0 to 1.
func New(rate, seconds, peak float32) *Track {
	return &Track{rate, make([]float32, max(fmath.ToInt(rate*seconds), 1)), peak, fmath.NewRand(1, "sounds")}
}

// Note rises for Attack seconds and dies away over Length. Its pitch slides from Hertz to End, if that is set.
type Note struct {
	At, Attack, Length float32
	Level              float32
	Hertz, End         float32
}

// play adds a wave, which is given the pitch in turns a sample. What runs past the track's end comes in at its start, as in a loop.
func (t *Track) play(n Note, wave func(pitch float32) float32) {
	first, count := fmath.ToInt(n.At*t.rate), fmath.ToInt(n.Length*t.rate)
	if n.End == 0 {
		n.End = n.Hertz
	}
	for i := range count {
		share := float32(i) / float32(count)
		rise := fmath.Smoothstep(0, max(n.Attack, 0.002), float32(i)/t.rate)
		fall := float32(fmath.Exp(float32(-4*share)) * fmath.Smoothstep(0, 0.3, 1-share))
		pitch := n.Hertz * fmath.Pow(n.End/n.Hertz, share) / t.rate
		t.samples[(first+i)%len(t.samples)] += float32(n.Level * rise * fall * wave(pitch))
	}
}

// Tone adds a sine.
func (t *Track) Tone(n Note) {
	var phase float32
	t.play(n, func(pitch float32) float32 {
		phase = fmath.Mod(phase+pitch, 1)
		return fmath.Sin(float32(fmath.Tau * phase))
	})
}

// Noise adds a hiss about the note's pitch, which must be under a sixth of the rate. Width runs from 0.1, nearly a whistle, to 1.4.
func (t *Track) Noise(n Note, width float32) {
	var low, band float32
	t.play(n, func(pitch float32) float32 {
		step := float32(2 * fmath.Sin(float32(fmath.Pi*pitch)))
		low += float32(step * band)
		band += float32(step * (t.random.Range(-1, 1) - low - float32(width*band)))
		return float32(band * fmath.Sqrt(width/step)) // as loud at any pitch and width
	})
}

// Overtone is a share of a note's pitch, of its level and of its length.
type Overtone struct{ Pitch, Level, Length float32 }

// Bell returns the overtones of a small bell.
func Bell() []Overtone {
	return []Overtone{{1, 1, 1}, {2, 0.35, 0.6}, {3.01, 0.18, 0.35}, {4.2, 0.08, 0.2}}
}

// Marimba returns the overtones of a tuned bar.
func Marimba() []Overtone { return []Overtone{{1, 1, 1}, {2, 0.08, 0.5}, {4, 0.2, 0.18}} }

// Wood returns the overtones of a knock.
func Wood() []Overtone {
	return []Overtone{{1, 1, 1}, {1.59, 0.7, 0.7}, {2.74, 0.5, 0.5}, {4.3, 0.25, 0.3}}
}

// Soft returns the overtones of a plucked string.
func Soft() []Overtone { return []Overtone{{1, 1, 1}, {2, 0.3, 0.8}, {3, 0.1, 0.6}} }

// Strike adds a note of an instrument.
func (t *Track) Strike(instrument []Overtone, n Note) {
	for _, o := range instrument {
		t.Tone(Note{n.At, n.Attack, float32(n.Length * o.Length), float32(n.Level * o.Level), float32(n.Hertz * o.Pitch), float32(n.End * o.Pitch)})
	}
}

// Rattle scatters stones over some seconds, thinning out.
func (t *Track) Rattle(from, seconds, level float32, stones int) {
	for range stones {
		late := t.random.Float32()
		at, hertz := from+float32(seconds*late*late), t.random.Range(500, 2600)
		t.Noise(Note{At: at, Length: t.random.Range(0.02, 0.06), Level: float32(level * (1.1 - late)), Hertz: hertz}, 0.35)
	}
}

// Key returns the pitch of a number of semitones above middle C.
func Key(semitones int) float32 { return float32(261.6256 * fmath.Pow(2, float32(semitones)/12)) }
