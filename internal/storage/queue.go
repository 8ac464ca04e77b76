package storage

import (
	"slices"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/schema"
)

// Queue is a list of values of one type, each with the stamp at which it was added.
type Queue struct {
	layout *schema.Layout
	data   unsafe.Pointer
	stamps []uint64 // ascending; its capacity is that of data
}

// Len returns the number of values.
func (q *Queue) Len() int { return len(q.stamps) }

// At returns the address of one value.
func (q *Queue) At(index int) unsafe.Pointer { return unsafe.Add(q.data, uintptr(index)*q.layout.Size) }

// Push adds a copy of the value at from, slices included.
func (q *Queue) Push(from unsafe.Pointer, stamp uint64) { q.layout.Copy(q.grow(stamp), from) }

// grow adds a value that the caller must write.
func (q *Queue) grow(stamp uint64) unsafe.Pointer {
	count := len(q.stamps)
	if count == cap(q.stamps) {
		q.stamps = slices.Grow(q.stamps, max(8, count))
		data := q.layout.Allocate(cap(q.stamps))
		q.layout.MoveAll(data, q.data, count)
		q.data = data
	}
	q.stamps = append(q.stamps, stamp)
	return q.At(count)
}

// Between returns the values added at or after one stamp, and before another.
func (q *Queue) Between(from, to uint64) (first gotype.Address, count int) {
	start, _ := slices.BinarySearch(q.stamps, from)
	end, _ := slices.BinarySearch(q.stamps, to)
	if start >= end {
		return gotype.Address{}, 0
	}
	return gotype.At(q.At(start)), end - start
}

// Expire drops the values added before a stamp.
func (q *Queue) Expire(stamp uint64) {
	expired, _ := slices.BinarySearch(q.stamps, stamp)
	if expired == 0 {
		return
	}
	kept := len(q.stamps) - expired
	if kept > 0 {
		q.layout.MoveAll(q.data, q.At(expired), kept)
	}
	for i := kept; i < len(q.stamps); i++ {
		q.layout.Release(q.At(i))
	}
	q.stamps = slices.Delete(q.stamps, 0, expired)
}

func (q *Queue) clear() { q.Expire(^uint64(0)) }

// Events returns the events of type c that a reader on one side sees.
// Presentation has its own copy of simulation events.
func (c *Component) Events(reader Side) *Queue { return &c.queues[reader] }

// Send adds a copy of an event that no system sends. During a revision it does
// nothing: the declaring code runs again, and the queue still has the old layout.
func (c *Component) Send(event gotype.Address) {
	w := c.world
	if w.revision != nil {
		return
	}
	if w.scope != Open {
		panic(Misuse("calls engine.Send for " + c.name + "; in a system, take an engine.Sender"))
	}
	c.queues[c.side].Push(event.Unsafe(), w.now[c.side])
}

// MaxShownEvents bounds the events of one type that wait for a frame.
const MaxShownEvents = 1 << 16

// ShowEvents copies the simulation events sent after a stamp to where
// presentation reads them. It returns how many did not fit.
func (w *World) ShowEvents(since uint64) (dropped int) {
	for _, c := range w.singletons {
		if c.role != EventRole || !c.watched[Presentation] {
			continue
		}
		sent, shown := &c.queues[Simulation], &c.queues[Presentation]
		for i, stamp := range sent.stamps {
			switch {
			case stamp <= since:
			case shown.Len() < MaxShownEvents:
				shown.Push(sent.At(i), w.now[Presentation])
			default:
				dropped++
			}
		}
	}
	return dropped
}

// Expire drops what one side's queues got before a stamp.
func (w *World) Expire(side Side, stamp uint64) {
	if side == Simulation {
		for _, c := range w.singletons {
			c.queues[side].Expire(stamp)
		}
		return
	}
	for _, c := range w.components {
		c.queues[side].Expire(stamp)
		if c.removals != nil {
			c.removals.Expire(stamp)
		}
	}
}

// Removals returns the log of entities that lose c, which starts at the first call.
func (c *Component) Removals() *Queue {
	if c.removals == nil {
		c.world.logsRemovals = true
		c.removals = &Queue{layout: entityLayout}
	}
	return c.removals
}

func (c *Component) logRemoval(e Entity) {
	if c.removals != nil {
		c.removals.Push(unsafe.Pointer(&e), c.world.now[Presentation])
	}
}
