package scene

import (
	"iter"

	"rengine/engine/ecs"
	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// marker is one of the package's own components together with its presentation twin, by side.
// The two have one layout, so the functions below serve both. They check no access.
type marker [2]*storage.Component

func newMarker(world *storage.World, simulation, presentation *gotype.Type) (m marker) {
	for side, t := range []*gotype.Type{simulation, presentation} {
		m[side] = world.MustDeclare(t, storage.Side(side))
		m[side].MarkDerived()
	}
	return m
}

// each yields the marked entities of the sides up to last, in the order of the world's
// tables. The world's structure must not change meanwhile.
func each[T any](m marker, last storage.Side) iter.Seq2[ecs.Entity, T] {
	return func(yield func(ecs.Entity, T) bool) {
		for _, component := range m[:last+1] {
			for table, column := range component.Columns {
				for row, e := range table.Entities() {
					if !yield(e, *(*T)(column.At(row))) {
						return
					}
				}
			}
		}
	}
}

// get returns an entity's value, which is zero if it has none.
func get[T any](m marker, e ecs.Entity) (value T) {
	if column, row := m[storage.SideOf(e)].Find(e); column != nil {
		value = *(*T)(column.At(row))
	}
	return value
}

func set[T comparable](m marker, e ecs.Entity, value T) error {
	if column, row := m[storage.SideOf(e)].Find(e); column != nil && *(*T)(column.At(row)) == *new(T) {
		*(*T)(column.At(row)) = value // just made, and so stamped already
		return nil
	}
	at, err := m[storage.SideOf(e)].Add(e)
	if err == nil {
		*(*T)(at.Unsafe()) = value
	}
	return err
}
