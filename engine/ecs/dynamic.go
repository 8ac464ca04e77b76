package ecs

import (
	"fmt"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/schema"
	"rengine/internal/storage"
)

// DynamicStore reaches one component by field name. Every component has one,
// whether it came from a Go type or from a Schema.
type DynamicStore struct {
	component *storage.Component
}

func dynamicStore(component *storage.Component) *DynamicStore {
	return gotype.Pointer[DynamicStore](component.Handle())
}

// RegisterSchema returns the store for a simulation component that has no Go type.
// The same schema again gives the same store; another under its name gives ErrSchemaConflict.
func RegisterSchema(world *World, s Schema) (*DynamicStore, error) {
	if world.Closed() {
		return nil, ErrWorldClosed
	}
	component, err := world.core().DeclareSchema(s)
	if err != nil {
		return nil, err
	}
	return dynamicStore(component), nil
}

// GetDynamicStore finds a component by its registered name.
func GetDynamicStore(world *World, name string) (*DynamicStore, bool) {
	if component := world.core().Lookup(name); component != nil {
		return dynamicStore(component), true
	}
	return nil, false
}

// DynamicStores returns all of a world's components, by name.
func DynamicStores(world *World) []*DynamicStore {
	var stores []*DynamicStore
	for _, component := range world.core().Declared(storage.ComponentRole) {
		stores = append(stores, dynamicStore(component))
	}
	return stores
}

// Key returns the component's key.
func (s *DynamicStore) Key() ComponentKey {
	if s == nil {
		return ComponentKey{}
	}
	return s.component.Key()
}

// Name returns the registered name.
func (s *DynamicStore) Name() string { return s.component.Name() }

// Schema returns a copy of the component's schema.
func (s *DynamicStore) Schema() Schema { return schema.Clone(s.component.Layout().Schema) }

// Presentation reports whether the component is presentation.
func (s *DynamicStore) Presentation() bool { return s.component.Side() == storage.Presentation }

// Derived reports whether the engine works the component out from others, so that tools neither edit nor save it.
func (s *DynamicStore) Derived() bool { return s.component.Derived() }

// Defaults returns the fields of a new component.
func (s *DynamicStore) Defaults() map[string]any {
	layout := s.component.Layout()
	value := layout.Allocate(1)
	layout.Reset(value)
	return layout.Values(value)
}

// Has reports whether the entity has the component.
func (s *DynamicStore) Has(entity Entity) bool { return s.component.Seen().Has(entity) }

// Len returns the number of entities that have the component.
func (s *DynamicStore) Len() int { return s.component.Seen().Len() }

// Entities returns the entities that have the component, in ascending order.
func (s *DynamicStore) Entities() []Entity { return s.component.Seen().Entities() }

// Remove is as Store.Remove.
func (s *DynamicStore) Remove(entity Entity) bool {
	return storage.Permitted(s.component.Remove(entity))
}

// Get returns a reference to the entity's component.
func (s *DynamicStore) Get(entity Entity) (*DynamicComponent, bool) {
	if !s.Has(entity) {
		return nil, false
	}
	return s.reference(entity), true
}

// Add returns a reference to the entity's component, adding it with its defaults if it has none.
func (s *DynamicStore) Add(entity Entity) (*DynamicComponent, error) {
	if _, err := s.component.Add(entity); err != nil {
		return nil, err
	}
	return s.reference(entity), nil
}

// Set gives the entity a component with values over its defaults, at any depth.
// After an error the entity is unchanged.
func (s *DynamicStore) Set(entity Entity, values map[string]any) (*DynamicComponent, error) {
	value, err := s.build(values)
	if err == nil {
		_, err = s.component.Set(entity, gotype.At(value))
	}
	if err != nil {
		return nil, err
	}
	return s.reference(entity), nil
}

func (s *DynamicStore) build(values map[string]any) (unsafe.Pointer, error) {
	layout := s.component.Layout()
	value := layout.Allocate(1)
	layout.Reset(value)
	return value, layout.SetValues(value, values)
}

// Migration turns one component's fields into those of the next schema.
// Fields that it leaves out take their defaults.
type Migration func(entity Entity, previous map[string]any) (map[string]any, error)

// Migrate replaces a registered Schema and all its components, or after an error
// changes nothing. The name must stay and the version must rise. With a nil
// migration, fields are carried by name and must fit their new types.
func (s *DynamicStore) Migrate(next Schema, migrate Migration) error {
	return s.component.Migrate(next, migrate)
}

// Column returns a table's values of a runtime component as Go structs, for
// writing. T must have the schema's fields, with the same names, types and order.
func Column[T any](table Table, store *DynamicStore) ([]T, error) {
	component := storage.ComponentOf(store.Key())
	if err := component.CheckView(gotype.For[T]()); err != nil {
		return nil, err
	}
	at, count := storage.Run(table).Values(component)
	return gotype.Slice[T](at, count), nil
}

// DynamicComponent is a checked reference to one entity's component. It outlasts
// structural changes, and goes stale when the component is removed, replaced,
// migrated or restored.
type DynamicComponent struct {
	component *storage.Component
	entity    Entity
	instance  uint64
}

func (s *DynamicStore) reference(entity Entity) *DynamicComponent {
	return &DynamicComponent{s.component, entity, s.component.Instance(entity)}
}

func (c *DynamicComponent) resolve() (unsafe.Pointer, error) {
	at := c.component.Read(c.entity)
	if at.Nil() {
		return nil, fmt.Errorf("%w: %w: %s of entity %v", ErrComponentReference, ErrComponentNotFound, c.component.Name(), c.entity)
	}
	if c.component.Instance(c.entity) != c.instance {
		return nil, fmt.Errorf("%w: %s of entity %v was replaced", ErrComponentReference, c.component.Name(), c.entity)
	}
	return at.Unsafe(), nil
}

// Get returns a copy of one field.
func (c *DynamicComponent) Get(name string) (any, error) {
	at, err := c.resolve()
	if err != nil {
		return nil, err
	}
	return c.component.Layout().Get(at, name)
}

// Set replaces one field. Members of a struct that value does not name are kept.
// After an error the component is unchanged.
func (c *DynamicComponent) Set(name string, value any) error {
	at, err := c.resolve()
	if err != nil {
		return err
	}
	if err := c.component.MayWrite(); err != nil {
		return err
	}
	layout := c.component.Layout()
	draft := layout.Allocate(1)
	layout.Move(draft, at)
	if err := layout.SetValues(draft, map[string]any{name: value}); err != nil {
		return err
	}
	layout.Move(c.component.Get(c.entity).Unsafe(), draft)
	return nil
}

// Snapshot returns a copy of all fields.
func (c *DynamicComponent) Snapshot() (map[string]any, error) {
	at, err := c.resolve()
	if err != nil {
		return nil, err
	}
	return c.component.Layout().Values(at), nil
}
