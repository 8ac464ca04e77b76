package view

import (
	"image"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
)

func im(v fmath.Vec2) imgui.Vec2   { return imgui.Vec2(v) }
func vec2(v imgui.Vec2) fmath.Vec2 { return fmath.Vec2(v) }

func vec4(c fmath.Color) imgui.Vec4 { return imgui.Vec4{X: c.R, Y: c.G, Z: c.B, W: c.A} }

func packed(c fmath.Color) uint32 { return imgui.Color{FieldValue: vec4(c)}.Pack() }

// rect is in the window's pixels.
type rect struct{ Min, Max fmath.Vec2 }

func itemRect() rect { return rect{vec2(imgui.ItemRectMin()), vec2(imgui.ItemRectMax())} }

func (r rect) size() fmath.Vec2         { return r.Max.Sub(r.Min) }
func (r rect) center() fmath.Vec2       { return r.Min.Lerp(r.Max, 0.5) }
func (r rect) holds(at fmath.Vec2) bool { return at == at.Max(r.Min).Min(r.Max) }

func (r rect) inset(by float32) rect {
	return rect{r.Min.Add(fmath.V2(by, by)), r.Max.Sub(fmath.V2(by, by))}
}

// from is the part of a rectangle that lies beyond a distance from its left.
func (r rect) from(x float32) rect { return rect{fmath.V2(r.Min.X+x, r.Min.Y), r.Max} }

// square is the centre of the square at its left.
func (r rect) square() fmath.Vec2 { return r.Min.Add(fmath.V2(r.size().Y, r.size().Y).Scale(0.5)) }

func (v *View) fill(area rect, color fmath.Color, rounding float32) {
	imgui.WindowDrawList().AddRectFilledV(im(area.Min), im(area.Max), packed(color), v.points(rounding), 0)
}

func (v *View) outline(area rect, color fmath.Color, rounding float32) {
	imgui.WindowDrawList().AddRectV(im(area.Min), im(area.Max), packed(color), v.points(rounding), 0, v.points(1.4))
}

func (v *View) line(from, to fmath.Vec2, color fmath.Color, thickness float32) {
	imgui.WindowDrawList().AddLineV(im(from), im(to), packed(color), thickness*v.scale)
}

func textWidth(text string) float32 { return imgui.CalcTextSize(text).X }

// fit shortens the first line of a text to a width.
func fit(text string, width float32) string {
	const longest = 400 // letters, which no panel is wide enough for
	text, _, cut := strings.Cut(text[:min(len(text), 4*longest)], "\n")
	whole := textWidth(text)
	if whole <= width && !cut {
		return text
	}
	letters := []rune(text)
	count := min(len(letters), int(float32(len(letters))*max(width, 0)/max(whole, 1))+2)
	for count > 0 && textWidth(string(letters[:count])+"…") > width {
		count--
	}
	return string(letters[:count]) + "…"
}

// write draws a line at the left of an area, and returns its width. Like all that shows users'
// text here, it reads no format and no "##".
func write(area rect, text string, color fmath.Color) float32 {
	text = fit(text, area.size().X)
	imgui.WindowDrawList().AddTextVec2(imgui.Vec2{X: fmath.Round(area.Min.X), Y: fmath.Round(area.center().Y - imgui.FontSize()/2)}, packed(color), text)
	return textWidth(text)
}

func writeCentered(area rect, text string, color fmath.Color) {
	text = fit(text, area.size().X)
	write(area.from(fmath.Floor(max(area.size().X-textWidth(text)-1, 0)/2)), text, color)
}

// literal keeps ImGui from hiding the end of a label.
func literal(label string) string {
	for strings.Contains(label, "##") {
		label = strings.ReplaceAll(label, "##", "# #")
	}
	if strings.HasSuffix(label, "#") {
		return label + " " // an ID may follow
	}
	return label
}

func paragraph(text string, color fmath.Color) {
	imgui.PushStyleColorVec4(imgui.ColText, vec4(color))
	imgui.PushTextWrapPosV(0)
	imgui.TextUnformatted(text)
	imgui.PopTextWrapPos()
	imgui.PopStyleColor()
}

// caption is a few faint words in a row of controls.
func caption(text string, color fmath.Color) {
	imgui.AlignTextToFramePadding()
	imgui.PushStyleColorVec4(imgui.ColText, vec4(color))
	imgui.TextUnformatted(text)
	imgui.PopStyleColor()
}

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

// rows lays out a long list in the current window, and draws only what is in sight.
func rows(count int, height float32, draw func(index int, area rect)) {
	origin, width := vec2(imgui.CursorScreenPos()), imgui.ContentRegionAvail().X
	first := max(int((imgui.WindowPos().Y-origin.Y)/height), 0)
	for i := first; i < min(count, first+int(imgui.WindowHeight()/height)+2); i++ {
		corner := origin.Add(fmath.V2(0, float32(i)*height))
		imgui.SetCursorScreenPos(im(corner))
		draw(i, rect{corner, corner.Add(fmath.V2(max(width, 1), height))})
	}
	imgui.SetCursorScreenPos(im(origin))
	imgui.Dummy(imgui.Vec2{Y: float32(count) * height})
}

// scrollTo brings a row into sight, if it is not.
func scrollTo(index int, height float32) {
	if top := float32(index) * height; top < imgui.ScrollY() {
		imgui.SetScrollYFloat(top)
	} else if top+2*height > imgui.ScrollY()+imgui.WindowHeight() {
		imgui.SetScrollYFloat(top + 2*height - imgui.WindowHeight())
	}
}

// child draws a part of a panel that scrolls by itself.
func child(id string, size imgui.Vec2, flags imgui.WindowFlags, body func()) {
	defer imgui.EndChild()
	if imgui.BeginChildStrV(id, size, 0, flags) {
		body()
	}
}

// row makes an area clickable, and shades it. It reports a click that was no drag.
func (v *View) row(id string, area rect, chosen bool) (clicked bool) {
	imgui.SetNextItemAllowOverlap()
	clicked = imgui.InvisibleButton(id, im(area.size())) && !v.dragged.active
	if chosen {
		v.fill(area, colorChosen, 4)
	} else if imgui.IsItemHovered() {
		v.fill(area, colorRaised, 4)
	}
	return clicked
}

func doubleClicked() bool {
	return imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
}

// dragged is what is being carried: a file, or an entity.
type dragged struct {
	active bool
	file   string
	entity engine.Entity
}

const payloadType = "rengine"

// dragSource lets the last item be carried off.
func (v *View) dragSource(label string, what dragged) {
	if imgui.BeginDragDropSource() {
		v.dragged, v.dragged.active = what, true
		imgui.SetDragDropPayload(payloadType, 0, 0)
		imgui.TextUnformatted(label)
		imgui.EndDragDropSource()
	}
}

// dropTarget reports whether what is being carried is over the last item, and whether it has just been let go.
func (v *View) dropTarget(takes bool) (over, dropped bool) {
	if !takes || !v.dragged.active || !imgui.BeginDragDropTarget() {
		return false, false
	}
	defer imgui.EndDragDropTarget()
	payload := imgui.AcceptDragDropPayloadV(payloadType, imgui.DragDropFlagsAcceptPeekOnly)
	return payload.CData != nil, payload.CData != nil && payload.IsDelivery()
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
