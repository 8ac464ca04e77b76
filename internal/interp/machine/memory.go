package machine

import (
	"reflect"
	"unsafe"
)

// Root says how an Address starts from its variable.
type Root int

// The roots of an address.
const (
	Inside   Root = iota // the variable's own storage
	Pointee              // what the variable points to
	Elements             // the element Index of the slice or string in the variable
)

// Address is a way to a place in memory, with the checks that Go makes on that way.
type Address struct {
	Base   *Var
	Root   Root
	Offset uintptr
	// Index, an int or a uint, may be nil unless Root is Elements. Length bounds it for the other roots.
	Index  *Var
	Stride uintptr
	Length int
}

// Plus returns the address so many bytes further on.
func (a Address) Plus(offset uintptr) Address {
	a.Offset += offset
	return a
}

// locator returns code that checks and computes the address.
func (b *Builder) locator(a Address) func() unsafe.Pointer {
	base, offset, index, stride := a.Base, a.Offset, a.Index, a.Stride
	if a.Root == Inside && index == nil {
		return func() unsafe.Pointer { return unsafe.Add(base.pointer, offset) }
	}
	m, at := b.m, b.site()
	if a.Root == Elements {
		return func() unsafe.Pointer {
			i, length := *(*int)(index.pointer), len(*(*string)(base.pointer))
			if uint(i) >= uint(length) {
				m.badIndex(at, index, length)
			}
			return unsafe.Add(*(*unsafe.Pointer)(base.pointer), uintptr(i)*stride+offset)
		}
	}
	if index == nil {
		return func() unsafe.Pointer {
			pointer := *(*unsafe.Pointer)(base.pointer)
			if pointer == nil {
				m.nilPointer(at)
			}
			return unsafe.Add(pointer, offset)
		}
	}
	array, length := b.locator(Address{Base: base, Root: a.Root}), a.Length
	return func() unsafe.Pointer {
		start, i := array(), *(*int)(index.pointer)
		if uint(i) >= uint(length) {
			m.badIndex(at, index, length)
		}
		return unsafe.Add(start, uintptr(i)*stride+offset)
	}
}

// plainSize returns the size of a type that holds no pointers, and otherwise zero.
func plainSize(t *Type) uintptr {
	if t.Reflect.Size() > 8 || hasPointers(t.Reflect) {
		return 0
	}
	return t.Reflect.Size()
}

// Load reads dst from an address.
func (b *Builder) Load(dst *Var, from Address) {
	locate := b.locator(from)
	var step func()
	switch plainSize(dst.Type) {
	case 4:
		step = func() { copyAs[[4]byte](dst.pointer, locate()) }
	case 8:
		step = func() { copyAs[[8]byte](dst.pointer, locate()) }
	default:
		copy := dst.Type.copier()
		step = func() { copy(dst.pointer, locate()) }
	}
	b.step(step, dst, from.Base, from.Index)
}

// Store writes src to an address.
func (b *Builder) Store(to Address, src *Var) {
	locate := b.locator(to)
	var step func()
	switch plainSize(src.Type) {
	case 4:
		step = func() { copyAs[[4]byte](locate(), src.pointer) }
	case 8:
		step = func() { copyAs[[8]byte](locate(), src.pointer) }
	default:
		copy := src.Type.copier()
		step = func() { copy(locate(), src.pointer) }
	}
	b.step(step, src, to.Base, to.Index)
}

// Locate puts an address in the pointer dst.
func (b *Builder) Locate(dst *Var, address Address) {
	if address.Root == Inside {
		address.Base.kept = true // Its uses can no longer be followed.
	}
	locate := b.locator(address)
	b.step(func() { *in[unsafe.Pointer](dst) = locate() }, dst, address.Base, address.Index)
}

// Check panics if the address cannot be formed.
func (b *Builder) Check(address Address) {
	if address.Root != Inside || address.Index != nil {
		locate := b.locator(address)
		b.step(func() { locate() }, address.Base, address.Index)
	}
}

// Move copies src to dst, which has the same layout.
func (b *Builder) Move(dst, src *Var) {
	if plainSize(dst.Type) == 8 {
		b.step(func() { copyAs[[8]byte](dst.pointer, src.pointer) }, dst, src)
		return
	}
	copy := dst.Type.copier()
	b.step(func() { copy(dst.pointer, src.pointer) }, dst, src)
}

// Assign copies each of src to the same place in dst, all at once. Unlike the results of
// other operations, dst may have been read before.
func (b *Builder) Assign(dst, src []*Var) {
	b.settle()
	written := map[*Var]bool{}
	for i := range dst {
		if written[src[i]] {
			old := b.Var(src[i].Type)
			b.Move(old, src[i])
			src[i] = old
		}
		written[dst[i]] = true
	}
	for i := range dst {
		if dst[i] != src[i] {
			b.Move(dst[i], src[i])
		}
	}
}

// Zero clears dst.
func (b *Builder) Zero(dst *Var) {
	b.step(func() { dst.value.SetZero() }, dst)
}

// New points dst to a fresh zero value.
func (b *Builder) New(dst *Var, t *Type) {
	b.step(func() { *in[unsafe.Pointer](dst) = reflect.New(t.Reflect).UnsafePointer() }, dst)
}
