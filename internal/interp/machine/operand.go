package machine

import (
	"cmp"
	"fmt"
	"reflect"
)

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
