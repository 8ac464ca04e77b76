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
func (w *World) SetJoint(s JointSettings) {
	index, found := w.findJoint(s.Tag)
	if found {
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
	w.joints = slices.Insert(w.joints, index, j)
	w.attach(&j, 1)
}

// RemoveJoint takes a joint away, if there is one with the tag.
func (w *World) RemoveJoint(tag uint64) {
	if index, found := w.findJoint(tag); found {
		w.attach(&w.joints[index], -1)
		w.joints = slices.Delete(w.joints, index, index+1)
	}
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

func (w *World) activateJoints() {
	p := &w.plan
	p.joints = p.joints[:0]
	for i := range w.joints {
		j := &w.joints[i]
		if both := w.status[j.Base] | w.status[j.Body]; both&awake != 0 && both&asleep == 0 && w.solids[j.Base].inverseMass+w.solids[j.Body].inverseMass > 0 {
			p.joints = grow(p.joints, len(p.joints)+1)
			active := &p.joints[len(p.joints)-1]
			active.Joint, active.base, active.body = j, &w.motions[j.Base], &w.motions[j.Body]
		}
	}
}

// breakJoints removes the joints that bore too much. It moves joints, so it ends the plan's hold on them.
func (w *World) breakJoints() {
	first := len(w.events)
	for i := range w.plan.joints {
		j := &w.plan.joints[i]
		if j.measureLoad(); j.BreakForce > 0 && j.Force > j.BreakForce || j.BreakTorque > 0 && j.Torque > j.BreakTorque {
			w.events = append(w.events, Event{Kind: Broke, A: j.Tag})
		}
	}
	for _, e := range w.events[first:] {
		w.RemoveJoint(e.A)
	}
}

// HasJoint reports whether there is a joint with a tag.
func (w *World) HasJoint(tag uint64) bool {
	_, found := w.findJoint(tag)
	return found
}
