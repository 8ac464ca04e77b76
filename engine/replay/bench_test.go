package replay_test

import (
	"fmt"
	"testing"
	"time"

	"rengine/engine/replay"
)

// BenchmarkRecord reports the time of a recorded tick as a multiple of one that is not, with every entity moving.
func BenchmarkRecord(b *testing.B) {
	for _, crowd := range []int{100, 100_000} {
		b.Run(fmt.Sprint(crowd), func(b *testing.B) {
			const ticks = 600 // one keyframe
			plain, _ := game{crowd: crowd}.start(b)
			recorded, _, path := game{crowd: crowd}.begin(b, replay.Options{})
			before := len(read(b, path))
			var with, without time.Duration
			for b.Loop() {
				start := time.Now()
				step(b, recorded, ticks)
				middle := time.Now()
				step(b, plain, ticks)
				with, without = with+middle.Sub(start), without+time.Since(middle)
			}
			b.ReportMetric(float64(with-without)/float64(b.N*ticks), "ns/op")
			b.ReportMetric(float64(with)/float64(without), "x-unrecorded")
			b.ReportMetric(float64(len(read(b, path))-before)/float64(b.N*ticks), "B/tick")
		})
	}
}
