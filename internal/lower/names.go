package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"
)

func lastElement(pkg *types.Package) string { return path.Base(pkg.Path()) }

// typeName spells a type as reflect does. That writes a package's name, except among type
// arguments, where it writes the import path: inArguments gives that.
func (l *lowerer) typeName(t types.Type, inArguments types.Qualifier) string {
	return speller{l, (*types.Package).Name, inArguments, false}.spell(t)
}

// typeArguments spells the brackets after the name of an instance, and nothing for other types.
// Those of a generic function that declares the type come first, before a semicolon.
func (l *lowerer) typeArguments(named *types.Named, qualifier types.Qualifier) string {
	outer := l.outerArguments[named.Obj()]
	if outer == nil && isInstanceCopy(named.Obj()) {
		refuse("the type %s cannot be named inside its generic function: declare it outside", named.Obj().Name())
	}
	var lists []string
	for _, list := range [][]types.Type{outer, slices.Collect(named.TypeArgs().Types())} {
		var args []string
		for _, arg := range list {
			args = append(args, speller{l, qualifier, qualifier, true}.spell(arg))
		}
		if args != nil {
			lists = append(lists, strings.Join(args, ","))
		}
	}
	if lists == nil {
		return ""
	}
	return "[" + strings.Join(lists, ";") + "]"
}

type speller struct {
	lowerer                *lowerer
	qualifier, inArguments types.Qualifier
	argument               bool
}

func (s speller) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return "unsafe.Pointer"
		}
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		if t.Obj().Pkg() == nil {
			return t.Obj().Name()
		}
		name := s.qualifier(t.Obj().Pkg()) + "." + t.Obj().Name() + s.lowerer.typeArguments(t, s.inArguments)
		if number := s.lowerer.localNumber(t.Obj()); s.argument && number > 0 {
			name += "·" + strconv.Itoa(number)
		}
		return name
	case *types.Pointer:
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(t.Elem()))
	case *types.Map:
		return "map[" + s.spell(t.Key()) + "]" + s.spell(t.Elem())
	case *types.Chan:
		element := s.spell(t.Elem())
		if t.Dir() == types.SendRecv && strings.HasPrefix(element, "<-") {
			element = "(" + element + ")"
		}
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + element
	case *types.Signature:
		return "func" + s.signature(t)
	case *types.Struct:
		return braces("struct", s.fields(t))
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			name := method.Name()
			if !method.Exported() {
				name = s.qualifier(method.Pkg()) + "." + name
			}
			methods = append(methods, name+s.signature(method.Signature()))
		}
		return braces("interface", methods)
	}
	return t.String()
}

func braces(keyword string, members []string) string {
	if len(members) == 0 {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}

func (s speller) fields(t *types.Struct) []string {
	var fields []string
	for i := range t.NumFields() {
		field := t.Field(i)
		text := s.spell(field.Type())
		name := field.Name()
		if s.argument && !field.Exported() {
			name = s.qualifier(field.Pkg()) + "." + name
		}
		if !field.Embedded() {
			text = name + " " + text
		} else if s.argument && !strings.HasSuffix(text, "."+field.Name()) { // It is an alias, an instance or a local type.
			text = name + " = " + text
		}
		if t.Tag(i) != "" {
			text += " " + strconv.Quote(t.Tag(i))
		}
		fields = append(fields, text)
	}
	return fields
}

func (s speller) signature(t *types.Signature) string {
	list := func(tuple *types.Tuple) (names []string) {
		for v := range tuple.Variables() {
			names = append(names, s.spell(v.Type()))
		}
		return names
	}
	params, results := list(t.Params()), list(t.Results())
	if t.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	text := "(" + strings.Join(params, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	}
	return text + " (" + strings.Join(results, ", ") + ")"
}

// functionName names a function as Go's stack traces do, without the import path.
func functionName(fn *ssa.Function) string {
	if parent := fn.Parent(); parent != nil {
		number := fn.Name()[strings.LastIndexByte(fn.Name(), '$')+1:]
		if _, loop := fn.Syntax().(*ast.RangeStmt); loop {
			return functionName(parent) + "-range" + number
		}
		return functionName(parent) + ".func" + number
	}
	object, ok := fn.Object().(*types.Func)
	if !ok || object.Pkg() == nil {
		if fn.Pkg == nil {
			return fn.Name()
		}
		return lastElement(fn.Pkg.Pkg) + "." + fn.Name()
	}
	name := object.Name()
	if receiver := object.Signature().Recv(); receiver != nil {
		owner, _, generic := strings.Cut(types.TypeString(receiver.Type(), func(*types.Package) string { return "" }), "[")
		if generic {
			owner += "[...]"
		}
		if strings.HasPrefix(owner, "*") {
			owner = "(" + owner + ")"
		}
		name = owner + "." + name
	} else if len(fn.TypeArgs()) > 0 {
		name += "[...]"
	}
	return lastElement(object.Pkg()) + "." + name
}
