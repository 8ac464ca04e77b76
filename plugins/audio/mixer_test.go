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
	"rengine/plugins/physics"
	"rengine/plugins/render"
)

func TestBusesScaleAndFilter(t *testing.T) {
	g := start(t, checked)
	g.spawn(audio.Source{Sound: g.tone(2000, 0.5), Loop: true, Bus: "engines", Gain: audio.Gain(0.8)})
	g.wantLevel("on a bus that is missing", 2000, 0.4)
	if strings.Count(g.log.String(), "engines") != 1 {
		t.Errorf("the log is:\n%s", &g.log)
	}
	g.mixer.Bus("engines").Volume = 0.5
	g.wantLevel("at half the slider", 2000, 0.1)
	g.near("the meter", float64(g.mixer.Level("engines")), 0.1, 0.01)
	g.mixer.Bus(audio.Master).Gain = 6.02
	slices.Reverse(g.mixer.Buses)
	g.wantLevel("with the master doubled", 2000, 0.2)
	g.mixer.Bus("engines").LowPass = 1000
	g.wantLevel("an octave above the cutoff", 2000, 0.2/math.Sqrt(17))
	g.mixer.Bus("engines").Mute = true
	g.wantLevel("muted", 2000, 0)
}

func TestSpeechDucksMusic(t *testing.T) {
	g := start(t, checked)
	g.spawn(audio.Source{Sound: g.tone(400, 0.4), Loop: true, Bus: audio.Music})
	g.mixer.Play(audio.Source{Sound: g.sound(rate, testsound.Tone(rate, rate/2, 700, 0.2)), Bus: audio.Speech})
	g.wantLevel("music under speech", 400, 0.4/math.Sqrt(10))
	g.listen(220)
	g.wantLevel("music afterwards", 400, 0.4)
}

func TestPauseHoldsEffectsAndNotMusic(t *testing.T) {
	g := start(t, checked)
	g.spawn(audio.Source{Sound: g.tone(400, 0.4), Loop: true, Bus: audio.Music})
	effect := g.spawn(audio.Source{Sound: g.tone(700, 0.4)})
	g.app.SetPaused(true)
	g.wantLevel("an effect", 700, 0)
	g.wantLevel("music", 400, 0.4)
	g.app.SetPaused(false)
	g.wantLevel("the effect afterwards", 700, 0.4)
	seconds, _ := g.mixer.Progress(effect)
	g.near("its place", float64(seconds), 0.34, 0.02)
}

func TestReverbDiesAwayInItsTime(t *testing.T) {
	g := start(t, checked)
	g.mixer.Room, g.mixer.Bus(audio.Effects).Reverb = 1, 1
	g.mixer.Play(audio.Source{Sound: g.sound(rate, testsound.Tone(rate, 240, 400, 0.5))})
	g.listen(20)
	power := func() (sum float64) {
		for _, sample := range g.left(50) {
			sum += float64(sample * sample)
		}
		return sum
	}
	g.near("the fall in half a second, in dB", 10*math.Log10(power()/power()), 30, 3)
	g.listen(150)
	g.near("what is left", testsound.Peak(g.left(1)), 0, 0)
}

func TestLimiterTurnsDownAndDoesNotClip(t *testing.T) {
	g := start(t, checked)
	loud := g.spawn(audio.Source{Sound: g.tone(400, 1), Loop: true, Gain: 20})
	g.near("the first peak", testsound.Peak(g.left(5)), 0.98, 0.001)
	left, _ := g.settled()
	if level, purity := testsound.Fit(left, rate, 400); level < 0.95 || purity < 60 {
		t.Errorf("the level is %v, and %.0f dB pure", level, purity)
	}
	g.destroy(loud)
	g.spawn(audio.Source{Sound: g.tone(700, 0.5), Loop: true})
	g.listen(80)
	g.wantLevel("a later sound", 700, 0.5)
}

func TestVoicesGoByPriorityAndThenLoudness(t *testing.T) {
	g := start(t, checked)
	g.mixer.Voices = 2
	urgent := g.spawn(audio.Source{Sound: g.tone(300, 0.3), Loop: true, Gain: -20, Priority: 1})
	g.spawn(audio.Source{Sound: g.tone(400, 0.3), Loop: true})
	waiting := g.spawn(audio.Source{Sound: g.sound(rate, testsound.Tone(rate, 3*rate, 500, 0.3)), Gain: -6.02})
	g.spawn(audio.Source{Sound: g.tone(600, 0.3), Loop: true, Priority: 9, Spatial: true}, at(500, 0, 0))
	for hertz, want := range map[float64]float64{300: 0.03, 400: 0.3, 500: 0} {
		g.wantLevel(fmt.Sprint(hertz, " Hz"), hertz, want)
	}
	g.destroy(urgent)
	g.wantLevel("the one that waited", 500, 0.15)
	seconds, _ := g.mixer.Progress(waiting)
	g.near("its place, since it kept time", float64(seconds), 1.39, 0.02)
}

func TestImportantSoundGetsInPastTheLimit(t *testing.T) {
	g := start(t, checked)
	hum := audio.Source{Sound: g.tone(400, 0.001), Loop: true}
	for range 1100 {
		g.spawn(hum)
	}
	g.listen(2)
	g.mixer.Play(audio.Source{Sound: g.tone(700, 0.3), Priority: 1})
	g.wantLevel("the important sound", 700, 0.3)
	if want := (engine.Budget{Name: "sounds playing", Used: 1101, Limit: 1024}); !slices.Contains(g.app.Budgets(), want) {
		t.Errorf("the budgets are %v", g.app.Budgets())
	}
}

func TestListenerIsTheCameraUnlessThereIsOne(t *testing.T) {
	g := start(t, checked)
	g.spawn(audio.Source{Sound: g.tone(400, 0.3), Loop: true, Spatial: true}, at(100, 0, 0))
	g.spawn(render.Camera{}, at(100, 0, 10))
	g.spawn(render.Camera{Order: 1, Viewport: render.Viewport{Width: 0.2, Height: 0.2}}, at(0, 0, 0))
	g.wantLevel("from the main camera", 400, 0.15)
	hero := g.spawn(engine.DrawTransform{}, at(100, 0, 4))
	g.spawn(audio.Listener{At: hero}, engine.ViewTransform{Rotation: fmath.QuatAxisAngle(fmath.Up(), -fmath.Pi/2)})
	g.wantLevel("on the left of a hero, facing +X", 400, 0.3*math.Sqrt(1.92))
}

func TestDopplerFollowsTheClosedForm(t *testing.T) {
	for name, c := range map[string]struct{ source, listener, want float32 }{
		"a source that nears":   {40, 0, 343.0 / 303},
		"a source that leaves":  {-40, 0, 343.0 / 383},
		"a listener that nears": {0, -40, 383.0 / 343},
		"both in step":          {40, 40, 1},
	} {
		g := start(t, checked)
		source := g.spawn(audio.Source{Sound: g.tone(1000, 0.5), Loop: true, Spatial: true, Far: 1000, Doppler: 1})
		listener := g.spawn(audio.Listener{})
		var heard []float32
		for frame := range 50 {
			g.insert(source, at(0, 0, -100+c.source*float32(frame)/100))
			g.insert(listener, at(0, 0, c.listener*float32(frame)/100))
			heard = g.left(1)
		}
		g.near(name, testsound.Pitch(heard, rate), 1000*float64(c.want), 1)
	}
}

func TestWallMufflesOnlyWhatIsOccludable(t *testing.T) {
	wall := func(app *engine.App) {
		app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
			commands.Spawn(engine.At(fmath.V3(0, 0, -2)), physics.Box(fmath.V3(4, 4, 0.2)))
		}))
	}
	g := start(t, checked, wall)
	g.listen(2)
	g.mixer.PlayAt(audio.Source{Sound: g.sound(rate, testsound.Tone(rate, 900, 9000, 0.3)), Occludable: true}, fmath.V3(0, 0, -4))
	g.near("a shot behind the wall, from its first sample", testsound.Peak(g.left(5)), 0, 0.01)
	g.spawn(audio.Source{Sound: g.tone(5000, 0.3), Loop: true, Spatial: true}, at(0, 0, -4))
	low := g.spawn(audio.Source{Sound: g.tone(100, 0.3), Loop: true, Spatial: true, Occludable: true}, at(0, 0, -4))
	g.wantLevel("what is not occludable", 5000, 0.3)
	g.wantLevel("a low tone behind the wall", 100, 0.3*math.Pow(10, -9.0/20))
	g.insert(low, at(0, 0, 4))
	g.wantLevel("the same in the open", 100, 0.3)
}

// crowd starts positional loops at 44.1 kHz, each at its own pitch, with reverb. Every eighth is behind a wall.
func crowd(t testing.TB, voices int) *game {
	g := start(t, engine.Config{Workers: 1}, func(app *engine.App) {
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, mixer *audio.Mixer) {
			mixer.Occlude(func(audio.Ray) float32 { return 1 })
		}))
	})
	g.mixer.Voices, g.mixer.Bus(audio.Effects).Reverb = 256, 0.3
	var sounds []asset.Handle[audio.Sound]
	for i := range 16 {
		sounds = append(sounds, g.sound(44100, testsound.Tone(44100, 44100, float64(200+90*i), 0.1)))
	}
	for i := range voices {
		sin, cos := fmath.SinCos(float32(i))
		g.spawn(audio.Source{Sound: sounds[i%16], Loop: true, Vary: 0.2, Start: float32(i) / 200, Spatial: true, Doppler: 1, Occludable: i%8 == 0}, at(20*sin, 0, 20*cos))
	}
	g.listen(30)
	if !slices.Contains(g.app.Budgets(), engine.Budget{Name: "sounds in earshot", Used: voices, Limit: 256}) {
		t.Fatalf("the budgets are %v", g.app.Budgets())
	}
	return g
}

func TestReadingAllocatesNothing(t *testing.T) {
	g := crowd(t, 128)
	music := g.write("assets/music.wav", testsound.WAV(testsound.Format{Rate: 4000, Bits: 16}, testsound.Tone(4000, 44000, 200, 0.3)))
	g.spawn(audio.Source{Sound: music})
	g.must(g.app.Draw())
	samples := make([]float32, rate/5)
	// The run that warms up must not be the one in which the stream starts.
	warm := false
	allocations := testing.AllocsPerRun(1, func() {
		if warm {
			g.output.Read(samples)
		}
		warm = true
	})
	if allocations != 0 {
		t.Errorf("it allocates %v times", allocations)
	}
}

// The target is 50 times faster than real time, with no allocation.
func Benchmark128PositionalVoices(b *testing.B) {
	g, samples := crowd(b, 128), make([]float32, 2*frameSamples)
	b.ReportAllocs()
	for b.Loop() {
		g.output.Read(samples)
	}
	b.ReportMetric(float64(b.N)/100/b.Elapsed().Seconds(), "x-real-time")
}
