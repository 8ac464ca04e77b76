package ecs

import (
	"iter"

	"rengine/internal/gotype"
	"rengine/internal/schema"
	"rengine/internal/storage"
)

// DynamicResource is a simulation resource known only by its schema. It lasts until scripts reload.
type DynamicResource struct{ component *storage.Component }

// DynamicResources returns the simulation's resources, by name.
func DynamicResources(world *World) (resources []DynamicResource) {
	for _, c := range world.core().Declared(storage.ResourceRole) {
		if c.Side() == storage.Simulation {
			resources = append(resources, DynamicResource{c})
		}
	}
	return resources
}

// Schema returns a copy of the resource's schema.
func (r DynamicResource) Schema() Schema { return schema.Clone(r.component.Layout().Schema) }

// AppendPacked appends the value in packed form.
func (r DynamicResource) AppendPacked(b []byte) []byte {
	return r.component.Layout().Pack(b, r.component.Value().Unsafe(), 1)
}

// SetPacked overwrites the value with a packed one. After an error some fields may have changed.
func (r DynamicResource) SetPacked(data []byte) error {
	if err := r.component.MayWrite(); err != nil {
		return err
	}
	return unpackWhole(r.component, r.component.Value(), data)
}

// DynamicEvent is a simulation event known only by its schema, for use between ticks. It lasts until scripts reload.
type DynamicEvent struct{ component *storage.Component }

// DynamicEvents returns the simulation's events, by name.
func DynamicEvents(world *World) (events []DynamicEvent) {
	for _, c := range world.core().Declared(storage.EventRole) {
		if c.Side() == storage.Simulation {
			events = append(events, DynamicEvent{c})
		}
	}
	return events
}

// Schema returns a copy of the event's schema.
func (e DynamicEvent) Schema() Schema { return schema.Clone(e.component.Layout().Schema) }

// Packed yields the events sent since the last tick began, each in packed form.
func (e DynamicEvent) Packed() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		queue := e.component.Events(storage.Simulation)
		for i := 0; i < queue.Len() && yield(e.component.Layout().Pack(nil, queue.At(i), 1)); i++ {
		}
	}
}

// SendPacked sends an event that is in packed form.
func (e DynamicEvent) SendPacked(data []byte) error {
	at := gotype.At(e.component.Layout().Allocate(1))
	err := unpackWhole(e.component, at, data)
	if err == nil {
		e.component.Send(at)
	}
	return err
}
