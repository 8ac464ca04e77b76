package solver

import (
	"cmp"
	"slices"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event, in the order in which a step returns them.
const (
	Ended EventKind = iota
	Began
	Exited
	Entered
	Broke
	// Failed is for a joint that was removed as it could not be solved, and Halted for a body whose motion could not.
	Failed
	Halted
)

// Event is a change in what touches. A and B are tags: for a sensor, A is the sensor's,
// for a contact it is the lower, and for a joint it is the joint's.
type Event struct {
	Kind EventKind
	A, B uint64
	// Point, Normal (from A to B) and Speed are set when a contact begins.
	Point, Normal vec
	Speed         float32
}

func (w *World) reportContacts() {
	if !w.reports {
		return
	}
	for i := range w.pairs {
		if p := &w.pairs[i]; p.flags&reporting != 0 && w.touches(i) != (p.flags&touching != 0) {
			p.flags ^= touching
			w.report(i, p.flags&touching != 0)
		}
	}
}

func (w *World) touches(index int) bool {
	p, margin := &w.pairs[index], float32(touchMargin)
	if p.flags&touching != 0 { // so that a contact at the limit does not flicker
		margin = 2 * touchMargin
	}
	for patch := range int(p.patches) {
		m := w.manifold(index, patch)
		for _, point := range m.Points[:m.Count] {
			if point.Separation < margin || point.Total > 0 {
				return true
			}
		}
	}
	return false
}

func (w *World) report(index int, began bool) {
	p := &w.pairs[index]
	e, swap := Event{A: w.bodies[p.a].Tag, B: w.bodies[p.b].Tag}, w.bodies[p.a].Tag > w.bodies[p.b].Tag
	if p.flags&sensing != 0 {
		e.Kind, swap = Exited, p.flags&firstSenses == 0
	}
	if began {
		e.Kind++
		w.describe(index, &e)
	}
	if swap {
		e.A, e.B, e.Normal = e.B, e.A, vec{}.Sub(e.Normal)
	}
	w.events = append(w.events, e)
}

// describe gives an event the place of the pair's manifold that closed fastest.
func (w *World) describe(index int, e *Event) {
	p := &w.pairs[index]
	a, b := &w.motions[p.a], &w.motions[p.b]
	for patch := range int(p.patches) {
		m := w.manifold(index, patch)
		closing := a.StartVelocity.Add(a.StartSpin.Cross(m.Center)).Sub(b.StartVelocity).Sub(b.StartSpin.Cross(m.Center.Add(m.Offset))).Dot(m.Normal)
		if patch == 0 || closing > e.Speed {
			e.Point, e.Normal, e.Speed = w.solids[p.a].center.Sub(a.Move).Add(m.Center), m.Normal, max(closing, 0)
		}
	}
}

// TakeEvents returns what has happened since it was last called, by kind and then by tags.
// It must come before a snapshot. The result lasts until the world next changes.
func (w *World) TakeEvents() []Event {
	events := w.events
	slices.SortStableFunc(events, func(a, b Event) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
	})
	w.events = events[:0]
	return events
}
