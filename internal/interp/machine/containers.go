package machine

import (
	"context"
	"fmt"
	"reflect"
	"sync/atomic"
)

// atomic.Value and context ask reflect for the type of what they hold, and to reflect all boxes are alike.

// differentBoxes reports whether both values are of a script's types, and not of the same one.
func differentBoxes(x, y any) bool {
	left, leftBoxed := unwrap(x)
	right, rightBoxed := unwrap(y)
	return leftBoxed && rightBoxed && left.typ != right.typ
}

func checkStored(v *atomic.Value, value any, operation string) {
	if differentBoxes(v.Load(), value) {
		panic("sync/atomic: " + operation + " of inconsistently typed value into Value")
	}
}

func atomicStore(v *atomic.Value, value any) {
	checkStored(v, value, "store")
	v.Store(value)
}

func atomicSwap(v *atomic.Value, value any) any {
	checkStored(v, value, "swap")
	return v.Swap(value)
}

func atomicCompareAndSwap(v *atomic.Value, old, value any) bool {
	if differentBoxes(old, value) {
		panic("sync/atomic: compare and swap of inconsistently typed values")
	}
	checkStored(v, value, "compare and swap")
	if isBoxed(old) && isBoxed(value) && isBoxed(v.Load()) && !equalDynamic(v.Load(), old) {
		return false
	}
	return v.CompareAndSwap(old, value)
}

// label shows a value as package context would. It equals no key that a script can make.
type label struct{ box }

func labelOf(value any) label {
	if box, ok := unwrap(value); ok {
		return label{box}
	}
	return label{nativeBox(value)}
}

func (l label) String() (text string) {
	if has[func() string](l.typ, "String") {
		l.ScriptCall("String", &text)
		return text
	}
	if l.typ.Native {
		switch value := l.value.(type) {
		case fmt.Stringer:
			return value.String()
		case string:
			return value
		}
	}
	return l.typ.Name
}

// labelledContext acts as one context, and prints as another.
type labelledContext struct {
	context.Context
	label
}

func asParent(parent context.Context) context.Context {
	if isBoxed(parent) {
		return labelledContext{parent, labelOf(parent)}
	}
	return parent
}

// contextWithValue makes two contexts: an inner one that holds the pair, and an outer one that prints it.
func contextWithValue(parent context.Context, key, value any) context.Context {
	if !isBoxed(key) && !isBoxed(value) {
		return context.WithValue(asParent(parent), key, value)
	}
	holder := context.WithValue(parent, key, value)
	if !reflect.TypeOf(contents(key)).Comparable() {
		panic("key is not comparable")
	}
	if isBoxed(value) {
		value = labelOf(value)
	}
	return context.WithValue(labelledContext{holder, labelOf(parent)}, labelOf(key), value)
}
