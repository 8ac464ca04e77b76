package terrain

import (
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// land is a grid with its place in the world and its materials.
type land struct {
	grid *voxel.Grid
	*catalogue
	// origin is the grid's lowest corner.
	origin    fmath.Vec3
	voxelSize float32
}

// toGrid carries a place from metres in the world to voxels.
func (l *land) toGrid(p fmath.Vec3) fmath.Vec3 { return p.Sub(l.origin).Scale(1 / l.voxelSize) }

func (l *land) toWorld(p fmath.Vec3) fmath.Vec3 { return p.Scale(l.voxelSize).Add(l.origin) }

func (l *land) bounds(box voxel.Box) fmath.AABB {
	return fmath.AABB{Min: l.toWorld(box.Min.Vec()), Max: l.toWorld(box.Max.Vec())}
}

// touched holds every triangle that a change to some voxels can make or unmake.
func (l *land) touched(box voxel.Box) fmath.AABB {
	box.Max.Y++ // a knot also looks at the voxels below its own
	return l.bounds(box).Grow(float32(1.5 * l.voxelSize))
}

// around returns the voxels that a shape holds or can trim, which may lie outside the grid.
func (l *land) around(s Shape) voxel.Box {
	b := s.Bounds()
	return voxel.Near(fmath.AABB{Min: l.toGrid(b.Min), Max: l.toGrid(b.Max)})
}

// measure returns a shape's field in voxels.
func (l *land) measure(s Shape) field {
	noise := s.noise()
	s.Position, s.End, s.Size = l.toGrid(s.Position), l.toGrid(s.End), s.Size.Scale(1/l.voxelSize)
	s.Radius, s.Roughness = s.Radius/l.voxelSize, s.Roughness/l.voxelSize
	f := s.field()
	f.noise, f.unit = noise, l.voxelSize
	return f
}

// floor returns the height of the surface on a run, in voxels.
func (l *land) floor(x, z int, run voxel.Run) float32 {
	return float32(run.Top) - 0.5 + l.grid.At(voxel.Point{X: x, Y: run.Top - 1, Z: z}).Reach()
}

func (l *land) massOf(cells []voxel.Cell) (mass int64) {
	for _, c := range cells {
		mass += l.masses[c.Voxel().Material()]
	}
	return mass
}

// standing returns the mass of all the grid.
func (l *land) standing() (mass int64) {
	for i := range l.materials {
		mass += l.grid.Count(uint8(i+1)) * l.masses[i+1]
	}
	return mass
}
