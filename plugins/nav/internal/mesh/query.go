package mesh

import (
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/solid"
)

// Spot is a point on the mesh. The zero value is nowhere.
type Spot struct {
	Rect  *Rect
	Point fmath.Vec3
}

// Locate returns the rectangle whose floor is within a step of some feet, or nil.
func (m *Mesh) Locate(feet fmath.Vec3) *Rect {
	x, z := solid.Column(feet.X, m.Shape.Cell), solid.Column(feet.Z, m.Shape.Cell)
	if tile := m.tiles[KeyOf(x, z)]; tile != nil {
		return tile.at(x, z, feet.Y, m.Shape.Step)
	}
	return nil
}

// Search finds the spot nearest to a goal among the rectangles that it is shown.
type Search struct {
	Goal fmath.Vec3
	// Height is how far above a floor the goal may be at little cost, as if an agent there touched it.
	Height float32
	// Squared is the square of the distance to beat.
	Squared float32
	Best    Spot
}

// MayImprove reports whether a tile is near enough to be worth showing.
func (s *Search) MayImprove(key Key, cell float32) bool {
	low, high := key.Bounds(cell)
	return s.Goal.XZ().Max(low).Min(high).DistanceSquared(s.Goal.XZ()) < s.Squared
}

// Show considers a rectangle.
func (s *Search) Show(r *Rect) {
	p := s.Goal.XZ()
	if !r.holds(p) {
		p = r.Closest(p)
	}
	squared := p.DistanceSquared(s.Goal.XZ())
	if squared >= s.Squared {
		return
	}
	point := r.On(p)
	rise := s.Goal.Y - point.Y
	if rise > 0 {
		rise = max(float32(rise*0.25), rise-s.Height)
	}
	if squared += float32(rise * rise); squared < s.Squared {
		s.Squared, s.Best = squared, Spot{r, point}
	}
}

func (r *Rect) holds(p fmath.Vec2) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Nearest returns the spot nearest to a point, within a distance. Its cost grows with the square of that.
func (m *Mesh) Nearest(p fmath.Vec3, within float32) Spot {
	if r := m.Locate(p); r != nil {
		return Spot{r, r.On(p.XZ())}
	}
	cell := m.Shape.Cell
	s := Search{Goal: p, Height: m.Shape.Height, Squared: float32(within * within)}
	low, high := KeyOf(solid.Column(p.X-within, cell), solid.Column(p.Z-within, cell)), KeyOf(solid.Column(p.X+within, cell), solid.Column(p.Z+within, cell))
	for z := low.Z; z <= high.Z; z++ {
		for x := low.X; x <= high.X; x++ {
			if tile := m.tiles[Key{x, z}]; tile != nil && s.MayImprove(tile.Key, cell) {
				for i := range tile.Rects {
					s.Show(&tile.Rects[i])
				}
			}
		}
	}
	return s.Best
}

// Through returns the rectangle that one walks into through a side, at a coordinate across it, or nil.
func (r *Rect) Through(side Side, across float32) *Rect {
	for i := range r.Links {
		if l := &r.Links[i]; l.Side == side && l.Passage == Walk && across >= l.Low && across <= l.High {
			return l.To
		}
	}
	return nil
}

// Trace follows a straight line from a point in a rectangle. It returns the rectangle at its end,
// or nil if it leaves the mesh, and the highest cost that it meets.
func (r *Rect) Trace(from, to fmath.Vec2) (end *Rect, dearest float32) {
	motion := to.Sub(from)
	sideX, sideZ := east, north
	if motion.X < 0 {
		sideX = west
	}
	if motion.Y < 0 {
		sideZ = south
	}
	for r != nil {
		if r.Cost > dearest {
			dearest = r.Cost
		}
		shareX, shareZ := leave(from.X, to.X, r.Min.X, r.Max.X), leave(from.Y, to.Y, r.Min.Y, r.Max.Y)
		switch {
		case shareX > 1 && shareZ > 1:
			return r, dearest
		case shareX < shareZ:
			r = r.Through(sideX, fmath.Clamp(from.Y+float32(motion.Y*shareX), r.Min.Y, r.Max.Y))
		default:
			r = r.Through(sideZ, fmath.Clamp(from.X+float32(motion.X*shareZ), r.Min.X, r.Max.X))
		}
	}
	return nil, dearest
}

// leave returns the share of a move at which it passes out of a range, or 2 if it does not.
func leave(from, to, low, high float32) float32 {
	switch {
	case to > high && to > from:
		return (high - from) / (to - from)
	case to < low && to < from:
		return (low - from) / (to - from)
	}
	return 2
}

// Sees reports whether a straight walk leads from a point in the rectangle to some feet, and the highest cost on it.
func (r *Rect) Sees(from fmath.Vec2, feet fmath.Vec3, step float32) (dearest float32, seen bool) {
	end, dearest := r.Trace(from, feet.XZ())
	return dearest, end != nil && fmath.Abs(end.On(feet.XZ()).Y-feet.Y) <= step
}

// Slide moves a point in a rectangle as far as the mesh allows, along x and then along z.
func (r *Rect) Slide(from, motion fmath.Vec2) (*Rect, fmath.Vec2) {
	to := from.Add(motion)
	if r.holds(to) {
		return r, to
	}
	r, to.X = r.slide(east, to.X, from.Y)
	r, to.Y = r.slide(north, to.Y, to.X)
	return r, to
}

func (r *Rect) slide(axis Side, to, across float32) (*Rect, float32) {
	skin := float32(r.cell * (1.0 / 32))
	for {
		low, _ := axis.Split(r.Min)
		high, _ := axis.Split(r.Max)
		side, stop := axis, high-skin
		if to < low {
			side, stop = axis.Opposite(), low+skin
		} else if to < high {
			return r, to
		}
		next := r.Through(side, across)
		if next == nil {
			return r, stop
		}
		r = next
	}
}

// Outline visits the rectangle's walls, and its openings to the east and north, so that each of those is visited once.
func (r *Rect) Outline(visit func(from, to fmath.Vec2, open bool)) {
	for side := range Side(4) {
		at, done := side.Split(r.Min)
		far, end := side.Split(r.Max)
		if side < west {
			at = far
		}
		for _, link := range r.Links {
			if link.Side != side || link.Passage != Walk {
				continue
			}
			if link.Low > done {
				visit(side.Point(at, done), side.Point(at, link.Low), false)
			}
			if done = link.High; side < west {
				visit(side.Point(at, link.Low), side.Point(at, link.High), true)
			}
		}
		if done < end {
			visit(side.Point(at, done), side.Point(at, end), false)
		}
	}
}
