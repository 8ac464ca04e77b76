// Package vk binds the Vulkan commands that the engine uses, for 64-bit
// machines. It opens the loader at run time, so a program that links it starts
// on a machine without Vulkan.
//
// Names follow the C API without their prefix and _BIT suffix. A command fills
// in sType for every structure that it can reach, except through pNext.
// Arguments may live on the Go stack: no call allocates, and none may call
// back into Go.
package vk

//go:generate go run ./generate

import (
	"bytes"
	"fmt"
	"math"
	"sync"
	"unsafe"
)

// Constants that the registry defines as C expressions.
const (
	Version13          = 1<<22 | 3<<12
	WholeSize          = ^uint64(0)
	QueueFamilyIgnored = ^uint32(0)
	LodClampNone       = 1000
)

var entries [len(commandNames)]uintptr

// Load opens the Vulkan loader. It must succeed before any command is called.
var Load = sync.OnceValue(func() error {
	find, err := openLoader()
	if err != nil {
		return err
	}
	for i, name := range commandNames {
		if entries[i] = find(name); entries[i] == 0 {
			return fmt.Errorf("the Vulkan loader is older than 1.3: it lacks %s", name)
		}
	}
	return nil
})

// Error returns the result's C name.
func (r Result) Error() string {
	if name, ok := resultNames[r]; ok {
		return name
	}
	return fmt.Sprintf("VkResult(%d)", int32(r))
}

// Err returns nil unless the result is a failure, which it names with the action that met it.
func (r Result) Err(action string) error {
	if r >= 0 {
		return nil
	}
	return fmt.Errorf("%s: %w", action, r)
}

// ClearValue is the C union of a colour and a depth with its stencil.
type ClearValue [4]uint32

// ClearFloats returns the clear value of a colour or, from x alone, of a depth.
func ClearFloats(x, y, z, w float32) ClearValue {
	return ClearValue{math.Float32bits(x), math.Float32bits(y), math.Float32bits(z), math.Float32bits(w)}
}

// Bool converts to VkBool32.
func Bool(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// CString returns s with a terminator, in Go memory.
func CString(s string) *byte { return unsafe.StringData(s + "\x00") }

// CStrings returns the count and address of an array of C strings.
func CStrings(list []string) (uint32, **byte) {
	pointers := make([]*byte, len(list))
	for i, s := range list {
		pointers[i] = CString(s)
	}
	return uint32(len(list)), unsafe.SliceData(pointers)
}

// GoString returns the terminated string in a fixed array.
func GoString(array []byte) string {
	text, _, _ := bytes.Cut(array, []byte{0})
	return string(text)
}

// Enumerate runs Vulkan's count-then-fill idiom.
func Enumerate[T any](call func(count *uint32, items *T) Result) ([]T, Result) {
	for {
		var count uint32
		if r := call(&count, nil); r < 0 || count == 0 {
			return nil, r
		}
		items := make([]T, count)
		if r := call(&count, &items[0]); r != Incomplete {
			return items[:count], r
		}
	}
}

// Bytes views a slice of pointer-free values as bytes.
func Bytes[T any](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}
