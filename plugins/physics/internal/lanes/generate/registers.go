package main

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var vectorRegisters = []reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7, reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

const never = math.MaxInt

// allocator keeps values in the sixteen registers. Unlike avo's it spills: the value whose next use is farthest off.
type allocator struct {
	c       *build.Context
	steps   []*step
	now     int
	holders [16]*step
	busy    [16]bool        // with the current step
	homes   map[*step]place // where a value can be read from memory
	slots   int             // of the frame
}

func newAllocator(c *build.Context, k *kernel) *allocator {
	return &allocator{c: c, steps: k.steps, homes: map[*step]place{}, slots: k.variables}
}

func (a *allocator) nextUse(v *step, from int) int {
	if at := slices.IndexFunc(a.steps[from:], func(s *step) bool { return slices.Contains(s.args, v) }); at >= 0 {
		return at
	}
	return never
}

func (a *allocator) resident(v *step) bool { return slices.Contains(a.holders[:], v) }

// temporary returns a register that is free until the end of the step.
func (a *allocator) temporary() reg.VecPhysical {
	best, farthest := 0, -1
	for i, holder := range a.holders {
		if use := a.nextUse(holder, a.now); !a.busy[i] && use > farthest {
			best, farthest = i, use
		}
	}
	a.evict(best)
	a.busy[best] = true
	return vectorRegisters[best]
}

func (a *allocator) evict(i int) {
	v := a.holders[i]
	if _, saved := a.homes[v]; !saved && a.nextUse(v, a.now) != never {
		a.homes[v] = place{index: a.slots}
		a.slots++
		a.c.VMOVUPS(vectorRegisters[i], a.homes[v].inMemory())
	}
	a.holders[i] = nil
}

// register returns a register that holds v.
func (a *allocator) register(v *step) reg.VecPhysical {
	if i := slices.Index(a.holders[:], v); i >= 0 {
		a.busy[i] = true
		return vectorRegisters[i]
	}
	r := a.result(v)
	a.c.VMOVUPS(a.homes[v].inMemory(), r)
	return r
}

// operand returns v wherever it is.
func (a *allocator) operand(v *step) operand.Op {
	if a.resident(v) {
		return a.register(v)
	}
	return a.homes[v].inMemory()
}

// result returns a register for v to be put in.
func (a *allocator) result(v *step) reg.VecPhysical {
	r := a.temporary()
	a.holders[slices.Index(vectorRegisters, r)] = v
	return r
}

func (a *allocator) release() { a.busy = [16]bool{} }

// load emits nothing: the value is read from its place when it is used.
func (a *allocator) load(s *step) { a.homes[s] = s.place }

// store first rescues the values that are still needed from the place that it overwrites.
func (a *allocator) store(v *step, to place) {
	source := a.register(v)
	for _, old := range a.steps[:a.now] {
		if home, saved := a.homes[old]; saved && home == to && a.nextUse(old, a.now+1) != never {
			a.register(old)
			delete(a.homes, old)
		}
	}
	a.c.VMOVUPS(source, to.inMemory())
	if _, saved := a.homes[v]; !saved && to.owner == "Batch" {
		a.homes[v] = to
	}
}

// flush and forget leave no value in a register where control flow meets.
func (a *allocator) flush() {
	for i := range a.holders {
		a.evict(i)
	}
}

func (a *allocator) forget() { a.holders = [16]*step{} }
