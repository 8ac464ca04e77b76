// Package binding names the compiled functions, variables and types that scripts may use.
//
// It holds data only. What the names mean is read from the packages' source, and
// constants and generics need no binding at all.
package binding

import (
	"fmt"
	"maps"
	"reflect"
	"sync"

	"rengine/internal/gotype"
)

// Package binds the exported names of one compiled package.
type Package struct {
	// Path is the import path.
	Path string
	// Funcs holds each function.
	Funcs map[string]any
	// Vars holds a pointer to each variable.
	Vars map[string]any
	// Types holds each declared type.
	Types map[string]reflect.Type
	// Proxies holds, for each interface that a script may implement, a function that makes
	// a compiled value of that interface from a script's value.
	Proxies map[string]func(Object) any
}

// Object is a value of a script's own type, as compiled code holds it. A proxy embeds one.
type Object interface {
	gotype.Carrier
	fmt.Formatter
	// ScriptCall calls a method, given pointers to its arguments and then to its results.
	ScriptCall(method string, pointers ...any)
	// ScriptObject returns the value without any proxy around it.
	ScriptObject() Object
}

// Table finds bindings by name. It is safe for concurrent use.
type Table struct {
	packages map[string]*Package
	once     sync.Once
	reached  map[[2]string]reflect.Type // by import path and name
}

// NewTable indexes packages. Those with one path are merged.
func NewTable(packages []Package) *Table {
	table := &Table{packages: map[string]*Package{}}
	for _, pkg := range packages {
		if old := table.packages[pkg.Path]; old != nil {
			pkg = Package{
				pkg.Path, merge(old.Funcs, pkg.Funcs), merge(old.Vars, pkg.Vars),
				merge(old.Types, pkg.Types), merge(old.Proxies, pkg.Proxies),
			}
		}
		table.packages[pkg.Path] = &pkg
	}
	return table
}

func merge[T any](a, b map[string]T) map[string]T {
	both := map[string]T{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}

// Package returns the bindings of an import path, or nil.
func (t *Table) Package(path string) *Package { return t.packages[path] }

// Type finds a compiled type by the name that reflect gives it, or returns nil. Besides the bound
// types it knows all that they lead to: unexported ones, those of other packages, and instances of generics.
func (t *Table) Type(path, name string) reflect.Type {
	if pkg := t.packages[path]; pkg != nil && pkg.Types[name] != nil {
		return pkg.Types[name]
	}
	t.once.Do(t.walkAll)
	return t.reached[[2]string{path, name}]
}

func (t *Table) walkAll() {
	t.reached = map[[2]string]reflect.Type{}
	seen := map[reflect.Type]bool{}
	for _, pkg := range t.packages {
		for _, values := range []map[string]any{pkg.Funcs, pkg.Vars} {
			for _, value := range values {
				t.walk(reflect.TypeOf(value), seen)
			}
		}
		for _, typ := range pkg.Types {
			t.walk(typ, seen)
		}
	}
}

func (t *Table) walk(typ reflect.Type, seen map[reflect.Type]bool) {
	if seen[typ] {
		return
	}
	seen[typ] = true
	switch typ.Kind() {
	case reflect.Map:
		t.walk(typ.Key(), seen)
		t.walk(typ.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		t.walk(typ.Elem(), seen)
	case reflect.Struct:
		for field := range typ.Fields() {
			t.walk(field.Type, seen)
		}
	case reflect.Func:
		for in := range typ.Ins() {
			t.walk(in, seen)
		}
		for out := range typ.Outs() {
			t.walk(out, seen)
		}
	}
	if typ.PkgPath() == "" {
		return
	}
	t.reached[[2]string{typ.PkgPath(), typ.Name()}] = typ
	if typ.Kind() != reflect.Interface {
		typ = reflect.PointerTo(typ)
	}
	for method := range typ.Methods() {
		t.walk(method.Type, seen)
	}
}
