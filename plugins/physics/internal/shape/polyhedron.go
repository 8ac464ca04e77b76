package shape

import (
	"slices"

	"rengine/engine/fmath"
)

// preference is how much more separation, in metres, an axis needs to displace a steadier one.
const preference = 1e-3

// A shape that is level with a face, and over its edge, meets nothing until it is touching.
// If it is round and its normal is nearlyLevel, it then takes the face's.
const touching, nearlyLevel = 1e-4, 0.998

// axis is a direction from a to b, and how far apart the two lie along it.
type axis struct {
	normal     vec
	separation float32
	// A face of a or of b gives the axis; or else neither does, and point is the one contact, on b.
	faceA, faceB *Face
	point        vec
}

// polyhedron finds the contact of any convex shape with one that has faces, in the same space.
// If b stands for a triangle, normals are kept to those that the surface around it allows.
func (s *Scratch) polyhedron(a, b *Convex, t *Triangle) (normal vec, gap float32) {
	best, found := axis{}, false
	if a.Round() {
		best, found = roundAxis(a, b)
	}
	if !found {
		best = s.separatingAxis(a, b)
	}
	if gap = best.separation - a.Radius; gap > s.margin {
		return normal, gap
	}
	seam := t != nil && s.margin > 0 && !t.allows(best.normal.Neg())
	if seam {
		const plausible = 0.05 // metres deeper than the true overlap
		face := faceAxis(b.Faces[:1], a.Points, fmath.MaxFloat)
		if face.separation < min(best.separation, a.Radius)-plausible {
			return normal, gap
		}
		best = axis{normal: t.normal.Neg(), faceB: &b.Faces[0]}
	}
	if t == nil && gap > -s.graze {
		if level := s.levelFace(b, a, best.normal.Neg()); level != nil && a.Round() && gap <= touching {
			if level.Normal.Dot(best.normal) < -nearlyLevel {
				best.normal = level.Normal.Neg()
			}
		} else if level != nil || s.levelFace(a, b, best.normal) != nil {
			return normal, 0
		}
	}
	switch {
	case best.faceB != nil:
		s.clip(b, best.faceB, a)
	case best.faceA != nil:
		s.clip(a, best.faceA, b)
	default:
		if face := mostAlong(b.Faces, best.normal.Neg()); a.kind == capsuleKind && face.Normal.Dot(best.normal) < -0.998 {
			if s.clip(b, face, a); len(s.points) == 2 && min(s.points[0].Separation, s.points[1].Separation) < gap+preference {
				return face.Normal.Neg(), gap
			}
			s.points = s.points[:0]
		}
		s.addPoint(best.point.Sub(best.normal.Scale(float32(gap/2))), gap)
	}
	if len(s.points) == 0 && gap < 0 && !seam { // the face was preferred to a pair of edges, but the overlap is beside it
		if edges := edgeAxis(a, b); edges.separation > -fmath.MaxFloat {
			s.addPoint(edges.point, gap)
		}
	}
	return best.normal, gap
}

// levelFace returns a face of owner whose plane other just reaches, though their contact has another normal.
func (s *Scratch) levelFace(owner, other *Convex, normal vec) (level *Face) {
	same := float32(0.5)
	if other.Round() {
		same = 1 - 1e-6
	}
	for i := range owner.Faces {
		face := &owner.Faces[i]
		if _, depth := farthest(other.Points, face.Normal.Neg()); fmath.Abs(depth+other.Radius+face.Offset) < s.graze {
			if face.Normal.Dot(normal) < same && level == nil {
				level = face
			}
		}
	}
	return level
}

// roundAxis gives the axis between the nearest points, unless a's core is inside b.
func roundAxis(a, b *Convex) (axis, bool) {
	offset, onB := distance(a.Points, vec{}, b.Points)
	length := offset.Length()
	return axis{normal: offset.Normalize(), separation: length, point: onB}, length > 1e-4
}

// separatingAxis tries the faces of both shapes and the pairs of their edges.
func (s *Scratch) separatingAxis(a, b *Convex) axis {
	enough := s.margin + a.Radius
	best := faceAxis(b.Faces, a.Points, enough)
	best.normal, best.faceA, best.faceB = best.normal.Neg(), nil, best.faceA
	if best.separation > enough {
		return best
	}
	if other := faceAxis(a.Faces, b.Points, enough); other.separation > best.separation+preference {
		if best = other; best.separation > enough {
			return best
		}
	}
	if other := edgeAxis(a, b); other.separation > best.separation+2*preference {
		return other
	}
	return best
}

// faceAxis returns the face that points lie farthest outside, or the first that they lie enough outside.
func faceAxis(faces []Face, points []vec, enough float32) axis {
	best := axis{separation: -fmath.MaxFloat}
	for i := 0; i < len(faces) && best.separation <= enough; i++ {
		face := &faces[i]
		if _, depth := farthest(points, face.Normal.Neg()); -depth-face.Offset > best.separation {
			best = axis{normal: face.Normal, separation: -depth - face.Offset, faceA: face}
		}
	}
	return best
}

func edgeAxis(a, b *Convex) axis {
	const parallel = 1e-4
	best := axis{separation: -fmath.MaxFloat}
	var facing [2 * MaxPoints]float32
	for k := range b.Edges {
		// Only an edge on a's outline, as seen along the other edge, can meet it.
		edgeB := &b.Edges[k]
		for i := range a.Faces {
			facing[i] = a.Faces[i].Normal.Dot(edgeB.along)
		}
		for i := range a.Edges {
			edgeA := &a.Edges[i]
			if facing[edgeA.faces[0]]*facing[edgeA.faces[1]] > 1e-6 {
				continue
			}
			normal := edgeA.along.Cross(edgeB.along)
			first, second := normal.Dot(edgeB.inward[0]), normal.Dot(edgeB.inward[1])
			if first*second <= 0 {
				continue
			}
			if normal = normal.Scale(sign(first)); normal.Dot(edgeA.inward[0]) > 0 || normal.Dot(edgeA.inward[1]) > 0 || normal.LengthSquared() < parallel {
				continue
			}
			normal = normal.Normalize()
			startA, startB := a.Points[edgeA.From], b.Points[edgeB.From]
			if separation := normal.Dot(startB.Sub(startA)); separation > best.separation {
				_, onB := nearestOnSegments(startA, a.Points[edgeA.To].Sub(startA), startB, b.Points[edgeB.To].Sub(startB))
				best = axis{normal: normal, separation: separation, point: onB}
			}
		}
	}
	return best
}

func mostAlong(faces []Face, direction vec) *Face {
	best, most := &faces[0], float32(-2)
	for i := range faces {
		if along := faces[i].Normal.Dot(direction); along > most {
			best, most = &faces[i], along
		}
	}
	return best
}

// facing returns the face that points most in a direction, among those at the corner that lies farthest that way.
func (c *Convex) facing(direction vec) *Face {
	corner, _ := farthest(c.Points, direction)
	best, most := &c.Faces[0], float32(-2)
	for i := range c.Faces {
		if along := c.Faces[i].Normal.Dot(direction); along > most && slices.Contains(c.Faces[i].Corners, uint8(corner)) {
			best, most = &c.Faces[i], along
		}
	}
	return best
}

// clip adds the points where the side of other that faces a face of owner lies over that face.
func (s *Scratch) clip(owner *Convex, face *Face, other *Convex) {
	s.polygon = s.polygon[:0]
	if other.Round() {
		s.polygon = append(s.polygon, other.Points...)
	} else {
		for _, corner := range other.facing(face.Normal.Neg()).Corners {
			s.polygon = append(s.polygon, other.Points[corner])
		}
	}
	from := owner.Points[face.Corners[len(face.Corners)-1]]
	for _, corner := range face.Corners {
		to := owner.Points[corner]
		s.cut(to.Sub(from).Cross(face.Normal), from)
		from = to
	}
	for _, p := range s.polygon {
		separation := face.Normal.Dot(p) - face.Offset - other.Radius
		s.addPoint(p.Sub(face.Normal.Scale(other.Radius+float32(separation/2))), separation)
	}
}

// cut removes the part of s.polygon that is outside a plane. The polygon may be a segment or a point.
func (s *Scratch) cut(outward, on vec) {
	if len(s.polygon) == 0 {
		return
	}
	kept, from := s.clipped[:0], s.polygon[len(s.polygon)-1]
	before := outward.Dot(from.Sub(on))
	for i, to := range s.polygon {
		after := outward.Dot(to.Sub(on))
		if (before < 0 && after > 0 || before > 0 && after < 0) && (i > 0 || len(s.polygon) > 2) {
			kept = append(kept, from.Lerp(to, before/(before-after)))
		}
		if after <= 0 {
			kept = append(kept, to)
		}
		from, before = to, after
	}
	s.polygon, s.clipped = kept, s.polygon
}

// flatten returns a triangle as a shape with one face.
func (s *Scratch) flatten(t *Triangle) *Convex {
	c := &s.flat
	if c.Faces == nil {
		*c = Convex{Faces: []Face{{Corners: []uint8{0, 1, 2}}}, Edges: make([]Edge, 3), kind: hullKind}
	}
	c.Points, c.Faces[0].Normal, c.Faces[0].Offset = t.Corners[:], t.normal, t.normal.Dot(t.Corners[0])
	for k := range uint8(3) {
		along := t.Corners[(k+1)%3].Sub(t.Corners[k]).Normalize()
		c.Edges[k] = Edge{From: k, To: (k + 1) % 3, along: along, inward: [2]vec{t.normal.Cross(along), t.normal.Cross(along)}}
	}
	return c
}

// allows reports whether the surface, and not just this triangle of it, can push in a direction.
func (t *Triangle) allows(direction vec) bool {
	const slack = 1e-4
	up := direction.Dot(t.normal)
	if up > 1-1e-6 {
		return true
	}
	corner, _ := farthest(t.Corners[:], direction)
	for _, k := range [...]int{corner, (corner + 2) % 3} {
		// Seen along each edge that it leans over, the direction must not pass the neighbour's normal.
		out := t.Corners[(k+1)%3].Sub(t.Corners[k]).Cross(t.normal).Normalize().Dot(direction)
		if out > slack && up < (t.folds[k]-slack)*fmath.V2(out, up).Length() {
			return false
		}
	}
	return true
}
