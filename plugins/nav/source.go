package nav

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/solid"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// source is the world as it is in this tick: terrain, static colliders and zones.
type source struct {
	space    physics.Space
	volume   terrain.Volume
	settings *Settings
	zones    []zone
	// ignores says which colliders are agents' own.
	ignores func(engine.Entity) bool

	field  *solid.Field // the one being filled
	visit  func(physics.StaticShape)
	spans  []terrain.Span
	across [][2]int // by cell along x: the first and last column of voxels
}

// terrain returns a voxel size of zero if there is none.
func (s *source) terrain() (bounds fmath.AABB, voxel float32) {
	if !s.volume.Exists() {
		return fmath.EmptyAABB(), 0
	}
	return s.volume.Bounds(), s.volume.VoxelSize()
}

func (s *source) bounds() fmath.AABB {
	box, _ := s.terrain()
	return box.Union(s.space.StaticBounds())
}

// fill adds all that lies in a field's columns.
func (s *source) fill(field *solid.Field) {
	box := field.Bounds(-mostValue, mostValue)
	if bounds, voxel := s.terrain(); voxel > 0 && bounds.Overlaps(box) {
		s.addTerrain(field, bounds.Min, voxel)
	}
	if s.field = field; s.visit == nil {
		s.visit = s.addShape
	}
	s.space.StaticShapes(box, s.settings.Mask, s.visit)
	for _, z := range s.zones {
		if z.box.Overlaps(box) {
			field.Paint(z.box, z.cost)
		}
	}
}

func (s *source) addShape(shape physics.StaticShape) {
	switch {
	case s.ignores(shape.Entity):
	case shape.Convex:
		s.field.AddConvex(shape.Triangles)
	default:
		s.field.AddShell(shape.Triangles)
	}
}

// addTerrain gives each cell all the columns of voxels that it overlaps, which is usually one.
func (s *source) addTerrain(field *solid.Field, corner fmath.Vec3, voxel float32) {
	width, depth := s.volume.Columns()
	under := func(cell int32, start float32, count int) (first, last int) {
		const graze = 1.0 / 64
		first = int(solid.Column((solid.Edge(cell, field.Cell)-start)/voxel+graze, 1))
		last = int(solid.Column((solid.Edge(cell+1, field.Cell)-start)/voxel-graze, 1))
		return max(first, 0), min(last, count-1)
	}
	s.across = s.across[:0]
	for x := field.X; x < field.X+field.Width; x++ {
		first, last := under(x, corner.X, width)
		s.across = append(s.across, [2]int{first, last})
	}
	for z := field.Z; z < field.Z+field.Depth; z++ {
		firstZ, lastZ := under(z, corner.Z, depth)
		for x, voxels := range s.across {
			for voxelZ := firstZ; voxelZ <= lastZ; voxelZ++ {
				for voxelX := voxels[0]; voxelX <= voxels[1]; voxelX++ {
					s.addSpans(field, field.Index(field.X+int32(x), z), voxelX, voxelZ)
				}
			}
		}
	}
}

func (s *source) addSpans(field *solid.Field, column int32, x, z int) {
	s.spans = s.volume.Spans(x, z, s.spans[:0])
	for _, span := range s.spans {
		surface := solid.Surface{Up: solid.Stepped, Cost: solid.PlainCost}
		if costs := s.settings.MaterialCosts; int(span.Material) < len(costs) {
			surface.Cost = packCost(costs[span.Material])
		}
		field.Add(column, span.Bottom, span.Top, surface)
	}
}

// probe reads single columns of the source, for agents that cannot trust the mesh. It keeps the last few for a tick.
type probe struct {
	fields [4]solid.Field
	fresh  [4]bool
}

// column returns a field whose only column is the one that a point is in.
func (s *simulation) column(p fmath.Vec2) *solid.Field {
	x, z := solid.Column(p.X, s.grid.cell), solid.Column(p.Y, s.grid.cell)
	slot := x&1 | z&1<<1
	field := &s.probe.fields[slot]
	if !s.probe.fresh[slot] || field.X != x || field.Z != z {
		field.Reset(s.grid.cell, x, z, 1, 1)
		s.source.fill(field)
		s.probe.fresh[slot] = true
	}
	return field
}
