package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const (
	wideBytes = 32
	lineBytes = 64
	// How much of a Batch comes before its rows, and the size of one. They only guide prefetching.
	headBytes, rowBytes = 27 * lineBytes, 6 * lineBytes

	greater = 0x1e // comparisons that are false for NaN
	atLeast = 0x1d
	atMost  = 0x12
)

// The general registers. Offsets within the Go types are the symbols of go_asm.h.
var (
	batchBase, tuningBase, rowBase, frameBase = reg.RAX, reg.RBX, reg.RDI, reg.RSI
	pointOffset, pointsLeft, pointer          = reg.RDX, reg.RCX, reg.R8
)

func assembly(kernels []*kernel) ([]byte, error) {
	c := build.NewContext()
	for _, k := range kernels {
		c.Function(k.name + "AVX2")
		c.SignatureExpr("func(b, t *byte)")
		w := &writer{Context: c, allocator: newAllocator(c, k)}
		c.Load(c.Param("b"), batchBase)
		c.Load(c.Param("t"), tuningBase)
		c.LEAQ(operand.NewStackAddr(wideBytes-1), frameBase)
		c.ANDQ(operand.I8(-wideBytes), frameBase)
		w.prefetchNext()
		for w.now = range k.steps {
			w.write(k.steps[w.now])
		}
		c.AllocLocal((w.slots + 1) * wideBytes)
		c.VZEROUPPER()
		c.RET()
	}
	overlapping(c)
	prefetch(c)
	file, err := c.Result()
	if err != nil {
		return nil, err
	}
	file.Includes = []string{"go_asm.h", "textflag.h"}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	_, text, _ = bytes.Cut(text, []byte("\n"))
	return append([]byte(heading), bytes.ReplaceAll(text, []byte("*byte"), []byte("pointer"))...), err
}

func overlapping(c *build.Context) {
	c.Function("overlappingAVX2")
	c.Attributes(attr.NOSPLIT)
	c.SignatureExpr("func(b, box *byte) uint32")
	boxes, box := c.Load(c.Param("b"), c.GP64()), c.Load(c.Param("box"), c.GP64())
	all, mask := c.YMM(), c.GP32()
	c.VPCMPEQD(all, all, all)
	for axis := range 3 {
		low, high := c.YMM(), c.YMM()
		c.VBROADCASTSS(operand.Mem{Base: box, Disp: 4 * axis}, low)
		c.VBROADCASTSS(operand.Mem{Base: box, Disp: 4 * (3 + axis)}, high)
		c.VCMPPS(operand.U8(atMost), field("Boxes_high", axis*wideBytes, boxes), low, low)
		c.VCMPPS(operand.U8(atLeast), field("Boxes_low", axis*wideBytes, boxes), high, high)
		c.VANDPS(low, high, low)
		c.VANDPS(low, all, all)
	}
	c.VMOVMSKPS(all, mask)
	c.Store(mask, c.ReturnIndex(0))
	c.VZEROUPPER()
	c.RET()
}

// prefetch fetches the three cache lines of a manifold.
func prefetch(c *build.Context) {
	c.Function("Prefetch")
	c.Attributes(attr.NOSPLIT)
	c.SignatureExpr("func(m *byte)")
	m := c.Load(c.Param("m"), c.GP64())
	for line := range 3 {
		c.PREFETCHT0(operand.Mem{Base: m, Disp: line * lineBytes})
	}
	c.RET()
}

func field(symbol string, offset int, base reg.Register) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: symbol}, Disp: offset, Base: base}
}

func (p place) inMemory() operand.Mem {
	if p.owner == "" {
		return operand.Mem{Base: frameBase, Disp: p.index * wideBytes}
	}
	return field(p.owner+"_"+p.field, p.index*wideBytes, map[string]reg.Register{"Batch": batchBase, "row": rowBase, "Tuning": tuningBase}[p.owner])
}

type writer struct {
	*build.Context
	*allocator
}

func (w *writer) write(s *step) {
	switch s.operation {
	case opElement:
	case opLoad:
		w.load(s)
	case opStore:
		w.store(s.args[0], s.place)
	case opSqrt:
		source := w.operand(s.args[0])
		w.VSQRTPS(source, w.result(s))
	case opChoose:
		a, b, mask := w.register(s.args[0]), w.operand(s.args[1]), w.temporary()
		yes, no := w.operand(s.args[2]), w.register(s.args[3])
		w.VCMPPS(operand.U8(greater), b, a, mask)
		w.VBLENDVPS(mask, yes, no, w.result(s))
	case opGather:
		w.gather(s)
	case opScatter:
		w.scatter(s)
	case opLoop:
		w.flush()
		w.MOVQ(field("Batch_count", 0, batchBase), pointsLeft)
		w.LEAQ(field("Batch_points", 0, batchBase), rowBase)
		w.LEAQ(field("Manifold_Points", 0, w.zeroed(pointOffset)), pointOffset)
		w.Label("point")
		for offset := 0; offset < rowBytes; offset += lineBytes {
			w.PREFETCHT0(field("Batch__size", offset, rowBase))
		}
	case opEnd:
		w.forget()
		w.LEAQ(field("row__size", 0, rowBase), rowBase)
		w.LEAQ(field("Point__size", 0, pointOffset), pointOffset)
		w.DECQ(pointsLeft)
		w.JNZ(operand.LabelRef("point"))
	default:
		w.arithmetic(s)
	}
	w.release()
}

// prefetchNext asks for the next batch, since a large scene is bound by memory and not by arithmetic.
func (w *writer) prefetchNext() {
	for offset := 0; offset < headBytes; offset += lineBytes {
		w.PREFETCHT0(field("Batch__size", offset, batchBase))
	}
}

func (w *writer) zeroed(r reg.Register) reg.Register {
	w.XORQ(r, r)
	return r
}

func (w *writer) arithmetic(s *step) {
	left, right := s.args[0], s.args[1]
	if (s.operation == opAdd || s.operation == opMul) && !w.resident(left) {
		left, right = right, left
	}
	a, b := w.register(left), w.operand(right)
	map[operation]func(...operand.Op){
		opAdd: w.VADDPS, opSub: w.VSUBPS, opMul: w.VMULPS, opDiv: w.VDIVPS, opMax: w.VMAXPS, opMin: w.VMINPS,
	}[s.operation](b, a, w.result(s))
}

// lane returns where one lane's quad is.
func (w *writer) lane(q quad, lane int) operand.Mem {
	w.MOVQ(field("Batch_"+q.pointers, 8*lane, batchBase), pointer)
	name, _, _ := strings.Cut(q.fields[0], ".")
	at := field(q.owner+"_"+name, 0, pointer)
	if q.owner == "Point" {
		at = at.Idx(pointOffset, 1)
	}
	return at
}

// transpose turns rows into columns, within each half of four registers. It may overwrite in.
func (w *writer) transpose(in, out [4]reg.VecPhysical) {
	low, high := w.temporary(), w.temporary()
	w.VUNPCKLPS(in[1], in[0], low)
	w.VUNPCKHPS(in[1], in[0], high)
	w.VUNPCKLPS(in[3], in[2], out[1])
	w.VUNPCKHPS(in[3], in[2], out[3])
	w.VUNPCKLPD(out[1], low, out[0])
	w.VUNPCKHPD(out[1], low, out[1])
	w.VUNPCKLPD(out[3], high, out[2])
	w.VUNPCKHPD(out[3], high, out[3])
}

func (w *writer) gather(s *step) {
	var rows [4]reg.VecPhysical
	for i := range rows {
		rows[i] = w.temporary()
		w.VMOVUPS(w.lane(s.quad, i), rows[i].AsX())
		w.VINSERTF128(operand.U8(1), w.lane(s.quad, i+4), rows[i], rows[i])
	}
	w.transpose(rows, rows)
	for _, element := range w.steps {
		if element.operation == opElement && element.args[0] == s {
			w.holders[slices.Index(vectorRegisters, rows[element.index])] = element
		}
	}
}

func (w *writer) scatter(s *step) {
	var columns, rows [4]reg.VecPhysical
	for i := range columns {
		columns[i], rows[i] = w.register(s.args[min(i, len(s.args)-1)]), w.temporary()
	}
	w.Comment(fmt.Sprint("write ", s.quad.pointers, " ", s.quad.fields))
	w.transpose(columns, rows)
	for i, row := range rows {
		w.VMOVUPS(row.AsX(), w.lane(s.quad, i))
		w.VEXTRACTF128(operand.U8(1), row, w.lane(s.quad, i+4))
	}
}
