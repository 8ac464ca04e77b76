package swarm_test

import (
	"testing"

	"rengine/internal/swarm"
	"rengine/internal/swarm/swarmtest"
	"rengine/internal/wire"
)

// Whatever Read accepts must be safe to run, and must leave a state that it accepts again.
func FuzzRead(f *testing.F) {
	var solver swarm.Solver
	scene, _ := swarmtest.Pile(6, 3, sphere)
	step := func(t testing.TB, ticks int) []byte {
		for range ticks {
			tick(t, &solver, *scene.Next())
		}
		var held swarm.Held
		solver.Hold(&held)
		return stored(t, &held)
	}
	whole := step(f, 50)
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		r := &wire.Reader{Data: data}
		saved := swarm.Read(r)
		if r.Err != nil || len(saved.Bodies) != scene.Bodies {
			return
		}
		solver.Restore(saved)
		r = &wire.Reader{Data: step(t, 2)}
		if swarm.Read(r); r.Err != nil {
			t.Fatal(r.Err)
		}
	})
}
