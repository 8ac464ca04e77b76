// Package tween moves a number from 0 to 1 over time, along an easing curve. Feed the
// number to any Lerp, of a position, a rotation or a colour. A Tween is plain data,
// fit for a component.
//
//rengine:simulation
package tween

import (
	"math"

	"rengine/engine/fmath"
)

// Loop is what a tween does when it reaches the end.
type Loop uint8

// The ways to loop.
const (
	Once     Loop = iota // stays at 1
	Repeat               // jumps back to 0
	PingPong             // runs back to 0, and so on
)

// Tween is a run from 0 to 1. The zero value has finished.
type Tween struct {
	Seconds float32 `rengine:"min=0"` // for one run
	Ease    Ease    `rengine:"enum=Linear|In|Out|InOut|Back|Elastic|Bounce"`
	Loop    Loop    `rengine:"enum=Once|Repeat|PingPong"`
	Elapsed float64 // seconds; start below 0 for a delay
}

// Advance adds delta seconds and returns the new Value.
func (t *Tween) Advance(delta float32) float32 {
	if !t.Done() {
		t.Elapsed += float64(delta)
	}
	return t.Value()
}

// Value returns how far along its curve the tween is.
func (t Tween) Value() float32 {
	switch {
	case t.Elapsed < 0:
		return 0
	case t.Seconds <= 0 || t.Done():
		return 1
	}
	runs := t.Elapsed / float64(t.Seconds)
	if t.Loop == PingPong {
		return t.Ease.At(float32(1 - math.Abs(math.Mod(runs, 2)-1)))
	}
	return t.Ease.At(float32(math.Mod(runs, 1)))
}

// Done reports whether a tween that does not loop has reached the end.
func (t Tween) Done() bool {
	// The margin is for rounding: 0.1 seconds are six ticks of 1/60, and never seven.
	return t.Loop == Once && t.Elapsed >= float64(t.Seconds)*(1-2e-7)
}

// Restart sets the tween running from 0.
func (t *Tween) Restart() { t.Elapsed = 0 }

// Ease is the shape of a curve from 0 to 1.
type Ease uint8

// The curves.
const (
	Linear  Ease = iota
	In           // starts slowly
	Out          // ends slowly
	InOut        // starts and ends slowly
	Back         // overshoots by a tenth, and comes back
	Elastic      // overshoots and wobbles, like a spring
	Bounce       // lands three times, like a dropped ball
)

// At returns the height of the curve at x. It is exactly 0 up to x = 0, and 1 from x = 1.
func (e Ease) At(x float32) float32 {
	if x <= 0 || x >= 1 {
		return fmath.Clamp(x, 0, 1)
	}
	left := 1 - x
	switch e {
	case In:
		return float32(x * x * x)
	case Out:
		return 1 - float32(left*left*left)
	case InOut:
		return fmath.Smoothstep(0, 1, x)
	case Back:
		return 1 - float32(left*left*(1-float32(2.7*x)))
	case Elastic:
		return 1 - float32(left*left*left*left*fmath.Cos(float32(5.5*fmath.Pi*x)))
	case Bounce:
		return bounce(float32(x * 2.5))
	}
	return x
}

// bounce drops a ball for one unit of time. Each rebound has half the speed of the last.
func bounce(time float32) float32 {
	arc := func(takeoff, landing float32) float32 { return 1 - float32((time-takeoff)*(landing-time)) }
	switch {
	case time < 1:
		return arc(-1, 1)
	case time < 2:
		return arc(1, 2)
	}
	return arc(2, 2.5)
}
