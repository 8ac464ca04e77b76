package physics

import "rengine/engine/fmath"

// Class says what moves a body.
type Class uint8

// The simulation classes.
const (
	// Dynamic bodies are moved by gravity, forces, contacts and joints, on the CPU.
	Dynamic Class = iota
	// Kinematic bodies go where their Velocity or their Transform takes them. They push, and are never pushed.
	Kinematic
	// Static bodies stay put, as does a Collider without a Body.
	Static
	// GPU bodies are masses of spheres and boxes, moved by the compute solver or its CPU twin.
	GPU
)

// Body makes an entity's Collider move. Its zero value is an ordinary dynamic body.
// Writing the Transform of a dynamic body teleports it.
type Body struct {
	// Velocity is that of the centre of mass. Both velocities are in world space, and may be written.
	Velocity, AngularVelocity fmath.Vec3
	// Force and Torque act throughout the next step, which clears them.
	Force, Torque fmath.Vec3
	// Impulse and AngularImpulse act at the start of the next step, which clears them.
	Impulse, AngularImpulse fmath.Vec3
	// Mass is in kilograms. Zero takes it from the Collider's volume and Density.
	Mass float32 `rengine:"min=0"`
	// Damping and AngularDamping are rates of slowing: at 1, about a third of the speed is left after a second.
	Damping        float32 `rengine:"min=0"`
	AngularDamping float32 `rengine:"min=0"`
	// GravityScale multiplies gravity. Zero counts as 1; for none, set NoGravity.
	GravityScale float32 `rengine:"default=1"`
	Class        Class   `rengine:"enum=Dynamic|Kinematic|Static|GPU"`
	NoGravity    bool
	// Bullet keeps a fast body from passing through dynamic bodies. None passes through the other classes.
	Bullet bool
	// NeverSleep keeps the body, and all that it touches, awake.
	NeverSleep bool
	// Asleep is set while the body rests and is left out of the step. Any change to the body wakes it.
	Asleep bool
	// LockRotation stops turning about axes of the world.
	LockRotation Axes
}

// Axes chooses among the three axes.
type Axes struct{ X, Y, Z bool }

// AddForce pushes the centre of mass throughout the next step.
func (b *Body) AddForce(force fmath.Vec3) { b.Force = b.Force.Add(force) }

// AddForceAt is AddForce at an offset, in world space, from the centre of mass.
func (b *Body) AddForceAt(force, offset fmath.Vec3) {
	b.Force, b.Torque = b.Force.Add(force), b.Torque.Add(offset.Cross(force))
}

// AddImpulse kicks the centre of mass: the velocity changes by impulse over mass.
func (b *Body) AddImpulse(impulse fmath.Vec3) { b.Impulse = b.Impulse.Add(impulse) }

// AddImpulseAt is AddImpulse at an offset, in world space, from the centre of mass.
func (b *Body) AddImpulseAt(impulse, offset fmath.Vec3) {
	b.Impulse, b.AngularImpulse = b.Impulse.Add(impulse), b.AngularImpulse.Add(offset.Cross(impulse))
}
