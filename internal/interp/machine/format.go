package machine

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// fmt answers %T and %p before it asks a value, so formats are rewritten to use these verbs for boxes.
const (
	typeVerb    = '\uE054'
	pointerVerb = '\uE070'
)

// Format prints the value as fmt would if it were compiled.
func (b box) Format(state fmt.State, verb rune) {
	p := printer{State: state, verb: verb, goSyntax: verb == 'v' && state.Flag('#')}
	switch value := operandOf(b); {
	case verb == typeVerb:
		p.leaf('s', b.typ.Name)
	case verb == pointerVerb:
		p.verb = 'p'
		p.pointer(value)
	default:
		p.print(value, 0, true)
	}
}

// operand is an addressable value, with its type unless that is native.
type operand struct {
	typ   *Type
	value reflect.Value
}

func operandOf(dynamic any) operand {
	box, _ := unwrap(dynamic)
	return copyOf(box.typ, reflect.ValueOf(contents(dynamic)))
}

func copyOf(t *Type, value reflect.Value) operand {
	cell := newCell(value.Type())
	cell.value.Set(value)
	return partOf(t, cell.value)
}

// partOf gives an addressable part of a value its true type, in place of any stand-in.
func partOf(t *Type, value reflect.Value) operand {
	if t == nil {
		return operand{nil, exposed(value)}
	}
	value = reflect.NewAt(t.Reflect, value.Addr().UnsafePointer()).Elem()
	if t.Native {
		t = nil
	}
	return operand{t, value}
}

func (o operand) name() string {
	if o.typ == nil {
		return o.value.Type().String()
	}
	return o.typ.Name
}

func (o operand) elementType() *Type {
	if o.typ == nil {
		return nil
	}
	return o.typ.Elem
}

func (o operand) index(i int) operand { return partOf(o.elementType(), o.value.Index(i)) }

func (o operand) field(i int) (Field, operand) {
	if o.typ != nil {
		return o.typ.Fields[i], partOf(o.typ.Fields[i].Type, o.value.Field(i))
	}
	field := o.value.Type().Field(i)
	return Field{Name: field.Name, Exported: field.IsExported(), Embedded: field.Anonymous}, partOf(nil, o.value.Field(i))
}

type printer struct {
	fmt.State
	verb     rune
	goSyntax bool
}

func (p printer) write(text string) { io.WriteString(p, text) }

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
		verbs, plain = "vbgGxXfFeE", float32(value.Float())
	case value.Kind() == reflect.Float64:
		verbs, plain = "vbgGxXfFeE", value.Float()
	case value.Kind() == reflect.Complex64:
		verbs, plain = "vbgGxXfFeE", complex64(value.Complex())
	default:
		verbs, plain = "vbgGxXfFeE", value.Complex()
	}
	if strings.ContainsRune(verbs, p.verb) {
		p.leaf(p.verb, plain)
	} else {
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
		if p.goSyntax || p.verb == 'v' && p.Flag('+') {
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

// compareKeys orders addressable map keys as fmt documents.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.CanComplex():
		return cmp.Or(cmp.Compare(real(a.Complex()), real(b.Complex())), cmp.Compare(imag(a.Complex()), imag(b.Complex())))
	}
	order := 0
	switch a.Kind() {
	case reflect.String:
		order = cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		order = cmp.Compare(fmt.Sprint(a.Bool()), fmt.Sprint(b.Bool()))
	case reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
	case reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	case reflect.Interface:
		x, y := exposed(a).Interface(), exposed(b).Interface()
		order = cmp.Or(cmp.Compare(fmt.Sprint(x != nil), fmt.Sprint(y != nil)), cmp.Compare(typeName(x), typeName(y)))
		if order == 0 && x != nil && reflect.TypeOf(contents(x)) == reflect.TypeOf(contents(y)) {
			order = compareKeys(operandOf(x).value, operandOf(y).value)
		}
	default:
		order = cmp.Compare(a.Pointer(), b.Pointer())
	}
	return order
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
