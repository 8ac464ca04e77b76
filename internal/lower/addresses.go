package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"rengine/internal/interp/machine"
)

// address returns the way to what a pointer points to.
func (b *body) address(pointer ssa.Value) machine.Address {
	if known, ok := b.addresses[pointer]; ok {
		return known
	}
	return machine.Address{Base: b.value(pointer), Root: machine.Pointee}
}

// onlyFollowed reports whether a pointer is used for nothing but to reach memory.
// With deeply, the same must hold for the pointers to its fields and elements.
func onlyFollowed(pointer ssa.Value, deeply bool) bool {
	for _, use := range *pointer.Referrers() {
		switch use := use.(type) {
		case *ssa.UnOp:
		case *ssa.Store:
			if use.Val == pointer {
				return false
			}
		case *ssa.FieldAddr, *ssa.IndexAddr:
			if deeply && !onlyFollowed(use.(ssa.Value), true) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func (b *body) alloc(instr *ssa.Alloc) {
	if isMadeSlice(instr) {
		return
	}
	if !onlyFollowed(instr, true) {
		b.New(b.value(instr), b.typeOf(pointee(instr.Type())))
		return
	}
	v := b.temporary(pointee(instr.Type()))
	b.addresses[instr] = machine.Address{Base: v}
	if store, ok := b.rest[0].(*ssa.Store); !ok || store.Addr != instr {
		b.Zero(v)
	}
}

// definePointer gives the pointer to a field or an element its meaning.
func (b *body) definePointer(pointer ssa.Value, address machine.Address) {
	if !onlyFollowed(pointer, false) {
		b.Locate(b.value(pointer), address)
		return
	}
	b.addresses[pointer] = address
	if !b.followedNext(pointer) {
		b.Check(address)
	}
}

// followedNext reports whether a pointer is followed, and so checked, before anything else can have an effect.
func (b *body) followedNext(pointer ssa.Value) bool {
	const reach = 12
	for _, instr := range b.rest[:min(reach, len(b.rest))] {
		if slices.Contains(*pointer.Referrers(), instr) {
			store, ok := instr.(*ssa.Store)
			return !ok || !isBlankField(store.Addr)
		}
		switch instr := instr.(type) {
		case *ssa.BinOp, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Field, *ssa.Convert, *ssa.ChangeType:
		case *ssa.UnOp:
			if instr.Op == token.ARROW {
				return false
			}
		default:
			return false
		}
	}
	return false
}

// isBlankField reports whether an address is in a field named _, which stays zero.
func isBlankField(address ssa.Value) bool {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		return pointee(address.X.Type()).Underlying().(*types.Struct).Field(address.Field).Name() == "_" || isBlankField(address.X)
	case *ssa.IndexAddr:
		return isBlankField(address.X)
	}
	return false
}

// element returns the way to an element of a slice or a string.
func (b *body) element(list, index ssa.Value, element types.Type) machine.Address {
	return machine.Address{Base: b.value(list), Root: machine.Elements, Index: b.integer(index), Stride: b.typeOf(element).Reflect.Size()}
}

// arrayElement returns the way to an element of the array at an address.
func (b *body) arrayElement(array machine.Address, t *types.Array, index ssa.Value) machine.Address {
	stride := b.typeOf(t.Elem()).Reflect.Size()
	if fixed, ok := index.(*ssa.Const); ok && fixed.Uint64() < uint64(t.Len()) {
		return array.Plus(uintptr(fixed.Uint64()) * stride)
	}
	if array.Index != nil {
		start := b.temporary(unsafePointer)
		b.Locate(start, array)
		array = machine.Address{Base: start, Root: machine.Pointee}
	}
	array.Index, array.Stride, array.Length = b.integer(index), stride, int(t.Len())
	return array
}

func (b *body) indexAddress(instr *ssa.IndexAddr) {
	if slice, ok := instr.X.Type().Underlying().(*types.Slice); ok {
		b.definePointer(instr, b.element(instr.X, instr.Index, slice.Elem()))
		return
	}
	array := pointee(instr.X.Type()).Underlying().(*types.Array)
	b.definePointer(instr, b.arrayElement(b.address(instr.X), array, instr.Index))
}

func (b *body) index(instr *ssa.Index) {
	if array, ok := instr.X.Type().Underlying().(*types.Array); ok {
		b.Load(b.value(instr), b.arrayElement(machine.Address{Base: b.value(instr.X)}, array, instr.Index))
	} else {
		b.Load(b.value(instr), b.element(instr.X, instr.Index, instr.Type()))
	}
}
