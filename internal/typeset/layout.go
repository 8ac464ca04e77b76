package typeset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	unicodebidi "golang.org/x/text/unicode/bidi"

	"rengine/engine/fmath"
)

// All fonts share these, in font sizes, so that a fallback never moves a line.
const (
	lineSpacing = 1.3
	baseline    = 1.0 // below the top of a line
)

// A setter fills a block, one paragraph after another.
type setter struct {
	*Shaper
	style    Style
	block    *Block
	backward []bool       // for each line, whether it reads from the right
	carets   []fmath.Vec2 // before each rune of the paragraph, and after the last
}

func pixels(v fixed.Int26_6) float32 { return float32(v) / 64 }

func (s *Shaper) layout(text string, style Style) *Block {
	t := setter{Shaper: s, style: style, block: &Block{FontSize: style.Size, LineHeight: fmath.Round(float32(style.Size) * lineSpacing)}}
	for start := 0; start >= 0; {
		var valid bool
		if start, valid = s.paragraph.read(text, start, style.OneLine); !valid {
			s.warn("encoding", fmt.Sprintf("the text %.60q is not valid UTF-8; each bad byte is drawn as U+FFFD", text))
		}
		t.setParagraph()
	}
	t.align()
	return t.block
}

func (t *setter) setParagraph() {
	runes := t.paragraph.runes
	t.carets = slices.Repeat([]fmath.Vec2{{Y: t.top()}}, len(runes)+1)
	if len(runes) == 0 {
		t.block.Lines, t.backward = append(t.block.Lines, Line{}), append(t.backward, false)
	} else {
		t.setLines(runes)
	}
	t.graphemes.Init(runes)
	for graphemes := t.graphemes.GraphemeIterator(); graphemes.Next(); {
		t.addStop(graphemes.Grapheme().Offset)
	}
	t.addStop(len(runes))
}

func (t *setter) top() float32 { return float32(len(t.block.Lines)) * t.block.LineHeight }

func (t *setter) addStop(index int) {
	stops, offset := &t.block.stops, t.paragraph.offsets[index]
	if len(*stops) == 0 || (*stops)[len(*stops)-1].offset < offset {
		*stops = append(*stops, stop{offset, t.carets[index]})
	}
}

func (t *setter) setLines(runes []rune) {
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: directionOf(runes), Size: fixed.I(t.style.Size)}
	t.runs = t.runs[:0]
	for _, part := range t.splitter.Split(input, &t.chain) {
		t.current = part.Face
		t.runs = append(t.runs, t.harfbuzz.Shape(part))
	}
	lines := []shaping.Line{t.runs}
	if t.style.Width > 0 {
		config := shaping.WrapConfig{Direction: input.Direction}
		if t.style.OneLine {
			dots := input
			dots.Text, dots.RunEnd, dots.Face = []rune{'…'}, 1, t.chain.ResolveFace('…')
			config.TruncateAfterLines, config.Truncator, config.BreakPolicy = 1, t.harfbuzz.Shape(dots), shaping.Always
		}
		lines, _ = t.wrapper.WrapParagraph(config, t.style.Width, runes, shaping.NewSliceIterator(t.runs))
	}
	levels := t.levelsOf(runes, input.Direction)
	for _, line := range lines {
		reorder(line, levels)
		t.setLine(line)
		t.backward = append(t.backward, input.Direction == di.DirectionRTL)
	}
}

// directionOf returns the direction of the first letter that has one.
func directionOf(runes []rune) di.Direction {
	for _, r := range runes {
		switch properties, _ := unicodebidi.LookupRune(r); properties.Class() {
		case unicodebidi.L:
			return di.DirectionLTR
		case unicodebidi.R, unicodebidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

// levelsOf returns each rune's depth of embedding, which is odd where it reads from the right.
func (t *setter) levelsOf(runes []rune, direction di.Direction) []bidi.Level {
	base := bidi.LeftToRight
	if direction == di.DirectionRTL {
		base = bidi.RightToLeft
	}
	levels, runs := make([]bidi.Level, len(runes)), t.levels.Segment(runes, base)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for j := run.Start; j < run.End; j++ {
			levels[j] = run.Level
		}
	}
	return levels
}

// reorder puts a line's runs in the order they are seen in, by rule L2 of Unicode's bidirectional
// algorithm. The library's own order knows two levels, and so misplaces a number inside Arabic inside English.
func reorder(line shaping.Line, levels []bidi.Level) {
	levelOf := func(i int) bidi.Level { return levels[min(line[i].Runes.Offset, len(levels)-1)] }
	var deepest bidi.Level
	for i := range line {
		deepest = max(deepest, levelOf(i))
	}
	for level := deepest; level > 0; level-- {
		for start := 0; start < len(line); start++ {
			end := start
			for end < len(line) && levelOf(end) >= level {
				end++
			}
			slices.Reverse(line[start:end])
			start = end
		}
	}
}

func (t *setter) setLine(runs shaping.Line) {
	var line Line
	top := t.top()
	ground := top + fmath.Round(baseline*float32(t.style.Size))
	for _, run := range runs {
		for glyphs := run.Glyphs; len(glyphs) > 0; {
			cluster, left := glyphs[:min(max(glyphs[0].GlyphsCount(), 1), len(glyphs))], line.Width
			for _, g := range cluster {
				if g.GlyphID == 0 {
					t.warnMissing(g.TextIndex())
				}
				if g.Width != 0 {
					line.Glyphs = append(line.Glyphs, Glyph{run.Face, g.GlyphID, fmath.V2(line.Width+pixels(g.XOffset), ground-pixels(g.YOffset))})
				}
				line.Width += pixels(g.Advance)
			}
			from, to := fmath.V2(left, top), fmath.V2(line.Width, top)
			if run.Direction == di.DirectionRTL {
				from, to = to, from
			}
			t.setCarets(cluster[0], from, to)
			glyphs = glyphs[len(cluster):]
		}
	}
	t.block.Lines = append(t.block.Lines, line)
}

// setCarets shares a cluster's width among its runes, so that a caret can stand inside a ligature.
func (t *setter) setCarets(g shaping.Glyph, from, to fmath.Vec2) {
	first, count, last := g.TextIndex(), g.RunesCount(), len(t.carets)-1
	for i := 0; i < count && first+i < last; i++ {
		t.carets[first+i] = fmath.V2(fmath.Lerp(from.X, to.X, float32(i)/float32(count)), from.Y)
	}
	if first+count == last {
		t.carets[last] = to
	}
}

func (t *setter) warnMissing(index int) {
	r := t.paragraph.runes[min(index, len(t.paragraph.runes)-1)]
	t.warn(language.LookupScript(r).String(), fmt.Sprintf("no font has %#U, so a box is drawn; add one that does to render.Fonts", r))
}

func (t *setter) align() {
	b := t.block
	for _, line := range b.Lines {
		b.Size.X = max(b.Size.X, fmath.Ceil(line.Width))
	}
	b.Size.Y, b.RightToLeft = t.top(), t.backward[0]
	shifts := make([]float32, len(b.Lines))
	for i, line := range b.Lines {
		share := t.style.Align
		if t.backward[i] {
			share = cmp.Or(share, 1)
		}
		shifts[i] = fmath.Round((b.Size.X - line.Width) * share)
		for j := range line.Glyphs {
			line.Glyphs[j].At.X += shifts[i]
		}
	}
	for i := range b.stops {
		at := &b.stops[i].at
		at.X += shifts[min(fmath.ToInt(at.Y/b.LineHeight), len(shifts)-1)]
	}
}
