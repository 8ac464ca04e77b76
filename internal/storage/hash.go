package storage

import (
	"unsafe"

	"github.com/zeebo/xxh3"

	"rengine/internal/schema"
	"rengine/internal/wire"
)

// digest feeds packed values to a hash. Small pieces gather in pending, and
// large flat ones are hashed where they lie; the stream is the same either way.
type digest struct {
	hasher  xxh3.Hasher
	pending []byte
}

const (
	gatherBytes = 16 << 10
	gatherRows  = 256
)

func (d *digest) flush() {
	_, _ = d.hasher.Write(d.pending) // never fails
	d.pending = d.pending[:0]
}

func (d *digest) bytes(b []byte) {
	if len(d.pending)+len(b) <= gatherBytes {
		d.pending = append(d.pending, b...)
		return
	}
	d.flush()
	_, _ = d.hasher.Write(b)
}

func (d *digest) values(layout *schema.Layout, first unsafe.Pointer, count int) {
	if flat, ok := layout.Flat(first, count); ok {
		d.bytes(flat)
		return
	}
	for done := 0; done < count; done += gatherRows {
		d.pending = layout.Pack(d.pending, unsafe.Add(first, uintptr(done)*layout.Size), min(gatherRows, count-done))
		if len(d.pending) > gatherBytes {
			d.flush()
		}
	}
}

func (d *digest) heading(name string, count int) {
	d.pending = wire.AppendCount(wire.AppendText(d.pending, name), count)
}

func (d *digest) sum() uint64 {
	d.flush()
	sum := d.hasher.Sum64()
	d.hasher.Reset()
	return sum
}

func entityBytes(entities []Entity) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(entities))), 8*len(entities))
}

// Hash returns the hash of prefix and of all simulation state: the IDs to come,
// each table's entities and field values in order, resources and pending events.
func (w *World) Hash(prefix []byte) uint64 {
	d, entities := &w.digest, &w.spaces[Simulation]
	d.bytes(prefix)
	d.pending = wire.AppendCount(wire.AppendCount(d.pending, len(entities.records)), len(entities.free))
	d.bytes(entityBytes(entities.free))
	for _, t := range w.ordered[Simulation] {
		if len(t.entities) == 0 {
			continue
		}
		d.heading(t.key, len(t.entities))
		d.bytes(entityBytes(t.entities))
		for i := range t.columns {
			d.values(t.columns[i].layout, t.columns[i].data, len(t.entities))
		}
	}
	for _, c := range w.singletons {
		if first, count := c.singletonValues(); count > 0 {
			d.heading(c.name, count)
			d.values(c.layout, first, count)
		}
	}
	return d.sum()
}

// singletonValues returns a resource's value, or an event's pending values.
func (c *Component) singletonValues() (first unsafe.Pointer, count int) {
	if c.value != nil {
		return c.value, 1
	}
	return c.queues[Simulation].data, c.queues[Simulation].Len()
}

// Checksum returns a hash of all values of c, by which a write that was not declared is found.
func (c *Component) Checksum() uint64 {
	d := &c.world.digest
	first, count := c.singletonValues()
	d.values(c.layout, first, count)
	for t, column := range c.Columns {
		d.values(c.layout, column.data, len(t.entities))
	}
	return d.sum()
}
