package scene

import (
	"fmt"
	"slices"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
)

// Copy makes a part of a scene anew, at once, as a network client does for an entity that it is told of.
// Key is a [Member]'s, and the copy is that entity, which Copy returns, with its descendants. References to
// the rest of the scene are zero. The key zero makes a whole instance, as [Load] or [Spawn] does.
func Copy(world *ecs.World, from Instance, key uint64) (ecs.Entity, error) {
	l, scene := libraryOf(world), from.Scene
	cooked, err := l.cooked(scene)
	if err != nil {
		return 0, err
	}
	top := slices.Index(cooked.Keys[:cooked.Simulated], key)
	if key != 0 && top < 0 {
		return 0, fmt.Errorf("%s has no simulation entity with the key %x", assetid.Describe(scene.ID), key)
	}
	if key != 0 {
		b, err := l.bind(cooked)
		if err != nil {
			return 0, err
		}
		c := &copying{library: l, binding: b, entities: make([]ecs.Entity, len(cooked.Keys))}
		err = c.copyBranch(uint32(top))
		return c.entities[top], err
	}
	instance, err := world.CreateEntity()
	if err != nil {
		return 0, err
	}
	c, err := l.begin(instance, scene, from.Prefab)
	if err != nil {
		return 0, err
	}
	return instance, c.link()
}

// Remove is [Unload] at once.
func Remove(world *ecs.World, instance ecs.Entity) error {
	world.DestroyEntity(instance)
	return libraryOf(world).destroyMembers(instance)
}

// copyBranch makes one entity and its descendants.
func (c *copying) copyBranch(top uint32) (err error) {
	branch := []uint32{top}
	c.entities[top], err = c.world.Create(c.side(top))
	for _, i := range c.Children { // parents come first
		if err == nil && c.entities[c.Parents[i]-1] != 0 {
			branch = append(branch, i)
			c.entities[i], err = c.world.Create(c.side(i))
		}
	}
	for column, component := range c.components {
		for _, i := range branch {
			if position, has := slices.BinarySearch(c.Columns[column].Rows, i); has && component != nil && err == nil {
				err = put(component, c.entities[i], c.reader(column).value(position))
			}
		}
	}
	for _, i := range branch[1:] {
		if err == nil {
			err = c.world.SetParent(c.entities[i], c.parent(i))
		}
	}
	return err
}
