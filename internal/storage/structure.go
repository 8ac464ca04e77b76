package storage

import (
	"fmt"
	"slices"
	"unsafe"

	"rengine/internal/gotype"
)

// Create makes an entity with no components.
func (w *World) Create(side Side) (Entity, error) {
	if err := w.mayCreate(side); err != nil {
		return 0, err
	}
	e, err := w.reserve(side)
	if err == nil {
		w.settle(e, w.empty(side))
	}
	return e, err
}

func (w *World) mayCreate(side Side) error {
	if side == Presentation && w.scope == SimulationOnly {
		return fmt.Errorf("%w: simulation cannot create a presentation entity", ErrPresentation)
	}
	return w.mayChange(side)
}

// CreateWithID makes an entity with no components under a given ID.
func (w *World) CreateWithID(e Entity) error {
	err := w.mayCreate(SideOf(e))
	if err == nil {
		err = w.reserveID(e)
	}
	if err == nil {
		w.settle(e, w.empty(SideOf(e)))
	}
	return err
}

// enter gives a row of t to a reserved entity, or to one with nothing on t's side.
func (w *World) enter(e Entity, t *Table) int {
	r, row := w.place(e, t.side), t.push(e)
	r.table, r.row = t.index, uint32(row)
	if SideOf(e) == t.side {
		w.spaces[t.side].alive++
	}
	return row
}

// settle is enter, and writes default values.
func (w *World) settle(e Entity, t *Table) {
	row := w.enter(e, t)
	for i := range t.columns {
		column := &t.columns[i]
		column.layout.Reset(column.At(row))
		column.carry(row, w.now[t.side])
	}
}

// shape is the pair of tables that an entity lies in.
type shape [2]*Table

func (w *World) emptyShape() shape { return shape{w.empty(Simulation), w.empty(Presentation)} }

// include adds c to a shape, with all that c requires.
func (w *World) include(s *shape, c *Component) {
	if s[c.side].Column(c) == nil {
		s[c.side] = w.toggle(s[c.side], c)
		for _, needed := range c.requires {
			w.include(s, needed.Component)
		}
	}
}

// spawn brings a reserved entity to life with default values.
func (w *World) spawn(e Entity, s shape) {
	w.settle(e, s[SideOf(e)])
	if !e.Presentation() && len(s[Presentation].columns) > 0 {
		w.settle(e, s[Presentation])
	}
}

func (c *Component) fits(side Side) error {
	if side > c.side {
		return fmt.Errorf("%w: a presentation entity cannot hold the simulation component %s", ErrPresentation, c.name)
	}
	return nil
}

// CreateBatch makes count entities, each with the components at their defaults, or after an error none.
func (w *World) CreateBatch(side Side, count int, components []*Component) ([]Entity, error) {
	if err := w.mayCreate(side); err != nil {
		return nil, err
	}
	s := &w.spaces[side]
	if count < 0 || count > MaxEntities+1-len(s.records)+len(s.free) {
		return nil, fmt.Errorf("%w: no room for %d more entities", ErrEntityIDExhausted, count)
	}
	target := w.emptyShape()
	for _, c := range components {
		if err := c.fits(side); err != nil {
			return nil, err
		}
		w.include(&target, c)
	}
	target[side].reserve(count)
	s.records = slices.Grow(s.records, max(count-len(s.free), 0))
	entities := make([]Entity, count)
	for i := range entities {
		entities[i], _ = w.reserve(side) // there is room
		w.spawn(entities[i], target)
	}
	return entities, nil
}

// Create makes an entity on c's side that has c. The caller writes the value to the address, and calls DidAssign.
func (c *Component) Create() (Entity, gotype.Address, error) {
	w := c.world
	if err := w.mayCreate(c.side); err != nil {
		return 0, gotype.Address{}, err
	}
	e, err := w.reserve(c.side)
	if err != nil {
		return 0, gotype.Address{}, err
	}
	if len(c.requires) == 0 {
		t := w.toggle(w.empty(c.side), c)
		row, column := w.enter(e, t), &t.columns[0]
		column.carry(row, w.now[c.side])
		return e, gotype.At(column.At(row)), nil
	}
	target := w.emptyShape()
	w.include(&target, c)
	w.spawn(e, target)
	t := target[c.side]
	return e, gotype.At(t.Column(c).At(len(t.entities) - 1)), nil
}

// Add returns e's value of c, adding it at its defaults if need be.
func (c *Component) Add(e Entity) (gotype.Address, error) {
	if column, row := c.Find(e); column != nil {
		if err := c.MayWrite(); err != nil {
			return gotype.Address{}, err
		}
		column.Touch(row, row+1, c.writeStamp())
		return gotype.At(column.At(row)), nil
	}
	if err := c.mayAdd(e); err != nil {
		return gotype.Address{}, err
	}
	return gotype.At(c.add(e)), nil
}

func (c *Component) writeStamp() uint64 {
	if c.world.scope == Declared {
		return c.writer
	}
	return c.world.now[c.side]
}

func (c *Component) mayAdd(e Entity) error {
	if err := c.world.mayChange(c.side); err != nil {
		return err
	}
	if !c.world.Alive(e) {
		return notFound(e)
	}
	return c.fits(SideOf(e))
}

// add gives c to a living entity that lacks it.
func (c *Component) add(e Entity) unsafe.Pointer {
	w := c.world
	r := w.place(e, c.side)
	from := w.tables[r.table]
	if from == nil {
		from = w.empty(c.side)
	}
	to := w.toggle(from, c)
	row, column := w.move(e, r, to), to.Column(c)
	c.layout.Reset(column.At(row))
	column.carry(row, w.now[c.side])
	for _, needed := range c.requires {
		if !needed.Has(e) {
			needed.add(e)
			column, row = c.Find(e)
		}
	}
	return column.At(row)
}

// Set gives e a copy of the value at from, slices included, and returns the copy's address.
func (c *Component) Set(e Entity, from gotype.Address) (gotype.Address, error) {
	to, err := c.Add(e)
	if err == nil {
		c.layout.Move(to.Unsafe(), from.Unsafe())
		c.DidAssign(e, to)
	}
	return to, err
}

// DidAssign must follow an assignment to e's whole value.
func (c *Component) DidAssign(e Entity, at gotype.Address) {
	c.layout.Unshare(at.Unsafe())
	c.invalidate(e)
	if c.onSet != nil {
		c.onSet(e, at.Unsafe())
	}
}

// Remove takes c from e, and reports whether e had it.
func (c *Component) Remove(e Entity) (bool, error) {
	if err := c.world.mayChange(c.side); err != nil {
		return false, err
	}
	return c.remove(e), nil
}

func (c *Component) remove(e Entity) bool {
	w := c.world
	from, _ := w.Locate(e, c.side)
	if from == nil || from.Column(c) == nil {
		return false
	}
	w.move(e, w.place(e, c.side), w.toggle(from, c))
	c.invalidate(e)
	c.logRemoval(e)
	if c.leftovers != nil {
		delete(c.leftovers, e)
	}
	return true
}

// Destroy removes e with all its components and descendants, and reports whether it existed.
func (w *World) Destroy(e Entity) (bool, error) {
	if w.limited() {
		if err := w.refusal(SideOf(e)); err != nil {
			return false, err
		}
	}
	switch r := w.record(e); {
	case r == nil:
		return false, nil
	case w.hierarchies[Simulation].inUse() || w.hierarchies[Presentation].inUse():
		w.destroyTree(e)
	case w.logsRemovals || len(w.attached) > 0:
		w.destroy(e, r)
	default: // what destroy comes to here, without its calls
		w.drop(w.tables[r.table], int(r.row))
		w.release(e)
		w.spaces[e>>63].alive--
	}
	return true, nil
}

func (w *World) destroy(e Entity, r *record) {
	if index := int(uint32(e)); !e.Presentation() && index < len(w.attached) {
		w.evict(e, &w.attached[index])
	}
	w.evict(e, r)
	w.spaces[SideOf(e)].alive--
	w.release(e)
}

// evict takes an entity out of the table that r names, if it names one.
func (w *World) evict(e Entity, r *record) {
	t := w.tables[r.table]
	if t == nil {
		return
	}
	for i := 0; w.logsRemovals && i < len(t.columns); i++ {
		t.columns[i].component.logRemoval(e)
	}
	w.drop(t, int(r.row))
	r.table = 0
}

// Permitted passes on the result of Remove or Destroy for callers that return
// no error. A closed world gives false; any other refusal is a misuse.
func Permitted(done bool, err error) bool {
	if err != nil && err != ErrWorldClosed { //nolint:errorlint // never wrapped, and this must inline
		panic(err)
	}
	return done
}
