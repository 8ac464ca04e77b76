package machine

import (
	"math"
	"reflect"
	"unicode/utf8"
	"unsafe"
)

// Length returns where a slice or a string keeps its length.
func Length(x *Var) Address { return Address{Base: x, Offset: wordSize} }

// Capacity returns where a slice keeps its capacity.
func Capacity(x *Var) Address { return Address{Base: x, Offset: 2 * wordSize} }

// largestAllocation is Go's own limit in bytes, past which make and append panic.
const largestAllocation = 1 << 48

// MakeSlice computes dst = make([]T, length, capacity).
func (b *Builder) MakeSlice(dst, length, capacity *Var) {
	layout, limit := dst.Type.Reflect, math.MaxInt
	if size := layout.Elem().Size(); size > 0 {
		limit = int(largestAllocation / size)
	}
	b.failingStep(func() {
		n, room := *in[int](length), *in[int](capacity)
		if n < 0 || n > limit {
			panic(runtimeError("runtime error: makeslice: len out of range"))
		}
		if room < n || room > limit {
			panic(runtimeError("runtime error: makeslice: cap out of range"))
		}
		dst.value.Set(reflect.MakeSlice(layout, n, room))
	}, dst, length, capacity)
}

// bound returns the value of an optional int.
func bound(v *Var, otherwise int) int {
	if v == nil {
		return otherwise
	}
	return *in[int](v)
}

// Slice computes dst = x[low:high:limit] for a slice, a string or a pointer to an array. Each bound may be nil.
func (b *Builder) Slice(dst, x, low, high, limit *Var) {
	if x.Type.Reflect.Kind() == reflect.String {
		b.failingStep(func() {
			text := *in[string](x)
			i, j := bound(low, 0), bound(high, len(text))
			if i < 0 || i > j || j > len(text) {
				badSlice(low, high, nil, len(text), len(text), "length")
			}
			*in[string](dst) = text[i:j]
		}, dst, x, low, high)
		return
	}
	m, stride, arrayLength, size := b.m, dst.Type.Reflect.Elem().Size(), -1, "capacity"
	if x.Type.Reflect.Kind() == reflect.Pointer {
		arrayLength, size = x.Type.Reflect.Elem().Len(), "length"
	}
	b.failingStep(func() {
		whole := sliceHeader{*in[unsafe.Pointer](x), arrayLength, arrayLength}
		if arrayLength < 0 {
			whole = *in[sliceHeader](x)
		} else if whole.data == nil {
			m.nilPointer(m.at)
		}
		i, j, k := bound(low, 0), bound(high, whole.len), bound(limit, whole.cap)
		if i < 0 || i > j || j > k || k > whole.cap {
			badSlice(low, high, limit, whole.len, whole.cap, size)
		}
		if k > i { // An empty slice must not point past its array.
			whole.data = unsafe.Add(whole.data, uintptr(i)*stride)
		}
		*in[sliceHeader](dst) = sliceHeader{whole.data, j - i, k - i}
	}, dst, x, low, high, limit)
}

// ArrayPointer converts the slice x to the array pointer dst.
func (b *Builder) ArrayPointer(dst, x *Var) {
	need := dst.Type.Reflect.Elem().Len()
	b.failingStep(func() {
		slice := in[sliceHeader](x)
		if slice.len < need {
			shortSlice(slice.len, need)
		}
		*in[unsafe.Pointer](dst) = slice.data
	}, dst, x)
}

// SliceAt computes dst = unsafe.Slice(pointer, length).
func (b *Builder) SliceAt(dst, pointer, length *Var) {
	b.step(func() {
		*in[sliceHeader](dst) = sliceHeader{*in[unsafe.Pointer](pointer), *in[int](length), *in[int](length)}
	}, dst, pointer, length)
}

// Append computes dst = append(x, more...).
func (b *Builder) Append(dst, x, more *Var) {
	if more.Type.Reflect.Kind() == reflect.String {
		b.step(func() { *in[[]byte](dst) = append(*in[[]byte](x), *in[string](more)...) }, dst, x, more)
		return
	}
	layout := dst.Type.Reflect
	stride, copy := layout.Elem().Size(), copierFor(layout.Elem())
	b.failingStep(func() {
		slice, added := in[sliceHeader](dst), in[sliceHeader](more)
		*slice = *in[sliceHeader](x)
		old := slice.len
		if added.len > math.MaxInt-old {
			panic(runtimeError("runtime error: growslice: len out of range"))
		}
		if added.len > slice.cap-old {
			dst.value.Grow(added.len) // by the same rule as append
		}
		slice.len += added.len
		if added.len == 1 {
			copy(unsafe.Add(slice.data, uintptr(old)*stride), added.data)
		} else {
			reflect.Copy(dst.value.Slice(old, slice.len), more.as(layout))
		}
	}, dst, x, more)
}

// Copy computes count = copy(to, from).
func (b *Builder) Copy(count, to, from *Var) {
	if from.Type.Reflect.Kind() == reflect.String {
		b.step(func() { *in[int](count) = copy(*in[[]byte](to), *in[string](from)) }, count, to, from)
		return
	}
	b.step(func() { *in[int](count) = reflect.Copy(to.value, from.as(to.Type.Reflect)) }, count, to, from)
}

// Clear clears a slice or a map.
func (b *Builder) Clear(x *Var) {
	b.step(func() { x.value.Clear() }, x)
}

// NextRune advances a range loop over a string, whose progress is in the int position.
func (b *Builder) NextRune(ok, index, char, text, position *Var) {
	b.step(func() {
		start := *in[int](position)
		code, size := utf8.DecodeRuneInString((*in[string](text))[start:])
		*in[bool](ok), *in[int](index), *in[rune](char) = size > 0, start, code
		*in[int](position) += size
	}, ok, index, char, text, position)
}
