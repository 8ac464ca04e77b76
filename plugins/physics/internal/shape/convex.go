package shape

import "rengine/engine/fmath"

// MaxPoints is the most corners that a convex shape has.
const MaxPoints = 64

type kind uint8

const (
	sphereKind kind = iota
	capsuleKind
	boxKind
	hullKind
)

// Convex is everything within Radius of the hull of Points. A sphere has one point and a
// capsule two; the others have faces, and no radius.
type Convex struct {
	Points []vec
	Faces  []Face
	Edges  []Edge
	Radius float32
	kind   kind
	half   vec // of a box
}

// Face is a flat side: the points p with Normal·p = Offset. Its corners run anticlockwise from outside.
type Face struct {
	Normal  vec
	Offset  float32
	Corners []uint8
}

// Edge joins two points.
type Edge struct {
	From, To uint8
	faces    [2]uint8
	along    vec
	// inward leads from the edge into each of its faces. A direction that is against both is a normal of the edge.
	inward [2]vec
}

// NewSphere returns a sphere about the origin.
func NewSphere(radius float32) *Convex { return &Convex{Points: []vec{{}}, Radius: radius} }

// NewCapsule returns a capsule along Y, with this whole height.
func NewCapsule(radius, height float32) *Convex {
	c := &Convex{}
	c.setCapsule(radius, height)
	return c
}

func (c *Convex) setCapsule(radius, height float32) {
	const shortest = 1e-4
	if half := float32(height/2) - radius; half < shortest {
		*c = Convex{Points: append(c.Points[:0], vec{}), Edges: c.Edges[:0], Radius: radius}
	} else {
		*c = Convex{Points: append(c.Points[:0], vec{Y: -half}, vec{Y: half}), Edges: append(c.Edges[:0], Edge{To: 1, along: vec{Y: 1}}), Radius: radius, kind: capsuleKind}
	}
}

// NewBox returns a box about the origin, with this whole size.
func NewBox(size vec) *Convex {
	c := &Convex{kind: boxKind, half: size.Scale(0.5)}
	for i := range 8 {
		c.Points = append(c.Points, c.corner(i))
	}
	c.setFaces([][]uint8{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}})
	return c
}

func (c *Convex) corner(i int) vec {
	return c.half.Mul(fmath.V3(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1)))
}

// NewCylinder returns a prism along Y with enough sides to roll.
func NewCylinder(radius, height float32) *Convex {
	const sides = 24
	c := &Convex{kind: hullKind}
	faces := make([][]uint8, 2, sides+2)
	for i := range uint8(sides) {
		sin, cos := fmath.SinCos(float32(float32(i) * (fmath.Tau / sides)))
		top := fmath.V3(sin, 0.5, cos).Mul(fmath.V3(radius, height, radius))
		c.Points = append(c.Points, fmath.V3(top.X, -top.Y, top.Z), top)
		next := (i + 1) % sides
		faces[0], faces[1] = append(faces[0], 2*(sides-1-i)), append(faces[1], 2*i+1)
		faces = append(faces, []uint8{2 * i, 2 * next, 2*next + 1, 2*i + 1})
	}
	c.setFaces(faces)
	return c
}

// setFaces works out planes and edges from loops of corners.
func (c *Convex) setFaces(loops [][]uint8) {
	edges := map[[2]uint8]int{}
	for face, loop := range loops {
		var normal vec
		for i, first := 2, c.Points[loop[0]]; i < len(loop); i++ {
			normal = normal.Add(c.Points[loop[i-1]].Sub(first).Cross(c.Points[loop[i]].Sub(first)))
		}
		normal = normal.Normalize()
		_, offset := farthest(c.Points, normal)
		c.Faces = append(c.Faces, Face{normal, offset, loop})
		for i, from := range loop {
			to := loop[(i+1)%len(loop)]
			along := c.Points[to].Sub(c.Points[from]).Normalize()
			if at, twin := edges[[2]uint8{to, from}]; twin {
				c.Edges[at].inward[1], c.Edges[at].faces[1] = normal.Cross(along), uint8(face)
				continue
			}
			edges[[2]uint8{from, to}] = len(c.Edges)
			c.Edges = append(c.Edges, Edge{From: from, To: to, faces: [2]uint8{uint8(face), uint8(face)}, along: along, inward: [2]vec{normal.Cross(along)}})
		}
	}
}

// Round reports whether the shape is a sphere or a capsule.
func (c *Convex) Round() bool { return c.kind <= capsuleKind }

// farthest returns the first point that lies farthest in a direction, and how far.
func farthest(points []vec, direction vec) (index int, distance float32) {
	distance = -fmath.MaxFloat
	for i := range points {
		if d := points[i].Dot(direction); d > distance {
			index, distance = i, d
		}
	}
	return index, distance
}

func (c *Convex) bounds() fmath.AABB {
	box := fmath.EmptyAABB()
	for _, p := range c.Points {
		box = box.Include(p)
	}
	return box.Grow(c.Radius)
}

// place makes c a copy of from, carried out of a frame. It reuses c's memory.
func (c *Convex) place(from *Convex, f *Frame) {
	c.Points, c.Faces, c.Edges = c.Points[:0], c.Faces[:0], c.Edges[:0]
	c.Radius, c.kind = from.Radius, from.kind
	if c.kind == boxKind {
		c.kind = hullKind
	}
	for _, p := range from.Points {
		c.Points = append(c.Points, f.Point(p))
	}
	for i := range from.Faces {
		face := &from.Faces[i]
		normal := f.Direction(face.Normal)
		c.Faces = append(c.Faces, Face{normal, face.Offset + normal.Dot(f.Origin), face.Corners})
	}
	for i := range from.Edges {
		e := &from.Edges[i]
		c.Edges = append(c.Edges, Edge{e.From, e.To, e.faces, f.Direction(e.along), [2]vec{f.Direction(e.inward[0]), f.Direction(e.inward[1])}})
	}
}
