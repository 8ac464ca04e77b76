package storage

import (
	"fmt"

	"rengine/internal/gotype"
)

// Commands holds one system's structural changes until a barrier.
type Commands struct {
	world    *World
	side     Side
	looping  bool
	commands []command
	values   []Queue // by component ID
	deferred []func() error
}

type operation uint8

const (
	spawnOperation operation = iota
	insertOperation
	removeOperation
	destroyOperation
	parentOperation
	deferOperation
)

type command struct {
	operation operation
	entity    Entity
	parent    Entity
	component *Component
	index     int // into values or deferred
}

// NewCommands returns an empty buffer for a system on one side.
func NewCommands(w *World, side Side) *Commands { return &Commands{world: w, side: side} }

// World returns the world that the commands are for.
func (c *Commands) World() *World { return c.world }

// Pending reports whether there is anything to apply.
func (c *Commands) Pending() bool { return len(c.commands) > 0 }

// Defers reports whether applying the commands would call a function.
func (c *Commands) Defers() bool { return len(c.deferred) > 0 }

// SetLooping refuses all commands while the system is in a parallel loop.
func (c *Commands) SetLooping(looping bool) { c.looping = looping }

func (c *Commands) mayGive() {
	if c.looping {
		panic(Misuse("gives a command inside ParallelFor, where the order is not fixed; note it for each index, and give it after the loop"))
	}
}

// Spawn reserves an ID for an entity that exists once the commands are applied.
func (c *Commands) Spawn() Entity {
	c.mayGive()
	e, err := c.world.reserve(c.side)
	if err != nil {
		panic(err)
	}
	c.commands = append(c.commands, command{operation: spawnOperation, entity: e})
	return e
}

func (c *Commands) component(t *gotype.Type) *Component {
	c.mayGive()
	component := c.world.byType[t]
	switch {
	case component == nil && t.Elem != nil && c.world.byType[t.Elem] != nil:
		panic(Misuse(fmt.Sprintf("gives a %s as a component; pass the value itself", t.Name)))
	case component == nil || component.role != ComponentRole:
		panic(Misuse(fmt.Sprintf("uses %s as a component, which it is not; call engine.Component[%[1]s](app) in the plugin", t.Name)))
	case c.side > component.side:
		panic(Misuse(fmt.Sprintf("is presentation, and cannot add or remove the simulation component %s", t.Name)))
	}
	return component
}

func (c *Commands) mayOwn(e Entity) {
	c.mayGive()
	if c.side > SideOf(e) && e != 0 {
		panic(Misuse(fmt.Sprintf("is presentation, and cannot destroy or reparent the simulation entity %v", e)))
	}
}

// Insert adds or replaces a component. The caller writes its value to the address, and then calls Inserted.
func (c *Commands) Insert(e Entity, t *gotype.Type) gotype.Address {
	component := c.component(t)
	c.values = extend(c.values, component.id+1)
	values := &c.values[component.id]
	if values.layout != component.layout {
		*values = Queue{layout: component.layout}
	}
	c.commands = append(c.commands, command{operation: insertOperation, entity: e, component: component, index: values.Len()})
	return gotype.At(values.grow(0))
}

// Inserted finishes Insert: the value no longer shares slices with the caller's.
func (c *Commands) Inserted() {
	last := &c.commands[len(c.commands)-1]
	component := last.component
	value := c.values[component.id].At(last.index)
	component.layout.Unshare(value)
	if c.world.checked && component.side == Simulation {
		if _, path, found := component.layout.FindNaN(value, 1); found {
			panic(Misuse(fmt.Sprintf("puts NaN in %s%s of entity %v", component.name, path, last.entity)))
		}
	}
}

// Remove takes a component away.
func (c *Commands) Remove(e Entity, t *gotype.Type) {
	c.commands = append(c.commands, command{operation: removeOperation, entity: e, component: c.component(t)})
}

// Destroy removes an entity and its descendants.
func (c *Commands) Destroy(e Entity) {
	c.mayOwn(e)
	c.commands = append(c.commands, command{operation: destroyOperation, entity: e})
}

// SetParent moves an entity in the hierarchy.
func (c *Commands) SetParent(child, parent Entity) {
	c.mayOwn(child)
	c.commands = append(c.commands, command{operation: parentOperation, entity: child, parent: parent})
}

// Defer calls a function at the barrier.
func (c *Commands) Defer(fn func() error) {
	c.mayGive()
	c.commands = append(c.commands, command{operation: deferOperation, index: len(c.deferred)})
	c.deferred = append(c.deferred, fn)
}

// Apply carries out the commands in order, up to the first error. One whose
// entity was destroyed in the meantime has nothing left to do.
func (c *Commands) Apply() error {
	defer c.Discard()
	for i := 0; i < len(c.commands); i++ {
		if err := c.apply(i); err != nil {
			return err
		}
	}
	return nil
}

func (c *Commands) apply(i int) (err error) {
	w, next := c.world, &c.commands[i]
	switch {
	case next.operation == deferOperation:
		return c.deferred[next.index]()
	case next.operation == spawnOperation:
		return c.spawn(next.entity, c.commands[i+1:])
	case !w.Alive(next.entity):
	case next.operation == insertOperation:
		_, err = next.component.Set(next.entity, gotype.At(c.values[next.component.id].At(next.index)))
	case next.operation == removeOperation:
		_, err = next.component.Remove(next.entity)
	case next.operation == parentOperation && (next.parent == 0 || w.Alive(next.parent)):
		err = w.SetParent(next.entity, next.parent)
	default: // a child given to a parent that is gone goes with it
		_, err = w.Destroy(next.entity)
	}
	return err
}

// spawn creates e straight in the tables that the insertions after it lead to.
func (c *Commands) spawn(e Entity, following []command) error {
	if err := c.world.mayChange(c.side); err != nil {
		return err
	}
	target := c.world.emptyShape()
	for _, next := range following {
		if next.operation != insertOperation || next.entity != e {
			break
		}
		c.world.include(&target, next.component)
	}
	c.world.spawn(e, target)
	return nil
}

// Discard forgets the commands, and gives back the IDs of entities that never came to exist.
func (c *Commands) Discard() {
	for _, next := range c.commands {
		if next.operation == spawnOperation {
			r := c.world.spaces[c.side].records[uint32(next.entity)]
			if r.table == 0 && r.row == unlisted {
				c.world.release(next.entity)
			}
		}
	}
	for i := range c.values {
		c.values[i].clear()
	}
	clear(c.deferred)
	c.commands, c.deferred = c.commands[:0], c.deferred[:0]
}
