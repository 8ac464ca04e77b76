package storage

import (
	"fmt"
	"slices"

	"rengine/internal/gotype"
)

// Scope is what the code now running may do to the world.
type Scope uint8

// The scopes.
const (
	// Open allows everything. It holds outside systems.
	Open Scope = iota
	// SimulationOnly may change anything, but may not read presentation state.
	SimulationOnly
	// PresentationOnly may read anything, but change only presentation state.
	PresentationOnly
	// Declared allows no structural change, and only the access that was granted.
	Declared
)

// Access is how a system uses one type.
type Access uint8

// The kinds of access.
const (
	NoAccess Access = iota
	ReadAccess
	WriteAccess
)

// SetScope limits the code that runs next, and returns the scope before.
func (w *World) SetScope(scope Scope) Scope {
	previous := w.scope
	w.scope = scope
	w.spaces[Simulation].catchUp()
	w.spaces[Presentation].catchUp()
	return previous
}

// Shared reports whether the running code may have other systems running beside it.
func (w *World) Shared() bool { return w.scope == Declared }

// See refuses, in development builds, to tell the simulation anything of presentation. What names the thing.
func (w *World) See(side Side, what string) {
	if side == Presentation && w.checked && w.simulating {
		panic(Misuse(fmt.Sprintf("reads the presentation state %s, which differs from machine to machine", what)))
	}
}

// SetSimulating says whether the code that runs next is the simulation's.
func (w *World) SetSimulating(simulating bool) { w.simulating = simulating }

// SetChecked turns on the checks of development builds.
func (w *World) SetChecked(checked bool) { w.checked = checked }

// Grant sets the access of the systems now running. Writes get the given stamp.
func (c *Component) Grant(access Access, stamp uint64) {
	c.access, c.writer = access, 0
	if access == WriteAccess {
		c.writer = stamp
	}
}

// Misuse is the value of a panic caused by a system that breaks the rules of access.
type Misuse string

func (m Misuse) Error() string { return string(m) }

// use checks that the running code may read c, and returns the stamp of its writes, or zero if it may not write.
func (c *Component) use() uint64 {
	w := c.world
	switch w.scope {
	case Declared:
		if w.revision != nil {
			panic(Misuse(c.name + " cannot be used while scripts reload; use it in a system"))
		}
		if c.access == NoAccess && w.checked {
			panic(Misuse(fmt.Sprintf("uses %s without declaring it; make it a parameter, or add Reads or Writes", c.name)))
		}
		return c.writer
	case PresentationOnly:
		if c.side == Simulation {
			return 0
		}
	case SimulationOnly:
		w.See(c.side, c.name)
	}
	return w.now[c.side]
}

// mayChange says whether the running code may change one side's structure.
func (w *World) mayChange(side Side) error {
	if w.limited() {
		return w.refusal(side)
	}
	return nil
}

func (w *World) limited() bool { return w.scope > SimulationOnly || w.closed.Load() }

func (w *World) refusal(side Side) error {
	switch {
	case w.Closed():
		return ErrWorldClosed
	case w.scope == Declared:
		return fmt.Errorf("%w; in a system, use Commands or take *ecs.World", ErrWorldLocked)
	case side == Simulation:
		return fmt.Errorf("%w: presentation cannot change simulation entities or components", ErrPresentation)
	}
	return nil
}

// Find returns the column and row of e's value of c, or a nil column. It checks no access.
func (c *Component) Find(e Entity) (*Column, int) {
	if t, row := c.world.Locate(e, c.side); t != nil {
		return t.Column(c), row
	}
	return nil, 0
}

// Has reports whether e has c. It checks no access: structure does not change while systems run.
func (c *Component) Has(e Entity) bool {
	column, _ := c.Find(e)
	return column != nil
}

// Seen returns c to code that asks which entities have it.
func (c *Component) Seen() *Component {
	c.world.See(c.side, c.name)
	return c
}

// Read returns the address of e's value for reading, which is nil if it has none.
func (c *Component) Read(e Entity) gotype.Address {
	c.use()
	if column, row := c.Find(e); column != nil {
		return gotype.At(column.At(row))
	}
	return gotype.Address{}
}

// Get is Read, and marks the value as changed if the running code may write it.
func (c *Component) Get(e Entity) gotype.Address {
	stamp := c.use()
	column, row := c.Find(e)
	if column == nil {
		return gotype.Address{}
	}
	if stamp != 0 {
		column.Touch(row, row+1, stamp)
	}
	return gotype.At(column.At(row))
}

// MayWrite says whether the running code may write c's values.
func (c *Component) MayWrite() error {
	switch {
	case c.world.Closed():
		return ErrWorldClosed
	case c.world.scope == SimulationOnly || c.use() != 0:
		return nil
	case c.world.scope == PresentationOnly:
		return c.world.refusal(c.side)
	}
	return fmt.Errorf("%w: the system does not declare that it writes %s", ErrWorldLocked, c.name)
}

// Len returns the number of entities that have c.
func (c *Component) Len() int {
	count := 0
	for t := range c.Columns {
		count += len(t.entities)
	}
	return count
}

// Entities returns the entities that have c, in ascending order.
func (c *Component) Entities() []Entity {
	entities := make([]Entity, 0, c.Len())
	for t := range c.Columns {
		entities = append(entities, t.entities...)
	}
	slices.Sort(entities)
	return entities
}

// Instance returns a number that changes when e's value of c is removed or replaced.
func (c *Component) Instance(e Entity) uint64 {
	c.referenced.Store(true)
	instance := c.world.epoch << 32
	if slot := referenceSlot(e); slot < len(c.replaced) {
		instance += uint64(c.replaced[slot])
	}
	return instance
}

func referenceSlot(e Entity) int { return int(uint32(e))*2 + int(SideOf(e)) }

func (c *Component) invalidate(e Entity) {
	if c.referenced.Load() {
		c.replaced = extend(c.replaced, referenceSlot(e)+1)
		c.replaced[referenceSlot(e)]++
	}
}

// FindNaN describes the first NaN among the values of c that were written at or after a stamp.
func (c *Component) FindNaN(stamp uint64) (place string, found bool) {
	if c.role == ResourceRole {
		_, path, found := c.layout.FindNaN(c.value, 1)
		return c.name + path, found
	}
	if queue := &c.queues[Simulation]; c.role == EventRole {
		_, path, found := c.layout.FindNaN(queue.data, queue.Len())
		return c.name + path, found
	}
	for t, column := range c.Columns {
		if column.latest >= stamp {
			if row, path, found := c.layout.FindNaN(column.data, len(t.entities)); found {
				return fmt.Sprintf("%s%s of entity %v", c.name, path, t.entities[row]), true
			}
		}
	}
	return "", false
}
