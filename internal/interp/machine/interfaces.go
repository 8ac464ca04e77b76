package machine

import (
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

var anyLayout = reflect.TypeFor[any]()

// dynamic returns what a cell of any interface type holds.
func (c *Cell) dynamic() any {
	if c.value.Type() == anyLayout {
		return *(*any)(c.pointer)
	}
	return c.value.Interface()
}

// hold puts a dynamic value in a cell of the interface type t, which it is known to implement.
func (t *Type) hold(dst *Cell, value any) {
	if _, named := value.(funcBox); !named || t.Reflect != anyLayout {
		if box, ok := unwrap(value); ok && t.Proxy != nil {
			value = t.proxy(box)
		} else if ok {
			value = box.canonical()
		}
	}
	switch {
	case t.Reflect == anyLayout:
		*(*any)(dst.pointer) = value
	case value == nil:
		dst.value.SetZero()
	case t.Reflect == reflect.TypeFor[error]():
		*(*error)(dst.pointer) = value.(error)
	default:
		dst.value.Set(reflect.ValueOf(value))
	}
}

// Wrap puts x in the interface dst. If boxed is set, even a value of a native type is boxed.
func (b *Builder) Wrap(dst, x *Var, boxed bool) {
	from, to := x.Type, dst.Type
	if from.Native && !boxed {
		b.step(func() { dst.value.Set(x.as(from.Reflect)) }, dst, x)
		return
	}
	b.step(func() { to.hold(&dst.Cell, box{from, x.as(from.Reflect).Interface()}) }, dst, x)
}

// WrapFunc is Wrap for a function that the engine will see: if it is a script's, it carries its name.
func (b *Builder) WrapFunc(dst, x *Var) {
	m, from, unknown := b.m, x.Type, b.position
	b.step(func() {
		value, pointer := x.value.Interface(), *in[unsafe.Pointer](x)
		if pointer != nil {
			if closure := m.closures.find(pointer); closure != nil {
				value = funcBox{box{from, value}, &closure.function.Declared}
			} else if isReflectStub(pointer) {
				value = funcBox{box{from, value}, &unknown}
			}
		}
		if _, named := value.(funcBox); !named && !from.Native {
			value = box{from, value}
		}
		dst.Type.hold(&dst.Cell, value)
	}, dst, x)
}

// Rewrap converts between interface types.
func (b *Builder) Rewrap(dst, x *Var) {
	if dst.Type.Reflect == x.Type.Reflect {
		b.Move(dst, x)
		return
	}
	b.step(func() { dst.Type.hold(&dst.Cell, x.dynamic()) }, dst, x)
}

// Assert computes dst, ok = x.(T). If ok is nil, it panics on failure.
func (b *Builder) Assert(dst, ok, x *Var) {
	b.failingStep(func() {
		value := x.dynamic()
		matches := dst.Type.take(&dst.Cell, value)
		switch {
		case ok != nil:
			if *in[bool](ok) = matches; !matches {
				dst.value.SetZero()
			}
		case !matches:
			panic(assertionError(x.Type, dst.Type, value))
		}
	}, dst, ok, x)
}

// take puts a dynamic value in a cell of type t, if a type assertion would allow it.
func (t *Type) take(dst *Cell, value any) bool {
	if value == nil {
		return false
	}
	if t.Reflect.Kind() == reflect.Interface {
		if t.missing(value) != "" {
			return false
		}
		t.hold(dst, value)
		return true
	}
	if box, ok := unwrap(value); ok {
		if box.typ != t {
			return false
		}
		value = box.value
	} else if !t.isCompiledAs(reflect.TypeOf(value)) {
		return false
	}
	dst.set(reflect.ValueOf(value))
	return true
}

// isCompiledAs reports whether t is a given compiled type. The bindings need not lead to every
// instance of a generic type that compiled code makes, so those are known by name.
func (t *Type) isCompiledAs(compiled reflect.Type) bool {
	if t.Native {
		return compiled == t.Reflect
	}
	return compiled.PkgPath() != "" && strings.HasSuffix(t.Name, "]") && compiled.String() == t.Name &&
		compiled.Size() == t.Reflect.Size()
}

// missing returns the first method of the interface t that a dynamic value lacks, if any.
func (t *Type) missing(value any) string {
	if len(t.Methods) == 0 {
		return ""
	}
	if box, ok := unwrap(value); ok {
		first := ""
		for name, method := range t.Methods {
			if box.typ.Methods[name].Signature != method.Signature && (first == "" || name < first) {
				first = name
			}
		}
		return first
	}
	compiled := reflect.TypeOf(value)
	name, known := t.compiled[compiled]
	if !known {
		if t.compiled == nil {
			t.compiled = map[reflect.Type]string{}
		}
		name = t.missingFromCompiled(reflect.ValueOf(value))
		t.compiled[compiled] = name
	}
	return name
}

func (t *Type) missingFromCompiled(value reflect.Value) string {
	if t.Native && value.Type().Implements(t.Reflect) {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(t.Methods)) {
		if !token.IsIdentifier(name) {
			return name
		}
		signature, method := t.Methods[name].Signature, value.MethodByName(name)
		if !method.IsValid() || !signature.Native || method.Type() != signature.Reflect {
			return name
		}
	}
	return ""
}

func assertionError(from, to *Type, value any) runtimeError {
	const prefix = "interface conversion: "
	switch name := typeName(value); {
	case to.Reflect.Kind() == reflect.Interface && value == nil:
		return runtimeError(prefix + "interface is nil, not " + to.Name)
	case to.Reflect.Kind() == reflect.Interface:
		method := to.missing(value)
		method = method[strings.LastIndexByte(method, '.')+1:]
		return runtimeError(fmt.Sprintf("%s%s is not %s: missing method %s", prefix, name, to.Name, method))
	case name == to.Name:
		return runtimeError(fmt.Sprintf("%s%s is %s, not %s (types from different scopes)", prefix, from.Name, name, name))
	default:
		return runtimeError(fmt.Sprintf("%s%s is %s, not %s", prefix, from.Name, name, to.Name))
	}
}

// equalDynamic compares what two interfaces hold.
func equalDynamic(x, y any) bool {
	left, leftBoxed := unwrap(x)
	right, rightBoxed := unwrap(y)
	if !leftBoxed && !rightBoxed {
		return x == y
	}
	if left.typ != right.typ {
		return false
	}
	if !left.typ.Reflect.Comparable() {
		panic(runtimeError("runtime error: comparing uncomparable type " + left.typ.Name))
	}
	return left.value == right.value
}

// equalValues compares two addressable values of one comparable layout.
func equalValues(x, y reflect.Value) bool {
	switch x.Kind() {
	case reflect.Struct:
		for i := range x.NumField() {
			if !equalValues(x.Field(i), y.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Array:
		for i := range x.Len() {
			if !equalValues(x.Index(i), y.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Interface:
		return equalDynamic(exposed(x).Interface(), exposed(y).Interface())
	}
	return x.Equal(y)
}

// exposed lifts reflect's ban on reading unexported fields.
func exposed(value reflect.Value) reflect.Value {
	return reflect.NewAt(value.Type(), value.Addr().UnsafePointer()).Elem()
}
