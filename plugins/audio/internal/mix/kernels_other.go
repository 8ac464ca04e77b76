//go:build !amd64

package mix

func resample(out *block, in []float32, table *sincTable, position, step uint64) {
	resampleGo(out, in, table, position, step)
}

func addRamp(out, in *block, gain, slope float32) { addRampGo(out, in, gain, slope) }
