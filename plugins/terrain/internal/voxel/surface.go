package voxel

import (
	"math/bits"
	"sync"

	"rengine/engine/fmath"
)

// The surface is a net. Between the centres of each eight voxels that meet at a corner, if some are solid and
// some air, lies one knot: the mean of the places where the surface crosses from one to the next. Each face
// between a solid voxel and air is the quad of the four knots around it. A knot depends on its eight
// voxels and the four below them alone, so any two parts of the surface meet exactly, whoever asked for them.

// Knot is a vertex of the surface.
type Knot struct {
	// Position is in voxels.
	Position fmath.Vec3
	// Corner is the one that it stands for. Its voxels are those from Corner-(1,1,1) to Corner.
	Corner Point
}

// Quad is a face of the surface. Its knots run anticlockwise as seen from the air, and it folds between the first and the third.
type Quad struct {
	Knots [4]int32
	// Cell is the solid voxel whose face it is, and Side that face's place in Sides.
	Cell Cell
	Side int
}

// Net is a part of the surface. Its zero value is ready, and keeps its memory from use to use.
type Net struct {
	Knots []Knot
	Quads []Quad

	// The voxels and knots of the box in hand, with a rim of one, and of two below. A column lies together.
	low, size Point
	voxels    []Voxel
	solid     []uint64
	knots     []int32 // plus one
}

var spareNets = sync.Pool{New: func() any { return new(Net) }}

// BorrowNet gives a query, on any thread, memory to weave in until Return.
//
//rengine:allow frame whoever had it last, Weave starts from nothing
func BorrowNet() *Net { return spareNets.Get().(*Net) }

// Return ends the use of a borrowed net.
//
//rengine:allow state only its memory is used again: Weave starts from nothing
func (n *Net) Return() { spareNets.Put(n) }

// Weave makes the faces of the solid voxels in a box, which is at most 30 high.
func (n *Net) Weave(g *Grid, box Box) {
	n.Knots, n.Quads = n.Knots[:0], n.Quads[:0]
	if box = box.Clip(g.Box()); box.Empty() || !n.survey(g, Box{box.Min.Sub(Point{1, 2, 1}), box.Max.Add(Point{1, 1, 1})}) {
		return
	}
	inner := uint64(1)<<(n.size.Y-1) - 4
	for z := 1; z < n.size.Z-1; z++ {
		for x := 1; x < n.size.X-1; x++ {
			column := z*n.size.X + x
			own := n.solid[column]
			covers := [6]uint64{n.solid[column+1], n.solid[column-1], own >> 1, own << 1, n.solid[column+n.size.X], n.solid[column-n.size.X]}
			for side, cover := range covers {
				for open := own &^ cover & inner; open != 0; open &= open - 1 {
					n.addQuad(Point{x, bits.TrailingZeros64(open), z}, side)
				}
			}
		}
	}
}

// survey reads a box, and reports whether it has both solid and air.
func (n *Net) survey(g *Grid, box Box) bool {
	n.low, n.size, n.solid = box.Min, box.Max.Sub(box.Min), n.solid[:0]
	some, every := uint64(0), ^uint64(0)
	for z := box.Min.Z; z < box.Max.Z; z++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			mask := g.solidBits(Point{x, box.Min.Y, z}, n.size.Y)
			n.solid, some, every = append(n.solid, mask), some|mask, every&mask
		}
	}
	if some == 0 || bits.OnesCount64(every) == n.size.Y {
		return false
	}
	count := box.Count()
	if cap(n.voxels) < count {
		n.voxels, n.knots = make([]Voxel, count), make([]int32, count)
	}
	n.voxels, n.knots = n.voxels[:count], n.knots[:count]
	clear(n.knots)
	for column := range n.solid {
		g.ReadColumn(box.Min.Add(Point{column % n.size.X, 0, column / n.size.X}), n.voxels[column*n.size.Y:][:n.size.Y])
	}
	return true
}

func (n *Net) index(p Point) int { return (p.Z*n.size.X+p.X)*n.size.Y + p.Y }

// faceCorners has the corners of a voxel's face on each of Sides, anticlockwise from outside.
var faceCorners = [6][4]Point{
	{{1, 0, 0}, {1, 1, 0}, {1, 1, 1}, {1, 0, 1}}, {{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 0}},
	{{0, 1, 0}, {0, 1, 1}, {1, 1, 1}, {1, 1, 0}}, {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}},
	{{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}}, {{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}},
}

func (n *Net) addQuad(p Point, side int) {
	var k [4]int32
	for i := range k {
		k[i] = n.knot(p.Add(faceCorners[side][i]))
	}
	if n.Knots[k[1]].Position.DistanceSquared(n.Knots[k[3]].Position) < n.Knots[k[0]].Position.DistanceSquared(n.Knots[k[2]].Position) {
		k = [4]int32{k[1], k[2], k[3], k[0]} // the shorter diagonal follows a slope better
	}
	n.Quads = append(n.Quads, Quad{k, CellAt(p.Add(n.low), n.voxels[n.index(p)]), side})
}

func (n *Net) knot(corner Point) int32 {
	last := n.index(corner)
	if known := n.knots[last]; known != 0 {
		return known - 1
	}
	x, z := n.size.Y, n.size.X*n.size.Y
	v := n.voxels[last-x-z-2 : last+1]
	under := [8]Voxel{v[0], v[x], v[1], v[x+1], v[z], v[z+x], v[z+1], v[z+x+1]}
	around := [8]Voxel{v[1], v[x+1], v[2], v[x+2], v[z+1], v[z+x+1], v[z+2], v[z+x+2]}
	corner = corner.Add(n.low)
	n.Knots = append(n.Knots, Knot{knotAmong(&around, &under).Add(corner.Vec()), corner})
	n.knots[last] = int32(len(n.Knots))
	return int32(len(n.Knots) - 1)
}

// crossings has where the surface lies, in 256ths of the way from a solid voxel of some depth to
// air, given the greatest depth among that air's neighbours. So a gentle slope has no steps.
var crossings = func() (table [depthUnit][depthUnit]int16) {
	for own := Shallowest; own <= Deepest; own++ {
		for most := own; most <= Deepest; most++ {
			table[own][most] = int16(256 * own / (own + depthUnit - most))
		}
	}
	return table
}()

// knotAmong returns the knot of eight voxels, from the corner that they share. Bits 0, 1 and 2 of their places
// are X, Y and Z. Under has the voxel below each, since air knows its height best from the floor.
func knotAmong(around, under *[8]Voxel) fmath.Vec3 {
	var x, y, z, count int // in 256ths
	for i, v := range around {
		if v != Air {
			continue
		}
		alongX, alongY, alongZ := around[i^1].Depth(), around[i^2].Depth(), around[i^4].Depth()
		if alongX|alongY|alongZ == 0 {
			continue
		}
		most := max(alongX, alongY, alongZ, under[i].Depth())
		open := min(alongX, 1) + min(alongY, 1) + min(alongZ, 1)
		// Each crossing is at the air's centre, apart from on its own axis.
		from := func(depth int) int { return 128*open - 256*min(depth, 1) + int(crossings[depth][most]) }
		x, y, z, count = x+(i&1*2-1)*from(alongX), y+(i&2-1)*from(alongY), z+(i&4/2-1)*from(alongZ), count+open
	}
	return Point{x, y, z}.Vec().Scale(1 / float32(count*256))
}

// Vec returns the voxel's lowest corner.
func (p Point) Vec() fmath.Vec3 { return fmath.V3(float32(p.X), float32(p.Y), float32(p.Z)) }

// Center returns the voxel's middle.
func (p Point) Center() fmath.Vec3 { return p.Vec().Add(fmath.V3(0.5, 0.5, 0.5)) }

// PointAt returns the voxel that holds a place. One that is far off, or NaN, gives a voxel outside any grid.
func PointAt(v fmath.Vec3) Point { return Point{Floor(v.X), Floor(v.Y), Floor(v.Z)} }

// Floor rounds down, to within a million either way. NaN gives the lowest.
func Floor(x float32) int {
	const far = 1 << 20
	if !(x > -far) {
		return -far
	}
	i := int(min(max(x, -far), far))
	if float32(i) > x {
		i--
	}
	return i
}

// Near returns the voxels whose faces can touch a box. A face's knots stay within a voxel of its voxel's centre.
func Near(box fmath.AABB) Box {
	const reach = 0.501
	margin := fmath.V3(reach, reach, reach)
	return Box{PointAt(box.Min.Sub(margin)), PointAt(box.Max.Add(margin)).Add(Point{1, 1, 1})}
}

// Triangles calls visit with each triangle whose bounds overlap a box.
func (n *Net) Triangles(g *Grid, box fmath.AABB, visit func(a, b, c fmath.Vec3, v Voxel)) {
	const most = 30
	near := Near(box).Clip(g.Box())
	for z := near.Min.Z; z < near.Max.Z; z += most {
		for x := near.Min.X; x < near.Max.X; x += most {
			for y := near.Min.Y; y < near.Max.Y; y += most {
				n.Weave(g, Box{Point{x, y, z}, Point{x + most, y + most, z + most}}.Clip(near))
				for i := range n.Quads {
					q := &n.Quads[i]
					a, b, c, d := &n.Knots[q.Knots[0]].Position, &n.Knots[q.Knots[1]].Position, &n.Knots[q.Knots[2]].Position, &n.Knots[q.Knots[3]].Position
					if touches(&box, a, b, c) {
						visit(*a, *b, *c, q.Cell.Voxel())
					}
					if touches(&box, a, c, d) {
						visit(*a, *c, *d, q.Cell.Voxel())
					}
				}
			}
		}
	}
}

func touches(box *fmath.AABB, a, b, c *fmath.Vec3) bool {
	meets := func(low, high, a, b, c float32) bool {
		return (a >= low || b >= low || c >= low) && (a <= high || b <= high || c <= high)
	}
	return meets(box.Min.Y, box.Max.Y, a.Y, b.Y, c.Y) && meets(box.Min.X, box.Max.X, a.X, b.X, c.X) && meets(box.Min.Z, box.Max.Z, a.Z, b.Z, c.Z)
}
