package physics

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// partLike returns a part with the settings of a body, the key of one of its shapes, and no form.
func partLike(body *solver.Body, index int) kernel.Part {
	return kernel.Part{
		Friction: notTiny(min(body.Friction, swarm.MaxFactor)), Restitution: notTiny(body.Restitution), Layer: body.Layers, Mask: body.Mask,
		Key: swarm.PartKey(uint64(swarm.PartKey(body.Tag))<<16 + uint64(index)),
	}
}

// appendParts appends a shape, carried out of a frame, as parts like the given one. Of triangles it takes those near a box in the frame.
func appendParts(parts []kernel.Part, like kernel.Part, source *shape.Part, frame *shape.Frame, near fmath.AABB, scratch *shape.Scratch) []kernel.Part {
	if source.Convex != nil {
		return appendConvex(parts, like, source.Convex, frame)
	}
	triangles := scratch.Near(source.Source, near)
	for i := range triangles {
		t := &triangles[i]
		corners := [3]fmath.Vec3{frame.Point(t.Corners[0]), frame.Point(t.Corners[1]), frame.Point(t.Corners[2])}
		if !usable(corners) {
			continue
		}
		part := swarm.Triangle(like, corners)
		for edge := range corners {
			part.Sharp |= bitIf(t.Fold(edge) < swarm.SeamCosine, 1<<edge)
		}
		parts = append(parts, part)
	}
	return parts
}

// usable is false for a triangle with which the kernel's products could overflow or vanish.
func usable(t [3]fmath.Vec3) bool {
	const far = 2 * kernel.MaxDistance
	return within(t[0], far) && within(t[1], far) && within(t[2], far) && t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).LengthSquared() > 1e-14
}

func appendConvex(parts []kernel.Part, part kernel.Part, convex *shape.Convex, frame *shape.Frame) []kernel.Part {
	if convex.Round() {
		part.A, part.B, part.Radius = frame.Point(convex.Points[0]), frame.Point(convex.Points[len(convex.Points)-1]), convex.Radius
	} else if half, isBox := convex.Half(); isBox {
		part.Kind, part.A, part.B, part.Rotation = kernel.Box, frame.Origin, half, fmath.QuatLookAt(frame.Z.Neg(), frame.Y)
	} else {
		return swarm.AppendTriangles(parts, part, slices.DeleteFunc(convex.AppendTriangles(nil, frame), func(t [3]fmath.Vec3) bool { return !usable(t) }))
	}
	return append(parts, part)
}

// A motion is where a collider starts a tick, and how it moves in it.
type motion struct {
	position       fmath.Vec3
	rotation       fmath.Quat
	velocity, spin fmath.Vec3
}

// place appends parts in world space.
func (m motion) place(parts, local []kernel.Part) []kernel.Part {
	point := func(p fmath.Vec3) fmath.Vec3 { return m.rotation.Rotate(p).Add(m.position) }
	for _, part := range local {
		if part.A, part.C = point(part.A), point(part.C); part.Kind == kernel.Box {
			part.Rotation = m.rotation.Mul(part.Rotation).Normalize()
		} else {
			part.B = point(part.B)
		}
		if m.velocity != (fmath.Vec3{}) || m.spin != (fmath.Vec3{}) {
			part.Velocity, part.Spin, part.Moving = m.velocity.Sub(m.spin.Cross(m.position)), m.spin, 1
		}
		parts = append(parts, part)
	}
	return parts
}
