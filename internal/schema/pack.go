package schema

import (
	"errors"
	"unsafe"

	"rengine/internal/wire"
)

// The packed form of a value is its fields in order with no padding: numbers
// little-endian at their own size, a bool as one byte, and a string or slice as
// a 32-bit length and its contents. The hash and every stored format use it.

// emptyNotNil stands for the length of an empty slice. A length of zero is a nil one.
const emptyNotNil = 1<<32 - 1

// PackedSize returns the least number of bytes that one packed value takes.
func (l *Layout) PackedSize() int { return l.root.packed }

// LeastPacked is PackedSize for a schema that is not yet checked, up to just over MaxSize.
func LeastPacked(s Schema) int { return leastPacked(&Field{Kind: Struct, Fields: s.Fields}) }

func leastPacked(field *Field) (size int) {
	switch kind := field.Kind; {
	case kind == Struct:
		for i := range field.Fields {
			size += leastPacked(&field.Fields[i])
		}
	case kind == Array && field.Elem != nil:
		size = min(field.Len, MaxSize+1) * leastPacked(field.Elem)
	case kind == Enum && field.Elem != nil:
		size = leastPacked(field.Elem)
	case kind == String || kind == Slice:
		size = 4
	case kind >= Bool && kind <= Color:
		size = int(leafTypes[kind].Size())
	}
	return min(size, MaxSize+1)
}

// Flat returns the packed form of count values without copying, if their memory is that form.
func (l *Layout) Flat(first unsafe.Pointer, count int) (packed []byte, ok bool) {
	if !l.root.flat {
		return nil, false
	}
	return bytesAt(first, uintptr(count)*l.Size), true
}

// Pack appends the packed form of count values.
func (l *Layout) Pack(b []byte, first unsafe.Pointer, count int) []byte {
	return l.root.packAll(b, first, count)
}

func (n *node) packAll(b []byte, first unsafe.Pointer, count int) []byte {
	if n.flat {
		return append(b, bytesAt(first, uintptr(count)*n.size)...)
	}
	for i := range count {
		b = n.pack(b, n.at(first, i))
	}
	return b
}

func (n *node) pack(b []byte, p unsafe.Pointer) []byte {
	switch n.Kind {
	case String:
		return wire.AppendText(b, *(*string)(p))
	case Struct:
		for _, r := range n.runs {
			switch at := unsafe.Add(p, r.offset); {
			case r.node == nil:
				b = append(b, bytesAt(at, r.size)...)
			case r.node.Kind == Slice && (*sliceHeader)(at).data == nil:
				b = wire.AppendCount(b, 0)
			default:
				b = r.node.pack(b, at)
			}
		}
		return b
	}
	first, count := n.elements(p)
	if n.Kind == Slice && count == 0 && first != nil {
		return wire.AppendUint32(b, emptyNotNil)
	}
	if n.Kind == Slice {
		b = wire.AppendCount(b, count)
	}
	return n.elem.packAll(b, first, count)
}

// Unpack reads count packed values over the ones at first.
func (l *Layout) Unpack(r *wire.Reader, first unsafe.Pointer, count int) {
	l.root.unpackAll(r, first, count)
}

var errBool = errors.New("a bool is neither 0 nor 1")

func (n *node) unpackAll(r *wire.Reader, first unsafe.Pointer, count int) {
	if n.flat && !n.bools {
		size := uintptr(count) * n.size
		copy(bytesAt(first, size), r.Bytes(int(size)))
		return
	}
	for i := 0; i < count && r.Err == nil; i++ {
		n.unpack(r, n.at(first, i))
	}
}

func (n *node) unpack(r *wire.Reader, p unsafe.Pointer) {
	switch n.Kind {
	case Bool:
		value := r.Byte()
		if value > 1 {
			r.Fail(errBool)
		}
		*(*bool)(p) = value == 1
	case String:
		*(*string)(p) = r.Text()
	case Struct:
		for i := range n.fields {
			n.fields[i].unpackAll(r, unsafe.Add(p, n.fields[i].offset), 1)
		}
	case Array:
		n.elem.unpackAll(r, p, n.Len)
	case Slice:
		if ahead := *r; ahead.Uint32() == emptyNotNil {
			*r, *(*sliceHeader)(p) = ahead, emptySlice
			return
		}
		count := r.Count(n.elem.packed)
		n.elem.unpackAll(r, n.makeSlice(p, count), count)
	}
}
