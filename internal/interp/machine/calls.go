package machine

import (
	"reflect"
	"unsafe"
)

// Callee is something to call. Results may be empty, to discard them.
type Callee func(args, results []*Cell)

// Call calls. Results is either empty or complete.
func (b *Builder) Call(callee Callee, args, results []*Var) {
	b.settle()
	m, at, from, to := b.m, b.site(), cells(args), cells(results)
	b.step(func() { m.at = at; callee(from, to) }, args...)
	b.epoch++
	b.touch(results)
}

func cells(vars []*Var) []*Cell {
	result := make([]*Cell, len(vars))
	for i, v := range vars {
		result[i] = &v.Cell
	}
	return result
}

// Callee calls a function that captures nothing.
func (f *Function) Callee() Callee {
	return func(args, results []*Cell) { f.call(nil, args, results) }
}

// Dynamic calls the function value that is its first argument.
func (m *Machine) Dynamic() Callee {
	return func(args, results []*Cell) {
		pointer := *(*unsafe.Pointer)(args[0].pointer)
		if pointer == nil {
			m.nilPointer(m.at)
		}
		switch closure := m.closures.find(pointer); {
		case closure != nil:
			closure.function.call(closure.captures, args[1:], results)
		case isReflectStub(pointer):
			callReflect(args[0].value, nil, args[1:], results)
		default:
			m.callCompiled(args[0].value, nil, args[1:], results)
		}
	}
}

// Compiled calls a compiled function.
func (m *Machine) Compiled(function reflect.Value) Callee {
	call := directCallee(function)
	if call == nil {
		call = func(args, results []*Cell) { callReflect(function, nil, args, results) }
	}
	return func(args, results []*Cell) {
		handling := m.goOut()
		call(args, results)
		m.comeBack(handling)
	}
}

func (m *Machine) callCompiled(function reflect.Value, first []reflect.Value, args, results []*Cell) {
	handling := m.goOut()
	callReflect(function, first, args, results)
	m.comeBack(handling)
}

// goOut hides the panic being handled from whatever compiled code calls back,
// since only a function that is itself deferred may recover.
func (m *Machine) goOut() *raised {
	handling := m.top().handling
	if handling != nil {
		m.top().handling = nil
	}
	return handling
}

func (m *Machine) comeBack(handling *raised) {
	if handling != nil {
		m.top().handling = handling
	}
	if p := m.aborted; p != nil {
		m.aborted = nil
		panic(p)
	}
}

func callReflect(function reflect.Value, first []reflect.Value, args, results []*Cell) {
	signature := function.Type()
	values := append(make([]reflect.Value, 0, 8), first...)
	for _, arg := range args {
		values = append(values, arg.as(signature.In(len(values))))
	}
	var out []reflect.Value
	if signature.IsVariadic() {
		out = function.CallSlice(values)
	} else {
		out = function.Call(values)
	}
	for i, result := range results {
		result.set(out[i])
	}
}

// Invoke calls a method of the interface value that is its first argument.
func (m *Machine) Invoke(name string) Callee {
	var (
		lastType     *Type
		lastFunction *Function
		compiled     = map[reflect.Type]reflect.Value{}
	)
	return func(args, results []*Cell) {
		value := args[0].dynamic()
		if value == nil {
			m.nilPointer(m.at)
		}
		if box, ok := unwrap(value); ok {
			if box.typ != lastType {
				lastType, lastFunction = box.typ, box.typ.Methods[name].Function
			}
			if lastFunction == nil {
				m.abort("scripts cannot call the method " + name + " of " + box.typ.Name)
			}
			all := append(append(make([]*Cell, 0, 8), box.receiver()), args[1:]...)
			if lastFunction.machine == m {
				lastFunction.call(nil, all, results)
			} else {
				lastFunction.enter(nil, all, results)
			}
			return
		}
		receiver := reflect.ValueOf(value)
		function, known := compiled[receiver.Type()]
		if !known {
			method, found := receiver.Type().MethodByName(name)
			if !found {
				m.abort("scripts cannot call the method " + name + " of the compiled type " + receiver.Type().String())
			}
			function = compiledMethod(receiver.Type(), method)
			compiled[receiver.Type()] = function
		}
		m.callCompiled(function, []reflect.Value{receiver}, args[1:], results)
	}
}
