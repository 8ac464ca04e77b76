package ecs

import (
	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// ComponentKey identifies a component type within one world. It cannot be forged, and must not be saved.
type ComponentKey = storage.Key

// ComponentType is a Store or a DynamicStore, as filters take them.
type ComponentType interface {
	Key() ComponentKey
}

// Store holds one world's components of type T.
type Store[T any] struct {
	component *storage.Component
}

// Register returns the world's one store for the simulation component T.
// It panics if the world is nil or closed, or if T is not plain data.
func Register[T any](world *World) *Store[T] {
	return gotype.Pointer[Store[T]]((*storage.World)(world).MustDeclare(gotype.For[T](), storage.Simulation).Handle())
}

// RegisterPresentation is Register for a presentation component, which may be any Go data.
func RegisterPresentation[T any](world *World) *Store[T] {
	return gotype.Pointer[Store[T]]((*storage.World)(world).MustDeclare(gotype.For[T](), storage.Presentation).Handle())
}

// GetStore returns the store for T, if T is registered.
func GetStore[T any](world *World) (*Store[T], bool) {
	component := (*storage.World)(world).Find(gotype.For[T]())
	if component == nil || component.Role() != storage.ComponentRole {
		return nil, false
	}
	return gotype.Pointer[Store[T]](component.Handle()), true
}

// Key returns the component's key.
func (s *Store[T]) Key() ComponentKey {
	if s == nil {
		return ComponentKey{}
	}
	return s.component.Key()
}

// TypeName returns the registered name, such as "game.Coin".
func (s *Store[T]) TypeName() string { return s.component.Name() }

// Create makes an entity on the component's own side, with a copy of value.
func (s *Store[T]) Create(value T) (Entity, error) {
	entity, at, err := s.component.Create()
	if err == nil {
		*gotype.Pointer[T](at) = value
		s.component.DidAssign(entity, at)
	}
	return entity, err
}

// Add returns the entity's component, adding it with its defaults if it has none.
func (s *Store[T]) Add(entity Entity) (*T, error) {
	at, err := s.component.Add(entity)
	return gotype.Pointer[T](at), err
}

// Set gives the entity a copy of value, with its own copy of each slice in it.
func (s *Store[T]) Set(entity Entity, value T) (*T, error) {
	at, err := s.component.Add(entity)
	if err != nil {
		return nil, err
	}
	*gotype.Pointer[T](at) = value
	s.component.DidAssign(entity, at)
	return gotype.Pointer[T](at), nil
}

// Get returns the entity's component for writing, and marks it as changed.
// The pointer lasts until the next structural change.
func (s *Store[T]) Get(entity Entity) (*T, bool) {
	at := s.component.Get(entity)
	return gotype.Pointer[T](at), !at.Nil()
}

// Read returns a copy of the entity's component, and marks nothing.
func (s *Store[T]) Read(entity Entity) (value T, found bool) {
	at := s.component.Read(entity)
	if at.Nil() {
		return value, false
	}
	return *gotype.Pointer[T](at), true
}

// Has reports whether the entity has the component.
func (s *Store[T]) Has(entity Entity) bool { return s.component.Seen().Has(entity) }

// Remove takes the component from the entity, and reports whether it had one. It does
// nothing in a closed world, and panics in a system that may not change the world's structure.
func (s *Store[T]) Remove(entity Entity) bool { return storage.Permitted(s.component.Remove(entity)) }

// Len returns the number of entities that have the component.
func (s *Store[T]) Len() int { return s.component.Seen().Len() }

// Entities returns the entities that have the component, in ascending order.
func (s *Store[T]) Entities() []Entity { return s.component.Seen().Entities() }

// Column returns a table's values for writing, and marks them as changed.
// It is nil if the table's entities lack the component.
func (s *Store[T]) Column(table Table) []T {
	at, count := storage.Run(table).Values(s.component)
	return gotype.Slice[T](at, count)
}
