package typeset

import (
	"slices"

	"github.com/go-text/typesetting/font"

	"rengine/engine/fmath"
)

// A Block is text that is laid out, in pixels from its top left corner. It never changes.
type Block struct {
	Size       fmath.Vec2
	Lines      []Line
	LineHeight float32
	FontSize   int
	// RightToLeft is the direction of the first paragraph.
	RightToLeft bool
	// stops are the places between characters where a caret can stand, by rising offset.
	stops []stop
}

// A Line is glyphs on one baseline.
type Line struct {
	Glyphs []Glyph
	Width  float32
}

// A Glyph is a shape of a font, and where its origin lies.
type Glyph struct {
	face *font.Face
	id   font.GID
	At   fmath.Vec2
}

type stop struct {
	offset int // in bytes
	at     fmath.Vec2
}

// Caret returns the top of a caret that stands before the byte at offset.
func (b *Block) Caret(offset int) fmath.Vec2 { return b.stops[b.stopAt(offset)].at }

func (b *Block) stopAt(offset int) int {
	i, _ := slices.BinarySearchFunc(b.stops, offset, func(s stop, offset int) int { return s.offset - offset })
	return min(i, len(b.stops)-1)
}

// Step returns the offset that lies a number of characters, as a reader counts them, after another.
func (b *Block) Step(offset, characters int) int {
	return b.stops[min(max(b.stopAt(offset)+characters, 0), len(b.stops)-1)].offset
}

// Offset returns the offset of the caret that is nearest to a point.
func (b *Block) Offset(point fmath.Vec2) int {
	row := fmath.Clamp(fmath.Floor(point.Y/b.LineHeight), 0, float32(len(b.Lines)-1)) * b.LineHeight
	best, least := 0, float32(-1)
	for _, s := range b.stops {
		if distance := fmath.Abs(s.at.X - point.X); s.at.Y == row && (least < 0 || distance < least) {
			best, least = s.offset, distance
		}
	}
	return best
}
