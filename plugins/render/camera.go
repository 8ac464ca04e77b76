package render

import (
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// Camera draws the world as seen down its entity's -Z. With no camera the whole
// scene is shown from above and to one side.
type Camera struct {
	// FieldOfView is vertical, in degrees.
	FieldOfView float32 `rengine:"default=60,min=0,max=179"`
	// Orthographic draws without perspective, Height metres from bottom to top.
	Orthographic bool
	Height       float32 `rengine:"default=10,min=0"`
	// Near and Far bound what is drawn, in metres.
	Near float32 `rengine:"default=0.1,min=0"`
	Far  float32 `rengine:"default=1000,min=0"`
	// Viewport is the camera's part of the window. Left at zero, it is all of it.
	Viewport Viewport
	// Order decides which camera is drawn over which: the highest is on top.
	Order    int32
	Disabled bool
}

// Viewport is a rectangle in fractions of the window, from its top left corner.
type Viewport struct {
	X, Y, Width, Height float32
}

// withDefaults replaces the fields that were left at zero, or make no sense.
func (c Camera) withDefaults() Camera {
	c.FieldOfView = min(positiveOr(c.FieldOfView, 60), 179)
	c.Height = positiveOr(c.Height, 10)
	c.Near = positiveOr(c.Near, 0.1)
	c.Far = max(positiveOr(c.Far, 1000), c.Near*1.01)
	if c.Viewport == (Viewport{}) {
		c.Viewport = Viewport{Width: 1, Height: 1}
	}
	return c
}

// Ray returns the ray through a point of the camera's viewport, as for picking
// with the cursor. The point runs from (0, 0) at the top left to (1, 1), aspect
// is the viewport's width over its height, and placement is the matrix of the
// camera's transform.
func (c Camera) Ray(placement fmath.Mat4, point fmath.Vec2, aspect float32) (origin, direction fmath.Vec3) {
	c = c.withDefaults()
	right := placement.Column(0).XYZ().Normalize().Scale((2*point.X - 1) * aspect)
	across := right.Add(placement.Column(1).XYZ().Normalize().Scale(1 - 2*point.Y))
	forward := placement.Column(2).XYZ().Normalize().Neg()
	if c.Orthographic {
		return placement.Translation().Add(across.Scale(c.Height / 2)), forward
	}
	return placement.Translation(), forward.Add(across.Scale(fmath.Tan(fmath.Radians(c.FieldOfView) / 2))).Normalize()
}

func (c Camera) extract(position fmath.Vec3, rotation fmath.Quat) snapshot.Camera {
	c, rotation = c.withDefaults(), rotation.Normalize()
	out := snapshot.Camera{
		Eye: position, Right: rotation.Rotate(fmath.Right()), Up: rotation.Rotate(fmath.Up()), Forward: rotation.Rotate(fmath.Forward()),
		Orthographic: c.Orthographic, HalfHeight: c.Height / 2, Near: c.Near, Far: c.Far, Order: c.Order,
		Viewport: fmath.V4(c.Viewport.X, c.Viewport.Y, c.Viewport.Width, c.Viewport.Height),
	}
	if !c.Orthographic {
		out.HalfHeight = fmath.Tan(fmath.Radians(c.FieldOfView) / 2)
	}
	return out
}

// overview returns the camera of a scene that has none: it shows all of extent in a square
// view, from the front, a little above and to the right. It also returns the depth of the far side.
func overview(extent fmath.AABB) (camera snapshot.Camera, depth float32) {
	const fieldOfView, border = 35, 1.08
	if extent.Empty() || extent.Size() == (fmath.Vec3{}) {
		extent = fmath.AABBAround(fmath.Vec3{}, fmath.V3(4, 4, 4))
	}
	rotation := fmath.QuatLookAt(fmath.V3(-0.5, -0.38, -1), fmath.Up())
	half, slope := extent.Size().Scale(0.5), fmath.Tan(fmath.Radians(fieldOfView)/2)
	var distance float32
	for corner := range 8 {
		signs := fmath.V3(float32(corner&1*2-1), float32(corner&2-1), float32(corner&4/2-1))
		p := rotation.Inverse().Rotate(half.Mul(signs))
		distance = max(distance, p.Z+border*max(fmath.Abs(p.X), fmath.Abs(p.Y))/slope)
	}
	eye := extent.Center().Sub(rotation.Rotate(fmath.Forward()).Scale(distance))
	return Camera{FieldOfView: fieldOfView, Near: distance / 100, Far: distance * 100}.extract(eye, rotation), distance + half.Length()
}
