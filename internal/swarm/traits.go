package swarm

import (
	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
)

// Solid returns the traits of a uniform sphere, or of a box if flags say so. Half is a sphere's
// radius three times. It has no damping, meets all layers from the first, and has ordinary friction.
func Solid(half fmath.Vec3, mass float32, flags uint32) kernel.Traits {
	square := half.Mul(half)
	inertia, radius := square.Scale(0.4), half.X
	if flags&kernel.IsBox != 0 {
		inertia, radius = fmath.V3(square.Y+square.Z, square.Z+square.X, square.X+square.Y).Scale(1.0/3), half.Length()
	}
	inertia = inertia.Scale(mass)
	return kernel.Traits{
		Half: half, Flags: flags, InverseMass: 1 / mass, InverseInertia: fmath.V3(1/inertia.X, 1/inertia.Y, 1/inertia.Z), Radius: radius,
		Friction: 0.5, Keep: 1, KeepSpin: 1, GravityScale: 1, Layer: 1, Mask: ^uint32(0),
	}
}

// Create is the actions of a command that puts a new body in a slot.
const Create = kernel.Reset | kernel.SetTraits | kernel.SetPose | kernel.SetVelocity | kernel.SetSpin

// Count adds a body's traits to the batch's Flags and Radius.
func (b *Batch) Count(traits *kernel.Traits) {
	if b.Flags |= traits.Flags; traits.Flags&kernel.HitsBodies != 0 && traits.Radius > b.Radius {
		b.Radius = traits.Radius
	}
}
