package view

import (
	"path"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/stage"
	"rengine/internal/editor/workbench"
)

type hierarchyPanel struct {
	renaming engine.Entity
	// age counts the frames of the field, which takes the keyboard in its second.
	age int
}

func (h *hierarchyPanel) rename(e engine.Entity) { h.renaming, h.age = e, 0 }

func (v *View) drawHierarchy() {
	h := &v.bench.Hierarchy
	if v.iconButton(iconPlus, "Add an entity", false) {
		imgui.OpenPopupStr("add")
	}
	v.popup("add", func() { v.addMenu(0) })
	v.closely()
	v.search("Search entities", &h.Search, -1)
	if v.panel(hierarchyName).focused && !imgui.IsAnyItemActive() && !v.dialogOpen() {
		v.walkHierarchy()
	}
	child("rows", imgui.Vec2{}, 0, func() {
		height := imgui.FrameHeight()
		if revealed := h.Reveal(); revealed >= 0 {
			scrollTo(revealed, height)
		}
		list := h.Rows()
		if len(list) == 0 && h.Search == "" {
			v.placeholder(iconScene, "No scene is open.", "Ctrl+O opens one.")
		}
		rows(len(list), height, func(i int, area rect) {
			if row := list[i]; row.Entity == 0 {
				v.drawSceneRow(row, area)
			} else if v.bench.App().World().EntityExists(row.Entity) {
				v.drawEntityRow(i, row, area)
			}
		})
		v.drawHierarchyFloor()
	})
}

func (v *View) walkHierarchy() {
	h, row := &v.bench.Hierarchy, workbench.Row{Entity: v.bench.Selection.Last()}
	switch {
	case v.pressed(engine.KeyUp):
		h.Walk(-1)
	case v.pressed(engine.KeyDown):
		h.Walk(1)
	case row.Entity != 0 && (v.pressed(engine.KeyLeft) || v.pressed(engine.KeyRight)):
		h.SetOpen(row, v.pressed(engine.KeyRight))
	}
}

// drawHierarchyFloor is the space below the rows, which stands for the top of the active scene.
func (v *View) drawHierarchyFloor() {
	room := imgui.ContentRegionAvail()
	if imgui.InvisibleButton("floor", imgui.Vec2{X: max(room.X, 1), Y: max(room.Y, imgui.FrameHeight())}) && !v.dragged.active {
		v.bench.Selection.Set()
	}
	v.mark("hierarchy floor")
	v.dropInHierarchy(stage.Target{Scene: v.bench.Stage.Active}, rect{itemRect().Min, fmath.V2(itemRect().Max.X, itemRect().Min.Y+v.points(2))})
	v.contextMenu("floor menu", func() {
		v.addMenu(0)
		imgui.Separator()
		v.commandItem(v.command("Paste"))
	})
}

// dropInHierarchy lets the last item take entities and files, and shows where they would go.
func (v *View) dropInHierarchy(target stage.Target, where rect) {
	b, carried := v.bench, v.dragged
	over, dropped := v.dropTarget(carried.entity != 0 && b.Game == nil || carried.file != "" && b.CanPlace(carried.file))
	if over {
		v.outline(where, colorAccent, 4)
	}
	if !dropped {
		return
	}
	v.soon(func() {
		if carried.file != "" {
			if target.Scene != nil && !target.Scene.Hidden {
				b.Stage.Active = target.Scene
			}
			b.Place(carried.file, target.Parent, fmath.Vec3{})
			return
		}
		if !b.Selection.Has(carried.entity) {
			b.Selection.Set(carried.entity)
		}
		b.Reparent(target)
	})
}

// twisty draws the arrow of a row that has others under it, and returns the rest of the row.
func (v *View) twisty(row workbench.Row, area rect) rect {
	area = area.from(min(float32(row.Depth)*v.points(14), area.size().X/2))
	width := v.points(17)
	if row.Parental {
		imgui.SetCursorScreenPos(im(area.Min))
		if imgui.InvisibleButton("twisty", imgui.Vec2{X: width, Y: area.size().Y}) {
			v.soon(func() { v.bench.Hierarchy.SetOpen(row, !row.Open) })
		}
		arrow := iconRight
		if row.Open {
			arrow = iconDown
		}
		v.drawIcon(arrow, itemRect().center(), 13, colorFaint)
	}
	return area.from(width - v.points(3))
}

func (v *View) drawSceneRow(row workbench.Row, area rect) {
	scene, b := row.Scene, v.bench
	imgui.PushIDStr(scene.File.Path)
	defer imgui.PopID()
	if v.row("scene", area, false) {
		v.soon(func() { b.Report(b.OpenFile(scene.File.Path, true)) })
	}
	v.mark("scene " + scene.File.Path)
	v.tooltip(scene.File.Path)
	v.dropInHierarchy(stage.Target{Scene: scene}, area)
	v.contextMenu("menu", func() { v.sceneMenu(scene) })
	rest, color, eye := v.twisty(row, area), colorText, iconEye
	if scene.Hidden {
		color, eye = colorFaint, iconEyeShut
	}
	if scene == b.Stage.Active {
		imgui.PushFont(v.fonts.bold, 0)
		defer imgui.PopFont()
	}
	if scene.File.Conflict != document.NoConflict {
		v.drawIcon(iconWarning, rest.square(), 15, colorWarning)
	} else {
		v.drawIcon(iconScene, rest.square(), 15, color)
	}
	name := path.Base(scene.File.Path)
	if scene.File.Dirty() {
		name += " *"
	}
	rest.Max.X -= area.size().Y + v.points(3)
	write(rest.from(area.size().Y), name, color)
	imgui.SetCursorScreenPos(imgui.Vec2{X: rest.Max.X, Y: area.Min.Y})
	if v.tintedButton(eye, "Show or hide", false, colorFaint) {
		v.soon(func() { scene.Hidden = !scene.Hidden })
	}
}

func (v *View) sceneMenu(scene *stage.Scene) {
	b := v.bench
	if v.menuItem("Save", "", false, scene.File.Dirty()) {
		v.soon(func() { v.putOff = nil; b.Report(b.Store.Save(scene.File)) })
	}
	if v.menuItem("Show Alone", "", false, true) {
		v.soon(func() { b.Report(b.OpenFile(scene.File.Path, false)) })
	}
	if v.menuItem("Start the Game Here", "", false, true) {
		v.soon(func() { b.Report(b.SetSetting(scene.File.Path, "scene")) })
	}
	if v.menuItem("Close", "", false, true) {
		v.soon(func() { v.closeFile(scene.File) })
	}
}

// lookOf returns an entity's icon with its colour, and the colour of its name.
func (v *View) lookOf(e engine.Entity) (_ icon, tint, text fmath.Color) {
	if text = colorText; v.bench.Game != nil && v.bench.Game.IsScene(e) {
		return iconScene, colorText, colorText
	}
	if place, found := v.bench.Stage.Locate(e); found && v.bench.Game == nil {
		if place.Prefab != "" {
			return iconPrefab, colorPrefab, colorPrefab
		} else if place.Inner() {
			text = colorPrefab.Lerp(colorFaint, 0.6)
		}
	}
	for _, c := range componentIcons[:len(componentIcons)-1] {
		if v.bench.Has(e, c.name) {
			return c.icon, c.color, text
		}
	}
	return iconEntity, colorFaint, text
}

func (v *View) drawEntityRow(index int, row workbench.Row, area rect) {
	b, e := v.bench, row.Entity
	name := b.Subject().Name(e)
	imgui.PushIDStr(strconv.FormatUint(uint64(e), 36))
	defer imgui.PopID()
	if v.row("entity", area, b.Selection.Has(e)) {
		v.soon(func() { v.clickEntity(e) })
	}
	if doubleClicked() {
		v.soon(b.Viewport.Focus)
	}
	if imgui.IsItemClickedV(imgui.MouseButtonRight) && !b.Selection.Has(e) {
		b.Selection.Set(e)
	}
	v.mark("entity " + name)
	v.dragSource(name, dragged{entity: e})
	if v.dragged.active && v.dragged.entity != e && area.holds(v.cursor) {
		v.dropInHierarchy(v.targetAt(index, row, area))
	}
	v.contextMenu("menu", func() { v.entityMenu(e) })
	i, tint, text := v.lookOf(e)
	rest := v.twisty(row, area)
	v.drawIcon(i, rest.square(), 14, tint)
	if rest = rest.from(area.size().Y); v.hierarchy.renaming == e {
		v.drawRenaming(e, name, rest)
	} else {
		write(rest, name, text)
	}
}

func (v *View) clickEntity(e engine.Entity) {
	switch m := v.modifiers(); {
	case m.control:
		v.bench.Selection.Toggle(e)
	case m.shift:
		v.bench.Hierarchy.SelectRange(e)
	default:
		v.bench.Selection.Set(e)
	}
}

// targetAt is above, into or below a row, by where the cursor is on it.
func (v *View) targetAt(index int, row workbench.Row, area rect) (stage.Target, rect) {
	edge := func(y float32) rect {
		return rect{fmath.V2(area.Min.X+float32(row.Depth+1)*v.points(14), y-1), fmath.V2(area.Max.X, y+1)}
	}
	switch part := fmath.InverseLerp(area.Min.Y, area.Max.Y, v.cursor.Y); {
	case v.bench.Hierarchy.Search != "":
	case part < 0.25:
		return stage.Target{Scene: row.Scene, Parent: v.bench.App().World().Parent(row.Entity), Before: row.Entity}, edge(area.Min.Y)
	case part > 0.75 && (!row.Open || !row.Parental):
		return v.bench.Hierarchy.After(index), edge(area.Max.Y)
	}
	return stage.Target{Scene: row.Scene, Parent: row.Entity}, area
}

func (v *View) drawRenaming(e engine.Entity, name string, area rect) {
	h := &v.hierarchy
	imgui.SetCursorScreenPos(im(area.Min))
	imgui.SetNextItemWidth(area.size().X)
	if h.age++; h.age == 1 {
		imgui.SetKeyboardFocusHere()
	}
	v.textField("new name", "", name, func(name string) { v.bench.Rename(e, name) })
	if h.age > 2 && !imgui.IsItemActive() {
		h.renaming = 0
	}
}

func (v *View) entityMenu(e engine.Entity) {
	v.menu("Add Child", func() { v.addMenu(e) })
	for _, name := range []string{"", "Cut", "Copy", "Paste", "Duplicate", "Rename", "Delete", "", "Focus", "Make Prefab…", "Apply Overrides", "Revert Overrides"} {
		if name == "" {
			imgui.Separator()
		} else {
			v.commandItem(v.command(name))
		}
	}
}
