package game

import (
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
)

// Run these with `go test ./...`. They need no window, and take milliseconds.

func TestPlayerComesHomeAfterAFall(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, Plugin)
	player := game.Entity("player")
	height := func() float32 { return enginetest.Get[engine.Transform](game, player).Position.Y }

	game.Hold("move_z", 1)
	game.StepUntil(5*engine.TickRate, func() bool { return height() < -5 })
	game.Release("move_z")
	game.Step(2 * engine.TickRate)

	got, want := enginetest.Get[engine.Transform](game, player).Position, enginetest.Get[Player](game, player).Home
	if got.Distance(want) > 0.01 {
		t.Errorf("the player is at %v, want %v", got, want)
	}
}

// The input suits the level and the speeds as they came. Change it along with them.
func TestGameCanBeWonAndRestarted(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, Plugin)

	game.Play("testdata/win.input")
	if round := enginetest.Resource[Round](game); !round.Won() {
		t.Fatalf("collected %d of %d gems", round.Score, round.Goal)
	}

	game.Click("Play again")
	game.Step(1)
	if texts := game.Texts(); enginetest.Resource[Round](game).Score != 0 || slices.Contains(texts, "You win!") {
		t.Errorf("after a restart the interface shows %q", texts)
	}
}
