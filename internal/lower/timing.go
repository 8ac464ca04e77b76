package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// late reports whether the compiler leaves an operation until its result is needed.
func (s *scheduler) late(instr ssa.Instruction) bool {
	if value, ok := instr.(ssa.Value); ok && (len(*value.Referrers()) == 0 || !isLoad(value) && s.storedEarly(value)) {
		return false // One without uses is there only to panic.
	}
	switch instr := instr.(type) {
	case *ssa.BinOp, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Field, *ssa.Index, *ssa.ChangeType, *ssa.ChangeInterface,
		*ssa.SliceToArrayPointer, *ssa.MakeClosure, *ssa.MakeInterface:
		return true
	case *ssa.Lookup:
		return !instr.CommaOk
	case *ssa.UnOp:
		return instr.Op != token.ARROW
	case *ssa.Convert:
		_, toSlice := instr.Type().Underlying().(*types.Slice)
		return !toSlice
	case *ssa.Store:
		literal := literalOf(instr.Addr)
		return literal != nil && (!s.storedEarly(literal) || lastStore(literal) != instr)
	case *ssa.Slice:
		return literalOf(instr.X) == instr.X && instr.Low == nil && instr.High == nil
	case *ssa.TypeAssert:
		return !instr.CommaOk && isPointerShaped(instr.Type())
	}
	return false
}

// lastStore returns the store that completes a composite literal.
func lastStore(pointer ssa.Value) *ssa.Store {
	for _, use := range slices.Backward(*pointer.Referrers()) {
		switch use := use.(type) {
		case *ssa.Store:
			if use.Addr == pointer {
				return use
			}
		case *ssa.FieldAddr, *ssa.IndexAddr:
			if store := lastStore(use.(ssa.Value)); store != nil {
				return store
			}
		}
	}
	return nil
}

// storedEarly reports whether a value's use needs it in memory. Unless it is a variable already,
// the compiler then computes it at once.
func (s *scheduler) storedEarly(value ssa.Value) bool {
	return slices.ContainsFunc(*value.Referrers(), func(use ssa.Instruction) bool {
		stored := false
		switch use := use.(type) {
		case *ssa.MakeInterface:
			stored = !s.wrapsByValue(value.Type())
		case *ssa.BinOp:
			stored = isAggregate(value.Type())
		case *ssa.Lookup:
			stored = use.Index == value && !s.keysByValue(value.Type())
		case *ssa.MapUpdate:
			stored = use.Key == value && !s.keysByValue(value.Type())
		}
		return stored && s.spanOfUse(use) == s.current
	})
}

// spanOfUse is spanOf for an instruction that may have no place of its own, and so has that of what it serves.
func (s *scheduler) spanOfUse(use ssa.Instruction) int {
	if store, ok := use.(*ssa.Store); ok && literalOf(store.Addr) != nil {
		return s.spanOf(literalOf(store.Addr).(*ssa.Alloc))
	}
	if wrapped, ok := use.(*ssa.MakeInterface); ok && !use.Pos().IsValid() && len(*wrapped.Referrers()) > 0 {
		return s.spanOfUse((*wrapped.Referrers())[0])
	}
	return s.spanOf(use)
}

func isLoad(value ssa.Value) bool {
	load, ok := value.(*ssa.UnOp)
	return ok && load.Op == token.MUL && (literalOf(load.X) == nil || !onlyFollowed(literalOf(load.X), true))
}

func isAggregate(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	return false
}

func isPointerShaped(t types.Type) bool {
	_, isSlice := t.Underlying().(*types.Slice)
	return standIn(t) != nil && !isSlice
}

// wrapsByValue reports whether the compiler puts a type in an interface without first storing it somewhere.
func (s *scheduler) wrapsByValue(t types.Type) bool {
	switch inner := t.Underlying().(type) {
	case *types.Slice:
		return true
	case *types.Struct:
		if inner.NumFields() == 1 {
			return s.wrapsByValue(inner.Field(0).Type())
		}
	case *types.Array:
		if inner.Len() == 1 {
			return s.wrapsByValue(inner.Elem())
		}
	}
	layout := s.lowerer.layoutOf(t).reflect
	return hasInfo(t, types.IsString) || !isPointerShaped(t) && layout.Size() > 1 && layout.Size() == uintptr(layout.Align())
}

// keysByValue is wrapsByValue for the keys of maps.
func (s *scheduler) keysByValue(t types.Type) bool {
	return hasInfo(t, types.IsString) || isPointerShaped(t) || hasInfo(t, types.IsInteger) && s.lowerer.layoutOf(t).reflect.Size() >= 4
}

// checkInlining refuses the one case where the compiler's order depends on what it inlines: a local
// variable that is to be storedEarly, and that a closure called later in the statement changes.
func (s *scheduler) checkInlining(call *ssa.Call) {
	closure, ok := call.Call.Value.(*ssa.MakeClosure)
	if !ok {
		return
	}
	for _, instr := range s.waiting {
		load, ok := instr.(*ssa.UnOp)
		if !ok || !isLoad(load) || !s.storedEarly(load) {
			continue
		}
		if variable, path := fieldPath(load.X); changes(closure, variable, path, map[*ssa.MakeClosure]bool{}) {
			s.lowerer.report(load.Pos(), "Go does not say whether this variable is read before or after the call that changes it, "+
				"and compiled builds differ: make the call in a statement of its own")
		}
	}
}

// changes reports whether a closure, or one in a variable that it shares, assigns to a part of a variable.
func changes(closure *ssa.MakeClosure, variable ssa.Value, path []int, seen map[*ssa.MakeClosure]bool) bool {
	if seen[closure] {
		return false
	}
	seen[closure] = true
	if i := slices.Index(closure.Bindings, variable); i >= 0 && mayWrite(closure.Fn.(*ssa.Function).FreeVars[i], path) {
		return true
	}
	return slices.ContainsFunc(closure.Bindings, func(shared ssa.Value) bool {
		inner := onlyClosureIn(shared)
		return inner != nil && changes(inner, variable, path, seen)
	})
}

// onlyClosureIn returns the closure that a local variable is declared with, if it is given no other.
// The compiler inlines only those.
func onlyClosureIn(variable ssa.Value) (closure *ssa.MakeClosure) {
	if _, local := variable.(*ssa.Alloc); !local {
		return nil
	}
	for _, use := range *variable.Referrers() {
		if store, ok := use.(*ssa.Store); ok && store.Addr == variable {
			if store.Pos() != variable.Pos() {
				return nil
			}
			closure, _ = store.Val.(*ssa.MakeClosure)
		}
	}
	return closure
}

// fieldPath splits an address into a variable and the fields that lead from it.
func fieldPath(address ssa.Value) (ssa.Value, []int) {
	if field, ok := address.(*ssa.FieldAddr); ok {
		variable, path := fieldPath(field.X)
		return variable, append(path, field.Field)
	}
	return address, nil
}

// mayWrite reports whether a function assigns to what a path of fields leads to, or to a part of that.
func mayWrite(pointer ssa.Value, path []int) bool {
	return slices.ContainsFunc(*pointer.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Store:
			return use.Addr == pointer
		case *ssa.FieldAddr:
			return (len(path) == 0 || path[0] == use.Field) && mayWrite(use, path[min(1, len(path)):])
		}
		return false
	})
}
