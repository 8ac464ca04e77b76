package swarm

import (
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
)

// A Tree is parts with the boxes that find them.
type Tree struct {
	Parts []kernel.Part
	Nodes []kernel.Node
}

// A leaf is a part, or a whole tree.
type leaf struct {
	box   fmath.AABB
	index uint32
}

// A Builder is the memory that one thread needs to make trees.
type Builder struct {
	leaves []leaf
	order  []uint64
}

// HashParts identifies a list of parts.
func HashParts(parts []kernel.Part) uint64 { return xxh3.Hash(Bytes(parts)) }

// Build gives a tree the nodes for its parts. They find the parts in an order that depends on their keys, not their places.
func (b *Builder) Build(t *Tree) {
	b.leaves, b.order, t.Nodes = b.leaves[:0], b.order[:0], slices.Grow(t.Nodes[:0], 2*len(t.Parts))
	for i := range t.Parts {
		b.order = append(b.order, uint64(t.Parts[i].Key)<<32|uint64(i))
	}
	slices.Sort(b.order)
	for _, entry := range b.order {
		b.leaves = append(b.leaves, leaf{BoundsOf(&t.Parts[uint32(entry)]), uint32(entry)})
	}
	t.split(b.leaves, func(l leaf) {
		t.Nodes = append(t.Nodes, kernel.Node{Min: l.box.Min, Max: l.box.Max, Skip: uint32(len(t.Nodes) + 1), Part: l.index + 1})
	})
}

// Join makes one tree of copies of several.
func (b *Builder) Join(t *Tree, trees []*Tree) {
	b.leaves, t.Parts, t.Nodes = b.leaves[:0], t.Parts[:0], t.Nodes[:0]
	for i, tree := range trees {
		if len(tree.Nodes) > 0 {
			b.leaves = append(b.leaves, leaf{box: tree.Bounds(), index: uint32(i)})
		}
	}
	t.split(b.leaves, func(l leaf) {
		firstPart, firstNode := uint32(len(t.Parts)), uint32(len(t.Nodes))
		for _, node := range trees[l.index].Nodes {
			if node.Skip += firstNode; node.Part != 0 {
				node.Part += firstPart
			}
			t.Nodes = append(t.Nodes, node)
		}
		t.Parts = append(t.Parts, trees[l.index].Parts...)
	})
}

// Bounds returns the box around a tree's parts throughout a tick.
func (t *Tree) Bounds() fmath.AABB {
	if len(t.Nodes) == 0 {
		return fmath.EmptyAABB()
	}
	return fmath.AABB{Min: t.Nodes[0].Min, Max: t.Nodes[0].Max}
}

// BoundsOf bounds a part throughout a tick.
func BoundsOf(p *kernel.Part) fmath.AABB {
	low, high := p.A.Min(p.B), p.A.Max(p.B)
	switch p.Kind {
	case kernel.Triangle:
		low, high = low.Min(p.C), high.Max(p.C)
	case kernel.Box:
		extent := p.Rotation.Rotate(fmath.Vec3{X: p.B.X}).Abs().Add(p.Rotation.Rotate(fmath.Vec3{Y: p.B.Y}).Abs()).Add(p.Rotation.Rotate(fmath.Vec3{Z: p.B.Z}).Abs())
		low, high = p.A.Sub(extent), p.A.Add(extent)
	}
	if p.Moving == 0 {
		return fmath.AABB{Min: low, Max: high}.Grow(p.Radius + kernel.Padding)
	}
	travel := p.Velocity.Add(p.Spin.Cross(low.Lerp(high, 0.5))).Scale(kernel.TickTime)
	pad := p.Radius + kernel.Padding + float32(p.Spin.Length()*low.Distance(high)*(kernel.TickTime/2))
	return fmath.AABB{Min: low.Min(low.Add(travel)), Max: high.Max(high.Add(travel))}.Grow(pad)
}

// split appends the subtree of some leaves.
func (t *Tree) split(leaves []leaf, appendLeaf func(leaf)) {
	if len(leaves) <= 1 {
		for _, l := range leaves {
			appendLeaf(l)
		}
		return
	}
	at, count := len(t.Nodes), partition(leaves)
	t.Nodes = append(t.Nodes, kernel.Node{})
	t.split(leaves[:count], appendLeaf)
	second := len(t.Nodes)
	t.split(leaves[count:], appendLeaf)
	a, b := &t.Nodes[at+1], &t.Nodes[second]
	t.Nodes[at] = kernel.Node{Min: a.Min.Min(b.Min), Max: a.Max.Max(b.Max), Skip: uint32(len(t.Nodes))}
}

// partition parts leaves at the middle of the way that they spread most, and returns how many come first.
func partition(leaves []leaf) (count int) {
	const samples = 12
	spread := fmath.EmptyAABB()
	for i := 0; i < len(leaves); i += len(leaves)/samples + 1 {
		spread = spread.Include(leaves[i].box.Min.Add(leaves[i].box.Max))
	}
	axis := fmath.V3(0, 0, 1)
	if size := spread.Size(); size.X >= size.Y && size.X >= size.Z {
		axis = fmath.V3(1, 0, 0)
	} else if size.Y >= size.Z {
		axis = fmath.V3(0, 1, 0)
	}
	middle := spread.Center().Dot(axis)
	for i := range leaves {
		if leaves[i].box.Min.Add(leaves[i].box.Max).Dot(axis) < middle {
			leaves[i], leaves[count] = leaves[count], leaves[i]
			count++
		}
	}
	if count == 0 || count == len(leaves) {
		return len(leaves) / 2
	}
	return count
}

// SeamCosine is that of the sharpest fold, about 15 degrees, that still counts as one surface.
const SeamCosine = 0.966

// AppendTriangles appends a surface as parts like the given one, and marks the edges
// that stand out from it. It leaves out triangles with no area, which stop nothing.
func AppendTriangles(parts []kernel.Part, like kernel.Part, triangles [][3]fmath.Vec3) []kernel.Part {
	normals := make(map[[2]fmath.Vec3]fmath.Vec3, 3*len(triangles))
	normal := func(t [3]fmath.Vec3) (fmath.Vec3, bool) {
		area := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
		return area.Normalize(), area.LengthSquared() > 1e-14
	}
	for _, t := range triangles {
		if n, ok := normal(t); ok {
			normals[[2]fmath.Vec3{t[0], t[1]}], normals[[2]fmath.Vec3{t[1], t[2]}], normals[[2]fmath.Vec3{t[2], t[0]}] = n, n, n
		}
	}
	for _, t := range triangles {
		n, ok := normal(t)
		if !ok {
			continue
		}
		part := Triangle(like, t)
		for edge := range 3 {
			from, to := t[edge], t[(edge+1)%3]
			other, shared := normals[[2]fmath.Vec3{to, from}]
			if !shared || other.Dot(n) < SeamCosine && n.Cross(other).Dot(to.Sub(from)) >= 0 {
				part.Sharp |= 1 << edge
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// Triangle returns a triangle with no sharp edge, like the given part. Its key comes from its corners, so it outlasts changes around it.
func Triangle(like kernel.Part, corners [3]fmath.Vec3) kernel.Part {
	like.Kind, like.A, like.B, like.C = kernel.Triangle, corners[0], corners[1], corners[2]
	like.Key = PartKey(xxh3.Hash(Bytes(corners[:])) + uint64(like.Key))
	return like
}

// PartKey makes a Key from a number. It is never that of a body.
func PartKey(seed uint64) uint32 { return uint32((seed+1)*0x9e3779b97f4a7c15>>32) | 1<<31 }
