package view

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
)

func (v *View) heading(text string) {
	imgui.PushFont(v.fonts.bold, 0)
	imgui.SeparatorText(literal(text))
	imgui.PopFont()
}

// placeholder fills an empty panel.
func (v *View) placeholder(i icon, lines ...string) {
	at, room, height := vec2(imgui.CursorScreenPos()), vec2(imgui.ContentRegionAvail()), imgui.FrameHeight()
	top := at.Y + max(room.Y*0.4-height, v.points(30))
	v.drawIcon(i, fmath.V2(at.X+room.X/2, top-v.points(12)), 30, colorHover.Lerp(colorFaint, 0.4))
	for n, line := range lines {
		y := top + v.points(10) + float32(n)*height
		writeCentered(rect{fmath.V2(at.X, y), fmath.V2(at.X+room.X, y+height)}, line, colorFaint)
	}
}

func (v *View) tooltip(text string) {
	if text != "" && imgui.IsItemHoveredV(imgui.HoveredFlagsDelayShort|imgui.HoveredFlagsAllowWhenDisabled) {
		v.showTooltip(text)
	}
}

func (v *View) showTooltip(text string) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, v.size(9, 7))
	if !v.held[engine.MouseLeft] && imgui.BeginTooltip() {
		imgui.PushTextWrapPosV(v.points(380))
		imgui.TextUnformatted(text)
		imgui.PopTextWrapPos()
		v.mark("tooltip " + text)
		imgui.EndTooltip()
	}
	imgui.PopStyleVar()
}

// mark notes where the last item is, for tests.
func (v *View) mark(name string) {
	if v.Marks != nil && imgui.IsItemVisible() {
		v.markArea(name, itemRect())
	}
}

func (v *View) markArea(name string, area rect) {
	if v.Marks != nil {
		v.Marks[name] = image.Rect(int(area.Min.X), int(area.Min.Y), int(area.Max.X), int(area.Max.Y))
	}
}

func (v *View) button(label string) bool {
	defer v.mark(label)
	return imgui.Button(literal(label))
}

// mainButton is the one that Enter, or a hurried user, should take.
func (v *View) mainButton(label string, width float32) bool {
	imgui.PushStyleColorVec4(imgui.ColButton, vec4(fmath.Hex(0x3566b3)))
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, vec4(fmath.Hex(0x427bd4)))
	defer imgui.PopStyleColorV(2)
	defer v.mark(label)
	return imgui.ButtonV(label, imgui.Vec2{X: width})
}

// iconButton is lit while on. The name is its tooltip.
func (v *View) iconButton(i icon, name string, on bool) bool {
	return v.tintedButton(i, name, on, colorText)
}

func (v *View) tintedButton(i icon, name string, on bool, color fmath.Color) bool {
	side := imgui.FrameHeight()
	clicked := imgui.InvisibleButton(name, imgui.Vec2{X: side + v.points(3), Y: side})
	if on {
		v.fill(itemRect(), colorChosen, 4)
	} else if imgui.IsItemHovered() {
		v.fill(itemRect(), colorHover, 4)
	}
	v.drawIcon(i, itemRect().center(), 15, color.WithAlpha(imgui.CurrentStyle().Alpha()))
	v.mark(name)
	v.tooltip(name)
	return clicked
}

// toggle is a word that is lit while on.
func (v *View) toggle(label string, on bool) bool {
	color := colorClear
	if on {
		color = colorChosen
	}
	imgui.PushStyleColorVec4(imgui.ColButton, vec4(color))
	defer imgui.PopStyleColor()
	return v.button(label)
}

func (v *View) closely() { imgui.SameLineV(0, v.points(2)) }

func (v *View) divider() {
	imgui.SameLine()
	imgui.Dummy(imgui.Vec2{X: 1, Y: imgui.FrameHeight()})
	v.fill(rect{itemRect().Min.Add(fmath.V2(0, v.points(3))), itemRect().Max.Sub(fmath.V2(0, v.points(3)))}, colorHover, 0)
	imgui.SameLine()
}

// atRight continues the line so that a width is left.
func atRight(width float32) {
	imgui.SameLine()
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-width, 0))
}

func (v *View) menuItem(label, shortcut string, checked, enabled bool) bool {
	defer v.mark(label)
	return imgui.MenuItemBoolV(literal(label), shortcut, checked, enabled)
}

func (v *View) menu(label string, body func()) {
	open := imgui.BeginMenu(label)
	if open {
		body()
		imgui.EndMenu()
	}
	v.mark("menu " + label)
}

// popup draws one that is open, with the spacing of a menu whatever its panel has.
func (v *View) popup(id string, body func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, v.size(10, 8))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, v.size(8, 7))
	defer imgui.PopStyleVarV(2)
	if imgui.BeginPopup(id) {
		defer imgui.EndPopup()
		body()
	}
}

// contextMenu opens on a right click of the last item.
func (v *View) contextMenu(id string, body func()) {
	imgui.OpenPopupOnItemClickV(id, imgui.PopupFlagsMouseButtonRight)
	v.popup(id, body)
}

func (v *View) search(name string, text *string, width float32) {
	imgui.SetNextItemWidth(width)
	imgui.InputTextWithHint("##"+name, name, text, imgui.InputTextFlagsEscapeClearsAll, nil)
	v.mark(name)
}

// typing is a text that has been changed, and takes effect when its field is left.
type typing struct {
	id     imgui.ID
	text   string
	commit func(text string)
}

// textField edits a text in place, and calls commit once, when the user is done.
func (v *View) textField(id, hint, text string, commit func(text string)) {
	if v.typing.commit != nil && v.typing.id == imgui.IDStr("##"+id) {
		text = v.typing.text
	}
	if imgui.InputTextWithHint("##"+id, hint, &text, imgui.InputTextFlagsAutoSelectAll, nil) {
		if v.typing.id != imgui.ItemID() {
			v.commitTyping()
		}
		v.typing = typing{imgui.ItemID(), text, commit}
	}
	v.mark(id)
}

func (v *View) commitTyping() {
	if t := v.typing; t.commit != nil {
		v.typing = typing{}
		v.soon(func() { t.commit(t.text) })
	}
}

// label starts a row of a form, and sizes the control that follows. Its own area is the last item.
func (v *View) label(text string, color fmath.Color) {
	width := fmath.Round(fmath.Clamp(imgui.WindowWidth()*0.36, v.points(70), v.points(190))) - imgui.CursorPosX()
	imgui.InvisibleButton("label", imgui.Vec2{X: max(width, v.points(30)), Y: imgui.FrameHeight()})
	write(itemRect(), text, color)
}

func control() {
	imgui.SameLine()
	imgui.SetNextItemWidth(-1)
}

// form draws a label and its control.
func (v *View) form(label, help string, draw func()) {
	imgui.PushIDStr(label)
	defer imgui.PopID()
	v.label(label, colorText.Lerp(colorFaint, 0.45))
	v.tooltip(help)
	control()
	draw()
	v.mark(label)
}

// picker looks like a field, and shows something that was chosen elsewhere.
func (v *View) picker(i icon, text string, color fmath.Color) (clicked bool) {
	clicked = imgui.InvisibleButton("picker", imgui.Vec2{X: max(imgui.ContentRegionAvail().X-1, 1), Y: imgui.FrameHeight()})
	area, background := itemRect(), colorField
	if imgui.IsItemHovered() {
		background = colorRaised
	}
	v.fill(area, background, 4)
	v.drawIcon(i, area.square(), 13, colorFaint)
	side := area.size().Y
	write(rect{area.from(side).Min, area.Max.Sub(fmath.V2(side, 0))}, text, color)
	v.drawIcon(iconDown, area.from(area.size().X-side).square(), 13, colorFaint)
	return clicked
}

// combo edits an index into options.
func (v *View) combo(shown string, options []string) (chosen int) {
	chosen = -1
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, v.size(8, 8))
	defer imgui.PopStyleVar()
	open := imgui.BeginComboV("##combo", "", imgui.ComboFlagsNoArrowButton|imgui.ComboFlagsHeightLarge)
	if open {
		for i, option := range options {
			imgui.PushIDInt(int32(i))
			if imgui.SelectableBoolV(literal(option), option == shown, 0, imgui.Vec2{}) {
				chosen = i
			}
			v.mark("option " + option)
			imgui.PopID()
		}
		imgui.EndCombo()
	}
	area := itemRect()
	write(rect{area.from(v.points(7)).Min, area.Max.Sub(fmath.V2(area.size().Y, 0))}, shown, colorText)
	v.drawIcon(iconDown, area.from(area.size().X-area.size().Y).square(), 13, colorFaint)
	return chosen
}

// graph draws the last values that fit a length, from zero up to top.
func (v *View) graph(area rect, values []float32, length int, top float32, color fmath.Color) {
	v.fill(area, colorField, 3)
	area = area.inset(v.points(2))
	list, step := imgui.WindowDrawList(), area.size().X/float32(max(length-1, 1))
	stride := max(1, int(2/step)) // of values to one point, which shows the greatest
	for i := 0; i < len(values); i += stride {
		peak := values[i]
		for _, value := range values[i:min(i+stride, len(values))] {
			peak = max(peak, value)
		}
		height := fmath.Clamp(peak/max(top, 1e-9), 0, 1) * area.size().Y
		list.PathLineTo(imgui.Vec2{X: area.Max.X - float32(len(values)-1-i)*step, Y: area.Max.Y - height})
	}
	list.PathStrokeV(packed(color), 0, v.scale*1.2)
}
