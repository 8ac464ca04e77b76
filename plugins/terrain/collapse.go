package terrain

import (
	"iter"
	"math"
	"slices"

	"rengine/engine"
	"rengine/plugins/terrain/internal/support"
	"rengine/plugins/terrain/internal/voxel"
)

// A doubt is columns whose support has to be checked, because of something that source did.
type doubt struct {
	box    voxel.Box
	source engine.Entity
}

func (d *doubt) code(c *coder) {
	c.box(&d.box)
	c.entity(&d.source)
}

// doubtSide is the most columns along the side of one check.
const doubtSide = 32

// tiles cuts the columns of a box into squares.
func tiles(box voxel.Box, side int) iter.Seq[voxel.Box] {
	return func(yield func(voxel.Box) bool) {
		for z := box.Min.Z; z < box.Max.Z; z += side {
			for x := box.Min.X; x < box.Max.X; x += side {
				if !yield(voxel.Box{Min: voxel.Point{X: x, Z: z}, Max: voxel.Point{X: min(x+side, box.Max.X), Y: 1, Z: min(z+side, box.Max.Z)}}) {
					return
				}
			}
		}
	}
}

// doubt queues a box. A tile joins any that waits near it, so the queue grows with the area in doubt and not with the number of changes.
func (s *state) doubt(box voxel.Box, source engine.Entity) {
	earlier := len(s.doubts)
	for tile := range tiles(box, doubtSide) {
		at := slices.IndexFunc(s.doubts[:earlier], func(d doubt) bool {
			both := d.box.Union(tile)
			return both.Max.X-both.Min.X <= doubtSide && both.Max.Z-both.Min.Z <= doubtSide
		})
		if at < 0 {
			s.doubts = append(s.doubts, doubt{tile, source})
		} else if s.doubts[at].box = s.doubts[at].box.Union(tile); source != 0 {
			s.doubts[at].source = source
		}
	}
}

// checkSupport brings down what nothing holds, in as many of the places in doubt as the budget allows.
func (t *turn) checkSupport() {
	work, limit := 0, int(t.settings.SupportWork)
	for allowed := math.MaxInt; len(t.doubts) > 0 && allowed > 0; allowed = limit - work {
		d := t.doubts[0]
		hanging, used, done := t.solver.Check(t.grid, &t.rules, d.box, allowed)
		if work += used; !done {
			break
		}
		t.doubts = t.doubts[1:]
		if cells := t.falling(hanging); len(cells) > 0 {
			t.perform(change{detach, Command{Source: d.source}, cells})
			t.release(cells, throw{source: d.source})
		}
	}
	t.tick.Budget("terrain support", work, limit)
}

// falling returns the voxels of the runs that nothing holds, in order.
func (l *land) falling(hanging []support.Hanging) (cells []voxel.Cell) {
	for _, run := range hanging {
		for p := (voxel.Point{X: run.X, Y: run.Bottom, Z: run.Z}); run.Spare < 0 && p.Y < run.Top; p.Y++ {
			cells = append(cells, voxel.CellAt(p, l.grid.At(p)))
		}
	}
	slices.Sort(cells)
	return cells
}
