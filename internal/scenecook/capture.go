package scenecook

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"rengine/engine/ecs"
	"rengine/engine/scene"
	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

// The components of engine/scene, by side. Each pair has one layout.
var (
	memberNames   = [2]string{"scene.Member", "scene.viewMember"}
	instanceNames = [2]string{"scene.Instance", "scene.viewInstance"}
)

// Capture returns doc edited to say what the world holds, where instance is what scene.Load returned
// for it. Only what differs is written, inside a prefab as an override, so an untouched world changes
// no byte, and unknown components and fields stay. Call it outside systems.
//
// Entities that have joined the scene, by a scene.Member or by lying under one of its entities,
// are added under new IDs and become its members. A spawned prefab among them becomes plain entities.
// A reference to a living entity outside the scene is an error, after which nothing has changed.
func Capture(doc *scenedoc.Document, world *ecs.World, instance ecs.Entity, project Project) (*scenedoc.Document, error) {
	c := &capture{
		cooking: newCooking(NewCatalog(world), project, Options{}),
		world:   (*storage.World)(world), instance: instance, out: doc.Clone(), paths: map[ecs.Entity]string{},
	}
	marker := c.world.Lookup(instanceNames[storage.Simulation])
	if marker == nil || !marker.Has(instance) || (*scene.Instance)(marker.Read(instance).Unsafe()).Prefab {
		return nil, fmt.Errorf("entity %v does not stand for a loaded scene", instance)
	}
	if !c.expand(doc) || len(c.errors) > 0 {
		return nil, c.err()
	}
	c.pair()
	if err := c.addJoined(); err != nil {
		return nil, err
	}
	if err := errors.Join(c.writeEntities(), c.err(), c.removeGone()); err != nil {
		return nil, err
	}
	return c.out, c.enlist()
}

type capture struct {
	*cooking
	world    *storage.World
	instance ecs.Entity
	out      *scenedoc.Document
	living   []ecs.Entity // by cooked index; zero for one that is gone
	joined   []ecs.Entity
	paths    map[ecs.Entity]string
}

func (c *capture) member(e ecs.Entity) *scene.Member {
	return (*scene.Member)(c.world.Lookup(memberNames[storage.SideOf(e)]).Read(e).Unsafe())
}

// pair finds the living entity of each node, and the entities that have none.
func (c *capture) pair() {
	indexes := make(map[uint64]int, len(c.order))
	for i, key := range c.entities.Keys {
		indexes[key] = i
	}
	c.living = make([]ecs.Entity, len(c.order))
	pending, seen := []ecs.Entity{c.instance}, map[ecs.Entity]bool{c.instance: true}
	for _, name := range memberNames {
		for _, e := range c.world.Lookup(name).Entities() {
			member := c.member(e)
			if member.Instance != c.instance {
				continue
			}
			pending, seen[e] = append(pending, e), true
			if i, known := indexes[member.Key]; known && c.living[i] == 0 {
				c.living[i], c.paths[e] = e, c.order[i].path
			}
		}
	}
	world := (*ecs.World)(c.world)
	for i := 0; i < len(pending); i++ {
		e := pending[i]
		if c.paths[e] == "" && e != c.instance {
			c.joined = append(c.joined, e)
		}
		for _, child := range slices.Concat(world.Children(e), world.PresentationChildren(e)) {
			if !seen[child] {
				pending, seen[child] = append(pending, child), true
			}
		}
	}
}

func (c *capture) addJoined() error {
	texts := make([]string, len(c.joined))
	for i, e := range c.joined {
		c.paths[e] = c.out.NewID()
		texts[i] = c.out.Blank(c.paths[e])
	}
	return c.out.Insert(c.out.Len(), texts...)
}

func (c *capture) writeEntities() error {
	for i, n := range c.order {
		if e := c.living[i]; e != 0 {
			if err := errors.Join(c.writeParent(e, n), c.writeComponents(e, n)); err != nil {
				return fmt.Errorf("%s: entity %q: %w", c.out.File, n.path, err)
			}
		}
	}
	for _, e := range c.joined {
		n := &node{path: c.paths[e], parent: none, presentation: e.Presentation()}
		if err := errors.Join(c.writeParent(e, n), c.writeComponents(e, n)); err != nil {
			return fmt.Errorf("%s: the new entity %v: %w", c.out.File, e, err)
		}
	}
	return nil
}

func (c *capture) writeParent(e ecs.Entity, n *node) error {
	parent, was := c.world.Parent(e), ""
	if n.parent != none {
		was = c.nodes[n.parent].path
	}
	is, inside := c.paths[parent]
	if !inside && parent != 0 && parent != c.instance {
		return fmt.Errorf("its parent, entity %v, is not in this scene, and references across scenes are refused", parent)
	}
	if is == was && len(n.layers) > 0 {
		return nil
	}
	if strings.Contains(n.path, "/") {
		return errors.New("it is inside a prefab, and an override cannot change its parent")
	}
	if e.Presentation() && !parent.Presentation() {
		if err := c.out.Set(n.path, []string{scenedoc.KeyPresentation}, "true"); err != nil {
			return err
		}
	}
	if is == "" {
		return c.out.Unset(n.path, []string{scenedoc.KeyParent})
	}
	return c.out.Set(n.path, []string{scenedoc.KeyParent}, jsonedit.Quote(is))
}

// removeGone takes out the entities that the world no longer has.
func (c *capture) removeGone() error {
	var ids []string
	for i, n := range c.order {
		id, _, nested := strings.Cut(n.path, "/")
		switch {
		case c.living[i] != 0:
		case !nested:
			ids = append(ids, id)
		case c.living[c.nodes[n.parent].index] != 0: // else it goes with its parent
			if err := c.set(c.componentsTarget(n), "null"); err != nil {
				return err
			}
		}
	}
	c.out.Remove(ids...)
	return nil
}

// enlist gives the joined entities their keys, so that a reload or another capture knows them.
func (c *capture) enlist() error {
	for _, e := range c.joined {
		side := storage.SideOf(e)
		at, err := c.world.Lookup(memberNames[side]).Add(e)
		if err != nil {
			return err
		}
		*(*scene.Member)(at.Unsafe()) = scene.Member{Instance: c.instance, Key: sceneformat.Key(c.paths[e])}
		if _, err := c.world.Lookup(instanceNames[side]).Remove(e); err != nil {
			return err
		}
	}
	return nil
}
