package voxel

import "rengine/engine/fmath"

// Lump is the component that holds the voxels of a falling piece.
type Lump struct {
	// Cells are where they were in the grid, in order.
	Cells []Cell
	// Center is the place in the grid, in voxels, that the entity's origin stands for.
	Center fmath.Vec3
}

// Shown is what the terrain's view reads. The simulation writes it.
type Shown struct {
	// Grid is nil while there is no terrain. Map is what it was before play, and never changes.
	Grid, Map *Grid
	// Fallen has the cells that came loose in a replica, for the view to take.
	Fallen []Cell
}

// Window is the presentation resource that leads the view to what is shown.
type Window struct{ *Shown }
