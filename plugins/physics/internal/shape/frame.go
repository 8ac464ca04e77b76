// Package shape is the geometry of physics: convex shapes and meshes, their mass,
// the contacts between them, and casts against them. It knows nothing of bodies or time.
//
//rengine:simulation
package shape

import "rengine/engine/fmath"

type vec = fmath.Vec3

// Frame is a rigid placement: where its axes point, and where its origin is.
type Frame struct{ X, Y, Z, Origin vec }

// NewFrame returns the frame at a position, with a rotation of length 1.
func NewFrame(position vec, rotation fmath.Quat) (f Frame) {
	f.Orient(rotation)
	f.Origin = position
	return f
}

// Orient sets the frame's axes.
func (f *Frame) Orient(q fmath.Quat) {
	x2, y2, z2 := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float32(q.X*x2), float32(q.Y*y2), float32(q.Z*z2)
	xy, xz, yz := float32(q.X*y2), float32(q.X*z2), float32(q.Y*z2)
	wx, wy, wz := float32(q.W*x2), float32(q.W*y2), float32(q.W*z2)
	f.X, f.Y, f.Z = fmath.V3(1-(yy+zz), xy+wz, xz-wy), fmath.V3(xy-wz, 1-(xx+zz), yz+wx), fmath.V3(xz+wy, yz-wx, 1-(xx+yy))
}

// Direction carries a direction out of the frame.
func (f *Frame) Direction(v vec) vec {
	return f.X.Scale(v.X).Add(f.Y.Scale(v.Y)).Add(f.Z.Scale(v.Z))
}

// Point carries a point out of the frame.
func (f *Frame) Point(p vec) vec {
	return f.X.Scale(p.X).Add(f.Y.Scale(p.Y)).Add(f.Z.Scale(p.Z)).Add(f.Origin)
}

// LocalDirection carries a direction into the frame.
func (f *Frame) LocalDirection(v vec) vec { return vec{X: f.X.Dot(v), Y: f.Y.Dot(v), Z: f.Z.Dot(v)} }

// LocalPoint carries a point into the frame.
func (f *Frame) LocalPoint(p vec) vec { return f.LocalDirection(p.Sub(f.Origin)) }

// Outer carries a frame out of the frame.
func (f *Frame) Outer(o *Frame) Frame {
	return Frame{f.Direction(o.X), f.Direction(o.Y), f.Direction(o.Z), f.Point(o.Origin)}
}

// Local carries a frame into the frame.
func (f *Frame) Local(o *Frame) Frame {
	return Frame{f.LocalDirection(o.X), f.LocalDirection(o.Y), f.LocalDirection(o.Z), f.LocalPoint(o.Origin)}
}

// Bounds carries a box out of the frame, and returns the box around it.
func (f *Frame) Bounds(box fmath.AABB) fmath.AABB {
	center, half := f.Point(box.Center()), box.Max.Sub(box.Min).Scale(0.5)
	reach := f.X.Abs().Scale(half.X).Add(f.Y.Abs().Scale(half.Y)).Add(f.Z.Abs().Scale(half.Z))
	return fmath.AABB{Min: center.Sub(reach), Max: center.Add(reach)}
}

// Perpendicular returns a unit vector at right angles to a unit vector.
func Perpendicular(n vec) vec {
	if fmath.Abs(n.X) > 0.6 {
		return fmath.V3(n.Y, -n.X, 0).Normalize()
	}
	return fmath.V3(0, n.Z, -n.Y).Normalize()
}

// LocalBounds returns a box in the frame's own space, around one that is outside it.
func (f *Frame) LocalBounds(box fmath.AABB) fmath.AABB {
	center, half := f.LocalPoint(box.Center()), box.Size().Scale(0.5)
	half = fmath.V3(f.X.Abs().Dot(half), f.Y.Abs().Dot(half), f.Z.Abs().Dot(half))
	return fmath.AABB{Min: center.Sub(half), Max: center.Add(half)}
}
