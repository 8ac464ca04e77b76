package schema

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// Values returns all fields of the value at p.
func (l *Layout) Values(p unsafe.Pointer) map[string]any { return l.root.get(p).(map[string]any) }

// Get returns one field of the value at p.
func (l *Layout) Get(p unsafe.Pointer, name string) (any, error) {
	field := l.root.member(name)
	if field == nil {
		return nil, fmt.Errorf("%s%w", l.Schema.Name, l.root.noField(name))
	}
	return field.get(unsafe.Add(p, field.offset)), nil
}

// SetValues replaces the named fields of the value at p. After an error some may have been replaced.
func (l *Layout) SetValues(p unsafe.Pointer, values map[string]any) error {
	if err := l.root.assignMembers(p, values, true); err != nil {
		return fmt.Errorf("%s%w", l.Schema.Name, err)
	}
	return nil
}

func (n *node) get(p unsafe.Pointer) any {
	switch n.Kind {
	case Struct:
		values := make(map[string]any, len(n.fields))
		for i := range n.fields {
			values[n.fields[i].Name] = n.fields[i].get(unsafe.Add(p, n.fields[i].offset))
		}
		return values
	case Array, Slice:
		first, count := n.elements(p)
		values := make([]any, count)
		for i := range values {
			values[i] = n.elem.get(n.elem.at(first, i))
		}
		return values
	case Enum:
		number := n.elem.get(p)
		if index, ok := toInteger(reflect.ValueOf(number), Uint32); ok && index < uint64(len(n.Enum)) {
			return n.Enum[index]
		}
		return number
	}
	return reflect.NewAt(leafTypes[n.Kind], p).Elem().Interface()
}

// reset gives the value at p its defaults.
func (n *node) reset(p unsafe.Pointer) error {
	if err := n.resetMembers(p); err != nil || n.Default == nil {
		return err
	}
	return n.assign(p, n.Default, true)
}

func (n *node) resetMembers(p unsafe.Pointer) error {
	reflect.NewAt(n.goType, p).Elem().SetZero()
	for i := range n.fields {
		if err := n.fields[i].reset(unsafe.Add(p, n.fields[i].offset)); err != nil {
			return err
		}
	}
	if n.Kind == Array {
		for i := range n.Len {
			if err := n.elem.reset(n.elem.at(p, i)); err != nil {
				return err
			}
		}
	}
	return nil
}

func invalid(format string, args ...any) error {
	return fmt.Errorf(": %w: %s", ErrInvalidFieldValue, fmt.Sprintf(format, args...))
}

func (n *node) noField(name string) error {
	names := make([]string, len(n.fields))
	for i := range n.fields {
		names[i] = n.fields[i].Name
	}
	return fmt.Errorf(".%s: %w; the fields are: %s", name, ErrFieldNotFound, strings.Join(names, ", "))
}

func (n *node) assignMembers(p unsafe.Pointer, values map[string]any, bounded bool) error {
	found := 0
	for i := range n.fields {
		field := &n.fields[i]
		if value, given := values[field.Name]; given {
			found++
			if err := field.assign(unsafe.Add(p, field.offset), value, bounded); err != nil {
				return within("."+field.Name, err)
			}
		}
	}
	if found < len(values) {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if n.member(name) == nil {
				return n.noField(name)
			}
		}
	}
	return nil
}

// assign stores a dynamic value. Members of a struct that it does not name are kept.
func (n *node) assign(p unsafe.Pointer, value any, bounded bool) error {
	given := reflect.ValueOf(value)
	switch {
	case n.Kind == Struct:
		if values, ok := value.(map[string]any); ok {
			return n.assignMembers(p, values, bounded)
		}
	case n.Kind == Array || n.Kind == Slice:
		if given.Kind() == reflect.Slice || given.Kind() == reflect.Array {
			return n.assignElements(p, given, bounded)
		}
	case n.Kind == Enum:
		return n.assignEnum(p, value, bounded)
	case n.Kind.number():
		return n.assignNumber(p, value, bounded)
	case n.Kind.vector():
		return n.assignVector(p, value, bounded)
	case given.IsValid() && given.Type() == leafTypes[n.Kind]:
		reflect.NewAt(given.Type(), p).Elem().Set(given)
		return nil
	}
	return n.mismatch(value)
}

func (n *node) mismatch(value any) error {
	return invalid("want %v, have %T %.40q", n.Kind, value, fmt.Sprint(value))
}

func (n *node) assignElements(p unsafe.Pointer, given reflect.Value, bounded bool) error {
	first := p
	if n.Kind == Slice {
		first = n.makeSlice(p, given.Len())
	} else if given.Len() != n.Len {
		return invalid("want %d elements, have %d", n.Len, given.Len())
	}
	for i := range given.Len() {
		at := n.elem.at(first, i)
		err := n.elem.reset(at)
		if err == nil {
			err = n.elem.assign(at, given.Index(i).Interface(), bounded)
		}
		if err != nil {
			return within("["+strconv.Itoa(i)+"]", err)
		}
	}
	return nil
}

func (n *node) assignEnum(p unsafe.Pointer, value any, bounded bool) error {
	name, named := value.(string)
	if !named {
		// A number is taken as it is, since get returns one for a value that has no name.
		return n.elem.assignNumber(p, value, bounded)
	}
	index := slices.Index(n.Enum, name)
	if index < 0 {
		return invalid("%q is not one of %s", name, strings.Join(n.Enum, ", "))
	}
	return n.elem.assignNumber(p, index, bounded)
}

func (n *node) assignVector(p unsafe.Pointer, value any, bounded bool) error {
	parts, listed := value.([]any)
	if given := reflect.ValueOf(value); given.IsValid() && given.Type() == leafTypes[n.Kind] {
		for i := range given.NumField() {
			parts = append(parts, float32(given.Field(i).Float()))
		}
	} else if !listed || len(parts) != int(n.size/4) {
		return n.mismatch(value)
	}
	lane := node{Field: Field{Kind: Float32, Min: n.Min, Max: n.Max}, size: 4}
	for i, part := range parts {
		if err := lane.assignNumber(lane.at(p, i), part, bounded); err != nil {
			return err
		}
	}
	return nil
}

func (n *node) assignNumber(p unsafe.Pointer, value any, bounded bool) error {
	given := reflect.ValueOf(value)
	number, ok := toFloat(given)
	if !ok || given.Type() == leafTypes[EntityRef] || given.Type() == leafTypes[Asset] {
		return n.mismatch(value)
	}
	if math.IsNaN(number) {
		return invalid("NaN is not allowed")
	}
	if bounded {
		if err := n.checkBounds(number); err != nil {
			return err
		}
	}
	switch n.Kind {
	case Float64:
		*(*float64)(p) = number
	case Float32:
		if math.IsInf(float64(float32(number)), 0) && !math.IsInf(number, 0) {
			return invalid("%v does not fit a float32", value)
		}
		*(*float32)(p) = float32(number)
	default:
		bits, fits := toInteger(given, n.Kind)
		if !fits {
			return invalid("%v does not fit a %v", value, n.Kind)
		}
		copy(bytesAt(p, n.size), bytesAt(unsafe.Pointer(&bits), 8))
	}
	return nil
}

func (n *node) checkBounds(number float64) error {
	// A float32 field may hold its bound as float32 rounds it.
	round := func(x float64) float64 {
		if n.Kind == Float32 {
			return float64(float32(x))
		}
		return x
	}
	if n.Min != nil && round(number) < round(*n.Min) {
		return invalid("%v is below the minimum, %v", number, *n.Min)
	}
	if n.Max != nil && round(number) > round(*n.Max) {
		return invalid("%v is above the maximum, %v", number, *n.Max)
	}
	return nil
}

func toFloat(v reflect.Value) (float64, bool) {
	switch {
	case !v.IsValid():
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanFloat():
		return v.Float(), true
	}
	return 0, false
}

func integerRange(kind Kind) (least int64, most uint64) {
	bits := leafTypes[kind].Bits()
	if kind.signed() {
		return -1 << (bits - 1), 1<<(bits-1) - 1
	}
	return 0, math.MaxUint64 >> (64 - bits)
}

// toInteger returns the two's complement bits of v, if kind holds v exactly.
func toInteger(v reflect.Value, kind Kind) (bits uint64, fits bool) {
	least, most := integerRange(kind)
	if v.CanFloat() {
		switch number := v.Float(); {
		case number != math.Trunc(number) || number < -0x1p63 || number >= 0x1p64:
			return 0, false
		case number < 0:
			v = reflect.ValueOf(int64(number))
		default:
			v = reflect.ValueOf(uint64(number))
		}
	}
	if v.CanUint() {
		return v.Uint(), v.Uint() <= most
	}
	return uint64(v.Int()), v.Int() >= least && (v.Int() < 0 || uint64(v.Int()) <= most)
}
