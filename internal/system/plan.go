package system

import (
	"rengine/internal/storage"
)

const (
	// batchRows and batchBytes keep a batch's arguments in the first-level cache.
	batchRows  = 256
	batchBytes = 32 << 10
)

// plan is which entities a function or query visits, and what it takes from each.
type plan struct {
	system    *Bound
	filter    storage.Filter
	changed   []*storage.Component
	terms     []term
	selection *storage.Selection
	rows      int // in a batch
}

func (b *Bound) newPlan() *plan {
	p := &plan{system: b}
	b.plans = append(b.plans, p)
	return p
}

// finish is called once all that the system uses is known.
func (p *plan) finish() {
	p.selection = p.system.world.Select(p.filter)
	for _, c := range p.changed {
		c.Watch(p.system.Side)
	}
	size := uintptr(1)
	for _, t := range p.terms {
		size += t.size
	}
	p.rows = max(1, min(batchRows, int(batchBytes/size)))
	for _, t := range p.terms {
		// A copy taken ahead of time would miss what the system writes meanwhile.
		if t.component != nil && !t.pointer && p.system.Access(t.component) == storage.WriteAccess {
			p.rows = 1
		}
	}
	if p.system.Exclusive {
		p.rows = 1 // it may move any row between two that it visits
	}
}

// isChanged reports whether e, which matches the filter, also has each change that is asked for.
func (p *plan) isChanged(e storage.Entity) bool {
	for _, c := range p.changed {
		if column, row := c.Find(e); !column.Changed(row, p.system.Since[c.Side()]) {
			return false
		}
	}
	return true
}

// walker visits a plan's entities in runs of consecutive rows.
type walker struct {
	plan       *plan
	index      int // of the next table
	table      *storage.Table
	first, end int
}

// next moves to the next run of at most limit rows, and reports whether there is one.
func (w *walker) next(limit int) bool {
	for {
		if w.table != nil && w.nextInTable(limit) {
			return true
		}
		tables := w.plan.selection.Tables()
		if w.index >= len(tables) {
			return false
		}
		w.table, w.end = tables[w.index], 0
		w.index++
	}
}

func (w *walker) nextInTable(limit int) bool {
	count := len(w.table.Entities())
	if len(w.plan.changed) == 0 && !w.plan.selection.Mixed() {
		w.first, w.end = w.end, min(count, w.end+limit)
		return w.first < w.end
	}
	w.first = w.skip(w.end, count)
	for w.first < count && !w.accepts(w.first) {
		w.first = w.skip(w.first+1, count)
	}
	w.end = min(count, w.first+1)
	for w.end < min(count, w.first+limit) && w.accepts(w.end) {
		w.end++
	}
	return w.first < w.end
}

// skip passes over rows that the table's own stamps show to be unchanged.
func (w *walker) skip(row, count int) int {
	for _, c := range w.plan.changed {
		if column := w.table.Column(c); column != nil {
			row = column.NextChanged(row, count, w.plan.system.Since[c.Side()])
		}
	}
	return row
}

func (w *walker) accepts(row int) bool {
	p, e := w.plan, w.table.Entities()[row]
	if p.selection.Mixed() {
		return p.selection.Accepts(w.table, e) && p.isChanged(e)
	}
	for _, c := range p.changed {
		if !w.table.Column(c).Changed(row, p.system.Since[c.Side()]) {
			return false
		}
	}
	return true
}
