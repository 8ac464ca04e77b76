package mix

const (
	// Ceiling is the largest sample that leaves the mixer.
	Ceiling = 0.98
	// limiterRelease is the share of the way back to full level that one block goes.
	limiterRelease = 0.03
)

// A limiter holds the sound back by one block, so that it has turned down before a peak arrives.
type limiter struct {
	held    stereo
	allowed float32 // the most gain that held can take
	gain    float32
}

func (l *limiter) process(out, in *stereo) {
	allowed := Ceiling / max(peakOf(in), Ceiling)
	from := l.gain
	if l.gain = min(from+(1-from)*limiterRelease+1e-6, allowed); l.allowed > 0 {
		l.gain = min(l.gain, l.allowed)
	}
	*out = stereo{}
	for side := range out {
		addFading(&out[side], &l.held[side], from, l.gain)
	}
	l.held, l.allowed = *in, allowed
}
