package main

import "rengine/internal/forge/synth"

type note = synth.Note

const rate = 44100

func click() *synth.Track {
	t := synth.New(rate, 0.07, 0.3)
	t.Strike(synth.Marimba(), note{Length: 0.07, Level: 1, Hertz: 1250, End: 1050})
	return t
}

func jump() *synth.Track {
	t := synth.New(rate, 0.22, 0.4)
	t.Strike(synth.Soft(), note{Attack: 0.012, Length: 0.22, Level: 1, Hertz: 260, End: 780})
	t.Noise(note{Attack: 0.01, Length: 0.12, Level: 0.15, Hertz: 900, End: 2400}, 1)
	return t
}

func land() *synth.Track {
	t := synth.New(rate, 0.2, 0.6)
	t.Tone(note{Length: 0.18, Level: 1, Hertz: 150, End: 55})
	t.Noise(note{Length: 0.2, Level: 0.7, Hertz: 800, End: 250}, 1.2)
	return t
}

func gem() *synth.Track {
	t := synth.New(rate, 0.9, 0.45)
	t.Strike(synth.Bell(), note{Length: 0.3, Level: 0.7, Hertz: synth.Key(19)})
	t.Strike(synth.Bell(), note{At: 0.075, Length: 0.8, Level: 1, Hertz: synth.Key(24)})
	return t
}

func win() *synth.Track {
	t := synth.New(rate, 2.3, 0.55)
	for i, semitones := range []int{7, 12, 16, 19} {
		t.Strike(synth.Bell(), note{At: float32(i) / 9, Length: 0.6, Level: 0.8, Hertz: synth.Key(semitones)})
	}
	for _, semitones := range []int{0, 12, 16, 19, 24} {
		t.Strike(synth.Bell(), note{At: 0.52, Length: 1.75, Level: 0.55, Hertz: synth.Key(semitones)})
	}
	return t
}

func throw() *synth.Track {
	t := synth.New(rate, 0.32, 0.4)
	t.Noise(note{Attack: 0.07, Length: 0.32, Level: 1, Hertz: 1900, End: 450}, 0.45)
	t.Tone(note{Length: 0.09, Level: 0.25, Hertz: 240, End: 110})
	return t
}

func knock() *synth.Track {
	t := synth.New(rate, 0.2, 0.7)
	t.Strike(synth.Wood(), note{Length: 0.2, Level: 1, Hertz: 230, End: 215})
	t.Noise(note{Length: 0.03, Level: 1.5, Hertz: 1800}, 1.2)
	return t
}

// music is eight bars in C that loop.
func music() *synth.Track {
	const eighth, bar, rest = 0.3, 2.4, -99
	t := synth.New(22050, 8*bar, 0.35)
	c, aMinor, f, g := [4]int{-12, -5, 0, 4}, [4]int{-15, -8, -3, 0}, [4]int{-19, -7, -3, 0}, [4]int{-17, -5, -1, 2}
	tune := [8][8]int{
		{16, rest, 19, rest, 16, 14, 12, rest}, {12, rest, 16, rest, 9, rest, rest, rest},
		{9, rest, 12, 14, 12, rest, 9, rest}, {7, rest, 11, rest, 14, rest, rest, rest},
		{16, rest, 19, rest, 21, 19, 16, rest}, {21, rest, 16, rest, 12, rest, 16, rest},
		{17, rest, 16, 12, 9, rest, 12, rest}, {14, rest, 11, rest, 7, rest, 14, rest},
	}
	for i, chord := range [8][4]int{c, aMinor, f, g, c, aMinor, f, g} {
		t.Strike(synth.Soft(), note{At: float32(float32(i) * bar), Attack: 0.03, Length: 1.2 * bar, Level: 0.7, Hertz: synth.Key(chord[0])})
		for step, semitones := range tune[i] {
			at := float32(float32(8*i+step) * eighth)
			t.Strike(synth.Marimba(), note{At: at, Attack: 0.004, Length: 0.7, Level: 0.3, Hertz: synth.Key(chord[[4]int{1, 2, 3, 2}[step%4]])})
			if semitones != rest {
				t.Strike(synth.Marimba(), note{At: at, Attack: 0.004, Length: 1.2, Level: 0.6, Hertz: synth.Key(semitones)})
				t.Tone(note{At: at + 1.5*eighth, Attack: 0.02, Length: 1, Level: 0.12, Hertz: synth.Key(semitones)}) // an echo
			}
		}
	}
	return t
}

func dig() *synth.Track {
	t := synth.New(rate, 0.35, 0.55)
	t.Tone(note{Length: 0.14, Level: 0.7, Hertz: 130, End: 60})
	t.Noise(note{Length: 0.2, Level: 0.8, Hertz: 1100, End: 400}, 1)
	t.Rattle(0, 0.28, 0.9, 16)
	return t
}

func crash() *synth.Track {
	t := synth.New(rate/2, 1.5, 0.8)
	t.Tone(note{Length: 0.45, Level: 0.8, Hertz: 85, End: 38})
	t.Noise(note{Length: 1.5, Level: 1.6, Hertz: 260, End: 70}, 1.2)
	t.Rattle(0.02, 1.3, 0.55, 70)
	return t
}

func blast() *synth.Track {
	t := synth.New(rate/2, 2, 0.9)
	t.Tone(note{Length: 0.8, Level: 1, Hertz: 110, End: 28})
	t.Noise(note{Length: 0.35, Level: 1.5, Hertz: 2200, End: 300}, 1.2)
	t.Noise(note{Attack: 0.02, Length: 2, Level: 2, Hertz: 320, End: 50}, 1.3)
	t.Rattle(0.25, 1.6, 0.25, 40)
	return t
}
