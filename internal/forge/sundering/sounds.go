package main

import "rengine/internal/forge/synth"

type note = synth.Note

// Samples a second. What has no high notes takes the lower, for a smaller file.
const (
	rate    = 22050
	lowRate = 11025
)

var sounds = []struct {
	name  string
	build func() *synth.Track
}{
	{"click", click}, {"refuse", refuse}, {"hit", hit}, {"bolt", bolt}, {"dig", dig}, {"crash", crash}, {"blast", blast},
	{"breaker", breakerCast}, {"mason", masonCast}, {"anchor", anchorCast}, {"gale", galeCast},
	{"death", death}, {"level", levelUp}, {"horn", horn}, {"victory", victory}, {"defeat", defeat}, {"music", music},
}

// Instruments.
var (
	anvil  = []synth.Overtone{{Pitch: 1, Level: 1, Length: 1}, {Pitch: 2.41, Level: 0.6, Length: 0.7}, {Pitch: 3.87, Level: 0.4, Length: 0.4}}
	brassy = []synth.Overtone{{Pitch: 1, Level: 1, Length: 1}, {Pitch: 2, Level: 0.7, Length: 1}, {Pitch: 3, Level: 0.45, Length: 0.9}, {Pitch: 4, Level: 0.25, Length: 0.8}, {Pitch: 5, Level: 0.12, Length: 0.6}}
)

func click() *synth.Track {
	t := synth.New(rate, 0.08, 0.3)
	t.Strike(synth.Wood(), note{Length: 0.08, Level: 1, Hertz: 720, End: 640})
	return t
}

func refuse() *synth.Track {
	t := synth.New(rate, 0.24, 0.3)
	t.Strike(synth.Soft(), note{Length: 0.1, Level: 1, Hertz: 196})
	t.Strike(synth.Soft(), note{At: 0.09, Length: 0.15, Level: 1, Hertz: 147})
	return t
}

func hit() *synth.Track {
	t := synth.New(rate, 0.2, 0.5)
	t.Tone(note{Length: 0.12, Level: 1, Hertz: 190, End: 80})
	t.Noise(note{Length: 0.07, Level: 1.2, Hertz: 2200, End: 700}, 1)
	t.Strike(anvil, note{Length: 0.2, Level: 0.2, Hertz: 880})
	return t
}

func bolt() *synth.Track {
	t := synth.New(rate, 0.4, 0.45)
	t.Strike(anvil, note{Length: 0.4, Level: 1, Hertz: 1300, End: 180})
	t.Noise(note{Length: 0.25, Level: 0.6, Hertz: 3000, End: 800}, 0.4)
	return t
}

func dig() *synth.Track {
	t := synth.New(rate, 0.45, 0.55)
	t.Tone(note{Length: 0.18, Level: 0.8, Hertz: 115, End: 52})
	t.Rattle(0, 0.38, 1, 24)
	return t
}

func crash() *synth.Track {
	t := synth.New(rate, 1.3, 0.8)
	t.Noise(note{Length: 1.3, Level: 1.8, Hertz: 230, End: 60}, 1.2)
	t.Rattle(0, 1.15, 0.6, 60)
	t.Tone(note{Length: 0.5, Level: 0.9, Hertz: 76, End: 34})
	return t
}

func blast() *synth.Track {
	t := synth.New(lowRate, 2.2, 0.9)
	t.Noise(note{Length: 0.4, Level: 1.6, Hertz: 1700, End: 250}, 1.2)
	t.Noise(note{Attack: 0.03, Length: 2.2, Level: 2.2, Hertz: 280, End: 45}, 1.3)
	t.Tone(note{Length: 1, Level: 1.1, Hertz: 95, End: 26})
	return t
}

func breakerCast() *synth.Track {
	t := synth.New(rate, 0.7, 0.75)
	t.Tone(note{Length: 0.5, Level: 1.2, Hertz: 140, End: 40})
	t.Strike(anvil, note{Length: 0.7, Level: 0.45, Hertz: 233, End: 220})
	t.Noise(note{Length: 0.3, Level: 1.2, Hertz: 1500, End: 200}, 1.2)
	return t
}

func masonCast() *synth.Track {
	t := synth.New(rate, 0.7, 0.6)
	t.Noise(note{Attack: 0.08, Length: 0.7, Level: 1, Hertz: 120, End: 420}, 0.7)
	for i, hertz := range []float32{196, 262, 330} {
		t.Strike(synth.Wood(), note{At: float32(i) / 11, Length: 0.25, Level: 0.7, Hertz: hertz})
	}
	return t
}

func anchorCast() *synth.Track {
	t := synth.New(lowRate, 1, 0.65)
	t.Strike(brassy, note{Attack: 0.04, Length: 1, Level: 1, Hertz: 147, End: 49})
	t.Strike(brassy, note{Attack: 0.04, Length: 1, Level: 0.8, Hertz: 152, End: 52})
	t.Strike(anvil, note{Length: 0.6, Level: 0.4, Hertz: 392})
	return t
}

func galeCast() *synth.Track {
	t := synth.New(rate, 0.9, 0.55)
	t.Noise(note{Attack: 0.18, Length: 0.9, Level: 1, Hertz: 450, End: 2400}, 0.3)
	t.Noise(note{Attack: 0.1, Length: 0.8, Level: 0.8, Hertz: 1200, End: 350}, 0.9)
	return t
}

func death() *synth.Track {
	t := synth.New(lowRate, 1.4, 0.6)
	t.Strike(anvil, note{Length: 1.4, Level: 1, Hertz: 147, End: 139})
	t.Tone(note{Length: 0.4, Level: 1, Hertz: 110, End: 45})
	return t
}

func levelUp() *synth.Track {
	t := synth.New(rate, 0.8, 0.4)
	for i, semitones := range []int{14, 21, 26} {
		t.Strike(synth.Bell(), note{At: float32(i) / 12, Length: 0.6, Level: 1, Hertz: synth.Key(semitones)})
	}
	return t
}

// fanfare plays a call, and then holds a chord.
func fanfare(step float32, call, chord []int) *synth.Track {
	end := float32(step * float32(len(call)))
	t := synth.New(lowRate, end+2, 0.55)
	for i, semitones := range call {
		t.Strike(brassy, note{At: float32(step * float32(i)), Attack: 0.04, Length: 2.5 * step, Level: 1, Hertz: synth.Key(semitones)})
	}
	for _, semitones := range chord {
		t.Strike(brassy, note{At: end, Attack: 0.08, Length: 2, Level: 0.7, Hertz: synth.Key(semitones)})
	}
	return t
}

func horn() *synth.Track    { return fanfare(0.3, []int{-10}, []int{-10, -3}) }
func victory() *synth.Track { return fanfare(0.2, []int{-3, 2, 6}, []int{-10, 2, 6, 9}) }
func defeat() *synth.Track  { return fanfare(0.4, []int{2, 0, -2}, []int{-22, -10, -7, -3}) }

// music is eight bars in D minor that loop, over a slow drum.
func music() *synth.Track {
	const eighth, bar = 0.375, 3
	t := synth.New(lowRate, 8*bar, 0.35)
	d, bFlat, f, c, a := [3]int{-10, -3, 5}, [3]int{-14, -2, 5}, [3]int{-7, 0, 9}, [3]int{-12, -5, 4}, [3]int{-15, -3, 4}
	for i, chord := range [8][3]int{d, d, bFlat, c, d, f, bFlat, a} {
		start := float32(float32(i) * bar)
		for _, semitones := range chord {
			t.Strike(synth.Soft(), note{At: start, Attack: 0.9, Length: 2 * bar, Level: 0.5, Hertz: synth.Key(semitones)})
		}
		for step, voice := range []int{0, 1, 2, 1, 0, 2, 1, 2} {
			when := start + float32(float32(step)*eighth)
			t.Strike(synth.Marimba(), note{At: when, Attack: 0.005, Length: 0.8, Level: 0.2, Hertz: synth.Key(chord[voice] + 12)})
			if step%3 == 0 {
				t.Tone(note{At: when, Length: 0.5, Level: 0.5, Hertz: 95, End: 48})
			}
		}
	}
	return t
}
