package machine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// fmt answers %T, %p and a misplaced %w before it asks a value, so formats are rewritten to use these verbs for boxes.
const (
	typeVerb    = '\uE054'
	pointerVerb = '\uE070'
	wrapVerb    = '\uE077'
)

// Format prints the value as fmt would if it were compiled.
func (b box) Format(state fmt.State, verb rune) {
	general := verb == 'v' || verb == wrapVerb
	p := printer{State: state, verb: verb, goSyntax: general && state.Flag('#'), names: general && state.Flag('+')}
	switch value := operandOf(b); verb {
	case typeVerb:
		p.leaf('s', b.typ.Name)
	case pointerVerb:
		p.verb = 'p'
		p.pointer(value)
	case wrapVerb:
		p.verb = 'w'
		p.badVerb(value)
	default:
		p.print(value, 0, true)
	}
}

type printer struct {
	fmt.State
	verb     rune
	goSyntax bool // %#v
	names    bool // %+v
}

func (p printer) write(text string) { fmt.Fprint(p, text) }

// either writes the first text under %#v and otherwise the second.
func (p printer) either(goSyntax, plain string) {
	if p.goSyntax {
		plain = goSyntax
	}
	p.write(plain)
}

func (p printer) leaf(verb rune, value any) { fmt.Fprintf(p, fmt.FormatString(p, verb), value) }

// print prints one value. Its methods count only if it is visible: not reached through an unexported field.
func (p printer) print(o operand, depth int, visible bool) {
	if visible && o.value.Kind() != reflect.Interface && p.byMethod(o) {
		return
	}
	switch o.value.Kind() {
	case reflect.Struct:
		p.structure(o, depth, visible)
	case reflect.Array, reflect.Slice:
		p.list(o, depth, visible)
	case reflect.Map:
		p.table(o, depth, visible)
	case reflect.Interface:
		if o.value.IsNil() {
			p.either(o.name()+"(nil)", "<nil>")
		} else {
			p.print(operandOf(o.value.Interface()), depth+1, visible)
		}
	case reflect.Pointer:
		if depth == 0 && !o.value.IsNil() {
			switch target := partOf(o.elementType(), o.value.Elem()); target.value.Kind() {
			case reflect.Array, reflect.Slice, reflect.Struct, reflect.Map:
				p.write("&")
				p.print(target, depth+1, visible)
				return
			}
		}
		p.pointer(o)
	case reflect.Chan, reflect.Func, reflect.UnsafePointer:
		p.pointer(o)
	default:
		p.basic(o)
	}
}

func (p printer) basic(o operand) {
	var (
		verbs = "vdboOxXcqU"
		plain any
	)
	switch value := o.value; {
	case value.CanInt():
		plain = value.Int()
	case value.CanUint():
		plain = value.Uint()
	case value.Kind() == reflect.Bool:
		verbs, plain = "vt", value.Bool()
	case value.Kind() == reflect.String:
		verbs, plain = "vsxXq", value.String()
	case value.Kind() == reflect.Float32:
		verbs, plain = "vgbGxXfFeE", float32(value.Float())
	case value.Kind() == reflect.Float64:
		verbs, plain = "vgbGxXfFeE", value.Float()
	case value.Kind() == reflect.Complex64:
		verbs, plain = "vgbGxXfFeE", complex64(value.Complex())
	default:
		verbs, plain = "vgbGxXfFeE", value.Complex()
	}
	switch {
	case p.verb == 'v' && !p.goSyntax && !p.names: // Any flags are another verb's, and mean what they do for the default one.
		p.leaf(rune(verbs[1]), plain)
	case strings.ContainsRune(verbs, p.verb):
		p.leaf(p.verb, plain)
	default:
		p.badVerb(o)
	}
}

func (p printer) badVerb(o operand) {
	p.write("%!" + string(p.verb) + "(" + o.name() + "=")
	p.verb = 'v'
	p.print(o, 0, false)
	p.write(")")
}

func (p printer) pointer(o operand) {
	switch o.value.Kind() {
	case reflect.Pointer, reflect.Chan, reflect.Func, reflect.Map, reflect.Slice, reflect.UnsafePointer:
	default:
		p.badVerb(o)
		return
	}
	switch address := o.value.UnsafePointer(); {
	case p.goSyntax && address == nil:
		p.write("(" + o.name() + ")(nil)")
	case p.goSyntax:
		fmt.Fprintf(p, "(%s)(%p)", o.name(), address)
	case p.verb == 'v' && address == nil:
		p.leaf('v', nil)
	case strings.ContainsRune("vpbodxX", p.verb):
		p.leaf(p.verb, address)
	default:
		p.badVerb(o)
	}
}

func (p printer) structure(o operand, depth int, visible bool) {
	p.either(o.name()+"{", "{")
	for i := range o.value.NumField() {
		if i > 0 {
			p.either(", ", " ")
		}
		field, part := o.field(i)
		if p.goSyntax || p.names {
			p.write(field.Name + ":")
		}
		if visible && field.Embedded && !field.Exported && part.value.Kind() == reflect.Struct {
			p.structure(part, depth+1, true) // Its own methods are hidden, but not its exported fields.
		} else {
			p.print(part, depth+1, visible && field.Exported)
		}
	}
	p.write("}")
}

func (p printer) list(o operand, depth int, visible bool) {
	if strings.ContainsRune("sqxX", p.verb) && o.value.Type().Elem().Kind() == reflect.Uint8 {
		p.leaf(p.verb, unsafe.Slice((*byte)(o.value.Slice(0, o.value.Len()).UnsafePointer()), o.value.Len()))
		return
	}
	if p.goSyntax && o.value.Kind() == reflect.Slice && o.value.IsNil() {
		p.write(o.name() + "(nil)")
		return
	}
	p.either(o.name()+"{", "[")
	for i := range o.value.Len() {
		if i > 0 {
			p.either(", ", " ")
		}
		p.print(o.index(i), depth+1, visible)
	}
	p.either("}", "]")
}

func (p printer) table(o operand, depth int, visible bool) {
	if p.goSyntax && o.value.IsNil() {
		p.write(o.name() + "(nil)")
		return
	}
	var keyType *Type
	if o.typ != nil {
		keyType = o.typ.Key
	}
	var entries [][2]operand
	for key, value := range o.value.Seq2() {
		entries = append(entries, [2]operand{copyOf(keyType, key), copyOf(o.elementType(), value)})
	}
	slices.SortStableFunc(entries, func(a, b [2]operand) int { return compareKeys(a[0].value, b[0].value) })
	p.either(o.name()+"{", "map[")
	for i, entry := range entries {
		if i > 0 {
			p.either(", ", " ")
		}
		p.print(entry[0], depth+1, visible)
		p.write(":")
		p.print(entry[1], depth+1, visible)
	}
	p.either("}", "]")
}

// byMethod prints a value by its Format, GoString, Error or String method, if one applies.
func (p printer) byMethod(o operand) bool {
	textual := !p.goSyntax && strings.ContainsRune("vsxXq", p.verb)
	if o.typ == nil {
		switch value := o.value.Interface(); {
		case is[fmt.Formatter](value), p.goSyntax && is[fmt.GoStringer](value),
			textual && (is[error](value) || is[fmt.Stringer](value)):
			p.leaf(p.verb, value)
			return true
		}
		return false
	}
	var name string
	switch {
	case has[func(fmt.State, rune)](o.typ, "Format"):
		name = "Format"
	case p.goSyntax && has[func() string](o.typ, "GoString"):
		name = "GoString"
	case textual && has[func() string](o.typ, "Error"):
		name = "Error"
	case textual && has[func() string](o.typ, "String"):
		name = "String"
	default:
		return false
	}
	switch failed := o.typ.machine.try(func() { p.callMethod(box{o.typ, o.value.Interface()}, name) }); {
	case failed == nil || failed.fatal:
	case o.value.Kind() == reflect.Pointer && o.value.IsNil():
		p.write("<nil>")
	default:
		fmt.Fprintf(p, "%%!%c(PANIC=%s method: %v)", p.verb, name, failed.value)
	}
	return true
}

func (p printer) callMethod(receiver box, name string) {
	if name == "Format" {
		receiver.ScriptCall(name, &p.State, &p.verb)
		return
	}
	var text string
	receiver.ScriptCall(name, &text)
	if p.goSyntax {
		p.verb = 's'
	}
	p.leaf(p.verb, text)
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}
