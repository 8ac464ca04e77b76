package view

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/space"
	"rengine/internal/editor/workbench"
)

type viewportPanel struct {
	area                    rect
	shown, hovered, focused bool
	forwarding              bool // the game had the input in the last frame
	freed                   bool // Escape has taken the cursor back from the game
}

func (v *View) drawViewport() {
	imgui.SetCursorPos(im(vec2(imgui.CursorPos()).Add(vec2(v.size(6, 4)))))
	v.drawTools()
	imgui.SetCursorPosY(imgui.CursorPosY() - v.points(1))
	size := vec2(imgui.ContentRegionAvail())
	if size.X < 8 || size.Y < 8 {
		imgui.Dummy(imgui.Vec2{})
		return
	}
	imgui.SetNextItemAllowOverlap()
	imgui.InvisibleButtonV("picture", im(size), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	v.mark("viewport")
	p, port := &v.viewport, &v.bench.Viewport
	p.area, p.shown, p.hovered = itemRect(), true, imgui.IsItemHovered() && !v.dragged.active
	if imgui.IsItemActivated() {
		imgui.SetWindowFocus()
	}
	picture(workbench.ViewportTexture, p.area, 0)
	port.Update(v.pointer())
	if port.GameCamera {
		return
	}
	v.dropInViewport()
	imgui.PushClipRect(im(p.area.Min), im(p.area.Max), true)
	defer imgui.PopClipRect()
	v.drawMarkers()
	v.drawGizmo()
	v.drawCompass()
	v.drawToolOptions()
}

func (v *View) pointer() workbench.Pointer {
	button := func(key engine.Key) workbench.Button {
		return workbench.Button{Pressed: v.pressed(key), Down: v.held[key]}
	}
	axis := func(negative, positive engine.Key) (value float32) {
		if v.held[positive] {
			value++
		}
		if v.held[negative] {
			value--
		}
		return value
	}
	io, m := imgui.CurrentIO(), v.modifiers()
	return workbench.Pointer{
		Size: v.viewport.area.size(), At: v.cursor.Sub(v.viewport.area.Min), Motion: vec2(io.MouseDelta()), Scale: v.scale, Hovered: v.viewport.hovered,
		Left: button(engine.MouseLeft), Middle: button(engine.MouseMiddle), Right: button(engine.MouseRight), Wheel: io.MouseWheel(),
		Shift: m.shift, Control: m.control, Alt: m.alt, Cancel: v.pressed(engine.KeyEscape), Elapsed: v.elapsed,
		Fly: fmath.V3(axis(engine.KeyA, engine.KeyD), axis(engine.KeyQ, engine.KeyE), axis(engine.KeyW, engine.KeyS)),
	}
}

func (v *View) drawTools() {
	port := &v.bench.Viewport
	for i, name := range []string{"Scene", "Game"} {
		if v.toggle(name, port.GameCamera == (i == 1)) {
			port.GameCamera = i == 1
		}
		v.tooltip([]string{"The editor's camera, to pick and edit (F9)", "The game's camera. A running game gets the keyboard and the mouse (F9)"}[i])
		v.closely()
	}
	imgui.Dummy(imgui.Vec2{})
	v.divider()
	if port.GameCamera {
		caption(v.gameHint(), colorFaint)
		return
	}
	for i, name := range []string{"Move", "Rotate", "Scale"} {
		v.commandButton([]icon{iconMove, iconRotate, iconScale}[i], name, colorText)
		v.closely()
	}
	imgui.Dummy(imgui.Vec2{})
	v.divider()
	v.commandButton(iconCube, "Local Axes", colorText)
	v.closely()
	v.commandButton(iconSnap, "Snap", colorText)
	v.closely()
	if v.iconButton(iconMore, "Snapping and display", false) {
		imgui.OpenPopupStr("options")
	}
	v.popup("options", v.drawViewOptions)
	for i, tool := range v.bench.Extensions.Tools {
		if v.bench.Offers(tool) {
			if imgui.SameLine(); v.toggle(tool.Name, port.Tool == i) {
				port.Tool = map[bool]int{true: -1, false: i}[port.Tool == i]
			}
		}
	}
}

func (v *View) gameHint() string {
	switch {
	case v.CapturesCursor():
		return "Escape frees the cursor"
	case v.GameHasInput():
		return "The game has the keyboard"
	case v.bench.Game != nil:
		return "Click the picture to play"
	}
	return "What the game's camera sees"
}

func (v *View) drawViewOptions() {
	steps := &v.bench.Preferences.Steps
	caption("Snap to (Ctrl switches snapping while you drag)", colorFaint)
	for i, step := range []*float32{&steps.Metres, &steps.Degrees, &steps.Factor} {
		imgui.SetNextItemWidth(v.points(90))
		imgui.DragFloatV([]string{"metres", "degrees", "of the scale"}[i], step, 0.01, 0.001, 1000, "%g", imgui.SliderFlagsAlwaysClamp)
	}
	imgui.Separator()
	for _, name := range []string{"Grid", "Icons", "All Colliders and Lights", "Orthographic"} {
		v.commandItem(v.command(name))
	}
}

func (v *View) dropInViewport() {
	file, port := v.dragged.file, &v.bench.Viewport
	over, dropped := v.dropTarget(file != "" && v.bench.CanPlace(file))
	if !over {
		return
	}
	point := port.PointAt(v.cursor.Sub(v.viewport.area.Min))
	v.outline(v.viewport.area.inset(1), colorAccent, 0)
	imgui.WindowDrawList().AddCircleV(im(v.cursor), v.points(9), packed(colorAccent), 0, v.points(2))
	if dropped {
		v.soon(func() {
			v.bench.Place(file, 0, point)
			v.show(viewportName)
		})
	}
}

func (v *View) drawMarkers() {
	for _, marker := range v.bench.Viewport.Markers {
		at, radius := marker.At.Add(v.viewport.area.Min), v.points(workbench.MarkerRadius)
		i, color := iconOfComponent(marker.Component)
		imgui.WindowDrawList().AddCircleFilled(im(at), radius, packed(colorDeep.WithAlpha(0.72)))
		if v.bench.Selection.Has(marker.Entity) {
			imgui.WindowDrawList().AddCircleV(im(at), radius, packed(fmath.Hex(0xff9e29)), 0, v.points(2))
		}
		v.drawIcon(i, at, 16, color)
	}
}

func (v *View) drawGizmo() {
	port, origin, list := &v.bench.Viewport, v.viewport.area.Min, imgui.WindowDrawList()
	for _, shape := range port.Shapes {
		color := space.AxisColors[shape.Handle.Axis()]
		if shape.Handle == port.Hot {
			color = fmath.Hex(0xffe35c)
		} else if port.Drag != nil {
			color.A = 0.3
		} else if shape.Handle >= space.PlaneX {
			color.A = 0.6
		}
		points := slices.Clone(shape.Points)
		if shape.Filled && points[1].Sub(points[0]).Cross(points[2].Sub(points[1])) < 0 {
			slices.Reverse(points) // edges are smoothed only if they run clockwise
		}
		for _, point := range points {
			list.PathLineTo(im(origin.Add(point)))
		}
		if shape.Filled {
			list.PathFillConvex(packed(color))
		} else {
			list.PathStrokeV(packed(color), 0, 2.8*v.scale)
		}
		at := origin.Add(shape.Points[len(shape.Points)/2])
		v.markArea("handle "+[]string{"", "X", "Y", "Z", "YZ", "ZX", "XY", "middle"}[shape.Handle], rect{at, at})
	}
	if from, to, active := port.Box(); active {
		v.fill(rect{origin.Add(from), origin.Add(to)}, colorAccent.WithAlpha(0.18), 0)
		v.outline(rect{origin.Add(from), origin.Add(to)}, colorAccent, 0)
	}
	if port.Drag != nil {
		v.badge(v.cursor.Add(vec2(v.size(18, 14))), port.Drag.String())
	} else if port.Flying() {
		v.badge(fmath.V2(origin.X, v.viewport.area.Max.Y).Add(vec2(v.size(8, -32))), "W A S D to fly, Q and E for down and up, Shift for faster")
	}
}

func (v *View) badge(corner fmath.Vec2, text string) {
	area := rect{corner, corner.Add(fmath.V2(textWidth(text)+v.points(16), imgui.FrameHeight()))}
	v.fill(area, colorDeep.WithAlpha(0.8), 4)
	writeCentered(area, text, colorText)
}

// drawCompass shows the world's axes. A click on one looks along it.
func (v *View) drawCompass() {
	camera, list := &v.bench.Preferences.Camera, imgui.WindowDrawList()
	center, radius := fmath.V2(v.viewport.area.Max.X, v.viewport.area.Min.Y).Add(vec2(v.size(-50, 50))), v.points(9)
	seen := func(end int) fmath.Vec3 {
		return camera.Rotation().Inverse().Rotate(space.Axes[end%3].Scale(float32(1 - end/3*2)))
	}
	ends := []int{0, 1, 2, 3, 4, 5}
	slices.SortFunc(ends, func(a, b int) int { return cmp.Compare(seen(a).Z, seen(b).Z) })
	list.AddCircleFilled(im(center), v.points(41), packed(colorDeep.WithAlpha(0.3)))
	for _, end := range ends {
		at, color := center.Add(fmath.V2(seen(end).X, -seen(end).Y).Scale(v.points(29))), space.AxisColors[end%3]
		area := rect{at, at}.inset(-radius)
		imgui.SetCursorScreenPos(im(area.Min))
		imgui.SetNextItemAllowOverlap()
		if imgui.InvisibleButton("axis"+"XYZxyz"[end:end+1], im(area.size())) {
			camera.Face(space.Axes[end%3].Scale(float32(1 - end/3*2)))
		}
		if imgui.IsItemHovered() {
			color = color.Lerp(colorText, 0.5)
		}
		if end >= 3 {
			list.AddCircleFilled(im(at), radius*0.7, packed(color.WithAlpha(0.55)))
			continue
		}
		v.line(center, at, color, 2)
		list.AddCircleFilled(im(at), radius, packed(color))
		imgui.PushFont(v.fonts.bold, fontSize-3)
		writeCentered(area.from(1), "XYZ"[end:end+1], colorDeep)
		imgui.PopFont()
	}
}

func (v *View) drawToolOptions() {
	if v.bench.Viewport.Tool < 0 || v.bench.Extensions.Tools[v.bench.Viewport.Tool].Options == nil {
		return
	}
	tool := v.bench.Extensions.Tools[v.bench.Viewport.Tool]
	imgui.SetCursorScreenPos(im(v.viewport.area.Min.Add(vec2(v.size(8, 8)))))
	imgui.PushStyleColorVec4(imgui.ColChildBg, vec4(colorPanel.WithAlpha(0.94)))
	shown := imgui.BeginChildStrV("tool", v.size(260, 0), imgui.ChildFlagsAutoResizeY|imgui.ChildFlagsAlwaysUseWindowPadding, 0)
	imgui.PopStyleColor()
	defer imgui.EndChild()
	if shown {
		v.bench.Guard("the tool "+tool.Name, func() { tool.Options(pluginUI{v}, v.bench.Session()) })
	}
}
