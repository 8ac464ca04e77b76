package edit

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render/effects"
)

var outlineColor = fmath.Hex(0xffb347)

// An emitterInspector keeps the picture of the curves that it last showed.
type emitterInspector struct {
	sizes   []float32
	colors  []fmath.Color
	picture *image.RGBA
}

func (in *emitterInspector) draw(ui editor.UI, s editor.Session, entity engine.Entity) {
	emitter, _ := read[effects.Emitter](s, entity)
	if in.picture == nil || !slices.Equal(in.sizes, emitter.Size) || !slices.Equal(in.colors, emitter.Color) {
		*in = emitterInspector{slices.Clone(emitter.Size), slices.Clone(emitter.Color), lifeStrip(emitter.Size, emitter.Color)}
	}
	ui.Image(in.picture)
	ui.Tooltip("A particle's size and colour, from its birth to its end")
	if emitter.Rate == 0 && emitter.Count == 0 {
		ui.Hint("It has neither a Rate nor a Count, so it emits nothing.")
	}
	offer(ui, s, entity, emitterName, emitterPresets)
	s.Redraw() // so that it runs in the viewport
}

func sample[T any](keys []T, age float32, blend func(a, b T, share float32) T) T {
	at := age * float32(len(keys)-1)
	return blend(keys[int(at)], keys[min(int(at)+1, len(keys)-1)], at-fmath.Floor(at))
}

// lifeStrip draws a band as wide as the size and in the colour, over a chequer that shows its opacity.
func lifeStrip(sizes []float32, colors []fmath.Color) *image.RGBA {
	const width, height, square = 384, 48, 8
	if len(sizes) == 0 {
		sizes = []float32{1}
	}
	if len(colors) == 0 {
		colors = []fmath.Color{{R: 1, G: 1, B: 1, A: 1}, {R: 1, G: 1, B: 1}}
	}
	picture, largest := image.NewRGBA(image.Rect(0, 0, width, height)), max(slices.Max(sizes), 1e-6)
	level := func(x float32) uint8 { return uint8(fmath.ToInt(255 * fmath.Clamp(x, 0, 1))) }
	for x := range width {
		age := float32(x) / (width - 1)
		reach, paint := sample(sizes, age, fmath.Lerp)/largest*height/2, sample(colors, age, fmath.Color.Lerp)
		for y := range height {
			back := [2]fmath.Color{fmath.Hex(0x171b24), fmath.Hex(0x262c38)}[(x/square+y/square)%2]
			c := back.Lerp(paint, paint.A*fmath.Clamp(reach-fmath.Abs(float32(y-height/2)+0.5), 0, 1))
			picture.SetRGBA(x, y, color.RGBA{level(c.R), level(c.G), level(c.B), 255})
		}
	}
	return picture
}

// outlineEmitter draws where particles are born, and the cones between which they leave.
func outlineEmitter(s editor.Session, entity engine.Entity, at engine.Transform, lines editor.Lines) {
	emitter, _ := read[effects.Emitter](s, entity)
	if emitter.Extent != (fmath.Vec3{}) {
		lines.Box(at.Position, emitter.Extent.Scale(2), at.Rotation, outlineColor)
	}
	up := at.Rotation.Rotate(fmath.Up())
	for _, degrees := range []float32{emitter.Hollow, emitter.Spread} {
		sin, cos := fmath.SinCos(fmath.Radians(degrees))
		middle := at.Position.Add(up.Scale(cos))
		lines.Circle(middle, up, sin, outlineColor)
		for _, side := range []fmath.Vec3{{X: sin}, {X: -sin}, {Z: sin}, {Z: -sin}} {
			lines.Line(at.Position, middle.Add(at.Rotation.Rotate(side)), outlineColor)
		}
	}
}

func outlineDecal(s editor.Session, entity engine.Entity, at engine.Transform, lines editor.Lines) {
	decal, _ := read[effects.Decal](s, entity)
	size := fmath.V3(cmp.Or(decal.Size.X, 2), 2*cmp.Or(decal.Depth, 2), cmp.Or(decal.Size.Y, 2))
	lines.Box(at.Position, size.Mul(at.Scale), at.Rotation, outlineColor)
}
