package scenecook

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/jsonedit"
	"rengine/internal/schema"
)

// fieldReader turns one component as written into the dynamic values of its schema.
// Its methods return nil for a value that is wrong, once they have reported it.
type fieldReader struct {
	*cooking
	layer     layer
	component *component
	written   *jsonedit.Value
}

// readInto sets the fields that written gives, and keeps the others.
func (r *fieldReader) readInto(at unsafe.Pointer, written *jsonedit.Value) {
	r.written = written
	layout := r.component.layout
	values, _ := r.members(layout.Schema.Fields, written).(map[string]any)
	if len(values) == 0 || layout.SetValues(at, values) == nil {
		return
	}
	// A number is out of range. Set each field alone, to learn the lines.
	for _, member := range written.Items {
		field := findField(layout.Schema.Fields, member.Key)
		if field == nil || values[field.Name] == nil {
			continue
		}
		if err := layout.SetValues(at, map[string]any{field.Name: values[field.Name]}); err != nil {
			r.fail(r.layer.site, member.Start, "%s", strings.Replace(err.Error(), schema.ErrInvalidFieldValue.Error()+": ", "", 1))
		}
	}
}

// pathTo names a value within the component, as in "game.Path.Points[2]".
func (r *fieldReader) pathTo(v *jsonedit.Value) string {
	path := r.written.Key
	for at := r.written; at != v; {
		i := slices.IndexFunc(at.Items, func(item jsonedit.Value) bool { return item.End() > v.Start })
		if at.Kind == jsonedit.Array {
			path += "[" + strconv.Itoa(i) + "]"
		} else {
			path += "." + at.Items[i].Key
		}
		at = &at.Items[i]
	}
	return path
}

func (r *fieldReader) refuse(v *jsonedit.Value, message func() string) any {
	r.add(&r.errors, place{r.layer.site, v.Start}, func() string { return r.pathTo(v) + ": " + message() })
	return nil
}

func (r *fieldReader) want(v *jsonedit.Value, what string) any {
	return r.refuse(v, func() string { return "expected " + what + ", found " + v.Brief() })
}

func (r *fieldReader) members(fields []schema.Field, v *jsonedit.Value) any {
	if v.Kind != jsonedit.Object {
		return r.want(v, "fields in { }")
	}
	values := make(map[string]any, min(len(v.Items), len(fields)))
	for i := range v.Items {
		member := &v.Items[i]
		field := findField(fields, member.Key)
		switch {
		case field == nil:
			r.skip(r.layer.site, member.KeyStart, func() string {
				return fmt.Sprintf("%s has no field %q%s", r.pathTo(v), member.Key, choose(member.Key, fieldNames(fields)))
			})
		case values[field.Name] != nil:
			r.refuse(member, func() string { return field.Name + " is already given, in another spelling" })
		default:
			if value := r.field(field, member); value != nil {
				values[field.Name] = value
			}
		}
	}
	return values
}

func fieldNames(fields []schema.Field) (names []string) {
	for _, field := range fields {
		names = append(names, field.Name)
	}
	return names
}

func (r *fieldReader) field(field *schema.Field, v *jsonedit.Value) any {
	switch field.Kind {
	case schema.Bool:
		if v.Kind != jsonedit.Bool {
			return r.want(v, "true or false")
		}
		return v.Text == "true"
	case schema.String:
		if v.Kind != jsonedit.String {
			return r.want(v, "text in double quotes")
		}
		return v.Unquoted()
	case schema.Float32:
		return r.float(v, 32)
	case schema.Float64:
		return r.float(v, 64)
	case schema.Vec2, schema.Vec3, schema.Vec4:
		return r.vector(v, 2+int(field.Kind-schema.Vec2))
	case schema.Quat:
		return r.rotation(v)
	case schema.Color:
		return r.color(v)
	case schema.Enum:
		return r.enum(field, v)
	case schema.EntityRef:
		return r.entity(v)
	case schema.Asset:
		return r.asset(field, v)
	case schema.Struct:
		return r.members(field.Fields, v)
	case schema.Array, schema.Slice:
		return r.elements(field, v)
	}
	return r.integer(v)
}

// longestQuaternion lets [1, 1, 1, 1] pass, but not four numbers with an angle among them.
const longestQuaternion = 2

func (r *fieldReader) enum(field *schema.Field, v *jsonedit.Value) any {
	if v.Kind == jsonedit.Number {
		return r.integer(v)
	}
	name := v.Text
	if v.Kind == jsonedit.String {
		name = v.Unquoted()
		if slices.Contains(field.Enum, name) {
			return name
		}
		if i := slices.IndexFunc(field.Enum, func(known string) bool { return strings.EqualFold(known, name) }); i >= 0 {
			return field.Enum[i]
		}
	}
	return r.refuse(v, func() string { return "unknown value " + v.Brief() + choose(name, field.Enum) })
}

func (r *fieldReader) elements(field *schema.Field, v *jsonedit.Value) any {
	if v.Kind != jsonedit.Array {
		return r.want(v, "a list in [ ]")
	}
	if field.Kind == schema.Array && len(v.Items) != field.Len {
		return r.refuse(v, func() string { return fmt.Sprintf("expected %d elements, found %d", field.Len, len(v.Items)) })
	}
	values := make([]any, len(v.Items))
	for i := range v.Items {
		if values[i] = r.field(field.Elem, &v.Items[i]); values[i] == nil {
			return nil
		}
	}
	return values
}

// entity returns a cooked index plus one.
func (r *fieldReader) entity(v *jsonedit.Value) any {
	if v.Kind == jsonedit.Null || v.Text == `""` {
		return ecs.Entity(0)
	}
	if r.outsideScene != nil {
		return r.refuse(v, func() string { return "only a scene can name an entity" })
	}
	if v.Kind != jsonedit.String {
		return r.want(v, "an entity's id in double quotes, or null")
	}
	slot, found := r.layer.file.resolve(v.Unquoted())
	if !found {
		return r.refuse(v, func() string { return r.layer.file.explainMissing(v.Unquoted()) })
	}
	target := &r.nodes[r.layer.base+slot]
	switch {
	case target.removed:
		return ecs.Entity(0)
	case target.presentation && !r.component.presentation:
		return r.refuse(v, func() string { return v.Brief() + " is a presentation entity, which simulation cannot refer to" })
	}
	return ecs.Entity(target.index + 1)
}

type reference struct {
	id   ecs.AssetID
	file string // where it is now, if it is a file
	err  error
}

func (r *fieldReader) asset(field *schema.Field, v *jsonedit.Value) any {
	if v.Kind == jsonedit.Null {
		return ecs.AssetID(0)
	}
	if v.Kind != jsonedit.String {
		return r.want(v, `a path in the project as in "assets/gem.glb", or null`)
	}
	name := v.Unquoted()
	asset, known := r.assets[name]
	if !known {
		asset.id, asset.err = r.project.Reference(name)
		if file, _ := assetid.Split(name); name != "" {
			asset.file, _ = r.project.Find(file) // which also has the scene checked again when the file comes or goes
		}
		r.assets[name] = asset
		if asset.err != nil {
			r.skip(r.layer.site, v.Start, func() string { return r.pathTo(v) + ": " + asset.err.Error() })
		}
	}
	if !r.strict {
		return asset.id // in a run the asset server reports the wrong kind, and shows a placeholder
	}
	if err := asset.checkKind(name, field.Asset); err != nil {
		return r.refuse(v, err.Error)
	}
	return asset.id
}
