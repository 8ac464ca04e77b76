package storage

import (
	"fmt"

	"rengine/internal/gotype"
	"rengine/internal/schema"
)

// Run is some consecutive rows of a table.
type Run struct {
	table      *Table
	first, end int
}

// Entities returns the run's entities.
func (r Run) Entities() []Entity { return r.table.entities[r.first:r.end:r.end] }

// Values returns the run's values of c, or none, and marks them as changed if the running code may write them.
func (r Run) Values(c *Component) (first gotype.Address, count int) {
	stamp, column := c.use(), r.table.Column(c)
	if column == nil || column.component != c {
		return gotype.Address{}, 0
	}
	if stamp != 0 {
		column.Touch(r.first, r.end, stamp)
	}
	return gotype.At(column.At(r.first)), r.end - r.first
}

// view is a Go type that was found to fit a layout.
type view struct {
	goType *gotype.Type
	layout *schema.Layout
}

// CheckView says whether c's values can be read as values of t.
func (c *Component) CheckView(t *gotype.Type) error {
	if c == nil {
		return ErrNilComponent
	}
	if known := c.view.Load(); known != nil && *known == (view{t, c.layout}) {
		return nil
	}
	layout, err := schema.FromType(t, c.side == Simulation)
	if err != nil {
		return err
	}
	if !layout.SameMemory(c.layout) {
		return fmt.Errorf("%w: %s does not have the fields of %s", ErrSchemaConflict, t.Name, c.name)
	}
	c.view.Store(&view{t, c.layout})
	return nil
}
