package nav

import (
	"slices"

	"rengine/engine/fmath"
)

const (
	// An agent looks past its next corner this often, in ticks, and checks that it can still see that one half as often.
	lookPeriod = 8
	// stuckTicks is how long an agent makes no progress before it is Stuck.
	stuckTicks = 120
	// After heldTicks with no progress it is in a jam, which it remembers for jamTicks.
	heldTicks, jamTicks = 45, 180
	// restTicks is how long one that is held up on its way to a dead end waits before it tries again.
	restTicks = 120
)

// steer sets the velocity that an agent would like.
func (w *walker) steer() {
	m := &w.memory
	if m.jammed > 0 {
		m.jammed--
	}
	switch {
	case m.buried > 0 || m.is(settled):
	case !w.Going:
		if !w.Paused {
			w.wish = w.Drive.XZ().ClampLength(w.speed())
		}
	case len(w.Path) > 0 && (w.rect != nil || w.offLeg()):
		m.clock++
		if w.passCorners(); len(w.Path) > 0 {
			w.follow()
		}
	}
}

func (w *walker) follow() {
	m := &w.memory
	towards := w.Path[0].Position.XZ().Sub(w.feet.XZ())
	distance := towards.Length()
	w.Remaining = distance + m.beyond
	if w.Remaining <= m.stop && !m.is(escaping) && !w.offLeg() {
		if m.still = 0; m.need != lost && w.Cause == NoCause {
			w.settle()
		}
		return
	}
	if w.Paused || distance == 0 || !w.keepsTrying(towards.Scale(1/distance)) {
		return
	}
	// This speed leaves it half of its acceleration to turn with as it brakes.
	left := w.Remaining
	if w.offLeg() || len(w.Path) > 1 && w.Path[1].OffGround {
		left = min(left, distance+0.3)
	}
	w.wish = towards.Scale(min(w.speed(), fmath.Sqrt(float32(w.acceleration()*left)), float32(w.Remaining/delta)) / distance)
}

func (w *walker) settle() {
	w.memory.flags |= settled
	w.memory.need, w.memory.still, w.Path, w.Remaining = content, 0, w.Path[:0], 0
}

// keepsTrying watches an agent's progress. Only ground gained towards its next corner counts, so going in circles is none.
func (w *walker) keepsTrying(heading fmath.Vec2) bool {
	m, stride := &w.memory, min(float32(w.speed()*0.5), 0.75)
	m.gained, m.last = max(m.gained+w.feet.XZ().Sub(m.last).Dot(heading), -stride-stride), w.feet.XZ()
	if m.gained > stride {
		m.gained, m.still = 0, 0
	}
	if m.resting > 0 && w.Cause != NoCause {
		m.resting--
		return false
	}
	if m.still, m.resting = m.still+1, 0; w.Cause != NoCause && m.still >= stuckTicks {
		m.still, m.resting = 0, restTicks
	}
	if m.still >= heldTicks {
		m.jammed = jamTicks
	}
	if m.still == 2*stuckTicks {
		m.still = stuckTicks
	}
	if m.still == stuckTicks {
		if m.need = max(m.need, curious); w.offLeg() {
			w.Path = w.Path[:0]
		}
	}
	return true
}

// passCorners drops the corners that the agent is done with.
func (w *walker) passCorners() {
	m := &w.memory
	if m.is(escaping) && w.rect != nil && m.clock > 1 {
		w.Path, m.need = w.Path[:0], lost
		return
	}
	passed := 0
	for ; passed < len(w.Path) && w.passes(w.Path[passed:]); passed++ {
	}
	if passed > 0 {
		w.Path = slices.Delete(w.Path, 0, passed)
		if w.measurePath(); len(w.Path) == 0 {
			m.need = lost
		}
	} else if m.clock%(2*lookPeriod) == 0 && w.rect != nil && !w.offLeg() {
		if _, seen := w.rect.Sees(w.feet.XZ(), w.Path[0].Position, w.shape.Step); !seen && !w.nearly(w.Path[0].Position, w.shape.Cell) {
			m.need = lost
		}
	}
}

func (w *walker) nearly(p fmath.Vec3, distance float32) bool {
	return p.XZ().DistanceSquared(w.feet.XZ()) < float32(distance*distance)
}

// passes reports whether the agent is done with the first corner of a path.
func (w *walker) passes(path []Waypoint) bool {
	corner, cell := path[0].Position, w.shape.Cell
	switch {
	case corner.Y < w.feet.Y-w.shape.Step && path[0].OffGround:
		return false
	case path[0].OffGround:
		if w.nearly(corner, float32(cell*0.5)) {
			return true
		}
		if w.rect == nil || w.memory.is(escaping) || !w.nearly(corner, 2) {
			return false
		}
		_, landed := w.rect.Sees(w.feet.XZ(), corner, w.shape.Step) // and not still behind a low ridge
		return landed
	case len(path) == 1 || w.rect == nil:
		return false
	case path[1].OffGround:
		return w.nearly(corner, cell)
	case w.nearly(corner, float32(cell*0.3)):
		return true
	case w.memory.clock%lookPeriod != 0 && !w.nearly(corner, 1):
		return false
	}
	// A corner that is there to keep off dear ground is cut only from close by.
	dearest, seen := w.rect.Sees(w.feet.XZ(), path[1].Position, w.shape.Step)
	return seen && (dearest == 1 || w.nearly(corner, 1))
}
