package solver

import (
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

// ID is a body's slot. Zero stands for the fixed world.
type ID int32

// Class says what moves a body.
type Class uint32

// The classes.
const (
	Dynamic Class = iota
	Kinematic
	Static
)

// Flags are a body's switches.
type Flags uint32

// The flags.
const (
	Sensor Flags = 1 << iota
	Reports
	Bullet
	NeverSleep
	LockX
	LockY
	LockZ
	// Walks marks a character, which is kinematic and shoves no other character.
	Walks
	// Attached marks a static body that is carried about by another.
	Attached
)

// Settings is what a step does not change about a body.
type Settings struct {
	// Tag is the caller's name for the body, and Shape for its geometry. Bodies of one Group never meet.
	Tag, Shape, Group           uint64
	Class                       Class
	Flags                       Flags
	Layers, Mask                uint32
	Mass, Friction, Restitution float32
	Damping, AngularDamping     float32
	GravityScale                float32
}

// Body is a body's state. It has no padding, so that its bytes can be hashed and saved.
type Body struct {
	Settings
	Position       vec
	Rotation       fmath.Quat
	Velocity, Spin vec
	force, torque  vec
	rested         float32 // seconds spent nearly still
	nextAsleep     ID      // a ring of the bodies that wake together
	halted         uint32  // steps in a row that gave no number, up to 2
}

type status uint8

const (
	present   status = 1 << iota
	awake            // dynamic and not asleep, or kinematic and moving
	asleep           // dynamic only
	disturbed        // put somewhere, or reshaped, since the last step
	bouncy           // these two repeat settings, so that a step can look over all bodies cheaply
	kinematic
	queued   // in World.moved
	unpaired // its pairs are void
)

// track is what pairs need to know of a body, kept small because they are many.
type track struct {
	// travel adds up how far the surface may have moved, and ahead adds the coming step.
	travel, ahead float64
	padded        fmath.AABB
}

// solid is what can be derived from a body's state, and scratch.
type solid struct {
	geometry       *shape.Geometry
	frame          shape.Frame
	center         vec
	inverseMass    float32
	inverseInertia fmath.Mat3 // in the body's space
	paired         fmath.AABB // the padded box when pairs were last found
}

func grow[T any](s []T, count int) []T {
	if count <= cap(s) {
		return s[:count]
	}
	return append(make([]T, 0, count+count/2), s[:cap(s)]...)[:count]
}

func (w *World) growBodies(count int) {
	w.bodies, w.status, w.tracks = grow(w.bodies, count), grow(w.status, count), grow(w.tracks, count)
	w.solids, w.motions = grow(w.solids, count), grow(w.motions, count)
}

// Add makes a body at rest. The rotation must have length 1.
func (w *World) Add(s Settings, g *shape.Geometry, position vec, rotation fmath.Quat) ID {
	for w.vacant < len(w.status) && w.status[w.vacant] != 0 {
		w.vacant++
	}
	id := ID(w.vacant)
	w.growBodies(max(len(w.bodies), w.vacant+1))
	w.bodies[id], w.status[id] = Body{Settings: s, Position: position, Rotation: rotation}, present
	w.tracks[id], w.solids[id] = track{padded: fmath.EmptyAABB()}, solid{geometry: g, paired: fmath.EmptyAABB()}
	w.derive(id)
	w.disturb(id)
	w.noteChange(id)
	return id
}

// Remove takes a body away. Its joints must be removed before the next step. Its slot is free after the next Flush.
func (w *World) Remove(id ID) {
	w.noteChange(id)
	w.wake(id)
	w.unpair(id)
	w.status[id] &^= present | awake
}

func (w *World) unpair(id ID) {
	w.still.Remove(int32(id))
	w.moving.Remove(int32(id))
	w.status[id] |= unpaired
	w.motions[id], w.solids[id].paired = lanes.Body{}, fmath.EmptyAABB()
	w.enqueue(id)
}

// Configure changes a body's settings and geometry.
func (w *World) Configure(id ID, s Settings, g *shape.Geometry) {
	b := &w.bodies[id]
	if b.Settings == s {
		return
	}
	w.noteChange(id)
	w.wake(id)
	if s.Class != b.Class || s.Layers != b.Layers || s.Mask != b.Mask || s.Group != b.Group || (s.Flags^b.Flags)&(Sensor|Reports) != 0 {
		w.unpair(id)
		w.status[id] &^= awake
	}
	b.Settings, w.solids[id].geometry = s, g
	w.derive(id)
	w.SetVelocity(id, b.Velocity, b.Spin)
	w.disturb(id)
	w.noteChange(id)
}

func (w *World) derive(id ID) {
	b, s := &w.bodies[id], &w.solids[id]
	s.inverseMass, s.inverseInertia = 0, fmath.Mat3{}
	if w.status[id] &^= bouncy | kinematic; b.Restitution > 0 {
		w.status[id] |= bouncy
	}
	if b.Class == Kinematic {
		w.status[id] |= kinematic
	}
	if b.Class == Dynamic {
		s.inverseMass = 1 / b.Mass
		w.strain.note(b.Mass)
		s.inverseInertia = inverted(s.geometry.Inertia, s.inverseMass)
	}
	w.place(id)
}

// inverted returns the inverse inertia of a body, from the inertia for a mass of 1.
func inverted(inertia fmath.Mat3, inverseMass float32) fmath.Mat3 {
	// The inverse is taken at size 1, where its determinant stays in range. A needle is
	// thickened, or rounding would lose all other turning beside that about its length.
	const thinnest = 2e-5
	size := inertia[0] + inertia[4] + inertia[8]
	unit := scaled(inertia, 1/size)
	if unit.Column(0).Cross(unit.Column(1)).Dot(unit.Column(2)) < thinnest/4 {
		unit[0], unit[4], unit[8] = unit[0]+thinnest, unit[4]+thinnest, unit[8]+thinnest
	}
	return scaled(unit.Inverse(), inverseMass/size)
}

func scaled(m fmath.Mat3, factor float32) fmath.Mat3 {
	return fmath.Mat3Columns(m.Column(0).Scale(factor), m.Column(1).Scale(factor), m.Column(2).Scale(factor))
}

func (w *World) place(id ID) {
	b, s := &w.bodies[id], &w.solids[id]
	s.frame.Orient(b.Rotation)
	s.frame.Origin = b.Position
	s.center = s.frame.Point(s.geometry.Center)
}

// weigh fills in a body's inverse mass and its inverse inertia in world space.
func (w *World) weigh(id ID, m *lanes.Body) {
	s := &w.solids[id]
	f, local := &s.frame, &s.inverseInertia
	x, y, z := f.Direction(local.Column(0)), f.Direction(local.Column(1)), f.Direction(local.Column(2))
	m.InverseMass, m.Diagonal = s.inverseMass, x.Mul(f.X).Add(y.Mul(f.Y)).Add(z.Mul(f.Z))
	m.Skew = rolled(x).Mul(rolled(rolled(f.X))).Add(rolled(y).Mul(rolled(rolled(f.Y)))).Add(rolled(z).Mul(rolled(rolled(f.Z))))
	if flags := w.bodies[id].Flags; flags&(LockX|LockY|LockZ) != 0 {
		free := flags.freeAxes()
		m.Diagonal, m.Skew = m.Diagonal.Mul(free), m.Skew.Mul(rolled(free)).Mul(rolled(rolled(free)))
	}
}

func rolled(v vec) vec { return vec{X: v.Y, Y: v.Z, Z: v.X} }

// freeAxes has 1 for each axis that the body may turn about, and 0 for the others.
func (f Flags) freeAxes() vec {
	return fmath.V3(float32(^f/LockX&1), float32(^f/LockY&1), float32(^f/LockZ&1))
}

// Body returns a body's state, to be read only.
func (w *World) Body(id ID) *Body { return &w.bodies[id] }

// Solid returns a body's geometry, and where that is.
func (w *World) Solid(id ID) (*shape.Geometry, *shape.Frame) {
	return w.solids[id].geometry, &w.solids[id].frame
}

// Asleep reports whether a body sleeps.
func (w *World) Asleep(id ID) bool { return w.status[id]&asleep != 0 }

// All yields every body.
func (w *World) All(yield func(ID) bool) {
	for id, s := range w.status {
		if s&present != 0 && !yield(ID(id)) {
			return
		}
	}
}

// Teleport puts a body somewhere at once.
func (w *World) Teleport(id ID, position vec, rotation fmath.Quat) {
	w.noteChange(id)
	w.Arrive(id, position, rotation)
	w.disturb(id)
	w.noteChange(id)
}

// disturb has a body's contacts worked out afresh, and wakes it and what it touches.
func (w *World) disturb(id ID) {
	const farEnough = 1 << 10 // more than any gap that a pair waits on
	if id != 0 {
		w.wake(id)
		w.tracks[id].travel += farEnough
		w.status[id] |= disturbed
		w.enqueue(id)
	}
}

// SetVelocity sets a body's velocities, and wakes it.
func (w *World) SetVelocity(id ID, velocity, spin vec) {
	b := &w.bodies[id]
	b.Velocity, b.Spin = velocity.ClampLength(MaxSpeed), spin.ClampLength(MaxSpin)
	switch {
	case b.Class == Dynamic:
		b.Spin = b.Spin.Mul(b.Flags.freeAxes())
		w.wake(id)
	case b.Class == Kinematic && (velocity != vec{} || spin != vec{}):
		w.status[id] |= awake
	default:
		b.Velocity, b.Spin, w.motions[id] = vec{}, vec{}, lanes.Body{}
		w.status[id] &^= awake
	}
	w.enqueue(id)
}

// Steer gives a kinematic body the velocities that take it to a pose in one step.
func (w *World) Steer(id ID, position vec, rotation fmath.Quat) {
	s, turn := &w.solids[id], rotation.Mul(w.bodies[id].Rotation.Inverse())
	var spin vec
	if axis := fmath.V3(turn.X, turn.Y, turn.Z); rotation != w.bodies[id].Rotation {
		spin = axis.Normalize().Scale(fmath.WrapAngle(float32(2*fmath.Atan2(axis.Length(), turn.W))) / Delta)
	}
	frame := shape.NewFrame(position, rotation)
	w.SetVelocity(id, frame.Point(s.geometry.Center).Sub(s.center).Scale(1/Delta), spin)
}

// Arrive removes the rounding error from where Steer took a body.
func (w *World) Arrive(id ID, position vec, rotation fmath.Quat) {
	w.bodies[id].Position, w.bodies[id].Rotation = position, rotation
	w.place(id)
}

// Push applies impulses to a dynamic body now, and forces throughout the next step.
func (w *World) Push(id ID, impulse, angularImpulse, force, torque vec) {
	if b := &w.bodies[id]; b.Class == Dynamic {
		var m lanes.Body
		w.weigh(id, &m)
		b.force, b.torque = b.force.Add(force), b.torque.Add(torque)
		w.SetVelocity(id, b.Velocity.Add(bounded(impulse.Scale(m.InverseMass))), b.Spin.Add(bounded(m.Turning(angularImpulse))))
	}
}

// bounded keeps a change of velocity, however absurd, to a size whose square is finite.
func bounded(v vec) vec {
	const most = 1e9
	if v.LengthSquared() < most*most {
		return v
	}
	return fmath.V3(fmath.Sign(v.X), fmath.Sign(v.Y), fmath.Sign(v.Z)).Scale(most)
}

// VelocityAt returns the velocity of the point of a body that is at a place in the world.
func (w *World) VelocityAt(id ID, point vec) vec {
	return w.bodies[id].Velocity.Add(w.bodies[id].Spin.Cross(point.Sub(w.solids[id].center)))
}
