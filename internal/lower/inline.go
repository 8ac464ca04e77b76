package lower

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"rengine/internal/interp/machine"
)

// A call into Yaegi costs as much as some twenty operations, so small functions are copied into their callers.
// The limits, in instructions, keep loading fast.
const (
	alwaysInlined  = 30
	inlinedInLoops = 120
	inlinedSystem  = 400
	inliningBudget = 1500 // for one function
)

// inlining is what a body needs to know when it stands in another.
type inlining struct {
	outer    *body
	returned []*machine.Var
	exit     machine.Label
}

// inLoop reports whether the current block is in a loop, of this body or of those around it.
func (b *body) inLoop() bool {
	here := b.places[b.block.Index]
	for _, later := range b.blocks[here:] {
		if slices.ContainsFunc(later.Succs, func(next *ssa.BasicBlock) bool { return b.places[next.Index] <= here }) {
			return true
		}
	}
	return b.outer != nil && b.outer.inLoop()
}

// inlinableSize returns the size of a function, or one past any limit if it needs a frame of its own.
func inlinableSize(fn *ssa.Function) (size int) {
	if fn.Blocks == nil || fn.Recover != nil || len(fn.FreeVars) > 0 {
		return inliningBudget + 1
	}
	for _, block := range fn.Blocks {
		size += len(block.Instrs)
		for _, instr := range block.Instrs {
			if call, ok := instr.(*ssa.Call); ok {
				if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "recover" || call.Call.Value == fn {
					return inliningBudget + 1
				}
			}
		}
	}
	return size
}

// mayInline reports whether a function of at most the given size can be copied here.
func (b *body) mayInline(fn *ssa.Function, limit int) bool {
	root := b
	for ; root.outer != nil; root = root.outer {
		if root.fn == fn {
			return false
		}
	}
	// recover looks through a wrapper, and must not look through what that calls.
	size := inlinableSize(fn)
	if size > limit || root.inlined+size > inliningBudget || root.fn == fn || isWrapper(root.fn) {
		return false
	}
	root.inlined += size
	return true
}

// inlineCall lowers a call by copying the callee, if that pays.
func (b *body) inlineCall(instr *ssa.Call) bool {
	fn, static := instr.Call.Value.(*ssa.Function)
	if !static {
		return b.inlineSystem(instr)
	}
	limit := alwaysInlined
	if b.inLoop() {
		limit = inlinedInLoops
	}
	if fn.Blocks == nil || b.compiled(fn).IsValid() || !b.mayInline(fn, limit) {
		return false
	}
	b.inline(fn, b.allValues(instr.Call.Args), b.results(instr))
	return true
}

// inlineSystem handles the call in the loop of Each2 and its like. The few functions that it
// may be are copied in, each behind a test that it is indeed the one.
func (b *body) inlineSystem(instr *ssa.Call) bool {
	if instr.Call.IsInvoke() || b.inScript || !strings.HasPrefix(packagePath(b.fn), "rengine/") {
		return false
	}
	candidates, _ := b.valuesByType.At(instr.Call.Value.Type()).([]*ssa.Function)
	if len(candidates) == 0 || len(candidates) > 3 || !b.inLoop() {
		return false
	}
	callee, args := b.callee(&instr.Call)
	results, done := b.results(instr), b.NewLabel()
	for _, fn := range candidates {
		if !b.mayInline(fn, inlinedSystem) {
			continue
		}
		differs, next := b.temporary(boolType), b.NewLabel()
		b.Binary(differs, args[0], token.NEQ, b.value(fn))
		b.If(machine.Condition{X: differs}, func() { b.Goto(next) })
		b.inline(fn, args[1:], results)
		b.Goto(done)
		b.Place(next)
		b.functions[fn].Spare = true
	}
	b.Call(callee, args, results)
	b.Place(done)
	return true
}

func (b *body) inline(fn *ssa.Function, args, results []*machine.Var) {
	inner, origin := b.newBody(fn, b.Builder), b.origin
	inner.inlining, inner.constants = inlining{outer: b, returned: results}, b.constants
	for i, param := range fn.Params {
		if args[i].Type == b.typeOf(param.Type()) {
			inner.vars[param] = args[i]
		} else {
			b.Move(inner.value(param), args[i])
		}
	}
	b.Within(func() {
		inner.moveTo(fn.Pos())
		inner.lowerBlocks()
	})
	if inner.exit != 0 {
		b.Place(inner.exit)
	}
	b.origin = origin
	for place := b.places[b.block.Index] + 1; place < len(b.costs); place++ {
		b.costs[place] += inner.cost()
	}
}

func (b *body) lowerReturn(instr *ssa.Return) {
	if b.outer == nil {
		b.Return(b.allValues(instr.Results))
		return
	}
	for i, result := range b.allValues(instr.Results) {
		b.Move(b.returned[i], result)
	}
	if b.block != b.blocks[len(b.blocks)-1] {
		if b.exit == 0 {
			b.exit = b.NewLabel()
		}
		b.Goto(b.exit)
	}
}
