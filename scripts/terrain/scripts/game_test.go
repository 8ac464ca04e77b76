package game

import (
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

// Run these with `go test ./...`. They need no window.

func TestTheBridgeStandsUntilItIsToppledAndThenLiesInTheGorge(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, Plugin)
	volume, deck := enginetest.Resource[terrain.Volume](game), fmath.V3(0, 9.6, 8)
	whole := volume.Hash()
	if game.Step(10); volume.Hash() != whole || !volume.Solid(deck) {
		t.Fatal("the map does not stand by itself")
	}

	game.Press("topple")
	game.StepUntil(15*engine.TickRate, func() bool { return enginetest.Resource[terrain.Stats](game).AtRest() })
	if hit, _ := volume.Raycast(deck, fmath.V3(0, -1, 0), 20); volume.Solid(deck) || !hit.Voxel.Scar {
		t.Errorf("under the bridge there is %+v, want Scar", hit)
	}
}

func TestDiggingPaysForBuilding(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, Plugin)
	tools := enginetest.Resource[Tools](game)
	tools.Aim, tools.Carried = fmath.V3(-20, 10, 10), 0
	game.Press("dig")
	dug := tools.Carried

	tools.Aim = fmath.V3(-20, 11, 18)
	game.Hold("build", 1)
	game.Step(engine.TickRate)
	if built := enginetest.Resource[terrain.Volume](game).Ledger().Filled; dug == 0 || built > dug || tools.Carried != dug-built || built < dug-400 {
		t.Errorf("dug %d kg and built %d, with %d left", dug, built, tools.Carried)
	}
}
