package view_test

import (
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/net/quic"
	"rengine/plugins/render"
	"rengine/plugins/window"

	game "sundering/scripts"
	"sundering/scripts/arena"
	"sundering/scripts/rules"
	"sundering/scripts/view"
)

// desk is the game as a player has it, on the small map with one hero a side.
type desk struct {
	*testing.T
	*enginetest.Game
	seat *view.Seat
}

// sit takes the map behind the title, and any rules that the test adds.
func sit(t *testing.T, opening arena.Map, more ...engine.System) desk {
	g := enginetest.Start(t, enginetest.Config{}, quic.Plugin, game.Plugin, func(app *engine.App) {
		app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, lobby *rules.Lobby) { lobby.Map, lobby.TeamSize = opening, 1 }))
		app.AddSystem(engine.FixedUpdate, more...)
	})
	*enginetest.Resource[window.State](g) = window.State{Width: 1280, Height: 720}
	wishes := enginetest.Resource[view.Wishes](g)
	wishes.Map, wishes.Mates = slices.Index(arena.Maps(), arena.Pass), 0
	d := desk{t, g, enginetest.Resource[view.Seat](g)}
	d.play(5)
	return d
}

// play runs frames of one tick each.
func (d desk) play(frames int) {
	d.Helper()
	for range frames {
		if err := d.App.Advance(engine.TickDuration); err != nil {
			d.Fatal(err)
		}
	}
}

func (d desk) until(what string, done func() bool) {
	d.Helper()
	for frames := 0; !done(); frames++ {
		if d.play(1); frames > 20*engine.TickRate {
			d.Fatalf("still waiting for %s; the interface shows %q", what, d.Texts())
		}
	}
}

func (d desk) shows(text string) bool { return slices.Contains(d.Texts(), text) }

func (d desk) see(text string) {
	d.Helper()
	d.until(text, func() bool { return d.shows(text) })
}

func (d desk) press(texts ...string) {
	d.Helper()
	for _, text := range texts {
		d.see(text)
		d.Click(text)
	}
}

func (d desk) playing() bool {
	return d.seat.Hero != 0 && enginetest.Resource[gameplay.Match](d.Game).Phase == gameplay.Playing
}

// battle goes from the title to the first moment of play.
func battle(t *testing.T, hero string, more ...engine.System) desk {
	d := sit(t, arena.Pass, more...)
	d.press("Play against bots", "Choose heroes", hero, "Ready")
	d.until("the battle", d.playing)
	return d
}

func (d desk) place(entity engine.Entity) fmath.Vec3 {
	return enginetest.Get[engine.Transform](d.Game, entity).Position
}

func (d desk) rival() engine.Entity { return enginetest.Resource[rules.Board](d.Game).Rows[1].Entity }

func (d desk) pointAt(point fmath.Vec3) {
	d.Helper()
	pixel, visible := enginetest.Resource[render.Screen](d.Game).Project(point)
	if !visible {
		d.Fatalf("the camera does not show %v", point)
	}
	d.App.Keys().SetCursor(pixel)
}

func (d desk) order() gameplay.Order {
	d.play(1)
	return enginetest.Get[gameplay.Orders](d.Game, d.seat.Hero).Current
}
