package typeset

import (
	"unicode"
	"unicode/utf8"
)

const (
	// MaxText is the number of bytes of one text that are laid out. An ellipsis stands for the rest.
	MaxText = 32 << 10
	// maxMarks bounds the accents on one letter, so that a player's name cannot climb out of its box.
	maxMarks = 4
	tabWidth = 4
)

// A paragraph is the characters between two line breaks, made safe to shape.
type paragraph struct {
	runes []rune
	// offsets holds the byte at which each rune began in the text, and then the paragraph's end.
	offsets []int
}

// read takes the paragraph that begins at a byte of text. It returns where the next begins, or -1,
// and whether the paragraph was valid UTF-8. With oneLine, line breaks are spaces.
func (p *paragraph) read(text string, start int, oneLine bool) (next int, valid bool) {
	p.runes, p.offsets, valid = p.runes[:0], p.offsets[:0], true
	marks := 0
	for at, size := start, 0; at < len(text); at += size {
		var r rune
		r, size = utf8.DecodeRuneInString(text[at:])
		valid = valid && (r != utf8.RuneError || size > 1)
		if marks++; r < 0x300 || !unicode.In(r, unicode.Mn, unicode.Me) {
			marks = 0
		}
		breaks := r == '\n' || r == '\u2028' || r == '\u2029'
		switch {
		case at >= MaxText:
			p.add('…', at)
			size = len(text) - at
		case breaks && !oneLine:
			p.offsets = append(p.offsets, at)
			return at + size, valid
		case breaks:
			p.add(' ', at)
		case r == '\t':
			for range tabWidth {
				p.add(' ', at)
			}
		case !unicode.IsControl(r) && r != '\ufeff' && marks <= maxMarks:
			p.add(r, at)
		}
	}
	p.offsets = append(p.offsets, len(text))
	return -1, valid
}

func (p *paragraph) add(r rune, offset int) {
	p.runes, p.offsets = append(p.runes, r), append(p.offsets, offset)
}
