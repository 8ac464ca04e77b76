package nav_test

import (
	"fmt"
	"testing"

	"rengine/plugins/nav"
	"rengine/plugins/terrain"
)

// The foot of such a drop is no lower than a step, and near, but cannot be walked to.
func TestAnAgentFinishesADropOverALowRidge(t *testing.T) {
	for _, rise := range []float32{0.3, 0.45, 0.6} {
		for _, ridge := range []float32{0.2, 0.35, 0.5, 0.65} {
			t.Run(fmt.Sprint(rise, ridge), func(t *testing.T) {
				s := newStage(t)
				s.land(16, terrain.Ground{},
					terrain.Fill(terrain.Box(v3(-4, 0, 0), v3(8, 2*rise, 20)), terrain.Rock),
					terrain.Fill(terrain.Box(v3(0.25, 0, 0), v3(0.5, 2*(rise+ridge), 20)), terrain.Rock))
				e := s.send(v3(-5, rise, 0), v3(5, 0, 0), nav.Agent{Profile: nav.Profile{Step: 0.8, Slope: 0.9, Drop: 3}})
				s.step(360)
				if status := s.agent(e).Status; status != nav.Arrived && status != nav.Unreachable {
					t.Errorf("it is %v at %v", status, s.position(e))
				}
			})
		}
	}
}
