package route

import (
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
)

// beam is how a search enters a rectangle: by straight lines from the last turn, through a window on its edge.
// Carrying it across rectangles gives costs near those of taut paths, where the middles of openings would zigzag.
type beam struct {
	turn fmath.Vec2
	// left and right bound the window, as seen from turn. Both equal turn if that is itself in the rectangle.
	left, right fmath.Vec2
	// cost is that of getting to turn.
	cost float32
}

func beamAt(p fmath.Vec2, cost float32) beam { return beam{p, p, p, cost} }

// via returns the last turn on the way to a point in the rectangle, and the cost of getting to that turn.
func (b *beam) via(p fmath.Vec2, rate float32) (turn fmath.Vec2, cost float32) {
	switch to := p.Sub(b.turn); {
	case b.left.Sub(b.turn).Cross(to) > 0:
		turn = b.left
	case b.right.Sub(b.turn).Cross(to) < 0:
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

// through returns the beam that goes on through a link.
func (b beam) through(link *mesh.Link, rate float32) beam {
	one, other := link.Side.Point(link.At, link.Low), link.Side.Point(link.At, link.High)
	if b.left != b.right {
		if left, right, seen := b.clip(one, other); seen {
			one, other = left, right
		} else {
			b.turn, b.cost = b.corner(link, rate)
		}
	}
	switch turning := one.Sub(b.turn).Cross(other.Sub(b.turn)); {
	case turning < -1e-6:
		b.left, b.right = one, other
	case turning > 1e-6:
		b.left, b.right = other, one
	default: // seen edge on, or through a chink
		p := b.turn.Max(one.Min(other)).Min(one.Max(other))
		return beamAt(p, b.cost+float32(b.turn.Distance(p)*rate))
	}
	return b
}

// clip returns the part of a segment that lies in the beam.
func (b *beam) clip(one, other fmath.Vec2) (from, to fmath.Vec2, seen bool) {
	for _, edge := range [...]fmath.Vec2{b.turn.Sub(b.left), b.right.Sub(b.turn)} {
		first, second := edge.Cross(one.Sub(b.turn)), edge.Cross(other.Sub(b.turn))
		switch {
		case first <= 0 && second <= 0:
			return one, other, false
		case first < 0:
			one = one.Lerp(other, first/(first-second))
		case second < 0:
			other = other.Lerp(one, second/(second-first))
		}
	}
	return one, other, true
}

// corner returns the end of the window round which a link is reached, and the cost of getting there.
func (b *beam) corner(link *mesh.Link, rate float32) (fmath.Vec2, float32) {
	return b.via(link.Side.Point(link.At, float32((link.Low+link.High)*0.5)), rate)
}

// crossing returns the point of the window that is best for going on to a goal. The window lies across side.
func (b *beam) crossing(side mesh.Side, goal fmath.Vec2) fmath.Vec2 {
	at, one := side.Split(b.left)
	_, other := side.Split(b.right)
	turnAlong, best := side.Split(b.turn)
	goalAlong, goalAcross := side.Split(goal)
	// A goal on the near side is reached by a line that bounces off the window, which crosses it at the same share.
	if before, after := fmath.Abs(at-turnAlong), fmath.Abs(goalAlong-at); before+after > 0 {
		best = fmath.Lerp(best, goalAcross, before/(before+after))
	}
	if one > other {
		one, other = other, one
	}
	return side.Point(at, fmath.Clamp(best, one, other))
}
