// Package lowpoly builds small models in code, with colours at their vertices and rigid bones, and
// writes them as glTF. It is for the programs that make this repository's assets.
package lowpoly

import (
	"iter"
	"slices"

	"rengine/engine/fmath"
)

// Model is a few surfaces, each with its own material. The zero value is empty.
type Model struct {
	surfaces []*Surface
	bones    []bone
	clips    []clip
	bone     Bone
}

// Surface is triangles of one material.
type Surface struct {
	model     *Model
	name      string
	roughness float32
	glow      fmath.Color
	vertices  []vertex
	indices   []int
	known     map[vertex]int
	smooth    bool // Without it the file has no normals, which in glTF means flat facets.
}

type vertex struct {
	position, normal fmath.Vec3
	color            fmath.Color
	bone             Bone
}

// Surface adds a material, which gives off the light of glow.
func (m *Model) Surface(name string, roughness float32, glow fmath.Color) *Surface {
	s := &Surface{model: m, name: name, roughness: roughness, glow: glow, known: map[vertex]int{}}
	m.surfaces = append(m.surfaces, s)
	return s
}

func (s *Surface) add(corners ...vertex) {
	for _, corner := range corners {
		corner.bone = s.model.bone
		if _, ok := s.known[corner]; !ok {
			s.known[corner] = len(s.vertices)
			s.vertices = append(s.vertices, corner)
		}
		s.indices = append(s.indices, s.known[corner])
	}
}

// Triangle is one of a model at rest. Its corners run anticlockwise from the front.
type Triangle struct {
	Corners     [3]fmath.Vec3
	Color, Glow fmath.Color
}

// Triangles returns all of the model's, as for drawing an icon of it.
func (m *Model) Triangles() iter.Seq[Triangle] {
	return func(yield func(Triangle) bool) {
		for _, s := range m.surfaces {
			for three := range slices.Chunk(s.indices, 3) {
				a, b, c := s.vertices[three[0]], s.vertices[three[1]], s.vertices[three[2]]
				if !yield(Triangle{[3]fmath.Vec3{a.position, b.position, c.position}, a.color, s.glow}) {
					return
				}
			}
		}
	}
}
