package overlay

import (
	"strings"
	"unicode"

	"rengine/engine/fmath"
)

type line struct {
	text  string
	width float32
}

func lineHeight(s style) float32 { return fmath.Round(float32(s.size) * lineSpacing) }

// shown returns what a character draws: a tab is a wide space, and controls are nothing.
func (l *Layout) shown(s style, character rune) glyph {
	switch {
	case character == '\t':
		return glyph{advance: 4 * l.Atlas.glyph(s, ' ').advance}
	case unicode.IsControl(character), character == '\ufeff':
		return glyph{}
	}
	return l.Atlas.glyph(s, character)
}

// wrap breaks text into l.lines and returns the size of the block.
func (l *Layout) wrap(text string, s style, width float32) fmath.Vec2 {
	l.lines = l.lines[:0]
	var widest float32
	for paragraph := range strings.SplitSeq(strings.TrimRight(text, "\r\n"), "\n") {
		for more := true; more; more = paragraph != "" {
			var next line
			next, paragraph = l.breakLine(paragraph, s, width)
			l.lines = append(l.lines, next)
			widest = max(widest, next.width)
		}
	}
	return fmath.V2(widest, float32(len(l.lines))*lineHeight(s))
}

// breakLine cuts at the last space that fits, or else within the word.
func (l *Layout) breakLine(text string, s style, width float32) (first line, rest string) {
	var pen float32
	for i, character := range text {
		if character == ' ' && i > 0 {
			first = line{text[:i], pen}
		}
		advance := l.shown(s, character).advance
		if pen+advance > width && i > 0 {
			if first.text == "" {
				return line{text[:i], pen}, text[i:]
			}
			return first, text[len(first.text)+1:]
		}
		pen += advance
	}
	return line{text, pen}, ""
}

// write emits l.lines in a block of a width. align is 0 for left, 0.5 for centred, 1 for right.
func (l *Layout) write(s style, corner fmath.Vec2, width, align float32, color fmath.Color) {
	for i, line := range l.lines {
		top := corner.Y + float32(i)*lineHeight(s)
		if top > l.size.Y || top+lineHeight(s) < 0 {
			continue
		}
		pen := fmath.V2(fmath.Round(corner.X+(width-line.width)*align), top+baseline*float32(s.size))
		for _, character := range line.text {
			g := l.shown(s, character)
			if !g.bounds.Empty() {
				l.Quads = append(l.Quads, Quad{
					Corner: snap(pen).Add(fmath.V2(float32(g.bounds.Min.X), float32(g.bounds.Min.Y))),
					Size:   fmath.V2(float32(g.bounds.Dx()), float32(g.bounds.Dy())),
					Atlas:  fmath.V2(float32(g.at.X), float32(g.at.Y)),
					Color:  color,
				})
			}
			pen.X += g.advance
		}
	}
}
