package fmath_test

import (
	"testing"
	"time"

	"rengine/engine/fmath"
)

var sink float32

// BenchmarkFunctions reports each function's time as a multiple of that of package math.
func BenchmarkFunctions(b *testing.B) {
	random := fmath.NewRand(1, "benchmark")
	inputs := make([]float32, 4096)
	for i := range inputs {
		inputs[i] = random.Range(0.01, 6)
	}
	for _, f := range unary {
		if f.name == "Asin" || f.name == "Acos" {
			continue // most of these inputs would be clamped
		}
		b.Run(f.name, func(b *testing.B) {
			var ours, theirs time.Duration
			for b.Loop() {
				var sum float32
				start := time.Now()
				for _, x := range inputs {
					sum += f.ours(x)
				}
				middle := time.Now()
				for _, x := range inputs {
					sum += float32(f.reference(float64(x)))
				}
				ours, theirs, sink = ours+middle.Sub(start), theirs+time.Since(middle), sum
			}
			b.ReportMetric(float64(ours)/float64(b.N*len(inputs)), "ns/op")
			b.ReportMetric(float64(ours)/float64(theirs), "x-math")
		})
	}
}
