// Package play is a game that runs inside the editor, in a world of its own: its timeline, and
// edits of its living entities. It never touches a document.
package play

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/scene"
	"rengine/internal/assetid"
	"rengine/internal/editor/document"
	"rengine/internal/editor/space"
	"rengine/internal/gotype"
	"rengine/internal/scenecook"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

// Game is a started app.
type Game struct {
	*Timeline
	// History holds the edits of components. Entities that are made or deleted come back by the timeline.
	History document.History

	expand func(file string) *scenecook.Expansion
	nodes  map[ecs.AssetID]map[uint64]scenecook.Node // by scene and key
}

// New follows a started app. expand reads a scene file for the names of its entities, or returns nil.
func New(app *engine.App, expand func(file string) *scenecook.Expansion) *Game {
	return &Game{Timeline: NewTimeline(app), expand: expand, nodes: map[ecs.AssetID]map[uint64]scenecook.Node{}}
}

// App returns the game's app.
func (g *Game) App() *engine.App { return g.app }

func (g *Game) world() *storage.World { return (*storage.World)(g.app.World()) }

// marker reads one of package scene's components, or its twin on a presentation entity.
func marker[T any](g *Game, e ecs.Entity, name string) *T {
	if e.Presentation() {
		name = "view" + name
	}
	if component := g.world().Lookup("scene." + name); component != nil {
		return (*T)(component.Read(e).Unsafe())
	}
	return nil
}

// IsScene reports whether an entity stands for a loaded scene.
func (g *Game) IsScene(e ecs.Entity) bool {
	instance := marker[scene.Instance](g, e, "Instance")
	return instance != nil && !instance.Prefab
}

// SceneOf returns the entity of the scene that another belongs to, or zero. A scene belongs to none.
func (g *Game) SceneOf(e ecs.Entity) ecs.Entity {
	if member := marker[scene.Member](g, e, "Member"); member != nil && !g.IsScene(e) && g.IsScene(member.Instance) && g.world().Parent(member.Instance) == 0 {
		return member.Instance
	}
	return 0
}

// Origin returns the file and the node that an entity was made from.
func (g *Game) Origin(e ecs.Entity) (file string, node scenecook.Node, found bool) {
	member := marker[scene.Member](g, e, "Member")
	if member == nil {
		return "", node, false
	}
	instance := marker[scene.Instance](g, member.Instance, "Instance")
	if instance == nil {
		return "", node, false
	}
	id := instance.Scene.ID
	file = assetid.Describe(id)
	if g.nodes[id] == nil {
		g.nodes[id] = map[uint64]scenecook.Node{}
		for i, x := 0, g.expand(file); x != nil && i < x.Len(); i++ {
			g.nodes[id][sceneformat.Key(x.Node(i).Path)] = x.Node(i)
		}
	}
	node, found = g.nodes[id][member.Key]
	return file, node, found
}

// Name is an entity's name in its scene, or else says what it is.
func (g *Game) Name(e ecs.Entity) string {
	if _, node, found := g.Origin(e); found {
		return node.Name
	}
	if instance := marker[scene.Instance](g, e, "Instance"); instance != nil {
		return path.Base(assetid.Describe(instance.Scene.ID))
	}
	kind := "Entity"
	for _, c := range g.Components(e) {
		if owner, name, _ := strings.Cut(c.Name, "."); owner != "engine" {
			kind = name
			break
		}
	}
	return fmt.Sprintf("%s %v", kind, e)
}

// Components lists an entity's components, with its transform first.
func (g *Game) Components(e ecs.Entity) (list []scenecook.Written) {
	for _, component := range g.world().Declared(storage.ComponentRole) {
		if written := (scenecook.Written{Name: component.Name(), Known: true}); component.Derived() || !component.Has(e) {
			continue
		} else if written.Name == space.TransformOf(e) {
			list = append([]scenecook.Written{written}, list...)
		} else {
			list = append(list, written)
		}
	}
	return list
}

func (g *Game) lookup(e ecs.Entity, name string) (*storage.Component, error) {
	if name == space.TransformName {
		name = space.TransformOf(e)
	}
	if component := g.world().Lookup(name); component != nil {
		return component, nil
	}
	return nil, fmt.Errorf("no script or plugin registers the component %q", name)
}

// Set gives each entity the fields that values returns for it, and adds the component where it is missing.
func (g *Game) Set(entities []ecs.Entity, component string, values func(ecs.Entity) map[string]any) (err error) {
	for _, e := range entities {
		fields := values(e)
		before, had := g.fields(e, component)
		maps.DeleteFunc(before, func(name string, _ any) bool { return fields[name] == nil })
		if failure := g.set(e, component, fields); failure != nil {
			err = errors.Join(err, failure)
			continue
		}
		// An entity may be gone by the time of an undo, which then has nothing to do.
		g.History.Record(func() { g.restore(e, component, before, had) }, func() { _ = g.set(e, component, fields) })
	}
	return err
}

// Remove takes a component off entities.
func (g *Game) Remove(entities []ecs.Entity, component string) error {
	for _, e := range entities {
		if before, had := g.fields(e, component); had {
			g.restore(e, component, nil, false)
			g.History.Record(func() { g.restore(e, component, before, true) }, func() { g.restore(e, component, nil, false) })
		}
	}
	return nil
}

// Reset returns a field, or with "" a whole component, to its default.
func (g *Game) Reset(entities []ecs.Entity, component, field string) error {
	store, found := ecs.GetDynamicStore(g.app.World(), component)
	if !found {
		return nil
	}
	defaults := store.Defaults()
	maps.DeleteFunc(defaults, func(name string, _ any) bool { return field != "" && name != field })
	return g.Set(entities, component, func(ecs.Entity) map[string]any { return defaults })
}

func (g *Game) fields(e ecs.Entity, name string) (map[string]any, bool) {
	if component, err := g.lookup(e, name); err == nil && component.Has(e) {
		return component.Layout().Values(component.Read(e).Unsafe()), true
	}
	return nil, false
}

func (g *Game) restore(e ecs.Entity, name string, fields map[string]any, had bool) {
	if had {
		_ = g.set(e, name, fields)
	} else if component, err := g.lookup(e, name); err == nil {
		_, _ = component.Remove(e)
		g.changed()
	}
}

func (g *Game) set(e ecs.Entity, name string, fields map[string]any) error {
	component, err := g.lookup(e, name)
	if err != nil {
		return err
	}
	layout := component.Layout()
	value := layout.Allocate(1)
	if layout.Reset(value); component.Has(e) {
		layout.Move(value, component.Read(e).Unsafe())
	}
	if err := layout.SetValues(value, fields); err != nil {
		return err
	}
	if _, err = component.Set(e, gotype.At(value)); err != nil {
		return err
	}
	if component.Name() == space.TransformName { // a paused game has no tick to take the children along
		for _, below := range space.Family(g.app.World(), e)[1:] {
			if component.Has(below) {
				component.DidAssign(below, component.Read(below))
			}
		}
	}
	g.changed()
	return nil
}

func (g *Game) changed() {
	g.Edited()
	g.app.Post(func() {}) // after which the app hashes its world again
}

// Create adds an entity with a transform.
func (g *Game) Create(parent ecs.Entity, presentation bool) (ecs.Entity, error) {
	side := storage.Simulation
	if presentation || parent.Presentation() {
		side = storage.Presentation
	}
	e, err := g.world().Create(side)
	if err != nil {
		return 0, err
	}
	return e, errors.Join(g.world().SetParent(e, parent), g.set(e, space.TransformName, nil))
}

// Delete destroys entities with their descendants.
func (g *Game) Delete(entities []ecs.Entity) error {
	for _, e := range entities {
		g.app.World().DestroyEntity(e)
	}
	g.changed()
	return nil
}
