package machine

import (
	"reflect"

	"rengine/internal/gotype"
	"rengine/internal/interp/binding"
)

// box is what an interface holds for a value whose type reflect cannot name. Values of native
// types are held as they are. Boxes compare as their contents would, so they serve as map keys.
type box struct {
	typ   *Type
	value any
}

// The forms of a box that compiled code can tell apart.
type (
	errorBox    struct{ box }
	wrappingBox struct{ errorBox }
	joinedBox   struct{ errorBox }
	funcBox     struct {
		box
		declared *Frame
	}
)

var _ gotype.NamedFunc = funcBox{}

// unwrap finds the box in a dynamic value, if it has one.
func unwrap(value any) (box, bool) {
	switch value := value.(type) {
	case box:
		return value, true
	case binding.Object:
		return value.ScriptObject().(box), true
	}
	return box{}, false
}

func isBoxed(value any) bool {
	_, boxed := unwrap(value)
	return boxed
}

// nativeBox boxes a compiled value, so that it is printed by the machine and not by fmt.
func nativeBox(value any) box {
	t := reflect.TypeOf(value)
	return box{&Type{Reflect: t, Native: true, Name: t.String()}, value}
}

// canonical returns the one form that the box has in any interface that needs no proxy.
func (b box) canonical() any {
	switch {
	case len(b.typ.Methods) == 0 || !has[func() string](b.typ, "Error"):
		return b
	case has[func() error](b.typ, "Unwrap"):
		return wrappingBox{errorBox{b}}
	case has[func() []error](b.typ, "Unwrap"):
		return joinedBox{errorBox{b}}
	}
	return errorBox{b}
}

// has reports whether t has a method of the compiled type F.
func has[F any](t *Type, name string) bool {
	method, ok := t.Methods[name]
	return ok && method.Signature.Native && method.Signature.Reflect == reflect.TypeFor[F]()
}

// receiver returns the value in a cell that is good until the next call.
func (b box) receiver() *Cell {
	if b.typ.receiver == nil {
		b.typ.receiver = newCell(b.typ.Reflect)
	}
	b.typ.receiver.value.Set(reflect.ValueOf(b.value))
	return b.typ.receiver
}

func (b box) ScriptObject() binding.Object { return b }

func (b box) ScriptValue() (*gotype.Type, reflect.Value) {
	return b.typ.Description, reflect.ValueOf(b.value)
}

func (b box) ScriptCall(method string, pointers ...any) {
	function := b.typ.Methods[method].Function
	all := []*Cell{b.receiver()}
	for _, pointer := range pointers {
		value := reflect.ValueOf(pointer)
		all = append(all, &Cell{value.UnsafePointer(), value.Elem()})
	}
	function.enter(nil, all[:len(function.Params)], all[len(function.Params):])
}

func (b funcBox) ScriptFunc() (name, file string, line int) {
	return b.declared.Function, b.declared.File, b.declared.Line
}

func (b errorBox) Error() (text string) {
	b.ScriptCall("Error", &text)
	return text
}

func (b errorBox) Is(target error) (is bool) {
	if has[func(error) bool](b.typ, "Is") {
		b.ScriptCall("Is", &target, &is)
	}
	return is
}

func (b errorBox) As(target any) (found bool) {
	if has[func(any) bool](b.typ, "As") {
		b.ScriptCall("As", &target, &found)
	}
	return found
}

func (b errorBox) Timeout() (late bool) {
	if has[func() bool](b.typ, "Timeout") {
		b.ScriptCall("Timeout", &late)
	}
	return late
}

func (b wrappingBox) Unwrap() (err error) {
	b.ScriptCall("Unwrap", &err)
	return err
}

func (b joinedBox) Unwrap() (errs []error) {
	b.ScriptCall("Unwrap", &errs)
	return errs
}

// typeName is what %T prints for a dynamic value.
func typeName(value any) string {
	if box, ok := unwrap(value); ok {
		return box.typ.Name
	}
	if value == nil {
		return "nil"
	}
	return reflect.TypeOf(value).String()
}

// contents returns a dynamic value without its box.
func contents(value any) any {
	if box, ok := unwrap(value); ok {
		return box.value
	}
	return value
}
