package storage

import (
	"fmt"
	"slices"

	"rengine/internal/schema"
)

// hierarchy links the children on one side to their parents, on either.
// The component is the state; the maps are an index of it.
type hierarchy struct {
	parent   *Component
	children map[Entity][]Entity // in no particular order
	place    map[Entity]int      // of a child among its siblings
}

func (h *hierarchy) inUse() bool { return len(h.place) > 0 }

var (
	parentNames  = [2]string{"ecs.Parent", "ecs.PresentationParent"}
	entityLayout = layOutEntity("ecs.Entity")
)

// layOutEntity returns the layout of a value that is one Entity.
func layOutEntity(name string) *schema.Layout {
	layout, err := schema.New(schema.Schema{Name: name, Fields: []schema.Field{{Name: "Entity", Kind: schema.EntityRef}}})
	if err != nil {
		panic(err)
	}
	return layout
}

func (w *World) declareHierarchies() {
	for side, name := range parentNames {
		c := w.newComponent(identity{name, ComponentRole, Side(side)}, layOutEntity(name))
		c.dormant, c.managed = false, true
		w.hierarchies[side] = hierarchy{c, map[Entity][]Entity{}, map[Entity]int{}}
	}
}

// ParentComponent returns the component that one side's children have.
func (w *World) ParentComponent(side Side) *Component { return w.hierarchies[side].parent }

// HasHierarchy reports whether any entity on one side has a parent.
func (w *World) HasHierarchy(side Side) bool { return w.hierarchies[side].inUse() }

// Parent returns e's parent, or zero.
func (w *World) Parent(e Entity) Entity {
	if column, row := w.hierarchies[SideOf(e)].parent.Find(e); column != nil {
		return *(*Entity)(column.At(row))
	}
	return 0
}

// Children returns e's children on one side, in no defined order. The caller must not change them.
func (w *World) Children(e Entity, side Side) []Entity { return w.hierarchies[side].children[e] }

// OnReparent has a function told of each entity whose parent changes. It may not change structure.
func (w *World) OnReparent(hook func(Entity)) { w.onReparent = hook }

// SetParent makes child a child of parent, or a root if parent is zero.
func (w *World) SetParent(child, parent Entity) error {
	if err := w.checkParent(child, parent); err != nil {
		return err
	}
	h := &w.hierarchies[SideOf(child)]
	h.unlink(child, w.Parent(child))
	if parent == 0 {
		h.parent.remove(child)
	} else {
		at, err := h.parent.Add(child)
		if err != nil {
			return err
		}
		*(*Entity)(at.Unsafe()) = parent
		h.link(child, parent)
	}
	if w.onReparent != nil {
		w.onReparent(child)
	}
	return nil
}

func (w *World) checkParent(child, parent Entity) error {
	if err := w.mayChange(SideOf(child)); err != nil {
		return err
	}
	switch {
	case !w.Alive(child):
		return notFound(child)
	case parent == 0:
		return nil
	case SideOf(parent) > SideOf(child):
		return fmt.Errorf("%w: the simulation entity %v cannot have a presentation parent", ErrPresentation, child)
	case !w.Alive(parent):
		return notFound(parent)
	}
	if w.within(parent, child) {
		return fmt.Errorf("%w: %v under %v", ErrHierarchyCycle, child, parent)
	}
	return nil
}

// within reports whether e is root or lies below it. It climbs one step for each entity that it
// counts in root's tree, so it costs the lesser of e's depth and that tree's size.
func (w *World) within(e, root Entity) bool {
	unseen := append(w.siblings[:0], w.Children(root, SideOf(root)))
	for e != root && e != 0 && len(unseen) > 0 {
		last := len(unseen) - 1
		if rest := unseen[last]; len(rest) == 0 {
			unseen = unseen[:last]
		} else {
			unseen[last] = rest[1:]
			unseen, e = append(unseen, w.Children(rest[0], SideOf(root))), w.Parent(e)
		}
	}
	w.siblings = unseen
	return e == root
}

func (h *hierarchy) link(child, parent Entity) {
	h.place[child] = len(h.children[parent])
	h.children[parent] = append(h.children[parent], child)
}

func (h *hierarchy) unlink(child, parent Entity) {
	siblings := h.children[parent]
	if len(siblings) == 0 {
		return
	}
	last := siblings[len(siblings)-1]
	siblings[h.place[child]], h.place[last] = last, h.place[child]
	delete(h.place, child)
	if h.children[parent] = siblings[:len(siblings)-1]; len(siblings) == 1 {
		delete(h.children, parent)
	}
}

// destroyTree destroys root and then its descendants, level by level and
// siblings by ID. The order is fixed because it decides which IDs come next.
func (w *World) destroyTree(root Entity) {
	w.hierarchies[SideOf(root)].unlink(root, w.Parent(root))
	doomed := append(w.doomed[:0], root)
	for next := 0; next < len(doomed); next++ {
		e, first := doomed[next], len(doomed)
		for side := SideOf(e); side <= Presentation; side++ {
			doomed = append(doomed, w.hierarchies[side].children[e]...)
			delete(w.hierarchies[side].children, e)
		}
		slices.Sort(doomed[first:])
		delete(w.hierarchies[SideOf(e)].place, e)
		w.destroy(e, w.record(e))
	}
	w.doomed = doomed
}

// reindex rebuilds the maps from the component.
func (h *hierarchy) reindex() {
	clear(h.children)
	clear(h.place)
	for t, column := range h.parent.Columns {
		for row, child := range t.entities {
			h.link(child, *(*Entity)(column.At(row)))
		}
	}
}
