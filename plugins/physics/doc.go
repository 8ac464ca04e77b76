// Package physics is rigid bodies in 3D: colliders, joints, characters, queries and events.
//
// An entity with a Collider is solid. With a Body too, it moves. The plugin reads and writes
// those components and the entity's Transform once a tick, in the system named Step.
//
// A body's ID is its entity, which is generation-checked: the ID of a destroyed body never
// reaches another. Units are metres, kilograms, seconds and radians.
//
// The package touches no window, renderer or network, and needs no cgo.
package physics
