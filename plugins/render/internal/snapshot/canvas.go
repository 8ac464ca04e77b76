package snapshot

import (
	"image"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/typeset"
)

// Canvas is the flat picture over all cameras, in pixels.
type Canvas struct {
	// Size is that of the target. A driver sets it before extraction; a target of another size stretches the canvas.
	Size fmath.Vec2
	// Game is drawn first, and Tools, which holds notices and debug text, over it.
	Game, Tools Layer
	Glyphs      typeset.Atlas
}

// A Layer is a list of triangles, in drawing order.
type Layer struct {
	Vertices []Vertex
	Runs     []Run
}

// A Run is the triangles from one vertex up to the next run's.
type Run struct {
	First   int
	Clip    image.Rectangle
	Texture Ref[asset.Texture]
	Nearest bool
}

// Source is where a vertex's colour is multiplied from.
type Source int16

// The sources. The UV of a glyph is in pixels of the atlas.
const (
	Flat Source = iota
	FromGlyphs
	FromTexture
)

// SubPixels is the number of steps to a pixel in a vertex's Radius, Border and Blur.
const SubPixels = 4

// Vertex is laid out as shaders/canvas.vert reads it. Its colour is sRGB.
type Vertex struct {
	Position, UV fmath.Vec2
	Color        [4]uint8
	// Box is a corner and a size. Unless the size is zero, only the part inside the rounded box is drawn.
	Box                  [4]int16
	Radius, Border, Blur int16
	Source               Source
}
