package swarm_test

import (
	"testing"

	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/swarm/swarmtest"
	"rengine/internal/wire"
)

func TestBodiesAtTheLimitsOfShapeAndMassLeaveStatesThatAreRead(t *testing.T) {
	const thin, long = swarm.MinHalf, swarm.MaxHalf
	halves := []fmath.Vec3{{X: thin, Y: thin, Z: thin}, {X: thin, Y: long, Z: thin}, {X: long, Y: long, Z: thin}, {X: long, Y: long, Z: long}}
	for _, half := range halves {
		for _, mass := range []float32{swarm.MinMass, 1, swarm.MaxMass} {
			var solver swarm.Solver
			var held swarm.Held
			scene, _ := swarmtest.Pile(12, 3, sphere)
			for i := 0; i < len(scene.Commands); i += 2 {
				scene.Commands[i].Traits = swarm.Solid(half, mass, sphere|kernel.IsBox)
				scene.Count(&scene.Commands[i].Traits)
			}
			for step := range 90 {
				tick(t, &solver, *scene.Next())
				solver.Hold(&held)
				r := &wire.Reader{Data: stored(t, &held)}
				if swarm.Read(r); r.Err != nil {
					t.Fatalf("half %v, mass %v, tick %d: %v", half, mass, step, r.Err)
				}
			}
		}
	}
}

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
