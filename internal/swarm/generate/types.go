package main

import (
	"fmt"
	"go/types"
	"strings"
)

var (
	scalars = map[types.BasicKind]string{types.Bool: "bool", types.Int: "int", types.Int32: "int", types.Uint32: "uint", types.Float32: "float"}
	vectors = map[string]string{"Vec3": "vec3", "Vec4": "vec4", "Quat": "vec4"}
)

func isVector(of types.Type) bool {
	named, ok := types.Unalias(of).(*types.Named)
	return ok && vectors[named.Obj().Name()] != ""
}

func isWorld(of types.Type) bool { return of.String() == "*kernel.World" }

// typeName also declares a struct, when it is first met.
func (t *translator) typeName(of types.Type) string {
	switch of := types.Unalias(of).(type) {
	case *types.Basic:
		if name, ok := scalars[of.Kind()]; ok {
			return name
		}
	case *types.Array:
		return fmt.Sprintf("%s[%d]", t.typeName(of.Elem()), of.Len())
	case *types.Named:
		if isVector(of) {
			return vectors[of.Obj().Name()]
		}
		name := "Kernel_" + of.Obj().Name()
		if !t.written[of.Obj()] {
			t.written[of.Obj()] = true
			var fields strings.Builder
			for i, field := range fieldsOf(of.Underlying().(*types.Struct)) {
				fmt.Fprintf(&fields, "\t%s %s;\n", t.typeName(field.Type()), strings.Replace(field.Name(), "_", fmt.Sprint("unused", i), 1))
			}
			fmt.Fprintf(&t.structs, "struct %s {\n%s};\n\n", name, &fields)
		}
		return name
	}
	return t.refuse(0, "the type "+of.String())
}

func fieldsOf(of *types.Struct) (fields []*types.Var) {
	for field := range of.Fields() {
		fields = append(fields, field)
	}
	return fields
}

func (t *translator) zero(of types.Type) string {
	switch shape := of.Underlying().(type) {
	case *types.Struct:
		if !isVector(of) {
			return t.construct(of, shape, nil)
		}
	case *types.Array:
		element := t.zero(shape.Elem())
		return t.typeName(of) + "(" + strings.Repeat(element+", ", int(shape.Len())-1) + element + ")"
	}
	return t.typeName(of) + "(0)"
}

func (t *translator) construct(of types.Type, shape *types.Struct, given map[string]string) string {
	var values []string
	for field := range shape.Fields() {
		value, ok := given[field.Name()]
		if !ok {
			value = t.zero(field.Type())
		}
		values = append(values, value)
	}
	return t.typeName(of) + "(" + strings.Join(values, ", ") + ")"
}

// buffers declares World: its first field is the push constants, and the rest are bound in order.
func (t *translator) buffers(world *types.Struct) string {
	var text strings.Builder
	for i, field := range fieldsOf(world) {
		if slice, ok := field.Type().(*types.Slice); ok {
			t.alignment(slice.Elem())
			fmt.Fprintf(&text, "layout(std430, binding = %d) restrict buffer Buffer_%s { %s world_%[2]s[]; };\n", i-1, field.Name(), t.typeName(slice.Elem()))
		} else {
			t.alignment(field.Type())
			fmt.Fprintf(&text, "layout(push_constant) uniform Constants { %s world_%s; };\n", t.typeName(field.Type()), field.Name())
		}
	}
	return text.String()
}

// alignment returns a type's std430 alignment, and refuses one that Go lays out differently.
func (t *translator) alignment(of types.Type) int64 {
	if isVector(of) {
		return 16
	}
	switch shape := of.Underlying().(type) {
	case *types.Array:
		return t.alignment(shape.Elem())
	case *types.Struct:
		sizes, fields, largest := types.SizesFor("gc", "amd64"), fieldsOf(shape), int64(4)
		for i, offset := range sizes.Offsetsof(fields) {
			needed := t.alignment(fields[i].Type())
			if largest = max(largest, needed); offset%needed != 0 {
				t.refuse(fields[i].Pos(), "a vector that is not on a multiple of 16 bytes")
			}
		}
		if sizes.Sizeof(of)%largest != 0 {
			t.refuse(fields[0].Pos(), "a struct of vectors whose size is no multiple of 16")
		}
		return largest
	}
	return 4
}
