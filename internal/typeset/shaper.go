package typeset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
)

const (
	// MaxSize is the largest size of a font, in pixels.
	MaxSize = 400
	// blockFrames is how long a block is sure to be remembered after its last use.
	blockFrames = 30
	maxWarnings = 32
)

// Style is how a text is laid out.
type Style struct {
	// Font is tried first for each character, then the shaper's fallbacks, then Base. If it is nil, Base is tried first.
	Font, Base *Font
	Size       int     // in pixels
	Width      int     // at which lines break; 0 for none
	OneLine    bool    // end with an ellipsis at Width
	Align      float32 // of lines in the block: 0 where they begin to be read, 0.5 centred, 1 on the right
}

type blockKey struct {
	text string
	Style
}

// A Shaper lays text out, and remembers what it laid out lately. Its zero value is ready.
// It is for one goroutine at a time.
type Shaper struct {
	// Warn is told once of each kind of text that cannot be shown as it was meant. It may be nil.
	Warn func(message string)

	fallbacks     []*Font
	recent, older map[blockKey]*Block
	frames        int
	faces         map[*Font]*font.Face // nil for one that broke
	warned        []string
	scratch
}

// scratch is what one layout needs, kept for its memory.
type scratch struct {
	paragraph paragraph
	chain     chain
	levels    bidi.Paragraph
	splitter  shaping.Segmenter
	harfbuzz  shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	graphemes segmenter.Segmenter
	runs      []shaping.Output
	current   *font.Face // being shaped, and so to blame for a panic
}

// A chain is the faces that may draw a character, in order of preference.
type chain []*font.Face

// ResolveFace returns the first face that has a character, or else the last, whose box shows that none has.
func (c *chain) ResolveFace(r rune) *font.Face {
	for _, face := range *c {
		if _, has := face.NominalGlyph(r); has {
			return face
		}
	}
	return (*c)[len(*c)-1]
}

// SetFallbacks names the fonts for the characters that a style's own lacks.
func (s *Shaper) SetFallbacks(fonts []*Font) {
	if !slices.Equal(fonts, s.fallbacks) {
		s.fallbacks, s.recent, s.older = slices.Clone(fonts), nil, nil
	}
}

// NextFrame lets go of the blocks that have not been used for a while.
func (s *Shaper) NextFrame() {
	if s.frames++; s.frames%blockFrames == 0 {
		clear(s.older)
		s.recent, s.older = s.older, s.recent
	}
}

// Layout returns the block of a text. It allocates only for a text or style that it has not seen lately.
func (s *Shaper) Layout(text string, style Style) *Block {
	style.Size, style.Width = min(max(style.Size, 1), MaxSize), min(max(style.Width, 0), 1<<20)
	if style.Width > 0 {
		unbounded := style
		unbounded.Width = 0
		if block := s.Layout(text, unbounded); block.Size.X <= float32(style.Width) {
			return block
		}
	}
	key := blockKey{text, style}
	block := s.recent[key]
	if block != nil {
		return block
	}
	for block = s.older[key]; block == nil; {
		block = s.try(text, style)
	}
	if s.recent == nil {
		s.recent = map[blockKey]*Block{}
	}
	s.recent[key] = block
	return block
}

// try returns nil if a font turned out to be damaged, which is then left out for good.
func (s *Shaper) try(text string, style Style) *Block {
	s.chain, s.current = s.chain[:0], nil
	for _, f := range slices.Concat([]*Font{cmp.Or(style.Font, style.Base)}, s.fallbacks, []*Font{style.Base}) {
		if face := s.face(f); face != nil {
			s.chain = append(s.chain, face)
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			s.discard(s.faces[style.Base], cause)
		}
	}()
	return s.layout(text, style)
}

// discard blames the face that was being shaped, or else the first that is not built in.
func (s *Shaper) discard(base *font.Face, cause any) {
	suspects := slices.DeleteFunc(append(chain{s.current}, s.chain...), func(face *font.Face) bool { return face == nil || face == base })
	if len(suspects) == 0 {
		panic(cause)
	}
	for f, face := range s.faces {
		if face == suspects[0] {
			s.faces[f] = nil
		}
	}
	s.scratch = scratch{}
	s.warn("damaged", fmt.Sprintf("a font is damaged, and the built-in one stands in for it: %v", cause))
}

func (s *Shaper) face(f *Font) *font.Face {
	face, known := s.faces[f]
	if !known && f != nil {
		if s.faces == nil {
			s.faces = map[*Font]*font.Face{}
		}
		face = font.NewFace(f.parsed)
		s.faces[f] = face
	}
	return face
}

func (s *Shaper) warn(kind, message string) {
	if s.Warn != nil && len(s.warned) < maxWarnings && !slices.Contains(s.warned, kind) {
		s.warned = append(s.warned, kind)
		s.Warn(message)
	}
}
