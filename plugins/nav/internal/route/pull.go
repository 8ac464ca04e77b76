package route

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
)

// pulling turns a chain of rectangles into a few straight lines.
type pulling struct {
	corridor []hop
	gates    []gate
	spots    []mesh.Spot
}

// hop is a link in the direction of travel.
type hop struct {
	mesh.Link
	from *mesh.Rect
}

// gate is a segment in a rectangle that the path must cross.
type gate struct {
	left, right fmath.Vec2
	rect        *mesh.Rect
}

// follow takes the corridor between a tree's root and one of its rectangles.
func (p *pulling) follow(t *Tree, tip *mesh.Rect) {
	p.corridor = p.corridor[:0]
	for n := &t.nodes[tip.ID]; n.parent != nil; n = &t.nodes[n.parent.ID] {
		h := hop{*n.link, n.parent}
		if t.backward {
			h.from, h.To, h.At, h.Far, h.Side = h.To, h.from, h.Far, h.At, h.Side.Opposite()
		}
		p.corridor = append(p.corridor, h)
	}
	if !t.backward {
		slices.Reverse(p.corridor)
	}
}

// pull appends the corners of the path along the corridor.
func (p *pulling) pull(path []Corner, from, end mesh.Spot) []Corner {
	p.gates = p.gates[:0]
	for _, h := range p.corridor {
		margin := h.from.Margin()
		if h.Passage == mesh.Walk {
			// With a gate a margin to each side of the edge, no line runs along a wall or grazes a corner.
			p.gates = append(p.gates, h.gate(-margin, h.from), h.gate(margin, h.To))
			continue
		}
		_, one := h.Side.Split(from.Point.XZ())
		_, other := h.Side.Split(end.Point.XZ())
		across := fmath.Clamp(fmath.Lerp(one, other, 0.5), h.Low+margin, h.High-margin)
		path = p.walk(path, from, mesh.Spot{Rect: h.from, Point: h.from.On(h.Side.Point(h.At, across))})
		from, p.gates = mesh.Spot{Rect: h.To, Point: h.To.On(h.Side.Point(h.Far, across))}, p.gates[:0]
		path = append(path, Corner{Point: from.Point, Off: true})
	}
	return p.walk(path, from, end)
}

func (h *hop) gate(beyond float32, rect *mesh.Rect) gate {
	left, right := h.Side.Ends(h.At+float32(beyond*h.Side.Sign()), h.Low+rect.Margin(), h.High-rect.Margin())
	return gate{left, right, rect}
}

// walk appends the corners of a stretch that has no drop.
func (p *pulling) walk(path []Corner, from, end mesh.Spot) []Corner {
	p.gates = append(p.gates, gate{end.Point.XZ(), end.Point.XZ(), end.Rect})
	p.spots = append(p.spots[:0], from)
	for next := 0; next < len(p.gates); next++ {
		var corner fmath.Vec2
		next, corner = p.nextCorner(p.spots[len(p.spots)-1].Point.XZ(), next)
		p.spots = append(p.spots, mesh.Spot{Rect: p.gates[next].rect, Point: p.gates[next].rect.On(corner)})
	}
	for at := 0; at < len(p.spots)-1; {
		at = p.shortcut(at)
		path = append(path, Corner{Point: p.spots[at].Point})
	}
	return path
}

// nextCorner narrows the view from a point gate by gate, and returns the end of a gate behind which the way turns.
func (p *pulling) nextCorner(from fmath.Vec2, first int) (index int, corner fmath.Vec2) {
	var left, right fmath.Vec2 // zero while all is in view
	leftAt, rightAt := first, first
	for i := first; i < len(p.gates); i++ {
		toLeft, toRight := p.gates[i].left.Sub(from), p.gates[i].right.Sub(from)
		switch {
		case left.Cross(toRight) > 0 && right.Cross(toRight) >= 0:
			return leftAt, p.gates[leftAt].left
		case right.Cross(toLeft) < 0 && left.Cross(toLeft) <= 0:
			return rightAt, p.gates[rightAt].right
		}
		if left.Cross(toLeft) <= 0 {
			left, leftAt = toLeft, i
		}
		if right.Cross(toRight) >= 0 {
			right, rightAt = toRight, i
		}
	}
	return len(p.gates) - 1, p.gates[len(p.gates)-1].left
}

// shortcut returns the furthest spot that one leads straight to, over ground no dearer than that which it saves.
// The corridor has corners where rectangles meet in the open, and this takes them out.
func (p *pulling) shortcut(at int) int {
	const patience = 3 // spots that are not in sight, after which no more are tried
	from, best := p.spots[at], at+1
	cheapest := min(from.Rect.Cost, p.spots[best].Rect.Cost)
	for next := at + 2; next < len(p.spots) && next <= best+patience; next++ {
		to := p.spots[next]
		cheapest = min(cheapest, to.Rect.Cost)
		if end, dearest := from.Rect.Trace(from.Point.XZ(), to.Point.XZ()); end == to.Rect && dearest <= cheapest {
			best = next
		}
	}
	return best
}
