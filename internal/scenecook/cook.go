// Package scenecook joins scene documents to a world's components: it checks and cooks a
// document against their schemas, with its prefabs expanded, and writes edits of components into one.
//
// Development hosts and tools link it. Releases must not.
package scenecook

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"rengine/engine/ecs"
	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
	"rengine/internal/sceneformat"
)

// Extension is that of a scene file.
const Extension = ".rscene"

// Project is the files that a scene can name. A *cook.Job is one.
type Project interface {
	// Find returns the one spelling of where a file is now.
	Find(name string) (string, error)
	ReadFile(name string) ([]byte, error)
	// Reference returns an asset's ID, which is good even with the error that the file is missing.
	Reference(name string) (ecs.AssetID, error)
}

// Options say how forgiving cooking is.
type Options struct {
	// Strict makes errors of what are otherwise warnings: unknown components, fields and keys,
	// overrides of nothing, and missing assets. Checks and releases are strict.
	Strict bool
	// Absent names the packages of plugins that were left out on purpose, such as "render".
	// Their components are skipped without a word.
	Absent []string
}

// Cook returns the binary form of a scene. Each warning, and each error that err joins,
// is a *scenedoc.Problem.
func Cook(doc *scenedoc.Document, catalog *Catalog, project Project, options Options) (cooked []byte, warnings []error, err error) {
	c := newCooking(catalog, project, options)
	if c.expand(doc) {
		cooked = c.encode()
	}
	if len(c.errors) > 0 {
		return nil, c.warnings, c.err()
	}
	return cooked, c.warnings, nil
}

// cooking is the state of one Cook.
type cooking struct {
	problems
	catalog *Catalog
	project Project
	absent  []string
	// forgiving has the expansion go on past a prefab or a parent that is wrong; incomplete says that a prefab was.
	forgiving, incomplete bool

	files map[string]*file // prefabs by path; nil if one failed
	open  []string         // the files being measured, outermost first
	top   *file

	nodes    []node
	order    []*node
	entities sceneformat.Entities

	parser  jsonedit.Parser
	assets  map[string]reference
	scratch map[*component]unsafe.Pointer
	values  []value
}

// value is a component of the node in hand. It lasts until the next node is evaluated.
type value struct {
	*component
	at unsafe.Pointer
}

func newCooking(catalog *Catalog, project Project, options Options) *cooking {
	return &cooking{
		problems: problems{strict: options.Strict, seen: map[place]bool{}},
		catalog:  catalog, project: project, absent: options.Absent,
		files: map[string]*file{}, assets: map[string]reference{}, scratch: map[*component]unsafe.Pointer{},
	}
}

func (c *cooking) encode() []byte {
	columns, size := map[string]*sceneformat.Packed{}, 0
	for _, n := range c.order {
		for _, v := range c.evaluate(n) {
			column := columns[v.name]
			if column == nil {
				column = &sceneformat.Packed{Layout: v.layout}
				columns[v.name] = column
			}
			size -= len(column.Values)
			column.Rows, column.Values = append(column.Rows, uint32(n.index)), v.layout.Pack(column.Values, v.at, 1)
			if size += len(column.Values); size > sceneformat.MaxBytes {
				c.fail(n.parentSite, 0, "the cooked scene passes the limit of %d MiB here", sceneformat.MaxBytes>>20)
				return nil
			}
		}
	}
	var sorted []sceneformat.Packed
	for _, name := range c.catalog.names {
		if column := columns[name]; column != nil {
			sorted = append(sorted, *column)
		}
	}
	return sceneformat.Encode(c.entities, sorted)
}

// evaluate returns a node's components, with all its layers applied.
func (c *cooking) evaluate(n *node) []value {
	c.values = c.values[:0]
	for _, l := range n.layers {
		components := c.componentsOf(l)
		for i := 0; components != nil && i < len(components.Items); i++ {
			c.apply(n, l, &components.Items[i])
		}
	}
	return c.values
}

// componentsOf returns the object in which a layer lists components, or nil.
func (c *cooking) componentsOf(l layer) *jsonedit.Value {
	if l.overrides != nil {
		return l.overrides
	}
	var entity *jsonedit.Value
	if l.file == c.top && l.entity().Prefab == "" {
		entity, _ = c.parser.Parse(l.entity().Text) // read only this once, and so not kept
	} else {
		entity = l.tree()
	}
	c.checkKeys(l.site, entity)
	return entity.Member(scenedoc.KeyComponents)
}

// apply lays one component as written over what the node has of it so far.
func (c *cooking) apply(n *node, l layer, member *jsonedit.Value) {
	component := c.catalog.find(member.Key, n.presentation)
	at := slices.IndexFunc(c.values, func(v value) bool { return v.component == component })
	switch {
	case component == nil:
		c.unknownComponent(l, member)
	case member.Kind == jsonedit.Null:
		c.values = slices.DeleteFunc(c.values, func(v value) bool { return v.component == component })
	case n.presentation && !component.presentation:
		c.fail(l.site, member.KeyStart, "%s is a simulation component, and %q is a presentation entity or lies under one", member.Key, n.path)
	default:
		if at < 0 {
			at, c.values = len(c.values), append(c.values, value{component, c.defaults(component)})
		}
		reader := fieldReader{cooking: c, layer: l, component: component}
		reader.readInto(c.values[at].at, member)
	}
}

// defaults returns the memory kept for a component, reset.
func (c *cooking) defaults(component *component) unsafe.Pointer {
	at := c.scratch[component]
	if at == nil {
		at = component.layout.Allocate(1)
		c.scratch[component] = at
	}
	component.layout.Reset(at)
	return at
}

func (c *cooking) unknownComponent(l layer, member *jsonedit.Value) {
	name := member.Key
	if plugin, _, _ := strings.Cut(name, "."); slices.Contains(c.absent, plugin) {
		return
	}
	c.skip(l.site, member.KeyStart, func() string {
		hint := suggest(name, slices.Values(c.catalog.names))
		switch {
		case name == "engine.GlobalTransform" || name == "engine.DrawTransform":
			return fmt.Sprintf("the engine works out %s; give the entity an %s", name, transformName)
		case name == scenedoc.KeyComponents && l.overrides != nil:
			return `overrides: write the components straight under the entity's id, without "components"`
		case hint == "":
			hint = "; no script or plugin registers it"
		}
		return fmt.Sprintf("unknown component %q%s", name, hint)
	})
}
