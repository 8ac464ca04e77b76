// Package flat stores Go data so that it loads without parsing: a slice of
// numbers, or of structs of numbers, lies in the bytes as it does in memory, and
// decoding points at it. It handles numbers, booleans, strings, arrays, slices
// and structs of exported fields, on the little-endian machines the engine runs on.
package flat

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"
)

const alignment = 8

var errShort = errors.New("the cooked data is cut short")

// layout is what the codec needs to know of a type.
type layout struct {
	reflect.Type
	raw         bool   // every byte is part of a number, so memory and stored form agree
	least       uint64 // stored size with every slice and string empty
	fingerprint uint64
	elem        *layout
	fields      []field
}

type field struct {
	*layout
	offset uintptr
}

var layouts sync.Map // reflect.Type to *layout

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	l := &layout{Type: t, least: uint64(t.Size())}
	shape := []byte(t.Kind().String())
	switch t.Kind() {
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Int,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Float32, reflect.Float64:
		l.raw = true
	case reflect.Bool:
	case reflect.String:
		l.least = 4
	case reflect.Slice:
		l.elem, l.least = layoutOf(t.Elem()), 4
		shape = fmt.Append(shape, l.elem.fingerprint)
	case reflect.Array:
		l.elem = layoutOf(t.Elem())
		l.raw, l.least = l.elem.raw, l.elem.least*uint64(t.Len())
		shape = fmt.Append(shape, t.Len(), l.elem.fingerprint)
	case reflect.Struct:
		l.raw, l.least = true, 0
		for f := range t.Fields() {
			inner := layoutOf(f.Type)
			l.fields = append(l.fields, field{inner, f.Offset})
			l.raw, l.least = l.raw && inner.raw, l.least+inner.least
			shape = fmt.Append(shape, f.Name, inner.fingerprint)
		}
		l.raw = l.raw && l.least == uint64(t.Size())
	default:
		panic("flat: cannot store " + t.String())
	}
	l.fingerprint = xxh3.Hash(shape)
	layouts.Store(t, l)
	return l
}

// Fingerprint changes whenever the stored form of T does. It serves as the format's version.
func Fingerprint[T any]() uint64 { return layoutOf(reflect.TypeFor[T]()).fingerprint }

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Encode returns the stored form of *value. Equal values give equal bytes.
func Encode[T any](value *T) []byte {
	l := layoutOf(reflect.TypeFor[T]())
	out := make([]byte, 0, 8+l.bound(unsafe.Pointer(value)))
	return l.encode(binary.LittleEndian.AppendUint64(out, l.fingerprint), unsafe.Pointer(value))
}

// bound returns the most that encode can append, so that a large value is copied only once.
func (l *layout) bound(p unsafe.Pointer) (size uint64) {
	count := 0
	switch {
	case l.raw || l.Kind() == reflect.Bool:
		return l.least
	case l.Kind() == reflect.String:
		return 4 + uint64(len(*(*string)(p)))
	case l.Kind() == reflect.Array:
		count = l.Len()
	case l.Kind() == reflect.Slice:
		slice := (*sliceHeader)(p)
		if l.elem.raw {
			return 4 + alignment + uint64(slice.len)*l.elem.least
		}
		size, p, count = 4, slice.data, slice.len
	}
	for i := range count {
		size += l.elem.bound(unsafe.Add(p, uintptr(i)*l.elem.Size()))
	}
	for _, f := range l.fields {
		size += f.bound(unsafe.Add(p, f.offset))
	}
	return size
}

func (l *layout) encode(out []byte, p unsafe.Pointer) []byte {
	switch {
	case l.raw || l.Kind() == reflect.Bool:
		return append(out, unsafe.Slice((*byte)(p), l.Size())...)
	case l.Kind() == reflect.String:
		text := *(*string)(p)
		return append(binary.LittleEndian.AppendUint32(out, uint32(len(text))), text...)
	case l.Kind() == reflect.Array:
		return l.elem.encodeEach(out, p, l.Len())
	case l.Kind() == reflect.Slice:
		slice := (*sliceHeader)(p)
		out = binary.LittleEndian.AppendUint32(out, uint32(slice.len))
		if !l.elem.raw || slice.len == 0 {
			return l.elem.encodeEach(out, slice.data, slice.len)
		}
		out = append(out, make([]byte, -len(out)&(alignment-1))...)
		return append(out, unsafe.Slice((*byte)(slice.data), uintptr(slice.len)*l.elem.Size())...)
	}
	for _, f := range l.fields {
		out = f.encode(out, unsafe.Add(p, f.offset))
	}
	return out
}

func (l *layout) encodeEach(out []byte, p unsafe.Pointer, count int) []byte {
	for i := range count {
		out = l.encode(out, unsafe.Add(p, uintptr(i)*l.Size()))
	}
	return out
}

// Decode reads what Encode wrote. The result shares memory with data, which must not change afterwards.
func Decode[T any](data []byte) (*T, error) {
	l := layoutOf(reflect.TypeFor[T]())
	if len(data) < 8 {
		return nil, errShort
	}
	if binary.LittleEndian.Uint64(data) != l.fingerprint {
		return nil, errors.New("the data was cooked by another version of the engine")
	}
	if uintptr(unsafe.Pointer(unsafe.SliceData(data)))%alignment != 0 {
		words := make([]uint64, (len(data)+7)/8)
		aligned := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(data))
		copy(aligned, data)
		data = aligned
	}
	value, d := new(T), decoder{data: data, at: 8}
	d.decode(l, unsafe.Pointer(value))
	if d.short {
		return nil, errShort
	}
	return value, nil
}

type decoder struct {
	data  []byte
	at    uint64
	short bool
}

func (d *decoder) has(size uint64) bool {
	d.short = d.short || d.at+size > uint64(len(d.data))
	return !d.short
}

func (d *decoder) take(size uint64) []byte {
	if !d.has(size) {
		return nil
	}
	d.at += size
	return d.data[d.at-size : d.at]
}

func (d *decoder) count() uint64 {
	if bytes := d.take(4); bytes != nil {
		return uint64(binary.LittleEndian.Uint32(bytes))
	}
	return 0
}

func (d *decoder) decode(l *layout, p unsafe.Pointer) {
	switch {
	case l.raw:
		copy(unsafe.Slice((*byte)(p), l.Size()), d.take(l.least))
	case l.Kind() == reflect.Bool:
		bytes := d.take(1)
		*(*bool)(p) = bytes != nil && bytes[0] != 0
	case l.Kind() == reflect.String:
		*(*string)(p) = string(d.take(d.count()))
	case l.Kind() == reflect.Array:
		d.decodeEach(l.elem, p, l.Len())
	case l.Kind() == reflect.Slice:
		d.decodeSlice(l, (*sliceHeader)(p))
	default:
		for _, f := range l.fields {
			d.decode(f.layout, unsafe.Add(p, f.offset))
		}
	}
}

func (d *decoder) decodeEach(l *layout, p unsafe.Pointer, count int) {
	for i := 0; i < count && !d.short; i++ {
		d.decode(l, unsafe.Add(p, uintptr(i)*l.Size()))
	}
}

func (d *decoder) decodeSlice(l *layout, slice *sliceHeader) {
	count := d.count()
	if count == 0 || !d.has(count*l.elem.least) {
		return
	}
	if l.elem.raw {
		d.at += -d.at & (alignment - 1)
		if bytes := d.take(count * l.elem.least); bytes != nil {
			*slice = sliceHeader{unsafe.Pointer(unsafe.SliceData(bytes)), int(count), int(count)}
		}
		return
	}
	*slice = sliceHeader{reflect.MakeSlice(l.Type, int(count), int(count)).UnsafePointer(), int(count), int(count)}
	d.decodeEach(l.elem, slice.data, int(count))
}
