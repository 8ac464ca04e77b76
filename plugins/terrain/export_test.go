package terrain

import (
	"math"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/support"
	"rengine/plugins/terrain/internal/voxel"
)

// Unsupported counts the voxels that a check of the whole volume would bring down.
func Unsupported(v Volume) int {
	s := v.simulation()
	hanging, _, _ := new(support.Solver).Check(s.grid, &s.rules, s.grid.Box(), math.MaxInt)
	return len(s.falling(hanging))
}

// Triangles returns what physics is given for a box.
func Triangles(v Volume, box fmath.AABB, into [][3]fmath.Vec3) [][3]fmath.Vec3 {
	return (*surface)(v.simulation()).Triangles(box, into)
}

// VoxelAt is At for the whole cube of a voxel.
func VoxelAt(v Volume, point fmath.Vec3) Voxel {
	s := v.simulation()
	return describe(s.grid.At(voxel.PointAt(s.toGrid(point))))
}

// State is the plugin's engine.State.
func State(v Volume) engine.State { return v.simulation() }
