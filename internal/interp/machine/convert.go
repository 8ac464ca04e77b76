package machine

import (
	"reflect"
	"slices"
	"unicode/utf8"
	"unsafe"
)

type number interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr | float32 | float64
}

// Convert computes dst = T(x) between numbers, and between strings and what spells them.
func (b *Builder) Convert(dst, x *Var) {
	from, to := x.Type.Reflect.Kind(), dst.Type.Reflect.Kind()
	switch {
	case from == to:
		b.Move(dst, x)
	case from == reflect.String || to == reflect.String:
		b.step(textConversion(dst, x), dst, x)
	case from == reflect.Complex64:
		b.step(func() { *in[complex128](dst) = complex128(*in[complex64](x)) }, dst, x)
	case from == reflect.Complex128:
		b.step(func() { *in[complex64](dst) = complex64(*in[complex128](x)) }, dst, x)
	case from <= reflect.Float64:
		b.watchRange(x, to)
		b.step(numberConversions[from](dst, x), dst, x)
	case to == reflect.Uintptr:
		b.step(func() { *in[uintptr](dst) = uintptr(*in[unsafe.Pointer](x)) }, dst, x)
	default:
		b.Move(dst, x)
	}
}

var numberConversions = [...]func(dst, x *Var) func(){
	reflect.Int: convertFrom[int], reflect.Int8: convertFrom[int8], reflect.Int16: convertFrom[int16],
	reflect.Int32: convertFrom[int32], reflect.Int64: convertFrom[int64],
	reflect.Uint: convertFrom[uint], reflect.Uint8: convertFrom[uint8], reflect.Uint16: convertFrom[uint16],
	reflect.Uint32: convertFrom[uint32], reflect.Uint64: convertFrom[uint64], reflect.Uintptr: convertFrom[uintptr],
	reflect.Float32: convertFrom[float32], reflect.Float64: convertFrom[float64],
}

// convertFrom leaves each pair of types to the compiler, so that even a value out of range converts as it does natively.
func convertFrom[From number](dst, x *Var) func() {
	return [...]func(dst, x *Var) func(){
		reflect.Int: convert[From, int], reflect.Int8: convert[From, int8], reflect.Int16: convert[From, int16],
		reflect.Int32: convert[From, int32], reflect.Int64: convert[From, int64],
		reflect.Uint: convert[From, uint], reflect.Uint8: convert[From, uint8], reflect.Uint16: convert[From, uint16],
		reflect.Uint32: convert[From, uint32], reflect.Uint64: convert[From, uint64], reflect.Uintptr: convert[From, uintptr],
		reflect.Float32: convert[From, float32], reflect.Float64: convert[From, float64],
	}[dst.Type.Reflect.Kind()](dst, x)
}

func convert[From, To number](dst, x *Var) func() {
	return func() { *(*To)(dst.pointer) = To(*(*From)(x.pointer)) }
}

func textConversion(dst, x *Var) func() {
	from, to := x.Type.Reflect, dst.Type.Reflect
	switch {
	case to.Kind() == reflect.Slice && to.Elem().Size() == 1 && x.fixed: // The compiler leaves no room after a constant.
		return func() { *in[[]byte](dst) = slices.Clip([]byte(*in[string](x))) }
	case to.Kind() == reflect.Slice && to.Elem().Size() == 1:
		return func() { *in[[]byte](dst) = []byte(*in[string](x)) }
	case to.Kind() == reflect.Slice:
		return func() { *in[[]rune](dst) = []rune(*in[string](x)) }
	case from.Kind() == reflect.Slice && from.Elem().Size() == 1:
		return func() { *in[string](dst) = string(*in[[]byte](x)) }
	case from.Kind() == reflect.Slice:
		return func() { *in[string](dst) = string(*in[[]rune](x)) }
	}
	return func() {
		var code uint64
		if x.value.CanInt() {
			code = uint64(x.value.Int())
		} else {
			code = x.value.Uint()
		}
		*in[string](dst) = string(rune(min(code, utf8.MaxRune+1)))
	}
}
