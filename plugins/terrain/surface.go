package terrain

import (
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

const surfaceName = "terrain"

// surface gives physics the terrain's triangles. It makes them on each request, so they cannot be out of date.
type surface simulation

// Bounds holds any terrain, since physics asks only once.
func (*surface) Bounds() fmath.AABB {
	return fmath.AABB{}.Grow(farthest + 8)
}

func (s *surface) Triangles(box fmath.AABB, triangles [][3]fmath.Vec3) [][3]fmath.Vec3 {
	if s.grid == nil {
		return triangles
	}
	net := voxel.BorrowNet()
	defer net.Return()
	const rounding = 0.01
	net.Triangles(s.grid, fmath.AABB{Min: s.toGrid(box.Min), Max: s.toGrid(box.Max)}.Grow(rounding), func(a, b, c fmath.Vec3, _ voxel.Voxel) {
		triangles = append(triangles, [3]fmath.Vec3{s.toWorld(a), s.toWorld(b), s.toWorld(c)})
	})
	return triangles
}
