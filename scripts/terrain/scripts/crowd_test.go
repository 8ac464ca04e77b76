package game

import (
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/plugins/nav"
)

func TestTheCrowdTakesTheBridgeUntilItFalls(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, Plugin)
	crowd := enginetest.All[Walker](game)
	game.Step(10)
	short := enginetest.Get[nav.Agent](game, crowd[0]).Remaining

	game.Press("topple")
	game.Step(10)
	if agent := enginetest.Get[nav.Agent](game, crowd[0]); agent.Status != nav.Moving || agent.Remaining < short+10 {
		t.Errorf("the way was %v m; without the bridge the first walker is %v, with %v m to go", short, agent.Status, agent.Remaining)
	}
	game.StepUntil(40*engine.TickRate, func() bool { return enginetest.Get[Walker](game, crowd[0]).Trips > 0 })
}
