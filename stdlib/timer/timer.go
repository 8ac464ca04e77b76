// Package timer counts game time, for cooldowns, delays and things that recur.
// A Timer is plain data: keep it in a component or a resource, and it is hashed,
// saved and carried across reloads with the rest of the world.
//
//rengine:simulation
package timer

import "math"

// Timer runs for Seconds. The zero value has already finished, which suits a cooldown
// that starts ready.
type Timer struct {
	Seconds float32 `rengine:"min=0"`
	Repeat  bool
	Elapsed float64 // seconds; float32 would drift by whole ticks within minutes
}

// Once returns a timer that fires after the given time, and then stays Done. With no time
// at all it fires on the first Advance, unlike the zero Timer, which never does.
func Once(seconds float32) Timer { return Timer{Seconds: max(seconds, 1e-9)} }

// Every returns a timer that fires each time the given time has passed.
func Every(seconds float32) Timer { return Timer{Seconds: seconds, Repeat: true} }

// Advance adds delta seconds and reports whether the timer fired. A repeating timer
// carries the excess into its next round, and fires at most once in a call.
func (t *Timer) Advance(delta float32) bool {
	if t.Done() {
		return false
	}
	t.Elapsed += float64(delta)
	if !t.reached() {
		return false
	}
	if t.Repeat && t.Seconds > 0 && t.Elapsed > float64(t.Seconds) {
		t.Elapsed = math.Mod(t.Elapsed, float64(t.Seconds))
	} else if t.Repeat {
		t.Elapsed = 0
	}
	return true
}

// reached allows for rounding, so that 0.1 seconds are six ticks of 1/60 and never seven.
func (t Timer) reached() bool { return t.Elapsed >= float64(t.Seconds)*(1-2e-7) }

// Done reports whether a timer that does not repeat has finished.
func (t Timer) Done() bool { return !t.Repeat && t.reached() }

// Left returns the seconds until the timer next fires, or 0 if it is Done.
func (t Timer) Left() float32 {
	if t.reached() {
		return 0
	}
	return float32(float64(t.Seconds) - t.Elapsed)
}

// Progress returns how much of the time has passed, from 0 to 1.
func (t Timer) Progress() float32 {
	if t.reached() {
		return 1
	}
	return float32(t.Elapsed / float64(t.Seconds))
}

// Restart sets the timer running from the beginning.
func (t *Timer) Restart() { t.Elapsed = 0 }
