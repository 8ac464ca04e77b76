package physics

import (
	"rengine/engine"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/solver"
)

// UsePortableKernels has a world that is still empty solved without assembly.
func UsePortableKernels(space *Space) { space.simulation().setWorld(solver.New(lanes.Portable())) }

// StateOf returns the plugin's own state.
func StateOf(space *Space) engine.State { return space.simulation() }
