package storage

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"rengine/internal/wire"
)

// A world's part of a snapshot is, with all counts 32 bits wide:
//
//	slots, free IDs   what decides the IDs to come
//	types             role, side and schema of each type used below
//	groups            one for each table: side, types, entities, and for each
//	                  type the packed values and their recent write positions
//	singletons        type, count, packed values and positions of each resource and event
//
// Presentation groups hold what hangs on the simulation and would otherwise be
// lost with it: presentation components of simulation entities, and
// presentation entities below them. They are never hashed or compared.

// SeparateSlices leaves no slice in the simulation sharing memory with another, or with the world's own columns, as a restore would.
func (w *World) SeparateSlices() {
	for c := range w.Simulated {
		if !c.layout.HasSlices() {
			continue
		}
		first, count := c.singletonValues()
		w.sharing.Add(c.layout, first, count)
		for t, column := range c.Columns {
			w.sharing.Add(c.layout, column.data, len(t.entities))
		}
	}
	if w.sharing.Any() {
		w.fenceColumns()
	}
	w.sharing.Separate()
}

// fenceColumns notes the memory that systems are handed, and so could keep a slice of.
func (w *World) fenceColumns() {
	for _, t := range w.ordered[Simulation] {
		w.sharing.Fence(entityLayout, unsafe.Pointer(unsafe.SliceData(t.entities)), cap(t.entities))
		for i := range t.columns {
			w.sharing.Fence(t.columns[i].layout, t.columns[i].data, cap(t.entities))
		}
	}
	for _, c := range w.singletons {
		first, count := c.singletonValues()
		w.sharing.Fence(c.layout, first, max(count, cap(c.queues[Simulation].stamps)))
	}
}

// AppendSnapshot appends the world's state, which must be between ticks.
func (w *World) AppendSnapshot(b []byte) []byte {
	entities := &w.spaces[Simulation]
	b = wire.AppendCount(wire.AppendCount(b, len(entities.records)), len(entities.free))
	b = append(b, entityBytes(entities.free)...)

	writer := snapshotWriter{world: w, index: make([]uint32, len(w.components))}
	groups, singletons := writer.collect()
	b = wire.AppendCount(b, len(writer.types))
	for _, c := range writer.types {
		b = c.layout.AppendSchema(append(b, byte(c.role), byte(c.side)))
	}
	b = wire.AppendCount(b, len(groups))
	for _, g := range groups {
		b = writer.appendGroup(b, g)
	}
	b = wire.AppendCount(b, len(singletons))
	for _, c := range singletons {
		first, count := c.singletonValues()
		b = c.layout.Pack(wire.AppendCount(wire.AppendUint32(b, writer.index[c.id]-1), count), first, count)
		b = writer.appendPositions(b, c.queues[Simulation].stamps)
	}
	return b
}

type snapshotWriter struct {
	world *World
	types []*Component
	index []uint32 // by component ID: its place in types plus one
}

// rowSet is the rows of a table that a snapshot holds.
type rowSet struct {
	table *Table
	rows  []int // nil for all
}

// stored reports whether snapshots hold c. Presentation data with parts that cannot be packed stays out.
func (c *Component) stored() bool { return !c.layout.Opaque }

func (s *snapshotWriter) use(c *Component) {
	if s.index[c.id] == 0 && c.stored() {
		s.types = append(s.types, c)
		s.index[c.id] = uint32(len(s.types))
	}
}

func (s *snapshotWriter) collect() (groups []rowSet, singletons []*Component) {
	w := s.world
	dependents := w.dependents()
	for _, t := range slices.Concat(w.ordered[Simulation], w.ordered[Presentation]) {
		set := rowSet{table: t}
		if t.side == Presentation && slices.ContainsFunc(t.entities, Entity.Presentation) {
			set.rows = []int{}
			for row, e := range t.entities {
				if !e.Presentation() || dependents[e] {
					set.rows = append(set.rows, row)
				}
			}
		}
		if len(t.entities) == 0 || set.rows != nil && len(set.rows) == 0 {
			continue
		}
		groups = append(groups, set)
		for i := range t.columns {
			s.use(t.columns[i].component)
		}
	}
	for _, c := range w.singletons {
		if _, count := c.singletonValues(); count > 0 {
			s.use(c)
			singletons = append(singletons, c)
		}
	}
	return groups, singletons
}

// dependents returns the presentation entities that have a simulation ancestor.
func (w *World) dependents() map[Entity]bool {
	children := w.hierarchies[Presentation].children
	var pending []Entity
	for parent, below := range children {
		if !parent.Presentation() {
			pending = append(pending, below...)
		}
	}
	found := make(map[Entity]bool, len(pending))
	for i := 0; i < len(pending); i++ {
		found[pending[i]] = true
		pending = append(pending, children[pending[i]]...)
	}
	return found
}

func (s *snapshotWriter) appendGroup(b []byte, set rowSet) []byte {
	t := set.table
	var columns []*Column
	for i := range t.columns {
		if t.columns[i].component.stored() {
			columns = append(columns, &t.columns[i])
		}
	}
	b = wire.AppendCount(append(b, byte(t.side)), len(columns))
	for _, column := range columns {
		b = wire.AppendUint32(b, s.index[column.component.id]-1)
	}
	if set.rows == nil {
		b = append(wire.AppendCount(b, len(t.entities)), entityBytes(t.entities)...)
	} else {
		b = wire.AppendCount(b, len(set.rows))
		for _, row := range set.rows {
			b = wire.AppendUint64(b, uint64(t.entities[row]))
		}
	}
	for _, column := range columns {
		if set.rows == nil {
			b = column.layout.Pack(b, column.data, len(t.entities))
		}
		for _, row := range set.rows {
			b = column.layout.Pack(b, column.At(row), 1)
		}
		var stamps []uint64
		if column.component.watched[Simulation] {
			stamps = column.rows[:len(t.entities)]
		}
		b = s.appendPositions(b, stamps)
	}
	return b
}

// appendPositions appends where in the last tick each stamp lies, or zero for an earlier one.
func (s *snapshotWriter) appendPositions(b []byte, stamps []uint64) []byte {
	tick := s.world.now[Simulation] >> 16
	b = wire.AppendCount(b, len(stamps))
	for _, stamp := range stamps {
		if stamp>>16 != tick {
			stamp = 0
		}
		b = binary.LittleEndian.AppendUint16(b, uint16(stamp))
	}
	return b
}
