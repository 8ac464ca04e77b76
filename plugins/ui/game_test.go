package ui_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render"
	"rengine/plugins/ui"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want(t testing.TB, what string, got, wanted any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(wanted) {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

// A game is an app with no driver, and so with a window of 1280 by 720, where a unit is a pixel.
type game struct {
	testing.TB
	app *engine.App
}

func start(t testing.TB, describe func(*ui.UI), plugins ...engine.Plugin) game {
	g := game{t, engine.New(engine.Config{Workers: 1, Log: slog.New(slog.DiscardHandler)})}
	t.Cleanup(func() { check(t, g.app.Close()) })
	g.app.AddPlugin(ui.Plugin)
	g.app.AddPlugin(plugins...)
	g.app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, u *ui.UI) { describe(u) }))
	check(t, g.app.Start())
	g.frames(1)
	return g
}

func resource[T any](g game) *T {
	value, _ := engine.GetResource[T](g.app)
	return value
}

func (g game) frames(count int) {
	g.Helper()
	for range count {
		check(g, g.app.Advance(engine.TickDuration))
	}
}

func (g game) tap(keys ...engine.Key) {
	g.Helper()
	for _, key := range keys {
		g.app.Keys().Set(key, true)
		g.app.Keys().Set(key, false)
		g.frames(2)
	}
}

func (g game) chord(modifier engine.Key, keys ...engine.Key) {
	g.Helper()
	g.app.Keys().Set(modifier, true)
	g.tap(keys...)
	g.app.Keys().Set(modifier, false)
}

func (g game) write(text string) {
	g.Helper()
	for _, character := range text {
		g.app.Keys().Type(character)
	}
	g.frames(1)
}

func (g game) texts() (texts []string) {
	for _, shown := range resource[ui.UI](g).Texts() {
		if !shown.Area.Empty() {
			texts = append(texts, shown.Text)
		}
	}
	return texts
}

func (g game) area(text string) render.Rect {
	g.Helper()
	all := resource[ui.UI](g).Texts()
	i := slices.IndexFunc(all, func(s ui.Shown) bool { return s.Text == text })
	if i < 0 {
		g.Fatalf("%q is not among %q", text, g.texts())
	}
	return all[i].Area
}

func (g game) focused() string {
	for _, shown := range resource[ui.UI](g).Texts() {
		if shown.Focused {
			return shown.Text
		}
	}
	return ""
}

func (g game) pointAt(pixel fmath.Vec2) {
	g.Helper()
	g.app.Keys().SetCursor(pixel.Add(fmath.V2(1, 0)))
	g.app.Keys().SetCursor(pixel)
	g.frames(1)
}

func (g game) hover(text string) { g.Helper(); g.pointAt(g.area(text).Center()) }

func (g game) click(text string) { g.Helper(); g.hover(text); g.tap(engine.MouseLeft) }
