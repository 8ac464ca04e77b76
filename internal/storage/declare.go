package storage

import (
	"fmt"
	"reflect"
	"slices"

	"rengine/internal/gotype"
	"rengine/internal/schema"
)

// SetOwner names the owner of the declarations that follow, and returns the one before.
func (w *World) SetOwner(owner Owner) Owner {
	previous := w.owner
	w.owner = owner
	return previous
}

// Declare registers a Go type, or returns its component if it is registered in the same way.
func (w *World) Declare(t *gotype.Type, role Role, side Side) (*Component, error) {
	if c := w.byType[t]; c != nil {
		if c.role != role || c.side != side {
			return nil, fmt.Errorf("%w: %s is already a %s", ErrSchemaConflict, t.Name, c.Description())
		}
		return c, nil
	}
	if t.Path == "" {
		return nil, fmt.Errorf("%w: %s has no name to be saved under; declare a type for it, and pass it by value",
			schema.ErrInvalidSchema, t.Name)
	}
	layout, err := schema.FromType(t, side == Simulation)
	if err != nil {
		return nil, err
	}
	return w.declare(identity{t.Name, role, side}, declaration{layout: layout, goType: t})
}

// MustDeclare is Declare for a component, in code that cannot go on without it.
func (w *World) MustDeclare(t *gotype.Type, side Side) *Component {
	if w == nil {
		panic("ecs: the world is nil; make one with NewWorld")
	}
	if w.Closed() {
		panic(ErrWorldClosed)
	}
	c, err := w.Declare(t, ComponentRole, side)
	if err != nil {
		panic(err)
	}
	return c
}

// DeclareResource registers a resource. Initial is its value if it is new.
func (w *World) DeclareResource(t *gotype.Type, side Side, initial gotype.Address) (*Component, error) {
	if w.byType[t] != nil {
		return w.Declare(t, ResourceRole, side)
	}
	// Dormant data is converted into the initial value, which must therefore be known first.
	layout, err := schema.FromType(t, side == Simulation)
	if err != nil || t.Path == "" {
		return w.Declare(t, ResourceRole, side)
	}
	value := layout.Allocate(1)
	layout.Copy(value, initial.Unsafe())
	layout.FillDefaults(value)
	return w.declare(identity{t.Name, ResourceRole, side}, declaration{layout: layout, goType: t, initial: value})
}

// DeclareSchema registers a simulation component that has no Go type.
func (w *World) DeclareSchema(s schema.Schema) (*Component, error) {
	layout, err := schema.New(s)
	if err != nil {
		return nil, err
	}
	c := w.Lookup(s.Name)
	if c != nil && c.goType == nil && c.side == Simulation && reflect.DeepEqual(c.layout.Schema, layout.Schema) {
		return c, nil
	}
	return w.declare(identity{s.Name, ComponentRole, Simulation}, declaration{layout: layout})
}

func (w *World) declare(id identity, d declaration) (*Component, error) {
	if w.Closed() {
		return nil, ErrWorldClosed
	}
	if other := w.active(id.name); other != nil {
		return nil, conflict(other, d)
	}
	d.owner = w.owner
	c := w.byName[id]
	if c == nil {
		c = w.newComponent(id, d.layout)
		c.redeclare(d)
		c.resetResource()
		if w.revision != nil {
			w.revision.added = append(w.revision.added, c)
		}
		return c, nil
	}
	if w.revision != nil {
		w.revision.replace(c, d)
		return c, nil
	}
	revision := &Revision{world: w}
	revision.replace(c, d)
	_, err := revision.install()
	return c, err
}

func conflict(existing *Component, d declaration) error {
	if existing.goType != nil && d.goType != nil {
		return fmt.Errorf("%w: both %s and %s declare a %s; rename one type or package",
			ErrSchemaConflict, existing.goType.Path, d.goType.Path, existing.name)
	}
	return fmt.Errorf("%w: %s is already a %s, with other fields", ErrSchemaConflict, existing.name, existing.Description())
}

// newComponent adds a dormant component.
func (w *World) newComponent(id identity, layout *schema.Layout) *Component {
	c := &Component{identity: id, declaration: declaration{layout: layout, dormant: true}, id: len(w.components), world: w}
	c.self = c
	c.queues[Simulation].layout, c.queues[Presentation].layout = layout, layout
	w.components = append(w.components, c)
	w.byName[id] = c
	if id.role != ComponentRole && id.side == Simulation {
		at, _ := slices.BinarySearchFunc(w.singletons, c, byName)
		w.singletons = slices.Insert(w.singletons, at, c)
	}
	return c
}

// redeclare replaces the declaration alone. The caller sees to the data.
func (c *Component) redeclare(d declaration) {
	if c.world.byType[c.goType] == c {
		delete(c.world.byType, c.goType)
	}
	c.declaration = d
	if d.goType != nil && !d.dormant {
		c.world.byType[d.goType] = c
	}
}

// Require makes adding the component of type t add the one of type needed too.
func (w *World) Require(t, needed *gotype.Type) error {
	for _, each := range []*gotype.Type{t, needed} {
		if c := w.byType[each]; c == nil || c.role != ComponentRole {
			return fmt.Errorf("%s is not a registered component", each.Name)
		}
	}
	c, other := w.byType[t], w.byType[needed]
	if c.side > other.side {
		return fmt.Errorf("%w: the presentation component %s cannot require %s", ErrPresentation, c.name, other.name)
	}
	if added := (requirement{other, w.owner}); !slices.Contains(c.requires, added) {
		w.revision.remember(c)
		c.requires = append(slices.Clip(c.requires), added)
	}
	return nil
}

// SetMigration gives the type t its own last step in conversions.
func (w *World) SetMigration(t *gotype.Type, migration Migration) error {
	c := w.byType[t]
	if c == nil {
		return fmt.Errorf("register %s before its migration", t.Name)
	}
	w.revision.remember(c)
	c.migration, c.migrator = migration, w.owner
	return nil
}
