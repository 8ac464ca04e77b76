package engine

import (
	"slices"

	"rengine/engine/ecs"
	"rengine/internal/gotype"
	"rengine/internal/system"
)

// System is a function that App.AddSystem can schedule. Run and Each1 to Each8 make one.
//
// The function's first parameter is *Tick or *Frame. The others may be:
//
//	R, *R         a resource, to read or to write
//	Query[T]      entities to loop over or look up; Columns[T] for whole slices
//	Events[E]     events to read; Sender[E] to send them; Removed[C] for removals
//	*Commands     to spawn, destroy, insert and remove, at the next barrier
//	*ecs.World    everything at once: the system runs alone (Run only)
//
// and, for Each only:
//
//	C, *C         the entity's component, to read or to write
//	Optional[C]   the same, where it may be missing
//	Entity        the entity
//	With[C], Without[C], Changed[C]   which entities are visited
//
// Entities are visited by their sets of components, in order of those
// components' names, and within a set in an order that snapshots and reloads keep.
type System system.Spec

func (s System) definition() system.Definition { return system.Unwrap(system.Spec(s)) }

// Run makes a system that calls fn once. It takes any number of parameters, and may return an error.
func Run[F any](fn F) System { return System(system.Define(system.Once, fn, gotype.For[F](), nil)) }

// Barrier returns a step that applies the commands of the systems before it, so that those after it see the result.
func Barrier() System {
	return System(system.Wrap(system.Definition{Form: system.Barrier, Name: "barrier"}))
}

func (s System) with(change func(*system.Definition)) System {
	d := s.definition()
	change(&d)
	return System(system.Wrap(d))
}

// Named gives the system the name by which others order themselves, and by which
// errors and profiles know it. The default is the function's folder and name, such as "scripts.spin".
func (s System) Named(name string) System {
	return s.with(func(d *system.Definition) { d.Name = name })
}

// After makes the system run after those of its stage that have these names.
func (s System) After(names ...string) System {
	return s.with(func(d *system.Definition) { d.After = slices.Concat(d.After, names) })
}

// Before makes the system run before those of its stage that have these names.
func (s System) Before(names ...string) System {
	return s.with(func(d *system.Definition) { d.Before = slices.Concat(d.Before, names) })
}

// If makes the system run only while a condition holds. It misses the events, and
// in the simulation the changes, of the ticks that it sits out.
func (s System) If(condition Condition) System {
	return s.with(func(d *system.Definition) {
		d.Conditions = append(slices.Clip(d.Conditions), system.Unwrap(system.Spec(condition)))
	})
}

// Reads declares stores that the system reads by other means than its parameters, such as runtime schemas.
func (s System) Reads(components ...ecs.ComponentType) System {
	return s.with(func(d *system.Definition) { d.Reads = appendKeys(d.Reads, components) })
}

// Writes is Reads for stores that the system also writes.
func (s System) Writes(components ...ecs.ComponentType) System {
	return s.with(func(d *system.Definition) { d.Writes = appendKeys(d.Writes, components) })
}

func appendKeys(keys []ecs.ComponentKey, components []ecs.ComponentType) []ecs.ComponentKey {
	keys = slices.Clip(keys)
	for _, component := range components {
		keys = append(keys, component.Key())
	}
	return keys
}

// MainThread makes the system run on the goroutine that drives the app, as window systems must.
func (s System) MainThread() System {
	return s.with(func(d *system.Definition) { d.MainThread = true })
}

// Condition decides whether a system runs.
type Condition system.Spec

// When makes a condition from a function of one thing that a system could read:
// a resource, a Query, Events, or the *Tick or *Frame.
func When[P any](holds func(P) bool) Condition {
	return Condition(system.Define(system.Condition, holds, gotype.For[func(P) bool](), func(batch *system.Batch) {
		batch.Result = holds(*gotype.Pointer[P](batch.Arguments(0)))
	}))
}
