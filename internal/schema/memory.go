package schema

import (
	"reflect"
	"unsafe"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// Packing copies memory as it lies, and int is stored as int64, so this does not compile on 32-bit machines.
var _ = [1]struct{}{}[wordSize-8]

// wordMap says which words of a value are pointers. It is nil if none is.
type wordMap []bool

func mapWords(t reflect.Type) wordMap {
	if !hasPointers(t) {
		return nil
	}
	words := make(wordMap, t.Size()/wordSize)
	words.mark(t, 0)
	return words
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	}
	return t.Kind() > reflect.Complex128
}

func (w wordMap) mark(t reflect.Type, offset uintptr) {
	if !hasPointers(t) {
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			w.mark(field.Type, offset+field.Offset)
		}
	case reflect.Array:
		for i := range t.Len() {
			w.mark(t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	case reflect.Interface:
		w[offset/wordSize], w[offset/wordSize+1] = true, true
	default:
		w[offset/wordSize] = true
	}
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// sliceHeader is the memory of any slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// emptySlice is a slice that is empty but not nil. Code can tell the two apart, so packing does too.
var emptySlice = sliceHeader{data: unsafe.Pointer(new(uint64))}

// Allocate returns zeroed memory for count values.
func (l *Layout) Allocate(count int) unsafe.Pointer {
	if l.words == nil {
		// One word more, so that values of no size have an address too.
		return unsafe.Pointer(unsafe.SliceData(make([]uint64, uintptr(count)*l.Size/8+1)))
	}
	return reflect.MakeSlice(reflect.SliceOf(l.Type), count, max(count, 1)).UnsafePointer()
}

// Move copies a value as Go's assignment does: its slices are shared.
func (l *Layout) Move(to, from unsafe.Pointer) {
	if l.words != nil {
		l.moveWords(to, from)
		return
	}
	// Small copies of a fixed size are several times faster than a call to memmove.
	switch l.Size {
	case 0:
	case 4:
		*(*[4]byte)(to) = *(*[4]byte)(from)
	case 8:
		*(*[8]byte)(to) = *(*[8]byte)(from)
	case 12:
		*(*[12]byte)(to) = *(*[12]byte)(from)
	case 16:
		*(*[16]byte)(to) = *(*[16]byte)(from)
	default:
		copy(bytesAt(to, l.Size), bytesAt(from, l.Size))
	}
}

// moveWords writes pointers as pointers, so that the garbage collector sees them.
func (l *Layout) moveWords(to, from unsafe.Pointer) {
	for i, pointer := range l.words {
		offset := uintptr(i) * wordSize
		if pointer {
			*(*unsafe.Pointer)(unsafe.Add(to, offset)) = *(*unsafe.Pointer)(unsafe.Add(from, offset))
		} else {
			*(*uintptr)(unsafe.Add(to, offset)) = *(*uintptr)(unsafe.Add(from, offset))
		}
	}
}

// MoveAll is Move for count values in a row. If the ranges overlap, to must come first.
func (l *Layout) MoveAll(to, from unsafe.Pointer, count int) {
	if l.words == nil {
		copy(bytesAt(to, uintptr(count)*l.Size), bytesAt(from, uintptr(count)*l.Size))
		return
	}
	for i := range uintptr(count) {
		l.moveWords(unsafe.Add(to, i*l.Size), unsafe.Add(from, i*l.Size))
	}
}

// Release drops the pointers in a value that is no longer used, so that they keep nothing alive.
func (l *Layout) Release(p unsafe.Pointer) {
	for i, pointer := range l.words {
		if pointer {
			*(*unsafe.Pointer)(unsafe.Add(p, uintptr(i)*wordSize)) = nil
		}
	}
}

// Copy copies a value and the slices in it.
func (l *Layout) Copy(to, from unsafe.Pointer) {
	l.Move(to, from)
	l.Unshare(to)
}

// Reset gives a value its defaults.
func (l *Layout) Reset(p unsafe.Pointer) { l.Copy(p, l.defaults) }

// Unshare gives a value its own copy of each slice in it.
func (l *Layout) Unshare(p unsafe.Pointer) {
	if l.root.slices {
		l.root.unshare(p)
	}
}

func (n *node) unshare(p unsafe.Pointer) {
	if !n.slices {
		return
	}
	if n.Kind == Slice {
		if shared := *(*sliceHeader)(p); shared.len > 0 {
			own := n.makeSlice(p, shared.len)
			reflect.Copy(reflect.SliceAt(n.elem.goType, own, shared.len), reflect.SliceAt(n.elem.goType, shared.data, shared.len))
		} else if shared.data != nil {
			*(*sliceHeader)(p) = emptySlice
		}
	}
	for i := range n.fields {
		n.fields[i].unshare(unsafe.Add(p, n.fields[i].offset))
	}
	if first, count := n.elements(p); count > 0 && n.elem.slices {
		for i := range count {
			n.elem.unshare(n.elem.at(first, i))
		}
	}
}

// makeSlice stores a new zeroed slice at p, and returns its first element.
func (n *node) makeSlice(p unsafe.Pointer, count int) unsafe.Pointer {
	var header sliceHeader
	if count > 0 {
		header = sliceHeader{reflect.MakeSlice(n.goType, count, count).UnsafePointer(), count, count}
	}
	*(*sliceHeader)(p) = header
	return header.data
}

// elements returns the start and length of an array or slice, and nothing for other kinds.
func (n *node) elements(p unsafe.Pointer) (first unsafe.Pointer, count int) {
	switch n.Kind {
	case Array:
		return p, n.Len
	case Slice:
		return (*sliceHeader)(p).data, (*sliceHeader)(p).len
	}
	return nil, 0
}

func (n *node) at(first unsafe.Pointer, index int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(index)*n.size)
}

// FillDefaults gives its default to each top-level field that is zero.
func (l *Layout) FillDefaults(p unsafe.Pointer) {
	for i := range l.root.fields {
		field := &l.root.fields[i]
		if at := unsafe.Add(p, field.offset); reflect.NewAt(field.goType, at).Elem().IsZero() {
			_ = field.reset(at) // defaults were checked when the layout was made
		}
	}
}
