package view

import (
	"image"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine/fmath"
	"rengine/internal/paint"
)

// pluginUI is the editor.UI that plugins draw with.
type pluginUI struct{ v *View }

func (pluginUI) Text(text string)      { paragraph(text, colorText) }
func (pluginUI) Hint(text string)      { paragraph(text, colorFaint) }
func (pluginUI) SameLine()             { imgui.SameLine() }
func (u pluginUI) Tooltip(text string) { u.v.tooltip(text) }

func (u pluginUI) Value(label, text string) {
	u.v.form(label, "", func() { caption(text, colorText) })
}

func (u pluginUI) Button(label string) bool { return u.named(label, u.v.button(label)) }

// named calls the step of undo after the control that is about to make one.
func (u pluginUI) named(label string, changed bool) bool {
	if changed {
		u.v.bench.History().Label(label)
	}
	return changed
}

func (u pluginUI) edit(label string, draw func() bool) (changed bool) {
	u.v.form(label, "", func() { changed = draw() })
	return u.named(label, changed)
}

func between(low, high float64) bounds {
	if low >= high {
		return unbounded
	}
	return bounds{low, high, true}
}

func (u pluginUI) Checkbox(label string, value *bool) bool {
	return u.edit(label, func() bool { return imgui.Checkbox("##value", value) })
}

func (u pluginUI) Number(label string, value *float32, low, high float32) bool {
	number, _ := strconv.ParseFloat(strconv.FormatFloat(float64(*value), 'g', -1, 32), 64) // as short as it is written
	defer func() { *value = float32(number) }()
	return u.edit(label, func() bool { return u.v.editNumber(&number, between(float64(low), float64(high)), 0.02) })
}

func (u pluginUI) Integer(label string, value *int, low, high int) bool {
	number := int64(*value)
	changed := u.edit(label, func() bool { return u.v.editInteger(&number, between(float64(low), float64(high)), imgui.DataTypeS64) })
	if changed {
		*value = int(number)
	}
	return changed
}

func (u pluginUI) Vec3(label string, value *fmath.Vec3) bool {
	lanes := u.v.lanesOf(*value)
	defer func() { *value = fmath.V3(lanes[0], lanes[1], lanes[2]) }()
	return u.edit(label, func() bool { return u.v.editLanes(label, lanes, unbounded, 0.02) >= 0 })
}

func (u pluginUI) Color(label string, value *fmath.Color) bool {
	return u.edit(label, func() bool { return u.v.editColor(value) })
}

func (u pluginUI) Input(label string, value *string) bool {
	return u.edit(label, func() bool { return imgui.InputTextWithHint("##value", "", value, 0, nil) })
}

func (u pluginUI) Choice(label string, value *int, options ...string) bool {
	shown := ""
	if *value >= 0 && *value < len(options) {
		shown = options[*value]
	}
	return u.edit(label, func() bool {
		chosen := u.v.combo(shown, options)
		if chosen >= 0 {
			*value = chosen
		}
		return chosen >= 0
	})
}

func (u pluginUI) Plot(label string, values []float32) {
	u.v.form(label, "", func() {
		imgui.Dummy(imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 8), Y: 2 * imgui.FrameHeight()})
		u.v.graph(itemRect(), values, len(values), slices.Max(append([]float32{0}, values...)), colorAccent)
	})
}

func (pluginUI) Progress(fraction float32, text string) {
	imgui.ProgressBarV(fmath.Clamp(fraction, 0, 1), imgui.Vec2{X: -1}, literal(text))
}

func (u pluginUI) Section(label string, body func()) {
	imgui.PushIDStr(label)
	defer imgui.PopID()
	if u.v.header(strconv.Itoa(int(imgui.IDStr("section"))), label, "", "", colorText) {
		body()
	}
}

// shownImage is a plugin's picture on the GPU.
type shownImage struct {
	texture paint.Texture
	used    bool
}

func (u pluginUI) Image(source *image.RGBA) {
	const largest = 4096 // what every device can hold
	v := u.v
	if source == nil || source.Rect.Empty() || max(source.Rect.Dx(), source.Rect.Dy()) > largest {
		return
	}
	if v.images[source] == nil {
		v.images[source] = &shownImage{texture: v.newTexture()}
		v.worlds.SetTexture(v.images[source].texture, source)
	}
	v.images[source].used = true
	size := fmath.V2(float32(source.Rect.Dx()), float32(source.Rect.Dy()))
	imgui.Dummy(im(size.Scale(min(v.scale, imgui.ContentRegionAvail().X/size.X))))
	picture(v.images[source].texture, itemRect(), 0)
}

func (v *View) sweepImages() {
	for source, shown := range v.images {
		if !shown.used {
			v.worlds.SetTexture(shown.texture, nil)
			delete(v.images, source)
		}
		shown.used = false
	}
}
