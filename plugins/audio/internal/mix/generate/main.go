// Command generate writes the AVX2 twins of resampleGo and addRampGo.
// It is a module of its own, so that no game depends on avo.
package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These follow package mix. A row of a sincTable is 16 weights and 16 slopes.
const (
	blockBytes = 256 * 4
	phaseBits  = 6
	rowShift   = 7
)

func main() {
	resample()
	addRamp()
	avo.Generate()
}

func pointer(name string) reg.Register { return avo.Load(avo.Param(name), avo.GP64()) }

// eachEight loops over a block, and gives body the offset of eight samples.
func eachEight(body func(offset reg.Register)) {
	offset := avo.GP64()
	avo.XORQ(offset, offset)
	avo.Label("next")
	body(offset)
	avo.ADDQ(operand.U8(32), offset)
	avo.CMPQ(offset, operand.U32(blockBytes))
	avo.JB(operand.LabelRef("next"))
	avo.VZEROUPPER()
	avo.RET()
}

func resample() {
	avo.TEXT("resampleAVX2", avo.NOSPLIT, "func(out, in, table *float32, position, step uint64)")
	out, in, table, position, step := pointer("out"), pointer("in"), pointer("table"), pointer("position"), pointer("step")
	one := avo.YMM()
	avo.VBROADCASTSS(avo.ConstData("one", operand.F32(1)), one)

	// products returns eight numbers whose sum is the next sample.
	products := func() reg.VecVirtual {
		index, row, fraction := avo.GP64(), avo.GP64(), avo.GP32()
		avo.MOVQ(position, index)
		avo.MOVL(index.As32(), row.As32())
		avo.MOVL(index.As32(), fraction)
		avo.ADDQ(step, position)
		avo.SHRQ(operand.U8(32), index)
		avo.SHRL(operand.U8(32-phaseBits), row.As32())
		avo.SHLL(operand.U8(rowShift), row.As32())
		// What is left of the fraction becomes the mantissa of a float from 1 to 2.
		between := avo.YMM()
		avo.SHLL(operand.U8(phaseBits), fraction)
		avo.SHRL(operand.U8(9), fraction)
		avo.VMOVD(fraction, between.AsX())
		avo.VPBROADCASTD(between.AsX(), between)
		avo.VORPS(one, between, between)
		avo.VSUBPS(one, between, between)

		weights, samples := operand.Mem{Base: table, Index: row, Scale: 1}, operand.Mem{Base: in, Index: index, Scale: 4}
		low, high := avo.YMM(), avo.YMM()
		avo.VMOVUPS(weights, low)
		avo.VMOVUPS(weights.Offset(32), high)
		avo.VFMADD231PS(weights.Offset(64), between, low)
		avo.VFMADD231PS(weights.Offset(96), between, high)
		avo.VMULPS(samples, low, low)
		avo.VFMADD231PS(samples.Offset(32), high, low)
		return low
	}
	pairUp := func(a, b reg.VecVirtual) reg.VecVirtual {
		avo.VHADDPS(b, a, a)
		return a
	}
	// four returns half the sum of each of four samples in each of its halves.
	four := func() reg.VecVirtual { return pairUp(pairUp(products(), products()), pairUp(products(), products())) }

	eachEight(func(offset reg.Register) {
		first, second, crossed := four(), four(), avo.YMM()
		avo.VPERM2F128(operand.U8(0x21), second, first, crossed)
		avo.VBLENDPS(operand.U8(0xf0), second, first, first)
		avo.VADDPS(crossed, first, first)
		avo.VMOVUPS(first, operand.Mem{Base: out, Index: offset, Scale: 1})
	})
}

func addRamp() {
	lanes := avo.GLOBL("lanes", avo.RODATA|avo.NOPTR)
	for i := range 9 {
		avo.DATA(4*i, operand.F32(i))
	}
	avo.TEXT("addRampAVX2", avo.NOSPLIT, "func(out, in *float32, gain, slope float32)")
	out, in := pointer("out"), pointer("in")
	spread := func(name string) reg.VecVirtual {
		all := avo.YMM()
		avo.VBROADCASTSS(avo.Load(avo.Param(name), avo.XMM()), all)
		return all
	}
	gains, slope, stride := spread("gain"), spread("slope"), avo.YMM()
	avo.VFMADD231PS(lanes, slope, gains)
	avo.VBROADCASTSS(lanes.Offset(32), stride)
	avo.VMULPS(slope, stride, stride)
	eachEight(func(offset reg.Register) {
		sum, to := avo.YMM(), operand.Mem{Base: out, Index: offset, Scale: 1}
		avo.VMOVUPS(to, sum)
		avo.VFMADD231PS(operand.Mem{Base: in, Index: offset, Scale: 1}, gains, sum)
		avo.VMOVUPS(sum, to)
		avo.VADDPS(stride, gains, gains)
	})
}
