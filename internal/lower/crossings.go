package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"rengine/internal/interp/machine"
)

// crossings are the places where a script's value may reach compiled code that cannot take it.
// Whether one does is known only at the end, from all the types that are put in interfaces.
type crossings struct {
	boxed []types.Type
	risks []risk
	logs  bool
}

type risk struct {
	pos     token.Pos
	affects func(types.Type) bool
	message func(typeName string) string
}

func (l *lowerer) checkCrossings() {
	for _, risk := range l.crossings.risks {
		if i := slices.IndexFunc(l.crossings.boxed, risk.affects); i >= 0 {
			l.report(risk.pos, risk.message(l.typeOf(l.crossings.boxed[i]).Name))
		}
	}
}

// noteInterface is told of each conversion to an interface, from a concrete type or from another interface.
func (l *lowerer) noteInterface(from, to types.Type) {
	target := l.typeOf(to)
	if !target.Native || len(target.Methods) == 0 || target.Proxy != nil || target.Reflect == reflect.TypeFor[error]() {
		return
	}
	affects := func(t types.Type) bool { return types.Identical(t, from) }
	if types.IsInterface(from) {
		affects = func(t types.Type) bool { return types.AssignableTo(t, to) && types.AssignableTo(t, from) }
	}
	l.crossings.risks = append(l.crossings.risks, risk{l.origin, affects, func(name string) string {
		return fmt.Sprintf("the script's type %s cannot serve as %s, an interface with no binding for that: "+
			"move the type to a plugin", name, target.Name)
	}})
}

// checkAssertion refuses an assertion that cannot be decided, since reflect hides unexported methods.
func (l *lowerer) checkAssertion(to types.Type) {
	methods, ok := to.Underlying().(*types.Interface)
	if !ok || l.typeOf(to).Native {
		return
	}
	for method := range methods.Methods() {
		if !method.Exported() && !l.isScript(method.Pkg()) {
			refuse("scripts cannot test for the unexported method %s: move this code to a plugin", method.FullName())
		}
	}
}

// reflects reports whether a compiled function may look into its arguments with reflect.
func (l *lowerer) reflects(object types.Object) bool {
	switch path := object.Pkg().Path(); {
	case path == "fmt":
		return strings.Contains(strings.ToLower(object.Name()), "scan")
	case path == "log/slog", path == "sort", strings.HasPrefix(path, "rengine/"):
		return false
	}
	return l.sources[object.Pkg()] != nil && l.sources[object.Pkg()].Reflects
}

// noteReflection is told of each use of a compiled function, with its arguments if it is called.
func (l *lowerer) noteReflection(fn *ssa.Function, args []ssa.Value) {
	if packagePath(fn) == "log/slog" && !l.crossings.logs {
		l.noteLogging()
	}
	if !l.reflects(fn.Object()) {
		return
	}
	var given []types.Type
	params := fn.Signature.Params()
	for i := range params.Len() {
		if t := params.At(i).Type(); holdsAny(t, false, map[types.Type]bool{}) && args == nil {
			given = append(given, t)
		} else if holdsAny(t, false, map[types.Type]bool{}) {
			given = append(given, concreteTypes(args[len(args)-params.Len()+i])...)
		}
	}
	for _, t := range given {
		affects := func(boxed types.Type) bool { return types.Identical(boxed, t) }
		if l.typeOf(t).Native && holdsAny(t, true, map[types.Type]bool{}) || types.IsInterface(t) {
			affects = func(types.Type) bool { return true }
		}
		l.crossings.risks = append(l.crossings.risks, risk{l.origin, affects, func(name string) string {
			return fmt.Sprintf("%s uses reflection, which cannot see the script's type %s: "+
				"pass it predeclared types and slices or maps of those, or move this code to a plugin", fn.Object().(*types.Func).FullName(), name)
		}})
	}
}

// noteLogging is told of the first use of log/slog, which looks for methods that a script's value cannot show it.
func (l *lowerer) noteLogging() {
	affects := func(t types.Type) bool {
		methods := l.ssa.MethodSets.MethodSet(t)
		return methods.Lookup(nil, "LogValue") != nil || methods.Lookup(nil, "MarshalText") != nil
	}
	l.crossings.logs = true
	l.crossings.risks = append(l.crossings.risks, risk{l.origin, affects, func(name string) string {
		return "log/slog cannot see the LogValue or MarshalText method of the script's type " + name + ": give it a String method instead"
	}})
}

// concreteTypes returns the dynamic types in an interface value or a list of variadic arguments
// where they are plain to see, and otherwise the static type.
func concreteTypes(value ssa.Value) []types.Type {
	switch value := value.(type) {
	case *ssa.Const:
		return nil
	case *ssa.MakeInterface:
		return []types.Type{value.X.Type()}
	case *ssa.Slice:
		if list, ok := value.X.(*ssa.Alloc); ok && list.Comment == "varargs" {
			var all []types.Type
			for _, use := range *list.Referrers() {
				if element, ok := use.(*ssa.IndexAddr); ok {
					all = append(all, concreteTypes((*element.Referrers())[0].(*ssa.Store).Val)...)
				}
			}
			return all
		}
	}
	return []types.Type{value.Type()}
}

// holdsAny reports whether a value can show reflect an empty interface, or with withMethods any interface.
func holdsAny(t types.Type, withMethods bool, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Interface:
		return withMethods || t.Empty()
	case *types.Signature:
		return false
	case *types.Struct:
		for field := range t.Fields() {
			if (field.Exported() || field.Embedded()) && holdsAny(field.Type(), withMethods, seen) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(parts(t), func(part types.Type) bool { return holdsAny(part, withMethods, seen) })
}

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
