package render

import (
	"cmp"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/typeset"
	"rengine/plugins/render/internal/snapshot"
)

// maxCanvasVertices bounds one frame's canvas. What comes after it is not drawn.
const maxCanvasVertices = 1 << 20

// Canvas is a presentation resource that draws flat shapes and text over the picture, in the pixels of
// [Screen]. Take it by pointer in any system from Update to Extract. It is empty at the start of each
// frame, and what is drawn later lies on top. With no driver it still measures text, and draws nothing.
type Canvas struct {
	world     *snapshot.World
	assets    *asset.Server
	shaper    *typeset.Shaper
	layer     *snapshot.Layer
	clip      Rect
	fallbacks []*typeset.Font
	wanted    int // vertices, in this frame
}

// Vertex is a corner of a triangle.
type Vertex struct {
	Position fmath.Vec2
	UV       fmath.Vec2 // from (0, 0) at the texture's top left to (1, 1)
	Color    fmath.Color
}

// Paint is how a box is filled. Lengths are in pixels.
type Paint struct {
	Color fmath.Color
	// Bottom, unless it is zero, is the colour that Color fades to on the way down.
	Bottom fmath.Color
	Radius float32 // of the corners
	// Border, unless it is zero, fills only a band of this width inside the edge.
	Border float32
	// Blur softens the edge over this distance to each side, as for a shadow or a glow.
	Blur float32
	// Texture is multiplied by the colour, which is white if it is left at zero. Nothing is drawn while it loads.
	Texture asset.Handle[asset.Texture]
	// Region is the part of the texture that is shown, as UVs. Left at zero, it is all of it.
	Region  Rect
	Nearest bool // shows texels as squares
}

func addCanvas(app *engine.App) {
	world, ok := engine.GetResource[snapshot.World](app)
	if !ok {
		return // the app has failed
	}
	assets := asset.From(app)
	asset.Register(assets, "font", ParseTypeface)
	world.Canvas = &snapshot.Canvas{Size: fmath.V2(1280, ReferenceHeight)}
	shaper := &typeset.Shaper{Warn: func(message string) { app.Log().Warn(message) }}
	engine.PresentationResource(app, Canvas{world: world, assets: assets, shaper: shaper, layer: &world.Canvas.Game})
	engine.PresentationResource(app, Screen{world})
	engine.PresentationResource(app, Fonts{})
	begin := func(f *engine.Frame, canvas *Canvas, fonts Fonts) { canvas.begin(f, fonts) }
	app.AddSystem(engine.BeforeFrame, engine.Run(begin).Named("render.canvas"))
	follow := func(_ *engine.Frame, canvas *Canvas, fonts Fonts) { canvas.useFallbacks(fonts) }
	app.AddSystem(engine.Extract, engine.Run(follow).Named("render.fonts"))
}

func (c *Canvas) begin(f *engine.Frame, fonts Fonts) {
	canvas := c.world.Canvas
	if c.wanted > 0 {
		f.Budget("canvas vertices", c.wanted, maxCanvasVertices)
		f.Budget("glyph atlas rows", canvas.Glyphs.Height(), typeset.MaxAtlasHeight)
	}
	for _, layer := range [...]*snapshot.Layer{&canvas.Game, &canvas.Tools} {
		clear(layer.Runs)
		layer.Vertices, layer.Runs = layer.Vertices[:0], layer.Runs[:0]
	}
	c.layer, c.clip, c.wanted = &canvas.Game, Rect{}, 0
	canvas.Glyphs.NextFrame()
	c.shaper.NextFrame()
	c.useFallbacks(fonts)
}

// Clip limits what is drawn from now on to an area; the zero Rect lifts the limit. It returns
// the limit that it replaces, which a system should put back before it ends.
func (c *Canvas) Clip(area Rect) (previous Rect) {
	previous, c.clip = c.clip, area
	return previous
}

func (c *Canvas) visible() Rect {
	whole := Rect{Max: c.world.Canvas.Size}
	return whole.Intersect(cmp.Or(c.clip, whole))
}

// open readies the layer for a number of vertices, and reports whether they are to be drawn.
// Those without a texture join the run before, whatever its texture.
func (c *Canvas) open(vertices int, texture asset.Handle[asset.Texture], nearest bool) bool {
	if !c.world.Wanted {
		return false
	}
	run := snapshot.Run{First: len(c.layer.Vertices), Clip: c.visible().pixels()}
	if c.wanted += vertices; c.wanted > maxCanvasVertices && c.layer == &c.world.Canvas.Game || run.Clip.Empty() {
		return false
	}
	if texture.ID != 0 {
		run.Texture.Handle, run.Nearest = texture, nearest
		if run.Texture.Value, run.Texture.Revision = asset.Get(c.assets, texture); run.Texture.Value == nil {
			return false
		}
	}
	if count := len(c.layer.Runs); count > 0 {
		last := &c.layer.Runs[count-1]
		if last.Clip == run.Clip && (texture.ID == 0 || last.Texture == run.Texture && last.Nearest == nearest) {
			return true
		}
	}
	c.layer.Runs = append(c.layer.Runs, run)
	return true
}

func packColor(c fmath.Color) [4]uint8 {
	pack := func(part float32) uint8 { return uint8(min(max(fmath.ToInt(part*255+0.5), 0), 255)) }
	return [4]uint8{pack(c.R), pack(c.G), pack(c.B), pack(c.A)}
}

func sourceOf(texture asset.Handle[asset.Texture]) snapshot.Source {
	if texture.ID == 0 {
		return snapshot.Flat
	}
	return snapshot.FromTexture
}

// Triangles draws each three vertices as a triangle, with a texture unless that is zero. Their edges are not smoothed.
func (c *Canvas) Triangles(vertices []Vertex, texture asset.Handle[asset.Texture]) {
	vertices = vertices[:len(vertices)-len(vertices)%3]
	if len(vertices) == 0 || !c.open(len(vertices), texture, false) {
		return
	}
	for _, v := range vertices {
		c.layer.Vertices = append(c.layer.Vertices, snapshot.Vertex{Position: v.Position, UV: v.UV, Color: packColor(v.Color), Source: sourceOf(texture)})
	}
}

// quad takes its corners in order round the edge.
func (c *Canvas) quad(a, b, d, e snapshot.Vertex) {
	c.layer.Vertices = append(c.layer.Vertices, a, b, d, a, d, e)
}

// Line draws a smooth line with flat ends.
func (c *Canvas) Line(from, to fmath.Vec2, width float32, color fmath.Color) {
	if !(from.Distance(to) > 0 && width > 0) || !c.open(18, asset.Handle[asset.Texture]{}, false) {
		return
	}
	along := to.Sub(from).Normalize()
	side, core := fmath.V2(-along.Y, along.X), max(width-1, 0)/2
	solid, faded := packColor(color.WithAlpha(color.A*min(width, 1))), packColor(color.WithAlpha(0))
	offsets, colors := [...]float32{-core - 1, -core, core, core + 1}, [...][4]uint8{faded, solid, solid, faded}
	at := func(end fmath.Vec2, i int) snapshot.Vertex {
		return snapshot.Vertex{Position: end.Add(side.Scale(offsets[i])), Color: colors[i]}
	}
	for i := range 3 {
		c.quad(at(from, i), at(to, i), at(to, i+1), at(from, i+1))
	}
}
