package snapshot

import (
	"math"

	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// Pick returns the instance that a ray meets first, and how many times direction lies before it.
// It tests triangles, except of skinned meshes, lines and points, where it tests their bounds.
func (s *Instances) Pick(origin, direction fmath.Vec3) (slot uint32, distance float32, found bool) {
	distance = math.MaxFloat32
	for _, batch := range s.Batches {
		mesh := batch.Mesh.Value
		for _, candidate := range batch.Slots {
			at, hit := s.Bounds[candidate].cast(origin, direction)
			if hit && at < distance && mesh != nil && !batch.Skinned && mesh.Topology == asset.Triangles {
				toMesh := s.Data[candidate].matrix().Inverse()
				at, hit = castMesh(mesh, toMesh.Point(origin), toMesh.Direction(direction))
			}
			if hit && at < distance {
				slot, distance, found = candidate, at, true
			}
		}
	}
	return slot, distance, found
}

func (i *Instance) matrix() fmath.Mat4 {
	x, y, z := i.Rows[0], i.Rows[1], i.Rows[2]
	return fmath.Mat4{x.X, y.X, z.X, 0, x.Y, y.Y, z.Y, 0, x.Z, y.Z, z.Z, 0, x.W, y.W, z.W, 1}
}

func (b *Box) cast(origin, direction fmath.Vec3) (distance float32, hit bool) {
	enter, leave, to := float32(0), float32(math.MaxFloat32), b.Center.Sub(origin)
	for _, axis := range [...][3]float32{{to.X, b.Half.X, direction.X}, {to.Y, b.Half.Y, direction.Y}, {to.Z, b.Half.Z, direction.Z}} {
		middle, half, step := axis[0], axis[1], axis[2]
		if step == 0 {
			if abs(middle) > half {
				return 0, false
			}
			continue
		}
		near, far := (middle-half)/step, (middle+half)/step
		enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
	}
	return enter, enter <= leave
}

// castMesh meets triangles from either side.
func castMesh(mesh *asset.Mesh, origin, direction fmath.Vec3) (distance float32, hit bool) {
	const seam = 1e-5 // so that a ray along a shared edge does not slip through
	distance = math.MaxFloat32
	for i := 0; i+2 < len(mesh.Indices); i += 3 {
		corner := mesh.Positions[mesh.Indices[i]]
		first, second := mesh.Positions[mesh.Indices[i+1]].Sub(corner), mesh.Positions[mesh.Indices[i+2]].Sub(corner)
		across, from := direction.Cross(second), origin.Sub(corner)
		scale, normal := 1/first.Dot(across), from.Cross(first)
		u, v, at := from.Dot(across)*scale, direction.Dot(normal)*scale, second.Dot(normal)*scale
		if u >= -seam && v >= -seam && u+v <= 1+seam && at > 0 && at < distance {
			distance, hit = at, true
		}
	}
	return distance, hit
}
