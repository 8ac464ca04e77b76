// Package scene puts cooked scenes into a world and takes them out again: levels with [Load]
// and [Unload], prefabs with [Spawn]. A world holds any number of them. When a scene's file
// changes, what changed in it is applied to the running game.
//
// The package reads cooked data only, so development runs and releases load alike. It knows
// nothing of JSON.
package scene

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

// Scene is a cooked .rscene file. Name one with asset.Named[scene.Scene]("scenes/cave.rscene").
type Scene struct {
	cooked *sceneformat.Scene
}

// Instance marks the entity that stands for one use of a scene: the one that [Load] or [Spawn] returned.
type Instance struct {
	Scene asset.Handle[Scene]
	// Prefab is true if [Spawn] made the entity, which is then the prefab's root too.
	Prefab bool
}

// Member is on each simulation entity that came from a scene. Like all simulation state it is
// hashed and saved. Give Member{Instance: level} to an entity of your own, a spawned prefab or
// another scene's instance, to have it unloaded with that level.
type Member struct {
	// Instance is the entity that [Load] or [Spawn] returned.
	Instance ecs.Entity
	// Key is a hash of the entity's ID in the file, or zero for one that is not from the file.
	Key uint64
}

// Presentation entities hold these twins, so that they stay out of the hash.
type (
	viewInstance Instance
	viewMember   Member
)

// Load adds a scene to the world when the commands are applied, and returns the entity that stands
// for it, to pass to [Unload]. The tick waits if the file is not loaded yet, so the scene arrives at the
// same tick on every machine; asset.Request ahead of time avoids the wait. A scene that cannot be
// loaded adds nothing, and is an error of the calling system.
func Load(commands *engine.Commands, scene asset.Handle[Scene]) ecs.Entity {
	instance := commands.Spawn()
	commands.Defer(func(world *ecs.World) error { return libraryOf(world).load(instance, scene) })
	return instance
}

// Spawn adds a prefab, which is a scene with one root entity, as [Load] does, and returns that root.
// The components are given to the root, in place of the prefab's own of the same types.
// Destroying the root destroys its descendants, as it does for any entity.
//
// A presentation system can spawn a prefab whose root is marked "presentation", and only it can.
func Spawn(commands *engine.Commands, prefab asset.Handle[Scene], components ...any) ecs.Entity {
	root := commands.Spawn()
	var c *copying
	commands.Defer(func(world *ecs.World) (err error) {
		c, err = libraryOf(world).begin(root, prefab, true)
		return err
	})
	commands.Insert(root, components...)
	// Only now that the root is in its place, so that its children do not glide in from where the file has it.
	commands.Defer(func(*ecs.World) error { return c.link() })
	return root
}

// Unload destroys what [Load] or [Spawn] added, wherever in the hierarchy it has moved since,
// along with all its descendants. It does nothing to a scene that is gone already.
func Unload(commands *engine.Commands, instance ecs.Entity) {
	commands.Destroy(instance)
	commands.Defer(func(world *ecs.World) error { return libraryOf(world).destroyMembers(instance) })
}

// Find returns the living entity of an instance by its ID in the file, or by a path such as
// "cart/wheel" into a prefab. It searches all scenes' entities, so keep the result. Simulation
// finds simulation entities only.
func Find(world *ecs.World, instance ecs.Entity, id string) (ecs.Entity, bool) {
	l, key := libraryOf(world), sceneformat.Key(id)
	scope, last := l.world.SetScope(storage.Open), storage.Presentation
	if l.world.SetScope(scope); scope == storage.SimulationOnly {
		last = storage.Simulation
	}
	for e, member := range each[Member](l.member, last) {
		if member.Instance == instance && member.Key == key {
			return e, true
		}
	}
	return 0, false
}
