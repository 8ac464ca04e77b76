package game

import (
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
)

// Run these with `go test ./...`. They need no window.

func TestThrowingKnocksBlocksOffAndRebuildingBringsThemBack(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, Plugin)
	game.Step(2 * engine.TickRate)
	whole := len(enginetest.All[Block](game))

	for range 3 {
		game.Press("throw")
		game.Step(engine.TickRate)
	}
	game.Step(engine.TickRate)
	if left := len(enginetest.All[Block](game)); left >= whole {
		t.Errorf("%d of %d blocks are left", left, whole)
	}

	game.Press("rebuild")
	if got := len(enginetest.All[Block](game)); got != whole {
		t.Errorf("there are %d blocks after a rebuild, want %d", got, whole)
	}
}
