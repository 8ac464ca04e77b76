package solver

import (
	"github.com/zeebo/xxh3"

	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

// heldVelocity is a body's velocities before the constraints of a substep, and what each substep adds to them.
type heldVelocity struct {
	velocity, spin, gain, spinGain vec
	drag, spinDrag                 float32
}

// solve moves the awake bodies.
func (w *World) solve(parallel Parallel) {
	c := &w.crew
	w.digest = 0
	if w.divide(); w.split {
		w.plan, w.strain.plan = w.strain.plan, w.plan
		w.stageSubsteps(true, parallel)
		w.scaleImpulses(1.0 / fineness)
		w.runStages(parallel)
		w.scaleImpulses(fineness)
		w.plan, w.strain.plan = w.strain.plan, w.plan
	}
	w.stageSubsteps(false, parallel)
	finishing := len(c.tasks)
	c.stage((*World).finish, 0, len(w.awake), 128)
	w.runStages(parallel)
	troubled := false
	for _, t := range c.tasks[finishing:] {
		troubled = troubled || t.troubled
		for _, id := range t.found {
			w.enqueue(ID(id))
		}
	}
	if troubled {
		w.rescue()
	}
}

func (w *World) runStages(parallel Parallel) {
	w.crew.run(parallel)
	for i := range w.crew.tasks {
		w.digest += w.crew.tasks[i].digest
	}
}

// stageSubsteps makes the plan. Each substep accelerates the bodies, solves constraints as springs,
// moves the bodies, and solves again without the springs, which would otherwise add energy.
func (w *World) stageSubsteps(fine bool, parallel Parallel) {
	c, p, times := &w.crew, &w.plan, 1
	if fine {
		times = fineness
	}
	count := substeps * times
	p.fine, p.substep, p.held = fine, substep/float32(times), grow(p.held, len(w.bodies))
	w.setOut(parallel)
	w.tuning = lanes.NewTuning(p.substep, lanes.NewSoftness(float32(contactHertz*times), contactDamping, p.substep), escapeSpeed, bounceSpeed, w.gravity)
	p.jointSoftness = lanes.NewSoftness(float32(jointHertz*times), jointDamping, p.substep)
	bounces := w.anyBody&bouncy != 0
	bodies := func(job job, grain int) { c.stage(job, 0, len(p.bodies), grain) }
	c.reset()
	w.constraints((*World).prepareJoints, (*World).prepareContacts, false)
	for i := range count {
		if i > 0 {
			bodies((*World).accelerate, 1024)
		}
		w.constraints((*World).solveJoints, (*World).solveContacts, i%2 == 1)
		bodies((*World).advance, 1024)
		if i < count-1 || bounces {
			w.constraints((*World).relaxJoints, (*World).relaxContacts, i%2 == 0)
		} else {
			w.constraints((*World).relaxJoints, (*World).relaxAndStoreContacts, i%2 == 0)
		}
	}
	if bounces {
		w.constraints(nil, (*World).bounceAndStoreContacts, false)
	}
}

// setOut readies the bodies, on other threads while one sorts the constraints.
func (w *World) setOut(parallel Parallel) {
	const grain = 256
	c := &w.crew
	c.reset()
	c.stage(func(w *World, _ *task, _ *shape.Scratch) {
		w.colour()
		w.activateJoints()
	}, 0, 1, 1)
	if c.stage((*World).begin, 0, len(w.plan.bodies), grain); len(w.plan.bodies) > grain {
		c.join()
	}
	c.run(parallel)
}

// constraints adds one pass: the joints, and then the contacts colour by colour. Any one order leans
// a stack the same way each time, so it walks; taking the colours backwards by turns cancels that.
func (w *World) constraints(joints, contacts job, backwards bool) {
	const grain, turning = 16, colours - 16 // the last colours, with what does not move, stay last
	p := &w.plan
	if joints != nil {
		w.crew.stage(joints, 0, len(p.runs)-1, 1)
	}
	w.crew.stage(contacts, p.starts[overflow], len(p.batches), len(p.batches))
	for colour := range colours {
		if backwards && colour < turning {
			colour = turning - 1 - colour
		}
		w.crew.stage(contacts, p.starts[colour], p.starts[colour+1], grain)
	}
}

func (w *World) prepareContacts(t *task, _ *shape.Scratch) {
	const ahead = 2 // batches, whose manifolds are on their way meanwhile
	for i := t.first; i < t.end+ahead; i++ {
		if i < t.end {
			w.load(i)
		}
		if i-ahead >= t.first {
			w.kernels.Prepare(&w.plan.batches[i-ahead], &w.tuning)
		}
	}
}

func (w *World) solveContacts(t *task, _ *shape.Scratch) { w.apply(t, w.kernels.Solve) }
func (w *World) relaxContacts(t *task, _ *shape.Scratch) { w.apply(t, w.kernels.Relax) }

func (w *World) relaxAndStoreContacts(t *task, _ *shape.Scratch) {
	for i := t.first; i < t.end; i++ {
		for _, m := range w.plan.batches[i].Manifolds() {
			lanes.Prefetch(m)
		}
		w.kernels.Relax(&w.plan.batches[i], &w.tuning)
	}
	w.store(t)
}

func (w *World) bounceAndStoreContacts(t *task, _ *shape.Scratch) {
	const rounds = 4 // so that a box that lands flat leaves flat
	for range rounds {
		w.apply(t, w.kernels.Bounce)
	}
	w.store(t)
}

// store also hashes the manifolds, while they are in the cache.
func (w *World) store(t *task) {
	w.apply(t, w.kernels.Store)
	for i := t.first; i < t.end; i++ {
		for _, m := range w.plan.batches[i].Manifolds() {
			t.digest += xxh3.Hash(manifoldBytes(m))
		}
	}
}

func (w *World) apply(t *task, kernel func(*lanes.Batch, *lanes.Tuning)) {
	for i := t.first; i < t.end; i++ {
		kernel(&w.plan.batches[i], &w.tuning)
	}
}

func (w *World) begin(t *task, _ *shape.Scratch) {
	substep := w.plan.substep
	for _, id := range w.plan.bodies[t.first:t.end] {
		b, m, h := &w.bodies[id], &w.motions[id], &w.plan.held[id]
		m.Velocity, m.Spin, m.StartVelocity, m.StartSpin, m.Move, m.Turn = b.Velocity, b.Spin, b.Velocity, b.Spin, vec{}, vec{}
		w.weigh(id, m)
		*h = heldVelocity{velocity: b.Velocity, spin: b.Spin, drag: 1, spinDrag: 1}
		if b.Class == Dynamic {
			m.GravityScale, h.gain = b.GravityScale, w.gravity.Scale(b.GravityScale).Scale(substep)
			h.drag, h.spinDrag = 1/(1+float32(substep*b.Damping)), 1/(1+float32(substep*b.AngularDamping))
		}
		if b.force != (vec{}) || b.torque != (vec{}) {
			h.gain = h.gain.Add(bounded(b.force.Scale(m.InverseMass)).Scale(substep).ClampLength(MaxSpeed))
			h.spinGain = bounded(m.Turning(b.torque)).Scale(substep).ClampLength(MaxSpin)
			b.force, b.torque = vec{}, vec{}
		}
	}
	w.accelerate(t, nil)
}

// accelerate applies gravity, forces and damping. It also warm starts the substep: what the constraints
// did to a body in the last one is the sum of their impulses, so doing it again needs no pass over them.
func (w *World) accelerate(t *task, _ *shape.Scratch) {
	for _, id := range w.plan.bodies[t.first:t.end] {
		m, h := &w.motions[id], &w.plan.held[id]
		warm, warmSpin := m.Velocity.Sub(h.velocity), m.Spin.Sub(h.spin)
		h.velocity, h.spin = m.Velocity.Scale(h.drag).Add(h.gain), m.Spin.Scale(h.spinDrag).Add(h.spinGain)
		m.Velocity, m.Spin = h.velocity.Add(warm), h.spin.Add(warmSpin)
	}
}

func (w *World) advance(t *task, _ *shape.Scratch) {
	substep := w.plan.substep
	for _, id := range w.plan.bodies[t.first:t.end] {
		m := &w.motions[id]
		m.Move, m.Turn = m.Move.Add(m.Velocity.Scale(substep)), m.Turn.Add(m.Spin.Scale(substep))
	}
}

// turned returns q after a turn about a vector, by its length.
func turned(q fmath.Quat, turn vec) fmath.Quat {
	square := turn.LengthSquared()
	if square == 0 {
		return q
	}
	// The axis is scaled by tan(angle/2)/angle.
	scale := 0.5 + float32(square*(1.0/24+square/240))
	if square > 0.05 {
		return fmath.QuatAxisAngle(turn, fmath.Sqrt(square)).Mul(q).Normalize()
	}
	half, axis := turn.Scale(scale), fmath.V3(q.X, q.Y, q.Z)
	axis, w := axis.Add(half.Scale(q.W)).Add(half.Cross(axis)), q.W-half.Dot(axis)
	scale = 1 / fmath.Sqrt(axis.LengthSquared()+float32(w*w))
	return fmath.Quat(axis.Scale(scale).Vec4(float32(w * scale)))
}

// finish moves the bodies to where the substeps took them, and lists those whose padded boxes changed.
func (w *World) finish(t *task, scratch *shape.Scratch) {
	for _, id := range w.awake[t.first:t.end] {
		b, s, m := &w.bodies[id], &w.solids[id], &w.motions[id]
		if b.Class == Dynamic {
			t.troubled = w.halt(id) || t.troubled
			b.Velocity, b.Spin, m.Move = m.Velocity.ClampLength(MaxSpeed), m.Spin.ClampLength(MaxSpin), m.Move.ClampLength(2*MaxSpeed*Delta)
		}
		distance := m.Move.Length()
		if b.Class == Dynamic && distance > s.geometry.Thickness/2 && b.Flags&Sensor == 0 {
			m.Move = m.Move.Scale(w.freeFraction(id, s.frame.Point(s.geometry.Core), m.Move, &w.still, scratch))
		}
		w.move(id, s.center.Add(m.Move), turned(b.Rotation, m.Turn))
		w.tracks[id].travel += float64(distance + float32(m.Turn.Length()*s.geometry.Reach))
		if b.rested += Delta; !b.resting(s.geometry) {
			b.rested = 0
		}
		if w.refit(id) {
			t.found = append(t.found, int32(id))
		}
	}
}

// move places a body by its centre of mass. One that would leave the world's range stops at its edge.
func (w *World) move(id ID, center vec, rotation fmath.Quat) {
	b, s := &w.bodies[id], &w.solids[id]
	if reach := center.Abs(); !(reach.X < Range && reach.Y < Range && reach.Z < Range) {
		b.Velocity, b.Spin = vec{}, vec{}
		return
	}
	s.frame.Orient(rotation)
	b.Position, b.Rotation = center.Sub(s.frame.Direction(s.geometry.Center)), rotation
	s.frame.Origin = b.Position
	s.center = s.frame.Point(s.geometry.Center)
}
