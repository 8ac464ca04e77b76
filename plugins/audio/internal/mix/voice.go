package mix

import (
	"math"

	"rengine/engine/fmath"
	"rengine/internal/soundcodec"
)

const (
	// maxStep is the most samples of a clip that pass in one of the mixer's.
	maxStep = 8
	// glide is the share of the way to a new level, pitch or cutoff that one block goes.
	glide = 0.4
	// inaudible is a level that counts as zero: -100 dB.
	inaudible = 1e-5
)

// Voice is one playing of a clip. Its numbers are finite.
type Voice struct {
	// ID is new for each playing. Clip, Start and FadeIn count only when it changes.
	ID     uint64
	Clip   *Clip
	Start  float32 // seconds
	FadeIn float32 // seconds

	Bus int
	// Levels are those of the left and right. With both at zero the voice keeps time and costs almost nothing.
	Levels [2]float32
	// Mono plays the mean of a stereo clip's channels.
	Mono      bool
	Pitch     float32
	LowPass   float32 // Hz; 0 for none
	Loop      bool
	LoopStart float32 // seconds
	Paused    bool
	// Stop ends the voice after FadeOut seconds.
	Stop    bool
	FadeOut float32
}

// playing is the mixer's own state of a voice.
type playing struct {
	id       uint64
	clip     *Clip
	decoder  *soundcodec.Decoder // while a stream is heard
	position uint64              // grows without wrapping, so that the samples before a loop's start are its last
	loop     loop
	step     float64
	fade     float32 // from 0 to 1
	levels   [2]float32
	bus      int
	filter   lowPass
	ended    bool
}

// A loop is a part of a clip that repeats. Its end is the clip's.
type loop struct{ start, length int }

// place returns the sample of a clip that an unwrapped index stands for.
func (l loop) place(index int) int {
	if l.length > 0 && index >= l.start+l.length {
		return l.start + (index-l.start)%l.length
	}
	return index
}

func (p *playing) progress() Progress {
	if p.id == 0 {
		return Progress{}
	}
	at := min(p.loop.place(int(p.position>>fractionBits)), p.clip.Length)
	return Progress{p.id, float32(float64(at) / float64(p.clip.Rate)), p.ended}
}

func samplesIn(seconds float32, clip *Clip) int {
	return int(math.Round(float64(fmath.Clamp(seconds, 0, 2*soundcodec.MaxSeconds)) * float64(clip.Rate)))
}

// follow starts or frees a voice as a new plan says.
func (m *Mixer) follow(p *playing, v *Voice) {
	if p.id != v.ID {
		m.releaseDecoder(p)
		if *p = (playing{id: v.ID, clip: v.Clip, bus: v.Bus}); v.ID == 0 {
			return
		}
		p.position, p.step = uint64(samplesIn(v.Start, v.Clip))<<fractionBits, v.step()
		p.filter.start(v.LowPass)
		if v.FadeIn <= 0 {
			p.fade = 1
		}
		// From its beginning a sound keeps its attack. From anywhere else it must fade in.
		if p.position == 0 && p.fade == 1 && !v.Paused {
			p.levels = v.Levels
		}
	}
	var next loop
	if v.Loop {
		next.start = min(samplesIn(v.LoopStart, p.clip), p.clip.Length-1)
		next.length = p.clip.Length - next.start
	}
	if next != p.loop {
		index := int(p.position >> fractionBits)
		p.position -= uint64(index-p.loop.place(index)) << fractionBits
		p.loop = next
	}
}

func (v *Voice) step() float64 {
	return min(max(float64(v.Pitch)*float64(v.Clip.Rate)/Rate, 1.0/1024), maxStep)
}

func (m *Mixer) releaseDecoder(p *playing) {
	if p.decoder != nil {
		m.idle, p.decoder = append(m.idle, p.decoder), nil
	}
}

// play adds a block of a voice to its bus.
func (m *Mixer) play(p *playing, v *Voice) {
	from := p.levels
	p.approach(v)
	step := uint64(p.step*unitStep + 0.5)
	heard := from != [2]float32{} || p.levels != [2]float32{}
	if heard && p.clip.Streamed() && p.decoder == nil && len(m.idle) > 0 {
		p.decoder, m.idle = m.idle[len(m.idle)-1], m.idle[:len(m.idle)-1]
	}
	if heard && (p.decoder != nil || !p.clip.Streamed()) {
		sides := m.render(p, v, step)
		if p.bus != v.Bus {
			m.buses[p.bus].feed(sides, from, [2]float32{})
			from = [2]float32{}
		}
		m.buses[v.Bus].feed(sides, from, p.levels)
	}
	p.bus = v.Bus
	if heard || !v.Paused {
		p.advance(step * blockSize)
	}
	if p.ended = p.ended || v.Stop && p.levels == [2]float32{} && (p.fade == 0 || v.Paused); p.ended || !heard {
		m.releaseDecoder(p)
	}
}

// approach moves what is heard one block closer to what is wanted.
func (p *playing) approach(v *Voice) {
	if v.Stop {
		p.fade = max(p.fade-blockSeconds/max(v.FadeOut, blockSeconds), 0)
	} else if !v.Paused {
		p.fade = min(p.fade+blockSeconds/max(v.FadeIn, blockSeconds), 1)
	}
	// Two voices that cross-fade keep their power between them.
	share := p.fade
	if share < 1 {
		share = fmath.Sin(share * fmath.Pi / 2)
	}
	if v.Paused {
		share = 0
	}
	for side, level := range v.Levels {
		p.levels[side] = glideTo(p.levels[side], level*share)
	}
	if want := v.step(); math.Abs(want-p.step) > 1e-6 {
		p.step += (want - p.step) * glide
	} else {
		p.step = want
	}
}

func glideTo(level, want float32) float32 {
	if fmath.Abs(want-level) < inaudible {
		return want
	}
	return level + (want-level)*glide
}

func (p *playing) advance(by uint64) {
	p.position += by
	past := int(p.position>>fractionBits) - p.clip.Length - taps
	if past >= 0 && p.loop.length == 0 {
		p.ended = true
	} else if past >= 0 {
		p.position -= uint64(past-past%p.loop.length) << fractionBits
	}
}

// render returns the voice's next block for the left and the right, at the mixer's rate.
func (m *Mixer) render(p *playing, v *Voice, step uint64) [2]*block {
	fraction := p.position % unitStep
	in := m.gather(p, int(p.position>>fractionBits)-tapsBefore, int((fraction+step*(blockSize-1))>>fractionBits)+taps)
	channels := p.clip.Channels
	if channels == 2 && v.Mono {
		mean := m.gathered[0][:len(in[0])]
		for i, right := range in[1] {
			mean[i] = (in[0][i] + right) / 2
		}
		in[0], channels = mean, 1
	}
	for c := range channels {
		if step == unitStep && fraction == 0 {
			m.resampled[c] = block(in[c][tapsBefore:])
		} else {
			resample(&m.resampled[c], in[c], m.tables.forStep(p.step), fraction, step)
		}
	}
	p.filter.process(m.resampled[:channels], v.LowPass)
	return [2]*block{&m.resampled[0], &m.resampled[channels-1]}
}

// gather returns count samples from an unwrapped index on, with silence outside the clip.
func (m *Mixer) gather(p *playing, from, count int) (in [2][]float32) {
	clip := p.clip
	if at := p.loop.place(from); clip.samples != nil && at >= 0 && at+count <= clip.Length {
		for c, channel := range clip.samples {
			in[c] = channel[at : at+count]
		}
		return in
	}
	for c := range clip.Channels {
		in[c] = m.gathered[c][:count]
		clear(in[c])
	}
	for done := max(-from, 0); done < count; {
		at := p.loop.place(from + done)
		if at >= clip.Length {
			break
		}
		run := clip.Run(at, p.decoder)
		for c := range clip.Channels {
			copy(in[c][done:], run[c])
		}
		done += len(run[0])
	}
	return in
}
