package solver

import (
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/tree"
)

// freeFraction returns how much of its motion a fast body can make before it strikes one of a tree.
//
// A small sphere at the body's core is cast, so that sliding along a surface strikes nothing. The
// body keeps its velocity, and the contact of the next step stops or bounces it.
func (w *World) freeFraction(id ID, core, motion vec, among *tree.Tree, scratch *shape.Scratch) float32 {
	b, s := &w.bodies[id], &w.solids[id]
	radius, free, first := float32(s.geometry.Thickness/4), float32(1), Hit{Hit: shape.Miss()}
	among.Sweep(fmath.AABB{Min: core, Max: core}.Grow(radius), motion, func(found int32) float32 {
		other, start, relative := ID(found), core, motion
		o := &w.bodies[other]
		if o.Class == Dynamic && (b.Flags&Bullet == 0 || o.Flags&Bullet != 0) || o.Flags&Sensor != 0 || !allows(&b.Settings, &o.Settings) || w.ignores(id, other) {
			return 1
		}
		// What moves has already moved, so the cast is made from its point of view.
		if moved := w.motions[other].Move; moved != (vec{}) {
			start, relative = core.Add(moved), motion.Sub(moved)
		}
		hit := scratch.CastSphere(start, radius, relative, w.solids[other].geometry, &w.solids[other].frame)
		if first.improve(Hit{other, hit}) {
			inward := s.frame.LocalDirection(hit.Normal.Neg())
			overhang := s.geometry.Extent(inward) - s.geometry.Core.Dot(inward) - radius
			if free = hit.Fraction + overhang/relative.Dot(hit.Normal); !(free > 0) {
				free = hit.Fraction
			}
		}
		return 1
	})
	if free < 1 {
		w.tracks[id].travel += contactMargin // its manifolds assume the whole motion
	}
	return free
}

// sweepBullets takes fast bodies back to where they struck a kinematic body, or for a bullet, any body.
func (w *World) sweepBullets() {
	for _, id := range w.awake {
		b, s := &w.bodies[id], &w.solids[id]
		if w.anyBody&kinematic == 0 && b.Flags&Bullet == 0 || b.Class != Dynamic || b.Flags&Sensor != 0 {
			continue
		}
		motion := w.motions[id].Move
		if motion.Length() <= s.geometry.Thickness/2 {
			continue
		}
		if free := w.freeFraction(id, s.frame.Point(s.geometry.Core).Sub(motion), motion, &w.moving, &w.crew.scratch[0]); free < 1 {
			w.move(id, s.center.Sub(motion.Scale(1-free)), b.Rotation)
			w.motions[id].Move = motion.Scale(free)
			w.refit(id)
			w.enqueue(id)
		}
	}
}
