package typeset

import (
	"encoding/binary"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gomono"
	"pgregory.net/rapid"

	"rengine/engine/fmath"
	"rengine/internal/testenv"
)

// worldly returns a shaper that can fall back on Arabic and Hebrew, and what it warned of.
func worldly(t *testing.T) (*Shaper, *[]string) {
	data, err := os.ReadFile(testenv.WorldFont(t))
	if err != nil {
		t.Fatal(err)
	}
	font, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	var warnings []string
	s := &Shaper{Warn: func(message string) { warnings = append(warnings, message) }}
	s.SetFallbacks([]*Font{font})
	return s, &warnings
}

func plain() Style { return Style{Base: Regular(), Size: 20} }

func glyphCount(b *Block) (count int) {
	for _, line := range b.Lines {
		count += len(line.Glyphs)
	}
	return count
}

// seen spells a line's glyphs from left to right, for a text whose characters each have their own.
func seen(line Line, text string) string {
	var spelled []rune
	for _, g := range line.Glyphs {
		for _, r := range text {
			if id, _ := g.face.NominalGlyph(r); id == g.id {
				spelled = append(spelled, r)
				break
			}
		}
	}
	return string(spelled)
}

func TestRightToLeftTextIsSeenInUnicodesOrder(t *testing.T) {
	s, warnings := worldly(t)
	for text, want := range map[string]string{
		"אבג":            "גבא",
		"ab אב גד cd":    "abדגבאcd",
		"אב ab cd גד!":   "!דגabcdבא",
		"ab אב 12 גד cd": "abדג12באcd", // a number two levels deep
	} {
		if got := seen(s.Layout(text, plain()).Lines[0], text); got != want {
			t.Errorf("%+q is seen as %+q, want %+q", text, got, want)
		}
	}
	if block := s.Layout("אבג", plain()); block.Caret(0).X <= block.Caret(6).X {
		t.Errorf("the caret starts at %v and ends at %v", block.Caret(0), block.Caret(6))
	}
	if len(*warnings) > 0 {
		t.Errorf("warned of %q", *warnings)
	}
}

func TestAFallbackDrawsOnlyWhatTheFontLacks(t *testing.T) {
	s, _ := worldly(t)
	glyphs := s.Layout("aא", plain()).Lines[0].Glyphs
	if glyphs[0].face.Font != Regular().parsed || glyphs[1].face.Font != s.fallbacks[0].parsed {
		t.Error("a letter is from the wrong font")
	}
}

func TestArabicLettersJoin(t *testing.T) {
	s, _ := worldly(t)
	glyphs := s.Layout("ببب", plain()).Lines[0].Glyphs
	// Unicode's presentation forms name the final, medial and initial shapes.
	for i, form := range []rune{0xfe90, 0xfe92, 0xfe91} {
		if want, _ := glyphs[i].face.NominalGlyph(form); glyphs[i].id != want {
			t.Errorf("glyph %d is %d, want %d", i, glyphs[i].id, want)
		}
	}
}

func TestLinesBreakBetweenWordsAndBetweenIdeographs(t *testing.T) {
	var s Shaper
	style := Style{Base: Mono(), Size: 20, Width: 100} // eight characters
	var got []string
	for _, line := range s.Layout("one two three-four\r\n\nfivefivefive", style).Lines {
		got = append(got, seen(line, "onetwhrfuiv-"))
	}
	if want := []string{"onetwo", "three-", "four", "", "fivefive", "five"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if block := s.Layout("ab 日本語の文章です", style); len(block.Lines[0].Glyphs) != 7 {
		t.Errorf("the first line of Japanese has %d glyphs, want 7", len(block.Lines[0].Glyphs))
	}
	style.OneLine = true
	if block := s.Layout("one\ntwo three", style); len(block.Lines) != 1 || seen(block.Lines[0], "onetwhr…") != "onetwo…" {
		t.Errorf("one line is %q", seen(block.Lines[0], "onetwhr…"))
	}
}

func TestOddTextIsShownWithOneWarningEach(t *testing.T) {
	s, warnings := worldly(t)
	for text, want := range map[string]int{"a\xffb": 3, "\xc3(": 2, "日本": 2, "語": 1, "a\x00\x1b\ufeffb": 2, "%s<b>{0}": 8, "x" + strings.Repeat("\u0301", 500): 1 + maxMarks} {
		if got := glyphCount(s.Layout(text, plain())); got != want {
			t.Errorf("%.20q has %d glyphs, want %d", text, got, want)
		}
	}
	if all := strings.Join(*warnings, "\n"); len(*warnings) != 2 || !strings.Contains(all, "UTF-8") || !strings.Contains(all, "render.Fonts") {
		t.Errorf("warned of:\n%s", all)
	}
	if got := glyphCount(s.Layout(strings.Repeat("x", 10*MaxText), plain())); got != MaxText+1 {
		t.Errorf("a long text has %d glyphs", got)
	}
}

func TestAnyTextFitsItsWidthAndItsCaretsCanBeWalked(t *testing.T) {
	s, _ := worldly(t)
	pieces := []string{"a", "fi", "word", " ", "\n", "\r\n", "\t", "אב", "سلام", "12", "e\u0301", "日", "\xff", "\u202e", "\u2066", "👩‍👧", "\x00"}
	rapid.Check(t, func(t *rapid.T) {
		text, style := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), ""), plain()
		style.Width, style.OneLine = rapid.IntRange(60, 300).Draw(t, "width"), rapid.Bool().Draw(t, "one line")
		block := s.Layout(text, style)
		if slack := float32(style.Size); block.Size.X > float32(style.Width)+slack || style.OneLine && len(block.Lines) != 1 {
			t.Fatalf("the block is %v, in %d lines", block.Size, len(block.Lines))
		}
		for offset := block.Step(0, 0); offset < len(text); {
			next := block.Step(offset, 1)
			if next <= offset || block.Step(next, -1) != offset || next < len(text) && !utf8.RuneStart(text[next]) {
				t.Fatalf("a step from %d leads to %d", offset, next)
			}
			if at := block.Caret(offset); block.Caret(block.Offset(at.Add(fmath.V2(0, 1)))) != at {
				t.Fatalf("a click at the caret of %d lands elsewhere", offset)
			}
			offset = next
		}
	})
}

func TestALayoutIsRememberedOnlyWhileItIsUsed(t *testing.T) {
	var s Shaper
	s.Layout("old", plain())
	for range 2 * blockFrames {
		s.NextFrame()
		s.Layout("steady", plain())
	}
	if n := testing.AllocsPerRun(10, func() { s.Layout("steady", plain()) }); n != 0 || len(s.recent)+len(s.older) > 2 {
		t.Errorf("%v allocations, and %d blocks kept", n, len(s.recent)+len(s.older))
	}
}

func TestTheAtlasGrowsForOneFrameButNotForHistory(t *testing.T) {
	var s Shaper
	var a Atlas
	show := func(size int) (drawn int) {
		a.NextFrame()
		for _, g := range s.Layout("ABCDEFGHIJKLMNOP", Style{Base: Bold(), Size: size}).Lines[0].Glyphs {
			if !a.Place(g, size, false).Bounds.Empty() {
				drawn++
			}
		}
		return drawn
	}
	for size := 10; size < 120; size++ {
		if drawn := show(size); drawn != 16 || a.Height() > 2*firstAtlasHeight {
			t.Fatalf("at size %d, %d glyphs are in an atlas %d high", size, drawn, a.Height())
		}
	}
	if drawn := show(MaxSize); drawn != 16 {
		t.Errorf("%d large glyphs are drawn", drawn)
	}
}

func TestABadFontSaysWhy(t *testing.T) {
	greedy := slices.Clone(gomono.TTF)
	binary.BigEndian.PutUint32(greedy[12+12:], 0xfffffff0)
	for want, files := range map[string][][]byte{
		"cut off":        {nil, gomono.TTF[:100], gomono.TTF[:len(gomono.TTF)/2], greedy},
		"not a TrueType": {[]byte(strings.Repeat("<html>", 50))},
		"web font":       {[]byte("wOF2" + strings.Repeat("\x00", 50))},
	} {
		for _, data := range files {
			if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("a file of %d bytes: got %v, want %q", len(data), err, want)
			}
		}
	}
}

func TestAFontThatFailsWhileShapingGivesWayToTheBuiltInOne(t *testing.T) {
	s, warnings := worldly(t)
	damaged, style := *Mono().parsed, plain()
	damaged.Cmap, style.Font = nil, &Font{&damaged}
	for _, text := range []string{"first", "second"} {
		if glyphs := s.Layout(text, style).Lines[0].Glyphs; len(glyphs) < 4 || len(*warnings) != 1 || !strings.Contains((*warnings)[0], "damaged") {
			t.Errorf("%d glyphs, and the warnings %q", len(glyphs), *warnings)
		}
	}
}

// FuzzDamagedFont overwrites a stretch of a real font, since random bytes would not pass for one.
func FuzzDamagedFont(f *testing.F) {
	for at := uint32(4); at < 40000; at = at*3/2 + 1 {
		f.Add(at, []byte("\xff\xff\xff\x7f\x00\x00"), "Hamburg ǅ é")
	}
	f.Fuzz(func(t *testing.T, at uint32, damage []byte, text string) {
		data := slices.Clone(gomono.TTF)
		copy(data[int(at)%len(data):], damage)
		font, err := Parse(data)
		if err != nil {
			return
		}
		var s Shaper
		var a Atlas
		for _, line := range s.Layout(text, Style{Font: font, Base: Regular(), Size: 14, Width: 50}).Lines {
			for _, g := range line.Glyphs {
				if sprite := a.Place(g, 14, at%2 == 0); sprite.At.Y+sprite.Bounds.Dy() > a.Height() {
					t.Fatalf("the sprite %v is outside the atlas", sprite)
				}
			}
		}
	})
}
