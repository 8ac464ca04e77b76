package overlay

import (
	"strings"
	"testing"

	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

var screen = fmath.V2(1280, 720)

func extent(quads []Quad) (low, high fmath.Vec2) {
	low = screen
	for _, q := range quads {
		low, high = low.Min(q.Corner), high.Max(q.Corner.Add(q.Size))
	}
	return low, high
}

func TestLongTextWrapsInsideTheScreenAndLosesNothing(t *testing.T) {
	text := strings.Repeat("word ", 90) + "\r\n" + strings.Repeat("x", 300)
	for _, anchor := range []fmath.Vec2{{}, {X: 0.5, Y: 0.5}, {X: 1, Y: 1}} {
		var l Layout
		l.Build(&snapshot.World{Labels: []snapshot.Label{{Text: text, Size: 28, Anchor: anchor, Background: fmath.Hex(0)}}}, screen, nil)
		if want := 1 + 4*90 + 300; len(l.Quads) != want {
			t.Errorf("got %d quads, want %d", len(l.Quads), want)
		}
		low, high := extent(l.Quads)
		if low.X < 0 || low.Y < 0 || high.X > screen.X || high.Y > screen.Y {
			t.Errorf("anchored at %v, the text runs from %v to %v", anchor, low, high)
		}
		if along := low.Y / (screen.Y - (high.Y - low.Y)); fmath.Abs(along-anchor.Y) > 0.1 {
			t.Errorf("anchored at %v, the text is %v of the way down", anchor, along)
		}
	}
}

func TestEveryNoticeGetsRoom(t *testing.T) {
	var l Layout
	l.Build(&snapshot.World{Notices: []string{strings.Repeat("error\n", 500), "second"}}, screen, nil)
	if _, high := extent(l.Quads); high.Y > screen.Y || l.lines[0].text != "second" {
		t.Errorf("the notices end at %v, with %q", high.Y, l.lines[0].text)
	}
}

func TestTheAtlasGrowsForOneFrameButNotForHistory(t *testing.T) {
	var l Layout
	label := snapshot.Label{Text: "ABCDEFGHIJKLMNOP", Background: fmath.Hex(0)}
	for label.Size = 20; label.Size < 80; label.Size++ {
		l.Build(&snapshot.World{Labels: []snapshot.Label{label}}, screen, nil)
	}
	if side := l.Atlas.Image.Rect.Dx(); side != firstAtlasSide {
		t.Errorf("a growing label took the atlas to %d", side)
	}
	label.Size = 250
	l.Build(&snapshot.World{Labels: []snapshot.Label{label}}, fmath.V2(4000, 720), nil)
	if len(l.Quads) != 1+len(label.Text) || l.Atlas.Image.Rect.Dx() == firstAtlasSide {
		t.Errorf("got %d quads from an atlas of %v", len(l.Quads), l.Atlas.Image.Rect)
	}
}
