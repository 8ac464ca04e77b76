package ecs

import (
	"context"
	"slices"

	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// MaxEntities is the most simulation entities that a world holds, and the most presentation entities.
const MaxEntities = storage.MaxEntities

// World owns entities, component stores, subscriptions and systems.
type World storage.World

func (w *World) core() *storage.World { return (*storage.World)(w) }

// NewWorld returns an empty world.
func NewWorld() *World { return (*World)(storage.New()) }

// NewWorldWithContext returns an empty world that closes when ctx is cancelled.
func NewWorldWithContext(ctx context.Context) *World {
	w := NewWorld()
	stop := context.AfterFunc(ctx, w.core().Close)
	storage.Extension[systemList](w.core()).stopWatching = stop
	return w
}

// Close refuses all later changes, subscriptions and updates with
// ErrWorldClosed. Components stay readable. It may be called again, from any goroutine.
func (w *World) Close() error {
	w.core().Close()
	if stop := storage.Extension[systemList](w.core()).stopWatching; stop != nil {
		stop()
	}
	return nil
}

// Closed reports whether the world was closed.
func (w *World) Closed() bool { return w.core().Closed() }

// Done is closed when the world is.
func (w *World) Done() <-chan struct{} { return w.core().Done() }

// CreateEntity makes a simulation entity with no components.
func (w *World) CreateEntity() (Entity, error) { return w.core().Create(storage.Simulation) }

// MustCreateEntity is CreateEntity for trusted set-up code: it panics on an error.
func (w *World) MustCreateEntity() Entity {
	entity, err := w.CreateEntity()
	if err != nil {
		panic(err)
	}
	return entity
}

// CreatePresentationEntity makes an entity that only presentation sees, such as
// a camera or a spark. It can hold only presentation components.
func (w *World) CreatePresentationEntity() (Entity, error) {
	return w.core().Create(storage.Presentation)
}

// CreateEntityWithID makes an entity under an ID that came from another world, for restoring trusted data.
func (w *World) CreateEntityWithID(entity Entity) error { return w.core().CreateWithID(entity) }

// CreateBatch makes count simulation entities, each with the components at
// their defaults. It makes all of them or none.
func (w *World) CreateBatch(count int, components ...ComponentType) ([]Entity, error) {
	return w.createBatch(storage.Simulation, count, components)
}

// CreatePresentationBatch is CreateBatch for presentation entities.
func (w *World) CreatePresentationBatch(count int, components ...ComponentType) ([]Entity, error) {
	return w.createBatch(storage.Presentation, count, components)
}

func (w *World) createBatch(side storage.Side, count int, types []ComponentType) ([]Entity, error) {
	components, err := w.resolve(types)
	if err != nil {
		return nil, err
	}
	return w.core().CreateBatch(side, count, components)
}

func (w *World) resolve(types []ComponentType) (components []*storage.Component, err error) {
	components = make([]*storage.Component, len(types))
	for i, t := range types {
		if t == nil {
			return nil, ErrNilComponent
		}
		if components[i], err = w.core().Resolve(t.Key()); err != nil {
			return nil, err
		}
	}
	return components, nil
}

// DestroyEntity removes an entity with its components and its descendants, and
// reports whether it existed. It does nothing in a closed world, and panics in
// a system that may not change the world's structure.
func (w *World) DestroyEntity(entity Entity) bool { return storage.Permitted(w.core().Destroy(entity)) }

// EntityExists reports whether entity is alive.
func (w *World) EntityExists(entity Entity) bool { return w.core().Alive(entity) }

// Entities returns the simulation entities in ascending order.
func (w *World) Entities() []Entity { return w.core().Entities(storage.Simulation) }

// PresentationEntities returns the presentation entities in ascending order.
func (w *World) PresentationEntities() []Entity {
	w.core().See(storage.Presentation, "PresentationEntities")
	return w.core().Entities(storage.Presentation)
}

// ArchetypeCount returns how many sets of simulation components have been in use, the empty set included.
func (w *World) ArchetypeCount() int { return w.core().TableCount(storage.Simulation) }

// SetParent puts child under parent, or makes it a root if parent is zero. The
// child keeps its local transform. A simulation entity cannot have a presentation parent.
func (w *World) SetParent(child, parent Entity) error { return w.core().SetParent(child, parent) }

// Parent returns an entity's parent, or zero.
func (w *World) Parent(entity Entity) Entity { return w.core().Parent(entity) }

// Children returns an entity's children on its own side, in ascending order.
func (w *World) Children(entity Entity) []Entity {
	return slices.Sorted(slices.Values(w.core().Children(entity, storage.SideOf(entity))))
}

// PresentationChildren returns an entity's presentation children, in ascending order.
func (w *World) PresentationChildren(entity Entity) []Entity {
	w.core().See(storage.Presentation, "PresentationChildren")
	return slices.Sorted(slices.Values(w.core().Children(entity, storage.Presentation)))
}

// GetResource returns the world's one value of type T, which a plugin registered.
// The pointer lasts until a reload changes T.
func GetResource[T any](world *World) (*T, bool) {
	at := (*storage.World)(world).Resource(gotype.For[T]())
	return gotype.Pointer[T](at), !at.Nil()
}
