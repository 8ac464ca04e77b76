package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// localNumber returns the number that the compiler gives a type declared inside a function, and 0 for others.
func (l *lowerer) localNumber(object *types.TypeName) int {
	if pkg := l.sources[object.Pkg()]; pkg != nil {
		return pkg.LocalTypes[object.Pos()]
	}
	return 0
}

// isInstanceCopy reports whether go/ssa made a type for one instance of the generic function that declares it.
func isInstanceCopy(object *types.TypeName) bool {
	return object.Pkg() != nil && object.Parent() == nil && object.Pos().IsValid()
}

// noteLocalTypes records an instance's type arguments for the types that it declares, since
// they are part of those types' names, and go/ssa keeps no way back from a type to its instance.
func (l *lowerer) noteLocalTypes(fn *ssa.Function) {
	if fn.Parent() != nil || fn.Origin() == nil || !l.declaresTypes(fn.Origin()) {
		return
	}
	var note func(types.Type)
	note = func(t types.Type) {
		switch t := types.Unalias(t).(type) {
		case *types.Named:
			for arg := range t.TypeArgs().Types() {
				note(arg)
			}
			if object := t.Obj(); isInstanceCopy(object) && l.outerArguments[object] == nil {
				l.outerArguments[object] = fn.TypeArgs()
				note(t.Underlying())
			}
		case *types.Tuple:
			for v := range t.Variables() {
				note(v.Type())
			}
		case *types.Interface:
			for method := range t.Methods() {
				note(method.Type())
			}
		case nil:
		default:
			for _, part := range parts(t) {
				note(part)
			}
		}
	}
	eachType(fn, note)
}

func (l *lowerer) declaresTypes(fn *ssa.Function) bool {
	if syntax := fn.Syntax(); syntax != nil && fn.Pkg != nil {
		for pos := range l.sources[fn.Pkg.Pkg].LocalTypes {
			if syntax.Pos() <= pos && pos < syntax.End() {
				return true
			}
		}
	}
	return false
}

// eachType visits the types that the instructions of a function make and use.
func eachType(fn *ssa.Function, visit func(types.Type)) {
	var operands []*ssa.Value
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if value, ok := instr.(ssa.Value); ok {
				visit(value.Type())
			}
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if *operand != nil {
					visit((*operand).Type())
				}
				if callee, ok := (*operand).(*ssa.Function); ok {
					for _, arg := range callee.TypeArgs() {
						visit(arg)
					}
				}
			}
		}
	}
	for _, inner := range fn.AnonFuncs {
		eachType(inner, visit)
	}
}
