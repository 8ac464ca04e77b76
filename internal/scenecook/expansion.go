package scenecook

import (
	"slices"
	"strings"
	"unsafe"

	"rengine/engine/ecs"
	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
)

// Expansion is a document with its prefabs expanded, which the editor reads one entity at a time.
// Unlike Cook it goes on past mistakes: a missing prefab is an empty entity, and a wrong value is its default.
type Expansion struct {
	c       *cooking
	indexes map[string]int // by path
}

// Node is one entity of an Expansion.
type Node struct {
	// Path is its ID, or leads into a prefab instance.
	Path string
	// Name is its label, or else its ID in the file that has it.
	Name string
	// Parent is an index, or -1.
	Parent       int
	Presentation bool
	// Prefab is the file that it is an instance of, if any.
	Prefab string
}

// Inner reports whether the node comes from a prefab, below its root.
func (n Node) Inner() bool { return strings.Contains(n.Path, "/") }

// Expand reads a document, which must not change afterwards. It fails only past the limits of a scene.
func Expand(doc *scenedoc.Document, catalog *Catalog, project Project) (*Expansion, error) {
	c := newCooking(catalog, project, Options{})
	if c.forgiving = true; !c.expand(doc) {
		return nil, c.err()
	}
	x := &Expansion{c, make(map[string]int, len(c.order))}
	for i, n := range c.order {
		x.indexes[n.path] = i
	}
	return x, nil
}

// Len is the number of nodes. They are in cooked order: simulation first.
func (x *Expansion) Len() int { return len(x.c.order) }

// Node returns the node at an index.
func (x *Expansion) Node(i int) Node {
	n := x.c.order[i]
	entity := n.parentSite.entity()
	node := Node{Path: n.path, Name: entity.Name, Parent: none, Presentation: n.presentation, Prefab: entity.Prefab}
	if node.Name == "" {
		node.Name = entity.ID
	}
	if n.parent != none {
		node.Parent = x.c.nodes[n.parent].index
	}
	return node
}

// InFileOrder returns the indexes of the nodes, as their entities stand in the files.
func (x *Expansion) InFileOrder() []int {
	indexes := make([]int, 0, x.Len())
	for slot := range x.c.nodes {
		if n := &x.c.nodes[slot]; !n.removed {
			indexes = append(indexes, n.index)
		}
	}
	return indexes
}

// Index finds a node by its path.
func (x *Expansion) Index(path string) (int, bool) {
	i, found := x.indexes[path]
	return i, found
}

// Uses reports whether a file is among the prefabs, at any depth.
func (x *Expansion) Uses(file string) bool {
	_, used := x.c.files[file]
	return used
}

// Incomplete reports whether a prefab could not be expanded.
func (x *Expansion) Incomplete() bool { return x.c.incomplete }

// TakeProblems returns the mistakes found since it was last called.
func (x *Expansion) TakeProblems() (errors, warnings []error) {
	errors, warnings = x.c.errors, x.c.warnings
	x.c.errors, x.c.warnings = nil, nil
	return errors, warnings
}

// Follow moves on to a later version of the document if it differs only in names and components,
// and returns the nodes that changed. Otherwise it does nothing, and that version needs Expand.
func (x *Expansion) Follow(doc *scenedoc.Document) (changed []int, ok bool) {
	top := x.c.top
	if doc.Len() != top.doc.Len() {
		return nil, false
	}
	var positions []int
	for position := range doc.Len() {
		was, is := top.doc.At(position), doc.At(position)
		if was == is {
			continue
		}
		if was.ID != is.ID || was.Parent != is.Parent || was.Prefab != is.Prefab || was.Presentation != is.Presentation ||
			was.Prefab != "" && (was.Get(scenedoc.KeyOverrides) != nil || is.Get(scenedoc.KeyOverrides) != nil) {
			return nil, false
		}
		positions = append(positions, position)
	}
	top.doc, top.locator = doc, nil
	for _, position := range positions {
		delete(top.trees, position)
		if n := &x.c.nodes[top.slotAt(position)]; !n.removed {
			changed = append(changed, n.index)
		}
	}
	return changed, true
}

// Same reports whether a node's components are written just as those of a node of another expansion.
func (x *Expansion) Same(i int, other *Expansion, j int) bool {
	return slices.EqualFunc(x.c.order[i].layers, other.c.order[j].layers, func(a, b layer) bool { return a.entity().Text == b.entity().Text })
}

// Evaluate calls visit with each known component of a node. entities gives the entity of each node, for
// references. The value lasts until visit returns, and refers says whether its type can hold a reference.
func (x *Expansion) Evaluate(i int, entities []ecs.Entity, visit func(name string, value unsafe.Pointer, refers bool)) {
	for _, v := range x.c.evaluate(x.c.order[i]) {
		resolve(v, entities)
		visit(v.name, v.at, v.layout.HasEntities())
	}
}

func resolve(v value, entities []ecs.Entity) {
	v.layout.MapEntities(v.at, func(local ecs.Entity) ecs.Entity {
		if local == 0 {
			return 0
		}
		return entities[local-1]
	})
}

// Written is a component as the files give it to a node.
type Written struct {
	// Name is the registered name, or the key of a component that nothing registers.
	Name  string
	Known bool
	// Inherited is true if a prefab gives it.
	Inherited bool
	// Own is what the document itself says of it, or nil.
	Own *jsonedit.Value
}

// Overrides reports whether the document itself gives a field of an inherited component.
func (w Written) Overrides(field ecs.Field) bool {
	return w.Inherited && w.Own != nil && slices.ContainsFunc(w.Own.Items, func(member jsonedit.Value) bool {
		return findField([]ecs.Field{field}, member.Key) != nil
	})
}

// Components lists a node's components in the order they are written.
func (x *Expansion) Components(i int) []Written {
	return slices.DeleteFunc(x.written(x.c.order[i]), func(w Written) bool { return w.Own != nil && w.Own.Kind == jsonedit.Null })
}

// written includes the components that the document leaves out by a null.
func (x *Expansion) written(n *node) (list []Written) {
	for _, l := range n.layers {
		components := l.overrides
		if components == nil {
			components = l.entity().Get(scenedoc.KeyComponents)
		}
		for j := 0; components != nil && j < len(components.Items); j++ {
			member := &components.Items[j]
			w := Written{Name: member.Key}
			if component := x.c.catalog.find(member.Key, n.presentation); component != nil {
				w.Name, w.Known = component.name, true
			}
			at := slices.IndexFunc(list, func(other Written) bool { return other.Name == w.Name })
			if at < 0 {
				at, list = len(list), append(list, w)
			}
			switch {
			case l.file == x.c.top:
				list[at].Own = member
			case member.Kind == jsonedit.Null:
				list = slices.Delete(list, at, at+1)
			default:
				list[at].Inherited = true
			}
		}
	}
	return list
}
