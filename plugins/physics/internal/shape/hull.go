package shape

import (
	"errors"
	"slices"

	"rengine/engine/fmath"
)

var errFlat = errors.New("its points lie in one plane; a hull needs four that do not")

// cell is a point on a grid fine enough to stand for it, and coarse enough that the side
// of a plane on which it lies is exact in 64 bits. So no input can tangle the hull.
type cell [3]int64

const gridCells = 1 << 19

func (a cell) sub(b cell) cell  { return cell{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a cell) dot(b cell) int64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a cell) vec() vec         { return fmath.V3(float32(a[0]), float32(a[1]), float32(a[2])) }
func (a cell) cross(b cell) cell {
	return cell{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// facet is a triangle of a growing hull.
type facet struct {
	corners [3]int
	normal  cell
	length  float32 // of normal
	best    int     // the point farthest outside
	height  float32 // of that point, in cells
}

type hullBuilder struct {
	cells  []cell
	facets []facet
}

// NewHull returns the convex hull of finite points, or of the MaxPoints that stand out most.
func NewHull(points []vec) (*Convex, error) {
	const least = gridCells / 4000 // the height, in cells, of a corner worth having
	box := (&Convex{Points: points}).bounds()
	extent := max(box.Size().X, box.Size().Y, box.Size().Z)
	if len(points) < 4 || extent < 1e-6 {
		return nil, errFlat
	}
	var h hullBuilder
	for _, p := range points {
		p = p.Sub(box.Min).Scale(gridCells / extent)
		h.cells = append(h.cells, cell{int64(fmath.ToInt(p.X)), int64(fmath.ToInt(p.Y)), int64(fmath.ToInt(p.Z))})
	}
	h.start()
	for count := 3; count < MaxPoints; count++ {
		top := slices.MaxFunc(h.facets, func(a, b facet) int { return fmath.ToInt(fmath.Sign(a.height - b.height)) })
		if top.height < least && count == 3 {
			return nil, errFlat
		}
		if top.height < least {
			break
		}
		h.add(top.best)
	}
	return h.finish(points), nil
}

// start makes both sides of one large triangle.
func (h *hullBuilder) start() {
	greatest := func(measure func(cell) float32) (best int) {
		var most float32
		for i, c := range h.cells {
			if m := measure(c); m > most {
				best, most = i, m
			}
		}
		return best
	}
	a := greatest(func(c cell) float32 { return c.sub(h.cells[0]).vec().Length() })
	b := greatest(func(c cell) float32 { return c.sub(h.cells[a]).vec().Length() })
	c := greatest(func(c cell) float32 { return c.sub(h.cells[a]).cross(h.cells[b].sub(h.cells[a])).vec().Length() })
	h.facets = []facet{h.newFacet(a, b, c), h.newFacet(a, c, b)}
}

func (h *hullBuilder) newFacet(a, b, c int) facet {
	f := facet{corners: [3]int{a, b, c}, normal: h.cells[b].sub(h.cells[a]).cross(h.cells[c].sub(h.cells[a]))}
	f.length = f.normal.vec().Length()
	var most int64
	for i := range h.cells {
		if side := h.side(&f, i); side > most {
			most, f.best, f.height = side, i, float32(side)/f.length
		}
	}
	return f
}

func (h *hullBuilder) side(f *facet, point int) int64 {
	return f.normal.dot(h.cells[point].sub(h.cells[f.corners[0]]))
}

// outline returns the edges that only one of the facets has.
func outline(facets []facet) (edges [][2]int) {
	for _, f := range facets {
		for i, from := range f.corners {
			to := f.corners[(i+1)%3]
			if twin := slices.Index(edges, [2]int{to, from}); twin >= 0 {
				edges = slices.Delete(edges, twin, twin+1)
			} else {
				edges = append(edges, [2]int{from, to})
			}
		}
	}
	return edges
}

// take removes some facets and returns them.
func (h *hullBuilder) take(wanted func(*facet) bool) (taken []facet) {
	h.facets = slices.DeleteFunc(h.facets, func(f facet) bool {
		if !wanted(&f) {
			return false
		}
		taken = append(taken, f)
		return true
	})
	return taken
}

func (h *hullBuilder) add(point int) {
	for _, edge := range outline(h.take(func(f *facet) bool { return h.side(f, point) > 0 })) {
		h.facets = append(h.facets, h.newFacet(edge[0], edge[1], point))
	}
}

// finish merges the facets of each plane into one face, largest first.
func (h *hullBuilder) finish(points []vec) *Convex {
	const tolerance = 8 // cells
	c, numbers := &Convex{kind: hullKind}, map[int]uint8{}
	slices.SortStableFunc(h.facets, func(a, b facet) int { return fmath.ToInt(fmath.Sign(b.length - a.length)) })
	var faces [][]uint8
	for len(h.facets) > 0 {
		seed := h.facets[0]
		edges := outline(h.take(func(f *facet) bool {
			return f.normal.vec().Dot(seed.normal.vec()) > 0 && !slices.ContainsFunc(f.corners[:], func(corner int) bool {
				return float32(-h.side(&seed, corner)) > tolerance*seed.length
			})
		}))
		for len(edges) > 0 {
			var loop []uint8
			for at := 0; at >= 0; {
				edge := edges[at]
				if _, known := numbers[edge[0]]; !known {
					numbers[edge[0]], c.Points = uint8(len(c.Points)), append(c.Points, points[edge[0]])
				}
				loop, edges = append(loop, numbers[edge[0]]), slices.Delete(edges, at, at+1)
				at = slices.IndexFunc(edges, func(next [2]int) bool { return next[0] == edge[1] })
			}
			faces = append(faces, loop)
		}
	}
	c.setFaces(faces)
	return c
}
