package lowpoly

import "rengine/engine/fmath"

var v3 = fmath.V3

// Facet adds a flat triangle, anticlockwise from the front, unless it has no area.
func (s *Surface) Facet(a, b, c fmath.Vec3, paint fmath.Color) {
	if normal := b.Sub(a).Cross(c.Sub(a)); normal.Length() > 1e-6 {
		normal = normal.Normalize()
		s.add(vertex{position: a, normal: normal, color: paint}, vertex{position: b, normal: normal, color: paint}, vertex{position: c, normal: normal, color: paint})
	}
}

// Level is one ring of a Lathe.
type Level struct {
	radius, height, rough float32
	color                 uint32
}

// Ring returns a Level whose corners each stray by rough metres. Its colour, as 0xRRGGBB, is that of the band below it.
func Ring(radius, height, rough float32, color uint32) Level {
	return Level{radius, height, rough, color}
}

// Lathe adds a faceted shape turned about Y, from its top ring down. Each ring is half a
// step round from the last, so the facets are even triangles. mottle varies their shade.
func (s *Surface) Lathe(random *fmath.Rand, at fmath.Mat4, sides int, mottle float32, rings ...Level) {
	var above []fmath.Vec3
	for level, r := range rings {
		corners := make([]fmath.Vec3, sides)
		stray := random.Direction()
		for i := range corners {
			if r.radius > 0 {
				stray = random.Direction()
			}
			around := fmath.V2(r.radius, 0).Rotate(float32(2*i+level) * fmath.Pi / float32(sides))
			corners[i] = at.Point(v3(around.X, r.height, -around.Y).Add(stray.Scale(r.rough)))
		}
		for i := range above {
			shade := func() fmath.Color {
				return fmath.Hex(rings[level-1].color).Lerp(fmath.RGB(0, 0, 0), random.Range(0, mottle))
			}
			next := (i + 1) % sides
			s.Facet(above[i], corners[i], above[next], shade())
			s.Facet(above[next], corners[i], corners[next], shade())
		}
		above = corners
	}
}

// Lump adds a rough ball of radius 1, lighter on top.
func (s *Surface) Lump(random *fmath.Rand, at fmath.Mat4, sides int, top, bottom uint32) {
	s.Lathe(random, at, sides, 0.07,
		Ring(0, 1, 0.05, top), Ring(0.62, 0.78, 0.08, top), Ring(0.97, 0.25, 0.08, top),
		Ring(0.95, -0.3, 0.08, bottom), Ring(0.58, -0.78, 0.08, bottom), Ring(0, -0.95, 0.05, bottom))
}

// Pill adds a smooth box with the given half size, whose edges are rounded by radius.
func (s *Surface) Pill(center, half fmath.Vec3, radius float32, paint uint32) {
	const steps = 3 // to a quarter turn
	s.smooth = true
	core := half.Sub(v3(radius, radius, radius)).Max(fmath.Vec3{})
	// Each quarter repeats its last angle as the first of the next: between the two lies a flat side.
	at := func(row, column int) vertex {
		column %= 4 * (steps + 1)
		half, quarter := row/(steps+1), column/(steps+1)
		across, up := fmath.SinCos(float32(row-half) * (fmath.Pi / 2) / steps)
		around := fmath.V2(across, 0).Rotate(float32(column-quarter) * (fmath.Pi / 2) / steps)
		normal := v3(around.X, up, -around.Y)
		side := v3([]float32{1, -1, -1, 1}[quarter], float32(1-2*half), []float32{-1, -1, 1, 1}[quarter])
		return vertex{position: center.Add(core.Mul(side)).Add(normal.Scale(radius)), normal: normal, color: fmath.Hex(paint)}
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

// Section is one level of a Loft.
type Section struct {
	height float32
	half   fmath.Vec2
	color  uint32
}

// Slice returns a Section of a width along X and a depth along Z. Its colour is that of the band below it, and of its own cap.
func Slice(height, width, depth float32, color uint32) Section {
	return Section{height, fmath.V2(width, depth).Scale(0.5), color}
}

// Loft adds a closed solid through rectangles, from the top one down. bevel is how much of
// their corners is cut off: 0 leaves a box, 0.59 an even octagon and 1 a diamond.
func (s *Surface) Loft(at fmath.Mat4, bevel float32, sections ...Section) {
	cut := 1 - bevel
	outline := [8]fmath.Vec2{{X: 1, Y: cut}, {X: 1, Y: -cut}, {X: cut, Y: -1}, {X: -cut, Y: -1}, {X: -1, Y: -cut}, {X: -1, Y: cut}, {X: -cut, Y: 1}, {X: cut, Y: 1}}
	corner := func(section Section, i int) fmath.Vec3 {
		spot := outline[i%8].Mul(section.half)
		return at.Point(v3(spot.X, section.height, spot.Y))
	}
	for level, above := range sections {
		paint := fmath.Hex(above.color)
		for i := 1; i < 7 && level == 0; i++ {
			s.Facet(corner(above, 0), corner(above, i), corner(above, i+1), paint)
		}
		for i := range 8 {
			if level+1 < len(sections) {
				below := sections[level+1]
				s.Facet(corner(above, i), corner(below, i), corner(above, i+1), paint)
				s.Facet(corner(above, i+1), corner(below, i), corner(below, i+1), paint)
			} else if i > 0 && i < 7 {
				s.Facet(corner(above, 0), corner(above, i+1), corner(above, i), paint)
			}
		}
	}
}

// Place returns a matrix that scales and moves a shape.
func Place(position, scale fmath.Vec3) fmath.Mat4 {
	return fmath.Mat4Compose(position, fmath.Quat{}, scale)
}
