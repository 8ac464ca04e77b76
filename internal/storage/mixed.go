package storage

import (
	"fmt"
	"slices"
)

// CreateMixed makes one entity for each element of kinds, in order, with the components
// sets[kind] at their defaults, and writes their IDs to entities. After an error it has made
// none. Each table grows at most once, which makes it faster than a CreateBatch for each run.
func (w *World) CreateMixed(side Side, entities []Entity, kinds []uint32, sets [][]*Component) error {
	if err := w.mayChange(side); err != nil {
		return err
	}
	s := &w.spaces[side]
	if len(kinds) > MaxEntities+1-len(s.records)+len(s.free) {
		return fmt.Errorf("%w: no room for %d more entities", ErrEntityIDExhausted, len(kinds))
	}
	targets, counts, rows := make([]shape, len(sets)), make([]int, len(sets)), map[*Table]int{}
	for _, kind := range kinds {
		counts[kind]++
	}
	for kind, components := range sets {
		targets[kind] = w.emptyShape()
		for _, c := range components {
			if err := c.fits(side); err != nil {
				return err
			}
			w.include(&targets[kind], c)
		}
		for _, t := range targets[kind][side:] {
			if t.side == side || len(t.columns) > 0 {
				rows[t] += counts[kind]
			}
		}
	}
	s.records = slices.Grow(s.records, max(0, len(kinds)-len(s.free)))
	for t, count := range rows { //rengine:allow maprange only capacities change
		t.reserve(count)
		if t.side != side {
			w.attached = slices.Grow(w.attached, max(0, cap(s.records)-len(w.attached)))
		}
	}
	for i, kind := range kinds {
		entities[i], _ = w.reserve(side) // there is room
		w.spawn(entities[i], targets[kind])
	}
	return nil
}
