package ecs

import (
	"iter"
	"slices"

	"rengine/internal/storage"
)

// FilterOption is one condition of a subscription.
type FilterOption interface {
	constrain(*World, *storage.Filter) error
}

type filterOption struct {
	list       func(*storage.Filter) *[]*storage.Component
	components []ComponentType
}

func (o filterOption) constrain(w *World, filter *storage.Filter) error {
	components, err := w.resolve(o.components)
	*o.list(filter) = append(*o.list(filter), components...)
	return err
}

// All requires every one of the components.
func All(components ...ComponentType) FilterOption {
	return filterOption{func(f *storage.Filter) *[]*storage.Component { return &f.All }, slices.Clone(components)}
}

// Any requires at least one of the components. With none it requires nothing,
// and several Any options make one list.
func Any(components ...ComponentType) FilterOption {
	return filterOption{func(f *storage.Filter) *[]*storage.Component { return &f.Any }, slices.Clone(components)}
}

// None forbids every one of the components.
func None(components ...ComponentType) FilterOption {
	return filterOption{func(f *storage.Filter) *[]*storage.Component { return &f.None }, slices.Clone(components)}
}

// Subscription is the set of entities that match a filter. It is always up to date.
type Subscription struct {
	selection *storage.Selection
	ignored   map[Entity]bool
}

// Subscribe starts following a filter. With no options it matches every
// simulation entity. Presentation entities match only if All or Any names a presentation component.
func (w *World) Subscribe(options ...FilterOption) (*Subscription, error) {
	if w.Closed() {
		return nil, ErrWorldClosed
	}
	var filter storage.Filter
	for _, option := range options {
		if option == nil {
			continue
		}
		if err := option.constrain(w, &filter); err != nil {
			return nil, err
		}
	}
	return &Subscription{selection: w.core().Select(filter)}, nil
}

// Close ends the subscription, which is empty from then on. It may be called again.
func (s *Subscription) Close() error {
	s.selection.Close()
	return nil
}

// Ignore leaves an entity out of this subscription until Include. The list of
// ignored entities is in no snapshot; in a simulation, use a marker component.
func (s *Subscription) Ignore(entity Entity) {
	if s.ignored == nil {
		s.ignored = map[Entity]bool{}
	}
	s.ignored[entity] = true
}

// Include undoes Ignore.
func (s *Subscription) Include(entity Entity) { delete(s.ignored, entity) }

// Entities returns a copy of the matching entities, in ascending order.
func (s *Subscription) Entities() []Entity {
	var entities []Entity
	for table := range s.Tables() {
		entities = append(entities, table.Entities()...)
	}
	slices.Sort(entities)
	return entities
}

// Len returns the number of matching entities.
func (s *Subscription) Len() int {
	count := 0
	for table := range s.Tables() {
		count += len(table.Entities())
	}
	return count
}

// Table is a run of matching entities whose components lie side by side.
// Store.Column and Column give the components on the side that the filter walks:
// presentation if All names a presentation component, and otherwise simulation.
type Table storage.Run

// Entities returns the table's entities, which the caller must not change.
func (t Table) Entities() []Entity { return storage.Run(t).Entities() }

// Tables yields the matching entities in runs, for loops over columns. The
// order is that of system queries. The structure must not change meanwhile.
func (s *Subscription) Tables() iter.Seq[Table] {
	return func(yield func(Table) bool) {
		for run := range s.selection.Runs(s.ignored) {
			if !yield(Table(run)) {
				return
			}
		}
	}
}
