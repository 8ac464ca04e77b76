package physics

import (
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/plugins/physics/internal/shape"
)

// partsOf returns a geometry as parts like the given one, in its own space.
func partsOf(geometry *shape.Geometry, like kernel.Part) (parts []kernel.Part) {
	for i := range geometry.Parts {
		source, part := &geometry.Parts[i], like
		part.Key = swarm.PartKey(uint64(like.Key)<<16 + uint64(i))
		frame, convex := &source.Frame, source.Convex
		if convex != nil && convex.Round() {
			part.A, part.B, part.Radius = frame.Point(convex.Points[0]), frame.Point(convex.Points[len(convex.Points)-1]), convex.Radius
			parts = append(parts, part)
		} else if half, isBox := halfOf(convex); isBox {
			part.Kind, part.A, part.B, part.Rotation = kernel.Box, frame.Origin, half, fmath.QuatLookAt(frame.Z.Neg(), frame.Y)
			parts = append(parts, part)
		} else {
			var triangles [][3]fmath.Vec3
			for _, t := range wholeOf(source) {
				if within(t[0], kernel.MaxDistance) && within(t[1], kernel.MaxDistance) && within(t[2], kernel.MaxDistance) {
					triangles = append(triangles, [3]fmath.Vec3{frame.Point(t[0]), frame.Point(t[1]), frame.Point(t[2])})
				}
			}
			parts = swarm.AppendTriangles(parts, part, triangles)
		}
	}
	return parts
}

func wholeOf(part *shape.Part) (corners [][3]fmath.Vec3) {
	if frame := shape.NewFrame(fmath.Vec3{}, fmath.QuatIdentity()); part.Convex != nil {
		return part.Convex.AppendTriangles(nil, &frame)
	}
	for _, t := range new(shape.Scratch).Near(part.Source, part.Source.Bounds()) {
		corners = append(corners, t.Corners)
	}
	return corners
}

func halfOf(convex *shape.Convex) (fmath.Vec3, bool) {
	if convex == nil {
		return fmath.Vec3{}, false
	}
	return convex.Half()
}

// A motion is where a collider starts a tick, and how it moves in it.
type motion struct {
	position       fmath.Vec3
	rotation       fmath.Quat
	velocity, spin fmath.Vec3
}

// place returns parts in world space.
func (m motion) place(local []kernel.Part) []kernel.Part {
	parts := make([]kernel.Part, len(local))
	point := func(p fmath.Vec3) fmath.Vec3 { return m.rotation.Rotate(p).Add(m.position) }
	for i, part := range local {
		if part.A, part.C = point(part.A), point(part.C); part.Kind == kernel.Box {
			part.Rotation = m.rotation.Mul(part.Rotation).Normalize()
		} else {
			part.B = point(part.B)
		}
		if m.velocity != (fmath.Vec3{}) || m.spin != (fmath.Vec3{}) {
			part.Velocity, part.Spin, part.Moving = m.velocity.Sub(m.spin.Cross(m.position)), m.spin, 1
		}
		parts[i] = part
	}
	return parts
}
