package solver

import (
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

func (p *plan) run(t *task) []activeJoint { return p.joints[p.runs[t.first]:p.runs[t.end]] }

func (w *World) prepareJoints(t *task, _ *shape.Scratch) {
	joints := w.plan.run(t)
	for i := range joints {
		j := &joints[i]
		w.build(j)
		j.forgetUnused()
		j.guard(func() { j.push(j.sum(), 1) })
	}
}

func (w *World) solveJoints(t *task, _ *shape.Scratch) {
	joints := w.plan.run(t)
	for i := range joints {
		j := &joints[i]
		j.guard(func() {
			j.drive()
			j.hold(w.plan.jointSoftness)
		})
	}
}

func (w *World) relaxJoints(t *task, _ *shape.Scratch) {
	joints := w.plan.run(t)
	for i := range joints {
		w.rebuild(&joints[i])
	}
	for i := len(joints) - 1; i >= 0; i-- {
		joints[i].guard(func() { joints[i].hold(lanes.Softness{MassScale: 1}) })
	}
}

// rebuild follows a move, which turns a joint's rows. The next warm start is the difference from
// the held velocities, so changing those turns the impulses in it too.
func (w *World) rebuild(j *activeJoint) {
	if j.failed {
		return
	}
	before := *j.sum()
	w.build(j)
	after, base, body := j.sum(), &w.plan.held[j.Base], &w.plan.held[j.Body]
	linear, turnBase, turnBody := after.linear.Sub(before.linear), j.base.Turning(after.armBase.Sub(before.armBase)), j.body.Turning(after.armBody.Sub(before.armBody))
	if j.failed = !(linear.Scale(j.base.InverseMass+j.body.InverseMass).LengthSquared()+turnBase.LengthSquared()+turnBody.LengthSquared() < wildSpeed*wildSpeed); j.failed {
		return
	}
	if j.base.InverseMass > 0 {
		base.velocity, base.spin = base.velocity.Add(linear.Scale(j.base.InverseMass)), base.spin.Add(turnBase)
	}
	if j.body.InverseMass > 0 {
		body.velocity, body.spin = body.velocity.Sub(linear.Scale(j.body.InverseMass)), body.spin.Sub(turnBody)
	}
}

func (j *activeJoint) forgetUnused() {
	limited := j.Flags&Limited != 0
	for i, used := range [...]bool{j.Frequency > 0, j.MotorForce > 0, limited, limited, j.Swing > 0} {
		if !used {
			j.impulses[springAt+i] = 0
		}
	}
}

// sum returns all the joint's impulses as one.
func (j *activeJoint) sum() *row {
	total := &j.total
	*total = row{}
	add := func(r *row, impulse float32) {
		total.linear = total.linear.Add(r.linear.Scale(impulse))
		total.armBase, total.armBody = total.armBase.Add(r.armBase.Scale(impulse)), total.armBody.Add(r.armBody.Scale(impulse))
	}
	for i := range j.lockCount {
		add(&j.locks[i], j.impulses[i])
	}
	add(&j.free, j.impulses[springAt]+j.impulses[motorAt]+j.impulses[lowerAt]-j.impulses[upperAt])
	add(&j.swing, -j.impulses[swingAt])
	return total
}

func (j *activeJoint) measureLoad() {
	total := j.sum()
	j.Force, j.Torque = total.linear.Length()/substep, total.armBody.Sub(j.lever.Cross(total.linear)).Length()/substep
}

func (j *activeJoint) speed(r *row) float32 {
	return r.linear.Dot(j.body.Velocity.Sub(j.base.Velocity)) + r.armBody.Dot(j.body.Spin) - r.armBase.Dot(j.base.Spin)
}

func (j *activeJoint) push(r *row, impulse float32) {
	if b := j.base; b.InverseMass > 0 {
		b.Velocity, b.Spin = b.Velocity.Sub(r.linear.Scale(float32(impulse*b.InverseMass))), b.Spin.Sub(b.Turning(r.armBase).Scale(impulse))
	}
	if b := j.body; b.InverseMass > 0 {
		b.Velocity, b.Spin = b.Velocity.Add(r.linear.Scale(float32(impulse*b.InverseMass))), b.Spin.Add(b.Turning(r.armBody).Scale(impulse))
	}
}

// settle moves one of the impulses towards what gives a row, taken one way or the other, a speed of -bias.
func (j *activeJoint) settle(at int, r *row, way, bias float32, soft lanes.Softness, low, high float32) {
	old := j.impulses[at]
	j.impulses[at] = fmath.Clamp(old-float32(r.mass*soft.MassScale*(float32(way*j.speed(r))+bias))-float32(soft.ImpulseScale*old), low, high)
	j.push(r, float32(way*(j.impulses[at]-old)))
}

// drive runs the spring and the motor.
func (j *activeJoint) drive() {
	if j.Frequency > 0 {
		soft := lanes.NewSoftness(j.Frequency, j.Damping, j.substep)
		j.settle(springAt, &j.free, 1, float32(soft.Stiffness*(j.free.value-j.target())), soft, -fmath.MaxFloat, fmath.MaxFloat)
	}
	if most := float32(j.MotorForce * j.substep); most > 0 {
		j.settle(motorAt, &j.free, 1, -j.MotorSpeed, lanes.Softness{MassScale: 1}, -most, most)
	}
}

// hold solves the limits and then the locks.
func (j *activeJoint) hold(soft lanes.Softness) {
	const mostSpeed = 20 // at which an error is mended
	limit := func(at int, r *row, way, room float32) {
		if room > 0 {
			j.settle(at, r, way, room/j.substep, lanes.Softness{MassScale: 1}, 0, fmath.MaxFloat)
		} else {
			j.settle(at, r, way, max(float32(room*soft.Stiffness), -mostSpeed), soft, 0, fmath.MaxFloat)
		}
	}
	if j.Flags&Limited != 0 {
		limit(lowerAt, &j.free, 1, j.free.value-j.Min)
		limit(upperAt, &j.free, -1, j.Max-j.free.value)
	}
	if j.Kind == Ball && j.Swing > 0 {
		limit(swingAt, &j.swing, -1, j.Swing-j.swing.value)
	}
	var changes [maxLocks]float32
	for i := range j.lockCount {
		changes[i] = -j.speed(&j.locks[i]) - fmath.Clamp(float32(soft.Stiffness*j.locks[i].value), -mostSpeed, mostSpeed)
	}
	j.impulsesFor(&changes)
	for i := range j.lockCount {
		change := float32(soft.MassScale*changes[i]) - float32(soft.ImpulseScale*j.impulses[i])
		j.impulses[i] += change
		j.push(&j.locks[i], change)
	}
}
