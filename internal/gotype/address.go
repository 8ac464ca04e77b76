package gotype

import "unsafe"

// Address is an untyped pointer that generic code can pass around without importing unsafe.
type Address struct{ pointer unsafe.Pointer }

// At wraps a pointer.
func At(pointer unsafe.Pointer) Address { return Address{pointer} }

// Unsafe returns the pointer.
func (a Address) Unsafe() unsafe.Pointer { return a.pointer }

// Nil reports whether a points at nothing.
func (a Address) Nil() bool { return a.pointer == nil }

// Lowering replaces calls to the three functions below, as it does For.

// AddressOf returns the address of a value.
func AddressOf[T any](value *T) Address { return Address{unsafe.Pointer(value)} }

// Pointer returns the T at a, or nil if a is nil.
func Pointer[T any](a Address) *T { return (*T)(a.pointer) }

// Slice returns the count values that start at a.
func Slice[T any](a Address, count int) []T { return unsafe.Slice((*T)(a.pointer), count) }

// Submitted is where a player's input value lies.
type Submitted struct {
	Player uint16
	At     Address
}
