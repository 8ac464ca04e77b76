package view

import (
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// probes point to the corners and the faces of a cube.
var probes = func() (all []fmath.Vec3) {
	for _, side := range voxel.Sides {
		all = append(all, side.Vec())
	}
	for i := range 8 {
		all = append(all, voxel.Point{X: i&1*2 - 1, Y: i&2 - 1, Z: i&4/2 - 1}.Vec().Normalize())
	}
	return all
}()

// openness is the ambient occlusion at a place: from 0 in a crack to 1 in the open.
// Its probes lean towards the normal, so that the steps of the voxels under a smooth slope cast nothing.
func openness(g *voxel.Grid, at, normal fmath.Vec3) float32 {
	var open, all float32
	at = at.Add(normal.Scale(0.8))
	for _, probe := range probes {
		weight := probe.Dot(normal) + 0.35
		if weight <= 0 {
			continue
		}
		way := probe.Add(normal.Scale(0.4)).Normalize()
		if all += weight; g.Solid(voxel.PointAt(at.Add(way.Scale(1.5)))) {
			continue
		} else if g.Solid(voxel.PointAt(at.Add(way.Scale(4)))) {
			weight *= 0.4
		}
		open += weight
	}
	return open / all
}

// shade is cool as well as dark, as shadow under a sky is.
func shade(openness float32) fmath.Vec3 {
	return fmath.V3(0.2, 0.2, 0.3).Lerp(fmath.V3(1, 1, 1), openness*openness)
}
