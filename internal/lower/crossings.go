package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
)

// crossings are the places where a script's value may reach compiled code that cannot take it.
// Whether one does is known only at the end, from all the types that are put in interfaces.
type crossings struct {
	boxed []types.Type
	loose typeutil.Map // those of boxed that may be found in any other interface value
	risks []risk
	logs  bool
}

type risk struct {
	pos     token.Pos
	affects func(types.Type) bool
	message func(typeName string) string
}

func (l *lowerer) checkCrossings() {
	reported := map[token.Pos]bool{}
	for _, risk := range l.crossings.risks {
		if i := slices.IndexFunc(l.crossings.boxed, risk.affects); i >= 0 && !reported[risk.pos] {
			reported[risk.pos] = true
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

// noteWrapping is told of each value that is put in an interface.
func (l *lowerer) noteWrapping(instr *ssa.MakeInterface) {
	if !usedUp(instr) {
		l.crossings.loose.Set(instr.X.Type(), true)
	}
}

// usedUp reports whether an interface value, or a list of them, goes only to functions that never hand it back.
func usedUp(value ssa.Value) bool {
	return !slices.ContainsFunc(*value.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Store:
			list, ok := literalOf(use.Addr).(*ssa.Alloc)
			return !ok || list.Comment != "varargs" || !usedUp(list)
		case *ssa.IndexAddr:
			return literalOf(use) != value
		case *ssa.Slice:
			return !usedUp(use)
		case ssa.CallInstruction:
			callee := use.Common().StaticCallee()
			if callee == nil {
				return true
			}
			switch packagePath(callee) {
			case "log", "sort", "rengine/engine", "rengine/engine/ecs", "rengine/internal/gotype":
				return false
			case "fmt":
				return callee.Name() == "Errorf"
			}
		}
		return true
	})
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
		advice := "pass it predeclared types and slices or maps of those"
		if l.typeOf(t).Native && holdsAny(t, true, map[types.Type]bool{}) || types.IsInterface(t) {
			affects = func(boxed types.Type) bool { return l.crossings.loose.At(boxed) != nil }
			advice = "an interface value given here may hold one, so pass concrete types such as map[string]float64"
		}
		l.crossings.risks = append(l.crossings.risks, risk{l.origin, affects, func(name string) string {
			return fmt.Sprintf("%s uses reflection, which cannot see the script's type %s: %s, or move this code to a plugin",
				fn.Object().(*types.Func).FullName(), name, advice)
		}})
	}
}

// noteAssertions is told of each call of a compiled function. A script's value shows that only the methods of
// the interface that it is passed as, so the function's package must not go looking for others that it has.
func (l *lowerer) noteAssertions(fn *ssa.Function, args []ssa.Value) {
	pkg := l.sources[fn.Object().Pkg()]
	if pkg == nil {
		return
	}
	for _, methods := range pkg.Asserts {
		for _, arg := range args {
			if len(methods) == 0 || slices.Equal(methods, []string{"Unwrap"}) || l.hasMethods(arg.Type(), methods) || !holdsAny(arg.Type(), true, map[types.Type]bool{}) {
				continue
			}
			given := concreteTypes(arg)
			affects := func(boxed types.Type) bool {
				return l.hasMethods(boxed, methods) && slices.ContainsFunc(given, func(t types.Type) bool {
					return types.AssignableTo(boxed, t)
				})
			}
			l.crossings.risks = append(l.crossings.risks, risk{l.origin, affects, func(name string) string {
				return fmt.Sprintf("package %s looks for the method %s, and would not find it on the script's type %s: "+
					"move the type to a plugin", pkg.Types.Name(), methods[0], name)
			}})
		}
	}
}

func (l *lowerer) hasMethods(t types.Type, names []string) bool {
	methods := l.ssa.MethodSets.MethodSet(t)
	return !slices.ContainsFunc(names, func(name string) bool { return !token.IsExported(name) || methods.Lookup(nil, name) == nil })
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
