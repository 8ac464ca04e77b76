package route

import (
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
)

// beam is how a search enters a rectangle: by straight lines from the last turn, between two corners.
// Carrying it across rectangles gives costs near those of taut paths, where the middles of openings would zigzag.
type beam struct {
	turn fmath.Vec2
	// left and right narrow the view from turn. Both equal turn if that is itself in the rectangle.
	left, right fmath.Vec2
	// cost is that of getting to turn.
	cost float32
}

func beamAt(p fmath.Vec2, cost float32) beam { return beam{p, p, p, cost} }

// via returns the last turn on the way to a point in the rectangle, and the cost of getting to that turn.
func (b *beam) via(p fmath.Vec2, rate float32) (turn fmath.Vec2, cost float32) {
	to := p.Sub(b.turn)
	pastLeft, pastRight := b.left.Sub(b.turn).Cross(to) > 0, b.right.Sub(b.turn).Cross(to) < 0
	switch {
	case pastLeft && (!pastRight || b.left.DistanceSquared(p) < b.right.DistanceSquared(p)):
		turn = b.left
	case pastRight:
		turn = b.right
	default:
		return b.turn, b.cost
	}
	return turn, b.cost + float32(b.turn.Distance(turn)*rate)
}

// costTo returns the cost of getting to a point in the rectangle.
func (b *beam) costTo(p fmath.Vec2, rate float32) float32 {
	turn, cost := b.via(p, rate)
	return cost + float32(turn.Distance(p)*rate)
}

// crossing returns the point of a link that is best for going on to a goal, and the cost of getting there.
// With no goal it is the nearest.
func (b *beam) crossing(link *mesh.Link, goal *fmath.Vec2, rate float32) (fmath.Vec2, float32) {
	p := across(link, b.turn, goal)
	if turn, _ := b.via(p, rate); turn != b.turn {
		p = across(link, turn, goal)
	}
	return p, b.costTo(p, rate)
}

func across(link *mesh.Link, from fmath.Vec2, goal *fmath.Vec2) fmath.Vec2 {
	start, best := link.Side.Split(from)
	if goal != nil {
		// A goal on the near side is reached by a line that bounces off the link, which meets it at the same share.
		end, aside := link.Side.Split(*goal)
		if before, after := fmath.Abs(link.At-start), fmath.Abs(end-link.At); before+after > 0 {
			best = fmath.Lerp(best, aside, before/(before+after))
		}
	}
	return link.Side.Point(link.At, fmath.Clamp(best, link.Low, link.High))
}

// through returns the beam that goes on through a link, of which p is the best point.
func (b beam) through(link *mesh.Link, p fmath.Vec2, rate float32) beam {
	left, right := link.Side.Ends(link.At, link.Low, link.High)
	toLeft, toRight := left.Sub(b.turn), right.Sub(b.turn)
	oldLeft, oldRight := b.left.Sub(b.turn), b.right.Sub(b.turn)
	if toLeft.Cross(toRight) < 0 && oldLeft.Cross(toRight) <= 0 && oldRight.Cross(toLeft) >= 0 {
		if oldLeft.Cross(toLeft) <= 0 {
			b.left = left
		}
		if oldRight.Cross(toRight) >= 0 {
			b.right = right
		}
		return b
	}
	// None of the link is in view, so the way turns.
	turn, cost := b.via(p, rate)
	if left.Sub(turn).Cross(right.Sub(turn)) < 0 {
		return beam{turn, left, right, cost}
	}
	return beamAt(p, cost+float32(turn.Distance(p)*rate))
}
