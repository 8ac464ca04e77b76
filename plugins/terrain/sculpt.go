package terrain

import (
	"cmp"

	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// A floorPlan has one floor in each column of a box: the one nearest a height.
type floorPlan struct {
	box    voxel.Box
	floors []floor
}

type floor struct {
	run voxel.Run
	// ceiling is where the air above it ends. It is zero in a column with no ground.
	ceiling        int
	height, target float32
}

func (l *land) floorsNear(box voxel.Box, height float32) floorPlan {
	p := floorPlan{box: box}
	var runs []voxel.Run
	for z := box.Min.Z; z < box.Max.Z; z++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			var best floor
			runs = l.grid.Runs(x, z, runs[:0])
			for i, run := range runs {
				if at := l.floor(x, z, run); i == 0 || fmath.Abs(at-height) < fmath.Abs(best.height-height) {
					if best = (floor{run, l.grid.Size.Y, at, at}); i+1 < len(runs) {
						best.ceiling = runs[i+1].Bottom
					}
				}
			}
			p.floors = append(p.floors, best)
		}
	}
	return p
}

// at returns a column's floor, or the given one if it has none.
func (p *floorPlan) at(x, z int, otherwise *floor) *floor {
	if p.box.Contains(voxel.Point{X: x, Y: p.box.Min.Y, Z: z}) {
		if f := &p.floors[(z-p.box.Min.Z)*(p.box.Max.X-p.box.Min.X)+x-p.box.Min.X]; f.ceiling > 0 {
			return f
		}
	}
	return otherwise
}

const smoothingReach = 2

func (p *floorPlan) meanAround(x, z int, own *floor) float32 {
	const side = 2*smoothingReach + 1
	var sum float32
	for i := range side * side {
		sum += p.at(x+i%side-smoothingReach, z+i/side-smoothingReach, own).height
	}
	return sum / (side * side)
}

func (l *land) planSculpting(p *plan, c Command, f *field, box voxel.Box) {
	floors := l.floorsNear(box.Grow(smoothingReach), f.Position.Y)
	columns := box
	columns.Max.Y = columns.Min.Y + 1
	for at := range columns.All {
		own := floors.at(at.X, at.Z, nil)
		if own == nil || f.thickness() == 0 {
			continue
		}
		distance, _ := f.distance(fmath.V3(float32(at.X)+0.5, own.height, float32(at.Z)+0.5))
		change := c.Amount / l.voxelSize
		if c.Kind == SmoothCommand {
			change = float32(c.Amount * (floors.meanAround(at.X, at.Z, own) - own.height))
		}
		target := own.height + float32(change*fmath.Smoothstep(0, f.thickness(), -distance))
		own.target = fmath.Clamp(target, float32(own.run.Bottom)+0.5, float32(own.ceiling)+0.4)
	}
	for at := range columns.All {
		if own := floors.at(at.X, at.Z, nil); own != nil && own.target != own.height {
			beside := min(floors.at(at.X-1, at.Z, own).target, floors.at(at.X+1, at.Z, own).target, floors.at(at.X, at.Z-1, own).target, floors.at(at.X, at.Z+1, own).target)
			l.planColumn(p, &c, at, own, own.target-beside)
		}
	}
}

// planColumn takes a floor to its target, which is some drop above the lowest of its neighbours.
func (l *land) planColumn(p *plan, c *Command, at voxel.Point, f *floor, drop float32) {
	at.Y = f.run.Top - 1
	top, material := topFor(f.target), cmp.Or(uint8(c.Material), l.grid.At(at).Material())
	for ; at.Y >= min(top, f.run.Top)-1 && at.Y >= f.run.Bottom; at.Y-- {
		if f.target < f.height && !l.yields(l.grid.At(at).Material(), c.Power) {
			top, f.target = at.Y+1, min(f.height, float32(at.Y)+1.5)
			break
		}
	}
	for at.Y = max(f.run.Bottom, min(top, f.run.Top, topFor(f.target-drop))-1); at.Y < max(top, f.run.Top); at.Y++ {
		switch v, depth := l.grid.At(at), depthUnder(f.target, drop, at.Y); {
		case at.Y >= top:
			p.taken = append(p.taken, voxel.CellAt(at, v))
		case v == voxel.Air:
			p.given = append(p.given, voxel.CellAt(at, voxel.Make(material, depth)))
		case v.Depth() != depth:
			p.trimmed = append(p.trimmed, voxel.CellAt(at, v.WithDepth(depth)))
		}
	}
}

// topFor returns how many voxels have their centres at or below a height.
func topFor(height float32) int { return voxel.Floor(height + 0.5) }

// depthUnder returns the depth of a voxel under a floor that is some drop above the lowest beside it.
// The top voxel's depth gives the floor, and those of the others give the slope of the side.
func depthUnder(height, drop float32, y int) int {
	below := height - float32(y) - 0.5
	if below < 1 {
		return voxel.DepthOf(below)
	}
	return voxel.DepthOf(below / max(drop, 1))
}
