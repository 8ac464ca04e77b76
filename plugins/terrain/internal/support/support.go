// Package support finds the parts of a volume that nothing holds up. It keeps no state:
// its answer depends on the voxels alone, so no order of edits can change it.
//
// The unit is a run: solid voxels, one on another, which stand or fall together. A run is anchored
// if it reaches the bottom of the volume, or has a voxel that is unbreakable or frozen. Any other
// hangs from one beside it, and that from the next, along a path to an anchor. A path holds if it is
// at most Reach long, and each joint on it can bear the weight of all the runs beyond that joint.
//
//rengine:simulation
package support

import (
	"math"
	"slices"

	"rengine/plugins/terrain/internal/voxel"
)

// Rules are what support knows of the materials.
type Rules struct {
	// Weight is that of one voxel, at least 1. Hold is the weight that one face of it can bear.
	Weight, Hold [256]int64
	Anchors      [256]bool
	// Reach is the longest path, in columns. It makes support local: no edit matters farther away.
	Reach int
}

// scarWeakness is how many times less Scar holds than the material that it was.
const scarWeakness = 4

// Holds returns the weight that one face of a voxel can bear.
func (r *Rules) Holds(v voxel.Voxel) int64 {
	if v&voxel.Scar != 0 {
		return r.Hold[v.Material()] / scarWeakness
	}
	return r.Hold[v.Material()]
}

const (
	unheld   = -1
	anchored = math.MaxInt64
)

// Hanging is a run that is not anchored.
type Hanging struct {
	X, Z int
	voxel.Run
	// Spare is weight that it could still bear for its neighbours; near the edge of a check there may be more. It is negative if the run falls.
	Spare, Weight int64
}

type node struct {
	Hanging
	holds int32 // where those of its voxels start in Solver.holds, or -1 if they have not been read
	// hops is the distance from the edit, or -1 if it is not reached.
	hops               int32
	firstJoint, joints int32
	next               int64 // Spare after the round under way
	direct             int64 // Spare from the anchors beside it
	queuedFor          int32
}

// A column has the nodes from first up to end.
type column struct {
	stamp      uint32
	first, end int32
}

type joint struct {
	to   int32
	hold int64
}

// Solver is the memory for checks. Its zero value is ready.
type Solver struct {
	grid   *voxel.Grid
	rules  *Rules
	nodes  []node
	joints []joint
	holds  []int64
	order  []int32
	// columns covers the window, which is all that a check can reach. An entry counts if it has this check's stamp.
	columns []column
	window  voxel.Box
	stamp   uint32
	runs    []voxel.Run
	voxels  []voxel.Voxel
	work    int
}

// Check returns the hanging runs whose support can depend on the columns of a box, in no promised order but always the same one.
// Work counts the columns and runs that it looked at. If that would pass the limit, it gives up and returns false.
func (s *Solver) Check(g *voxel.Grid, rules *Rules, box voxel.Box, limit int) (found []Hanging, work int, done bool) {
	box = box.Grow(1).Clip(g.Box())
	s.reset(g, rules, box.Grow(2*rules.Reach+1).Clip(g.Box().Grow(1)))
	for z := box.Min.Z; z < box.Max.Z; z++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if s.work >= limit {
				return nil, limit, false
			}
			s.work++
			if s.runs = g.Runs(x, z, s.runs[:0]); len(s.runs) > 1 || len(s.runs) == 1 && s.runs[0].Bottom > 0 {
				first, end := s.column(x, z)
				for i := first; i < end; i++ {
					s.reach(i, 0)
				}
			}
		}
	}
	// Those within Reach may have changed, and their paths lie within Reach of them. Nearly always a few more columns show that all stand.
	joined := 0
	for _, hops := range [2]int{rules.Reach + min(rules.Reach, 5), 2 * rules.Reach} {
		for ; joined < len(s.order) && int(s.nodes[s.order[joined]].hops) <= hops; joined++ {
			if s.work+workPerRun > limit {
				return nil, s.work, false
			}
			s.work += workPerRun
			s.join(s.order[joined])
		}
		s.spread()
		if found = s.near(found[:0]); joined == len(s.order) || !slices.ContainsFunc(found, func(h Hanging) bool { return h.Spare < 0 }) {
			break
		}
	}
	return found, s.work, true
}

// near appends the runs within Reach of the edit.
func (s *Solver) near(found []Hanging) []Hanging {
	for _, i := range s.order {
		if int(s.nodes[i].hops) <= s.rules.Reach {
			found = append(found, s.nodes[i].Hanging)
		}
	}
	return found
}

// workPerRun is about how many plain columns cost as much as a hanging run.
const workPerRun = 16

func (s *Solver) reset(g *voxel.Grid, rules *Rules, window voxel.Box) {
	s.grid, s.rules, s.work, s.window = g, rules, 0, window
	s.nodes, s.joints, s.holds, s.order = s.nodes[:0], s.joints[:0], s.holds[:0], s.order[:0]
	size := window.Max.Sub(window.Min)
	if s.stamp++; s.stamp == 0 || len(s.columns) < size.X*size.Z {
		s.columns, s.stamp = make([]column, max(size.X*size.Z, 0)), 1
	}
}

// column returns the nodes of a column's runs, which it makes on first use.
func (s *Solver) column(x, z int) (first, end int32) {
	c := &s.columns[(z-s.window.Min.Z)*(s.window.Max.X-s.window.Min.X)+x-s.window.Min.X]
	if c.stamp == s.stamp {
		return c.first, c.end
	}
	c.stamp, c.first = s.stamp, int32(len(s.nodes))
	s.runs = s.grid.Runs(x, z, s.runs[:0])
	for _, run := range s.runs {
		s.nodes = append(s.nodes, node{Hanging: Hanging{X: x, Z: z, Run: run, Spare: anchored}, hops: -1, holds: -1})
		if run.Bottom > 0 {
			s.weigh(&s.nodes[len(s.nodes)-1])
		}
	}
	c.end = int32(len(s.nodes))
	return c.first, c.end
}

func (s *Solver) read(n *node, low, high int) []voxel.Voxel {
	s.voxels = slices.Grow(s.voxels[:0], high-low)[:high-low]
	s.grid.ReadColumn(voxel.Point{X: n.X, Y: low, Z: n.Z}, s.voxels)
	return s.voxels
}

func (s *Solver) weigh(n *node) {
	n.holds, n.Spare = int32(len(s.holds)), unheld
	var last voxel.Voxel
	var weight, hold int64
	for _, v := range s.read(n, n.Bottom, n.Top) {
		if v != last {
			if last, weight, hold = v, s.rules.Weight[v.Material()], s.rules.Holds(v); v&voxel.Frozen != 0 || s.rules.Anchors[v.Material()] {
				n.Spare = anchored
			}
		}
		n.Weight, s.holds = n.Weight+weight, append(s.holds, hold)
	}
	n.direct = unheld
}

func (s *Solver) reach(i, hops int32) {
	if n := &s.nodes[i]; n.hops < 0 && n.Spare != anchored && int(hops) <= 2*s.rules.Reach {
		n.hops, s.order = hops, append(s.order, i)
	}
}

var besides = [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// join finds a run's joints. Those to anchors make the first round of spread.
func (s *Solver) join(i int32) {
	s.nodes[i].firstJoint = int32(len(s.joints))
	for _, step := range besides {
		first, end := s.column(s.nodes[i].X+step[0], s.nodes[i].Z+step[1])
		for k := first; k < end; k++ {
			n, other := &s.nodes[i], &s.nodes[k]
			if other.Top <= n.Bottom || other.Bottom >= n.Top {
				continue
			}
			if hold := s.hold(n, other); other.Spare == anchored {
				n.direct = max(n.direct, hold-n.Weight)
			} else {
				s.joints = append(s.joints, joint{k, hold})
				s.reach(k, n.hops+1)
			}
		}
	}
	s.nodes[i].joints = int32(len(s.joints)) - s.nodes[i].firstJoint
}

// hold returns what the faces between two runs can bear. Each is as strong as its weaker side.
func (s *Solver) hold(n, other *node) (total int64) {
	low, high := max(n.Bottom, other.Bottom), min(n.Top, other.Top)
	own := s.holds[int(n.holds)+low-n.Bottom:][:high-low]
	if other.holds < 0 {
		for y, v := range s.read(other, low, high) {
			total += min(own[y], s.rules.Holds(v))
		}
		return total
	}
	for y, theirs := range s.holds[int(other.holds)+low-other.Bottom:][:len(own)] {
		total += min(own[y], theirs)
	}
	return total
}

// spread passes spare strength outwards from the anchors. After round k each run has the best that any path of k joints leaves it.
func (s *Solver) spread() {
	var improved, next []int32
	for _, i := range s.order {
		n := &s.nodes[i]
		if n.Spare, n.next, n.queuedFor = unheld, n.direct, 0; n.next > unheld {
			improved = append(improved, i)
		}
	}
	for round := int32(1); len(improved) > 0; round++ {
		for _, i := range improved {
			s.nodes[i].Spare = s.nodes[i].next
		}
		if int(round) == s.rules.Reach {
			return
		}
		for _, i := range improved {
			n := &s.nodes[i]
			for _, j := range s.joints[n.firstJoint:][:n.joints] {
				if to := &s.nodes[j.to]; to.hops >= 0 && min(n.Spare, j.hold)-to.Weight > to.next {
					if to.next = min(n.Spare, j.hold) - to.Weight; to.queuedFor != round {
						to.queuedFor, next = round, append(next, j.to)
					}
				}
			}
		}
		improved, next = next, improved[:0]
	}
}
