package lower

import (
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"rengine/internal/interp/machine"
)

// body is the state of lowering one function.
type body struct {
	*lowerer
	*machine.Builder
	fn       *ssa.Function
	name     string
	inScript bool

	vars      map[ssa.Value]*machine.Var
	tuples    map[ssa.Value][]*machine.Var
	addresses map[ssa.Value]machine.Address // pointers that are never made, only followed
	constants map[constantKey]*machine.Var
	labels    map[*ssa.BasicBlock]machine.Label
	blocks    []*ssa.BasicBlock // in the order of the output
	places    []int             // of each block in blocks, by block index
	costs     []int             // of all the blocks before each place
	block     *ssa.BasicBlock
	rest      []ssa.Instruction // of the current block

	inlining
	inlined int // instructions, in the outermost body
}

func (l *lowerer) newBody(fn *ssa.Function, builder *machine.Builder) *body {
	l.noteLocalTypes(fn)
	b := &body{
		lowerer: l, Builder: builder, fn: fn, name: functionName(fn), inScript: l.declaredInScript(fn),
		vars: map[ssa.Value]*machine.Var{}, tuples: map[ssa.Value][]*machine.Var{}, addresses: map[ssa.Value]machine.Address{},
		constants: map[constantKey]*machine.Var{}, labels: map[*ssa.BasicBlock]machine.Label{},
	}
	b.arrange()
	return b
}

func (l *lowerer) lowerBody(fn *ssa.Function) {
	function := l.functions[fn]
	b := l.newBody(fn, function.Build())
	b.moveTo(fn.Pos())
	function.Wrapper, function.Defers = isWrapper(fn), fn.Recover != nil
	for i, param := range fn.Params {
		b.vars[param] = function.Params[i]
	}
	for i, free := range fn.FreeVars {
		if function.Wrapper { // A method value has captured a copy of its receiver.
			b.Load(b.value(free), machine.Address{Base: function.Captures[i], Root: machine.Pointee})
		} else {
			function.Captures[i].Type = b.typeOf(free.Type())
			b.vars[free] = function.Captures[i]
		}
	}
	b.lowerBlocks()
	function.Cost = callCost + b.cost()
	if fn.Recover != nil {
		b.Resume()
		b.lowerBlock(fn.Recover, fn.Recover.Instrs)
	}
	b.Finish()
}

func (b *body) lowerBlocks() {
	scheduled := b.schedule(b.fn, b.blocks)
	for _, block := range b.blocks {
		b.lowerBlock(block, scheduled[block.Index])
	}
}

// cost returns the fuel for going once through all that has been lowered.
func (b *body) cost() int { return b.costs[len(b.blocks)] }

func (l *lowerer) declaredInScript(fn *ssa.Function) bool {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if fn.Origin() != nil {
		fn = fn.Origin()
	}
	return fn.Pkg != nil && l.isScript(fn.Pkg.Pkg)
}

// callCost is the fuel for a call, where most instructions take one.
const callCost = 20

// arrange puts the blocks in reverse postorder, in which every loop has a jump backwards.
func (b *body) arrange() {
	seen := make([]bool, len(b.fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		seen[block.Index] = true
		for _, next := range slices.Backward(block.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		b.blocks = append(b.blocks, block)
	}
	visit(b.fn.Blocks[0])
	slices.Reverse(b.blocks)
	b.places, b.costs = make([]int, len(b.fn.Blocks)), []int{0}
	for place, block := range b.blocks {
		cost := len(block.Instrs)
		for _, instr := range block.Instrs {
			if _, ok := instr.(ssa.CallInstruction); ok {
				cost += callCost
			}
		}
		b.places[block.Index], b.costs = place, append(b.costs, b.costs[place]+cost)
	}
}

// moveTo notes the place in a script that is being lowered. Other code has no place in stacks.
func (b *body) moveTo(pos token.Pos) {
	if b.inScript && pos.IsValid() {
		position := b.fset.Position(pos)
		b.origin = pos
		b.At(machine.Frame{Function: b.name, File: position.Filename, Line: position.Line})
	}
}

func (b *body) label(block *ssa.BasicBlock) machine.Label {
	if b.labels[block] == 0 {
		b.labels[block] = b.NewLabel()
	}
	return b.labels[block]
}

func (b *body) lowerBlock(block *ssa.BasicBlock, instrs []ssa.Instruction) {
	if b.labels[block] != 0 || len(block.Preds) > 1 {
		b.Place(b.label(block))
	}
	b.block = block
	for i, instr := range instrs {
		b.rest = instrs[i+1:]
		b.moveTo(instr.Pos())
		switch instr := instr.(type) {
		case *ssa.Jump:
			b.follow(block, 0, true)
		case *ssa.If:
			b.branch(block, instr.Cond)
		default:
			b.instruction(instr)
		}
	}
}

var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
}

// decidesBranch reports whether a comparison serves only an if, which then makes it.
func (b *body) decidesBranch(value ssa.Value) bool {
	compare, ok := value.(*ssa.BinOp)
	if !ok || opposites[compare.Op] == 0 || len(*compare.Referrers()) != 1 || !b.typeOf(compare.X.Type()).Scalar() {
		return false
	}
	branch, ok := (*compare.Referrers())[0].(*ssa.If)
	return ok && branch.Block() == compare.Block()
}

func (b *body) branch(block *ssa.BasicBlock, cond ssa.Value) {
	var (
		condition machine.Condition
		taken     = 0
	)
	if b.decidesBranch(cond) {
		compare := cond.(*ssa.BinOp)
		condition = machine.Condition{X: b.value(compare.X), Op: compare.Op, Y: b.value(compare.Y)}
		// Jumping on the opposite lets the likely case fall through. With NaN, an order has no opposite.
		if b.isNext(block, block.Succs[0]) && !hasInfo(compare.X.Type(), types.IsFloat) {
			condition.Op, taken = opposites[compare.Op], 1
		}
	} else {
		condition.X = b.value(cond)
	}
	b.If(condition, func() { b.follow(block, taken, false) })
	b.follow(block, 1-taken, true)
}

func (b *body) isNext(block, next *ssa.BasicBlock) bool {
	return b.places[next.Index] == b.places[block.Index]+1
}

// follow takes one of a block's edges.
func (b *body) follow(block *ssa.BasicBlock, edge int, mayFallThrough bool) {
	target := block.Succs[edge]
	arrival := slices.Index(target.Preds, block)
	if edge == 1 && block.Succs[0] == target {
		arrival += 1 + slices.Index(target.Preds[arrival+1:], block)
	}
	var to, from []*machine.Var
	for _, instr := range target.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		to, from = append(to, b.value(phi)), append(from, b.value(phi.Edges[arrival]))
	}
	if len(to) > 0 {
		b.Assign(to, from)
	}
	if start, end := b.places[target.Index], b.places[block.Index]; start <= end {
		b.Burn(b.costs[end+1] - b.costs[start])
	}
	if !mayFallThrough || !b.isNext(block, target) {
		b.Goto(b.label(target))
	}
}

func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func (b *body) temporary(t types.Type) *machine.Var { return b.Var(b.storable(t)) }

// value returns the variable that holds a value.
func (b *body) value(value ssa.Value) *machine.Var {
	if value == nil {
		return nil
	}
	if known := b.vars[value]; known != nil {
		return known
	}
	var v *machine.Var
	switch value := value.(type) {
	case *ssa.Const:
		return b.constant(value.Type(), value.Value)
	case *ssa.Function:
		v = b.Constant(b.typeOf(value.Type()), b.funcValue(value))
	case *ssa.Global:
		v = b.Constant(b.typeOf(value.Type()), b.global(value))
	default:
		v = b.temporary(value.Type())
	}
	b.vars[value] = v
	return v
}

func (b *body) allValues(values []ssa.Value) []*machine.Var {
	vars := make([]*machine.Var, len(values))
	for i, value := range values {
		vars[i] = b.value(value)
	}
	return vars
}

// results returns the variables for the parts of a value that may be a tuple.
func (b *body) results(value ssa.Value) []*machine.Var {
	tuple, ok := value.Type().(*types.Tuple)
	if !ok {
		return []*machine.Var{b.value(value)}
	}
	for part := range tuple.Variables() {
		b.tuples[value] = append(b.tuples[value], b.temporary(part.Type()))
	}
	return b.tuples[value]
}

// integer returns an index or a size as an int, or unsigned in as many bits. It passes nil on.
func (b *body) integer(value ssa.Value) *machine.Var {
	v := b.value(value)
	if v == nil || v.Type.Reflect.Size() == basicLayouts[types.Int].Size() {
		return v
	}
	converted := b.temporary(intType)
	b.Convert(converted, v)
	return converted
}

type constantKey struct {
	typ   *machine.Type
	value constant.Value
}

func (b *body) constant(t types.Type, value constant.Value) *machine.Var {
	key := constantKey{b.storable(t), value}
	if b.constants[key] == nil {
		b.constants[key] = b.Constant(key.typ, constantValue(key.typ.Reflect, value))
	}
	return b.constants[key]
}

// constantValue rounds a constant to a type. For the nil constant, which is any zero, the result is not valid.
func constantValue(layout reflect.Type, value constant.Value) reflect.Value {
	if value == nil {
		return reflect.Value{}
	}
	float := func(value constant.Value) (rounded float64) {
		if layout.Kind() == reflect.Float32 || layout.Kind() == reflect.Complex64 {
			narrow, _ := constant.Float32Val(constant.ToFloat(value))
			rounded = float64(narrow)
		} else {
			rounded, _ = constant.Float64Val(constant.ToFloat(value))
		}
		if rounded == 0 {
			return 0 // No constant is a negative zero.
		}
		return rounded
	}
	result := reflect.New(layout).Elem()
	switch {
	case result.CanInt():
		number, _ := constant.Int64Val(constant.ToInt(value))
		result.SetInt(number)
	case result.CanUint():
		number, _ := constant.Uint64Val(constant.ToInt(value))
		result.SetUint(number)
	case result.CanFloat():
		result.SetFloat(float(value))
	case result.CanComplex():
		result.SetComplex(complex(float(constant.Real(value)), float(constant.Imag(value))))
	case layout.Kind() == reflect.Bool:
		result.SetBool(constant.BoolVal(value))
	default:
		result.SetString(constant.StringVal(value))
	}
	return result
}
