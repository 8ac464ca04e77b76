package engine

import (
	"fmt"

	"rengine/internal/gotype"
	"rengine/internal/storage"
	"rengine/internal/system"
)

// Events is a system parameter that reads events. Each system sees each event
// once: in the same tick if it runs after the sender, and otherwise in the next.
// Presentation sees those of all the ticks since the last frame.
type Events[E any] struct {
	_      [0]*E
	stream *system.Stream
}

// All returns the events in the order they were sent. The slice is only to be read, and only during this run.
func (e Events[E]) All() []E {
	first, count := e.stream.Read()
	return gotype.Slice[E](first, count)
}

// Sender is a system parameter that sends events. It is not for use inside ParallelFor.
type Sender[E any] struct {
	_      [0]*E
	stream *system.Stream
}

// Send sends a copy of event.
func (s Sender[E]) Send(event E) { s.stream.Send(gotype.AddressOf(&event)) }

// Send sends an event from outside any system, as a test or a host does.
// It is no input, so a replay does not hold it. A reload does not repeat one that a plugin sends.
func Send[E any](app *App, event E) {
	world := (*storage.World)(app.World())
	c := world.Find(gotype.For[E]())
	if c == nil || c.Role() != storage.EventRole {
		app.Fail(fmt.Errorf("%s is sent, but not registered as an event", gotype.For[E]().Name))
		return
	}
	c.Send(gotype.AddressOf(&event))
}

// Removed is a parameter of presentation systems that lists the entities that lost the
// component C since the system last ran. One may have it again, so deal with removals before changes.
type Removed[C any] struct {
	_      [0]*C
	stream *system.Stream
}

// All returns the entities, some perhaps more than once. The slice is only to be read, and only during this run.
func (r Removed[C]) All() []Entity {
	first, count := r.stream.Read()
	return gotype.Slice[Entity](first, count)
}

func (a *App) showEvents(since uint64) {
	if dropped := a.world.ShowEvents(since); dropped > 0 {
		a.profile.count(Budget{"events waiting for a frame", storage.MaxShownEvents + dropped, storage.MaxShownEvents})
	}
}
