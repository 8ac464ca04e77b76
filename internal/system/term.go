package system

import (
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/storage"
)

type termKind uint8

const (
	filterTerm    termKind = iota // has no value
	entityTerm                    // the entity itself
	componentTerm                 // a component, by value or pointer, or a column of them
	resourceTerm                  // a resource, by value or pointer
	handleTerm                    // one pointer that never changes
)

// term is one parameter, or one field of a query's row.
type term struct {
	kind      termKind
	goType    *gotype.Type
	size      uintptr
	offset    uintptr // within a row
	component *storage.Component
	pointer   bool // it writes
	optional  bool
	present   uintptr // offset of an optional term's flag
	zero      unsafe.Pointer
	handle    unsafe.Pointer
	system    *Bound
}

func (t *term) stamp() uint64 { return t.system.Now[t.component.Side()] }

// fillShared writes the value that all rows share, count times.
func (t *term) fillShared(to unsafe.Pointer, stride uintptr, count int) {
	for i := range uintptr(count) {
		switch at := unsafe.Add(to, i*stride); {
		case t.kind == handleTerm:
			*(*unsafe.Pointer)(at) = t.handle
		case t.pointer:
			*(*unsafe.Pointer)(at) = t.component.Value().Unsafe()
		default:
			t.component.Layout().Move(at, t.component.Value().Unsafe())
		}
	}
}

// fill writes the term's value for each of some rows of a table, stride bytes apart.
func (t *term) fill(to unsafe.Pointer, stride uintptr, table *storage.Table, first, end int) {
	entities := table.Entities()[first:end]
	if t.kind == entityTerm {
		for i, e := range entities {
			*(*storage.Entity)(unsafe.Add(to, uintptr(i)*stride)) = e
		}
		return
	}
	if t.component.Side() != table.Side() {
		for i, e := range entities {
			column, row := t.component.Find(e)
			t.fillRows(unsafe.Add(to, uintptr(i)*stride), stride, column, row, row+1)
		}
		return
	}
	t.fillRows(to, stride, table.Column(t.component), first, end)
}

// fillRows is fill for rows of the term's own column, which is nil if they lack it.
func (t *term) fillRows(to unsafe.Pointer, stride uintptr, column *storage.Column, first, end int) {
	if t.pointer && column != nil {
		column.Touch(first, end, t.stamp())
	}
	layout := t.component.Layout()
	for row := first; row < end; row++ {
		at, value := unsafe.Add(to, uintptr(row-first)*stride), t.zero
		if column != nil {
			value = column.At(row)
		}
		if t.pointer {
			*(*unsafe.Pointer)(at) = value
		} else {
			layout.Move(at, value)
		}
		if t.optional {
			*(*bool)(unsafe.Add(at, t.present)) = column != nil
		}
	}
}

// fillColumn writes the slice that holds the term's values for some rows of a table.
func (t *term) fillColumn(to unsafe.Pointer, table *storage.Table, first, end int) {
	data := unsafe.Pointer(&table.Entities()[first])
	if t.kind == componentTerm {
		column := table.Column(t.component)
		if data = column.At(first); t.pointer {
			column.Touch(first, end, t.stamp())
		}
	}
	*(*sliceHeader)(to) = sliceHeader{data, end - first, end - first}
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}
