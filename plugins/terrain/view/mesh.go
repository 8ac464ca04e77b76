package view

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// A source is what meshes are made from. Nothing in it changes, so any thread may read it.
type source struct {
	*style
	grid, base *voxel.Grid
	// offset is where the grid lies in the base, and origin where it lies in the mesh, in metres.
	offset voxel.Point
	origin fmath.Vec3
	// broken gives all faces the facets of rubble.
	broken bool
}

// influence is the farthest, in voxels, that one voxel can change the mesh of another.
const influence = 7

// A loom is one thread's memory for making meshes.
type loom struct {
	net   voxel.Net
	knots []knot
	// For the weave in hand.
	*source
	mesh *asset.Mesh
}

// A knot gathers the faces around one of the net's. The faces of other chunks count too, so both sides of a seam agree.
type knot struct {
	corner
	// shares are how much of it each paint covers, and paint is the one that covers most.
	shares [4]share
	paint  paint
	// vertex is its place in the mesh, plus one.
	vertex uint32
}

type share struct {
	paint  paint
	weight float32
}

// A corner is a vertex without its paint.
type corner struct{ position, normal, shade fmath.Vec3 }

func (c corner) toward(o corner, t float32) corner {
	return corner{c.position.Lerp(o.position, t), c.normal.Lerp(o.normal, t).Normalize(), c.shade.Lerp(o.shade, t)}
}

// weave appends the faces of a box of voxels, at most 28 high, to a mesh.
func (l *loom) weave(s *source, box voxel.Box, mesh *asset.Mesh) {
	l.source, l.mesh = s, mesh
	l.net.Weave(s.grid, box.Grow(1))
	underside := l.gather()
	// Most of a map's underside is level and out of sight, but a cut-away needs something there to look in on.
	size := box.Max.Sub(box.Min)
	plain := underside == (size.X+2)*(size.Z+2)
	if plain {
		l.addUnderside(box)
	}
	for i := range l.net.Quads {
		if q := &l.net.Quads[i]; box.Contains(q.Cell.Point()) && (!plain || !isUnderside(q)) {
			a, b, c, d := l.finish(q.Knots[0]), l.finish(q.Knots[1]), l.finish(q.Knots[2]), l.finish(q.Knots[3])
			l.addTriangle(a, b, c)
			l.addTriangle(a, c, d)
		}
	}
}

func isUnderside(q *voxel.Quad) bool { return voxel.Sides[q.Side].Y < 0 && q.Cell.Point().Y == 0 }

func (l *loom) addUnderside(box voxel.Box) {
	var corners []corner
	v := l.grid.At(box.Min)
	for _, p := range [4]voxel.Point{box.Min, {X: box.Max.X, Z: box.Min.Z}, {X: box.Max.X, Z: box.Max.Z}, {X: box.Min.X, Z: box.Max.Z}} {
		corners = append(corners, corner{fmath.V3(float32(p.X), 0.5-v.Reach(), float32(p.Z)), fmath.V3(0, -1, 0), shade(1)})
	}
	l.addPolygon(paintOf(v), corners...)
}

// gather gives each knot its normal and its shares. It returns the number of faces on the map's underside.
func (l *loom) gather() (underside int) {
	l.knots = append(l.knots[:0], make([]knot, len(l.net.Knots))...)
	for i := range l.net.Quads {
		q := &l.net.Quads[i]
		at := func(i int) fmath.Vec3 { return l.net.Knots[q.Knots[i]].Position }
		normal := at(2).Sub(at(0)).Cross(at(3).Sub(at(1)))
		for _, k := range q.Knots {
			l.knots[k].normal = l.knots[k].normal.Add(normal)
		}
		if isUnderside(q) {
			underside++
		}
	}
	for i := range l.knots {
		if l.knots[i].normal = l.knots[i].normal.Normalize(); l.knots[i].normal == (fmath.Vec3{}) {
			l.knots[i].normal = fmath.Up()
		}
	}
	for i := range l.net.Quads {
		q := &l.net.Quads[i]
		v, p := q.Cell.Voxel(), q.Cell.Point().Add(l.offset)
		// Only the map's own surface has grown over, so that what is dug or built shows.
		grown := v < voxel.Scar && l.materials[v.Material()-1].TopColor.A > 0 && l.base.Solid(p) && !l.base.Solid(p.Add(voxel.Point{Y: 1}))
		for _, number := range q.Knots {
			k, top := &l.knots[number], float32(0)
			if grown {
				top = fmath.Clamp(0.5+2.5*(k.normal.Y-0.72), 0, 1)
			}
			k.cover(paintOf(v), 1-top)
			k.cover(paintOf(v)|topPaint, top)
		}
	}
	return underside
}

func (k *knot) cover(p paint, weight float32) {
	for i := 0; i < len(k.shares) && weight > 0; i++ {
		if s := &k.shares[i]; s.paint == p || s.paint == 0 {
			s.paint, s.weight = p, s.weight+weight
			return
		}
	}
}

func (k *knot) weightOf(p paint) float32 {
	for _, s := range k.shares {
		if s.paint == p {
			return s.weight
		}
	}
	return 0
}

// finish does the dear part of a knot, which only those in the mesh need.
func (l *loom) finish(number int32) *knot {
	k := &l.knots[number]
	if k.paint != 0 {
		return k
	}
	best := k.shares[0]
	for _, s := range k.shares[1:] {
		if s.weight > best.weight || s.weight == best.weight && s.paint > best.paint {
			best = s
		}
	}
	k.paint, k.position = best.paint, l.net.Knots[number].Position
	k.shade = shade(openness(l.grid, k.position, k.normal))
	return k
}

// addTriangle cuts a triangle where its paints meet, so that borders are sharp, and smoother than the voxels.
func (l *loom) addTriangle(a, b, c *knot) {
	switch {
	case a.paint == b.paint && b.paint == c.paint:
		for _, k := range [3]*knot{a, b, c} {
			if k.vertex == 0 {
				k.vertex = l.addVertex(k.paint, k.corner) + 1
			}
			l.mesh.Indices = append(l.mesh.Indices, k.vertex-1)
		}
	case a.paint == b.paint:
		l.addTriangle(c, a, b)
	case a.paint == c.paint:
		l.addTriangle(b, c, a)
	case b.paint == c.paint:
		ab, ca := border(a, b), border(c, a)
		l.addPolygon(a.paint, a.corner, ab, ca)
		l.addPolygon(b.paint, ab, b.corner, c.corner, ca)
	default:
		ab, bc, ca := border(a, b), border(b, c), border(c, a)
		l.addPolygon(a.paint, a.corner, ab, bc, ca)
		l.addPolygon(b.paint, b.corner, bc, ab)
		l.addPolygon(c.paint, c.corner, ca, bc)
	}
}

// border returns where on an edge one paint gives way to the other. It is the same from either end, so that no crack opens.
func border(a, b *knot) corner {
	if a.paint > b.paint {
		a, b = b, a
	}
	lead, lag := a.weightOf(a.paint)-a.weightOf(b.paint), b.weightOf(b.paint)-b.weightOf(a.paint)
	return a.toward(b.corner, (lead+0.05)/(lead+lag+0.1))
}

func (l *loom) addPolygon(p paint, corners ...corner) {
	first := l.addVertex(p, corners[0])
	for i, c := range corners[1:] {
		if last := l.addVertex(p, c); i > 0 {
			l.mesh.Indices = append(l.mesh.Indices, first, last-1, last)
		}
	}
}

func (l *loom) addVertex(p paint, c corner) uint32 {
	color, m := l.color(p), l.mesh
	if l.broken && color.W == 0 {
		color.W = -1
	}
	m.Positions, m.Normals = append(m.Positions, c.position.Scale(l.voxelSize).Add(l.origin)), append(m.Normals, c.normal)
	m.Colors = append(m.Colors, color.XYZ().Mul(c.shade).Vec4(color.W))
	return uint32(len(m.Positions) - 1)
}

// lumpMesh returns the mesh of some cells, about a centre.
func lumpMesh(s source, lump voxel.Lump, l *loom, editor *voxel.Editor) *asset.Mesh {
	var box voxel.Box
	for _, c := range lump.Cells {
		box = box.Include(c.Point())
	}
	s.offset, s.broken = box.Min.Sub(voxel.Point{Y: 1}), true // above the bottom, which is not the map's underside
	s.grid, s.origin = voxel.NewGrid(box.Max.Sub(s.offset)), s.offset.Vec().Sub(lump.Center).Scale(s.voxelSize)
	editor.Begin(s.grid)
	for _, c := range lump.Cells {
		if v := c.Voxel(); v.Valid(len(s.materials)) && v != voxel.Air {
			editor.Set(c.Point().Sub(s.offset), v.WithDepth(min(v.Depth(), voxel.Half)))
		}
	}
	editor.Commit()
	mesh := new(asset.Mesh)
	for number := range s.grid.Len() {
		l.weave(&s, s.grid.ChunkBox(number), mesh)
	}
	return mesh
}
