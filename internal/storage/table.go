package storage

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"

	"rengine/internal/schema"
)

// Table holds the entities that have exactly one set of components on one side.
//
// Tables are visited in order of their components' names, and rows in the order
// that appending and swap-removal leave them. Snapshots keep both.
type Table struct {
	index    uint32
	side     Side
	key      string
	entities []Entity
	columns  []Column // by component name
	slots    []uint16 // by component ID: its column plus one, or zero
	toggled  []*Table // by component ID: the table with it added or removed
}

// Column holds one component of all the entities in a table.
type Column struct {
	data      unsafe.Pointer
	size      uintptr
	layout    *schema.Layout
	component *Component
	stamps
}

// Entities returns the table's rows. The caller must not change them.
func (t *Table) Entities() []Entity { return t.entities }

// Side returns the side whose components the table holds.
func (t *Table) Side() Side { return t.side }

// Column returns the column of c, or nil.
func (t *Table) Column(c *Component) *Column {
	if c.id < len(t.slots) && t.slots[c.id] != 0 {
		return &t.columns[t.slots[c.id]-1]
	}
	return nil
}

// At returns the address of one row's value.
func (c *Column) At(row int) unsafe.Pointer { return unsafe.Add(c.data, uintptr(row)*c.size) }

// Size returns the distance between rows, in bytes.
func (c *Column) Size() uintptr { return c.size }

func (c *Column) adopt(layout *schema.Layout, data unsafe.Pointer) {
	c.layout, c.size, c.data = layout, layout.Size, data
}

// table returns the table for a set of components sorted by name, making it if need be.
func (w *World) table(side Side, components []*Component) *Table {
	var key strings.Builder
	for _, c := range components {
		key.WriteString(c.name + "\x00")
	}
	if t := w.tableByKey[side][key.String()]; t != nil {
		return t
	}
	t := &Table{index: uint32(len(w.tables)), side: side, key: key.String(), columns: make([]Column, len(components))}
	for i, c := range components {
		t.columns[i].component = c
		t.columns[i].adopt(c.layout, c.layout.Allocate(0))
		if c.watched != [2]bool{} {
			t.columns[i].resize(0)
		}
		t.slots = extend(t.slots, c.id+1)
		t.slots[c.id] = uint16(i + 1)
		c.tables = insertTable(c.tables, t)
	}
	w.tables = append(w.tables, t)
	w.tableByKey[side][t.key] = t
	w.ordered[side] = insertTable(w.ordered[side], t)
	for _, selection := range w.selections {
		selection.consider(t)
	}
	return t
}

func extend[T any](values []T, length int) []T {
	return append(values, make([]T, max(0, length-len(values)))...)
}

func insertTable(tables []*Table, t *Table) []*Table {
	at, _ := slices.BinarySearchFunc(tables, t, func(a, b *Table) int {
		return cmp.Or(cmp.Compare(a.side, b.side), cmp.Compare(a.key, b.key))
	})
	return slices.Insert(tables, at, t)
}

// empty returns the table with no components.
func (w *World) empty(side Side) *Table { return w.tables[1+side] }

// toggle returns the table that has c if t lacks it, and lacks c if t has it.
func (w *World) toggle(t *Table, c *Component) *Table {
	if c.id < len(t.toggled) && t.toggled[c.id] != nil {
		return t.toggled[c.id]
	}
	var components []*Component
	for i := range t.columns {
		if t.columns[i].component != c {
			components = append(components, t.columns[i].component)
		}
	}
	if len(components) == len(t.columns) {
		components = append(components, c)
		slices.SortFunc(components, byName)
	}
	t.toggled = extend(t.toggled, c.id+1)
	t.toggled[c.id] = w.table(t.side, components)
	return t.toggled[c.id]
}

// TableCount returns the number of tables on one side, the empty one included.
func (w *World) TableCount(side Side) int { return len(w.ordered[side]) }

// reserve makes room for count more rows.
func (t *Table) reserve(count int) {
	used := len(t.entities)
	if used+count <= cap(t.entities) {
		return
	}
	// Small tables double; large ones grow by a quarter, to bound the unused memory.
	capacity := max(used+count, 8, used+min(used, max(used/4, 1024)))
	t.entities = append(make([]Entity, 0, capacity), t.entities...)
	for i := range t.columns {
		column := &t.columns[i]
		data := column.layout.Allocate(capacity)
		column.layout.MoveAll(data, column.data, used)
		column.data = data
		if column.rows != nil {
			column.resize(capacity)
		}
	}
}

// push adds a row whose values the caller must write.
func (t *Table) push(e Entity) int {
	row := len(t.entities)
	if row == cap(t.entities) {
		t.reserve(1)
	}
	t.entities = t.entities[:row+1]
	t.entities[row] = e
	return row
}

// drop removes a row by moving the last one into it.
func (w *World) drop(t *Table, row int) {
	last := len(t.entities) - 1
	for i := range t.columns {
		column := &t.columns[i]
		vacated := column.At(last)
		column.layout.Move(column.At(row), vacated)
		column.layout.Release(vacated)
		if column.rows != nil {
			column.carry(row, column.rows[last])
		}
	}
	if row != last {
		moved, records := t.entities[last], w.attached
		if SideOf(moved) == t.side {
			records = w.spaces[moved>>63].records
		}
		t.entities[row], records[schema.Index(moved)].row = moved, uint32(row)
	}
	t.entities = t.entities[:last]
}

// take fills a row from a row of another column of the same component.
func (c *Column) take(row int, from *Column, fromRow int) {
	c.layout.Move(c.At(row), from.At(fromRow))
	if c.rows != nil {
		c.carry(row, from.rows[fromRow])
	}
}

// move puts the entity whose record is r into another table, with the components that both have.
func (w *World) move(e Entity, r *record, to *Table) int {
	row := to.push(e)
	if from := w.tables[r.table]; from != nil {
		for i := range to.columns {
			column := &to.columns[i]
			if source := from.Column(column.component); source != nil {
				column.take(row, source, int(r.row))
			}
		}
		w.drop(from, int(r.row))
	}
	r.table, r.row = to.index, uint32(row)
	return row
}
