package shape

import (
	"math"
	"math/bits"
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/tree"
)

// Triangle is solid from the side where its corners run anticlockwise.
type Triangle struct {
	Corners [3]vec
	normal  vec
	// folds holds, for the edge from each corner, the cosine of the angle through which the surface
	// falls away there: 1 if it goes on level or rises, and -1 if it ends. Contact normals stay
	// within that angle, so that nothing catches on a seam.
	folds [3]float32
}

// Source is a *Mesh or a *Surface. Any number of threads may use one at once.
type Source interface {
	Bounds() fmath.AABB
	// near appends the triangles that may overlap a box to s.triangles.
	near(box fmath.AABB, s *Scratch)
}

// Mesh is a fixed set of triangles.
type Mesh struct {
	triangles []Triangle
	tree      tree.Tree
	bounds    fmath.AABB
}

// NewMesh returns a mesh of the triangles that have an area, or nil if none has.
// Corners at the same place are joined, whatever their indices were.
func NewMesh(corners [][3]vec) *Mesh {
	m := &Mesh{triangles: appendTriangles(nil, corners), bounds: fmath.EmptyAABB()}
	if len(m.triangles) == 0 {
		return nil
	}
	findFolds(m.triangles, nil)
	bounds := func(id int32) fmath.AABB { return m.triangles[id].Bounds() }
	for id := range int32(len(m.triangles)) {
		m.tree.Set(id, bounds(id))
		m.bounds = m.bounds.Union(bounds(id))
	}
	m.tree.Tidy(bounds)
	return m
}

func appendTriangles(triangles []Triangle, corners [][3]vec) []Triangle {
	for _, c := range corners {
		normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
		if area := normal.Length(); area > 1e-10 && fmath.IsFinite(area) {
			triangles = append(triangles, Triangle{c, normal.Normalize(), [3]float32{-1, -1, -1}})
		}
	}
	return triangles
}

// findFolds pairs up the edges in a hash table, whose memory it reuses and returns.
func findFolds(triangles []Triangle, table []int32) []int32 {
	order := bits.Len(uint(4 * len(triangles)))
	table = append(table[:0], make([]int32, 1<<order)...) // each is an edge's index plus one
	for i := range triangles {
		t := &triangles[i]
		hashes := [3]uint64{hashCorner(t.Corners[0]), hashCorner(t.Corners[1]), hashCorner(t.Corners[2])}
		for k, from := range t.Corners {
			to, at := t.Corners[(k+1)%3], (hashes[k]+hashes[(k+1)%3])>>(64-order)
			for ; table[at] != 0; at = (at + 1) & (1<<order - 1) {
				other, edge := &triangles[(table[at]-1)/3], (table[at]-1)%3
				start, end := other.Corners[edge], other.Corners[(edge+1)%3]
				if start == to && end == from {
					t.folds[k] = t.foldTo(other, to.Sub(from))
					other.folds[edge] = t.folds[k]
				} else if start == from && end == to {
					break // so that a heap of copies makes no long run
				}
			}
			table[at] = int32(3*i + k + 1)
		}
	}
	return table
}

func hashCorner(v vec) uint64 {
	const mix = 0x9e3779b97f4a7c15
	word := func(x float32) uint64 {
		if x == 0 { // of either sign
			return 0
		}
		return uint64(math.Float32bits(x))
	}
	hash := (word(v.X)<<32 | word(v.Z)) * mix
	hash = (hash ^ hash>>32 ^ word(v.Y)) * mix
	return (hash ^ hash>>29) * mix
}

func (t *Triangle) foldTo(other *Triangle, edge vec) float32 {
	if cos := t.normal.Dot(other.normal); edge.Cross(t.normal).Dot(other.normal) > 0 || cos < -0.999 {
		return cos
	}
	return 1
}

// Bounds returns the box around the mesh.
func (m *Mesh) Bounds() fmath.AABB { return m.bounds }

func (m *Mesh) near(box fmath.AABB, s *Scratch) {
	s.found = m.tree.Search(&box, s.found[:0])
	slices.Sort(s.found)
	for _, id := range s.found {
		s.triangles = append(s.triangles, m.triangles[id])
	}
}

// Surface is triangles that are made when they are asked for, and may change.
type Surface struct {
	Box fmath.AABB
	// Triangles appends those that may overlap a box.
	Triangles func(box fmath.AABB, into [][3]vec) [][3]vec
}

// Bounds returns a box that the surface never leaves.
func (f *Surface) Bounds() fmath.AABB { return f.Box }

func (f *Surface) near(box fmath.AABB, s *Scratch) {
	s.corners = f.Triangles(box, s.corners[:0])
	s.triangles = appendTriangles(s.triangles, s.corners)
	s.edges = findFolds(s.triangles, s.edges)
}

// Near returns the triangles of a source that may overlap a box. They last until s is next used.
func (s *Scratch) Near(source Source, box fmath.AABB) []Triangle {
	s.triangles = s.triangles[:0]
	source.near(box, s)
	return s.triangles
}

// along calls visit for the triangles that a moving box may meet, within the fraction that visit returns.
func (s *Scratch) along(source Source, box fmath.AABB, motion vec, visit func(*Triangle) float32) {
	switch source := source.(type) {
	case *Mesh:
		source.tree.Sweep(box, motion, func(id int32) float32 { return visit(&source.triangles[id]) })
	case *Surface:
		const stride = 2 // metres asked for at a time
		count, limit := fmath.ToInt(motion.Length()/(stride+box.Size().Length()))+1, float32(1)
		for i := 0; i < count && float32(i)/float32(count) <= limit; i++ {
			from, to := motion.Scale(float32(i)/float32(count)), motion.Scale(float32(i+1)/float32(count))
			piece := fmath.AABB{Min: box.Min.Add(from.Min(to)), Max: box.Max.Add(from.Max(to))}.Grow(castGap)
			if !piece.Overlaps(source.Box) {
				continue
			}
			s.corners = source.Triangles(piece, s.corners[:0])
			s.triangles = appendTriangles(s.triangles[:0], s.corners)
			for k := range s.triangles {
				limit = visit(&s.triangles[k])
			}
		}
	}
}
