package engine

import (
	"reflect"

	"rengine/engine/ecs"
	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// Commands is a system parameter that changes the world's structure at the next
// barrier: the end of the stage, a Barrier, or a system that takes *ecs.World.
// Commands apply in system order, and one whose entity is gone by then does
// nothing. They are not for use inside ParallelFor.
type Commands storage.Commands

func (c *Commands) core() *storage.Commands { return (*storage.Commands)(c) }

// Spawn creates an entity with copies of the components, and returns its ID at
// once. A simulation system makes a simulation entity, which may carry presentation
// components too; a presentation system makes a presentation entity.
func (c *Commands) Spawn(components ...any) Entity {
	entity := c.core().Spawn()
	c.Insert(entity, components...)
	return entity
}

// Insert gives an entity copies of the components, in place of any it has.
func (c *Commands) Insert(entity Entity, components ...any) {
	for _, component := range components {
		t, value := gotype.Of(component)
		if t == nil {
			panic(storage.Misuse("gives nil as a component"))
		}
		at := c.core().Insert(entity, t)
		reflect.NewAt(value.Type(), at.Unsafe()).Elem().Set(value)
		c.core().Inserted()
	}
}

// Insert is Commands.Insert for one component, and allocates nothing.
func Insert[T any](commands *Commands, entity Entity, component T) {
	*gotype.Pointer[T]((*storage.Commands)(commands).Insert(entity, gotype.For[T]())) = component
	(*storage.Commands)(commands).Inserted()
}

// Remove takes the component T from an entity.
func Remove[T any](commands *Commands, entity Entity) {
	(*storage.Commands)(commands).Remove(entity, gotype.For[T]())
}

// Destroy removes an entity and its descendants.
func (c *Commands) Destroy(entity Entity) { c.core().Destroy(entity) }

// SetParent puts child under parent, or makes it a root if parent is zero. The
// child keeps its local transform. If the parent is gone by then, so is the child.
func (c *Commands) SetParent(child, parent Entity) { c.core().SetParent(child, parent) }

// Defer calls fn at the barrier, where it may do all that a system that takes *ecs.World may.
func (c *Commands) Defer(fn func(*ecs.World) error) {
	c.core().Defer(func() error { return fn((*ecs.World)(c.core().World())) })
}
