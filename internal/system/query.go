package system

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// Query is the core of engine.Query and engine.Columns.
type Query struct {
	*plan
	row     *gotype.Type
	columns bool
	mutex   sync.Mutex
	spare   []*Cursor
}

func (b *Bound) bindQuery(row *gotype.Type, columns bool) (*Query, error) {
	q := &Query{plan: b.newPlan(), row: row, columns: columns}
	bind := q.bindTerm
	if columns {
		bind = q.bindColumn
	}
	fields := []gotype.Field{{Type: row}}
	if b.isRowStruct(row) {
		fields = row.Fields
	}
	for _, field := range fields {
		t, err := bind(field.Type)
		if err != nil && field.Name != "" {
			err = fmt.Errorf("field %s of %s (if that is a component, register it): %w", field.Name, row.Name, err)
		}
		if err != nil {
			return nil, err
		}
		if t.offset = field.Offset; t.kind != filterTerm {
			q.terms = append(q.terms, t)
		}
	}
	walked := slices.ContainsFunc(q.filter.All, func(c *storage.Component) bool { return c.Side() == storage.Presentation })
	if columns && walked && slices.ContainsFunc(q.terms, func(t term) bool { return t.component != nil && t.component.Side() == storage.Simulation }) {
		return nil, errors.New("simulation and presentation components do not lie side by side; use an engine.Query")
	}
	return q, nil
}

// isRowStruct tells a struct of terms from a single term. A struct with no
// fields can only be a marker component whose registration was forgotten.
func (b *Bound) isRowStruct(t *gotype.Type) bool {
	return t.Reflect.Kind() == reflect.Struct && len(t.Fields) > 0 && b.world.Find(t) == nil && !strings.HasPrefix(t.Origin(), enginePath)
}

// Count returns the number of matching entities.
func (q *Query) Count() int {
	count := 0
	for walk := (walker{plan: q.plan}); walk.next(storage.MaxEntities); {
		count += walk.end - walk.first
	}
	return count
}

// Has reports whether e matches.
func (q *Query) Has(e storage.Entity) bool { return q.selection.Matches(e) && q.isChanged(e) }

// Get writes e's row, and reports whether e matches.
func (q *Query) Get(e storage.Entity, row gotype.Address) bool {
	if !q.Has(e) {
		return false
	}
	table, at := q.system.world.Locate(e, storage.SideOf(e))
	q.fill(row.Unsafe(), table, at, at+1)
	return true
}

// First writes the first row, and returns its entity, or zero if there is none.
func (q *Query) First(row gotype.Address) storage.Entity {
	walk := walker{plan: q.plan}
	if !walk.next(1) {
		return 0
	}
	q.fill(row.Unsafe(), walk.table, walk.first, walk.end)
	return walk.table.Entities()[walk.first]
}

func (q *Query) fill(rows unsafe.Pointer, table *storage.Table, first, end int) {
	stride := q.row.Reflect.Size()
	for i := range q.terms {
		if t := &q.terms[i]; q.columns {
			t.fillColumn(unsafe.Add(rows, t.offset), table, first, end)
		} else {
			t.fill(unsafe.Add(rows, t.offset), stride, table, first, end)
		}
	}
}

// Cursor is one pass over a query. Passes may nest, and run on several threads.
type Cursor struct {
	query *Query
	walk  walker
	rows  unsafe.Pointer
}

// Open starts a pass.
func (q *Query) Open() *Cursor {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.spare) == 0 {
		rows := q.rows
		if q.columns {
			rows = 1
		}
		q.spare = append(q.spare, &Cursor{query: q, rows: allocate(q.row.Reflect, rows)})
	}
	c := q.spare[len(q.spare)-1]
	q.spare, c.walk = q.spare[:len(q.spare)-1], walker{plan: q.plan}
	return c
}

// Close ends the pass, so that a later one can use its memory.
func (c *Cursor) Close() {
	c.query.mutex.Lock()
	defer c.query.mutex.Unlock()
	c.query.spare = append(c.query.spare, c)
}

// Next fills Rows for the next entities and returns them, or none at the end.
// For columns it fills one row for all of them.
func (c *Cursor) Next() []storage.Entity {
	limit := c.query.rows
	if c.query.columns {
		limit = storage.MaxEntities
	}
	if !c.walk.next(limit) {
		return nil
	}
	c.query.fill(c.rows, c.walk.table, c.walk.first, c.walk.end)
	return c.walk.table.Entities()[c.walk.first:c.walk.end]
}

// Rows returns the start of the rows that Next fills.
func (c *Cursor) Rows() gotype.Address { return gotype.At(c.rows) }
