package scenecook

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/assetid"
	"rengine/internal/jsonedit"
	"rengine/internal/schema"
)

// Format writes a field's dynamic value as a scene holds it: on one line, in the plainest form that
// reads back to the same bits. pathOf gives the ID of an entity, or false if it is not in the scene.
func Format(field ecs.Field, value any, pathOf func(ecs.Entity) (string, bool)) (string, error) {
	w := fieldWriter{pathOf: pathOf}
	text := w.field(&field, value)
	return text, w.err
}

type fieldWriter struct {
	pathOf func(ecs.Entity) (string, bool)
	err    error
}

func (w *fieldWriter) fail(err error) string {
	if w.err == nil {
		w.err = err
	}
	return "null"
}

func (w *fieldWriter) field(field *schema.Field, value any) string {
	switch v := value.(type) {
	case string:
		if v != strings.ToValidUTF8(v, "") {
			return w.fail(errors.New("the text is not UTF-8"))
		}
		return jsonedit.Quote(v)
	case float32:
		return w.float(float64(v), 32)
	case float64:
		return w.float(v, 64)
	case fmath.Vec2:
		return w.lanes(v.X, v.Y)
	case fmath.Vec3:
		return w.lanes(v.X, v.Y, v.Z)
	case fmath.Vec4:
		return w.lanes(v.X, v.Y, v.Z, v.W)
	case fmath.Quat:
		return w.rotation(v)
	case fmath.Color:
		return w.color(v)
	case ecs.Entity:
		return w.entity(v)
	case ecs.AssetID:
		return w.asset(v)
	case []any:
		parts := make([]string, len(v))
		for i, element := range v {
			if members, ok := element.(map[string]any); ok && isRecords(field) {
				element = withoutDefaults(field.Elem, members)
			}
			parts[i] = w.field(field.Elem, element)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		var parts []string
		for i, member := range field.Fields {
			if given, ok := v[member.Name]; ok {
				parts = append(parts, jsonedit.Quote(member.Name)+": "+w.field(&field.Fields[i], given))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	if v := reflect.ValueOf(value); !v.IsValid() || v.Kind() > reflect.Uint64 {
		return w.fail(fmt.Errorf("%T is no value of a field", value))
	}
	return fmt.Sprint(value) // a bool or an integer
}

func isRecords(field *schema.Field) bool {
	return field.Kind == schema.Slice && field.Elem.Kind == schema.Struct
}

// withoutDefaults leaves out the members that a new element of a slice has anyway.
// An enum that has no default stays, as it often says what the rest mean.
func withoutDefaults(field *schema.Field, members map[string]any) map[string]any {
	if field.Default != nil {
		return members
	}
	kept := map[string]any{}
	for i := range field.Fields {
		member := &field.Fields[i]
		value, usual := members[member.Name], member.Default
		if inner, ok := value.(map[string]any); ok && usual == nil {
			value, usual = withoutDefaults(member, inner), map[string]any{}
		} else if usual == nil && value != nil {
			usual = reflect.Zero(reflect.TypeOf(value)).Interface()
		}
		if !same(value, usual) {
			kept[member.Name] = value
		}
	}
	return kept
}

func (w *fieldWriter) float(number float64, bits int) string {
	switch size := math.Abs(number); {
	case math.IsNaN(number):
		return w.fail(errors.New("NaN cannot be saved"))
	case math.IsInf(number, 1):
		return `"Inf"`
	case math.IsInf(number, -1):
		return `"-Inf"`
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.FormatFloat(number, 'e', -1, bits)
	}
	return strconv.FormatFloat(number, 'f', -1, bits)
}

func (w *fieldWriter) lanes(numbers ...float32) string {
	parts := make([]string, len(numbers))
	for i, number := range numbers {
		parts[i] = w.float(float64(number), 32)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// rotation gives degrees if round ones make exactly this rotation.
func (w *fieldWriter) rotation(q fmath.Quat) string {
	round := func(radians float32) float32 { return fmath.Round(fmath.Degrees(radians)*100)/100 + 0 } // + 0 clears a minus zero
	if fmath.V4(q.X, q.Y, q.Z, q.W).Length() > 1.5 {                                                  // reading would do it too, or refuse
		q = q.Normalize()
	}
	angles := q.Euler()
	degrees := fmath.V3(round(angles.X), round(angles.Y), round(angles.Z))
	if same(eulerDegrees(degrees), q) {
		return w.lanes(degrees.X, degrees.Y, degrees.Z)
	}
	return w.lanes(q.X, q.Y, q.Z, q.W)
}

func (w *fieldWriter) color(c fmath.Color) string {
	hex := hexOf(c)
	if parsed, ok := parseHex(hex); ok && same(parsed, c) {
		return `"` + hex + `"`
	}
	var parts [4]string
	for i, part := range [...]float32{c.R, c.G, c.B, c.A} {
		if parts[i] = w.float(float64(part), 32); isLevel(parts[i]) {
			parts[i] += ".0"
		}
	}
	return "[" + strings.Join(parts[:], ", ") + "]"
}

// hexOf returns the nearest colour of the form #rrggbb or #rrggbbaa.
func hexOf(c fmath.Color) string {
	level := func(part float32) int { return int(fmath.Round(fmath.Clamp(part, 0, 1) * 255)) }
	hex := fmt.Sprintf("#%02x%02x%02x", level(c.R), level(c.G), level(c.B))
	if c.A != 1 {
		hex += fmt.Sprintf("%02x", level(c.A))
	}
	return hex
}

func (w *fieldWriter) entity(e ecs.Entity) string {
	if e == 0 {
		return "null"
	}
	path, inside := w.pathOf(e)
	if !inside {
		return w.fail(fmt.Errorf("entity %v is not in this scene, and references across scenes are refused", e))
	}
	return jsonedit.Quote(path)
}

func (w *fieldWriter) asset(id ecs.AssetID) string {
	if id == 0 {
		return "null"
	}
	name, known := assetid.Name(id)
	if !known {
		return w.fail(fmt.Errorf("%s has no path in the project", assetid.Describe(id)))
	}
	return jsonedit.Quote(name)
}

// same compares dynamic values as the hash does, telling zero from minus zero.
func same(a, b any) bool { return reflect.DeepEqual(a, b) && fmt.Sprint(a) == fmt.Sprint(b) }
