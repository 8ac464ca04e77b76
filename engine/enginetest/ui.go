package enginetest

import (
	"slices"

	"rengine/engine"
	"rengine/plugins/ui"
)

// uiFrames is enough for a press to be handled, and for what it changes to be laid out.
const uiFrames = 3

// Texts runs a frame, and returns the texts that plugins/ui shows in it, in drawing order.
func (g *Game) Texts() (texts []string) {
	g.t.Helper()
	for _, shown := range g.shown() {
		texts = append(texts, shown.Text)
	}
	return texts
}

func (g *Game) shown() []ui.Shown {
	g.t.Helper()
	g.Frame()
	return slices.DeleteFunc(Resource[ui.UI](g).Texts(), func(s ui.Shown) bool { return s.Area.Empty() })
}

// Click clicks the topmost text of the interface that is equal to text, and runs frames until the result shows.
// It runs no tick: what the click submitted reaches the next Step.
func (g *Game) Click(text string) {
	g.t.Helper()
	for _, shown := range slices.Backward(g.shown()) {
		if shown.Text == text {
			g.App.Keys().SetCursor(shown.Area.Center())
			g.Tap(engine.MouseLeft)
			return
		}
	}
	g.t.Fatalf("the interface does not show %q; it shows %q", text, g.Texts())
}

// Tap presses and releases keys, one after another, for the interface and for presentation systems.
// The simulation takes its actions from Hold and Press.
func (g *Game) Tap(keys ...engine.Key) {
	g.t.Helper()
	for _, key := range keys {
		g.App.Keys().Set(key, true)
		g.App.Keys().Set(key, false)
		for range uiFrames {
			g.Frame()
		}
	}
}

// Type types text into the field that has the focus.
func (g *Game) Type(text string) {
	g.t.Helper()
	for _, character := range text {
		g.App.Keys().Type(character)
	}
	g.Frame()
}
