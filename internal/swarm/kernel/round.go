package kernel

import "rengine/engine/fmath"

// nearest is the way from a shape to a point.
type nearest struct {
	Normal vec3
	Gap    float32
}

const apart = 1e9

func nearPoint(p, to vec3) nearest {
	away := p.Sub(to)
	distance := norm(away)
	if distance < 1e-6 {
		return nearest{Normal: vec3{Y: 1}}
	}
	return nearest{Normal: away.Scale(1 / distance), Gap: distance}
}

// nearBox takes a point in the box's own frame.
func nearBox(p, half vec3) nearest {
	out := p.Abs().Sub(half)
	if most(out.X, most(out.Y, out.Z)) > 1e-5 {
		return nearPoint(p, inBox(p, half))
	}
	if out.Y >= out.X && out.Y >= out.Z {
		return nearest{Normal: vec3{Y: sign(p.Y)}, Gap: out.Y}
	}
	if out.X >= out.Z {
		return nearest{Normal: vec3{X: sign(p.X)}, Gap: out.X}
	}
	return nearest{Normal: vec3{Z: sign(p.Z)}, Gap: out.Z}
}

// nearTriangle answers with the face's normal beside a seam, so that nothing trips over one.
func nearTriangle(p, a, b, c vec3, sharp uint32) nearest {
	face := unit(b.Sub(a).Cross(c.Sub(a)))
	height := p.Sub(a).Dot(face)
	if height < -1e-4 {
		return nearest{Gap: apart}
	}
	best := nearest{Gap: apart}
	for edge := uint32(0); edge < 3; edge++ {
		if b.Sub(a).Cross(p.Sub(a)).Dot(face) < -tiny {
			near := nearPoint(p, onSegment(a, b, p))
			if sharp>>edge&1 == 0 {
				near.Normal = face
			}
			if near.Gap < best.Gap {
				best = near
			}
		}
		first := a
		a = b
		b = c
		c = first
	}
	if best.Gap == apart {
		return nearest{Normal: face, Gap: fmath.Abs(height)}
	}
	return best
}

// sphereAgainst takes a part that is placed relative to the sphere's centre.
func sphereAgainst(radius float32, part *Part) manifold {
	var near nearest
	switch part.Kind {
	case Box:
		near = nearBox(conjugate(part.Rotation).Rotate(part.A.Neg()), part.B)
		near.Normal = part.Rotation.Rotate(near.Normal)
	case Triangle:
		near = nearTriangle(vec3{}, part.A, part.B, part.C, part.Sharp)
	default:
		near = nearPoint(vec3{}, onSegment(part.A, part.B, vec3{}))
	}
	return manifold{Normal: near.Normal, Used: 1, First: Point{Arm: near.Normal.Scale(-radius), Gap: near.Gap - part.Radius - radius}}
}

// boxAgainstCapsule works in the box's frame.
func boxAgainstCapsule(half, a, b vec3, radius float32) manifold {
	p := a
	if b.Sub(a).LengthSquared() > tiny {
		p = onSegment(a, b, vec3{})
		for round := 0; round < 4; round++ {
			p = onSegment(a, b, inBox(p, half))
		}
	}
	near := nearBox(p, half)
	return manifold{Normal: near.Normal.Neg(), Used: 1, First: Point{Arm: p.Sub(near.Normal.Scale(near.Gap)), Gap: near.Gap - radius}}
}
