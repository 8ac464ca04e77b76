package audio_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/testsound"
	"rengine/plugins/audio"
)

// limiterDelay is how many samples late the output is.
const limiterDelay = 256

func TestSoundAtTheMixersRatePassesUnchanged(t *testing.T) {
	g := start(t, checked)
	left, right := testsound.Tone(rate, 1000, 5000, 0.5), testsound.Tone(rate, 1000, 300, 0.5)
	g.mixer.Play(audio.Source{Sound: g.sound(rate, left, right)})
	gotLeft, gotRight := g.listen(4)
	for side, pair := range [][2][]float32{{left, gotLeft}, {right, gotRight}} {
		if want := slices.Concat(make([]float32, limiterDelay), pair[0], make([]float32, 4*frameSamples-1000-limiterDelay)); !slices.Equal(pair[1], want) {
			t.Errorf("side %d differs", side)
		}
	}
}

func TestResamplingIsClean(t *testing.T) {
	for _, c := range []struct {
		rate         int
		hertz, pitch float64
	}{{44100, 1000, 1}, {44100, 14000, 1}, {22050, 6000, 1}, {8000, 1000, 1}, {48000, 3000, 0.37}, {44100, 2000, 2.5}} {
		g := start(t, checked)
		g.spawn(audio.Source{Sound: g.sound(c.rate, testsound.Tone(c.rate, c.rate/10, c.hertz, 0.5)), Pitch: float32(c.pitch), Loop: true})
		left, _ := g.settled()
		level, purity := testsound.Fit(left, rate, c.hertz*c.pitch)
		t.Logf("%+v: %.1f dB", c, purity)
		if math.Abs(level-0.5) > 0.01 || purity < 70 {
			t.Errorf("%+v: the level is %.3f, and the rest is %.1f dB below it", c, level, purity)
		}
	}
}

func TestRaisedPitchDoesNotFoldBack(t *testing.T) {
	g := start(t, checked)
	g.spawn(audio.Source{Sound: g.tone(20000, 0.5), Pitch: 2, Loop: true})
	if left, _ := g.settled(); testsound.Peak(left) > 0.001 {
		t.Errorf("40 kHz is heard at %v", testsound.Peak(left))
	}
}

func TestNoChangeClicks(t *testing.T) {
	g := start(t, checked)
	source := audio.Source{Sound: g.tone(53, 0.4), Loop: true}
	entity := g.spawn(source)
	heard := g.left(3)
	for _, step := range []struct {
		name   string
		change func()
	}{
		{"a lower gain", func() { source.Gain = -30 }},
		{"a higher gain", func() { source.Gain = 0 }},
		{"a pause", func() { source.Paused = true }},
		{"going on", func() { source.Paused = false }},
		{"a seek", func() { source.Start = 0.505 }},
		{"a restart", func() { g.mixer.Restart(entity) }},
		{"another sound", func() { source.Sound = g.tone(41, 0.4) }},
		{"another pitch", func() { source.Pitch = 1.3 }},
		{"a low-pass", func() { g.mixer.Bus(audio.Effects).LowPass = 300 }},
		{"no low-pass", func() { g.mixer.Bus(audio.Effects).LowPass = 0 }},
		{"muting", func() { g.mixer.Bus(audio.Master).Mute = true }},
		{"unmuting", func() { g.mixer.Bus(audio.Master).Mute = false }},
		{"another bus", func() { g.mixer.Bus(audio.Music).Volume, source.Bus = 0.3, audio.Music }},
		{"the first bus", func() { source.Bus = "" }},
		{"losing its voice", func() { g.mixer.Voices = 0 }},
		{"getting it back", func() { g.mixer.Voices = 1 }},
		{"removal", func() { g.destroy(entity) }},
	} {
		step.change()
		g.insert(entity, source)
		heard = append(heard[len(heard)-1:], g.left(21)...)
		for i := 1; i < len(heard); i++ {
			// The tone itself moves by up to 0.003 a sample.
			if jump := fmath.Abs(heard[i] - heard[i-1]); jump > 0.006 {
				t.Fatalf("%s jumps by %v", step.name, jump)
			}
		}
	}
	g.near("what is left", testsound.Peak(g.left(1)), 0, 0)
}

func TestCrossFadeKeepsItsPower(t *testing.T) {
	g := start(t, checked)
	music := g.spawn(audio.Source{Sound: g.tone(400, 0.5), Loop: true})
	g.listen(5)
	g.insert(music, audio.Source{Sound: g.tone(700, 0.5), Loop: true, Fade: 1})
	g.listen(46)
	middle := g.left(10)
	for _, hertz := range []float64{400, 700} {
		level, _ := testsound.Fit(middle, rate, hertz)
		g.near(fmt.Sprint("halfway, ", hertz, " Hz"), level, 0.5/math.Sqrt2, 0.02)
	}
	g.listen(45)
	g.wantLevel("the old one afterwards", 400, 0)
}

func TestLoopGoesBackToItsStartAndEndsWhenCleared(t *testing.T) {
	g := start(t, checked)
	source := audio.Source{Sound: g.sound(rate, slices.Concat(testsound.Tone(rate, rate/10, 300, 0.5), testsound.Tone(rate, rate/20, 1000, 0.5))), Loop: true, LoopStart: 0.1}
	entity := g.spawn(source)
	left, _ := g.settled()
	if _, purity := testsound.Fit(left, rate, 1000); purity < 100 {
		t.Errorf("the loop is %.0f dB pure", purity)
	}
	if seconds, ended := g.mixer.Progress(entity); seconds < 0.1 || seconds > 0.15 || ended {
		t.Errorf("it is at %v s, and ended is %v", seconds, ended)
	}
	source.Loop = false
	g.insert(entity, source)
	g.wantLevel("after its last time round", 1000, 0)
	if _, ended := g.mixer.Progress(entity); !ended {
		t.Error("it has not ended")
	}
	g.mixer.Restart(entity)
	g.near("the pitch after a restart", testsound.Pitch(g.left(9), rate), 300, 1)
}

func TestStreamPlaysWhatADecodedSoundDoes(t *testing.T) {
	const slow = 8000
	g := start(t, checked)
	samples := testsound.Tone(slow, 11*slow, 500, 0.5)
	file := g.write("assets/music.wav", testsound.WAV(testsound.Format{Rate: slow, Bits: 16}, samples, testsound.Tone(slow, len(samples), 200, 0.3)))
	music := g.spawn(audio.Source{Sound: file, Loop: true, Start: 10.7})
	left, right := g.settled() // the seam is in the middle of this
	for hertz, side := range map[float64][]float32{500: left, 200: right} {
		if _, purity := testsound.Fit(side, rate, hertz); purity < 35 {
			t.Errorf("%v Hz is %.0f dB pure", hertz, purity)
		}
	}
	seconds, _ := g.mixer.Progress(music)
	g.near("the place after going round", float64(seconds), 0.04, 0.02)
	sound, _ := asset.Get(asset.From(g.app), file)
	g.near("a peak of its waveform", float64(sound.Peaks(7)[6]), 0.5, 0.02)
}

func TestSavedFileTakesOverAndBrokenOneIsReported(t *testing.T) {
	g := start(t, checked)
	wav := func(hertz float64) []byte {
		return testsound.WAV(testsound.Format{Rate: 8000, Bits: 16}, testsound.Tone(8000, 32000, hertz, 0.5))
	}
	const name = "assets/Grüne Wiese.WAV"
	entity := g.spawn(audio.Source{Sound: g.write(name, []byte("RIFF"))})
	g.mixer.Play(audio.Source{Sound: asset.Named[audio.Sound]("assets/absent.wav")})
	g.near("what broken files play", testsound.Peak(g.left(5)), 0, 0)
	if log := g.log.String(); strings.Count(log, "Wiese.WAV: the file is cut short") != 1 || strings.Count(log, "\n") != 2 {
		t.Errorf("the log is:\n%s", log)
	}
	g.write(name, wav(400))
	g.wantLevel("the mended file", 400, 0.5)
	g.write(name, wav(700))
	g.wantLevel("the new file", 700, 0.5)
	g.write(name, nil)
	g.wantLevel("the last good file", 700, 0.5)
	seconds, _ := g.mixer.Progress(entity)
	g.near("the place, which is kept", float64(seconds), 1.03, 0.04)
}

func TestOddNumbersNeverReachTheOutput(t *testing.T) {
	g := start(t, checked)
	tone := g.tone(400, 0.5)
	for _, odd := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), -3, 1e38, 1e-38} {
		source := audio.Source{Sound: tone, Gain: odd, Pitch: odd, Vary: odd, Start: odd, Fade: odd, LoopStart: odd, Loop: true, Near: odd, Far: odd, Doppler: odd}
		g.spawn(source)
		g.mixer.PlayAt(source, fmath.V3(1, 0, 0))
		g.mixer.PlayAt(audio.Source{Sound: tone, Doppler: 1}, fmath.V3(odd, odd, 0))
		*g.mixer.Bus(audio.Effects) = audio.Bus{Name: audio.Effects, Volume: 1, Gain: odd, LowPass: odd, Reverb: odd, DuckedBy: audio.Effects, Duck: odd}
		g.mixer.Room = odd
		if peak := testsound.Peak(g.left(5)); !(peak <= 1) {
			t.Fatalf("with %v a sample is %v", odd, peak)
		}
	}
	if _, err := audio.NewSound(rate, []float32{0, float32(math.NaN())}); err == nil || !strings.Contains(err.Error(), "sample 1") {
		t.Errorf("a sound with a NaN gives %v", err)
	}
}

func TestEditorPlaysOnlyWhatItAsksFor(t *testing.T) {
	g := start(t, engine.Config{Authoring: true})
	g.spawn(audio.Source{Sound: g.tone(400, 0.5), Loop: true})
	g.mixer.Play(audio.Source{Sound: g.tone(700, 0.3)})
	g.wantLevel("a scene's source", 400, 0)
	g.wantLevel("a preview", 700, 0.3)
}
