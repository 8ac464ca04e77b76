package view

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/assetid"
	"rengine/internal/editor/workbench"
	"rengine/internal/schema"
)

// longestList is how many elements of a list the inspector shows.
const longestList = 200

// A slot is a value that the inspector edits: a field, or something within one.
type slot struct {
	*ecs.Field
	value     any
	title     string
	component string
	// names lead to it from the component, without the indexes of lists. id has those too.
	names []string
	id    string
	mixed bool
	// menu adds to what a right click on its label offers.
	menu func()
	// apply makes a change in each selected entity. It may be called in a later frame.
	apply func(workbench.Change)
}

func (s slot) set(value any) { s.apply(func(any) any { return value }) }

func (v *View) drawComponentField(section workbench.Section, field *ecs.Field) {
	b, top, overridden := v.bench, vec2(imgui.CursorScreenPos()), section.Overrides(*field)
	v.drawSlot(slot{
		Field: field, value: section.Values[field.Name], title: spaced(field.Name), mixed: section.Mixed[field.Name],
		component: section.Name, names: []string{field.Name}, id: section.Name + "." + field.Name,
		apply: func(change workbench.Change) { b.Change(section.Name, field.Name, change) },
		menu: func() {
			if v.menuItem(map[bool]string{true: "Revert to the Prefab's", false: "Reset"}[overridden], "", false, true) {
				v.soon(func() { b.Reset(section.Name, field.Name) })
			}
		},
	})
	if overridden {
		v.fill(rect{top.Add(vec2(v.size(-4, 2))), top.Add(fmath.V2(-v.points(2), imgui.FrameHeight()-v.points(2)))}, colorPrefab, 0)
	}
}

// spaced makes "FieldOfView" "Field Of View".
func spaced(name string) string {
	var out strings.Builder
	last := ' '
	for _, letter := range name {
		if unicode.IsUpper(letter) && unicode.IsLower(last) {
			out.WriteByte(' ')
		}
		out.WriteRune(letter)
		last = letter
	}
	return out.String()
}

func (v *View) drawSlot(s slot) {
	imgui.PushIDStr(s.id)
	defer imgui.PopID()
	color, help := colorText.Lerp(colorFaint, 0.45), v.bench.Comment(s.component, s.names...)
	if s.mixed {
		color, help = colorWarning, strings.TrimSpace(help+"\n\nThe selected entities differ here. This is the last one's.")
	}
	compound := s.Kind == ecs.FieldStruct || s.Kind == ecs.FieldArray || s.Kind == ecs.FieldSlice
	if compound {
		v.label("    "+s.title, color)
	} else {
		v.label(s.title, color)
	}
	v.mark("label " + s.id)
	v.tooltip(help)
	if s.menu != nil {
		v.contextMenu("menu", s.menu)
	}
	if compound {
		v.drawCompound(s)
		return
	}
	control()
	v.drawValue(s)
	v.mark(s.id)
}

func (v *View) drawValue(s slot) {
	switch value := s.value.(type) {
	case bool:
		if imgui.Checkbox("##value", &value) {
			s.set(value)
		}
	case fmath.Vec2, fmath.Vec3, fmath.Vec4, fmath.Quat:
		v.drawVector(s)
	case fmath.Color:
		if v.editColor(&value) {
			s.set(value)
		}
	case ecs.Entity:
		v.drawEntityPicker(s, value)
	case ecs.AssetID:
		v.drawAssetPicker(s, value)
	default:
		v.drawScalar(s)
	}
}

func (v *View) drawScalar(s slot) {
	switch s.Kind {
	case ecs.FieldEnum:
		if chosen := v.combo(fmt.Sprint(s.value), s.Enum); chosen >= 0 {
			s.set(s.Enum[chosen])
		}
	case ecs.FieldString:
		text, _ := s.value.(string)
		if strings.Contains(text, "\n") {
			if imgui.InputTextMultiline("##value", &text, imgui.Vec2{X: -1, Y: 3 * imgui.FrameHeight()}, 0, nil) {
				s.set(text)
			}
		} else if imgui.InputTextWithHint("##value", "", &text, 0, nil) {
			s.set(text)
		}
	case ecs.FieldFloat32, ecs.FieldFloat64:
		number, _ := strconv.ParseFloat(fmt.Sprint(s.value), 64)
		if v.editNumber(&number, boundsOf(s.Field, -math.MaxFloat32, math.MaxFloat32), 0.02) {
			s.set(number)
		}
	default:
		v.drawInteger(s)
	}
}

// drawCompound follows a label, which folds it.
func (v *View) drawCompound(s slot) {
	p, label := &v.inspector, itemRect()
	if imgui.IsItemClicked() {
		if p.folded == nil {
			p.folded = map[string]bool{}
		}
		p.folded[s.id] = !p.folded[s.id]
	}
	list, isList := s.value.([]any)
	open, arrow := p.folded[s.id] == isList, iconRight // lists start folded
	if open {
		arrow = iconDown
	}
	v.drawIcon(arrow, fmath.V2(label.Min.X+v.points(6), label.center().Y), 12, colorFaint)
	if isList {
		v.drawListSummary(s, len(list))
	}
	if !open {
		return
	}
	imgui.Indent()
	defer imgui.Unindent()
	for i := range s.Fields {
		v.drawSlot(s.member(&s.Fields[i]))
	}
	for i := range min(len(list), longestList) {
		v.drawSlot(v.element(s, i))
	}
	if len(list) > longestList {
		paragraph(fmt.Sprintf("and %d more, which are kept", len(list)-longestList), colorFaint)
	}
}

func (v *View) drawListSummary(s slot, count int) {
	imgui.SameLine()
	if caption(fmt.Sprint(count, map[bool]string{true: " item", false: " items"}[count == 1]), colorFaint); s.Kind != ecs.FieldSlice {
		return
	}
	atRight(imgui.FrameHeight() + v.points(3))
	if v.iconButton(iconPlus, "Add an item", false) {
		if v.inspector.folded == nil {
			v.inspector.folded = map[string]bool{}
		}
		v.inspector.folded[s.id] = true
		s.apply(func(old any) any {
			list, _ := old.([]any)
			if len(list) > 0 {
				return append(list, schema.CloneValue(list[len(list)-1]))
			}
			return append(list, freshValue(s.Elem))
		})
	}
	v.mark("add to " + s.id)
}

// freshValue is the first item of a list.
func freshValue(field *ecs.Field) any {
	element := *field
	element.Name = "Item"
	store, err := ecs.RegisterSchema(ecs.NewWorld(), ecs.Schema{Name: "list", Version: 1, Fields: []ecs.Field{element}})
	if err != nil {
		return nil // which the edit refuses, with the field's name
	}
	return store.Defaults()["Item"]
}

func (s slot) member(field *ecs.Field) slot {
	members, _ := s.value.(map[string]any)
	inner := slot{
		Field: field, value: members[field.Name], title: spaced(field.Name), component: s.component,
		names: append(slices.Clip(s.names), field.Name), id: s.id + "." + field.Name,
	}
	inner.apply = func(change workbench.Change) {
		s.apply(func(old any) any {
			members, _ := old.(map[string]any)
			members = maps.Clone(members)
			members[field.Name] = change(members[field.Name])
			return members
		})
	}
	return inner
}

func (v *View) element(s slot, index int) slot {
	edit := func(change func(list []any) []any) {
		s.apply(func(old any) any {
			if list, _ := old.([]any); index < len(list) {
				return change(slices.Clone(list))
			}
			return old
		})
	}
	inner := slot{Field: s.Elem, value: s.value.([]any)[index], title: strconv.Itoa(index), component: s.component, names: s.names, id: s.id + "." + strconv.Itoa(index)}
	inner.apply = func(change workbench.Change) {
		edit(func(list []any) []any { list[index] = change(list[index]); return list })
	}
	if s.Kind == ecs.FieldSlice {
		inner.menu = func() {
			if v.menuItem("Remove Item", "", false, true) {
				v.soon(func() { edit(func(list []any) []any { return slices.Delete(list, index, index+1) }) })
			}
		}
	}
	return inner
}

func (v *View) drawEntityPicker(s slot, e engine.Entity) {
	b, name, color := v.bench, "None", colorFaint
	if b.App().World().EntityExists(e) {
		name, color = b.Subject().Name(e), colorText
	}
	if v.picker(iconEntity, name, color) {
		choices := []choice{{label: "None", icon: iconCross, take: func() { s.set(engine.Entity(0)) }}}
		candidates := b.Entities()
		if place, found := b.Stage.Locate(b.Selection.Last()); found && b.Game == nil {
			candidates = place.Scene.Entities()
		}
		for _, candidate := range candidates {
			item := choice{label: b.Subject().Name(candidate), icon: iconEntity, take: func() { s.set(candidate) }}
			if parent := b.App().World().Parent(candidate); parent != 0 {
				item.note = "in " + b.Subject().Name(parent)
			}
			choices = append(choices, item)
		}
		v.choose("Search for an entity", new(itemRect()), choices)
	}
	v.dropInField(v.dragged.entity != 0, func() { s.set(v.dragged.entity) })
}

func (v *View) dropInField(takes bool, take func()) {
	over, dropped := v.dropTarget(takes)
	if over {
		v.outline(itemRect(), colorAccent, 4)
	}
	if dropped {
		take()
	}
}

func (v *View) drawAssetPicker(s slot, id ecs.AssetID) {
	assets, name, color := &v.bench.Assets, "None", colorFaint
	if id != 0 {
		name, color = assetid.Describe(id), colorText
	}
	if v.picker(iconOfFile(name), strings.TrimPrefix(name, "assets/"), color) {
		choices := []choice{{label: "None", icon: iconCross, take: func() { s.set(ecs.AssetID(0)) }}}
		files := slices.DeleteFunc(slices.Clone(assets.All()), func(file string) bool { return !assets.Fits(s.Asset, file) })
		if s.Asset == "asset.Model" || s.Asset == "asset.Mesh" {
			files = append(files, "builtin/cube", "builtin/sphere", "builtin/plane", "builtin/cylinder", "builtin/cone", "builtin/capsule")
		}
		for _, file := range files {
			choices = append(choices, choice{label: file, icon: iconOfFile(file), take: func() { s.set(assetid.Of(file)) }})
		}
		v.choose("Search for a file", new(itemRect()), choices)
	}
	v.tooltip(name)
	v.dropInField(v.dragged.file != "" && assets.Fits(s.Asset, v.dragged.file), func() { s.set(assetid.Of(v.dragged.file)) })
}
