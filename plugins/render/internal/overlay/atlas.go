package overlay

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"rengine/plugins/render/internal/snapshot"
)

const (
	firstAtlasSide = 512
	maxAtlasSide   = 4096 // every Vulkan driver allows this
	maxPixelSize   = 400
)

// A style is a font at a size in pixels. Glyphs are drawn for each style and never scaled.
type style struct {
	font snapshot.Font
	size int32
}

type glyphKey struct {
	style
	character rune
}

type glyph struct {
	bounds  image.Rectangle // from the pen, on the baseline
	at      image.Point     // in the atlas
	advance float32
}

// An Atlas holds the coverage of every glyph in use, in rows.
type Atlas struct {
	Image *image.Alpha
	// Changed is set when Image is. Whoever uploads it clears it.
	Changed bool

	fonts  [3]*opentype.Font
	faces  map[style]font.Face
	glyphs map[glyphKey]glyph
	pen    image.Point
	bottom int
	full   bool
}

func (a *Atlas) reset(side int) {
	*a = Atlas{
		Image: image.NewAlpha(image.Rect(0, 0, side, side)), Changed: true,
		fonts: a.fonts, faces: map[style]font.Face{}, glyphs: map[glyphKey]glyph{},
	}
}

func (a *Atlas) face(s style) font.Face {
	if face, ok := a.faces[s]; ok {
		return face
	}
	var err error
	if a.fonts[s.font] == nil {
		a.fonts[s.font], err = opentype.Parse([][]byte{gomedium.TTF, gobold.TTF, gomono.TTF}[s.font])
	}
	if err == nil {
		a.faces[s], err = opentype.NewFace(a.fonts[s.font], &opentype.FaceOptions{Size: float64(s.size), DPI: 72})
	}
	if err != nil {
		panic("overlay: a built-in font is broken: " + err.Error())
	}
	return a.faces[s]
}

// glyph draws a character on first use. One that the font lacks is a box.
func (a *Atlas) glyph(s style, character rune) glyph {
	key := glyphKey{s, character}
	if g, ok := a.glyphs[key]; ok {
		return g
	}
	bounds, mask, maskAt, advance, _ := a.face(s).Glyph(fixed.Point26_6{}, character)
	g := glyph{advance: float32(advance) / 64}
	if at, ok := a.reserve(bounds.Size()); ok && mask != nil {
		g.bounds, g.at = bounds, at
		draw.Draw(a.Image, image.Rectangle{at, at.Add(bounds.Size())}, mask, maskAt, draw.Src)
		a.Changed = true
	}
	a.glyphs[key] = g
	return g
}

func (a *Atlas) reserve(size image.Point) (image.Point, bool) {
	side := a.Image.Rect.Dx()
	if a.pen.X+size.X > side {
		a.pen = image.Pt(0, a.bottom)
	}
	if a.pen.Y+size.Y > side || size.X > side {
		a.full = true
		return image.Point{}, false
	}
	at := a.pen
	a.pen.X += size.X + 1
	a.bottom = max(a.bottom, at.Y+size.Y+1)
	return at, true
}
