// Package gotype describes Go types alike for compiled and interpreted code.
//
// The reflect types of interpreted values have the right memory layout but no
// names, so the engine never asks reflect who a type is. It asks this package,
// and lowering answers for script types from go/types. The package knows
// nothing of worlds or scripts.
package gotype

import (
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"sync"
)

// Type is one Go type. Within one load of the scripts, identical types share one *Type.
type Type struct {
	// Reflect gives the kind and the memory layout, and nothing else that can be trusted.
	Reflect reflect.Type
	// Path is the import path of the declaring package; empty if the type is unnamed or predeclared.
	Path string
	// Name is the type as reflect prints it, without import paths: "game.Coin",
	// "*game.Coin", "engine.With[game.Coin]".
	Name string
	// Position is the file:line of the declaration, where it is known.
	Position string
	// Elem is the element of a pointer, slice or array.
	Elem *Type
	// Fields are a struct's fields in order, blank and unexported ones included.
	Fields []Field
	// Params are a function's parameters.
	Params []*Type
}

// Field is one field of a struct.
type Field struct {
	Name   string // as declared
	Tag    reflect.StructTag
	Offset uintptr
	Type   *Type
}

// Origin names a declared type without its type arguments, such as "rengine/engine.With".
// It is empty for any other type.
func (t *Type) Origin() string {
	if t.Path == "" {
		return ""
	}
	name, _, _ := strings.Cut(t.Name, "[")
	return t.Path + name[strings.IndexByte(name, '.'):]
}

// For describes T. Lowering replaces each call with its own description of T.
func For[T any]() *Type { return FromReflect(reflect.TypeFor[T]()) }

// Carrier is the form in which a script's value reaches compiled code as an interface value.
type Carrier interface {
	// ScriptValue returns the dynamic type and the value, whose reflect type is Type.Reflect.
	ScriptValue() (*Type, reflect.Value)
}

// Of returns the dynamic type and the value held by v. The type is nil if v is nil.
func Of(v any) (*Type, reflect.Value) {
	switch v := v.(type) {
	case nil:
		return nil, reflect.Value{}
	case Carrier:
		return v.ScriptValue()
	}
	value := reflect.ValueOf(v)
	return FromReflect(value.Type()), value
}

// NamedFunc is a Carrier that holds a function and knows where it came from.
type NamedFunc interface {
	// ScriptFunc returns a name such as "game.spin", and the file and line of the declaration.
	ScriptFunc() (name, file string, line int)
}

// Func returns the name of a function, such as "game.spin", and where it is declared.
// Only messages and profiles may depend on the result.
func Func(fn any) (name, file string, line int) {
	if named, ok := fn.(NamedFunc); ok {
		return named.ScriptFunc()
	}
	_, value := Of(fn)
	if value.Kind() != reflect.Func || value.IsNil() {
		return "", "", 0
	}
	info := runtime.FuncForPC(value.Pointer())
	file, line = info.FileLine(info.Entry())
	return strings.TrimSuffix(importPath.ReplaceAllString(info.Name(), ""), "-fm"), file, line
}

// StandsForScript reports whether a function value is one that the interpreter made to call a script's function.
func StandsForScript(fn any) bool {
	name := runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name()
	return strings.HasPrefix(name, "rengine/internal/interp/") || strings.HasPrefix(name, "reflect.")
}

var (
	importPath = regexp.MustCompile(`[^\s\[\](),*]*/`)
	described  sync.Map // reflect.Type to *Type
	describing sync.Mutex
)

// FromReflect describes a compiled type.
func FromReflect(t reflect.Type) *Type {
	if known, ok := described.Load(t); ok {
		return known.(*Type)
	}
	describing.Lock()
	defer describing.Unlock()
	// Types are published only when whole, since a recursive one refers to unfinished ones.
	fresh := map[reflect.Type]*Type{}
	result := describe(t, fresh)
	for key, value := range fresh {
		described.Store(key, value)
	}
	return result
}

func describe(t reflect.Type, fresh map[reflect.Type]*Type) *Type {
	if known, ok := described.Load(t); ok {
		return known.(*Type)
	}
	if known, ok := fresh[t]; ok {
		return known
	}
	result := &Type{Reflect: t, Path: t.PkgPath(), Name: importPath.ReplaceAllString(t.String(), "")}
	fresh[t] = result
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		result.Elem = describe(t.Elem(), fresh)
	case reflect.Struct:
		for field := range t.Fields() {
			result.Fields = append(result.Fields, Field{field.Name, field.Tag, field.Offset, describe(field.Type, fresh)})
		}
	case reflect.Func:
		for param := range t.Ins() {
			result.Params = append(result.Params, describe(param, fresh))
		}
	}
	return result
}
