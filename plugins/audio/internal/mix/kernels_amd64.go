package mix

import "golang.org/x/sys/cpu"

var wide = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func resample(out *block, in []float32, table *sincTable, position, step uint64) {
	if !wide {
		resampleGo(out, in, table, position, step)
		return
	}
	_ = in[(position+step*(blockSize-1))>>fractionBits+taps-1] // the assembly checks no bounds
	resampleAVX2(out, &in[0], table, position, step)
}

func addRamp(out, in *block, gain, slope float32) {
	if wide {
		addRampAVX2(out, in, gain, slope)
	} else {
		addRampGo(out, in, gain, slope)
	}
}

//go:noescape
func resampleAVX2(out *block, in *float32, table *sincTable, position, step uint64)

//go:noescape
func addRampAVX2(out, in *block, gain, slope float32)
