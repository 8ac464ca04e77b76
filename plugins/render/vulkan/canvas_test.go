package vulkan

import (
	"image/color"
	"os"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/testenv"
	"rengine/plugins/render"
)

func painting(paint func(*render.Canvas)) engine.Plugin {
	return func(app *engine.App) {
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, canvas *render.Canvas) {
			canvas.Box(render.Rect{Max: fmath.V2(stageWidth, stageHeight)}, render.Paint{Color: fmath.Hex(0)})
			paint(canvas)
		}))
	}
}

func square(x, y, side float32) render.Rect {
	return render.RectAt(fmath.V2(x, y), fmath.V2(side, side))
}

func TestCanvasShapesCoverThePixelsThatGeometrySays(t *testing.T) {
	texture, white := asset.Named[asset.Texture]("map"), fmath.Hex(0xffffff)
	s := newStage(t, render.Lowest, painting(func(c *render.Canvas) {
		c.Box(square(0, 0, 40), render.Paint{Color: white, Radius: 20})
		c.Box(square(50, 0, 80), render.Paint{Color: white, Border: 3})
		c.Wedge(square(140, 0, 40), render.Paint{Color: white}, 0.25, 1)
		c.Line(fmath.V2(190, 10), fmath.V2(250, 10), 3, white)
		whole := c.Clip(square(0, 100, 20))
		c.Triangles([]render.Vertex{
			{Position: fmath.V2(0, 100), Color: white}, {Position: fmath.V2(99, 100), UV: fmath.V2(0.1, 0), Color: white}, {Position: fmath.V2(0, 140), Color: white},
		}, texture)
		c.Clip(whole)
		c.Box(square(50, 100, 40), render.Paint{Texture: texture, Nearest: true})
	}))
	for _, left := range []uint8{200, 90} { // the texture changes, as a minimap's does
		s.must(asset.Set(asset.From(s.app), texture, &asset.Texture{Width: 2, Height: 1, Pixels: []byte{left, 0, 0, 255, 0, 255, 0, 255}}))
		picture := s.shot()
		lit, dark, red := color.RGBA{255, 255, 255, 255}, color.RGBA{A: 255}, color.RGBA{R: left, A: 255}
		for at, want := range map[[2]int]color.RGBA{
			{20, 20}: lit, {2, 20}: lit, {3, 3}: dark,
			{52, 40}: lit, {53, 40}: dark, {90, 79}: lit, {90, 80}: dark,
			{170, 10}: dark, {170, 30}: lit, {150, 10}: lit,
			{220, 10}: lit, {220, 13}: dark,
			{19, 105}: red, {20, 105}: dark,
			{69, 120}: red, {70, 120}: {G: 255, A: 255},
		} {
			if got := picture.RGBAAt(at[0], at[1]); difference(got, want) > 1 {
				t.Errorf("the pixel at %v is %v, want %v", at, got, want)
			}
		}
	}
}

func TestAProjectsFontIsUsedAndABrokenOneFallsBack(t *testing.T) {
	style := render.TextStyle{Size: 30}
	s := newStage(t, render.Lowest, painting(func(c *render.Canvas) { c.Text(c.Layout("Font", style), fmath.V2(9, 100), fmath.Hex(0xffffff)) }))
	data, err := os.ReadFile(testenv.WorldFont(t))
	s.must(err)
	s.write("assets/Good Font.TTF", data)
	s.write("assets/cut.ttf", data[:len(data)/2])
	builtin := s.shot()
	style.Typeface = asset.Named[render.Typeface]("assets/good font.ttf")
	canvas := resource[render.Canvas](s)
	if first := canvas.Layout("Font", style); first == canvas.Layout("Font", render.TextStyle{Size: 30}) {
		t.Error("the built-in font stands in while the project's loads")
	}
	if differing(s.shot(), builtin, 8) == 0 {
		t.Error("the project's font looks like the built-in one")
	}
	style.Typeface = asset.Named[render.Typeface]("assets/cut.ttf")
	s.shot()
	s.shot()
	if notices := s.app.Notices(); len(notices) != 1 || !strings.Contains(notices[0].Text, "assets/cut.ttf") || !strings.Contains(notices[0].Text, "cut off") {
		t.Errorf("the notices are %q", notices)
	}
	if s.app.SetNotice("assets", ""); differing(s.shot(), builtin, 0) > 0 {
		t.Error("the built-in font does not stand in")
	}
}
