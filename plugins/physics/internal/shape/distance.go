package shape

import "rengine/engine/fmath"

// simplex is up to four differences between points of two shapes, which close in on the origin.
type simplex struct {
	points  [4]vec
	pairs   [4][2]int
	weights [4]float32
	count   int
}

// distance returns the shortest offset from the hull of a, shifted, to the hull of b, and where on b it
// ends. The offset is zero if they overlap. This is the method of Gilbert, Johnson and Keerthi.
func distance(a []vec, shift vec, b []vec) (offset, onB vec) {
	const mostSteps = 32
	s := simplex{points: [4]vec{b[0].Sub(a[0].Add(shift))}, weights: [4]float32{1}, count: 1}
	offset = s.points[0]
	for range mostSteps {
		i, _ := farthest(a, offset)
		j, _ := farthest(b, offset.Neg())
		point, square := b[j].Sub(a[i].Add(shift)), offset.LengthSquared()
		if square < 1e-12 {
			offset = vec{}
			break
		}
		if s.has(i, j) || square-point.Dot(offset) < float32(1e-6*square) {
			break
		}
		next := s
		next.points[s.count], next.pairs[s.count] = point, [2]int{i, j}
		next.count++
		nearer := next.nearest()
		if !(nearer.LengthSquared() <= float32(square*1.0001)) {
			break
		}
		s, offset = next, nearer
	}
	for k := range s.count {
		onB = onB.Add(b[s.pairs[k][1]].Scale(s.weights[k]))
	}
	return offset, onB
}

func (s *simplex) has(i, j int) bool {
	for k := range s.count {
		if s.pairs[k] == [2]int{i, j} {
			return true
		}
	}
	return false
}

// keep returns the simplex of some of the points.
func (s *simplex) keep(which ...int) (kept simplex) {
	for k, from := range which {
		kept.points[k], kept.pairs[k] = s.points[from], s.pairs[from]
	}
	kept.count = len(which)
	return kept
}

// nearest returns the simplex's point that is nearest the origin, and drops the corners that it does not need.
func (s *simplex) nearest() vec {
	switch s.count {
	case 2:
		return s.nearestOnSegment()
	case 3:
		return s.nearestOnTriangle()
	}
	return s.nearestInTetrahedron()
}

func (s *simplex) nearestOnSegment() vec {
	a, along := s.points[0], s.points[1].Sub(s.points[0])
	t, square := -a.Dot(along), along.LengthSquared()
	if t > 0 && t < square {
		s.weights[0], s.weights[1] = 1-t/square, t/square
		return along.Cross(a).Cross(along).Scale(1 / square)
	}
	if t > 0 {
		s.points[0], s.pairs[0] = s.points[1], s.pairs[1]
	}
	s.count, s.weights[0] = 1, 1
	return s.points[0]
}

func (s *simplex) nearestOnTriangle() vec {
	p := &s.points
	normal := p[1].Sub(p[0]).Cross(p[2].Sub(p[0]))
	whole, least, nearest := *s, float32(fmath.MaxFloat), vec{}
	var areas [3]float32
	for k := range areas {
		from, to := (k+1)%3, (k+2)%3
		if areas[k] = whole.points[from].Cross(whole.points[to].Sub(whole.points[from])).Dot(normal); areas[k] <= 0 {
			edge := whole.keep(from, to)
			if point := edge.nearestOnSegment(); point.LengthSquared() < least {
				*s, least, nearest = edge, point.LengthSquared(), point
			}
		}
	}
	if s.count < 3 {
		return nearest
	}
	for k, area := range areas {
		s.weights[k] = area / (areas[0] + areas[1] + areas[2])
	}
	return normal.Scale(normal.Dot(p[0]) / normal.LengthSquared())
}

func (s *simplex) nearestInTetrahedron() (nearest vec) {
	whole, least := *s, float32(fmath.MaxFloat)
	for k := range 4 {
		face := whole.keep((k+1)%4, (k+2)%4, (k+3)%4)
		a := face.points[0]
		normal := face.points[1].Sub(a).Cross(face.points[2].Sub(a)).Normalize()
		// A flat tetrahedron holds nothing, so all its faces are tried.
		if height := normal.Dot(whole.points[k].Sub(a)); fmath.Abs(height) > 1e-5 && (height > 0) == (normal.Dot(a) < 0) {
			continue
		}
		if point := face.nearestOnTriangle(); point.LengthSquared() < least {
			*s, least, nearest = face, point.LengthSquared(), point
		}
	}
	return nearest
}

// nearestOnSegments returns the nearest points of two segments, each given by its start and its length as a vector.
func nearestOnSegments(a, alongA, b, alongB vec) (onA, onB vec) {
	const tiny = 1e-12
	gap := b.Sub(a)
	aa, ab, bb := max(alongA.LengthSquared(), tiny), alongA.Dot(alongB), max(alongB.LengthSquared(), tiny)
	var s float32
	if determinant := float32(aa*bb) - float32(ab*ab); determinant > 1e-7*aa*bb {
		s = fmath.Clamp((float32(gap.Dot(alongA)*bb)-float32(gap.Dot(alongB)*ab))/determinant, 0, 1)
	}
	t := fmath.Clamp((float32(s*ab)-gap.Dot(alongB))/bb, 0, 1)
	s = fmath.Clamp((float32(t*ab)+gap.Dot(alongA))/aa, 0, 1)
	return a.Add(alongA.Scale(s)), b.Add(alongB.Scale(t))
}
