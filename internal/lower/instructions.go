package lower

import (
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"strings"

	"golang.org/x/tools/go/ssa"

	"rengine/internal/interp/machine"
)

func (b *body) instruction(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Phi:
	case *ssa.Extract:
		b.vars[instr] = b.tuples[instr.Tuple][instr.Index]
	case *ssa.BinOp:
		if !b.decidesBranch(instr) {
			b.Binary(b.value(instr), b.value(instr.X), instr.Op, b.value(instr.Y))
		}
	case *ssa.UnOp:
		b.unary(instr)
	case *ssa.Call:
		b.call(instr)
	case *ssa.Defer:
		callee, args := b.callee(&instr.Call)
		if instr.Call.IsInvoke() {
			b.checkInterface(args[0])
		}
		b.Defer(callee, args, b.value(instr.DeferStack))
	case *ssa.RunDefers:
		if b.fn.Recover != nil {
			b.RunDefers()
		}
	case *ssa.Return:
		b.lowerReturn(instr)
	case *ssa.Panic:
		b.panic(instr)
	case *ssa.MakeClosure:
		b.closure(instr)
	case *ssa.Go:
		refuse(noGoroutines)
	default:
		if !b.memory(instr) && !b.conversion(instr) && !b.collection(instr) {
			refuse("the operation %s cannot be interpreted: move this code to a plugin", instr)
		}
	}
}

func (b *body) memory(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Alloc:
		b.alloc(instr)
	case *ssa.Store:
		if !isBlankField(instr.Addr) {
			b.Store(b.address(instr.Addr), b.value(instr.Val))
		}
	case *ssa.FieldAddr:
		b.definePointer(instr, b.address(instr.X).Plus(b.offset(pointee(instr.X.Type()), instr.Field)))
	case *ssa.IndexAddr:
		b.indexAddress(instr)
	case *ssa.Field:
		b.Load(b.value(instr), machine.Address{Base: b.value(instr.X), Offset: b.offset(instr.X.Type(), instr.Field)})
	case *ssa.Index:
		b.index(instr)
	default:
		return false
	}
	return true
}

func (b *body) conversion(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Convert:
		if instr.Type().Underlying() == unsafePointer && hasInfo(instr.X.Type(), types.IsInteger) {
			refuse("this needs pointer arithmetic, which scripts cannot do: move the code to a plugin")
		}
		b.Convert(b.value(instr), b.value(instr.X))
	case *ssa.ChangeType:
		b.changeType(instr, instr.X)
	case *ssa.ChangeInterface:
		b.changeType(instr, instr.X)
	case *ssa.SliceToArrayPointer:
		b.ArrayPointer(b.value(instr), b.value(instr.X))
	case *ssa.MakeInterface:
		b.makeInterface(instr)
	case *ssa.TypeAssert:
		b.assertion(instr)
	default:
		return false
	}
	return true
}

func (b *body) collection(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.MakeSlice:
		b.MakeSlice(b.value(instr), b.integer(instr.Len), b.integer(instr.Cap))
	case *ssa.Slice:
		b.slice(instr)
	case *ssa.MakeMap:
		b.MakeMap(b.value(instr))
	case *ssa.Lookup:
		results := append(b.results(instr), nil)
		b.Lookup(results[0], results[1], b.value(instr.X), b.value(instr.Index))
	case *ssa.MapUpdate:
		b.Update(b.value(instr.Map), b.value(instr.Key), b.value(instr.Value))
	case *ssa.Range:
		b.beginRange(instr)
	case *ssa.Next:
		b.next(instr)
	case *ssa.MakeChan:
		b.MakeChannel(b.value(instr), b.integer(instr.Size))
	case *ssa.Send:
		send := machine.Communication{Channel: b.value(instr.Chan), Send: true, Value: b.value(instr.X)}
		b.Select(b.temporary(intType), b.temporary(boolType), []machine.Communication{send}, true)
	case *ssa.Select:
		b.selection(instr)
	default:
		return false
	}
	return true
}

// isMadeSlice reports whether a value is the array of a make whose capacity is constant.
func isMadeSlice(value ssa.Value) bool {
	array, ok := value.(*ssa.Alloc)
	return ok && array.Comment == "makeslice"
}

func (b *body) slice(instr *ssa.Slice) {
	if isMadeSlice(instr.X) {
		capacity := constant.MakeInt64(pointee(instr.X.Type()).(*types.Array).Len())
		b.MakeSlice(b.value(instr), b.integer(instr.High), b.constant(intType, capacity))
	} else {
		b.Slice(b.value(instr), b.value(instr.X), b.integer(instr.Low), b.integer(instr.High), b.integer(instr.Max))
	}
}

func (b *body) unary(instr *ssa.UnOp) {
	switch instr.Op {
	case token.MUL:
		b.Load(b.value(instr), b.address(instr.X))
	case token.ARROW:
		results := append(b.results(instr), b.temporary(boolType))
		b.Select(b.temporary(intType), results[1], []machine.Communication{{Channel: b.value(instr.X), Value: results[0]}}, true)
	default:
		b.Unary(b.value(instr), instr.Op, b.value(instr.X))
	}
}

// iteratorFaults gives the runtime's words for what go/ssa says of an iterator that breaks the rules.
var iteratorFaults = map[string]string{
	"yield function called after range loop exit": "range function continued iteration after function for loop body returned false",
	"iterator call did not preserve panic":        "range function recovered a loop body panic and did not resume panicking",
}

func (b *body) panic(instr *ssa.Panic) {
	fault := ""
	if wrapped, ok := instr.X.(*ssa.MakeInterface); ok && !instr.Pos().IsValid() {
		if text, ok := wrapped.X.(*ssa.Const); ok {
			fault = iteratorFaults[constant.StringVal(text.Value)]
		}
	}
	if fault != "" {
		b.Fault("runtime error: " + fault)
	} else {
		b.Panic(b.value(instr.X))
	}
	b.Return(nil)
}

func (b *body) closure(instr *ssa.MakeClosure) {
	fn, captures := instr.Fn.(*ssa.Function), b.allValues(instr.Bindings)
	if isWrapper(fn) {
		receiver := b.temporary(unsafePointer)
		b.New(receiver, captures[0].Type)
		b.Store(machine.Address{Base: receiver, Root: machine.Pointee}, captures[0])
		captures[0] = receiver
	}
	b.Closure(b.value(instr), b.function(fn), captures)
}

func (b *body) changeType(result, x ssa.Value) {
	to, from := b.value(result), b.value(x)
	if types.IsInterface(result.Type()) {
		b.noteInterface(x.Type(), result.Type())
		b.Rewrap(to, from)
		return
	}
	if pointer, ok := result.Type().Underlying().(*types.Pointer); ok && types.IsInterface(pointer.Elem()) &&
		!sameRepresentation(to.Type.Reflect, from.Type.Reflect) {
		refuse("scripts cannot convert between pointers to different interface types: convert the values instead")
	}
	b.Move(to, from)
}

func (b *body) makeInterface(instr *ssa.MakeInterface) {
	from := instr.X.Type()
	b.expose(from, true)
	b.noteInterface(from, instr.Type())
	b.noteWrapping(instr)
	_, isFunc := from.Underlying().(*types.Signature)
	isFunc = isFunc && len(b.typeOf(instr.Type()).Methods) == 0 && b.ssa.MethodSets.MethodSet(from).Len() == 0
	switch taker := takerOf(instr); {
	case isFunc && (strings.HasPrefix(taker, "rengine/") || !b.inScript && strings.HasPrefix(packagePath(b.fn), "rengine/")):
		b.typeOf(from).Description = b.describe(from)
		b.WrapFunc(b.value(instr), b.value(instr.X))
	default:
		b.Wrap(b.value(instr), b.value(instr.X), taker == "errors.As" && types.IsInterface(pointeeOrSelf(from)))
	}
}

func pointeeOrSelf(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// takerOf names the function that a value is made for, such as "rengine/engine.Run", if there is just one.
func takerOf(value ssa.Value) string {
	if uses := *value.Referrers(); len(uses) == 1 {
		if call, ok := uses[0].(ssa.CallInstruction); ok && call.Common().StaticCallee() != nil {
			return packagePath(call.Common().StaticCallee()) + "." + call.Common().StaticCallee().Name()
		}
	}
	return ""
}

func packagePath(fn *ssa.Function) string {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if object := fn.Object(); object != nil && object.Pkg() != nil {
		return object.Pkg().Path()
	}
	return ""
}

func (b *body) assertion(instr *ssa.TypeAssert) {
	results, x := append(b.results(instr), nil), b.value(instr.X)
	if len(*instr.Referrers()) == 0 && instr.AssertedType == instr.X.Type() && b.takesMethodNext(instr.X) {
		b.checkInterface(x)
		return
	}
	if types.IsInterface(instr.AssertedType) {
		b.checkAssertion(instr.AssertedType)
		b.noteInterface(instr.X.Type(), instr.AssertedType)
	}
	b.Assert(results[0], results[1], x)
}

// checkInterface panics if an interface value is nil, as its first word then is.
func (b *body) checkInterface(x *machine.Var) {
	b.Check(machine.Address{Base: x, Root: machine.Pointee})
}

// takesMethodNext reports whether a method value is about to be made, which go/ssa guards with an assertion.
func (b *body) takesMethodNext(receiver ssa.Value) bool {
	for _, instr := range b.rest {
		if closure, ok := instr.(*ssa.MakeClosure); ok && isWrapper(closure.Fn.(*ssa.Function)) && closure.Bindings[0] == receiver {
			return true
		}
	}
	return false
}

func (b *body) beginRange(instr *ssa.Range) {
	if hasInfo(instr.X.Type(), types.IsString) {
		b.vars[instr] = b.temporary(intType)
		b.Zero(b.vars[instr])
	} else {
		b.vars[instr] = b.Var(b.m.NewType(reflect.TypeFor[*reflect.MapIter]()))
		b.RangeMap(b.vars[instr], b.value(instr.X))
	}
}

func (b *body) next(instr *ssa.Next) {
	over, ok := instr.Iter.(*ssa.Range).X, b.temporary(boolType)
	if instr.IsString {
		index, char := b.temporary(intType), b.temporary(types.Typ[types.Rune])
		b.tuples[instr] = []*machine.Var{ok, index, char}
		b.NextRune(ok, index, char, b.value(over), b.value(instr.Iter))
		return
	}
	table := over.Type().Underlying().(*types.Map)
	key, value := b.temporary(table.Key()), b.temporary(table.Elem())
	b.tuples[instr] = []*machine.Var{ok, key, value}
	b.NextEntry(ok, key, value, b.value(instr.Iter), b.typeOf(over.Type()))
}

func (b *body) selection(instr *ssa.Select) {
	results := b.results(instr)
	received := results[2:]
	var communications []machine.Communication
	for _, state := range instr.States {
		next := machine.Communication{Channel: b.value(state.Chan), Send: state.Dir == types.SendOnly, Value: b.value(state.Send)}
		if !next.Send {
			next.Value, received = received[0], received[1:]
		}
		communications = append(communications, next)
	}
	b.Select(results[0], results[1], communications, instr.Blocking)
}
