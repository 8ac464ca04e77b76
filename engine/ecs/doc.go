// Package ecs is the entity-component store: entities, typed and
// runtime-defined components in archetype columns, filters and a hierarchy.
//
// Each entity and component is simulation or presentation. Simulation data is
// plain (no pointers, maps, funcs or interfaces), and is hashed and saved.
// Presentation data may be anything, and is stored apart, so that it can
// change neither the IDs of simulation entities nor the order they are visited in.
//
// A component pointer or column lasts until the next structural change: creating or
// destroying an entity, or adding or removing a component. Stores have no
// locks. Any number of goroutines may read at once; otherwise the engine's
// schedule, or the caller, keeps them apart.
//
// The package knows nothing of ticks, plugins or files. Games mostly reach it
// through the system parameters of package engine.
package ecs
