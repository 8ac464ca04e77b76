package engine

import "rengine/engine/fmath"

// Transform places a simulation entity relative to its parent, in metres. Y is up and -Z is forward.
// When one is given to an entity, a zero Rotation or Scale becomes the identity.
type Transform struct {
	Position fmath.Vec3
	Rotation fmath.Quat `rengine:"default=0 0 0 1"`
	Scale    fmath.Vec3 `rengine:"default=1 1 1"`
}

// GlobalTransform is a Transform in world space, which the engine works out at the
// end of each tick. It holds no shear: scales multiply axis by axis.
type GlobalTransform Transform

// ViewTransform is presentation's Transform. On a presentation entity it is the
// place relative to the parent. On a simulation entity it is an offset that is only
// drawn, such as a bob or a spin; simulation children do not inherit it.
type ViewTransform Transform

// DrawTransform is where an entity is drawn this frame, in world space: between its
// last two ticks, with its ViewTransform. The engine works it out for each entity that has one.
type DrawTransform Transform

// At returns a transform that only moves.
func At(position fmath.Vec3) Transform {
	return Transform{position, fmath.QuatIdentity(), fmath.V3(1, 1, 1)}
}

// Matrix returns the transform as a matrix.
func (t Transform) Matrix() fmath.Mat4 { return fmath.Mat4Compose(t.Position, t.Rotation, t.Scale) }

// Matrix returns the transform as a matrix.
func (t GlobalTransform) Matrix() fmath.Mat4 { return Transform(t).Matrix() }

// Matrix returns the transform as a matrix.
func (t ViewTransform) Matrix() fmath.Mat4 { return Transform(t).Matrix() }

// Matrix returns the transform as a matrix.
func (t DrawTransform) Matrix() fmath.Mat4 { return Transform(t).Matrix() }

// Point carries a point from the transform's own space into its parent's.
func (t Transform) Point(local fmath.Vec3) fmath.Vec3 {
	return t.Position.Add(t.Rotation.Rotate(local.Mul(t.Scale)))
}

// Mul returns child, which is relative to t, as relative to t's parent.
func (t Transform) Mul(child Transform) Transform {
	return Transform{t.Point(child.Position), t.Rotation.Mul(child.Rotation), t.Scale.Mul(child.Scale)}
}

// Forward returns the direction that the transform faces.
func (t Transform) Forward() fmath.Vec3 { return t.Rotation.Rotate(fmath.V3(0, 0, -1)) }

// Right returns the direction to the transform's right.
func (t Transform) Right() fmath.Vec3 { return t.Rotation.Rotate(fmath.V3(1, 0, 0)) }

// Rotate turns the transform about an axis of its parent, by an angle in radians.
func (t *Transform) Rotate(axis fmath.Vec3, angle float32) {
	t.Rotation = fmath.QuatAxisAngle(axis, angle).Mul(t.Rotation).Normalize()
}

// RotateY turns the transform about the vertical, anticlockwise from above.
func (t *Transform) RotateY(angle float32) { t.Rotate(fmath.V3(0, 1, 0), angle) }

// LookAt turns the transform to face a point in its parent's space, upright.
func (t *Transform) LookAt(target fmath.Vec3) {
	t.Rotation = fmath.QuatLookAt(target.Sub(t.Position), fmath.V3(0, 1, 0))
}

// Rotate is as Transform.Rotate.
func (t *ViewTransform) Rotate(axis fmath.Vec3, angle float32) { (*Transform)(t).Rotate(axis, angle) }

// RotateY is as Transform.RotateY.
func (t *ViewTransform) RotateY(angle float32) { (*Transform)(t).RotateY(angle) }

// LookAt is as Transform.LookAt.
func (t *ViewTransform) LookAt(target fmath.Vec3) { (*Transform)(t).LookAt(target) }

// fillZeroes makes a transform whose rotation or scale was left out mean what its author meant.
func (t *Transform) fillZeroes() {
	if t.Rotation == (fmath.Quat{}) {
		t.Rotation = fmath.QuatIdentity()
	}
	if t.Scale == (fmath.Vec3{}) {
		t.Scale = fmath.V3(1, 1, 1)
	}
}
