// Package solver advances rigid bodies: it finds pairs, keeps contacts, solves them with
// joints, sweeps what is fast and puts what rests to sleep. It knows nothing of entities.
//
// Between steps, a World is exactly its state (see state.go). Everything else in it is
// scratch or can be derived, and no result depends on that, or on the number of threads.
//
//rengine:simulation
package solver

import (
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/tree"
)

type vec = fmath.Vec3

// Lengths are in metres and times in seconds.
const (
	// Delta is the length of a step.
	Delta    = float32(1.0 / 60)
	substeps = 4
	substep  = Delta / substeps

	// MaxSpeed and MaxSpin, in radians a second, bound every body's velocities.
	MaxSpeed, MaxSpin = 1000, 200
	// Range is how far from the origin, on any axis, a body can go.
	Range = 1e6

	contactHertz, contactDamping = 50, 6
	jointHertz, jointDamping     = 60, 2
	escapeSpeed                  = 3 // at most, out of an overlap
	bounceSpeed                  = 1 // slower strikes do not bounce

	// Shapes have a contact within contactMargin, and up to lookAhead more if they move.
	contactMargin, lookAhead = 0.02, 0.1
	// kinematicAhead is how far, in a step, a kinematic body can move and still push all in its way.
	kinematicAhead = 4
	// touchMargin is how near two shapes are when events count them as touching.
	touchMargin = 0.005
)

// World is a set of bodies and joints. Make one with New.
type World struct {
	gravity vec

	// By body. Body 0 is the fixed world, and has no shape.
	bodies  []Body
	status  []status
	tracks  []track
	solids  []solid
	motions []lanes.Body // zero unless awake
	vacant  int          // no lower body slot is free

	// By pair. A pair exists for as long as the padded boxes of two bodies that can meet overlap.
	pairs     []pair
	manifolds []lanes.Manifold   // the first of each pair
	more      [][]lanes.Manifold // the others, for meshes and compounds
	holes     int
	digest    uint64 // of the manifolds that the last step solved

	// Between flushes, a joint that was removed has no Body, and new ones wait in added.
	joints, added []Joint
	removed       bool
	ignored       map[[2]ID]int // how many joints keep two bodies from colliding

	still, moving tree.Tree
	moved         []ID
	awake         []ID
	events        []Event
	changes       []Change // state, since Refresh comes between steps

	kernels lanes.Kernels
	tuning  lanes.Tuning
	plan    plan
	strain  strain
	// In this step, split says that strain has bodies, reports that some pair sends events, and anyBody has every status.
	split, reports bool
	anyBody        status
	islands        islands
	crew           crew
}

// New returns an empty world whose contacts the given kernels solve.
func New(kernels lanes.Kernels) *World {
	w := &World{kernels: kernels, ignored: map[[2]ID]int{}}
	w.crew.hire(w)
	w.growBodies(1)
	w.bodies[0] = Body{Settings: Settings{Class: Static}, Rotation: fmath.QuatIdentity()}
	w.solids[0].frame = shape.NewFrame(vec{}, fmath.QuatIdentity())
	w.vacant = 1
	return w
}

// Step advances the world by Delta.
func (w *World) Step(parallel Parallel) {
	w.Flush(parallel)
	w.collide(parallel)
	w.solve(parallel)
	w.sweepBullets()
	w.reportContacts()
	w.sleep()
	w.breakJoints()
	w.Flush(parallel)
}

// Awake returns the bodies that the last step moved, some of which it then put to sleep.
func (w *World) Awake() []ID { return w.awake }

// Contacts returns how many manifolds the last step solved.
func (w *World) Contacts() int { return len(w.plan.unsorted) + len(w.strain.plan.unsorted) }

func (w *World) plans() [2]*plan { return [2]*plan{&w.plan, &w.strain.plan} }

// SetGravity wakes every body if gravity changes.
func (w *World) SetGravity(gravity vec) {
	if gravity != w.gravity {
		w.gravity = gravity
		for id := range w.status {
			w.rouse(ID(id))
		}
	}
}
