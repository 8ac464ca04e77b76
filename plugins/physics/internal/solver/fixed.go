package solver

import (
	"slices"

	"rengine/engine/fmath"
)

// A Change is a box in which a fixed body came, went or altered. It has no padding.
type Change struct {
	Tag uint64
	Box fmath.AABB
	// Surface is 1 if nothing changed but triangles that are made on demand, and Refreshed if it was Refresh that said so.
	Surface, Refreshed uint32
}

// Fixed reports whether a body is part of the level: solid, static, and on nothing that moves.
func (b *Body) Fixed() bool { return b.Class == Static && b.Flags&(Sensor|Attached) == 0 }

// Bounds returns the box around a body.
func (w *World) Bounds(id ID) fmath.AABB {
	return w.solids[id].geometry.WorldBounds(&w.solids[id].frame)
}

// noteChange is called both before and after a body changes.
func (w *World) noteChange(id ID) {
	if !w.bodies[id].Fixed() {
		return
	}
	change := Change{Tag: w.bodies[id].Tag, Box: w.Bounds(id)}
	if w.solids[id].geometry.OnlySurface() {
		change.Surface = 1
	}
	if len(w.changes) == 0 || w.changes[len(w.changes)-1] != change {
		w.changes = append(w.changes, change)
	}
}

// Refresh has the contacts of a body worked out again where they reach into a box, and wakes what is there.
func (w *World) Refresh(id ID, box fmath.AABB) {
	for i := range w.pairs {
		if p := &w.pairs[i]; p.b == id && w.tracks[p.a].padded.Overlaps(box) {
			p.due = -1
			w.wake(p.a)
		}
	}
	if w.bodies[id].Fixed() {
		w.changes = append(w.changes, Change{Tag: w.bodies[id].Tag, Box: box, Surface: 1, Refreshed: 1})
	}
}

// TakeChanges appends the changes since it was last called.
func (w *World) TakeChanges(changes []Change) []Change {
	changes, w.changes = append(changes, w.changes...), w.changes[:0]
	return changes
}

// FixedNear returns the fixed bodies that may overlap a box, in order. It reuses found.
func (w *World) FixedNear(box fmath.AABB, found []int32) []int32 {
	found = slices.DeleteFunc(w.still.Search(&box, found[:0]), func(id int32) bool { return !w.bodies[id].Fixed() || !w.Bounds(ID(id)).Overlaps(box) })
	slices.Sort(found)
	return found
}
