package physics

import (
	"cmp"
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/solver"
)

// The limits of what can be simulated in 32-bit floats.
const (
	leastSize, mostSize = 1e-3, 1e5
	leastMass, mostMass = 1e-9, 1e12
	leastFrequency      = 1e-9 // near the least float, a spring's softness divides by zero
	mostSetting         = 1e6
	mostForce           = 1e18
	mostParts           = 4096
	mostPoints          = 1 << 22
)

// within is false for NaN.
func within(v fmath.Vec3, limit float32) bool {
	return fmath.Abs(v.X) <= limit && fmath.Abs(v.Y) <= limit && fmath.Abs(v.Z) <= limit
}

func checkRange(name string, value, low, high float32) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v, and must be from %v to %v", name, value, low, high)
}

func checkVector(name string, v fmath.Vec3, limit float32) error {
	if within(v, limit) {
		return nil
	}
	return fmt.Errorf("%s is %v, and each part must be a number within %v of zero", name, v, limit)
}

func checkRotation(name string, q fmath.Quat) error {
	if fmath.Vec4(q).LengthSquared() < mostSetting {
		return nil
	}
	return fmt.Errorf("%s is %v, which is no rotation", name, q)
}

func checkPose(t engine.Transform) error {
	return cmp.Or(checkVector("its position", t.Position, solver.Range), checkRotation("its rotation", t.Rotation), checkVector("its scale", t.Scale, mostSetting))
}

func (s Shape) check(scale fmath.Vec3) error {
	if err := cmp.Or(checkVector("Position", s.Position, mostSize), checkRotation("Rotation", s.Rotation)); err != nil {
		return err
	}
	size := func(name string, value float32) error { return checkRange(name, value, leastSize, mostSize) }
	switch s = s.scaled(scale); s.Kind {
	case BoxShape:
		return cmp.Or(size("the scaled Size.X", s.Size.X), size("the scaled Size.Y", s.Size.Y), size("the scaled Size.Z", s.Size.Z))
	case SphereShape:
		return size("the scaled Radius", s.Radius)
	case CapsuleShape, CylinderShape:
		return cmp.Or(size("the scaled Radius", s.Radius), size("the scaled Height", s.Height))
	}
	return nil
}

func (b *Body) checkSettings() error {
	return cmp.Or(
		checkRange("Body.Class", float32(b.Class), 0, float32(GPU)),
		checkRange("Body.Mass", b.Mass, 0, mostMass),
		checkRange("Body.Damping", b.Damping, 0, mostSetting),
		checkRange("Body.AngularDamping", b.AngularDamping, 0, mostSetting),
		checkRange("Body.GravityScale", b.GravityScale, -1e3, 1e3))
}

func (b *Body) checkMotion() error {
	return cmp.Or(
		checkVector("Body.Velocity", b.Velocity, mostForce), checkVector("Body.AngularVelocity", b.AngularVelocity, mostForce),
		checkVector("Body.Force", b.Force, mostForce), checkVector("Body.Torque", b.Torque, mostForce),
		checkVector("Body.Impulse", b.Impulse, mostForce), checkVector("Body.AngularImpulse", b.AngularImpulse, mostForce))
}

func (c *Collider) checkSettings() error {
	return cmp.Or(
		checkRange("Collider.Density", c.Density, 0, mostMass),
		checkRange("Collider.Friction", c.Friction, 0, mostSetting),
		checkRange("Collider.Restitution", c.Restitution, 0, 1))
}

func (c *Character) check() error {
	return cmp.Or(
		checkVector("Character.Velocity", c.Velocity, mostForce), checkVector("Character.Carried", c.Carried, mostForce), checkVector("Character.Shoved", c.Shoved, mostForce),
		checkRange("Character.MaxSlope", c.MaxSlope, 0, 1.5), checkRange("Character.StepHeight", c.StepHeight, -mostSize, mostSize),
		checkRange("Character.Mass", c.Mass, 0, mostMass), checkRange("Character.Strength", c.Strength, 0, mostForce),
		checkRange("Character.GravityScale", c.GravityScale, -1e3, 1e3))
}

func (j *Joint) check() error {
	return cmp.Or(
		checkRange("Joint.Kind", float32(j.Kind), 0, float32(SpringJoint)),
		checkVector("Joint.Anchor", j.Anchor, mostSize), checkVector("Joint.Axis", j.Axis, mostSetting), checkVector("Joint.BaseAnchor", j.BaseAnchor, solver.Range),
		checkRange("Joint.Min", j.Min, -mostSetting, mostSetting), checkRange("Joint.Max", j.Max, j.Min, mostSetting),
		checkRange("Joint.Swing", j.Swing, 0, fmath.Pi), checkRange("Joint.Target", j.Target, -mostSetting, mostSetting),
		checkRange("Joint.MotorSpeed", j.MotorSpeed, -solver.MaxSpeed, solver.MaxSpeed), checkRange("Joint.MotorForce", j.MotorForce, 0, mostForce),
		checkRange("Joint.Frequency", j.Frequency, 0, mostSetting), checkRange("Joint.Damping", j.Damping, 0, mostSetting),
		checkRange("Joint.BreakForce", j.BreakForce, 0, mostForce), checkRange("Joint.BreakTorque", j.BreakTorque, 0, mostForce))
}
