package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/ssa"
)

// In `return x, f()` the language leaves open whether x is read before or after f changes it. go/ssa
// reads it before. The compiler first makes all of a statement's calls, and reads variables and applies
// operators as late as it can. Scripts must do as the compiler does, so this file moves instructions.

// span is a simple statement, or an expression that heads a compound one.
type span struct{ pos, end token.Pos }

// appendSpans adds the spans below root in source order, but none from inner functions.
func appendSpans(spans []span, root ast.Node) []span {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.FuncDecl:
			return false
		case *ast.ExprStmt, *ast.AssignStmt, *ast.ReturnStmt, *ast.SendStmt, *ast.IncDecStmt, *ast.DeferStmt, *ast.ValueSpec, ast.Expr:
			spans = append(spans, span{node.Pos(), node.End()})
			return false
		}
		return true
	})
	return spans
}

func (l *lowerer) spansOf(fn *ssa.Function) (spans []span) {
	switch syntax := fn.Syntax().(type) {
	case *ast.FuncDecl:
		return appendSpans(nil, syntax.Body)
	case *ast.FuncLit:
		return appendSpans(nil, syntax.Body)
	case *ast.RangeStmt:
		return appendSpans(nil, syntax.Body)
	}
	if fn.Pkg != nil { // a package's initialiser
		for _, file := range l.sources[fn.Pkg.Pkg].Files {
			spans = appendInitialisers(spans, file, l.sources[fn.Pkg.Pkg].Info)
		}
	}
	return spans
}

// appendInitialisers is appendSpans for the variables of a file. The compiler gives each of their values
// a statement of its own, and so each element of a struct, array or slice literal.
func appendInitialisers(spans []span, root ast.Node, info *types.Info) []span {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			return false
		case *ast.KeyValueExpr, *ast.ParenExpr:
			return true
		case *ast.UnaryExpr:
			if _, isLiteral := node.X.(*ast.CompositeLit); isLiteral {
				return true
			}
		case *ast.CompositeLit:
			if _, isMap := info.TypeOf(node).Underlying().(*types.Map); !isMap {
				return true
			}
		}
		_, isExpression := node.(ast.Expr)
		if isExpression {
			spans = append(spans, span{node.Pos(), node.End()})
		}
		return !isExpression
	})
	return spans
}

// scheduler orders the instructions of one function.
type scheduler struct {
	lowerer *lowerer
	spans   []span
	current int // the span of the waiting instructions, or -1
	waiting []ssa.Instruction
	out     []ssa.Instruction
}

// schedule returns the instructions of each block, by block index, in the compiler's order.
func (l *lowerer) schedule(fn *ssa.Function, blocks []*ssa.BasicBlock) [][]ssa.Instruction {
	s := &scheduler{lowerer: l, spans: l.spansOf(fn)}
	result := make([][]ssa.Instruction, len(fn.Blocks))
	type handover struct {
		span    int
		waiting []ssa.Instruction
	}
	handed := map[*ssa.BasicBlock]handover{}
	for _, block := range blocks {
		s.out, s.current, s.waiting = make([]ssa.Instruction, 0, len(block.Instrs)), -1, nil
		if from, ok := handed[block]; ok {
			s.current, s.waiting = from.span, from.waiting
		}
		last := block.Instrs[len(block.Instrs)-1]
		for _, instr := range block.Instrs[:len(block.Instrs)-1] {
			s.add(instr)
		}
		// What waits before && or || goes on waiting until that has its value.
		join := slices.IndexFunc(block.Dominees(), func(b *ssa.BasicBlock) bool { return b.Comment == "binop.done" })
		if _, branches := last.(*ssa.If); branches && join >= 0 && s.holdsJoin(block.Dominees()[join]) {
			s.releaseOperands(last)
			handed[block.Dominees()[join]] = handover{s.current, s.waiting}
		} else {
			s.releaseAll()
		}
		result[block.Index] = append(s.out, last)
	}
	return result
}

// holdsJoin reports whether the && or || that ends in a block belongs to the current span.
func (s *scheduler) holdsJoin(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool {
		_, isPhi := instr.(*ssa.Phi)
		return isPhi && s.current >= 0 && s.spanOf(instr) == s.current
	})
}

// placeOf returns where an instruction is. In p.m(f()), where m takes a value, go/ssa gives the load of *p no place.
func placeOf(instr ssa.Instruction) token.Pos {
	load, ok := instr.(*ssa.UnOp)
	if !ok || load.Pos().IsValid() || len(*load.Referrers()) != 1 {
		return instr.Pos()
	}
	if call, ok := (*load.Referrers())[0].(ssa.CallInstruction); ok && !isRangeValue(load) && !call.Common().IsInvoke() &&
		call.Common().Signature().Recv() != nil && call.Common().Args[0] == load {
		return call.Pos()
	}
	return token.NoPos
}

// isRangeValue reports whether a load is the copy that a range loop makes of an element before its body.
func isRangeValue(load *ssa.UnOp) bool {
	element, ok := load.X.(*ssa.IndexAddr)
	return ok && load.Block().Comment == "rangeindex.body" && len(*element.Referrers()) == 1 &&
		slices.Index(load.Block().Instrs, ssa.Instruction(load)) == slices.Index(load.Block().Instrs, ssa.Instruction(element))+1
}

func (s *scheduler) spanOf(instr ssa.Instruction) int {
	pos := placeOf(instr)
	i := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].end > pos })
	if i == len(s.spans) || pos < s.spans[i].pos {
		return -1
	}
	return i
}

func (s *scheduler) add(instr ssa.Instruction) {
	if _, ok := instr.(*ssa.Phi); ok {
		s.out = append(s.out, instr)
		return
	}
	at := s.spanOf(instr)
	if placeOf(instr).IsValid() && at != s.current {
		s.releaseAll()
		s.current = at
	}
	switch {
	case s.late(instr) && (at >= 0 || slices.ContainsFunc(s.waiting, func(w ssa.Instruction) bool { return needs(instr, w) })):
		s.waiting = append(s.waiting, instr)
		return
	case s.endsStatement(instr):
		s.releaseAll()
	default:
		s.releaseOperands(instr)
		if call, ok := instr.(*ssa.Call); ok {
			s.checkInlining(call)
		}
	}
	s.out = append(s.out, instr)
}

// endsStatement reports whether an instruction is a statement's own effect, which follows all its operands.
func (s *scheduler) endsStatement(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.MapUpdate:
		literal, ok := instr.Map.(*ssa.MakeMap)
		return !ok || s.spanOf(literal) != s.current
	case ssa.Value:
		return false
	}
	return true
}

// literalOf returns the unnamed variable of a composite literal or of variadic arguments, given an address in it.
func literalOf(address ssa.Value) ssa.Value {
	for {
		switch value := address.(type) {
		case *ssa.FieldAddr:
			address = value.X
		case *ssa.IndexAddr:
			address = value.X
		case *ssa.Alloc:
			if value.Comment == "varargs" || value.Comment == "slicelit" || value.Comment == "complit" {
				return value
			}
			return nil
		default:
			return nil
		}
	}
}

// needs reports whether an instruction must follow an earlier one.
func needs(instr, earlier ssa.Instruction) bool {
	var filled ssa.Value
	if store, ok := earlier.(*ssa.Store); ok {
		filled = literalOf(store.Addr)
	}
	var buffer [8]*ssa.Value
	for _, operand := range instr.Operands(buffer[:0]) {
		if value, ok := earlier.(ssa.Value); ok && *operand == value || filled != nil && literalOf(*operand) == filled {
			return true
		}
	}
	return false
}

func (s *scheduler) releaseAll() {
	s.out, s.waiting = append(s.out, s.waiting...), s.waiting[:0]
}

// releaseOperands lets go of what an instruction needs, and of what that needs.
func (s *scheduler) releaseOperands(instr ssa.Instruction) {
	needed := []ssa.Instruction{instr}
	for i := len(s.waiting) - 1; i >= 0; i-- {
		if slices.ContainsFunc(needed, func(later ssa.Instruction) bool { return needs(later, s.waiting[i]) }) {
			needed = append(needed, s.waiting[i])
			s.waiting = slices.Delete(s.waiting, i, i+1)
		}
	}
	slices.Reverse(needed[1:])
	s.out = append(s.out, needed[1:]...)
}
