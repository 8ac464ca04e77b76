package lower

import (
	"fmt"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/types/typeutil"

	"rengine/internal/gotype"
	"rengine/internal/interp/machine"
)

// typeTable holds what has been made for each type.
type typeTable struct {
	layouts      typeutil.Map // of layout
	types        typeutil.Map // of *machine.Type
	descriptions typeutil.Map // of *gotype.Type
	building     []*types.Named

	outerArguments map[*types.TypeName][]types.Type // of the instance that declares a type
}

var (
	unsafePointer = types.Typ[types.UnsafePointer]
	intType       = types.Typ[types.Int]
	boolType      = types.Typ[types.Bool]
)

func pointee(t types.Type) types.Type { return t.Underlying().(*types.Pointer).Elem() }

func (l *lowerer) typeOf(t types.Type) *machine.Type {
	t = types.Default(types.Unalias(t))
	if known := l.types.At(t); known != nil {
		return known.(*machine.Type)
	}
	layout := l.layoutOf(t)
	result := l.m.NewType(layout.reflect)
	result.Native, result.Name = layout.native, l.typeName(t, (*types.Package).Path)
	l.types.Set(t, result)
	named, declared := t.(*types.Named)
	if methods, ok := t.Underlying().(*types.Interface); ok {
		result.Methods = map[string]machine.Method{}
		for method := range methods.Methods() {
			result.Methods[method.Id()] = machine.Method{Signature: l.typeOf(method.Signature())}
		}
		if declared && layout.native && named.Obj().Pkg() != nil {
			if bound := l.bindings.Package(named.Obj().Pkg().Path()); bound != nil {
				result.Proxy = bound.Proxies[named.Obj().Name()]
			}
		}
	} else if !declared || !layout.native {
		l.addParts(result, t)
	}
	return result
}

func (l *lowerer) addParts(result *machine.Type, t types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Map:
		result.Key, result.Elem = l.typeOf(t.Key()), l.typeOf(t.Elem())
	case interface{ Elem() types.Type }:
		result.Elem = l.typeOf(t.Elem())
	case *types.Struct:
		for i := range t.NumFields() {
			field := t.Field(i)
			result.Fields = append(result.Fields, machine.Field{
				Name: field.Name(), Exported: field.Exported(), Embedded: field.Embedded(), Type: l.typeOf(field.Type()),
			})
		}
	}
}

// largestVariable bounds what loading allocates for one variable, in bytes.
const largestVariable = 1 << 28

// storable is typeOf for a variable that is allocated at load.
func (l *lowerer) storable(t types.Type) *machine.Type {
	result := l.typeOf(t)
	if result.Reflect.Size() > largestVariable {
		refuse("a variable of type %s takes more than %d MB: make a slice instead", result.Name, largestVariable>>20)
	}
	return result
}

// offset returns where a field is in a struct.
func (l *lowerer) offset(structure types.Type, field int) uintptr {
	return l.typeOf(structure).Reflect.Field(field).Offset
}

// describe answers gotype.For.
func (l *lowerer) describe(t types.Type) *gotype.Type {
	t = types.Unalias(t)
	layout := l.layoutOf(t)
	if layout.native {
		return gotype.FromReflect(layout.reflect)
	}
	if known := l.descriptions.At(t); known != nil {
		return known.(*gotype.Type)
	}
	result := &gotype.Type{Reflect: layout.reflect, Name: l.typeName(t, lastElement)}
	l.descriptions.Set(t, result)
	if named, ok := t.(*types.Named); ok {
		position := l.fset.Position(named.Obj().Pos())
		result.Path, result.Position = named.Obj().Pkg().Path(), fmt.Sprintf("%s:%d", position.Filename, position.Line)
	}
	switch t := t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Array:
		result.Elem = l.describe(parts(t)[0])
	case *types.Struct:
		for i := range t.NumFields() {
			result.Fields = append(result.Fields, gotype.Field{
				Name: t.Field(i).Name(), Tag: reflect.StructTag(t.Tag(i)),
				Offset: layout.reflect.Field(i).Offset, Type: l.describe(t.Field(i).Type()),
			})
		}
	case *types.Signature:
		for param := range t.Params().Variables() {
			result.Params = append(result.Params, l.describe(param.Type()))
		}
	}
	return result
}

// expose gives a type its methods: all of them if it is put in an interface, and
// otherwise, as a part of such a type, those that fmt calls.
func (l *lowerer) expose(t types.Type, all bool) {
	result := l.typeOf(t)
	if done, seen := l.described[result]; result.Native || types.IsInterface(t) || done || seen && !all {
		return
	}
	l.described[result] = all
	if all {
		result.Description = l.describe(t)
		l.crossings.boxed = append(l.crossings.boxed, t)
	}
	for selection := range l.ssa.MethodSets.MethodSet(t).Methods() {
		method := selection.Obj().(*types.Func)
		name := method.Id()
		if !method.Exported() && !l.isScript(method.Pkg()) && method.Origin() == method {
			continue // It is promoted from a compiled type, and only that type's package could call it.
		}
		if all || name == "String" || name == "Error" || name == "Format" || name == "GoString" {
			if result.Methods == nil {
				result.Methods = map[string]machine.Method{}
			}
			result.Methods[name] = machine.Method{
				Signature: l.typeOf(selection.Type()), Function: l.function(l.ssa.MethodValue(selection)),
			}
		}
	}
	if _, isFunc := t.Underlying().(*types.Signature); !isFunc {
		for _, part := range parts(t) {
			l.expose(part, false)
		}
	}
}
