package solver

import (
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
)

// Finite settings can still overflow 32-bit floats together. This file keeps such numbers out of the state.

// wildSpeed is more than any joint that works changes a body's speed or spin by, at one go.
const wildSpeed = 1e6

// guard undoes what a step of a joint did to its bodies if that was wild, and leaves the joint out from then on.
func (j *activeJoint) guard(step func()) {
	if j.failed {
		return
	}
	base, body := [2]vec{j.base.Velocity, j.base.Spin}, [2]vec{j.body.Velocity, j.body.Spin}
	step()
	if change(j.base, base)+change(j.body, body) < wildSpeed*wildSpeed {
		return
	}
	if j.failed = true; j.base.InverseMass > 0 {
		j.base.Velocity, j.base.Spin = base[0], base[1]
	}
	if j.body.InverseMass > 0 {
		j.body.Velocity, j.body.Spin = body[0], body[1]
	}
}

func change(m *lanes.Body, before [2]vec) float32 {
	return m.Velocity.DistanceSquared(before[0]) + m.Spin.DistanceSquared(before[1])
}

// sound is false for NaN, and for a vector whose square overflows.
func sound(v vec) bool { return v.LengthSquared() <= fmath.MaxFloat }

// halt stops a body whose motion in this step is no number, and reports whether it did.
func (w *World) halt(id ID) bool {
	b, m := &w.bodies[id], &w.motions[id]
	if sound(m.Velocity) && sound(m.Spin) && sound(m.Move) && sound(m.Turn) {
		b.halted = 0
		return false
	}
	*m = lanes.Body{}
	b.Velocity, b.Spin, b.halted = vec{}, vec{}, min(b.halted+1, 2)
	return true
}

// rescue follows a step in which bodies were halted. Their contacts and joints start afresh.
func (w *World) rescue() {
	w.digest = 0 // the bits of a NaN differ between CPUs
	halted := func(a, b ID) bool { return w.bodies[a].halted|w.bodies[b].halted != 0 }
	for i := range w.pairs {
		if p := &w.pairs[i]; p.flags&sensing == 0 && halted(p.a, p.b) {
			p.patches, p.points, p.due = 0, 0, -1
		}
	}
	for _, p := range w.plans() {
		for i := range p.joints {
			if j := &p.joints[i]; halted(j.Base, j.Body) {
				j.impulses, j.Measure, *j = [rowCount]float32{}, 0, activeJoint{Joint: j.Joint, failed: j.failed}
			}
		}
	}
	for _, id := range w.awake {
		if b := &w.bodies[id]; b.halted == 1 {
			w.events = append(w.events, Event{Kind: Halted, A: b.Tag})
		}
	}
}
