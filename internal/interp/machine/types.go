package machine

import (
	"reflect"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/interp/binding"
)

// Type is a Go type at run time. Within one machine, identical types share one *Type.
type Type struct {
	// Reflect has the type's kind and memory layout. Where a type refers to itself, which reflect
	// cannot express, the inner part is a stand-in of the same layout.
	Reflect reflect.Type
	// Native says that Reflect is the type itself, with its name and methods.
	Native bool
	// Name is what %T prints.
	Name string
	// Elem, Key and Fields are the parts. A declared native type has none, since Reflect tells all.
	Elem, Key *Type
	Fields    []Field
	// Methods, by name, are what an interface demands, or what a type that is put in interfaces offers.
	// An unexported name is qualified by its import path.
	Methods map[string]Method
	// Proxy makes a script's value into a value of this compiled interface.
	Proxy func(binding.Object) any
	// Description is what the engine is told of a type that is put in interfaces.
	Description *gotype.Type

	machine  *Machine
	copy     copier
	receiver *Cell
	compiled map[reflect.Type]string // for an interface, the method that each compiled type lacks
}

// Field is one field of a struct.
type Field struct {
	Name     string
	Exported bool
	Embedded bool
	Type     *Type
}

// Method is one method. Those of an interface have no Function.
type Method struct {
	Signature *Type
	Function  *Function
}

// NewType returns a type whose exported fields the caller is to complete.
func (m *Machine) NewType(layout reflect.Type) *Type {
	return &Type{Reflect: layout, machine: m}
}

func (t *Type) copier() copier {
	if t.copy == nil {
		t.copy = copierFor(t.Reflect)
	}
	return t.copy
}

// Cell is storage for one value.
type Cell struct {
	pointer unsafe.Pointer
	value   reflect.Value // addressable
}

func newCell(layout reflect.Type) *Cell {
	pointer := reflect.New(layout)
	return &Cell{pointer.UnsafePointer(), pointer.Elem()}
}

// as views the cell as another type of the same layout.
func (c *Cell) as(layout reflect.Type) reflect.Value {
	if c.value.Type() == layout {
		return c.value
	}
	return reflect.NewAt(layout, c.pointer).Elem()
}

func (c *Cell) set(value reflect.Value) { c.as(value.Type()).Set(value) }

// in gives typed access to a variable. T must have its layout.
func in[T any](v *Var) *T { return (*T)(v.pointer) }

// sliceHeader is the layout of a slice. A string has its first two fields.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

const wordSize = unsafe.Sizeof(uintptr(0))
