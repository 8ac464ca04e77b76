package lower

import (
	"fmt"
	"go/constant"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"rengine/internal/interp/machine"
)

func (b *body) call(instr *ssa.Call) {
	if builtin, ok := instr.Call.Value.(*ssa.Builtin); ok {
		b.builtinCall(instr, builtin.Name())
		return
	}
	if b.intrinsic(instr) || b.inlineCall(instr) {
		return
	}
	callee, args := b.callee(&instr.Call)
	b.Call(callee, args, b.results(instr))
}

// callee returns what to call, and with which arguments.
func (b *body) callee(call *ssa.CallCommon) (machine.Callee, []*machine.Var) {
	args := b.allValues(call.Args)
	if call.IsInvoke() {
		return b.m.Invoke(call.Method.Id()), append([]*machine.Var{b.value(call.Value)}, args...)
	}
	switch fn := call.Value.(type) {
	case *ssa.Builtin:
		return b.deferredBuiltin(fn.Name(), args), args
	case *ssa.Function:
		if callee := b.underPull(fn); callee != nil {
			return callee, args
		}
		if compiled := b.compiled(fn); compiled.IsValid() {
			b.noteReflection(fn, append([]ssa.Value{}, call.Args...))
			b.noteAssertions(fn, call.Args)
			return b.m.Compiled(compiled), args
		}
		return b.function(fn).Callee(), args
	}
	return b.m.Dynamic(), append([]*machine.Var{b.value(call.Value)}, args...)
}

// underPull answers the calls into the runtime that the source of iter.Pull makes.
func (b *body) underPull(fn *ssa.Function) machine.Callee {
	if b.inScript || packagePath(b.fn) != "iter" {
		return nil
	}
	switch name := fn.String(); {
	case name == "iter.newcoro":
		return b.m.NewCoroutine()
	case name == "iter.coroswitch":
		return b.m.SwitchCoroutine()
	case packagePath(fn) == "internal/race", name == "runtime.Goexit": // No script can have exited its goroutine.
		return func(_, _ []*machine.Cell) {}
	}
	return nil
}

// intrinsic answers a call of a generic function whose source cannot be interpreted.
func (b *body) intrinsic(instr *ssa.Call) bool {
	fn, ok := instr.Call.Value.(*ssa.Function)
	if !ok || fn.Origin() == nil {
		return false
	}
	switch packagePath(fn) + "." + fn.Origin().Name() {
	case "rengine/internal/gotype.For":
		b.vars[instr] = b.Constant(b.typeOf(instr.Type()), reflect.ValueOf(b.describe(fn.TypeArgs()[0])))
	case "maps.Clone":
		b.CloneMap(b.value(instr), b.value(instr.Call.Args[0]))
	default:
		return false
	}
	return true
}

// builtinCall lowers the built-in functions that have a result.
func (b *body) builtinCall(instr *ssa.Call, name string) {
	operands := instr.Call.Args
	args := b.allValues(operands)
	switch name {
	case "len", "cap":
		b.measure(instr, name == "cap")
	case "append":
		b.Append(b.value(instr), args[0], args[1])
	case "copy":
		b.Copy(b.value(instr), args[0], args[1])
	case "min", "max":
		b.Move(b.value(instr), args[0])
		for _, arg := range args[1:] {
			b.Extreme(b.value(instr), b.value(instr), arg, name == "max")
		}
	case "real":
		b.Load(b.value(instr), machine.Address{Base: args[0]})
	case "imag":
		b.Load(b.value(instr), machine.Address{Base: args[0], Offset: args[0].Type.Reflect.Size() / 2})
	case "complex":
		b.Store(machine.Address{Base: b.value(instr)}, args[0])
		b.Store(machine.Address{Base: b.value(instr), Offset: args[0].Type.Reflect.Size()}, args[1])
	case "recover":
		b.Recover(b.value(instr))
	case "Sizeof":
		b.vars[instr] = b.constant(instr.Type(), constant.MakeUint64(uint64(args[0].Type.Reflect.Size())))
	case "Slice":
		b.SliceAt(b.value(instr), args[0], b.integer(operands[1]))
	case "ssa:deferstack":
		if b.fn.Recover == nil {
			refuse("this needs %s, which defers a call from a range loop over a function: move the code to a plugin", b.fn)
		}
		b.DeferList(b.value(instr))
	case "ssa:wrapnilchk":
		owner := pointee(operands[0].Type())
		method := constant.StringVal(operands[2].(*ssa.Const).Value)
		b.FaultIfNil(args[0], fmt.Sprintf("value method %s.%s called using nil *%s pointer",
			owner, method, types.TypeString(owner, func(*types.Package) string { return "" })))
		b.Move(b.value(instr), args[0])
	default:
		b.builtinStatement(b.Builder, name, args)
	}
}

func (b *body) measure(instr *ssa.Call, capacity bool) {
	x := instr.Call.Args[0]
	switch t := pointeeOrSelf(x.Type().Underlying()).Underlying().(type) {
	case *types.Array:
		b.vars[instr] = b.constant(intType, constant.MakeInt64(t.Len()))
	case *types.Map, *types.Chan:
		if capacity {
			b.ChannelCapacity(b.value(instr), b.value(x))
		} else {
			b.Count(b.value(instr), b.value(x))
		}
	default:
		if capacity {
			b.Load(b.value(instr), machine.Capacity(b.value(x)))
		} else {
			b.Load(b.value(instr), machine.Length(b.value(x)))
		}
	}
}

// builtinStatement lowers the built-in functions that may stand alone, and so may be deferred.
func (l *lowerer) builtinStatement(b *machine.Builder, name string, args []*machine.Var) {
	switch name {
	case "print", "println":
		b.Print(args, name == "println")
	case "delete":
		b.Delete(args[0], args[1])
	case "clear":
		b.Clear(args[0])
	case "close":
		b.Close(args[0])
	case "panic":
		b.Panic(args[0])
	case "copy":
		b.Copy(b.Var(l.typeOf(intType)), args[0], args[1])
	case "recover":
		b.DeferredRecover()
	default:
		refuse("this needs unsafe.%s, which scripts cannot use: move the code to a plugin", name)
	}
}

// deferredBuiltin wraps a built-in function in one that can be called later.
func (b *body) deferredBuiltin(name string, args []*machine.Var) machine.Callee {
	var params []*machine.Type
	for _, arg := range args {
		params = append(params, arg.Type)
	}
	function := b.m.NewFunction(machine.Frame{Function: name}, nil, params, nil)
	inner := function.Build()
	b.builtinStatement(inner, name, function.Params)
	inner.Finish()
	return function.Callee()
}
