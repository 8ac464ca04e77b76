package space

import (
	"rengine/engine/fmath"
	"rengine/internal/paint"
)

const (
	halfHeight                = 0.466 // a field of view of 50 degrees
	nearest, farthest         = 0.05, 20_000
	radiansPerPoint           = 0.006
	steepest          float32 = 1.5707
)

// Camera is the editor's own. It looks at a pivot from a distance, and is no entity.
type Camera struct {
	Pivot        fmath.Vec3
	Yaw, Pitch   float32 // radians
	Distance     float32
	Orthographic bool
}

// DefaultCamera looks down on the origin.
func DefaultCamera() Camera { return Camera{Yaw: 0.55, Pitch: -0.45, Distance: 14} }

// Rotation is the camera's, which looks down its -Z.
func (c Camera) Rotation() fmath.Quat { return fmath.QuatEuler(fmath.V3(c.Pitch, c.Yaw, 0)) }

// Eye is where the camera is. Without perspective it stands well back, so that nothing is cut off.
func (c Camera) Eye() fmath.Vec3 {
	back := c.Distance
	if c.Orthographic {
		back = back*4 + 50
	}
	return c.Pivot.Sub(c.Rotation().Rotate(fmath.Forward()).Scale(back))
}

// Orbit turns about the pivot, by a drag in points.
func (c *Camera) Orbit(drag fmath.Vec2) {
	c.Yaw = fmath.WrapAngle(c.Yaw - drag.X*radiansPerPoint)
	c.Pitch = fmath.Clamp(c.Pitch-drag.Y*radiansPerPoint, -steepest, steepest)
}

// Look turns about the eye.
func (c *Camera) Look(drag fmath.Vec2) {
	c.Orthographic = false
	eye := c.Eye()
	c.Orbit(drag.Scale(0.6))
	c.Pivot = c.Pivot.Add(eye.Sub(c.Eye()))
}

// Fly moves along the camera's own axes, in metres.
func (c *Camera) Fly(by fmath.Vec3) { c.Pivot = c.Pivot.Add(c.Rotation().Rotate(by)) }

// Pan keeps the pivot's plane under a drag, given as a fraction of the view's height.
func (c *Camera) Pan(drag fmath.Vec2) {
	c.Fly(fmath.V3(-drag.X, drag.Y, 0).Scale(2 * halfHeight * c.Distance))
}

// Zoom comes closer by notches of the wheel.
func (c *Camera) Zoom(notches float32) {
	c.Distance = fmath.Clamp(c.Distance*fmath.Exp(-0.15*notches), nearest, farthest)
}

// Focus fills the view with a box.
func (c *Camera) Focus(box fmath.AABB) {
	if radius := box.Size().Length() / 2; !box.Empty() && fmath.IsFinite(radius) {
		c.Pivot, c.Distance = box.Center(), fmath.Clamp(1.3*max(radius, 0.8)/halfHeight, nearest, farthest)
	}
}

// Face looks against an axis, without perspective.
func (c *Camera) Face(axis fmath.Vec3) {
	c.Yaw, c.Pitch, c.Orthographic = fmath.Atan2(axis.X, axis.Z), -axis.Y*steepest, true
}

// View is a camera on a viewport.
type View struct {
	paint.Camera
	// Size is in the units of the pointer.
	Size fmath.Vec2
}

// View returns the camera on a viewport of a size.
func (c Camera) View(size fmath.Vec2) View {
	v := View{Size: size.Max(fmath.V2(1, 1)), Camera: paint.Camera{
		Eye: c.Eye(), Rotation: c.Rotation(), Orthographic: c.Orthographic, HalfHeight: halfHeight,
		Near: fmath.Clamp(c.Distance/100, 0.01, 1), Far: max(2000, c.Distance*20),
	}}
	if c.Orthographic {
		v.HalfHeight *= c.Distance
	}
	return v
}

// Project returns where a point is in the viewport, and false if it is behind the camera.
func (v View) Project(point fmath.Vec3) (fmath.Vec2, bool) {
	local := v.Rotation.Inverse().Rotate(point.Sub(v.Eye))
	return v.Size.Scale(0.5).Add(fmath.V2(local.X, -local.Y).Scale(1 / v.MetresPerUnit(point))), -local.Z > v.Near
}

// MetresPerUnit is the length, at a point, of one unit of the viewport.
func (v View) MetresPerUnit(point fmath.Vec3) float32 {
	height := 2 * v.HalfHeight
	if !v.Orthographic {
		height *= max(point.Sub(v.Eye).Dot(v.Rotation.Rotate(fmath.Forward())), v.Near)
	}
	return height / v.Size.Y
}

// Ray is a half line, whose direction has a length of 1.
type Ray struct{ Origin, Direction fmath.Vec3 }

// Ray returns the ray through a place in the viewport.
func (v View) Ray(at fmath.Vec2) Ray {
	offset := at.Sub(v.Size.Scale(0.5)).Scale(2 * v.HalfHeight / v.Size.Y)
	across, forward := v.Rotation.Rotate(fmath.V3(offset.X, -offset.Y, 0)), v.Rotation.Rotate(fmath.Forward())
	if v.Orthographic {
		return Ray{v.Eye.Add(across), forward}
	}
	return Ray{v.Eye, forward.Add(across).Normalize()}
}

// toward is the direction in which the view sees a point.
func (v View) toward(point fmath.Vec3) fmath.Vec3 {
	if v.Orthographic {
		return v.Rotation.Rotate(fmath.Forward())
	}
	return point.Sub(v.Eye).Normalize()
}

// Plane returns where the ray meets a plane, and false if it runs along it or away from it.
func (r Ray) Plane(point, normal fmath.Vec3) (fmath.Vec3, bool) {
	slope := r.Direction.Dot(normal)
	distance := point.Sub(r.Origin).Dot(normal) / slope
	return r.Origin.Add(r.Direction.Scale(distance)), fmath.Abs(slope) > 0.01 && distance > 0
}
