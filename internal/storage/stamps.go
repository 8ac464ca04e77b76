package storage

import (
	"slices"
	"sync/atomic"
)

// A stamp says when something was written. On the simulation side it is the
// tick shifted left by 16, plus a position within the tick; so "since I last
// ran" needs no state. On the presentation side it is a plain counter.
const (
	// BetweenTicks is the position of whatever happens after a tick's last system.
	BetweenTicks = 1<<16 - 1
	// oldest is before every simulation system, and after a reader that has seen nothing.
	oldest = 1
	// BlockRows is the number of rows that share one summary stamp.
	BlockRows = 16
)

// Stamp returns the simulation stamp for a position in a tick.
func Stamp(tick uint64, position uint16) uint64 { return tick<<16 | uint64(position) }

// SetNow sets the stamp of one side's writes from here on.
func (w *World) SetNow(side Side, stamp uint64) { w.now[side] = stamp }

// Now returns the stamp that a write on one side would get.
func (w *World) Now(side Side) uint64 { return w.now[side] }

// Epoch changes when stamps and references stop being comparable with earlier ones.
func (w *World) Epoch() uint64 { return w.epoch }

// stamps records the last write to a column, and if its component is watched, to each row.
type stamps struct {
	latest uint64
	rows   []uint64
	blocks []uint64
}

func (s *stamps) resize(capacity int) {
	s.rows = append(make([]uint64, 0, capacity), s.rows...)[:capacity]
	s.blocks = extend(s.blocks, (capacity+BlockRows-1)/BlockRows)
}

// carry sets a row's stamp during a structural change, when no other thread runs.
func (s *stamps) carry(row int, stamp uint64) {
	s.latest = max(s.latest, stamp)
	if s.rows != nil {
		s.rows[row] = stamp
		s.blocks[row/BlockRows] = max(s.blocks[row/BlockRows], stamp)
	}
}

// Touch marks rows as written. Threads may touch different rows with one stamp at once.
func (s *stamps) Touch(first, end int, stamp uint64) {
	raise(&s.latest, stamp)
	if s.rows == nil {
		return
	}
	rows := s.rows[first:end]
	for i := range rows {
		rows[i] = stamp
	}
	for block := first / BlockRows; block*BlockRows < end; block++ {
		raise(&s.blocks[block], stamp)
	}
}

func raise(p *uint64, stamp uint64) {
	if atomic.LoadUint64(p) < stamp {
		atomic.StoreUint64(p, stamp)
	}
}

// Latest returns a stamp that no row's exceeds.
func (s *stamps) Latest() uint64 { return s.latest }

// Changed reports whether a row of a watched component was written after since.
func (s *stamps) Changed(row int, since uint64) bool { return s.rows[row] > since }

// NextChanged returns the first row from first on that was written after since, or end.
func (s *stamps) NextChanged(first, end int, since uint64) int {
	for row := first; row < end; {
		blockEnd := min(end, (row/BlockRows+1)*BlockRows)
		if s.blocks[row/BlockRows] > since {
			for i, stamp := range s.rows[row:blockEnd] {
				if stamp > since {
					return row + i
				}
			}
		}
		row = blockEnd
	}
	return end
}

// Watch starts recording which rows of c are written, for a reader on one side.
// Every instance counts as just written if that side did not watch before.
func (c *Component) Watch(by Side) {
	if c.watched[by] {
		return
	}
	// What the simulation sees must not depend on whether presentation watched first, or later.
	restamp := by == Simulation || !c.watched[Simulation]
	c.watched[by] = true
	for t, column := range c.Columns {
		if restamp {
			column.resize(cap(t.entities))
			column.Touch(0, len(t.entities), c.world.now[c.side])
		}
	}
}

// Columns yields each column of c, in table order.
func (c *Component) Columns(yield func(*Table, *Column) bool) {
	for _, t := range c.tables {
		if !yield(t, t.Column(c)) {
			return
		}
	}
}

// MovePositions rewrites the stamps of the last tick, after its systems were renumbered.
// The function must keep the order of positions.
func (w *World) MovePositions(move func(uint16) uint16) {
	tick := w.now[Simulation] >> 16
	rewrite := func(stamps []uint64) {
		for i, stamp := range stamps {
			if stamp>>16 == tick && uint16(stamp) > oldest && uint16(stamp) != BetweenTicks {
				stamps[i] = Stamp(tick, move(uint16(stamp)))
			}
		}
	}
	for _, t := range w.ordered[Simulation] {
		for i := range t.columns {
			if column := &t.columns[i]; column.rows != nil {
				rewrite(column.rows[:len(t.entities)])
				for row, stamp := range column.rows[:len(t.entities)] {
					column.carry(row, stamp)
				}
			}
		}
	}
	for _, c := range w.singletons {
		rewrite(c.queues[Simulation].stamps)
		slices.Sort(c.queues[Simulation].stamps)
	}
}
