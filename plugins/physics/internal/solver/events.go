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
)

// Event is a change in what touches. A and B are tags: for a sensor, A is the sensor's,
// for a contact it is the lower, and for a joint it is the joint's.
type Event struct {
	Kind EventKind
	A, B uint64
	// Point, Normal (from A to B) and Impulse are set when a contact begins.
	Point, Normal vec
	Impulse       float32
}

func (w *World) reportContacts() {
	if !w.plan.reports {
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
		e.Kind, swap = Exited, w.bodies[p.a].Flags&Sensor == 0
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

// describe gives an event the pair's whole impulse, and the place of the manifold that bore most of it.
func (w *World) describe(index int, e *Event) {
	a, most := w.pairs[index].a, float32(-1)
	for patch := range int(w.pairs[index].patches) {
		m, impulse := w.manifold(index, patch), float32(0)
		for _, point := range m.Points[:m.Count] {
			impulse += point.Total
		}
		if e.Impulse += impulse; impulse > most {
			e.Point, e.Normal, most = w.solids[a].center.Add(m.Center), m.Normal, impulse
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
