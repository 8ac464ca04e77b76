package machine

import (
	"reflect"
	"unsafe"
)

// copier copies one value. Pointers are copied as pointers, so that the collector sees the writes.
type copier func(dst, src unsafe.Pointer)

func copyAs[T any](dst, src unsafe.Pointer) { *(*T)(dst) = *(*T)(src) }

func copierFor(layout reflect.Type) copier {
	switch layout.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func:
		return func(dst, src unsafe.Pointer) { copyAs[unsafe.Pointer](dst, src) }
	case reflect.String:
		return func(dst, src unsafe.Pointer) { copyAs[string](dst, src) }
	case reflect.Slice:
		return func(dst, src unsafe.Pointer) { copyAs[sliceHeader](dst, src) }
	case reflect.Interface:
		return func(dst, src unsafe.Pointer) { copyAs[any](dst, src) }
	}
	if !hasPointers(layout) {
		return plainCopier(layout.Size())
	}
	if layout.Kind() == reflect.Array {
		element, stride, count := copierFor(layout.Elem()), layout.Elem().Size(), uintptr(layout.Len())
		return func(dst, src unsafe.Pointer) {
			for i := range count {
				element(unsafe.Add(dst, i*stride), unsafe.Add(src, i*stride))
			}
		}
	}
	return structCopier(layout)
}

func plainCopier(size uintptr) copier {
	switch size {
	case 0:
		return func(_, _ unsafe.Pointer) {}
	case 1:
		return func(dst, src unsafe.Pointer) { copyAs[byte](dst, src) }
	case 4:
		return func(dst, src unsafe.Pointer) { copyAs[[4]byte](dst, src) }
	case 8:
		return func(dst, src unsafe.Pointer) { copyAs[[8]byte](dst, src) }
	case 12:
		return func(dst, src unsafe.Pointer) { copyAs[[12]byte](dst, src) }
	}
	return func(dst, src unsafe.Pointer) {
		copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
	}
}

func structCopier(layout reflect.Type) copier {
	type part struct {
		offset uintptr
		copy   copier
	}
	var parts []part
	for field := range layout.Fields() {
		if field.Type.Size() > 0 {
			parts = append(parts, part{field.Offset, copierFor(field.Type)})
		}
	}
	return func(dst, src unsafe.Pointer) {
		for _, part := range parts {
			part.copy(unsafe.Add(dst, part.offset), unsafe.Add(src, part.offset))
		}
	}
}

func hasPointers(layout reflect.Type) bool {
	switch layout.Kind() {
	case reflect.Array:
		return layout.Len() > 0 && hasPointers(layout.Elem())
	case reflect.Struct:
		for field := range layout.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return layout.Kind() > reflect.Complex128
}
