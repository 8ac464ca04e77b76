package mix

import (
	"testing"

	"pgregory.net/rapid"

	"rengine/internal/testsound"
)

func TestKernelsMatchTheirGoTwins(t *testing.T) {
	in := testsound.Tone(Rate, maxStep*blockSize+taps+1, 7001, 1)
	rapid.Check(t, func(t *rapid.T) {
		position, step := rapid.Uint64Range(0, unitStep-1).Draw(t, "position"), rapid.Uint64Range(1, maxStep*unitStep).Draw(t, "step")
		gain, slope := rapid.Float32Range(0, 2).Draw(t, "gain"), rapid.Float32Range(-0.01, 0.01).Draw(t, "slope")
		table := makeTables().forStep(float64(step) / unitStep)
		var got, want block
		resample(&got, in, table, position, step)
		resampleGo(&want, in, table, position, step)
		addRamp(&got, (*block)(in), gain, slope)
		addRampGo(&want, (*block)(in), gain, slope)
		for i := range got {
			if miss := got[i] - want[i]; !(miss < 2e-5 && miss > -2e-5) {
				t.Fatalf("sample %d is %v, want %v", i, got[i], want[i])
			}
		}
	})
}

func BenchmarkResample(b *testing.B) {
	in, table := testsound.Tone(Rate, 2*blockSize, 7001, 1), makeTables().forStep(1)
	for name, kernel := range map[string]func(*block, []float32, *sincTable, uint64, uint64){"fastest": resample, "go": resampleGo} {
		b.Run(name, func(b *testing.B) {
			var out block
			for b.Loop() {
				kernel(&out, in, table, 12345, unitStep*44100/Rate)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*blockSize), "ns/sample")
		})
	}
}
