package physics

import (
	"cmp"
	"errors"
	"fmt"

	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
)

var errNoCollider = errors.New("a GPU body needs a Collider")

// gpuTraits turns a body's components into what the solver keeps, or says why it cannot.
func gpuTraits(m *applicant, scale fmath.Vec3) (traits kernel.Traits, err error) {
	body, collider := m.body, m.collider
	half, volume, err := gpuSize(collider, scale)
	if err != nil {
		return traits, err
	}
	mass := cmp.Or(body.Mass, float32(volume*cmp.Or(collider.Density, defaultDensity)))
	switch {
	case !(mass >= swarm.MinMass && mass <= swarm.MaxMass):
		return traits, fmt.Errorf("its mass is %v kg; that of a GPU body is from %v to %v", mass, swarm.MinMass, swarm.MaxMass)
	case !(min(body.Damping, body.AngularDamping, collider.Friction, collider.Restitution) >= 0 && collider.Restitution <= 1):
		return traits, errors.New("its damping, friction or restitution is negative or NaN, or its restitution is over 1")
	case !(fmath.Abs(body.GravityScale) <= swarm.MaxFactor):
		return traits, fmt.Errorf("its GravityScale is %v; the limit is %d", body.GravityScale, swarm.MaxFactor)
	case collider.Sensor || body.LockRotation != Axes{}:
		return traits, errors.New("a GPU body cannot be a Sensor or have LockRotation")
	case m.settings.Sync > SyncNone || m.settings.Profile > GPUNoContacts:
		return traits, errors.New("its sync mode or profile does not exist")
	}
	traits = swarm.Solid(half, mass, m.settings.flags()|bitIf(collider.Shape.Kind == BoxShape, kernel.IsBox)|bitIf(body.NeverSleep, kernel.NeverSleeps))
	traits.Friction, traits.Restitution = notTiny(min(collider.Friction, swarm.MaxFactor)), notTiny(collider.Restitution)
	traits.Keep, traits.KeepSpin = 1/(1+float32(body.Damping*kernel.TickTime)), 1/(1+float32(body.AngularDamping*kernel.TickTime))
	traits.Layer, traits.Mask = collider.layers(), allIfNone(collider.Mask)
	if traits.GravityScale = cmp.Or(body.GravityScale, 1); body.NoGravity {
		traits.GravityScale = 0
	}
	return traits, nil
}

func gpuSize(collider *Collider, scale fmath.Vec3) (half fmath.Vec3, volume float32, err error) {
	s, scale := &collider.Shape, scale.Abs()
	if s.Kind != BoxShape && s.Kind != SphereShape || len(collider.Parts) > 0 ||
		s.Position != (fmath.Vec3{}) || s.Rotation.X != 0 || s.Rotation.Y != 0 || s.Rotation.Z != 0 {
		return half, 0, errors.New("a GPU body is one Sphere or Box, which is not Moved or Rotated")
	}
	if half = s.Size.Mul(scale).Scale(0.5); s.Kind == SphereShape {
		half = fmath.V3(s.Radius, s.Radius, s.Radius).Scale(max(scale.X, scale.Y, scale.Z))
	}
	if !(min(half.X, half.Y, half.Z) >= swarm.MinHalf && max(half.X, half.Y, half.Z) <= swarm.MaxHalf && min(scale.X, scale.Y, scale.Z) > 0) {
		return half, 0, fmt.Errorf("its size is %v; each side of a GPU body is from %v to %v m", half.Scale(2), 2*swarm.MinHalf, 2*swarm.MaxHalf)
	}
	if s.Kind == SphereShape {
		return half, float32(half.X * half.Y * half.Z * (4 * fmath.Pi / 3)), nil
	}
	return half, float32(half.X * half.Y * half.Z * 8), nil
}

func (g *GPUBody) flags() uint32 {
	return bitIf(g.Profile != GPUNoContacts, kernel.HitsParts) | bitIf(g.Profile == GPUFull, kernel.HitsBodies) |
		bitIf(g.Sync != SyncNone, kernel.SendsEvents) |
		bitIf(g.Sync == SyncFull || g.Sync == SyncSelected && g.Pose, kernel.SendsPose) |
		bitIf(g.Sync == SyncFull || g.Sync == SyncSelected && g.Velocity, kernel.SendsVelocity)
}
