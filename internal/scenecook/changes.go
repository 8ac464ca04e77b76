package scenecook

import (
	"fmt"
	"slices"
	"strings"

	"rengine/engine/ecs"
	"rengine/internal/scenedoc"
	"rengine/internal/schema"
)

// editing is the state of changes to a copy of a cooked document.
type editing struct {
	*cooking
	out   *scenedoc.Document
	paths map[ecs.Entity]string
}

// target is a place in the document: a path within an entity.
type target struct {
	id   string
	path []string
}

func (t target) below(key string) target { return target{t.id, append(slices.Clip(t.path), key)} }

// componentsTarget is where the document has the last word on a node's components.
func (c *editing) componentsTarget(n *node) target {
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
func (c *editing) spelling(t target, name string, means func(key string) bool) target {
	if object := c.out.Entity(t.id).Get(t.path...); object != nil {
		for _, member := range object.Items {
			if means(member.Key) {
				return t.below(member.Key)
			}
		}
	}
	return t.below(name)
}

func (c *editing) writeFields(object target, fields []schema.Field, authored, live map[string]any) error {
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

func (c *editing) set(t target, text string) error { return c.out.Set(t.id, t.path, text) }
