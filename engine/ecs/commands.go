package ecs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/schema"
	"rengine/internal/storage"
)

// CommandBuffer holds structural changes until Apply. Any goroutine may add to it.
// Systems of an engine.App take *engine.Commands instead.
type CommandBuffer struct {
	mutex    sync.Mutex
	commands []func() error
	applied  bool
}

// NewCommandBuffer returns an empty buffer.
func NewCommandBuffer() *CommandBuffer { return &CommandBuffer{} }

func (b *CommandBuffer) queue(command func() error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.commands = append(b.commands, command)
}

func cloneValues(values map[string]any) map[string]any {
	return schema.CloneValue(values).(map[string]any)
}

// AddDynamic queues DynamicStore.Set, with a copy of values.
func (b *CommandBuffer) AddDynamic(store *DynamicStore, entity Entity, values map[string]any) {
	values = cloneValues(values)
	b.queue(func() error {
		if store == nil {
			return ErrNilComponent
		}
		_, err := store.Set(entity, values)
		return err
	})
}

// CreateDynamic queues a new simulation entity, with a copy of the components.
// If one of them is invalid, no entity is made.
func (b *CommandBuffer) CreateDynamic(world *World, components map[*DynamicStore]map[string]any) {
	components = maps.Clone(components)
	for store, values := range components {
		components[store] = cloneValues(values)
	}
	b.queue(func() error { return createDynamic(world, components) })
}

func createDynamic(world *World, components map[*DynamicStore]map[string]any) error {
	if _, hasNil := components[nil]; hasNil {
		return ErrNilComponent
	}
	stores := slices.SortedFunc(maps.Keys(components), func(a, b *DynamicStore) int { return cmp.Compare(a.Name(), b.Name()) })
	types, values := make([]ComponentType, len(stores)), make([]unsafe.Pointer, len(stores))
	var err error
	for i, store := range stores {
		types[i] = store
		if values[i], err = store.build(components[store]); err != nil {
			return err
		}
	}
	entities, err := world.CreateBatch(1, types...)
	for i := 0; i < len(stores) && err == nil; i++ {
		_, err = stores[i].component.Set(entities[0], gotype.At(values[i]))
	}
	return err
}

// Remove queues the removal of a component. An entity that lacks it by then is no error.
func (b *CommandBuffer) Remove(component ComponentType, entity Entity) {
	b.queue(func() error {
		if component == nil || storage.ComponentOf(component.Key()) == nil {
			return ErrNilComponent
		}
		_, err := storage.ComponentOf(component.Key()).Remove(entity)
		return err
	})
}

// Destroy queues the destruction of an entity. One that is gone by then is no error.
func (b *CommandBuffer) Destroy(world *World, entity Entity) {
	b.queue(func() error {
		_, err := world.core().Destroy(entity)
		return err
	})
}

// Apply carries out the commands in the order they were given, up to the first error. A buffer is applied once.
func (b *CommandBuffer) Apply() error {
	b.mutex.Lock()
	commands, again := b.commands, b.applied
	b.commands, b.applied = nil, true
	b.mutex.Unlock()
	if again {
		return ErrCommandBufferApplied
	}
	for i, command := range commands {
		if err := command(); err != nil {
			return fmt.Errorf("ecs: command %d: %w", i+1, err)
		}
	}
	return nil
}
