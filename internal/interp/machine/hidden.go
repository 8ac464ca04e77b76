package machine

import (
	"reflect"
	"unsafe"
)

// hiddenSearch looks in a compiled value for a box that fmt would print without asking it, since it
// lies behind an unexported field, as the cause of a wrapped error does. It goes only where fmt goes.
type hiddenSearch struct {
	seen map[collection]bool
}

// collection is a slice or a map, either of which may hold itself.
type collection struct {
	data   unsafe.Pointer
	length int
}

// hiddenType returns the type of such a box, or nil if there is none.
func hiddenType(value any) *Type {
	top := reflect.ValueOf(value)
	if top.Kind() == reflect.Pointer {
		top = top.Elem()
	}
	if !top.IsValid() || top.Kind() == reflect.Interface || !mayHoldInterface(top.Type()) || isBoxed(value) || is[reflect.Value](value) {
		return nil
	}
	return (&hiddenSearch{map[collection]bool{}}).find(copyOf(nil, top), true)
}

// mayHoldInterface is a quick first test of what fmt can reach in a type.
func mayHoldInterface(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Interface, reflect.Struct, reflect.Map:
		return true
	case reflect.Slice, reflect.Array:
		return t.Elem().Kind() == reflect.Slice || mayHoldInterface(t.Elem())
	}
	return false
}

func (s *hiddenSearch) find(o operand, visible bool) (found *Type) {
	if !mayHoldInterface(o.value.Type()) || s.again(o.value) {
		return nil
	}
	switch o.value.Kind() {
	case reflect.Interface:
		held := o.value.Interface()
		if box, boxed := unwrap(held); boxed && !visible {
			return box.typ
		} else if !boxed && held != nil {
			return s.find(operandOf(held), visible)
		}
	case reflect.Struct:
		for i := 0; i < o.value.NumField() && found == nil; i++ {
			field, part := o.field(i)
			found = s.find(part, visible && field.Exported)
		}
	case reflect.Map:
		for entry := o.value.MapRange(); found == nil && entry.Next(); {
			if found = s.find(copyOf(nil, entry.Key()), visible); found == nil {
				found = s.find(copyOf(nil, entry.Value()), visible)
			}
		}
	default:
		for i := 0; i < o.value.Len() && found == nil; i++ {
			found = s.find(o.index(i), visible)
		}
	}
	return found
}

func (s *hiddenSearch) again(value reflect.Value) bool {
	if value.Kind() != reflect.Slice && value.Kind() != reflect.Map {
		return false
	}
	key := collection{value.UnsafePointer(), value.Len()}
	seen := s.seen[key]
	s.seen[key] = true
	return seen
}
