package render

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/typeset"
	"rengine/plugins/render/internal/snapshot"
)

// Font is one of the built-in Go fonts.
type Font uint8

// The fonts. They cover Latin, Greek and Cyrillic.
const (
	Regular Font = iota
	Bold
	Mono
)

// Typeface is a TrueType or OpenType font of the project, as an asset.
type Typeface struct{ font *typeset.Font }

// ParseTypeface reads the bytes of a .ttf, .otf or .ttc file, for asset.Add. Files under assets/ need only a handle.
func ParseTypeface(data []byte) (*Typeface, error) {
	font, err := typeset.Parse(data)
	if err != nil {
		return nil, err
	}
	return &Typeface{font}, nil
}

// Fonts is a presentation resource.
type Fonts struct {
	// Fallbacks are tried in order for each character that a text's own font lacks.
	Fallbacks []asset.Handle[Typeface]
}

// TextStyle is how text is laid out. Lengths are in pixels.
type TextStyle struct {
	// Typeface is used where it has the character, and Font elsewhere.
	Typeface asset.Handle[Typeface]
	Font     Font
	Size     float32 // up to 400; 16 if it is zero
	// Width, unless it is zero, is where lines break.
	Width float32
	// OneLine ends the text with an ellipsis at Width, in place of breaking it.
	OneLine bool
	// Align places short lines among longer ones: 0 at the side where reading starts, 0.5 centred, 1 on the right.
	Align float32
}

// A TextBlock is text that [Canvas.Layout] has shaped and broken into lines.
// Its places are in pixels from its top left corner, and its offsets count bytes of the text.
type TextBlock struct{ block *typeset.Block }

// Size returns the width of the longest line, and the height of them all.
func (t TextBlock) Size() fmath.Vec2 { return t.block.Size }

// RightToLeft reports whether the text reads from the right, going by its first letter.
func (t TextBlock) RightToLeft() bool { return t.block.RightToLeft }

// Caret returns the top of a caret that stands before an offset.
func (t TextBlock) Caret(offset int) fmath.Vec2 { return t.block.Caret(offset) }

// Offset returns the offset of the caret that is nearest to a point.
func (t TextBlock) Offset(point fmath.Vec2) int { return t.block.Offset(point) }

// Step returns the offset some characters after another, or before it if they are negative.
// A letter with its accents is one character.
func (t TextBlock) Step(offset, characters int) int { return t.block.Step(offset, characters) }

// font waits for a font that is loading, since text would jump, and boxes flash, as it arrived. It returns nil for one that failed.
func (c *Canvas) font(handle asset.Handle[Typeface]) *typeset.Font {
	if handle.ID == 0 {
		return nil
	}
	typeface, _ := asset.Get(c.assets, handle)
	if typeface == nil {
		if typeface, _ = asset.Wait(c.assets, handle); typeface == nil {
			return nil
		}
	}
	return typeface.font
}

func (c *Canvas) useFallbacks(fonts Fonts) {
	c.fallbacks = c.fallbacks[:0]
	for _, handle := range fonts.Fallbacks {
		c.fallbacks = append(c.fallbacks, c.font(handle))
	}
	c.shaper.SetFallbacks(c.fallbacks)
}

// Layout shapes text, in any script and direction. Nothing in it is markup: a line break breaks the line,
// other control characters are left out, and a bad byte or a character that no font has is a box, with
// one warning. Only its first 32 KiB count. Text that was laid out lately costs a look-up.
func (c *Canvas) Layout(text string, style TextStyle) TextBlock {
	base := typeset.Regular
	switch style.Font {
	case Bold:
		base = typeset.Bold
	case Mono:
		base = typeset.Mono
	}
	return TextBlock{c.shaper.Layout(text, typeset.Style{
		Font: c.font(style.Typeface), Base: base(), Size: fmath.ToInt(positiveOr(style.Size, 16) + 0.5),
		Width: fmath.ToInt(fmath.Ceil(style.Width)), OneLine: style.OneLine, Align: min(positiveOr(style.Align, 0), 1),
	})}
}

// Text draws a block with its top left corner at a place. Glyphs are drawn at the size they are shown at, so they are sharp.
func (c *Canvas) Text(text TextBlock, corner fmath.Vec2, color fmath.Color) {
	c.glyphs(text.block, corner, color, false)
}

// Halo is Text with fatter letters. Drawn under the text in a dark colour, it lets that be read on any picture.
func (c *Canvas) Halo(text TextBlock, corner fmath.Vec2, color fmath.Color) {
	c.glyphs(text.block, corner, color, true)
}

func (c *Canvas) glyphs(block *typeset.Block, corner fmath.Vec2, color fmath.Color, halo bool) {
	visible := c.visible()
	v := snapshot.Vertex{Color: packColor(color), Source: snapshot.FromGlyphs}
	whole := fmath.V2(fmath.Round(corner.X), fmath.Round(corner.Y))
	near := visible.Inset(-2 * block.LineHeight).Move(whole.Neg())
	at := func(x, y, u, w int) snapshot.Vertex {
		v.Position, v.UV = whole.Add(fmath.V2(float32(x), float32(y))), fmath.V2(float32(u), float32(w))
		return v
	}
	for i, line := range block.Lines {
		top := float32(i) * block.LineHeight
		if len(line.Glyphs) == 0 || top < near.Min.Y || top > near.Max.Y || !c.open(6*len(line.Glyphs), asset.Handle[asset.Texture]{}, false) {
			continue
		}
		for _, glyph := range line.Glyphs {
			if !near.Contains(glyph.At) {
				continue
			}
			sprite := c.world.Canvas.Glyphs.Place(glyph, block.FontSize, halo)
			if b, from := sprite.Bounds, sprite.At; !b.Empty() {
				to := from.Add(b.Size())
				c.quad(at(b.Min.X, b.Min.Y, from.X, from.Y), at(b.Max.X, b.Min.Y, to.X, from.Y), at(b.Max.X, b.Max.Y, to.X, to.Y), at(b.Min.X, b.Max.Y, from.X, to.Y))
			}
		}
	}
}
