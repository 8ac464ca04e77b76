package nav

import (
	"cmp"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/solid"
)

// friction is how fast a shove wears off on the ground, in metres a second each second.
const friction = 15

// move takes an agent through the tick, and says how it fared.
func (s *simulation) move(w *walker, motion fmath.Vec2) {
	m := &w.memory
	if w.character != nil {
		w.driveCharacter(motion)
	} else {
		s.displace(w, motion)
	}
	if w.wish == (fmath.Vec2{}) {
		m.last = w.feet.XZ()
	}
	if m.flags |= seen; m.is(settled) && (m.is(airborne) || m.buried > 0 || w.Shoved != fmath.Vec3{}) {
		m.flags &^= settled | hasPlan
	}
	w.turn()
	w.Status = w.status()
	s.report(w.entity, w.Agent)
}

// accelerate updates an agent's own velocity, and returns how far that would take it.
func (w *walker) accelerate(dodge fmath.Vec2) fmath.Vec2 {
	velocity := w.Velocity.XZ()
	if w.memory.is(airborne) && !w.offLeg() {
		return velocity.ClampLength(mostSpeed).Scale(delta)
	}
	wish := w.wish
	if dodge != (fmath.Vec2{}) && !w.Paused && !w.offLeg() {
		dodge = dodge.ClampLength(w.speed())
		if len(w.Path) > 0 { // one that stands on the goal is nudged off it, not circled
			dodge = dodge.Scale(min(float32(w.Remaining*0.5), 1))
		}
		wish = wish.Add(dodge).ClampLength(max(wish.Length(), dodge.Length()))
	}
	velocity = velocity.MoveToward(wish, float32(w.acceleration()*delta)).ClampLength(mostSpeed)
	w.Velocity.X, w.Velocity.Z = velocity.X, velocity.Y
	return velocity.Scale(delta)
}

// advance is accelerate, for as far as the mesh allows.
func (w *walker) advance(dodge fmath.Vec2) fmath.Vec2 {
	motion := w.accelerate(dodge)
	if w.rect == nil || w.offLeg() {
		return motion
	}
	allowed := w.within(motion)
	if allowed.X != motion.X {
		w.Velocity.X = 0
	}
	if allowed.Y != motion.Y {
		w.Velocity.Z = 0
	}
	return allowed
}

// within returns the part of a motion that stays on the mesh. An axis that nothing stops keeps its bits.
func (w *walker) within(motion fmath.Vec2) fmath.Vec2 {
	free := w.feet.XZ().Add(motion)
	_, end := w.rect.Slide(w.feet.XZ(), motion)
	if end.X != free.X {
		motion.X = end.X - w.feet.X
	}
	if end.Y != free.Y {
		motion.Y = end.Y - w.feet.Z
	}
	return motion
}

// displace moves an agent on the mesh if it can be trusted, and otherwise against the world itself.
func (s *simulation) displace(w *walker, motion fmath.Vec2) {
	m, shown := &w.memory, w.feet.Y+w.memory.sink
	start, onMesh := w.feet.XZ(), w.rect != nil && !w.offLeg()
	if w.rect != nil {
		w.feet = w.rect.On(start)
	}
	end := start.Add(motion)
	if onMesh {
		w.rect, end = w.rect.Slide(start, motion)
	}
	var target float32
	if onMesh && w.Shoved == (fmath.Vec3{}) && !s.stale(start) && !s.stale(end) {
		w.feet, target = w.rect.On(end), w.rect.Smooth(end)
	} else {
		s.moveLoose(w, end.Sub(start))
		if target = w.feet.Y; onMesh && !m.is(airborne) && w.rect.On(w.feet.XZ()) == w.feet {
			target = w.rect.Smooth(w.feet.XZ())
		}
	}
	if m.is(airborne) || !m.is(seen) {
		shown = target
	}
	shown = fmath.MoveToward(shown, target, float32((float32(1.5*w.speed())+1)*delta))
	m.sink = fmath.Clamp(shown-w.feet.Y, -w.shape.Step, w.shape.Step)
	w.place.Position = fmath.V3(w.feet.X, w.feet.Y+m.sink+w.Lift, w.feet.Z)
}

// moveLoose moves an agent against the columns of the world, as they are in this tick.
func (s *simulation) moveLoose(w *walker, motion fmath.Vec2) {
	m := &w.memory
	if !s.unbury(w) {
		return
	}
	w.Shoved = w.Shoved.ClampLength(mostSpeed)
	if w.Shoved.Y > 0 {
		if m.flags |= airborne; w.offLeg() { // it steers in the air only on a drop that it chose
			m.need, w.Path = lost, w.Path[:0]
		}
	}
	if m.is(airborne) {
		w.Velocity.Y += w.Shoved.Y
	}
	w.Shoved.Y = 0

	daring := w.shape.Step
	if m.is(airborne) {
		daring = solid.Sky
	} else if w.offLeg() && w.Path[0].Position.Y < w.feet.Y {
		daring += w.scrambleDrop()
	}
	s.sweep(w, motion, daring, &w.Velocity)
	s.sweep(w, w.Shoved.XZ().Scale(delta), solid.Sky, &w.Shoved)
	if s.fall(w); !m.is(airborne) {
		w.Shoved = w.Shoved.MoveToward(fmath.Vec3{}, friction*delta)
	}
}

// unbury reports whether an agent has room to stand. One that has been without for long enough is put on top.
func (s *simulation) unbury(w *walker) bool {
	m, column := &w.memory, s.column(w.feet.XZ())
	if floor, _, fits := column.Enter(0, w.feet.Y, w.shape.Step, w.shape.Height-headroom); fits {
		m.buried, w.feet.Y = 0, max(w.feet.Y, floor)
		return true
	}
	count(&m.buried)
	m.flags &^= airborne
	w.Velocity, w.Shoved = fmath.Vec3{}, fmath.Vec3{}
	// One that is made under the ground was meant to be on it.
	if escape := cmp.Or(w.Escape, 2); !m.is(seen) || escape > 0 && float32(m.buried) >= min(float32(escape*engine.TickRate), 1<<16-1) {
		m.buried, m.need, w.feet.Y = 0, lost, column.RoomAbove(0, w.feet.Y, w.shape.Height)
		w.Path = w.Path[:0]
	}
	return false
}

// headroom keeps an agent that was stopped by a ceiling from counting as buried, after rounding.
const headroom = 1.0 / 64

// sweep moves an agent level, along x and z in turn, and zeroes the parts of a velocity that are stopped.
// It goes over no edge that is deeper than daring.
func (s *simulation) sweep(w *walker, motion fmath.Vec2, daring float32, velocity *fmath.Vec3) {
	if motion == (fmath.Vec2{}) {
		return
	}
	parts := fmath.ToInt(max(fmath.Abs(motion.X), fmath.Abs(motion.Y))/float32(s.grid.cell*0.5)) + 1
	motion = motion.Scale(1 / float32(parts))
	for range parts {
		if motion.X != 0 && !s.stride(w, fmath.V2(motion.X, 0), daring) {
			motion.X, velocity.X = 0, 0
		}
		if motion.Y != 0 && !s.stride(w, fmath.V2(0, motion.Y), daring) {
			motion.Y, velocity.Z = 0, 0
		}
	}
}

// stride moves an agent by at most half a cell along one axis, if it fits there and a little beyond.
func (s *simulation) stride(w *walker, motion fmath.Vec2, daring float32) bool {
	to := w.feet.XZ().Add(motion)
	ahead := to.Add(fmath.V2(fmath.Sign(motion.X), fmath.Sign(motion.Y)).Scale(float32(s.grid.cell * 0.4)))
	var floor float32
	for _, p := range [...]fmath.Vec2{ahead, to} {
		var fits bool
		floor, _, fits = s.column(p).Enter(0, w.feet.Y, w.shape.Step, w.shape.Height-headroom)
		if !fits || daring != solid.Sky && floor < w.feet.Y-daring {
			return false
		}
	}
	w.feet.X, w.feet.Z = to.X, to.Y
	if floor > w.feet.Y || !w.memory.is(airborne) && floor >= w.feet.Y-w.shape.Step {
		w.feet.Y = floor
	}
	return true
}

// fall takes an agent up or down, to a ceiling or a floor at most.
func (s *simulation) fall(w *walker) {
	m := &w.memory
	floor, ceiling, _ := s.column(w.feet.XZ()).Enter(0, w.feet.Y, w.shape.Step, w.shape.Height)
	if !m.is(airborne) && floor >= w.feet.Y-w.shape.Step {
		w.feet.Y, w.Velocity.Y = floor, 0
		return
	}
	m.flags |= airborne
	w.Velocity.Y = fmath.Clamp(w.Velocity.Y+float32(float32(s.source.space.Gravity.Y*cmp.Or(w.GravityScale, 1))*delta), -mostSpeed, mostSpeed)
	w.feet.Y += float32(w.Velocity.Y * delta)
	if w.feet.Y > ceiling-w.shape.Height {
		w.feet.Y, w.Velocity.Y = ceiling-w.shape.Height, min(w.Velocity.Y, 0)
	}
	if w.feet.Y > floor {
		return
	}
	if !s.predicting {
		s.landed.Send(Landed{w.entity, max(-w.Velocity.Y, 0)})
	}
	w.feet.Y, w.Velocity.Y = floor, 0
	m.flags, m.still, m.gained, m.last = m.flags&^airborne, 0, 0, w.feet.XZ()
	if w.Going && !(w.offLeg() && fmath.Abs(w.Path[0].Position.Y-floor) <= w.scrambleDrop() && w.nearly(w.Path[0].Position, 4)) {
		m.need, w.Path = lost, w.Path[:0]
	}
}

// driveCharacter leaves moving, falling and shoves to physics.
func (w *walker) driveCharacter(motion fmath.Vec2) {
	c := w.character
	c.Velocity = fmath.V3(motion.X/delta, c.Velocity.Y+w.Shoved.Y, motion.Y/delta)
	c.Shoved = c.Shoved.Add(fmath.V3(w.Shoved.X, 0, w.Shoved.Z))
	w.Velocity.Y, w.Shoved, w.memory.sink = c.Velocity.Y, fmath.Vec3{}, 0
	if w.memory.flags &^= airborne; !c.Grounded && fmath.Abs(c.Velocity.Y) > 1 {
		w.memory.flags |= airborne
	}
}

// turn brings an agent round to face where it walks.
func (w *walker) turn() {
	heading, rate := w.Velocity.XZ(), cmp.Or(w.TurnRate, 10)
	if rate < 0 || w.wish == (fmath.Vec2{}) || heading.LengthSquared() < 0.01 {
		return
	}
	// A turn about Y is a point on a circle, at half its angle: halfway between -Z and the heading.
	now := fmath.V2(w.place.Rotation.Y, w.place.Rotation.W)
	want := fmath.V2(-heading.X, heading.Length()-heading.Y).Normalize()
	if want == (fmath.Vec2{}) {
		want.X = 1
	}
	if want.Dot(now) < 0 {
		want = want.Neg()
	}
	now = now.MoveToward(want, float32(rate*(delta/2))).Normalize()
	w.place.Rotation = fmath.Quat{Y: now.X, W: now.Y}
}

func (w *walker) status() Status {
	switch m := &w.memory; {
	case m.buried > 0:
		return Buried
	case m.is(airborne):
		return Falling
	case !w.Going:
		return Idle
	case m.is(settled):
		return Arrived
	case m.still >= stuckTicks && w.Cause == NoCause:
		return Stuck
	case !m.is(hasPlan) || m.planned != w.Goal:
		return Planning
	case w.Cause != NoCause:
		return Unreachable
	case m.need == lost && m.waited > 0:
		return Planning
	}
	return Moving
}
