package storage

import (
	"fmt"
	"slices"
	"unsafe"
)

// Revision replaces one owner's declarations while the data stays: it takes
// effect whole at Commit, or not at all. Until then no component can be used.
type Revision struct {
	world *World
	scope Scope
	saved []savedDeclaration
	added []*Component
}

type savedDeclaration struct {
	component *Component
	declaration
	value unsafe.Pointer
}

// Revise starts a revision. All that owner declared is dormant until it is declared again.
func (w *World) Revise(owner Owner) *Revision {
	r := &Revision{world: w, scope: w.SetScope(Declared)}
	w.revision = r
	for _, c := range w.components {
		if c.owner == owner && !c.dormant {
			r.remember(c)
			c.redeclare(declaration{layout: c.layout, owner: owner, dormant: true})
		} else {
			r.withdraw(c, owner)
		}
	}
	return r
}

// withdraw takes back what owner added to another's declaration.
func (r *Revision) withdraw(c *Component, owner Owner) {
	owned := func(needed requirement) bool { return needed.by == owner }
	if slices.ContainsFunc(c.requires, owned) {
		r.remember(c)
		c.requires = slices.DeleteFunc(slices.Clone(c.requires), owned)
	}
	if c.migration != nil && c.migrator == owner {
		r.remember(c)
		c.migration = nil
	}
}

// remember saves c's declaration before its first change. A nil revision saves nothing.
func (r *Revision) remember(c *Component) {
	if r != nil && !slices.Contains(r.added, c) &&
		!slices.ContainsFunc(r.saved, func(s savedDeclaration) bool { return s.component == c }) {
		r.saved = append(r.saved, savedDeclaration{c, c.declaration, c.value})
	}
}

// replace declares c anew. A resource gets a stand-in value, so that
// whatever the declaring code writes to it leaves the running game alone.
func (r *Revision) replace(c *Component, d declaration) {
	r.remember(c)
	c.redeclare(d)
	c.value = nil
	c.resetResource()
}

func (r *Revision) end() {
	r.world.revision = nil
	r.world.SetScope(r.scope)
}

// Abort puts back the declarations from before the revision.
func (r *Revision) Abort() {
	r.undo()
	r.end()
}

func (r *Revision) undo() {
	for _, c := range r.added {
		c.redeclare(declaration{layout: c.layout, dormant: true})
		c.resetResource()
	}
	for _, saved := range r.saved {
		saved.component.redeclare(saved.declaration)
		saved.component.value = saved.value
	}
}

// Commit converts the data to the new declarations, and returns a line on each
// thing that could not be carried. After an error all is as it was before Revise.
func (r *Revision) Commit() (notes []string, err error) {
	defer r.end()
	return r.install()
}

func (r *Revision) install() (notes []string, err error) {
	var steps []func() []string
	for _, saved := range r.saved {
		step, err := saved.prepare()
		if err != nil {
			r.undo()
			return nil, err
		}
		steps = append(steps, step)
	}
	for _, step := range steps {
		notes = append(notes, step()...)
	}
	return notes, nil
}

// prepare does all of a component's conversion that can fail, and returns the rest.
func (s savedDeclaration) prepare() (func() []string, error) {
	c := s.component
	if c.layout.SameMemory(s.layout) {
		return s.keep, nil
	}
	var err error
	v := newConverter(c, s.layout, true)
	columns := map[*Column]unsafe.Pointer{}
	for t, column := range c.Columns {
		if columns[column], err = v.all(column.data, len(t.entities), cap(t.entities), t.entities); err != nil {
			return nil, err
		}
	}
	value, queues := c.value, c.queues
	if s.value != nil {
		if value, err = v.all(s.value, 1, 1, nil); err != nil {
			return nil, err
		}
	}
	for i := range queues {
		queues[i].layout = c.layout
		if queues[i].data, err = v.all(queues[i].data, queues[i].Len(), cap(queues[i].stamps), nil); err != nil {
			return nil, err
		}
	}
	return func() []string {
		c.value, c.queues = value, queues
		for t, column := range c.Columns {
			column.adopt(c.layout, columns[column])
			column.Touch(0, len(t.entities), c.world.now[c.side])
			for _, e := range t.entities {
				c.invalidate(e)
			}
		}
		return v.finish()
	}, nil
}

// keep finishes a component whose data stays where it is.
func (s savedDeclaration) keep() []string {
	c := s.component
	for _, column := range c.Columns {
		column.layout = c.layout
	}
	c.queues[Simulation].layout, c.queues[Presentation].layout = c.layout, c.layout
	if s.value != nil {
		c.value = s.value
	}
	if c.dormant && !s.dormant {
		return c.dormantNote()
	}
	return nil
}

func (c *Component) dormantNote() []string {
	count := c.Len()
	if c.value != nil {
		count++
	}
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s is no longer a %s: %s kept aside", c.name, c.Description(), plural(count, "value"))}
}
