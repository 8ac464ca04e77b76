package scenecook

import (
	"fmt"
	"slices"
	"strings"

	"rengine/engine/ecs"
	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
	"rengine/internal/schema"
)

// Writer edits the components of an Expansion's nodes in a copy of its document. Inside a prefab
// it writes overrides. It keeps the spelling of keys, and writes only what changes.
type Writer struct {
	x        *Expansion
	editing  editing
	entities []ecs.Entity
}

// Writer returns a writer into out. entities gives the entity of each node, and paths the path of each entity.
func (x *Expansion) Writer(out *scenedoc.Document, entities []ecs.Entity, paths map[ecs.Entity]string) *Writer {
	return &Writer{x, editing{cooking: x.c, out: out, paths: paths}, entities}
}

func (w *Writer) locate(n *node, name string) (target, *component) {
	c := &w.editing
	component := c.catalog.find(name, n.presentation)
	if n.presentation && name == viewTransformName {
		name = transformName
	}
	return c.spelling(c.componentsTarget(n), name, func(key string) bool {
		return key == name || component != nil && c.catalog.find(key, n.presentation) == component
	}), component
}

// Set gives fields of a node's component new values, and adds the component if the node lacks it.
func (w *Writer) Set(i int, name string, fields map[string]any) error {
	c, n := &w.editing, w.x.c.order[i]
	t, component := w.locate(n, name)
	switch {
	case component == nil:
		return fmt.Errorf("no script or plugin registers the component %q", name)
	case n.presentation && !component.presentation:
		return fmt.Errorf("%s is a simulation component, and %q is a presentation entity or lies under one", name, n.path)
	}
	authored := c.evaluate(n)
	at := slices.IndexFunc(authored, func(v value) bool { return v.component == component })
	if at < 0 {
		at, authored = len(authored), append(authored, value{component, c.defaults(component)})
		if written := c.out.Entity(t.id).Get(t.path...); written == nil || written.Kind == jsonedit.Null {
			if err := c.set(t, "{}"); err != nil {
				return err
			}
		}
	}
	v, layout := authored[at], component.layout
	resolve(v, w.entities)
	before := layout.Values(v.at)
	if err := layout.SetValues(v.at, fields); err != nil {
		return err
	}
	var refused error
	layout.MapEntities(v.at, func(e ecs.Entity) ecs.Entity {
		if e.Presentation() && !component.presentation {
			refused = fmt.Errorf("%q is a presentation entity, which %s, being simulation, cannot refer to", c.paths[e], name)
		}
		return e
	})
	if refused != nil {
		return refused
	}
	return c.writeFields(t, layout.Schema.Fields, before, layout.Values(v.at))
}

// Remove takes a component off a node, whether anything registers it or not.
func (w *Writer) Remove(i int, name string) error {
	n := w.x.c.order[i]
	t, component := w.locate(n, name)
	if component != nil {
		name = component.name
	}
	if slices.ContainsFunc(w.x.written(n), func(c Written) bool { return c.Name == name && c.Inherited }) {
		return w.editing.set(t, "null")
	}
	return w.unset(t, 1)
}

// Reset removes what the document says of a field, or with "" of all, so that a prefab's value or the default shows.
func (w *Writer) Reset(i int, name, field string) error {
	c, n := &w.editing, w.x.c.order[i]
	t, component := w.locate(n, name)
	if component == nil || c.out.Entity(t.id).Get(t.path...) == nil {
		return nil
	}
	inherited := slices.ContainsFunc(w.x.written(n), func(c Written) bool { return c.Name == component.name && c.Inherited })
	keep := len(t.path)
	if inherited {
		keep = 0
	}
	switch {
	case field != "":
		return w.unset(c.spelling(t, field, func(key string) bool {
			found := findField(component.layout.Schema.Fields, key)
			return found != nil && found.Name == field
		}), keep)
	case inherited:
		return w.unset(t, keep)
	}
	return c.set(t, "{}")
}

// unset also removes the objects that it leaves empty, except for the first keep levels.
func (w *Writer) unset(t target, keep int) error {
	out := w.editing.out
	for path := t.path; len(path) > keep; path = path[:len(path)-1] {
		if left := out.Entity(t.id).Get(path...); len(path) < len(t.path) && (left == nil || len(left.Items) > 0) {
			break
		}
		if err := out.Unset(t.id, path); err != nil {
			return err
		}
	}
	return nil
}

// LeaveOut removes a node that is inside a prefab, by an override.
func (w *Writer) LeaveOut(i int) error {
	return w.editing.set(w.editing.componentsTarget(w.x.c.order[i]), "null")
}

// Redirect returns an entity's text with each reference in its known components replaced.
// replace is given a path, and returns it, another, or "" for none.
func (c *Catalog) Redirect(text string, replace func(path string) string) string {
	entity, err := jsonedit.Parse(text)
	if err != nil {
		return text
	}
	lists := []*jsonedit.Value{entity.Member(scenedoc.KeyComponents)}
	if overrides := entity.Member(scenedoc.KeyOverrides); overrides != nil {
		for i := range overrides.Items {
			lists = append(lists, &overrides.Items[i])
		}
	}
	var references []*jsonedit.Value
	for _, list := range lists {
		for name, written := range list.Members() {
			if component := c.components[name]; component != nil && component.layout.HasEntities() {
				references = appendReferences(references, &schema.Field{Kind: schema.Struct, Fields: component.layout.Schema.Fields}, written)
			}
		}
	}
	slices.SortFunc(references, func(a, b *jsonedit.Value) int { return a.Start - b.Start })
	var out strings.Builder
	copied := 0
	for _, reference := range references {
		if next := replace(reference.Unquoted()); next != reference.Unquoted() {
			out.WriteString(text[copied:reference.Start])
			if copied = reference.End(); next == "" {
				out.WriteString("null")
			} else {
				out.WriteString(jsonedit.Quote(next))
			}
		}
	}
	return out.String() + text[copied:]
}

func appendReferences(references []*jsonedit.Value, field *schema.Field, v *jsonedit.Value) []*jsonedit.Value {
	if field.Kind == schema.EntityRef && v.Kind == jsonedit.String && v.Text != `""` {
		return append(references, v)
	}
	for i := range v.Items {
		inner := field.Elem
		if field.Kind == schema.Struct {
			inner = findField(field.Fields, v.Items[i].Key)
		}
		if inner != nil {
			references = appendReferences(references, inner, &v.Items[i])
		}
	}
	return references
}

// Takes reports whether a handle to a Go type, such as "asset.Model", can hold a file.
// known is false if the type is a plugin's own affair.
func Takes(goType, file string) (takes, known bool) {
	if handleKinds[goType] == "" {
		return false, false
	}
	return KindOf(file) != "" && reference{file: file}.checkKind(file, goType) == nil, true
}

// KindOf says what the engine makes of a file by its extension, such as "model" or "texture", or "" if nothing.
func KindOf(file string) string {
	return fileKinds()[strings.ToLower(file[max(strings.LastIndexByte(file, '.'), 0):])]
}
