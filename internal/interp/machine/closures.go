package machine

import (
	"reflect"
	"unsafe"
)

// closure is what a function value made by a script stands for. The value itself is a
// real Go function, which compiled code calls like any other.
type closure struct {
	function *Function
	captures []unsafe.Pointer
	value    unsafe.Pointer // the Go function value
}

// closureTable recognises function values, so that scripts call each other without reflect.
// It may forget a closure, which then is merely slower until its next call enters it again.
type closureTable struct {
	recent   [1024]*closure
	declared map[unsafe.Pointer]*closure // the functions that capture nothing
}

func (t *closureTable) slot(value unsafe.Pointer) **closure {
	return &t.recent[uint64(uintptr(value))*0x9E3779B97F4A7C15>>54]
}

func (t *closureTable) find(value unsafe.Pointer) *closure {
	slot := t.slot(value)
	if *slot != nil && (*slot).value == value {
		return *slot
	}
	found := t.declared[value]
	if found != nil {
		*slot = found
	}
	return found
}

var reflectStub = reflect.MakeFunc(reflect.TypeFor[func()](), nil).UnsafePointer()

// isReflectStub reports whether a function value was made by reflect.MakeFunc, as closures of scripts are.
func isReflectStub(value unsafe.Pointer) bool { return *(*unsafe.Pointer)(value) == reflectStub }

// store puts the closure's function value in dst.
func (c *closure) store(dst *Cell) {
	signature := dst.value.Type()
	dst.value.Set(reflect.MakeFunc(signature, func(values []reflect.Value) []reflect.Value {
		*c.function.machine.closures.slot(c.value) = c
		args, results := c.function.stage()
		for i, arg := range args {
			arg.set(values[i])
		}
		c.function.enter(c.captures, args, results)
		values = values[:0]
		for i, result := range results {
			values = append(values, result.as(signature.Out(i)))
		}
		return values
	}))
	c.value = *(*unsafe.Pointer)(dst.pointer)
}

// Value returns a Go function of the given type that calls f, which captures nothing.
// If it takes one pointer and returns nothing, as a plugin does, it is a plain Go closure.
func (f *Function) Value(t *Type) reflect.Value {
	c, cell := &closure{function: f}, newCell(t.Reflect)
	if len(f.Params) == 1 && len(f.Results) == 0 && f.Params[0].Type.Reflect.Kind() == reflect.Pointer {
		*(*func(unsafe.Pointer))(cell.pointer) = func(arg unsafe.Pointer) {
			args, _ := f.stage()
			*(*unsafe.Pointer)(args[0].pointer) = arg
			f.enter(nil, args, nil)
		}
		c.value = *(*unsafe.Pointer)(cell.pointer)
	} else {
		c.store(cell)
	}
	table := &f.machine.closures
	if table.declared == nil {
		table.declared = map[unsafe.Pointer]*closure{}
	}
	table.declared[c.value] = c
	return cell.value
}

// Closure makes a function value that shares the variables that captures point to.
func (b *Builder) Closure(dst *Var, f *Function, captures []*Var) {
	b.step(func() {
		c := &closure{function: f, captures: make([]unsafe.Pointer, len(captures))}
		for i, capture := range captures {
			c.captures[i] = *in[unsafe.Pointer](capture)
		}
		c.store(&dst.Cell)
		*f.machine.closures.slot(c.value) = c
	}, append([]*Var{dst}, captures...)...)
}

// enter is a call from compiled code. The outermost one fills up the fuel, and turns a panic into a *Failure.
func (f *Function) enter(captures []unsafe.Pointer, args, results []*Cell) {
	m := f.machine
	outermost := len(m.frames) == 0
	if outermost {
		m.fuel, m.at, m.aborted = m.limits.Fuel, 0, nil
	}
	p := m.try(func() { f.call(captures, args, results) })
	if p == nil {
		return
	}
	if outermost {
		panic(p.failure())
	}
	if p.fatal {
		m.aborted = p
	}
	panic(p)
}
