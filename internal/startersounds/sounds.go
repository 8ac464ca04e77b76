package main

const rate = 44100

func click() *track {
	t := newTrack(rate, 0.07, 0.3)
	t.strike(marimba, note{length: 0.07, level: 1, hertz: 1250, end: 1050})
	return t
}

func jump() *track {
	t := newTrack(rate, 0.22, 0.4)
	t.strike(soft, note{attack: 0.012, length: 0.22, level: 1, hertz: 260, end: 780})
	t.noise(note{attack: 0.01, length: 0.12, level: 0.15, hertz: 900, end: 2400}, 1)
	return t
}

func land() *track {
	t := newTrack(rate, 0.2, 0.6)
	t.tone(note{length: 0.18, level: 1, hertz: 150, end: 55})
	t.noise(note{length: 0.2, level: 0.7, hertz: 800, end: 250}, 1.2)
	return t
}

func gem() *track {
	t := newTrack(rate, 0.9, 0.45)
	t.strike(bell, note{length: 0.3, level: 0.7, hertz: key(19)})
	t.strike(bell, note{at: 0.075, length: 0.8, level: 1, hertz: key(24)})
	return t
}

func win() *track {
	t := newTrack(rate, 2.3, 0.55)
	for i, semitones := range []int{7, 12, 16, 19} {
		t.strike(bell, note{at: float32(i) / 9, length: 0.6, level: 0.8, hertz: key(semitones)})
	}
	for _, semitones := range []int{0, 12, 16, 19, 24} {
		t.strike(bell, note{at: 0.52, length: 1.75, level: 0.55, hertz: key(semitones)})
	}
	return t
}

func throw() *track {
	t := newTrack(rate, 0.32, 0.4)
	t.noise(note{attack: 0.07, length: 0.32, level: 1, hertz: 1900, end: 450}, 0.45)
	t.tone(note{length: 0.09, level: 0.25, hertz: 240, end: 110})
	return t
}

func knock() *track {
	t := newTrack(rate, 0.2, 0.7)
	t.strike(wood, note{length: 0.2, level: 1, hertz: 230, end: 215})
	t.noise(note{length: 0.03, level: 1.5, hertz: 1800}, 1.2)
	return t
}

// music is eight bars in C that loop.
func music() *track {
	const eighth, bar, rest = 0.3, 2.4, -99
	t := newTrack(22050, 8*bar, 0.35)
	c, aMinor, f, g := [4]int{-12, -5, 0, 4}, [4]int{-15, -8, -3, 0}, [4]int{-19, -7, -3, 0}, [4]int{-17, -5, -1, 2}
	tune := [8][8]int{
		{16, rest, 19, rest, 16, 14, 12, rest}, {12, rest, 16, rest, 9, rest, rest, rest},
		{9, rest, 12, 14, 12, rest, 9, rest}, {7, rest, 11, rest, 14, rest, rest, rest},
		{16, rest, 19, rest, 21, 19, 16, rest}, {21, rest, 16, rest, 12, rest, 16, rest},
		{17, rest, 16, 12, 9, rest, 12, rest}, {14, rest, 11, rest, 7, rest, 14, rest},
	}
	for i, chord := range [8][4]int{c, aMinor, f, g, c, aMinor, f, g} {
		t.strike(soft, note{at: float32(float32(i) * bar), attack: 0.03, length: 1.2 * bar, level: 0.7, hertz: key(chord[0])})
		for step, semitones := range tune[i] {
			at := float32(float32(8*i+step) * eighth)
			t.strike(marimba, note{at: at, attack: 0.004, length: 0.7, level: 0.3, hertz: key(chord[[4]int{1, 2, 3, 2}[step%4]])})
			if semitones != rest {
				t.strike(marimba, note{at: at, attack: 0.004, length: 1.2, level: 0.6, hertz: key(semitones)})
				t.tone(note{at: at + 1.5*eighth, attack: 0.02, length: 1, level: 0.12, hertz: key(semitones)}) // an echo
			}
		}
	}
	return t
}

// rattle scatters stones over some seconds, thinning out.
func (t *track) rattle(from, seconds, level float32, stones int) {
	for range stones {
		late := t.random.Float32()
		at, hertz := from+float32(seconds*late*late), t.random.Range(500, 2600)
		t.noise(note{at: at, length: t.random.Range(0.02, 0.06), level: float32(level * (1.1 - late)), hertz: hertz}, 0.35)
	}
}

func dig() *track {
	t := newTrack(rate, 0.35, 0.55)
	t.tone(note{length: 0.14, level: 0.7, hertz: 130, end: 60})
	t.noise(note{length: 0.2, level: 0.8, hertz: 1100, end: 400}, 1)
	t.rattle(0, 0.28, 0.9, 16)
	return t
}

func crash() *track {
	t := newTrack(rate/2, 1.5, 0.8)
	t.tone(note{length: 0.45, level: 0.8, hertz: 85, end: 38})
	t.noise(note{length: 1.5, level: 1.6, hertz: 260, end: 70}, 1.2)
	t.rattle(0.02, 1.3, 0.55, 70)
	return t
}

func blast() *track {
	t := newTrack(rate/2, 2, 0.9)
	t.tone(note{length: 0.8, level: 1, hertz: 110, end: 28})
	t.noise(note{length: 0.35, level: 1.5, hertz: 2200, end: 300}, 1.2)
	t.noise(note{attack: 0.02, length: 2, level: 2, hertz: 320, end: 50}, 1.3)
	t.rattle(0.25, 1.6, 0.25, 40)
	return t
}
