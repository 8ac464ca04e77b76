package menu_test

import (
	"fmt"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/plugins/window"
	"rengine/stdlib/menu"
)

type jumps struct{ Count int }

func jumper(app *engine.App) {
	app.Require(menu.Plugin)
	engine.Resource(app, jumps{})
	app.BindButton("jump", engine.KeySpace, engine.MouseLeft, engine.PadA)
	app.BindAxis("turn", engine.KeyA, engine.KeyD)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, j *jumps) {
		if t.Pressed("jump") {
			j.Count++
		}
	}))
}

func TestTheMenuResumesOnlyWhatItPaused(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, jumper)
	m := enginetest.Resource[menu.Menu](game)
	visit := func() string {
		game.Tap(engine.PadStart)
		during := fmt.Sprint(m.Page, game.App.Paused())
		game.Tap(engine.PadStart)
		return fmt.Sprint(during, " ", m.Page, game.App.Paused())
	}
	got := []string{visit()}
	m.KeepRunning = true
	got = append(got, visit())
	m.KeepRunning = false
	game.App.SetPaused(true)
	got = append(got, visit())
	m.Disabled = true
	if got, want := append(got, visit()), []string{"1 true 0 false", "1 false 0 false", "1 true 0 true", "0 true 0 true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if game.Tap(engine.KeyF11); !enginetest.Resource[window.Settings](game).Fullscreen {
		t.Error("F11 did nothing")
	}
}

func TestAGamepadAloneRebindsAndResets(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, jumper)
	game.Tap(engine.PadStart, engine.PadDown, engine.PadA, engine.PadLeftBumper)
	game.Tap(engine.PadDown, engine.PadDown, engine.PadRight, engine.PadRight, engine.PadA, engine.PadLeftStickLeft)
	if got := fmt.Sprint(game.App.Bindings("turn")); got != "[-A D -PadLeftStickLeft]" {
		t.Errorf("turn has %s", got)
	}
	game.Click("Reset keys")
	if got := game.App.Rebound(); len(got) > 0 {
		t.Errorf("%q are still rebound", got)
	}
}

func TestAKeyMovesWithinItsActionAndAClashIsNamed(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, jumper)
	enginetest.Resource[menu.Menu](game).Page = menu.Settings
	game.Click("Controls")
	game.Click("D")
	game.Tap(engine.KeyA)
	game.Click("A")
	game.Tap(engine.KeySpace)
	for range engine.TickRate {
		game.Frame()
	}
	if got := fmt.Sprint(game.App.Bindings("turn")); got != "[Space]" || !slices.Contains(game.Texts(), "Also used for Jump") {
		t.Errorf("turn has %s, and the menu shows %q", got, game.Texts())
	}
	if game.Click("Back"); len(game.Texts()) > 0 {
		t.Errorf("settings that a game opened went back to %q", game.Texts())
	}
}

func TestAGameAddsButtonsTabsAndWords(t *testing.T) {
	invert, surrendered := false, false
	game := enginetest.Start(t, enginetest.Config{}, jumper, func(app *engine.App) {
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, m *menu.Menu) {
			m.Tabs, m.Words = []string{"Game"}, map[string]string{"Settings": "Einstellungen", "Game": "Spiel"}
			if buttons, shown := m.Buttons(); shown && buttons.Button("Surrender").Clicked() {
				surrendered = true
			}
			if tab, shown := m.Tab("Game"); shown {
				tab.Toggle("Invert", &invert)
			}
		}))
	})
	game.Tap(engine.KeyEscape, engine.KeyDown, engine.KeyEnter)
	for _, text := range []string{"Einstellungen", "Spiel", "Invert"} {
		game.Click(text)
	}
	if !invert || !surrendered {
		t.Errorf("inverted %v, surrendered %v", invert, surrendered)
	}
}
