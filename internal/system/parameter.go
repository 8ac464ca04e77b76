package system

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/storage"
)

const entityOrigin = "rengine/internal/schema.Entity"

// argument returns the T of a marker type whose first field is [0]*T.
func argument(t *gotype.Type) *gotype.Type { return t.Fields[0].Type.Elem.Elem }

func (b *Bound) newTerm(kind termKind, t *gotype.Type) term {
	return term{kind: kind, goType: t, size: t.Reflect.Size(), system: b}
}

// bindParameter reads one parameter. Entities is nil unless the function is called for each entity.
func (b *Bound) bindParameter(t *gotype.Type, entities *plan) (term, error) {
	handle, err := b.bindHandle(t)
	if handle != nil || err != nil {
		result := b.newTerm(handleTerm, t)
		result.handle = handle
		return result, err
	}
	if c, pointer := b.find(t); c != nil && c.Role() == storage.ResourceRole {
		result := b.newTerm(resourceTerm, t)
		result.component, result.pointer = c, pointer
		return result, b.use(c, accessOf(pointer), false)
	}
	if entities != nil {
		return entities.bindTerm(t)
	}
	if _, err := b.newPlan().bindTerm(t); err != nil {
		return term{}, err
	}
	return term{}, errors.New("it belongs to an entity; use engine.Each1 to Each8, or take an engine.Query")
}

func accessOf(pointer bool) storage.Access {
	if pointer {
		return storage.WriteAccess
	}
	return storage.ReadAccess
}

// find returns what is registered for t, or for the type that t points to.
func (b *Bound) find(t *gotype.Type) (c *storage.Component, pointer bool) {
	if c := b.world.Find(t); c != nil || t.Reflect.Kind() != reflect.Pointer || t.Elem == nil {
		return c, false
	}
	return b.world.Find(t.Elem), true
}

// registered returns the type t, which must have a role.
func (b *Bound) registered(t *gotype.Type, role storage.Role) (*storage.Component, error) {
	c := b.world.Find(t)
	switch {
	case c == nil && role == storage.EventRole:
		return nil, fmt.Errorf("%s is not registered; call engine.Event[%[1]s](app)", t.Name)
	case c == nil && b.Side == storage.Presentation:
		return nil, fmt.Errorf("%s is not registered; call engine.Component[%[1]s](app) or engine.Resource(app, %[1]s{}) if it is the simulation's, "+
			"engine.PresentationComponent or engine.PresentationResource if not, or add the plugin that does", t.Name)
	case c == nil:
		return nil, fmt.Errorf("%s is not registered; call engine.Component[%[1]s](app) or engine.Resource(app, %[1]s{}), or add the plugin that does", t.Name)
	case c.Role() != role:
		return nil, fmt.Errorf("%s is a %s, and a %v is needed here", t.Name, c.Description(), role)
	}
	return c, b.see(c)
}

// bindHandle returns the pointer that a parameter consists of, or nil if it is of another kind.
func (b *Bound) bindHandle(t *gotype.Type) (unsafe.Pointer, error) {
	if side, ok := contextSide(t); ok {
		if side != b.Side {
			return nil, errors.New("a system is either simulation, with *engine.Tick, or presentation, with *engine.Frame")
		}
		return b.context, nil
	}
	switch {
	case pointsTo(t, "rengine/engine/ecs.World"):
		b.Exclusive = true
		return unsafe.Pointer(b.world), nil
	case pointsTo(t, enginePath+"Commands"):
		if b.Commands == nil {
			b.Commands = storage.NewCommands(b.world, b.Side)
		}
		return unsafe.Pointer(b.Commands), nil
	}
	switch origin := t.Origin(); origin {
	case enginePath + "Query", enginePath + "Columns":
		query, err := b.bindQuery(argument(t), origin == enginePath+"Columns")
		return unsafe.Pointer(query), err
	case enginePath + "Events", enginePath + "Sender", enginePath + "Removed":
		stream, err := b.bindStream(argument(t), origin[len(enginePath):])
		return unsafe.Pointer(stream), err
	case enginePath + "Commands", enginePath + "Tick", enginePath + "Frame", "rengine/engine/ecs.World":
		return nil, fmt.Errorf("take it by pointer, as *%s", t.Name)
	}
	return nil, nil
}

// bindTerm reads something that an entity has or must satisfy.
func (p *plan) bindTerm(t *gotype.Type) (term, error) {
	b := p.system
	switch origin := t.Origin(); origin {
	case entityOrigin:
		return b.newTerm(entityTerm, t), nil
	case enginePath + "With", enginePath + "Without", enginePath + "Changed":
		return b.newTerm(filterTerm, t), p.bindFilter(argument(t), origin[len(enginePath):])
	case enginePath + "Optional":
		result, err := p.bindComponent(t.Fields[0].Type, true)
		result.goType, result.size, result.present = t, t.Reflect.Size(), t.Fields[1].Offset
		return result, err
	}
	return p.bindComponent(t, false)
}

func (p *plan) bindFilter(t *gotype.Type, name string) error {
	c, err := p.system.registered(t, storage.ComponentRole)
	switch {
	case err != nil:
		return err
	case name == "Without":
		p.filter.None = append(p.filter.None, c)
		return nil
	}
	p.filter.All = append(p.filter.All, c)
	if name == "With" {
		return nil
	}
	p.changed = append(p.changed, c)
	return p.system.use(c, storage.ReadAccess, false)
}

func (p *plan) bindComponent(t *gotype.Type, optional bool) (term, error) {
	b := p.system
	result, named := b.newTerm(componentTerm, t), t
	if _, result.pointer = b.find(t); result.pointer {
		named = t.Elem
	}
	c, err := b.registered(named, storage.ComponentRole)
	if err != nil {
		return result, err
	}
	result.component, result.optional = c, optional
	if !optional {
		p.filter.All = append(p.filter.All, c)
	} else if !result.pointer {
		result.zero = c.Layout().Allocate(1)
	}
	return result, b.use(c, accessOf(result.pointer), false)
}

// bindColumn reads one field of a Columns struct.
func (p *plan) bindColumn(t *gotype.Type) (term, error) {
	b := p.system
	if t.Reflect.Kind() != reflect.Slice {
		result, err := p.bindTerm(t)
		if err == nil && result.kind != filterTerm {
			err = errors.New("a column is []T to write, engine.Read[T] to read, or []engine.Entity")
		}
		return result, err
	}
	if t.Elem.Origin() == entityOrigin {
		return b.newTerm(entityTerm, t), nil
	}
	c, err := b.registered(t.Elem, storage.ComponentRole)
	if err != nil {
		return term{}, err
	}
	result := b.newTerm(componentTerm, t)
	result.component, result.pointer = c, t.Origin() != enginePath+"Read"
	p.filter.All = append(p.filter.All, c)
	return result, b.use(c, accessOf(result.pointer), true)
}
