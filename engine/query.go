package engine

import (
	"iter"

	"rengine/internal/gotype"
	"rengine/internal/system"
)

// With keeps only entities that have the component T, and reads nothing.
type With[T any] struct{ _ [0]*T }

// Without keeps only entities that lack the component T.
type Without[T any] struct{ _ [0]*T }

// Changed keeps only entities whose T was added or written since the system last
// ran. Being handed a pointer counts as writing, whether or not the value differs.
type Changed[T any] struct{ _ [0]*T }

// Optional is a component, C or *C, that the entity may lack.
type Optional[T any] struct {
	// Value is zero if the component is missing.
	Value   T
	Present bool
}

// Query is a system parameter that reaches many entities. T is what Each could
// take from one (C, *C, Optional, With and so on), or a struct of such fields.
type Query[T any] struct {
	_     [0]*T
	query *system.Query
}

// All yields each matching entity with its row.
func (q Query[T]) All() iter.Seq2[Entity, T] {
	return func(yield func(Entity, T) bool) {
		cursor := q.query.Open()
		for entities := cursor.Next(); len(entities) > 0; entities = cursor.Next() {
			rows := gotype.Slice[T](cursor.Rows(), len(entities))
			for i := range rows {
				if !yield(entities[i], rows[i]) {
					cursor.Close()
					return
				}
			}
		}
		cursor.Close()
	}
}

// Get returns one entity's row, if the entity exists and matches.
func (q Query[T]) Get(entity Entity) (row T, found bool) {
	found = q.query.Get(entity, gotype.AddressOf(&row))
	return row, found
}

// First returns the first row, as for the one player.
func (q Query[T]) First() (row T, found bool) {
	found = q.query.First(gotype.AddressOf(&row)) != 0
	return row, found
}

// Has reports whether an entity exists and matches.
func (q Query[T]) Has(entity Entity) bool { return q.query.Has(entity) }

// Count returns the number of matching entities.
func (q Query[T]) Count() int { return q.query.Count() }

// Read is a column that a system only reads.
type Read[T any] []T

// Columns is a system parameter for loops at the speed of plain slices. T is a struct
// whose fields are []C to write, Read[C] to read, []Entity, or With, Without and Changed.
type Columns[T any] struct {
	_     [0]*T
	query *system.Query
}

// All yields the matching entities in runs. Within a run all slices have one length.
func (c Columns[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		cursor := c.query.Open()
		for len(cursor.Next()) > 0 && yield(*gotype.Pointer[T](cursor.Rows())) {
		}
		cursor.Close()
	}
}
