package tween_test

import (
	"fmt"
	"slices"
	"testing"

	"rengine/engine/fmath"
	"rengine/stdlib/tween"
)

func TestCurvesRunFromZeroToOneWithoutAJump(t *testing.T) {
	for ease := tween.Linear; ease <= tween.Bounce; ease++ {
		var last, peak float32
		for i := -5; i <= 1005; i++ {
			value := ease.At(float32(i) / 1000)
			if fmath.Abs(value-last) > 0.015 {
				t.Fatalf("curve %d jumps from %g to %g", ease, last, value)
			}
			last, peak = value, max(peak, value)
		}
		if overshoots := ease == tween.Back || ease == tween.Elastic; last != 1 || (peak > 1.05) != overshoots {
			t.Errorf("curve %d ends at %g and peaks at %g", ease, last, peak)
		}
	}
}

func TestLoopsAndDelays(t *testing.T) {
	for start, want := range map[tween.Tween][]float32{
		{}:                                 {1, 1, 1, 1, 1},
		{Seconds: 2, Elapsed: -2}:          {0, 0, 0.5, 1, 1},
		{Seconds: 2, Loop: tween.Repeat}:   {0.5, 0, 0.5, 0, 0.5},
		{Seconds: 2, Loop: tween.PingPong}: {0.5, 1, 0.5, 0, 0.5},
		{Seconds: 2, Ease: tween.In}:       {0.125, 1, 1, 1, 1},
	} {
		var got []float32
		for running := start; len(got) < len(want); {
			got = append(got, running.Advance(1))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v gives %v, want %v", start, got, want)
		}
	}
}

func Example() {
	shut, open := fmath.V3(0, 0, 0), fmath.V3(0, 2, 0)
	door := tween.Tween{Seconds: 1, Ease: tween.InOut}
	for !door.Done() {
		fmt.Println(shut.Lerp(open, door.Advance(0.25)))
	}
	// Output:
	// {0 0.3125 0}
	// {0 1 0}
	// {0 1.6875 0}
	// {0 2 0}
}
