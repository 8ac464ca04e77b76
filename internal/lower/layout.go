package lower

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"unsafe"
)

// layout is a reflect type with the memory layout of a Go type. It is native if it is that very type.
type layout struct {
	reflect reflect.Type
	native  bool
}

var basicLayouts = map[types.BasicKind]reflect.Type{
	types.Bool: reflect.TypeFor[bool](), types.String: reflect.TypeFor[string](),
	types.Int: reflect.TypeFor[int](), types.Int8: reflect.TypeFor[int8](), types.Int16: reflect.TypeFor[int16](),
	types.Int32: reflect.TypeFor[int32](), types.Int64: reflect.TypeFor[int64](),
	types.Uint: reflect.TypeFor[uint](), types.Uint8: reflect.TypeFor[uint8](), types.Uint16: reflect.TypeFor[uint16](),
	types.Uint32: reflect.TypeFor[uint32](), types.Uint64: reflect.TypeFor[uint64](), types.Uintptr: reflect.TypeFor[uintptr](),
	types.Float32: reflect.TypeFor[float32](), types.Float64: reflect.TypeFor[float64](),
	types.Complex64: reflect.TypeFor[complex64](), types.Complex128: reflect.TypeFor[complex128](),
	types.UnsafePointer: reflect.TypeFor[unsafe.Pointer](), types.UntypedNil: reflect.TypeFor[unsafe.Pointer](),
}

func (l *lowerer) layoutOf(t types.Type) layout {
	t = types.Default(types.Unalias(t))
	if basic, ok := t.(*types.Basic); ok {
		return layout{basicLayouts[basic.Kind()], true}
	}
	if known := l.layouts.At(t); known != nil {
		return known.(layout)
	}
	if standIn := standIn(t); standIn != nil && len(l.building) > 0 && l.leadsBack(t, map[*types.Named]bool{}) {
		return layout{reflect: standIn}
	}
	var result layout
	if named, ok := t.(*types.Named); !ok {
		result = l.construct(t)
	} else if compiled := l.compiledType(named); compiled != nil {
		result = layout{compiled, true}
	} else {
		l.building = append(l.building, named)
		result = layout{reflect: l.construct(named.Underlying()).reflect}
		l.building = l.building[:len(l.building)-1]
	}
	l.layouts.Set(t, result)
	return result
}

// standIn returns a type that can take the place of t inside t's own definition: the same size,
// pointers and comparability. It is nil for kinds by which no type can refer to itself.
func standIn(t types.Type) reflect.Type {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Chan:
		return reflect.TypeFor[unsafe.Pointer]()
	case *types.Slice:
		return reflect.TypeFor[[]unsafe.Pointer]()
	case *types.Map:
		return reflect.TypeFor[map[int]int]()
	case *types.Signature:
		return reflect.TypeFor[func()]()
	}
	return nil
}

// leadsBack reports whether t needs the layout of a type that is still being built.
func (l *lowerer) leadsBack(t types.Type, seen map[*types.Named]bool) bool {
	t = types.Unalias(t)
	if named, ok := t.(*types.Named); ok {
		if slices.ContainsFunc(l.building, func(open *types.Named) bool { return types.Identical(open, named) }) {
			return true
		}
		if seen[named] || l.layouts.At(named) != nil || l.compiledType(named) != nil {
			return false
		}
		seen[named] = true
	}
	return slices.ContainsFunc(parts(t), func(part types.Type) bool { return l.leadsBack(part, seen) })
}

// parts returns the types from which the layout of t is made.
func parts(t types.Type) []types.Type {
	var result []types.Type
	switch t := t.Underlying().(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Struct:
		for field := range t.Fields() {
			result = append(result, field.Type())
		}
	case *types.Signature:
		for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range tuple.Variables() {
				result = append(result, v.Type())
			}
		}
	}
	return result
}

// compiledType returns the host's own form of a declared type, if it has one.
func (l *lowerer) compiledType(named *types.Named) reflect.Type {
	object := named.Obj()
	if object.Pkg() == nil {
		return reflect.TypeFor[error]()
	}
	if l.isScript(object.Pkg()) || object.Parent() != object.Pkg().Scope() {
		return nil
	}
	name := object.Name() + l.typeArguments(named, (*types.Package).Path)
	compiled := l.bindings.Type(object.Pkg().Path(), name)
	if fields, ok := named.Underlying().(*types.Struct); ok && compiled != nil &&
		(compiled.Kind() != reflect.Struct || compiled.NumField() != fields.NumFields()) {
		refuse("%s %s", named, changedSinceBuild)
	}
	return compiled
}

const changedSinceBuild = "has changed since this program was built: start it again"

var channelDirections = [...]reflect.ChanDir{types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir}

func (l *lowerer) construct(t types.Type) layout {
	native := true
	var inner []reflect.Type
	for _, part := range parts(t) {
		layout := l.layoutOf(part)
		inner, native = append(inner, layout.reflect), native && layout.native
	}
	switch t := t.(type) {
	case *types.Basic:
		return l.layoutOf(t)
	case *types.Pointer:
		return layout{reflect.PointerTo(inner[0]), native}
	case *types.Slice:
		return layout{reflect.SliceOf(inner[0]), native}
	case *types.Array:
		return layout{reflect.ArrayOf(int(t.Len()), inner[0]), native}
	case *types.Map:
		return layout{reflect.MapOf(inner[0], inner[1]), native}
	case *types.Chan:
		return layout{reflect.ChanOf(channelDirections[t.Dir()], inner[0]), native}
	case *types.Signature:
		count := t.Params().Len()
		return layout{reflect.FuncOf(inner[:count], inner[count:], t.Variadic()), native}
	case *types.Struct:
		return structLayout(t, inner, native)
	case *types.Interface:
		return layout{reflect.TypeFor[any](), t.Empty()}
	}
	panic(fmt.Sprintf("no layout for %s", t))
}

// structLayout keeps the names and tags of fields where reflect can, and otherwise numbers the fields.
func structLayout(t *types.Struct, inner []reflect.Type, native bool) layout {
	plain := true
	for field := range t.Fields() {
		plain = plain && field.Exported() && !field.Embedded()
	}
	fields := make([]reflect.StructField, len(inner))
	for i := range fields {
		fields[i] = reflect.StructField{Name: t.Field(i).Name(), Type: inner[i], Tag: reflect.StructTag(t.Tag(i))}
		if !plain {
			fields[i].Name = fmt.Sprint("F", i)
		}
	}
	return layout{reflect.StructOf(fields), native && plain}
}
