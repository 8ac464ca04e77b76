package physics

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/swarm"
)

// GPULatency is how many ticks old the simulation's view of a GPU body is.
// It is the same with and without a GPU, so that timing never changes a result.
const GPULatency = swarm.Latency

// SyncMode says what is read back from a GPU body while it is awake.
type SyncMode uint8

// The sync modes, from dearest to cheapest.
const (
	// SyncFull keeps the Transform and the Body's velocities up to date, and sends GPUEvents.
	SyncFull SyncMode = iota
	// SyncSelected sends GPUEvents, and keeps up to date what GPUBody.Pose and Velocity select.
	SyncSelected
	// SyncEvents only sends GPUEvents.
	SyncEvents
	// SyncNone reads nothing back, except for GPUBody.Read.
	SyncNone
)

// GPUProfile says what a GPU body collides with. The solver leaves out the passes that no body needs.
type GPUProfile uint8

// The solver profiles, from dearest to cheapest.
const (
	GPUFull       GPUProfile = iota // static and kinematic colliders, and other GPUFull bodies
	GPUStaticOnly                   // static and kinematic colliders
	GPUNoContacts                   // nothing
)

// GPUBody holds the settings of a Body whose Class is GPU. One that lacks it is given it.
//
// The body's Transform and velocities are a mirror. Writing them, or any other part of
// the Body or Collider, sends a command with the next batch, as do forces and impulses.
type GPUBody struct {
	// Tick is the one whose result was last copied to the mirror.
	Tick    uint64
	Sync    SyncMode   `rengine:"enum=Full|Selected|Events|None"`
	Profile GPUProfile `rengine:"enum=Full|StaticOnly|NoContacts"`
	// Pose and Velocity choose what SyncSelected reads back.
	Pose, Velocity bool
	// Read asks, in any mode, for the whole mirror to be brought up to date once. The next step clears it.
	Read bool
	// Write sends the mirror to the body although it has not changed. The next step clears it.
	Write bool
}

// GPUEvent says that a GPUCondition began to hold for a body, and gives that body as it was then.
// The events of a tick come in a fixed order.
type GPUEvent struct {
	Condition, Entity engine.Entity
	// Tick is when it happened, GPULatency ticks before it is sent.
	Tick                      uint64
	Position                  fmath.Vec3
	Rotation                  fmath.Quat
	Velocity, AngularVelocity fmath.Vec3
	// Touching has the layers of what pushed on the body.
	Touching uint32
}

// GPUStats is the resource that describes the last result of the GPU class.
type GPUStats struct {
	Tick                    uint64
	Bodies, Awake, Contacts int32
	// Dropped counts the contacts that were left out because bodies were too crowded.
	Dropped int32
	// Readback is the size of what was read back, in bytes.
	Readback int32
}

// GPUDebris is a presentation component: a GPU body that is only drawn, and moves its entity's
// ViewTransform. Debris meets the simulation's static and kinematic colliders and other debris,
// feels every GPUForce, and changes no hash. Its Body's Class is not used.
type GPUDebris struct {
	Body     Body
	Collider Collider
	Profile  GPUProfile
}

// GPUDebrisEvent is the presentation event that stands for GPUEvent when the body is debris.
type GPUDebrisEvent GPUEvent
