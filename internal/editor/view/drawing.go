package view

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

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
