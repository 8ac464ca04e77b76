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

// spreadShifted puts the low 32 bits of value>>shift in each lane.
func spreadShifted(value reg.Register, shift int) reg.VecVirtual {
	shifted, all := avo.GP64(), avo.YMM()
	avo.MOVQ(value, shifted)
	avo.SHRQ(operand.U8(shift), shifted)
	avo.VMOVD(shifted.As32(), all.AsX())
	avo.VPBROADCASTD(all.AsX(), all)
	return all
}

// Within eight samples, positions fit 32 bits with a fraction of shortFraction.
const shortFraction = 24

// resampler holds the registers and locals that the steps of resample share.
type resampler struct {
	in, table, position, step reg.Register
	strides, scale            reg.VecVirtual
	// These are filled by locate.
	indexes, rows, betweens operand.Mem
	first                   reg.GPVirtual
	lane                    int // the next of the eight samples
}

func resample() {
	avo.TEXT("resampleAVX2", avo.NOSPLIT, "func(out, in, table *float32, position, step uint64)")
	out := pointer("out")
	r := resampler{in: pointer("in"), table: pointer("table"), position: pointer("position"), step: pointer("step")}
	r.strides, r.scale = spreadShifted(r.step, 32-shortFraction), avo.YMM()
	lanes := avo.GLOBL("integers", avo.RODATA|avo.NOPTR)
	for i := range 8 {
		avo.DATA(4*i, operand.U32(i))
	}
	avo.VPMULLD(lanes, r.strides, r.strides)
	avo.VBROADCASTSS(avo.ConstData("scale", operand.F32(1.0/(1<<shortFraction))), r.scale)
	avo.SHLQ(operand.U8(3), r.step)
	r.indexes, r.rows, r.betweens, r.first = avo.AllocLocal(32), avo.AllocLocal(32), avo.AllocLocal(32), avo.GP64()

	eachEight(func(offset reg.Register) {
		r.locate()
		early, late, crossed := r.four(), r.four(), avo.YMM()
		avo.VPERM2F128(operand.U8(0x21), late, early, crossed)
		avo.VBLENDPS(operand.U8(0xf0), late, early, early)
		avo.VADDPS(crossed, early, early)
		avo.VMOVUPS(early, operand.Mem{Base: out, Index: offset, Scale: 1})
	})
}

// locate works out, for eight samples at once, the offsets of their input and their row, and how far they are between rows.
func (r *resampler) locate() {
	fraction := avo.GP64()
	avo.MOVQ(r.position, r.first)
	avo.MOVL(r.first.As32(), fraction.As32())
	avo.SHRQ(operand.U8(32), r.first)
	avo.LEAQ(operand.Mem{Base: r.in, Index: r.first, Scale: 4}, r.first)
	avo.ADDQ(r.step, r.position)
	positions := spreadShifted(fraction, 32-shortFraction)
	avo.VPADDD(r.strides, positions, positions)
	bits := func(from, count, shift int) reg.VecVirtual {
		field := avo.YMM()
		avo.VPSLLD(operand.U8(32-from-count), positions, field)
		avo.VPSRLD(operand.U8(32-count), field, field)
		avo.VPSLLD(operand.U8(shift), field, field)
		return field
	}
	avo.VMOVDQU(bits(shortFraction, 32-shortFraction, 2), r.indexes)
	avo.VMOVDQU(bits(shortFraction-phaseBits, phaseBits, rowShift), r.rows)
	between := bits(0, shortFraction-phaseBits, phaseBits)
	avo.VCVTDQ2PS(between, between)
	avo.VMULPS(r.scale, between, between)
	avo.VMOVUPS(between, r.betweens)
}

// products returns eight numbers whose sum is the next sample.
func (r *resampler) products() reg.VecVirtual {
	index, row, between := avo.GP64(), avo.GP64(), avo.YMM()
	avo.MOVL(r.indexes.Offset(4*r.lane), index.As32())
	avo.MOVL(r.rows.Offset(4*r.lane), row.As32())
	avo.VBROADCASTSS(r.betweens.Offset(4*r.lane), between)
	avo.ADDQ(r.first, index)
	avo.ADDQ(r.table, row)
	r.lane++

	weights, samples := operand.Mem{Base: row}, operand.Mem{Base: index}
	low, high := avo.YMM(), avo.YMM()
	avo.VMOVUPS(weights, low)
	avo.VMOVUPS(weights.Offset(32), high)
	avo.VFMADD231PS(weights.Offset(64), between, low)
	avo.VFMADD231PS(weights.Offset(96), between, high)
	avo.VMULPS(samples, low, low)
	avo.VFMADD231PS(samples.Offset(32), high, low)
	return low
}

// four returns half the sum of each of four samples in each of its halves.
func (r *resampler) four() reg.VecVirtual {
	return pairUp(pairUp(r.products(), r.products()), pairUp(r.products(), r.products()))
}

func pairUp(a, b reg.VecVirtual) reg.VecVirtual {
	evens := avo.YMM() // VHADDPS does the same, at half the speed on AMD
	avo.VSHUFPS(operand.U8(0x88), b, a, evens)
	avo.VSHUFPS(operand.U8(0xdd), b, a, a)
	avo.VADDPS(evens, a, a)
	return a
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
