package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"rengine/internal/gotype"
)

// FromType derives a layout from a Go type. With plainOnly, a field that the
// schema cannot describe is an error; otherwise it is left out of the schema.
func FromType(t *gotype.Type, plainOnly bool) (*Layout, error) {
	d := deriver{plainOnly: plainOnly, budget: MaxFields}
	root, err := d.root(t)
	if err != nil {
		where := ""
		if t.Position != "" {
			where = t.Position + ": "
		}
		return nil, fmt.Errorf("%s%w: %s%w", where, ErrInvalidSchema, t.Name, err)
	}
	return finish(t.Name, 1, root)
}

// Link is a field that no schema, hash or snapshot sees. With it a resource leads systems to
// state that its plugin hashes and saves itself. Restoring gives it the resource's initial value.
type Link struct{ To any }

type deriver struct {
	plainOnly bool
	budget    int
	open      []*gotype.Type // the types being derived, outermost first
}

func (d *deriver) root(t *gotype.Type) (node, error) {
	if t.Reflect.Kind() == reflect.Struct {
		n := node{Field: Field{Kind: Struct}, goType: t.Reflect}
		d.open = append(d.open, t)
		if err := d.members(&n, t.Fields); err != nil {
			return n, err
		}
		return n, n.summarise()
	}
	// A type that is no struct is treated as a struct of one field.
	n := node{Field: Field{Kind: Struct}, goType: t.Reflect}
	if err := d.members(&n, []gotype.Field{{Name: "Value", Type: t}}); err != nil {
		return n, err
	}
	return n, n.summarise()
}

func (d *deriver) members(parent *node, fields []gotype.Field) error {
	for _, field := range fields {
		if field.Name == "_" && len(d.open) == 1 && parent.Net == "" {
			parent.Net = field.Tag.Get("net")
		}
		if field.Name == "_" || field.Type.Origin() == "rengine/internal/schema.Link" {
			continue
		}
		member, err := d.derive(field.Type)
		if err == nil {
			if err := member.applyTag(field.Tag.Get("rengine")); err != nil {
				return within("."+field.Name, err)
			}
		} else if d.plainOnly || !isOpaque(err) {
			return within("."+field.Name, err)
		}
		member.Name, member.Net, member.offset = field.Name, field.Tag.Get("net"), field.Offset
		if err != nil {
			parent.opaque = append(parent.opaque, member)
		} else {
			parent.fields = append(parent.fields, member)
		}
	}
	return nil
}

// opaqueError says that a type is valid Go data, but not plain.
type opaqueError string

func (e opaqueError) Error() string { return ": " + string(e) }

func isOpaque(err error) bool {
	_, opaque := err.(opaqueError) //nolint:errorlint // a wrapped one was already refused further in
	return opaque
}

var namedKinds = map[string]Kind{
	"rengine/internal/schema.Entity":  EntityRef,
	"rengine/internal/schema.AssetID": Asset,
	"rengine/engine/fmath.Vec2":       Vec2,
	"rengine/engine/fmath.Vec3":       Vec3,
	"rengine/engine/fmath.Vec4":       Vec4,
	"rengine/engine/fmath.Quat":       Quat,
	"rengine/engine/fmath.Color":      Color,
}

var basicKinds = map[reflect.Kind]Kind{
	reflect.Bool: Bool, reflect.String: String, reflect.Float32: Float32, reflect.Float64: Float64,
	reflect.Int8: Int8, reflect.Int16: Int16, reflect.Int32: Int32, reflect.Int64: Int64, reflect.Int: Int64,
	reflect.Uint8: Uint8, reflect.Uint16: Uint16, reflect.Uint32: Uint32, reflect.Uint64: Uint64, reflect.Uint: Uint64,
	reflect.Struct: Struct, reflect.Array: Array, reflect.Slice: Slice,
}

func kindOf(t *gotype.Type) Kind {
	if kind, ok := namedKinds[t.Origin()]; ok {
		return kind
	}
	if len(t.Fields) == 1 && namedKinds[t.Fields[0].Type.Origin()] == Asset {
		return Asset
	}
	return basicKinds[t.Reflect.Kind()]
}

func (d *deriver) derive(t *gotype.Type) (node, error) {
	n := node{Field: Field{Kind: kindOf(t)}, goType: t.Reflect}
	if n.Kind == 0 {
		return n, opaqueError(fmt.Sprintf("simulation data cannot hold %s (%s), which no hash or snapshot can follow; %s",
			kindWord(t.Reflect.Kind()), t.Name, advice(t.Reflect.Kind())))
	}
	if slices.Contains(d.open, t) {
		return n, opaqueError("simulation data cannot hold the recursive type " + t.Name + "; use indexes or entities")
	}
	if err := spend(len(d.open), &d.budget); err != nil {
		return n, err
	}
	d.open = append(d.open, t)
	defer func() { d.open = d.open[:len(d.open)-1] }()
	switch n.Kind {
	case Asset:
		if _, argument, generic := strings.Cut(t.Name, "["); generic {
			n.Asset = strings.TrimSuffix(argument, "]")
		}
	case Struct:
		if err := d.members(&n, t.Fields); err != nil {
			return n, err
		}
	case Array, Slice:
		elem, err := d.derive(t.Elem)
		if err != nil {
			return n, err
		}
		if elem.packed == 0 && !d.plainOnly {
			return n, opaqueError("its elements hold no plain data")
		}
		n.elem = &elem
		if n.Kind == Array {
			n.Len = t.Reflect.Len()
		}
	}
	return n, n.summarise()
}

func kindWord(kind reflect.Kind) string {
	switch kind {
	case reflect.Pointer:
		return "a pointer"
	case reflect.Interface:
		return "an interface"
	}
	return "a " + kind.String()
}

func advice(kind reflect.Kind) string {
	switch kind {
	case reflect.Map:
		return "use a slice"
	case reflect.Pointer:
		return "hold the value itself, or an Entity"
	case reflect.Func, reflect.Interface:
		return "use an enum and a switch"
	}
	return "use numbers, strings, structs, arrays and slices"
}
