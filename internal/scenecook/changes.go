package scenecook

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"rengine/engine/ecs"
	"rengine/internal/scenedoc"
	"rengine/internal/schema"
)

// target is a place in the document: a path within an entity.
type target struct {
	id   string
	path []string
}

func (t target) below(key string) target { return target{t.id, append(slices.Clip(t.path), key)} }

// componentsTarget is where the document has the last word on a node's components.
func (c *capture) componentsTarget(n *node) target {
	id, inner, nested := strings.Cut(n.path, "/")
	if len(n.layers) > 0 {
		if last := n.layers[len(n.layers)-1]; last.file == c.top && last.overrides != nil {
			inner = last.overrides.Key
		}
	}
	if nested {
		return target{id, []string{scenedoc.KeyOverrides, inner}}
	}
	return target{id, []string{scenedoc.KeyComponents}}
}

// spelling returns the key under which the object at t already holds something, or else name.
func (c *capture) spelling(t target, name string, means func(key string) bool) target {
	if object := c.out.Entity(t.id).Get(t.path...); object != nil {
		for _, member := range object.Items {
			if means(member.Key) {
				return t.below(member.Key)
			}
		}
	}
	return t.below(name)
}

func (c *capture) writeComponents(e ecs.Entity, n *node) error {
	authored, list := c.evaluate(n), c.componentsTarget(n)
	for _, name := range c.catalog.names {
		component := c.catalog.components[name]
		live := c.world.Lookup(name).Read(e).Unsafe()
		i := slices.IndexFunc(authored, func(v value) bool { return v.component == component })
		if live == nil && i < 0 {
			continue
		}
		locate := func() target {
			return c.spelling(list, name, func(key string) bool { return c.catalog.find(key, n.presentation) == component })
		}
		var err error
		switch {
		case live == nil && n.layers[0].file != c.top:
			err = c.set(locate(), "null")
		case live == nil:
			err = c.out.Unset(list.id, locate().path)
		case i < 0:
			err = c.writeNew(locate(), component, live)
		default:
			layout, at := component.layout, authored[i].at
			layout.MapEntities(at, c.toLiving)
			if _, differs := layout.Compare(at, live); differs {
				err = c.writeFields(locate(), layout.Schema.Fields, layout.Values(at), c.liveValues(layout, live))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// toLiving turns a cooked reference into the entity that the world has for it. The entity of a node that
// is gone becomes one that equals nothing, so that references to it are written anew.
func (c *capture) toLiving(local ecs.Entity) ecs.Entity {
	switch {
	case local == 0:
		return 0
	case c.living[local-1] == 0:
		return ^ecs.Entity(0)
	}
	return c.living[local-1]
}

// writeNew adds a component. Where it replaces a null, a prefab's values would show through again,
// so there every field is written.
func (c *capture) writeNew(t target, component *component, live unsafe.Pointer) error {
	var base map[string]any
	if c.out.Entity(t.id).Get(t.path...) == nil {
		base = component.layout.Values(c.defaults(component))
	}
	if err := c.set(t, "{}"); err != nil {
		return err
	}
	return c.writeFields(t, component.layout.Schema.Fields, base, c.liveValues(component.layout, live))
}

// liveValues returns a component's fields, with references to destroyed entities as none.
func (c *capture) liveValues(layout *schema.Layout, live unsafe.Pointer) map[string]any {
	tidy := layout.Allocate(1)
	layout.Copy(tidy, live)
	layout.MapEntities(tidy, func(e ecs.Entity) ecs.Entity {
		if !c.world.Alive(e) {
			return 0
		}
		return e
	})
	return layout.Values(tidy)
}

func (c *capture) writeFields(object target, fields []schema.Field, authored, live map[string]any) error {
	for i := range fields {
		field := &fields[i]
		was, is := authored[field.Name], live[field.Name]
		if same(was, is) {
			continue
		}
		t := c.spelling(object, field.Name, func(key string) bool { return findField(fields, key) == field })
		if field.Kind == schema.Struct {
			members, _ := was.(map[string]any)
			if err := c.writeFields(t, field.Fields, members, is.(map[string]any)); err != nil {
				return err
			}
			continue
		}
		text, err := Format(*field, is, func(e ecs.Entity) (string, bool) { return c.paths[e], c.paths[e] != "" })
		if err != nil {
			return fmt.Errorf("%s: %w", strings.Join(t.path[1:], "."), err)
		}
		if err = c.set(t, text); err == nil && isRecords(field) && len(text) > longestLine {
			err = c.out.Spread(t.id, t.path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A list of structs that is longer than this gets a line for each, so that adding one makes a small diff.
const longestLine = 100

func (c *capture) set(t target, text string) error { return c.out.Set(t.id, t.path, text) }
