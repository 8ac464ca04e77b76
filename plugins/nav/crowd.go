package nav

import (
	"cmp"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/crowd"
)

// mostJostle is how fast others can push an agent aside, in metres a second.
const mostJostle = 8

// walk moves all agents, each with regard to the others.
func (s *simulation) walk() {
	s.bodies, s.jostled = s.bodies[:0], s.jostled[:0]
	clear(s.parties)
	for i := range s.walkers {
		w := &s.walkers[i]
		if w.steer(); w.Avoidance == Ghost || w.memory.buried > 0 {
			s.move(w, w.advance(fmath.Vec2{}))
			continue
		}
		s.bodies, s.jostled = append(s.bodies, w.body()), append(s.jostled, w)
		if w.memory.is(settled) {
			s.parties[w.party()]++
		}
	}
	s.crowd.Dodge(s.bodies, delta)
	for i, w := range s.jostled {
		body := &s.bodies[i]
		if body.Joined && !body.Settled {
			w.join(s.parties[body.Party])
		}
		w.considerSqueezing(body.Amid, s.source.settings.patience())
		w.motion = w.advance(body.Dodge)
		body.Motion = w.motion
	}
	s.crowd.Separate(s.bodies, s.confine)
	for i, w := range s.jostled {
		s.move(w, w.motion.Add(w.yield(s.bodies[i].Motion.Sub(w.motion))))
	}
}

// confine keeps a push from taking the walker with an index in jostled off the mesh.
func (s *simulation) confine(index int, motion fmath.Vec2) fmath.Vec2 {
	w := s.jostled[index]
	if w.rect == nil || w.offLeg() {
		return motion
	}
	return w.within(motion)
}

func (w *walker) body() crowd.Walker {
	body := crowd.Walker{
		Position: w.feet.XZ(), Velocity: w.Velocity.XZ().Add(w.Shoved.XZ()), Wish: w.wish,
		Bottom: w.feet.Y, Top: w.feet.Y + w.shape.Height, Radius: w.Profile.radius(),
		Party: w.party(), Remaining: w.Remaining, Settled: w.memory.is(settled), Jammed: w.memory.jammed > 0,
		Stuck: w.memory.stuck > 0, Squeezing: w.memory.is(squeezing),
	}
	if w.Avoidance != Firm {
		body.Yield = 1 / max(cmp.Or(w.Weight, 1), 1e-3)
	}
	return body
}

// considerSqueezing starts when an agent has long been stuck, and ends only once it is clear of those in its way.
func (w *walker) considerSqueezing(amid bool, patience float32) {
	m := &w.memory
	if count(&m.stuck); m.still < stuckTicks {
		m.stuck = 0
	}
	if patience > 0 && float32(m.stuck) > patience/delta {
		m.flags |= squeezing
	} else if !amid {
		m.flags &^= squeezing
	}
}

// join lets an agent that has come up against those at its goal arrive too, if it is as near as a ring round them, or gets no nearer.
func (w *walker) join(arrived int) {
	m := &w.memory
	ring := m.stop + float32(w.Profile.radius()*(float32(1.3*fmath.Sqrt(float32(arrived)))+1))
	if w.Cause == NoCause && m.need != lost && m.is(hasPlan) && !m.is(escaping|airborne) && (w.Remaining < ring || m.still > stuckTicks*3/4) {
		w.settle()
		w.wish = fmath.Vec2{}
	}
}

// yield returns the part of a push that an agent takes. It loses the speed that ran it into the other, or a queue would squeeze its head.
func (w *walker) yield(push fmath.Vec2) fmath.Vec2 {
	if push == (fmath.Vec2{}) {
		return push
	}
	push = push.ClampLength(mostJostle * delta)
	away := push.Normalize()
	lost := away.Scale(fmath.Clamp(-w.Velocity.XZ().Dot(away), 0, push.Length()/delta))
	w.Velocity.X, w.Velocity.Z = w.Velocity.X+lost.X, w.Velocity.Z+lost.Y
	return push
}
