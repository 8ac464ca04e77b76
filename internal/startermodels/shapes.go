package main

import "rengine/engine/fmath"

type (
	vec3  = fmath.Vec3
	color = fmath.Color
)

var v3 = fmath.V3

// model is a few surfaces, each with its own material.
type model struct{ surfaces []*surface }

// surface is triangles that are coloured at their vertices.
type surface struct {
	name      string
	roughness float32
	glow      color
	vertices  []vertex
	indices   []uint16
	known     map[vertex]uint16
}

type vertex struct {
	position, normal vec3
	color            color
}

func (m *model) surface(name string, roughness float32, glow color) *surface {
	s := &surface{name: name, roughness: roughness, glow: glow, known: map[vertex]uint16{}}
	m.surfaces = append(m.surfaces, s)
	return s
}

func (s *surface) add(corners ...vertex) {
	for _, corner := range corners {
		if _, ok := s.known[corner]; !ok {
			s.known[corner] = uint16(len(s.vertices))
			s.vertices = append(s.vertices, corner)
		}
		s.indices = append(s.indices, s.known[corner])
	}
}

// facet adds a flat triangle, anticlockwise from the front, unless it has no area.
func (s *surface) facet(a, b, c vec3, paint color) {
	if normal := b.Sub(a).Cross(c.Sub(a)); normal.Length() > 1e-6 {
		normal = normal.Normalize()
		s.add(vertex{a, normal, paint}, vertex{b, normal, paint}, vertex{c, normal, paint})
	}
}

// ring is one level of a turned shape. Its colour is that of the band below it.
type ring struct {
	radius, height float32
	rough          float32 // metres by which each corner strays
	color          uint32
}

// lathe adds a faceted shape turned about Y, from its top ring down. Each ring is half a
// step round from the last, so the facets are even triangles. mottle varies their shade.
func (s *surface) lathe(random *fmath.Rand, at fmath.Mat4, sides int, mottle float32, rings ...ring) {
	var above []vec3
	for level, r := range rings {
		corners := make([]vec3, sides)
		stray := random.Direction()
		for i := range corners {
			if r.radius > 0 {
				stray = random.Direction()
			}
			around := fmath.V2(r.radius, 0).Rotate(float32(2*i+level) * fmath.Pi / float32(sides))
			corners[i] = at.Point(v3(around.X, r.height, -around.Y).Add(stray.Scale(r.rough)))
		}
		for i := range above {
			shade := func() color { return fmath.Hex(rings[level-1].color).Lerp(fmath.RGB(0, 0, 0), random.Range(0, mottle)) }
			next := (i + 1) % sides
			s.facet(above[i], corners[i], above[next], shade())
			s.facet(above[next], corners[i], corners[next], shade())
		}
		above = corners
	}
}

// lump adds a rough ball of radius 1, lighter on top.
func (s *surface) lump(random *fmath.Rand, at fmath.Mat4, sides int, top, bottom uint32) {
	s.lathe(random, at, sides, 0.07,
		ring{0, 1, 0.05, top}, ring{0.62, 0.78, 0.08, top}, ring{0.97, 0.25, 0.08, top},
		ring{0.95, -0.3, 0.08, bottom}, ring{0.58, -0.78, 0.08, bottom}, ring{0, -0.95, 0.05, bottom})
}

// pill adds a smooth box with the given half size, whose edges are rounded by radius.
func (s *surface) pill(center, half vec3, radius float32, paint uint32) {
	const steps = 3 // to a quarter turn
	core := half.Sub(v3(radius, radius, radius)).Max(vec3{})
	// Each quarter repeats its last angle as the first of the next: between the two lies a flat side.
	at := func(row, column int) vertex {
		column %= 4 * (steps + 1)
		half, quarter := row/(steps+1), column/(steps+1)
		across, up := fmath.SinCos(float32(row-half) * (fmath.Pi / 2) / steps)
		around := fmath.V2(across, 0).Rotate(float32(column-quarter) * (fmath.Pi / 2) / steps)
		normal := v3(around.X, up, -around.Y)
		side := v3([]float32{1, -1, -1, 1}[quarter], float32(1-2*half), []float32{-1, -1, 1, 1}[quarter])
		return vertex{center.Add(core.Mul(side)).Add(normal.Scale(radius)), normal, fmath.Hex(paint)}
	}
	triangle := func(a, b, c vertex) {
		if b.position.Sub(a.position).Cross(c.position.Sub(a.position)).Length() > 1e-7 {
			s.add(a, b, c)
		}
	}
	const last = 2*steps + 1
	for row := range last {
		for column := range 4 * (steps + 1) {
			triangle(at(row, column), at(row+1, column), at(row, column+1))
			triangle(at(row, column+1), at(row+1, column), at(row+1, column+1))
		}
	}
	for quarter := 1; quarter < 3; quarter++ {
		triangle(at(0, 0), at(0, quarter*(steps+1)), at(0, (quarter+1)*(steps+1)))
		triangle(at(last, 0), at(last, (quarter+1)*(steps+1)), at(last, quarter*(steps+1)))
	}
}

func place(position, scale vec3) fmath.Mat4 { return fmath.Mat4Compose(position, fmath.Quat{}, scale) }

func even(size float32) vec3 { return v3(size, size, size) }
