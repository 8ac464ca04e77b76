package machine

import (
	"reflect"
	"strings"
	"unsafe"
)

// Calls through reflect cost some fifty times a plain call. Go passes arguments by their layout
// alone, so a function whose layouts are listed here is called as that plain function type instead.

type (
	pointer = unsafe.Pointer
	none    struct{}
	float2  struct{ _, _ float32 }
	float3  struct{ _, _, _ float32 }
	float4  struct{ _, _, _, _ float32 }
)

// directCalls is keyed by the shapes of the parameters and results.
var directCalls = map[string]func(function unsafe.Pointer) Callee{
	"f:f": direct1[float32, float32], "ff:f": direct2[float32, float32, float32],
	"fff:f": direct3[float32, float32, float32, float32],
	"d:d":   direct1[float64, float64], "dd:d": direct2[float64, float64, float64],

	"ff:2": direct2[float32, float32, float2], "2:2": direct1[float2, float2], "2:f": direct1[float2, float32],
	"22:2": direct2[float2, float2, float2], "2f:2": direct2[float2, float32, float2], "22:f": direct2[float2, float2, float32],

	"fff:3": direct3[float32, float32, float32, float3], "3:3": direct1[float3, float3], "3:f": direct1[float3, float32],
	"33:3": direct2[float3, float3, float3], "3f:3": direct2[float3, float32, float3], "33:f": direct2[float3, float3, float32],
	"33f:3": direct3[float3, float3, float32, float3],

	"3f:4": direct2[float3, float32, float4], "44:4": direct2[float4, float4, float4], "43:3": direct2[float4, float3, float3],
	"4:4": direct1[float4, float4], "44f:4": direct3[float4, float4, float32, float4],

	"p:": direct1[pointer, none], "p:p": direct1[pointer, pointer], "p:f": direct1[pointer, float32], "p:i": direct1[pointer, int64],
	"pf:": direct2[pointer, float32, none], "pf:f": direct2[pointer, float32, float32], "pf:b": direct2[pointer, float32, bool],
	"pff:f": direct3[pointer, float32, float32, float32], "p3:": direct2[pointer, float3, none],
	"ps:b": direct2[pointer, string, bool], "ps:f": direct2[pointer, string, float32], "ps:p": direct2[pointer, string, pointer],
	"pi:i": direct2[pointer, int64, int64], "pi:b": direct2[pointer, int64, bool], "pi:p": direct2[pointer, int64, pointer],
	"pp:": direct2[pointer, pointer, none], "pp:i": direct2[pointer, pointer, int64], "pip:b": direct3[pointer, int64, pointer, bool],
}

// directCallee returns nil if the function must be called through reflect.
func directCallee(function reflect.Value) Callee {
	var key strings.Builder
	for param := range function.Type().Ins() {
		key.WriteByte(shape(param))
	}
	key.WriteByte(':')
	for result := range function.Type().Outs() {
		key.WriteByte(shape(result))
	}
	direct := directCalls[key.String()]
	if direct == nil {
		return nil
	}
	cell := newCell(function.Type())
	cell.value.Set(function)
	return direct(cell.pointer)
}

func shape(t reflect.Type) byte {
	switch t.Kind() {
	case reflect.Float32:
		return 'f'
	case reflect.Float64:
		return 'd'
	case reflect.Bool:
		return 'b'
	case reflect.Int, reflect.Int64, reflect.Uint64:
		if t.Size() == 8 {
			return 'i'
		}
	case reflect.String:
		return 's'
	case reflect.Pointer, reflect.UnsafePointer:
		return 'p'
	case reflect.Struct:
		if t.NumField() == 1 {
			return shape(t.Field(0).Type)
		}
		for field := range t.Fields() {
			if field.Type.Kind() != reflect.Float32 {
				return '?'
			}
		}
		return '0' + byte(min(t.NumField(), 9))
	}
	return '?'
}

func deliver[R any](result R, results []*Cell) {
	if len(results) > 0 {
		*(*R)(results[0].pointer) = result
	}
}

func direct1[A, R any](value pointer) Callee {
	function := *(*func(A) R)(value)
	return func(args, results []*Cell) { deliver(function(*(*A)(args[0].pointer)), results) }
}

func direct2[A, B, R any](value pointer) Callee {
	function := *(*func(A, B) R)(value)
	return func(args, results []*Cell) {
		deliver(function(*(*A)(args[0].pointer), *(*B)(args[1].pointer)), results)
	}
}

func direct3[A, B, C, R any](value pointer) Callee {
	function := *(*func(A, B, C) R)(value)
	return func(args, results []*Cell) {
		deliver(function(*(*A)(args[0].pointer), *(*B)(args[1].pointer), *(*C)(args[2].pointer)), results)
	}
}
