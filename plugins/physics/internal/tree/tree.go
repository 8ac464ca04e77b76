// Package tree finds boxes near a box or a path, among many that move.
//
// The order of its results depends on its history, which no snapshot holds.
// Callers must sort them, or choose among them in a way that ignores order.
package tree

import (
	"math/bits"
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
)

const (
	fanout = lanes.Width
	absent = -1
	// insertWear is the number of moves that spoil the tree as much as one box appended out of place.
	insertWear = 16
)

// Tree is a complete tree of boxes with eight children to a node, which need no links:
// entry i of one level bounds node i of the level below. The zero value is empty.
type Tree struct {
	levels [][]lanes.Boxes // leaves first
	ids    []int32         // by leaf
	leaves []int32         // by ID
	wear   int
	items  []item // scratch
}

type item struct {
	center [3]float32
	id     int32
}

// Set adds a box under a small ID, or moves it. Call Tidy before the next search.
func (t *Tree) Set(id int32, box fmath.AABB) {
	for len(t.leaves) <= int(id) {
		t.leaves = append(t.leaves, absent)
	}
	t.wear++
	if t.leaves[id] == absent {
		t.leaves[id], t.ids = int32(len(t.ids)), append(t.ids, id)
		t.wear += insertWear
	}
	t.place(int(t.leaves[id]), box)
}

func (t *Tree) place(at int, box fmath.AABB) {
	for level := 0; ; level++ {
		if level == len(t.levels) {
			t.addLevel()
		}
		if at/fanout == len(t.levels[level]) {
			t.levels[level] = append(t.levels[level], lanes.NoBoxes())
		}
		if node := &t.levels[level][at/fanout]; level == 0 {
			node.Set(at%fanout, box)
		} else if !node.Include(at%fanout, box) {
			return
		}
		if at /= fanout; level == len(t.levels)-1 && at == 0 {
			return
		}
	}
}

func (t *Tree) addLevel() {
	top := len(t.levels)
	t.levels = slices.Grow(t.levels, 1)[:top+1]
	t.levels[top] = append(t.levels[top][:0], lanes.NoBoxes())
	if top > 0 {
		t.levels[top][0].Set(0, t.levels[top-1][0].Union())
	}
}

// Remove forgets a box, if the tree has it.
func (t *Tree) Remove(id int32) {
	if int(id) < len(t.leaves) && t.leaves[id] != absent {
		at := t.leaves[id]
		t.levels[0][at/fanout].Set(int(at%fanout), fmath.EmptyAABB())
		t.ids[at], t.leaves[id] = absent, absent
		t.wear += 2
	}
}

// Tidy rebuilds the tree once enough has changed to pay for that. bounds gives each box as last Set.
func (t *Tree) Tidy(bounds func(id int32) fmath.AABB) {
	if t.wear <= 2*len(t.ids) {
		return
	}
	t.items = t.items[:0]
	for _, id := range t.ids {
		if id != absent {
			center := bounds(id).Center()
			t.items = append(t.items, item{[3]float32{center.X, center.Y, center.Z}, id})
		}
	}
	arrange(t.items)
	t.levels, t.ids, t.wear = t.levels[:0], t.ids[:0], 0
	for at, item := range t.items {
		t.leaves[item.id], t.ids = int32(at), append(t.ids, item.id)
		t.place(at, bounds(item.id))
	}
}

// arrange orders items so that each aligned run of 8, 64, 512... lies close together.
func arrange(items []item) {
	if len(items) <= fanout {
		return
	}
	run := fanout
	for run*fanout < len(items) {
		run *= fanout
	}
	split := (len(items) + run - 1) / run / 2 * run
	partition(items, split, widestAxis(items))
	arrange(items[:split])
	arrange(items[split:])
}

func widestAxis(items []item) int {
	const samples = 16
	box := fmath.EmptyAABB()
	for i := 0; i < len(items); i += len(items)/samples | 1 {
		c := &items[i].center
		box = box.Include(fmath.V3(c[0], c[1], c[2]))
	}
	switch size := box.Size(); {
	case size.X >= size.Y && size.X >= size.Z:
		return 0
	case size.Z >= size.Y:
		return 2
	}
	return 1
}

// partition moves the count lowest items on an axis to the front.
func partition(items []item, count, axis int) {
	for low, high := 0, len(items)-1; low < high; {
		pivot, i, j := items[(low+high)/2].center[axis], low, high
		for i <= j {
			for items[i].center[axis] < pivot {
				i++
			}
			for items[j].center[axis] > pivot {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case count <= j:
			high = j
		case count >= i:
			low = i
		default:
			return
		}
	}
}

// Search appends the IDs of the boxes that overlap one.
func (t *Tree) Search(box *fmath.AABB, found []int32) []int32 {
	if len(t.levels) == 0 {
		return found
	}
	return t.search(len(t.levels)-1, 0, box, found)
}

func (t *Tree) search(level, node int, box *fmath.AABB, found []int32) []int32 {
	for mask := t.levels[level][node].Overlapping(box); mask != 0; mask &= mask - 1 {
		if child := node*fanout + bits.TrailingZeros32(mask); level == 0 {
			found = append(found, t.ids[child])
		} else {
			found = t.search(level-1, child, box, found)
		}
	}
	return found
}

// Sweep calls visit for each box that a moving box meets. visit returns the fraction of the
// motion beyond which nothing matters any more.
func (t *Tree) Sweep(box fmath.AABB, motion fmath.Vec3, visit func(id int32) float32) {
	if len(t.levels) > 0 {
		p := path{box: box, inverse: fmath.V3(reciprocal(motion.X), reciprocal(motion.Y), reciprocal(motion.Z)), limit: 1}
		t.sweep(len(t.levels)-1, 0, &p, visit)
	}
}

type path struct {
	box     fmath.AABB
	inverse fmath.Vec3
	limit   float32
}

func reciprocal(x float32) float32 {
	const least = 1e-20
	if fmath.Abs(x) < least {
		return 1 / least
	}
	return 1 / x
}

func (t *Tree) sweep(level, node int, p *path, visit func(id int32) float32) {
	boxes := &t.levels[level][node]
	for i := range fanout {
		box := boxes.At(i)
		if box.Min.X > box.Max.X {
			continue
		}
		low, high := box.Min.Sub(p.box.Max).Mul(p.inverse), box.Max.Sub(p.box.Min).Mul(p.inverse)
		enter, leave := low.Min(high), low.Max(high)
		switch {
		case max(enter.X, enter.Y, enter.Z, 0) > min(leave.X, leave.Y, leave.Z, p.limit):
		case level == 0:
			p.limit = visit(t.ids[node*fanout+i])
		default:
			t.sweep(level-1, node*fanout+i, p, visit)
		}
	}
}
