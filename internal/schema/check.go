package schema

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"
	"unsafe"
)

// Check refuses a value from outside that the simulation must not see: one with a number that is not
// finite or is out of bounds, an enum without a name, text that is not UTF-8, or a presentation entity.
func (l *Layout) Check(p unsafe.Pointer) error {
	if err := l.root.check(p); err != nil {
		return fmt.Errorf("%s%w", l.Schema.Name, err)
	}
	return nil
}

func (n *node) check(p unsafe.Pointer) error {
	switch {
	case n.Kind == Struct:
		for i := range n.fields {
			if err := n.fields[i].check(unsafe.Add(p, n.fields[i].offset)); err != nil {
				return within("."+n.fields[i].Name, err)
			}
		}
	case n.Kind == Array || n.Kind == Slice:
		first, count := n.elements(p)
		for i := range count {
			if err := n.elem.check(n.elem.at(first, i)); err != nil {
				return within("["+strconv.Itoa(i)+"]", err)
			}
		}
	case n.Kind == Enum:
		if _, named := n.get(p).(string); !named {
			return invalid("%v is none of its names", n.get(p))
		}
	case n.Kind == String && !utf8.ValidString(*(*string)(p)):
		return invalid("the text is not UTF-8")
	case n.Kind == EntityRef && (*Entity)(p).Presentation():
		return invalid("%v is a presentation entity", *(*Entity)(p))
	case n.Kind.number():
		number, _ := toFloat(reflect.ValueOf(n.get(p)))
		return n.checkNumber(number)
	case n.Kind.vector():
		lane := node{Field: Field{Kind: Float32, Min: n.Min, Max: n.Max}}
		for _, number := range unsafe.Slice((*float32)(p), n.size/4) {
			if err := lane.checkNumber(float64(number)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (n *node) checkNumber(number float64) error {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return invalid("%v is not a finite number", number)
	}
	return n.checkBounds(number)
}
