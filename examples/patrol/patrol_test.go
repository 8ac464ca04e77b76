package patrol_test

import (
	"slices"
	"testing"

	"example.com/patrol"
	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
)

func TestEachModeVisitsItsPointsInOrder(t *testing.T) {
	for mode, want := range map[patrol.Mode][]int32{patrol.Loop: {0, 1, 2, 0, 1, 2}, patrol.PingPong: {0, 1, 2, 1, 0, 1}, patrol.Once: {0, 1, 2}} {
		var got []int32
		game := enginetest.Start(t, enginetest.Config{}, patrol.Plugin, func(app *engine.App) {
			app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, arrivals engine.Events[patrol.Arrived]) {
				for _, arrived := range arrivals.All() {
					got = append(got, arrived.Point)
				}
			}))
		})
		route := patrol.Through([]float32{1, 2, 3}, func(x float32) fmath.Vec3 { return fmath.V3(x, 0, 0) })
		route.Mode = mode
		enginetest.Set(game, game.Spawn(), route)
		game.Step(10 * engine.TickRate)
		if got = got[:min(len(got), 6)]; !slices.Equal(got, want) {
			t.Errorf("mode %d visits %v, want %v", mode, got, want)
		}
	}
}

func TestTheGuardWalksAtItsSpeed(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{Dir: ".", Scene: "scenes/patrol/guard.rscene"}, patrol.Plugin)
	game.Step(engine.TickRate / 2)
	if got := enginetest.Get[engine.Transform](game, game.Entity("guard")).Position; got.Distance(fmath.V3(1, 0, 0)) > 0.001 {
		t.Errorf("after half a second at 2 m/s the guard is at %v", got)
	}
}
