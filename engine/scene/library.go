package scene

import (
	"errors"
	"fmt"
	"slices"

	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

// library is the package's state in one world. None of it is simulation state: that is all in
// Instance and Member, from which the rest can be made again.
type library struct {
	world            *storage.World
	server           *asset.Server
	instance, member marker
	// applied is the version of each scene that its instances show. The server retains each.
	applied map[ecs.AssetID]*sceneformat.Scene
}

func libraryOf(world *ecs.World) *library {
	l := storage.Extension[library]((*storage.World)(world))
	if l.world == nil {
		panic("scene: this app has no scenes; add scene.Plugin to it")
	}
	return l
}

// cooked returns the version of a scene that is in use, waiting for it if none is.
func (l *library) cooked(handle asset.Handle[Scene]) (*sceneformat.Scene, error) {
	if cooked := l.applied[handle.ID]; cooked != nil {
		return cooked, nil
	}
	scene, err := asset.Wait(l.server, handle)
	if err != nil {
		return nil, err
	}
	if scene.cooked == nil {
		return nil, errors.New("a scene comes from a file, and cannot be made in code")
	}
	l.server.Retain(handle.ID)
	l.applied[handle.ID] = scene.cooked
	return scene.cooked, nil
}

// begin makes a new, empty entity an instance of a scene, or the root of a prefab. After an error that entity is gone.
func (l *library) begin(instance ecs.Entity, handle asset.Handle[Scene], prefab bool) (c *copying, err error) {
	cooked, err := l.cooked(handle)
	if err == nil {
		if c, err = l.instantiate(instance, handle, cooked, prefab); err != nil {
			err = fmt.Errorf("%s: %w", assetid.Describe(handle.ID), err)
		}
	}
	if err != nil {
		_, _ = l.world.Destroy(instance) // fails only in a closed world
	}
	return c, err
}

func (l *library) load(instance ecs.Entity, handle asset.Handle[Scene]) error {
	c, err := l.begin(instance, handle, false)
	if err != nil {
		return err
	}
	return c.link()
}

// destroyMembers destroys the members of an instance, and those of each instance among them.
func (l *library) destroyMembers(instance ecs.Entity) error {
	for instances := []ecs.Entity{instance}; instance != 0 && len(instances) > 0; {
		var doomed, inner []ecs.Entity
		for e, member := range each[Member](l.member, storage.Presentation) {
			if _, belongs := slices.BinarySearch(instances, member.Instance); !belongs {
				continue
			}
			if doomed = append(doomed, e); l.instance[storage.SideOf(e)].Has(e) {
				inner = append(inner, e)
			}
		}
		// Last first, which empties tables from their ends and hands the slots out again in order.
		for _, e := range slices.Backward(doomed) {
			if _, err := l.world.Destroy(e); err != nil {
				return err
			}
		}
		slices.Sort(inner)
		instances = inner
	}
	return nil
}
