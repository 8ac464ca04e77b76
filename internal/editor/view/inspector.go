package view

import (
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/workbench"
)

type inspectorPanel struct {
	folded map[string]bool
	// angles are the degrees last typed for a rotation, which could be read back as other ones.
	angles fmath.Vec3
	// whole and real are the numbers that ImGui edits by address, which must not move.
	whole int64
	real  float64
}

func (v *View) drawInspector() {
	b := v.bench
	e := b.Selection.Last()
	switch {
	case b.Selection.File != "":
		v.drawFileInspector(b.Selection.File)
		return
	case e == 0:
		v.placeholder(iconCube, "Select an entity in the hierarchy", "or in the viewport.")
		return
	}
	// Keyed by the entity, a field that is being typed in cannot carry its text to another.
	imgui.PushIDStr(e.String())
	defer imgui.PopID()
	v.drawIdentity(e)
	for _, section := range b.Sections() {
		v.drawSection(section)
	}
	imgui.Dummy(v.size(0, 4))
	if imgui.ButtonV("Add Component", imgui.Vec2{X: -1, Y: imgui.FrameHeight() + v.points(4)}) {
		v.chooseComponent(new(itemRect()))
	}
	v.mark("Add Component")
}

func (v *View) drawIdentity(e engine.Entity) {
	b := v.bench
	i, tint, _ := v.lookOf(e)
	imgui.Dummy(imgui.Vec2{X: imgui.FrameHeight(), Y: imgui.FrameHeight()})
	v.drawIcon(i, itemRect().center(), 18, tint)
	control()
	place, authored := b.Stage.Locate(e)
	switch count := len(b.Selection.Entities()); {
	case count > 1:
		caption(fmt.Sprintf("%d entities", count), colorText)
	case b.Game != nil || !authored || place.Inner():
		caption(b.Subject().Name(e), colorText)
	default:
		v.textField("entity name", "", place.Name, func(name string) { b.Rename(e, name) })
		v.tooltip(fmt.Sprintf("Its id is %q. References go by that, and renaming keeps it.", place.Path))
	}
	if b.Game != nil {
		paragraph("Live: edits last until the game stops.", colorPlaying)
	} else if instance, ok := b.Stage.Instance(e); ok && len(b.Selection.Entities()) == 1 {
		caption(fit(path.Base(instance.Prefab), imgui.ContentRegionAvail().X-v.points(180)), colorPrefab)
		atRight(v.points(172))
		if v.button("Open") {
			v.soon(func() { b.Report(b.OpenFile(instance.Prefab, false)); b.Selection.Set() })
		}
		for _, name := range []string{"Apply", "Revert"} {
			c := v.command(name + " Overrides")
			imgui.SameLineV(0, v.points(4))
			imgui.BeginDisabledV(!c.enabled())
			if v.button(name) {
				v.perform(c)
			}
			imgui.EndDisabled()
		}
	}
}

// header draws a bar that folds, and reports whether it is open. The bar is the last item.
func (v *View) header(key, title, note string, i icon, tint fmath.Color) (open bool) {
	p := &v.inspector
	imgui.Dummy(imgui.Vec2{})
	imgui.SetNextItemAllowOverlap()
	if imgui.InvisibleButton("header", imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 1), Y: imgui.FrameHeight() + v.points(2)}) {
		if p.folded == nil {
			p.folded = map[string]bool{}
		}
		p.folded[key] = !p.folded[key]
	}
	area, arrow, color := itemRect(), iconDown, colorRaised
	if p.folded[key] {
		arrow = iconRight
	}
	if imgui.IsItemHovered() {
		color = colorHover
	}
	v.fill(area, color, 4)
	v.drawIcon(arrow, area.square(), 13, colorFaint)
	if area = area.from(v.points(17)); i != "" {
		v.drawIcon(i, area.square(), 14, tint)
		area = area.from(v.points(17))
	}
	area.Max.X -= area.size().Y
	imgui.PushFont(v.fonts.bold, 0)
	used := write(area.from(v.points(7)), title, colorText)
	imgui.PopFont()
	write(area.from(used+v.points(14)), note, colorFaint)
	return !p.folded[key]
}

func (v *View) drawSection(section workbench.Section) {
	b, name := v.bench, section.Name
	imgui.PushIDStr(name)
	defer imgui.PopID()
	owner, title, dotted := strings.Cut(name, ".")
	if !dotted {
		owner, title = "", name
	}
	i, tint := iconOfComponent(name)
	if !section.Known {
		i, tint = iconWarning, colorWarning
	}
	open := v.header(name, title, owner, i, tint)
	bar, next := itemRect(), imgui.CursorScreenPos()
	v.mark("section " + name)
	v.tooltip(b.Comment(name))
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	imgui.SetCursorScreenPos(imgui.Vec2{X: bar.Max.X - imgui.FrameHeight() - v.points(4), Y: bar.Min.Y + v.points(1)})
	if v.tintedButton(iconMore, "Reset or remove", false, colorFaint) {
		imgui.OpenPopupStr("menu")
	}
	v.mark("menu of " + name)
	v.popup("menu", func() {
		if v.menuItem("Reset", "", false, section.Known) {
			v.soon(func() { b.Reset(name, "") })
		}
		if v.menuItem("Remove Component", "", false, true) {
			v.soon(func() { b.RemoveComponent(name) })
		}
	})
	imgui.SetCursorScreenPos(next)
	if imgui.Dummy(imgui.Vec2{}); open {
		imgui.SetCursorScreenPos(next)
		v.drawSectionBody(section)
		imgui.Dummy(imgui.Vec2{})
	}
}

func (v *View) drawSectionBody(section workbench.Section) {
	b := v.bench
	if !section.Known {
		paragraph("No script or plugin registers this component now. Its data is kept, and saved as it is.", colorWarning)
		if section.Own != nil {
			paragraph(section.Own.Text[:min(len(section.Own.Text), 2000)], colorFaint)
		}
		return
	}
	fields, single := section.Fields, len(b.Selection.Entities()) == 1
	for _, inspector := range b.Extensions.Inspectors {
		if inspector.Component == section.Name && inspector.HideFields && single {
			fields = nil
		}
	}
	for i := range fields {
		v.drawComponentField(section, &fields[i])
	}
	for i, inspector := range b.Extensions.Inspectors {
		if inspector.Component == section.Name && single && b.Selection.Last() != 0 {
			imgui.PushIDInt(int32(i))
			b.Guard("the inspector of "+section.Name, func() { inspector.Draw(pluginUI{v}, b.Session(), b.Selection.Last()) })
			imgui.PopID()
		}
	}
}

func (v *View) drawFileInspector(file string) {
	b := v.bench
	imgui.PushFont(v.fonts.bold, fontSize+1)
	paragraph(path.Base(file), colorText)
	imgui.PopFont()
	paragraph(file, colorFaint)
	source := b.Store.Source(file)
	if source != b.Store.OnDisk(file) {
		paragraph("A plugin carries this file. Saving an edit makes a copy in the project, which takes its place.", colorPrefab)
	}
	if info, err := os.Stat(source); err == nil {
		paragraph(fmt.Sprintf("%.1f kB, changed %s", float64(info.Size())/1000, info.ModTime().Format("2 Jan 2006 15:04")), colorFaint)
	}
	if thumbnail := b.Thumbnail(file); thumbnail.Texture != 0 {
		imgui.Dummy(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: v.points(200)})
		v.drawThumbnail(thumbnail, itemRect().inset(v.points(4)))
	}
	if (document.IsScene(file) || workbench.IsText(file)) && v.button("Open") {
		v.soon(func() { b.Report(b.OpenFile(file, false)) })
	}
	if b.CanPlace(file) && v.button("Add to the Scene") {
		v.soon(func() { b.Place(file, 0, fmath.Vec3{}) })
	}
	if preview := b.Preview(file); preview != nil && preview.Draw != nil {
		imgui.Separator()
		b.Guard("the preview of "+preview.Extensions[0], func() { preview.Draw(pluginUI{v}, b.Session(), file) })
	}
}
