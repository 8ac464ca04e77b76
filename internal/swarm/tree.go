package swarm

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
)

// A Tree is parts with the boxes that find them. A nil Tree is empty.
type Tree struct {
	Parts  []kernel.Part
	Nodes  []kernel.Node
	digest uint64
}

// A leaf is a part, or a whole tree.
type leaf struct {
	low, high fmath.Vec3
	index     int
}

// HashParts identifies a list of parts.
func HashParts(parts []kernel.Part) uint64 { return xxh3.Hash(Bytes(parts)) }

// NewTree keeps parts, which must not change afterwards.
func NewTree(parts []kernel.Part) *Tree {
	if len(parts) == 0 {
		return nil
	}
	leaves := make([]leaf, len(parts))
	for i := range parts {
		leaves[i].low, leaves[i].high = sweep(&parts[i])
		leaves[i].index = i
	}
	t := &Tree{Parts: parts, Nodes: make([]kernel.Node, 0, 2*len(parts)-1), digest: HashParts(parts)}
	t.split(leaves, func(l leaf) {
		t.Nodes = append(t.Nodes, kernel.Node{Min: l.low, Max: l.high, Skip: uint32(len(t.Nodes) + 1), Part: uint32(l.index + 1)})
	})
	return t
}

// Join returns one tree of several, at the cost of copying them.
func Join(trees []*Tree) *Tree {
	var leaves []leaf
	var count int
	for i, tree := range trees {
		if tree != nil {
			leaves, count = append(leaves, leaf{tree.Nodes[0].Min, tree.Nodes[0].Max, i}), count+len(tree.Parts)
		}
	}
	if count == 0 {
		return nil
	}
	t := &Tree{Parts: make([]kernel.Part, 0, count), Nodes: make([]kernel.Node, 0, 2*count-1)}
	t.split(leaves, func(l leaf) {
		t.Parts, t.Nodes = trees[l.index].appendAt(len(t.Parts), len(t.Nodes), t.Parts, t.Nodes)
		t.digest = t.digest*0x9e3779b97f4a7c15 + trees[l.index].digest
	})
	return t
}

// sweep bounds a part throughout a tick.
func sweep(p *kernel.Part) (low, high fmath.Vec3) {
	low, high = p.A.Min(p.B), p.A.Max(p.B)
	switch p.Kind {
	case kernel.Triangle:
		low, high = low.Min(p.C), high.Max(p.C)
	case kernel.Box:
		extent := p.Rotation.Rotate(fmath.Vec3{X: p.B.X}).Abs().Add(p.Rotation.Rotate(fmath.Vec3{Y: p.B.Y}).Abs()).Add(p.Rotation.Rotate(fmath.Vec3{Z: p.B.Z}).Abs())
		low, high = p.A.Sub(extent), p.A.Add(extent)
	}
	travel := p.Velocity.Add(p.Spin.Cross(low.Lerp(high, 0.5))).Scale(kernel.TickTime)
	pad := p.Radius + kernel.Padding + float32(p.Spin.Length()*low.Distance(high)*(kernel.TickTime/2))
	return low.Min(low.Add(travel)).Sub(fmath.V3(pad, pad, pad)), high.Max(high.Add(travel)).Add(fmath.V3(pad, pad, pad))
}

// split appends the subtree of some leaves, halved along their longest side.
func (t *Tree) split(leaves []leaf, appendLeaf func(leaf)) {
	if len(leaves) == 1 {
		appendLeaf(leaves[0])
		return
	}
	at, node := len(t.Nodes), kernel.Node{Min: leaves[0].low, Max: leaves[0].high}
	for _, l := range leaves[1:] {
		node.Min, node.Max = node.Min.Min(l.low), node.Max.Max(l.high)
	}
	t.Nodes = append(t.Nodes, node)
	middle := func(l leaf) float32 { return l.low.Z + l.high.Z }
	if size := node.Max.Sub(node.Min); size.X >= size.Y && size.X >= size.Z {
		middle = func(l leaf) float32 { return l.low.X + l.high.X }
	} else if size.Y >= size.Z {
		middle = func(l leaf) float32 { return l.low.Y + l.high.Y }
	}
	slices.SortFunc(leaves, func(a, b leaf) int { return cmp.Or(cmp.Compare(middle(a), middle(b)), a.index-b.index) })
	t.split(leaves[:len(leaves)/2], appendLeaf)
	t.split(leaves[len(leaves)/2:], appendLeaf)
	t.Nodes[at].Skip = uint32(len(t.Nodes))
}

// PartCount returns the number of parts.
func (t *Tree) PartCount() int {
	if t == nil {
		return 0
	}
	return len(t.Parts)
}

// NodeCount returns the number of nodes.
func (t *Tree) NodeCount() int { return max(2*t.PartCount()-1, 0) }

// Hash identifies the parts.
func (t *Tree) Hash() uint64 {
	if t == nil {
		return 0
	}
	return t.digest
}

// AppendAfter appends the tree as it is stored when it follows another.
func (t *Tree) AppendAfter(other *Tree, parts []kernel.Part, nodes []kernel.Node) ([]kernel.Part, []kernel.Node) {
	if t == nil {
		return parts, nodes
	}
	return t.appendAt(other.PartCount(), other.NodeCount(), parts, nodes)
}

func (t *Tree) appendAt(firstPart, firstNode int, parts []kernel.Part, nodes []kernel.Node) ([]kernel.Part, []kernel.Node) {
	for _, node := range t.Nodes {
		node.Skip += uint32(firstNode)
		if node.Part != 0 {
			node.Part += uint32(firstPart)
		}
		nodes = append(nodes, node)
	}
	return append(parts, t.Parts...), nodes
}

// seamCosine is that of the sharpest fold, about 15 degrees, that still counts as one surface.
const seamCosine = 0.966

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
	like.Kind, like.Radius = kernel.Triangle, 0
	for _, t := range triangles {
		n, ok := normal(t)
		if !ok {
			continue
		}
		like.A, like.B, like.C, like.Sharp = t[0], t[1], t[2], 0
		for edge := range 3 {
			from, to := t[edge], t[(edge+1)%3]
			other, shared := normals[[2]fmath.Vec3{to, from}]
			if !shared || other.Dot(n) < seamCosine && n.Cross(other).Dot(to.Sub(from)) >= 0 {
				like.Sharp |= 1 << edge
			}
		}
		parts = append(parts, like)
		like.Key = PartKey(uint64(like.Key))
	}
	return parts
}

// PartKey makes a Key from a number. It is never that of a body.
func PartKey(seed uint64) uint32 { return uint32((seed+1)*0x9e3779b97f4a7c15>>32) | 1<<31 }
