package nav

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/route"
	"rengine/plugins/nav/internal/solid"
)

// scramble is the memory of a search, cell by cell, from where an agent has ended up to the mesh.
// It ignores radius and slope, so the agent can leave a ledge, a heap or the foot of a new wall.
type scramble struct {
	steps   []foothold
	visited []bool // by column
}

type foothold struct {
	x, z   int32
	floor  float32
	before int
}

// scrambleRange is how many cells away the search looks.
func (w *walker) scrambleRange() int32 { return w.shape.Radius + 7 }

func (w *walker) scrambleWork() int {
	return min(int(w.scrambleRange()*w.scrambleRange())*4, route.LargestStep)
}

// scrambleOut gives an agent that is off the mesh a way back, or finds that it is Stranded.
func (s *simulation) scrambleOut(w *walker) {
	w.Path, w.Cause = w.Path[:0], NoCause
	for at := s.findFooting(w); at > 0; at = s.scramble.steps[at].before {
		w.Path = append(w.Path, Waypoint{s.scramble.steps[at].point(s.grid.cell), true})
	}
	slices.Reverse(w.Path)
	if w.startPath(w.Goal); len(w.Path) == 0 {
		w.Cause, w.End, w.Remaining = Stranded, w.feet, 0
		return
	}
	w.memory.flags |= escaping
}

func (f foothold) point(cell float32) fmath.Vec3 {
	return fmath.V3(solid.Middle(f.x, cell), f.floor, solid.Middle(f.z, cell))
}

// findFooting returns the index of the nearest foothold on the mesh, or zero.
func (s *simulation) findFooting(w *walker) int {
	c, field, cell, reach := &s.scramble, &s.field, s.grid.cell, w.scrambleRange()
	x, z := solid.Column(w.feet.X, cell), solid.Column(w.feet.Z, cell)
	field.Reset(cell, x-reach, z-reach, 2*reach+1, 2*reach+1)
	s.source.fill(field)
	c.steps, c.visited = append(c.steps[:0], foothold{x, z, w.feet.Y, 0}), append(c.visited[:0], make([]bool, len(field.Lowest))...)
	c.visited[field.Index(x, z)] = true
	for at := 0; at < len(c.steps); at++ {
		from := c.steps[at]
		for _, way := range [...][2]int32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			next := foothold{x: from.x + way[0], z: from.z + way[1], before: at}
			if max(next.x-x, x-next.x, next.z-z, z-next.z) > reach || c.visited[field.Index(next.x, next.z)] {
				continue
			}
			var fits bool
			if next.floor, _, fits = field.Enter(field.Index(next.x, next.z), from.floor, w.shape.Step, w.shape.Height); !fits || next.floor < from.floor-w.scrambleDrop() {
				continue
			}
			c.steps, c.visited[field.Index(next.x, next.z)] = append(c.steps, next), true
			if w.layer.mesh.Locate(next.point(cell)) != nil {
				return len(c.steps) - 1
			}
		}
	}
	return 0
}

// scrambleDrop is how far an agent lets itself down when it is off the mesh.
func (w *walker) scrambleDrop() float32 { return max(w.shape.Drop, w.shape.Height) }
