package rengine_test

import (
	"cmp"
	"flag"
	"fmt"
	"go/types"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"rengine/internal/testenv"
)

var update = flag.Bool("update", false, "add what is new to testdata/api.txt, and store the samples of a new format")

func TestTheExportedAPIIsTheRecordedOne(t *testing.T) {
	var public []string
	for name := range importGraph(t) {
		if !strings.Contains("/"+name+"/", "/internal/") && !matchesAny(content, name) && !matches("cmd/...", name) {
			public = append(public, "./"+name)
		}
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, public...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	var objects []types.Object
	for _, pkg := range loaded {
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				objects = append(objects, object)
			}
		}
	}
	var lines []string
	aliases := publicNames(objects)
	for _, object := range objects {
		for _, line := range describe(object) {
			line = internalType.ReplaceAllStringFunc(line, func(name string) string { return cmp.Or(aliases[name], name) })
			if !internalType.MatchString(line) {
				lines = append(lines, strings.TrimPrefix(object.Pkg().Path(), "rengine/")+": "+line)
			}
		}
	}
	testenv.Promises(t, "testdata/api.txt", lines, *update)
}

// internalType matches the name of a type that no program can import, as speller writes it.
var internalType = regexp.MustCompile(`internal/\w+\.\w+`)

// publicNames returns the alias of each internal type that has one.
func publicNames(objects []types.Object) map[string]string {
	aliases := map[string]string{}
	for _, object := range objects {
		if alias, isType := object.(*types.TypeName); isType && alias.IsAlias() {
			hidden, name := speller{}.spell(types.Unalias(alias.Type())), alias.Pkg().Name()+"."+alias.Name()
			aliases[hidden] = min(cmp.Or(aliases[hidden], name), name)
		}
	}
	return aliases
}

// describe gives a line for each thing about a declaration that a program could depend on.
func describe(object types.Object) []string {
	s := speller{object.Pkg()}
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", object.Name(), s.spell(object.Type()), object.Val().ExactString())}
	case *types.Func:
		return []string{"func " + object.Name() + s.signature(object.Signature())}
	case *types.TypeName:
		return s.declaration(object)
	}
	return []string{"var " + object.Name() + " " + s.spell(object.Type())}
}

// speller writes types as the package that declares them would, with no names for parameters.
type speller struct{ home *types.Package }

func (s speller) spell(t types.Type) string {
	if signature, isFunc := t.(*types.Signature); isFunc {
		return "func" + s.signature(signature)
	}
	return types.TypeString(t, func(other *types.Package) string {
		if other == s.home {
			return ""
		} else if strings.Contains(other.Path(), "/internal/") {
			return "internal/" + other.Name()
		}
		return other.Name()
	})
}

func (s speller) signature(signature *types.Signature) string {
	list := func(tuple *types.Tuple) (spelled []string) {
		for variable := range tuple.Variables() {
			spelled = append(spelled, s.spell(variable.Type()))
		}
		return spelled
	}
	parameters, results := list(signature.Params()), list(signature.Results())
	if last := len(parameters) - 1; signature.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	text := s.typeParameters(signature.TypeParams()) + "(" + strings.Join(parameters, ", ") + ")"
	if len(results) > 1 {
		return text + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.Join(append([]string{text}, results...), " ")
}

func (s speller) typeParameters(list *types.TypeParamList) string {
	var spelled []string
	for parameter := range list.TypeParams() {
		spelled = append(spelled, parameter.String()+" "+s.spell(parameter.Constraint()))
	}
	if spelled == nil {
		return ""
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

// declaration follows an alias, since the fields and methods of what it names are public too.
func (s speller) declaration(object *types.TypeName) (lines []string) {
	name, head := object.Name(), "type "+object.Name()
	if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		head += s.typeParameters(generic.TypeParams())
	}
	switch under := object.Type().Underlying().(type) {
	case *types.Interface: // in one line, since one more method breaks those who implement it
		var methods []string
		for method := range under.Methods() {
			if method.Exported() {
				methods = append(methods, method.Name()+s.signature(method.Signature()))
			}
		}
		if !under.IsMethodSet() {
			return []string{head + " " + s.spell(under)}
		}
		return []string{head + " interface{" + strings.Join(methods, "; ") + "}"}
	case *types.Struct:
		lines = append(lines, head+" struct")
		if types.Comparable(object.Type()) {
			lines = append(lines, head+" is comparable")
		}
		for field := range under.Fields() {
			if field.Exported() {
				lines = append(lines, "field "+name+"."+field.Name()+" "+s.spell(field.Type()))
			}
		}
	default:
		lines = append(lines, head+" "+s.spell(under))
	}
	byValue := types.NewMethodSet(object.Type())
	for selection := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method, receiver := selection.Obj(), name; method.Exported() {
			if byValue.Lookup(method.Pkg(), method.Name()) == nil {
				receiver = "(*" + name + ")"
			}
			lines = append(lines, "method "+receiver+"."+method.Name()+s.signature(selection.Type().(*types.Signature)))
		}
	}
	return lines
}
