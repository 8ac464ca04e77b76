package lower

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"rengine/internal/interp/machine"
)

// compiled returns the host's own code for a function. The result is not valid for a function
// of a script, an instance of a generic one, a wrapper, or one that the host does not export.
func (l *lowerer) compiled(fn *ssa.Function) reflect.Value {
	object, ok := fn.Object().(*types.Func)
	if !ok || !object.Exported() || object.Pkg() == nil || l.isScript(object.Pkg()) || fn.Origin() != nil || isWrapper(fn) {
		return reflect.Value{}
	}
	var function reflect.Value
	if replacement := machine.Replacement(object.FullName()); replacement != nil {
		function = reflect.ValueOf(replacement)
	} else if receiver := fn.Signature.Recv(); receiver != nil {
		if owner := l.typeOf(receiver.Type()); owner.Native {
			method, _ := owner.Reflect.MethodByName(object.Name())
			function = method.Func
		}
	} else if bound := l.bindings.Package(object.Pkg().Path()); bound != nil {
		function = reflect.ValueOf(bound.Funcs[object.Name()])
	}
	if function.IsValid() {
		l.checkSignature(fn, function.Type())
	}
	return function
}

func isWrapper(fn *ssa.Function) bool { return fn.Syntax() == nil && fn.Pkg == nil && fn.Blocks != nil }

// checkSignature makes sure that values pass to a compiled function as they are.
func (l *lowerer) checkSignature(fn *ssa.Function, compiled reflect.Type) {
	declared := parts(fn.Signature)
	if receiver := fn.Signature.Recv(); receiver != nil {
		declared = slices.Insert(declared, 0, receiver.Type())
	}
	actual := slices.AppendSeq(slices.Collect(compiled.Ins()), compiled.Outs())
	if len(actual) != len(declared) {
		refuse("%s %s", fn, changedSinceBuild)
	}
	for i, t := range declared {
		switch ours := l.typeOf(t); {
		case ours.Reflect == actual[i]:
		case ours.Native:
			refuse("%s %s", fn, changedSinceBuild)
		case !sameRepresentation(ours.Reflect, actual[i]):
			refuse("scripts cannot call %s, since its signature holds an interface with no name: wrap it in a plugin", fn)
		}
	}
}

// sameRepresentation reports whether two types of one layout also agree on what their interfaces look like inside.
func sameRepresentation(a, b reflect.Type) bool {
	if a == b || a.Kind() != b.Kind() {
		return a.Size() == b.Size()
	}
	switch a.Kind() {
	case reflect.Interface:
		return a.NumMethod() == 0 && b.NumMethod() == 0
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map, reflect.Chan:
		return sameRepresentation(a.Elem(), b.Elem())
	case reflect.Func:
		first, second := slices.AppendSeq(slices.Collect(a.Ins()), a.Outs()), slices.AppendSeq(slices.Collect(b.Ins()), b.Outs())
		return slices.EqualFunc(first, second, sameRepresentation)
	}
	return true
}
