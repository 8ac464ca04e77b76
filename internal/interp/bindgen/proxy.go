package bindgen

import (
	"fmt"
	"go/types"
	"strings"
)

// writeProxy declares a type that implements an interface by calling a script, and returns its name.
// It returns "" for any other type, and for an interface that only its own package can implement.
func (g *generator) writeProxy(object *types.TypeName) string {
	methods, ok := object.Type().Underlying().(*types.Interface)
	if !ok || methods.NumMethods() == 0 || !g.spellable(methods) {
		return ""
	}
	name := g.config.Func + g.alias(object.Pkg().Path()) + "_" + object.Name()
	fmt.Fprintf(&g.proxies, "\ntype %s struct{ %s }\n", name, g.symbols("Object"))
	for method := range methods.Methods() {
		signature := method.Signature()
		params, paramPointers := g.tuple("a", signature.Params(), signature.Variadic())
		results, resultPointers := g.tuple("r", signature.Results(), false)
		fmt.Fprintf(&g.proxies, "\nfunc (p %s) %s(%s) (%s) {\np.ScriptCall(%[2]q%[5]s)\n",
			name, method.Name(), params, results, paramPointers+resultPointers)
		if results != "" {
			g.proxies.WriteString("return\n")
		}
		g.proxies.WriteString("}\n")
	}
	return name
}

// tuple returns a list of declarations, and the pointers to them, each after a comma.
func (g *generator) tuple(prefix string, tuple *types.Tuple, variadic bool) (declarations, pointers string) {
	var parts []string
	for i := range tuple.Len() {
		text := types.TypeString(tuple.At(i).Type(), func(pkg *types.Package) string { return g.alias(pkg.Path()) })
		if variadic && i == tuple.Len()-1 {
			text = "..." + strings.TrimPrefix(text, "[]")
		}
		parts = append(parts, fmt.Sprintf("%s%d %s", prefix, i, text))
		pointers += fmt.Sprintf(", &%s%d", prefix, i)
	}
	return strings.Join(parts, ", "), pointers
}

// spellable reports whether the generated file can write a type down.
func (g *generator) spellable(t types.Type) bool {
	all := true
	each := func(part types.Type) { all = all && g.spellable(part) }
	switch t := t.(type) {
	case *types.Basic:
		return t.Kind() != types.UnsafePointer && t.Kind() != types.Invalid
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		all = t.Obj().Pkg() == nil || t.Obj().Exported() && g.importable(t.Obj().Pkg().Path())
		for arg := range t.TypeArgs().Types() {
			each(arg)
		}
	case *types.Map:
		each(t.Key())
		each(t.Elem())
	case interface{ Elem() types.Type }:
		each(t.Elem())
	case *types.Signature:
		each(t.Params())
		each(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			each(v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			all = all && field.Exported()
			each(field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			all = all && method.Exported()
			each(method.Type())
		}
	}
	return all
}
