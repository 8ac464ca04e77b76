package storage

import (
	"encoding/binary"
	"sync/atomic"
	"unsafe"

	"github.com/zeebo/xxh3"

	"rengine/internal/schema"
	"rengine/internal/wire"
	"rengine/internal/workers"
)

// digest hashes in two levels: packed values in pieces of pieceRows, and then the list of
// the pieces' hashes and headings. A piece's hash is the same whether or not it had to be packed first.
type digest struct {
	list []byte
	// pieces have yet to be hashed, into their places in list. Together they have size bytes.
	pieces []piece
	size   uintptr
	taken  atomic.Int64
	packed [4][]byte // one for each thread; more would wait on memory
	pool   *workers.Pool
	job    workers.Job
}

type piece struct {
	layout   *schema.Layout
	first    unsafe.Pointer
	rows, at int
}

const pieceRows = 4096

// ShareHashing has a large world hashed on several threads, to the same result.
func (w *World) ShareHashing(pool *workers.Pool) { w.digest.pool = pool }

func (d *digest) values(layout *schema.Layout, first unsafe.Pointer, count int) {
	for done := 0; done < count; done += pieceRows {
		d.pieces = append(d.pieces, piece{layout, unsafe.Add(first, uintptr(done)*layout.Size), min(pieceRows, count-done), len(d.list)})
		d.list = wire.AppendUint64(d.list, 0)
	}
	d.size += uintptr(count) * layout.Size
}

// Do hashes pieces until none is left.
func (d *digest) Do(thread int) {
	for next := d.taken.Add(1); next <= int64(len(d.pieces)); next = d.taken.Add(1) {
		p := &d.pieces[next-1]
		data, flat := p.layout.Flat(p.first, p.rows)
		if !flat {
			d.packed[thread] = p.layout.Pack(d.packed[thread][:0], p.first, p.rows)
			data = d.packed[thread]
		}
		binary.LittleEndian.PutUint64(d.list[p.at:], xxh3.Hash(data))
	}
}

func (d *digest) entities(entities []Entity) {
	d.values(entityLayout, unsafe.Pointer(unsafe.SliceData(entities)), len(entities))
}

func (d *digest) heading(name string, count int) {
	d.list = wire.AppendCount(wire.AppendText(d.list, name), count)
}

func (d *digest) sum() uint64 {
	const worthSharing = 1 << 20
	if d.taken.Store(0); d.pool == nil || d.size < worthSharing {
		d.Do(0)
	} else if failure := d.pool.Run(&d.job, d, len(d.packed)); failure != nil {
		panic(failure)
	}
	sum := xxh3.Hash(d.list)
	clear(d.pieces)
	d.list, d.pieces, d.size = d.list[:0], d.pieces[:0], 0
	return sum
}

func entityBytes(entities []Entity) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(entities))), 8*len(entities))
}

// Hash returns the hash of prefix and of all simulation state: the IDs to come,
// each table's entities and field values in order, resources and pending events.
func (w *World) Hash(prefix []byte) uint64 {
	d, entities := &w.digest, &w.spaces[Simulation]
	d.list = wire.AppendCount(wire.AppendCount(append(d.list, prefix...), len(entities.records)), len(entities.free))
	d.entities(entities.free)
	for _, t := range w.ordered[Simulation] {
		if len(t.entities) == 0 {
			continue
		}
		d.heading(t.key, len(t.entities))
		d.entities(t.entities)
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
