package route

import (
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
)

// Tree is the cheapest ways from one spot to others, or from others to it. It grows one rectangle at a time,
// and lasts until its mesh changes. Grown backwards in all directions, it is a flow field.
type Tree struct {
	Root mesh.Spot
	// Grown counts the calls of Grow, which is enough to make the tree again.
	Grown int

	backward bool
	aim      fmath.Vec2 // of a forward tree
	nodes    []node     // by Rect.ID
	open     heap[*mesh.Rect]
	// Nodes with an older stamp are left from an earlier use.
	stamp uint32
}

type node struct {
	beam
	key     float32
	stamp   uint32
	settled bool
	// link leads here from parent. It is in the parent's list.
	link   *mesh.Link
	parent *mesh.Rect
}

// haste overstates the distance left a little, so that a search does not try every one of many equal ways.
const haste = 1.03

// StartField makes the tree the beginning of a flow field.
func (t *Tree) StartField(m *mesh.Mesh, goal mesh.Spot) { t.start(m, goal, true, fmath.Vec2{}) }

func (t *Tree) start(m *mesh.Mesh, root mesh.Spot, backward bool, aim fmath.Vec2) {
	if t.stamp++; t.stamp == 0 || len(t.nodes) < m.IDs() {
		t.nodes, t.stamp = make([]node, m.IDs()+m.IDs()/4), 1
	}
	t.Root, t.Grown, t.backward, t.aim, t.open = root, 0, backward, aim, t.open[:0]
	t.nodes[root.Rect.ID] = node{beam: beamAt(root.Point.XZ(), 0), stamp: t.stamp}
	t.open.push(0, root.Rect)
}

// Has reports whether the way to or from a rectangle is known.
func (t *Tree) Has(r *mesh.Rect) bool {
	n := &t.nodes[r.ID]
	return n.stamp == t.stamp && n.settled
}

// Grow settles the next rectangle, and returns false if there is none.
func (t *Tree) Grow() bool {
	for len(t.open) > 0 {
		if r := t.open.pop(); !t.nodes[r.ID].settled {
			t.Grown++
			t.expand(r)
			return true
		}
	}
	return false
}

func (t *Tree) expand(r *mesh.Rect) {
	from := &t.nodes[r.ID]
	from.settled = true
	wrongWay := mesh.DropEnd
	if t.backward {
		wrongWay = mesh.Drop
	}
	for i := range r.Links {
		link := &r.Links[i]
		to := &t.nodes[link.To.ID]
		known := to.stamp == t.stamp
		if link.Passage == wrongWay || known && to.settled {
			continue
		}
		if next, key := t.cross(&from.beam, r, link); !known || key < to.key {
			*to = node{beam: next, key: key, stamp: t.stamp, link: link, parent: r}
			t.open.push(key, link.To)
		}
	}
}

// dropCost is added for a drop, in metres, so that agents do not jump to save a stride.
const dropCost = 2

// cross returns the beam beyond a link, and the key by which it waits to be settled.
func (t *Tree) cross(before *beam, r *mesh.Rect, link *mesh.Link) (next beam, key float32) {
	var aim *fmath.Vec2
	if !t.backward {
		aim = &t.aim
	}
	p, key := before.crossing(link, aim, r.Cost)
	if link.Passage != mesh.Walk {
		_, across := link.Side.Split(p)
		p, key = link.Side.Point(link.Far, across), key+fmath.Abs(link.Far-link.At)+dropCost
	}
	if link.Passage != mesh.Walk || link.To.Cost != r.Cost {
		next = beamAt(p, key)
	} else {
		next = before.through(link, p, r.Cost)
	}
	if t.backward {
		// A rectangle has one way on for all of its ground, so take the one that is best for its middle.
		return next, next.costTo(link.To.Min.Lerp(link.To.Max, 0.5), link.To.Cost)
	}
	return next, key + float32(p.Distance(t.aim)*haste)
}

// Flow returns, for a point in a rectangle that a field Has, the way to go and the cost that is left.
func (t *Tree) Flow(r *mesh.Rect, p fmath.Vec2) (direction fmath.Vec2, cost float32) {
	n := &t.nodes[r.ID]
	turn, _ := n.via(p, r.Cost)
	if direction = turn.Sub(p); n.link != nil && direction.LengthSquared() < float32(r.Margin()*r.Margin()) {
		direction = n.link.Side.Point(-n.link.Side.Sign(), 0)
	}
	return direction.Normalize(), n.costTo(p, r.Cost)
}
