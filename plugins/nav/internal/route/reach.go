package route

import (
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
)

// flood finds the regions that can be reached from one, nearest to a goal first. There are few regions
// to a tile, so it learns that a goal is cut off far sooner than a search over rectangles would.
type flood struct {
	goal    fmath.Vec2
	cell    float32
	open    heap[*mesh.Region]
	reached []*mesh.Region // in the order they were visited
	stamps  []uint32       // by the ID of a region's first rectangle
	stamp   uint32
}

func (f *flood) start(m *mesh.Mesh, from *mesh.Region, goal fmath.Vec2) {
	if f.stamp++; f.stamp == 0 || len(f.stamps) < m.IDs() {
		f.stamps, f.stamp = make([]uint32, m.IDs()+m.IDs()/4), 1
	}
	f.goal, f.cell, f.open, f.reached = goal, m.Shape.Cell, f.open[:0], f.reached[:0]
	f.offer(from)
}

func (f *flood) offer(region *mesh.Region) {
	if stamp := &f.stamps[region.Rects[0].ID]; *stamp != f.stamp {
		*stamp = f.stamp
		low, high := region.Tile.Key.Bounds(f.cell)
		f.open.push(low.Lerp(high, 0.5).DistanceSquared(f.goal), region)
	}
}

// visit returns the next region, or nil.
func (f *flood) visit() *mesh.Region {
	if len(f.open) == 0 {
		return nil
	}
	region := f.open.pop()
	f.reached = append(f.reached, region)
	for _, exit := range region.Exits {
		f.offer(exit)
	}
	return region
}
