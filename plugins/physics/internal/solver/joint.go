package solver

import (
	"cmp"
	"slices"

	"rengine/engine/fmath"
)

// JointKind says what a joint holds.
type JointKind uint32

// The kinds of joint.
const (
	Fixed JointKind = iota
	Ball
	Hinge
	Slider
	Distance
	Spring
)

// JointFlags are a joint's switches.
type JointFlags uint32

// The flags.
const (
	Limited JointFlags = 1 << iota
	Collides
)

// JointSettings is what a step does not change about a joint. Limits, motor and spring act on its one
// free measure: an angle about the axis, a shift along it, or the distance between the anchors.
type JointSettings struct {
	Tag        uint64
	Base, Body ID
	Kind       JointKind
	Flags      JointFlags
	// Anchor and Axis are in the body's space. BaseAnchor, in the base's, is for Distance and Spring.
	Anchor, Axis, BaseAnchor   vec
	Min, Max, Swing            float32
	MotorSpeed, MotorForce     float32
	Target, Frequency, Damping float32
	BreakForce, BreakTorque    float32
	Spare                      uint32
}

// Joint is a joint's state. It has no padding.
type Joint struct {
	JointSettings
	// The joint's frame in each body's space, as they lay when it was made. Its X is the axis.
	baseAnchor           vec
	baseFrame, bodyFrame fmath.Quat
	length               float32
	// Measure is the free measure, and Force and Torque what the joint bore, in the last step.
	Measure, Force, Torque float32
	impulses               [rowCount]float32
}

func (w *World) findJoint(tag uint64) (int, bool) {
	return slices.BinarySearchFunc(w.joints, tag, func(j Joint, tag uint64) int { return cmp.Compare(j.Tag, tag) })
}

// Joints returns all joints in order of their tags, to be read only.
func (w *World) Joints() []Joint { return w.joints }

// SetJoint makes a joint between two different bodies as they lie, or changes the one with its tag.
// Between flushes, a tag may be set or removed only once.
func (w *World) SetJoint(s JointSettings) {
	index, found := w.findJoint(s.Tag)
	if found && w.joints[index].Body != 0 {
		j := &w.joints[index]
		if j.JointSettings == s {
			return
		}
		if j.Base == s.Base && j.Body == s.Body && j.Kind == s.Kind && j.Anchor == s.Anchor && j.Axis == s.Axis && j.BaseAnchor == s.BaseAnchor {
			w.attach(j, -1)
			j.JointSettings = s
			w.attach(j, 1)
			return
		}
		w.RemoveJoint(s.Tag)
	}
	base, anchor := &w.solids[s.Base].frame, w.solids[s.Body].frame.Point(s.Anchor)
	j := Joint{JointSettings: s, baseAnchor: base.LocalPoint(anchor), bodyFrame: fmath.QuatBetween(fmath.Right(), s.Axis)}
	j.baseFrame = w.bodies[s.Base].Rotation.Inverse().Mul(w.bodies[s.Body].Rotation).Mul(j.bodyFrame).Normalize()
	if s.Kind >= Distance {
		j.baseAnchor, j.length = s.BaseAnchor, base.Point(s.BaseAnchor).Distance(anchor)
		j.Measure = j.length
	}
	w.added = append(w.added, j)
	w.attach(&j, 1)
}

// RemoveJoint takes a joint away, if there is one with the tag.
func (w *World) RemoveJoint(tag uint64) {
	if index, found := w.findJoint(tag); found && w.joints[index].Body != 0 {
		w.attach(&w.joints[index], -1)
		w.joints[index].Body, w.removed = 0, true
	}
}

// settleJoints closes the gaps among the joints and merges in the new ones, all at one go.
func (w *World) settleJoints() {
	if w.removed {
		w.joints, w.removed = slices.DeleteFunc(w.joints, func(j Joint) bool { return j.Body == 0 }), false
	}
	slices.SortFunc(w.added, func(a, b Joint) int { return cmp.Compare(a.Tag, b.Tag) })
	old := len(w.joints)
	w.joints = append(w.joints, w.added...)
	for last := len(w.added) - 1; last >= 0; {
		if old > 0 && w.joints[old-1].Tag > w.added[last].Tag {
			w.joints[old+last] = w.joints[old-1]
			old--
		} else {
			w.joints[old+last] = w.added[last]
			last--
		}
	}
	w.added = w.added[:0]
}

// attach counts a joint in or out, and wakes its bodies.
func (w *World) attach(j *Joint, change int) {
	w.ignore(j, change)
	for _, id := range [...]ID{j.Base, j.Body} {
		if w.bodies[id].Class == Dynamic {
			w.disturb(id)
		}
	}
}

func (w *World) ignore(j *Joint, change int) {
	if key := [2]ID{min(j.Base, j.Body), max(j.Base, j.Body)}; j.Flags&Collides == 0 {
		if w.ignored[key] += change; w.ignored[key] == 0 {
			delete(w.ignored, key)
		}
	}
}

func (w *World) wakeJointed() {
	for i := range w.joints {
		if j := &w.joints[i]; (w.status[j.Base]|w.status[j.Body])&(awake|disturbed) != 0 {
			w.rouse(j.Base)
			w.rouse(j.Body)
		}
	}
}

// activateJoints lists the joints of awake bodies, in runs that share no dynamic body. Within a ragdoll
// or a chain they keep their order, which converges far better than colours would.
func (w *World) activateJoints() {
	const leastRun = 32
	p, s := &w.plan, &w.islands
	if p.joints, p.runs, p.order = p.joints[:0], p.runs[:0], p.order[:0]; len(w.joints) == 0 {
		return
	}
	s.reset(len(w.bodies), w.awake)
	for i := range w.joints {
		if j := &w.joints[i]; w.mover(j) != 0 {
			w.link(j.Base, j.Body, false)
		}
	}
	for i := range w.joints {
		if id := w.mover(&w.joints[i]); id != 0 && w.has(id) {
			p.order = append(p.order, uint64(s.root(id))<<32|uint64(i))
		}
	}
	slices.Sort(p.order)
	p.joints, p.runs = grow(p.joints, len(p.order)), append(p.runs, 0)
	for i, key := range p.order {
		j, active := &w.joints[uint32(key)], &p.joints[i]
		active.Joint, active.base, active.body = j, &w.motions[j.Base], &w.motions[j.Body]
		active.substep, active.failed = p.substep, false
		if i+1 == len(p.order) || p.order[i+1]>>32 != key>>32 && i+1-p.runs[len(p.runs)-1] >= leastRun {
			p.runs = append(p.runs, i+1)
		}
	}
}

// mover returns a body that a joint moves in this step, or zero.
func (w *World) mover(j *Joint) ID {
	switch both := w.status[j.Base] | w.status[j.Body]; {
	case both&asleep != 0:
	case w.solids[j.Body].inverseMass > 0:
		return j.Body
	case w.solids[j.Base].inverseMass > 0:
		return j.Base
	}
	return 0
}

// breakJoints removes the joints that bore too much, or failed.
func (w *World) breakJoints() {
	first := len(w.events)
	for _, p := range w.plans() {
		for i := range p.joints {
			j := &p.joints[i]
			if j.measureLoad(); j.failed || !fmath.IsFinite(j.Force+j.Torque+j.Measure) {
				w.events = append(w.events, Event{Kind: Failed, A: j.Tag})
			} else if j.BreakForce > 0 && j.Force > j.BreakForce || j.BreakTorque > 0 && j.Torque > j.BreakTorque {
				w.events = append(w.events, Event{Kind: Broke, A: j.Tag})
			}
		}
	}
	for _, e := range w.events[first:] {
		w.RemoveJoint(e.A)
	}
}

// HasJoint reports whether there is a joint with a tag.
func (w *World) HasJoint(tag uint64) bool {
	index, found := w.findJoint(tag)
	return found && w.joints[index].Body != 0
}
