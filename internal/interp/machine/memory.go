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

// route is an Address whose base is a pointer or a slice, with the place to blame if that is nil or too short.
type route struct {
	Address
	m  *Machine
	at site
}

func (r *route) element() unsafe.Pointer {
	i := *(*int)(r.Index.pointer)
	if uint(i) >= uint(len(*(*string)(r.Base.pointer))) {
		return nil
	}
	return unsafe.Add(*(*unsafe.Pointer)(r.Base.pointer), uintptr(i)*r.Stride+r.Offset)
}

func (r *route) pointee() unsafe.Pointer {
	if pointer := *(*unsafe.Pointer)(r.Base.pointer); pointer != nil {
		return unsafe.Add(pointer, r.Offset)
	}
	return nil
}

// checked panics if element or pointee has found nothing.
func (r *route) checked(pointer unsafe.Pointer) unsafe.Pointer {
	if pointer == nil {
		r.fail()
	}
	return pointer
}

func (r *route) fail() {
	if r.Root == Elements {
		r.m.badIndex(r.at, r.Index, len(*in[string](r.Base)))
	}
	r.m.nilPointer(r.at)
}

// locator returns code that checks and computes the address.
func (b *Builder) locator(a Address) func() unsafe.Pointer {
	if a.Root == Inside && a.Index == nil {
		return func() unsafe.Pointer { return unsafe.Add(a.Base.pointer, a.Offset) }
	}
	r := &route{a, b.m, b.site()}
	if a.Root == Elements {
		return func() unsafe.Pointer { return r.checked(r.element()) }
	}
	if a.Index == nil {
		return func() unsafe.Pointer { return r.checked(r.pointee()) }
	}
	array := b.locator(Address{Base: a.Base, Root: a.Root})
	return func() unsafe.Pointer {
		start, i := array(), *(*int)(r.Index.pointer)
		if uint(i) >= uint(r.Length) {
			r.m.badIndex(r.at, r.Index, r.Length)
		}
		return unsafe.Add(start, uintptr(i)*r.Stride+r.Offset)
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
	var step func()
	switch size := plainSize(dst.Type); {
	case size == 4 && from.direct():
		step = load[[4]byte](dst, &route{from, b.m, b.site()})
	case size == 8 && from.direct():
		step = load[[8]byte](dst, &route{from, b.m, b.site()})
	default:
		copy, locate := dst.Type.copier(), b.locator(from)
		step = func() { copy(dst.pointer, locate()) }
	}
	b.step(step, dst, from.Base, from.Index)
}

// Store writes src to an address.
func (b *Builder) Store(to Address, src *Var) {
	var step func()
	switch size := plainSize(src.Type); {
	case size == 4 && to.direct():
		step = store[[4]byte](&route{to, b.m, b.site()}, src)
	case size == 8 && to.direct():
		step = store[[8]byte](&route{to, b.m, b.site()}, src)
	default:
		copy, locate := src.Type.copier(), b.locator(to)
		step = func() { copy(locate(), src.pointer) }
	}
	b.step(step, src, to.Base, to.Index)
}

// direct reports whether load and store, which make no further call, can follow the address.
func (a Address) direct() bool { return a.Root == Elements || a.Index == nil }

func load[T any](dst *Var, r *route) func() {
	switch r.Root {
	case Elements:
		return func() { *(*T)(dst.pointer) = *(*T)(r.checked(r.element())) }
	case Pointee:
		return func() { *(*T)(dst.pointer) = *(*T)(r.checked(r.pointee())) }
	}
	return func() { *(*T)(dst.pointer) = *(*T)(unsafe.Add(r.Base.pointer, r.Offset)) }
}

func store[T any](r *route, src *Var) func() {
	switch r.Root {
	case Elements:
		return func() { *(*T)(r.checked(r.element())) = *(*T)(src.pointer) }
	case Pointee:
		return func() { *(*T)(r.checked(r.pointee())) = *(*T)(src.pointer) }
	}
	return func() { *(*T)(unsafe.Add(r.Base.pointer, r.Offset)) = *(*T)(src.pointer) }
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
