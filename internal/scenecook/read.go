package scenecook

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"rengine/engine/ecs"
	"rengine/engine/fmath"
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

func (r *fieldReader) integer(v *jsonedit.Value) any {
	if signed, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
		return signed
	}
	if unsigned, err := strconv.ParseUint(v.Text, 10, 64); err == nil {
		return unsigned
	}
	// Other tools write 3 as 3.0.
	if number, err := strconv.ParseFloat(v.Text, 64); err == nil && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		return number
	}
	return r.want(v, "a whole number")
}

func (r *fieldReader) float(v *jsonedit.Value, bits int) any {
	number, ok := parseFloat(v, bits)
	switch {
	case ok:
		return number
	case v.Kind == jsonedit.Number:
		return r.refuse(v, func() string { return fmt.Sprintf("%s is too large for a float%d", v.Brief(), bits) })
	}
	return r.want(v, "a number")
}

// parseFloat rounds once, straight to the size asked for. JSON has no infinity, so that is quoted.
func parseFloat(v *jsonedit.Value, bits int) (float64, bool) {
	switch v.Text {
	case `"Inf"`:
		return math.Inf(1), true
	case `"-Inf"`:
		return math.Inf(-1), true
	}
	number, err := strconv.ParseFloat(v.Text, bits)
	return number, err == nil
}

// lanes reads a list of up to four numbers. The count is zero for anything else.
func lanes(v *jsonedit.Value) (numbers [4]float32, count int) {
	if v.Kind != jsonedit.Array || len(v.Items) > len(numbers) {
		return numbers, 0
	}
	for i := range v.Items {
		number, ok := parseFloat(&v.Items[i], 32)
		if !ok {
			return numbers, 0
		}
		numbers[i] = float32(number)
	}
	return numbers, len(v.Items)
}

func (r *fieldReader) vector(v *jsonedit.Value, size int) any {
	n, count := lanes(v)
	if v.Kind == jsonedit.Number {
		if all, ok := parseFloat(v, 32); ok {
			n, count = [4]float32{float32(all), float32(all), float32(all), float32(all)}, size
		}
	}
	switch {
	case count != size:
		return r.want(v, fmt.Sprintf("%d numbers as in [%s], or one for all", size, "x, y, z, w"[:3*size-2]))
	case size == 2:
		return fmath.V2(n[0], n[1])
	case size == 3:
		return fmath.V3(n[0], n[1], n[2])
	}
	return fmath.V4(n[0], n[1], n[2], n[3])
}

// longestQuaternion lets [1, 1, 1, 1] pass, but not four numbers with an angle among them.
const longestQuaternion = 2

func (r *fieldReader) rotation(v *jsonedit.Value) any {
	n, count := lanes(v)
	length := math.Hypot(math.Hypot(float64(n[0]), float64(n[1])), math.Hypot(float64(n[2]), float64(n[3])))
	switch q := (fmath.Quat{X: n[0], Y: n[1], Z: n[2], W: n[3]}); {
	case count < 3 || length > 1e9 || count == 4 && length > longestQuaternion:
		return r.want(v, "degrees as in [pitch, yaw, roll], or a quaternion as in [x, y, z, w]")
	case count == 3:
		return eulerDegrees(fmath.V3(n[0], n[1], n[2]))
	case q == fmath.Quat{} || fmath.Abs(fmath.V4(q.X, q.Y, q.Z, q.W).Length()-1) < 1e-4:
		return q // as it is, so that a captured rotation comes back bit for bit
	default:
		return q.Normalize()
	}
}

func eulerDegrees(angles fmath.Vec3) fmath.Quat {
	return fmath.QuatEuler(fmath.V3(fmath.Radians(angles.X), fmath.Radians(angles.Y), fmath.Radians(angles.Z)))
}

func (r *fieldReader) color(v *jsonedit.Value) any {
	switch n, count := lanes(v); {
	case count >= 3 && slices.ContainsFunc(v.Items, func(part jsonedit.Value) bool { return isLevel(part.Text) }):
		return r.refuse(v, func() string {
			scaled := hexOf(fmath.RGB(n[0]/255, n[1]/255, n[2]/255))
			return fmt.Sprintf("the parts of a colour go from 0 to 1; for %s write %q", v.Brief(), scaled)
		})
	case count == 3:
		return fmath.RGB(n[0], n[1], n[2])
	case count == 4:
		return fmath.Color{R: n[0], G: n[1], B: n[2], A: n[3]}
	case v.Kind == jsonedit.String:
		if color, ok := parseHex(v.Unquoted()); ok {
			return color
		}
	}
	return r.want(v, `a colour as in "#rrggbb", "#rrggbbaa" or [r, g, b] from 0 to 1`)
}

// isLevel reports whether a part of a colour is written as on the scale of 0 to 255. One that is
// meant to be brighter than white has a decimal point.
func isLevel(text string) bool {
	level, err := strconv.ParseUint(text, 10, 8)
	return err == nil && level > 1
}

func parseHex(text string) (color fmath.Color, ok bool) {
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	bits, err := strconv.ParseUint(digits, 16, 32)
	color = fmath.Hex(uint32(bits >> 8))
	color.A = float32(bits&0xff) / 255
	return color, marked && len(digits) == 8 && err == nil
}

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
