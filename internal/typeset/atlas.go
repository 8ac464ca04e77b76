package typeset

import (
	"image"
	"image/draw"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"rengine/engine/fmath"
)

const (
	// AtlasWidth is the atlas's width in pixels.
	AtlasWidth = 2048
	// MaxAtlasHeight is a height that every Vulkan driver allows. Glyphs that find no room are not drawn.
	MaxAtlasHeight   = 4096
	firstAtlasHeight = 128

	// Small text looks evenly spaced only if glyphs can stand between pixels.
	phases       = 4
	phasedUpTo   = 32
	maxHalo      = 4 // pixels
	maxGlyphSpan = 4 // in font sizes; a larger outline is damage
)

type glyphKey struct {
	face        *font.Face
	id          font.GID
	size, phase int16
	halo        bool
}

// A Sprite is a glyph's coverage.
type Sprite struct {
	Bounds image.Rectangle // in its block
	At     image.Point     // in the atlas
}

// An Atlas holds the coverage of the glyphs in use, each drawn at the size it is shown at. Its zero value is ready.
type Atlas struct {
	// Pixels has a byte for each pixel, in rows of AtlasWidth. It only grows during a frame.
	Pixels []byte
	// Revision changes whenever Pixels do.
	Revision uint64

	sprites    map[glyphKey]Sprite
	pen        image.Point
	bottom     int
	aged       bool // it holds glyphs of earlier frames
	crowded    bool // and has run out of room with them
	rasterizer vector.Rasterizer
	coverage   []byte
}

// Height returns the number of rows in Pixels.
func (a *Atlas) Height() int { return len(a.Pixels) / AtlasWidth }

// NextFrame empties an atlas that had to grow while it held old glyphs, so that its size follows
// what one frame needs and not all that was ever shown.
func (a *Atlas) NextFrame() {
	if a.aged = !a.crowded && len(a.sprites) > 0; a.crowded {
		a.Pixels, a.sprites, a.pen, a.bottom, a.crowded = nil, nil, image.Point{}, 0, false
	}
}

// Place returns the sprite of a glyph of a block. Its Bounds may be empty.
// A halo is the glyph made a little fatter all round.
func (a *Atlas) Place(g Glyph, size int, halo bool) Sprite {
	steps := 1
	if size <= phasedUpTo {
		steps = phases
	}
	x := fmath.ToInt(fmath.Round(g.At.X * float32(steps)))
	phase := x & (steps - 1)
	key := glyphKey{g.face, g.id, int16(size), int16(phase), halo}
	sprite, known := a.sprites[key]
	if !known {
		if sprite = a.draw(key); a.sprites == nil {
			a.sprites = map[glyphKey]Sprite{}
		}
		a.sprites[key] = sprite
	}
	sprite.Bounds = sprite.Bounds.Add(image.Pt((x-phase)/steps, fmath.ToInt(fmath.Round(g.At.Y))))
	return sprite
}

func (a *Atlas) draw(key glyphKey) (sprite Sprite) {
	defer func() {
		if recover() != nil { // a damaged outline
			sprite = Sprite{}
		}
	}()
	outline, _ := key.face.GlyphDataOutline(key.id)
	scale := float32(key.size) / float32(key.face.Upem())
	place := func(p font.SegmentPoint) fmath.Vec2 { return fmath.V2(p.X*scale+float32(key.phase)/phases, -p.Y*scale) }
	bounds := boundsOf(outline.Segments, place)
	if bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > maxGlyphSpan*int(key.size) {
		return Sprite{}
	}
	reach := fmath.Clamp(float32(key.size)/14, 1, maxHalo)
	if key.halo {
		bounds = bounds.Inset(-fmath.ToInt(fmath.Ceil(reach)))
	}
	at, ok := a.reserve(bounds.Size())
	if !ok {
		return Sprite{}
	}
	corner := fmath.V2(float32(bounds.Min.X), float32(bounds.Min.Y))
	a.fill(outline.Segments, bounds.Size(), func(p font.SegmentPoint) fmath.Vec2 { return place(p).Sub(corner) })
	if key.halo {
		a.spread(at, bounds.Size(), reach)
	} else {
		for y := range bounds.Dy() {
			copy(a.Pixels[(at.Y+y)*AtlasWidth+at.X:], a.coverage[y*bounds.Dx():][:bounds.Dx()])
		}
	}
	a.Revision++
	return Sprite{bounds, at}
}

// spread stamps a.coverage into the atlas at every offset within a disc. The coverage has an empty rim that wide.
func (a *Atlas) spread(at, size image.Point, reach float32) {
	rim := fmath.ToInt(fmath.Ceil(reach))
	for offset := range (2*rim + 1) * (2*rim + 1) {
		dx, dy := offset%(2*rim+1)-rim, offset/(2*rim+1)-rim
		weight := fmath.ToInt(256 * fmath.Clamp(reach+1-fmath.V2(float32(dx), float32(dy)).Length(), 0, 1))
		for y := rim; y < size.Y-rim && weight > 0; y++ {
			row := a.Pixels[(at.Y+y+dy)*AtlasWidth+at.X+rim+dx:]
			for x, cover := range a.coverage[y*size.X+rim : (y+1)*size.X-rim] {
				row[x] = max(row[x], byte(int(cover)*weight>>8))
			}
		}
	}
}

func boundsOf(segments []font.Segment, place func(font.SegmentPoint) fmath.Vec2) image.Rectangle {
	if len(segments) == 0 {
		return image.Rectangle{}
	}
	low := place(segments[0].Args[0])
	high := low
	for i := range segments {
		for _, point := range segments[i].ArgsSlice() {
			low, high = low.Min(place(point)), high.Max(place(point))
		}
	}
	return image.Rect(fmath.ToInt(fmath.Floor(low.X)), fmath.ToInt(fmath.Floor(low.Y)), fmath.ToInt(fmath.Ceil(high.X)), fmath.ToInt(fmath.Ceil(high.Y)))
}

// fill draws an outline into a.coverage.
func (a *Atlas) fill(segments []font.Segment, size image.Point, place func(font.SegmentPoint) fmath.Vec2) {
	r := &a.rasterizer
	r.Reset(size.X, size.Y)
	r.DrawOp = draw.Src
	for _, s := range segments {
		p, q, u := place(s.Args[0]), place(s.Args[1]), place(s.Args[2])
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p.X, p.Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p.X, p.Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p.X, p.Y, q.X, q.Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p.X, p.Y, q.X, q.Y, u.X, u.Y)
		}
	}
	r.ClosePath()
	a.coverage = append(a.coverage[:0], make([]byte, size.X*size.Y)...)
	mask := &image.Alpha{Pix: a.coverage, Stride: size.X, Rect: image.Rectangle{Max: size}}
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
}

func (a *Atlas) reserve(size image.Point) (image.Point, bool) {
	if a.pen.X+size.X > AtlasWidth {
		a.pen = image.Pt(0, a.bottom)
	}
	for a.pen.Y+size.Y > a.Height() {
		if a.crowded = a.aged; a.Height() == MaxAtlasHeight {
			return image.Point{}, false
		}
		a.Pixels = append(a.Pixels, make([]byte, max(len(a.Pixels), firstAtlasHeight*AtlasWidth))...)
	}
	at := a.pen
	a.pen.X += size.X
	a.bottom = max(a.bottom, at.Y+size.Y)
	return at, true
}
