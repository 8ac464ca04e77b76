package timer_test

import (
	"fmt"
	"testing"

	"rengine/stdlib/timer"
)

const delta = float32(1) / 60

func TestTimersFireOnTheExactTick(t *testing.T) {
	for _, ticks := range []int{1, 2, 3, 6, 7, 18, 42, 60, 99, 600, 36_000} {
		once, every := timer.Once(float32(ticks)/60), timer.Every(float32(ticks)/60)
		for tick := 1; tick <= max(3*ticks, 100_000); tick++ {
			if got := once.Advance(delta); got != (tick == ticks) || once.Done() != (tick >= ticks) {
				t.Fatalf("Once(%d ticks) at tick %d: fired %v, done %v", ticks, tick, got, once.Done())
			}
			if got := every.Advance(delta); got != (tick%ticks == 0) || every.Done() {
				t.Fatalf("Every(%d ticks) at tick %d: fired %v", ticks, tick, got)
			}
		}
	}
}

func TestRepeatingTimerKeepsItsRateBetweenTicks(t *testing.T) {
	for seconds, want := range map[float32]int{0.025: 400, 0.001: 600, 0: 600} {
		every, fired := timer.Every(seconds), 0
		for range 600 {
			if every.Advance(delta) {
				fired++
			}
		}
		if fired != want {
			t.Errorf("Every(%g) fired %d times in ten seconds, want %d", seconds, fired, want)
		}
	}
}

func Example() {
	var reload timer.Timer // a field of the gun's component; it starts ready
	for tick := range 70 {
		reload.Advance(delta)
		if reload.Done() {
			fmt.Println("bang at tick", tick)
			reload = timer.Once(0.5)
		}
	}
	fmt.Printf("%.2f s left, %.0f%% reloaded\n", reload.Left(), 100*reload.Progress())
	// Output:
	// bang at tick 0
	// bang at tick 30
	// bang at tick 60
	// 0.35 s left, 30% reloaded
}

func TestOnceWithNoDelayStillFires(t *testing.T) {
	now := timer.Once(0)
	if first, second := now.Advance(1.0/60), now.Advance(1.0/60); !first || second {
		t.Errorf("fired %v and then %v, want once, at the start", first, second)
	}
}
