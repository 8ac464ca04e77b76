package storage

import (
	"fmt"
	"slices"

	"rengine/internal/schema"
)

// Restoration is an image made ready for one world, which is untouched until Apply.
type Restoration struct {
	world      *World
	image      *Image
	converters []*converter
	// survivors are the presentation entities that lie below the same parents in the world and in the image.
	survivors map[Entity]bool
}

// Prepare converts an image to the world's present schemas. It uses the image up.
func (w *World) Prepare(image *Image) (*Restoration, error) {
	if err := w.mayChange(Simulation); err != nil {
		return nil, err
	}
	r := &Restoration{world: w, image: image}
	converters, room := map[*storedType]*converter{}, newAllowance(image.room.size, conversionPerByte)
	for _, stored := range image.types {
		c := w.byName[stored.identity]
		if c == nil || c.unclaimed() || c.layout.SameMemory(stored.layout) {
			continue
		}
		if stored.layout.Schema.Version > c.layout.Schema.Version {
			return nil, fmt.Errorf("%s is stored at version %d, and this build has only version %d",
				c.name, stored.layout.Schema.Version, c.layout.Schema.Version)
		}
		converters[stored] = newConverter(c, stored.layout, false)
		converters[stored].room = &room
		r.converters = append(r.converters, converters[stored])
	}
	convert := func(all []values, entities []Entity) (err error) {
		for i := 0; i < len(all) && err == nil; i++ {
			if v := &all[i]; converters[v.storedType] != nil {
				v.data, err = converters[v.storedType].all(v.data, v.count, v.count, entities)
			}
		}
		return err
	}
	for _, g := range image.groups {
		if err := convert(g.columns, g.entities); err != nil {
			return nil, err
		}
	}
	for stored, v := range converters {
		stored.layout = v.component.layout
	}
	return r, convert(image.singletons, nil)
}

// Apply replaces the simulation with the image, as it was at the end of a tick.
// It returns a line on each thing that the present code has no place for.
func (r *Restoration) Apply(tick uint64) (notes []string) {
	w := r.world
	w.epoch++
	w.now[Simulation] = Stamp(tick, BetweenTicks)
	var unknown []*Component
	for _, stored := range r.image.types {
		if w.byName[stored.identity] == nil {
			unknown = append(unknown, w.newComponent(stored.identity, stored.layout))
		}
	}
	r.clearPresentation()
	r.emptyTables()
	for _, stored := range r.image.types {
		if c := w.byName[stored.identity]; c.unclaimed() && !c.layout.SameMemory(stored.layout) {
			c.relayOut(stored.layout)
		}
	}
	r.restoreTables(tick)
	r.restoreSingletons(tick)
	r.restorePresentation()
	w.hierarchies[Simulation].reindex()
	w.hierarchies[Presentation].reindex()
	for _, v := range r.converters {
		notes = append(notes, v.finish()...)
	}
	for _, c := range unknown {
		if c.side == Simulation {
			notes = append(notes, c.dormantNote()...)
		}
	}
	return notes
}

func (r *Restoration) tableOf(g *group) *Table {
	components := make([]*Component, len(g.columns))
	for i := range g.columns {
		components[i] = r.world.byName[g.columns[i].identity]
	}
	return r.world.table(g.side, components)
}

// unclaimed reports whether c is simulation data that no code declares. An image's fields
// then replace c's, so that what was loaded earlier costs a later save nothing.
func (c *Component) unclaimed() bool { return c.dormant && c.side == Simulation }

// relayOut gives another layout to a component whose tables are empty, and drops its other values.
func (c *Component) relayOut(layout *schema.Layout) {
	c.layout, c.value, c.queues = layout, nil, [2]Queue{{layout: layout}, {layout: layout}}
	for t, column := range c.Columns {
		t.entities = nil // with no room, the table makes all its columns anew
		column.adopt(layout, nil)
	}
}

func (r *Restoration) emptyTables() {
	for _, t := range r.world.ordered[Simulation] {
		for i := range t.columns {
			column := &t.columns[i]
			for row, e := range t.entities {
				column.component.logRemoval(e)
				column.layout.Release(column.At(row))
			}
			column.latest = 0
			clear(column.blocks)
		}
		t.entities = t.entities[:0]
	}
}

func (r *Restoration) restoreTables(tick uint64) {
	w := r.world
	w.spaces[Simulation] = r.image.entities
	w.spaces[Simulation].records = slices.Clone(r.image.entities.records)
	for i := range r.image.groups {
		if g := &r.image.groups[i]; g.side == Simulation {
			r.fill(r.tableOf(g), g, tick)
		}
	}
}

func (r *Restoration) fill(t *Table, g *group, tick uint64) {
	first := len(t.entities)
	t.reserve(len(g.entities))
	for _, e := range g.entities {
		place := r.world.place(e, Simulation)
		place.table, place.row = t.index, uint32(t.push(e))
	}
	for i := range t.columns {
		column, stored := &t.columns[i], &g.columns[i]
		if stored.count > 0 {
			column.layout.MoveAll(column.At(first), stored.data, stored.count)
		}
		for row := range stored.count {
			stamp := r.world.now[Simulation]
			if len(stored.positions) > 0 {
				stamp = max(oldest, Stamp(tick, stored.position(row)))
			}
			column.carry(first+row, stamp)
		}
	}
}

func (r *Restoration) restoreSingletons(tick uint64) {
	for _, c := range r.world.singletons {
		c.resetResource()
		c.queues[Simulation].clear()
		c.queues[Presentation].clear()
	}
	for _, stored := range r.image.singletons {
		c := r.world.byName[stored.identity]
		if c.role == EventRole {
			for i := range stored.count {
				c.queues[Simulation].Push(stored.at(i), Stamp(tick, stored.position(i)))
			}
			continue
		}
		if c.value == nil {
			c.value = c.layout.Allocate(1)
		}
		c.layout.Move(c.value, stored.data)
	}
}

// clearPresentation removes, while the old entities still stand, the
// presentation that the image replaces. What cannot be stored stays on the entities that survive.
func (r *Restoration) clearPresentation() {
	w := r.world
	parents, _ := r.image.parents() // checked when it was read
	dependents := w.dependents()
	for _, e := range w.Entities(Presentation) {
		if dependents[e] && w.Alive(e) && parents[e] != w.Parent(e) {
			w.destroyTree(e)
		}
	}
	r.survivors = w.dependents()
	for _, t := range slices.Clone(w.ordered[Presentation]) {
		var kept *Table
		for _, e := range slices.Backward(slices.Clone(t.entities)) {
			if owner, _ := r.image.locate(e); owner != nil || r.survivors[e] {
				if kept == nil {
					kept = w.unstored(t)
				}
				w.strip(e, t, kept)
			} else if !e.Presentation() {
				w.evict(e, w.place(e, Presentation))
			}
		}
	}
}

// unstored returns the table with those of t's components that snapshots do not hold.
func (w *World) unstored(t *Table) *Table {
	var components []*Component
	for i := range t.columns {
		if c := t.columns[i].component; !c.stored() {
			components = append(components, c)
		}
	}
	return w.table(t.side, components)
}

// strip takes from e all that snapshots hold, by moving it from the presentation table t to kept.
func (w *World) strip(e Entity, t, kept *Table) {
	for i := range t.columns {
		if c := t.columns[i].component; c.stored() {
			c.logRemoval(e)
		}
	}
	if kept != t {
		w.move(e, w.place(e, Presentation), kept)
	}
}

func (r *Restoration) restorePresentation() {
	w := r.world
	renamed := r.reviveDependents()
	rename := func(e Entity) Entity {
		if to, ok := renamed[e]; ok {
			return to
		}
		return e
	}
	for i := range r.image.groups {
		g := &r.image.groups[i]
		if g.side == Simulation {
			continue
		}
		stored := r.tableOf(g)
		for row, e := range g.entities {
			if e = rename(e); e == 0 {
				continue
			}
			target, at := w.widen(e, stored)
			for j := range g.columns {
				column := target.Column(stored.columns[j].component)
				column.layout.Move(column.At(at), g.columns[j].at(row))
				column.layout.MapEntities(column.At(at), rename)
				column.carry(at, w.now[Presentation])
			}
		}
	}
}

// reviveDependents finds an ID for each presentation entity in the image: its own
// if it survived, and otherwise a new one, since presentation IDs never go back.
func (r *Restoration) reviveDependents() map[Entity]Entity {
	w := r.world
	renamed := map[Entity]Entity{}
	for _, g := range r.image.groups {
		for _, e := range g.entities {
			if !e.Presentation() || r.survivors[e] {
				continue
			}
			fresh, err := w.reserve(Presentation)
			if renamed[e] = fresh; err == nil {
				w.settle(fresh, w.empty(Presentation))
			}
		}
	}
	return renamed
}

// widen moves e to the presentation table that has stored's components beside its own.
func (w *World) widen(e Entity, stored *Table) (*Table, int) {
	target := stored
	current, row := w.Locate(e, Presentation)
	if current != nil {
		for i := range current.columns {
			if c := current.columns[i].component; target.Column(c) == nil {
				target = w.toggle(target, c)
			}
		}
	}
	if target == current {
		return target, row
	}
	return target, w.move(e, w.place(e, Presentation), target)
}
