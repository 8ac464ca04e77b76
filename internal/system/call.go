package system

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// Batch is the arguments for some calls of a function.
type Batch struct {
	// Len is the number of calls.
	Len int
	// Result is what a condition returned.
	Result    bool
	arguments []gotype.Address
}

// Arguments returns the start of Len values for one parameter. The context has only one.
func (b *Batch) Arguments(parameter int) gotype.Address { return b.arguments[parameter] }

// call feeds one function.
type call struct {
	definition *Definition
	terms      []term // one for each parameter
	plan       *plan  // for PerEntity
	batch      Batch
	scratch    []unsafe.Pointer
	values     []reflect.Value // for Once
}

func (b *Bound) bindCall(d *Definition) (*call, error) {
	c := &call{definition: d}
	if d.Form == PerEntity {
		c.plan = b.newPlan()
	}
	for i, parameter := range d.signature.Params {
		t, err := b.bindParameter(parameter, c.plan)
		if err != nil {
			return nil, fmt.Errorf("parameter %d (%s): %w", i+1, parameter.Name, err)
		}
		c.terms = append(c.terms, t)
	}
	if kind := d.function.Type(); d.Form == Once && (kind.IsVariadic() || kind.NumOut() > 1 || kind.NumOut() == 1 && kind.Out(0) != errorType) {
		return nil, errors.New("it must have a fixed list of parameters, and return nothing or an error")
	}
	if c.plan == nil {
		return c, nil
	}
	if c.plan.terms = c.terms; len(c.plan.filter.All) == 0 {
		return nil, errors.New("it requires no component; for one call a run, use engine.Run")
	}
	if b.Exclusive {
		return nil, errors.New("a system that takes *ecs.World must be made with engine.Run")
	}
	return c, nil
}

func allocate(t reflect.Type, count int) unsafe.Pointer {
	return reflect.MakeSlice(reflect.SliceOf(t), count, count).UnsafePointer()
}

func (c *call) allocate() {
	rows := 1
	if c.plan != nil {
		rows = c.plan.rows
	}
	c.batch = Batch{Len: 1, arguments: make([]gotype.Address, len(c.terms))}
	for i := range c.terms {
		t := &c.terms[i]
		kind := t.goType.Reflect
		scratch := allocate(kind, rows)
		if t.kind == componentTerm && t.pointer && !t.optional {
			scratch = unsafe.Pointer(new([batchRows]uintptr)) // see pointAt
		}
		c.scratch, c.batch.arguments[i] = append(c.scratch, scratch), gotype.At(scratch)
		if t.kind == handleTerm {
			t.fillShared(scratch, t.size, rows)
		}
		if c.definition.Form == Once {
			c.values = append(c.values, reflect.NewAt(kind, scratch).Elem())
		}
	}
}

func (c *call) run() error {
	if c.plan != nil && c.plan.system.Predicting != nil {
		c.runFor(c.plan.system.Predicting)
		return nil
	}
	if c.plan != nil {
		c.runEach()
		return nil
	}
	c.fillResources(1)
	if c.definition.Form == Condition {
		c.definition.loop(&c.batch)
		return nil
	}
	if results := c.definition.function.Call(c.values); len(results) > 0 && !results[0].IsNil() {
		return results[0].Interface().(error)
	}
	return nil
}

func (c *call) fillResources(rows int) {
	for i := range c.terms {
		if t := &c.terms[i]; t.kind == resourceTerm {
			t.fillShared(c.scratch[i], t.size, rows)
		}
	}
}

func (c *call) runEach() {
	walk, filled := walker{plan: c.plan}, 0
	for walk.next(c.plan.rows) {
		c.batch.Len = walk.end - walk.first
		if c.batch.Len > filled || c.plan.rows == 1 {
			filled = c.batch.Len
			c.fillResources(filled)
		}
		for i := range c.terms {
			if t := &c.terms[i]; t.kind == entityTerm || t.kind == componentTerm {
				c.batch.arguments[i] = gotype.At(c.gather(t, c.scratch[i], &walk))
			}
		}
		c.definition.loop(&c.batch)
	}
}

// runFor is runEach for those of some entities that match.
func (c *call) runFor(entities []storage.Entity) {
	for _, e := range entities {
		if !c.plan.selection.Matches(e) || !c.plan.isChanged(e) {
			continue
		}
		table, row := c.plan.system.world.Locate(e, storage.Simulation)
		c.batch.Len = 1
		c.fillResources(1)
		for i := range c.terms {
			if t := &c.terms[i]; t.kind == entityTerm || t.kind == componentTerm {
				c.batch.arguments[i] = gotype.At(c.gather(t, c.scratch[i], &walker{table: table, first: row, end: row + 1}))
			}
		}
		c.definition.loop(&c.batch)
	}
}

// gather returns a term's arguments for the walker's rows, where they lie if it can.
func (c *call) gather(t *term, scratch unsafe.Pointer, walk *walker) unsafe.Pointer {
	if t.kind == entityTerm {
		return unsafe.Pointer(&walk.table.Entities()[walk.first])
	}
	column := walk.table.Column(t.component)
	switch {
	case column == nil || t.optional:
		t.fill(scratch, t.size, walk.table, walk.first, walk.end)
	case t.pointer:
		column.Touch(walk.first, walk.end, t.stamp())
		pointAt((*[batchRows]uintptr)(scratch), walk.end-walk.first, uintptr(column.At(walk.first)), column.Size())
	default:
		return column.At(walk.first)
	}
	return scratch
}

// pointAt lists the addresses of consecutive rows. They are written as integers,
// with no write barrier: the table keeps the column alive while the system runs.
// It works in eights, and may list up to seven addresses that nobody reads.
func pointAt(pointers *[batchRows]uintptr, count int, address, size uintptr) {
	for i := 0; i < count && i <= batchRows-8; i += 8 {
		eight, half := (*[8]uintptr)(pointers[i:]), address+4*size
		eight[0], eight[1], eight[2], eight[3] = address, address+size, address+2*size, address+3*size
		eight[4], eight[5], eight[6], eight[7] = half, half+size, half+2*size, half+3*size
		address += 8 * size
	}
}
