package system

import (
	"errors"

	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// Stream is the core of engine.Events, engine.Sender and engine.Removed.
type Stream struct {
	system    *Bound
	component *storage.Component
}

func (b *Bound) bindStream(t *gotype.Type, name string) (*Stream, error) {
	role := storage.EventRole
	if name == "Removed" {
		role = storage.ComponentRole
	}
	c, err := b.registered(t, role)
	switch {
	case err != nil:
	case name == "Removed" && b.Side == storage.Simulation:
		err = errors.New("only presentation is told of removals; in the simulation, send an event")
	case name == "Removed":
		b.removed = append(b.removed, c)
	case name == "Sender":
		err = b.use(c, storage.WriteAccess, false)
	case name == "Events":
		c.Watch(b.Side)
		err = b.use(c, storage.ReadAccess, true)
	}
	return &Stream{b, c}, err
}

// LogRemovals starts the logs that the system reads. It is called before each run and
// not at Bind, since a run with no frames would never empty them.
func (b *Bound) LogRemovals() {
	for _, c := range b.removed {
		c.Removals()
	}
}

// Read returns what was added from the system's last run up to this one.
func (s *Stream) Read() (first gotype.Address, count int) {
	if s.system.Predicting != nil {
		return gotype.Address{}, 0
	}
	side := s.system.Side
	queue := s.component.Events(side)
	if s.component.Role() == storage.ComponentRole {
		queue = s.component.Removals()
	}
	return queue.Between(s.system.Since[side], s.system.Now[side])
}

// Send adds a copy of an event.
func (s *Stream) Send(event gotype.Address) {
	if s.system.looping {
		panic(storage.Misuse("sends " + s.component.Name() + " inside ParallelFor, where the order is not fixed; note it for each index, and send after the loop"))
	}
	if s.system.Predicting == nil {
		s.component.Events(s.system.Side).Push(event.Unsafe(), s.system.Now[s.system.Side])
	}
}
