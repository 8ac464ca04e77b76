package solid

import "rengine/engine/fmath"

// AddShell adds triangles that have nothing behind them. Corners run anticlockwise as seen from the front.
func (f *Field) AddShell(triangles [][3]fmath.Vec3) {
	for i := range triangles {
		f.addTriangle(&triangles[i], false)
	}
}

// AddConvex adds all the triangles of a convex shape, and what is between them.
func (f *Field) AddConvex(triangles [][3]fmath.Vec3) {
	if len(f.hull) < len(f.Lowest) {
		f.hull = make([]Interval, len(f.Lowest))
	}
	for i := range triangles {
		f.addTriangle(&triangles[i], true)
	}
	for _, column := range f.covered {
		h := &f.hull[column]
		f.Add(column, h.Bottom, h.Top, h.Surface)
		h.Cost = 0
	}
	f.covered = f.covered[:0]
}

// cover adds a piece of a triangle, to the field or to the convex shape in hand.
func (f *Field) cover(column int32, piece Interval, convex bool) {
	switch {
	case !convex:
		f.Add(column, piece.Bottom, piece.Top, piece.Surface)
	case f.hull[column].Cost == 0:
		f.hull[column] = piece
		f.covered = append(f.covered, column)
	default:
		f.hull[column].absorb(&piece)
	}
}

// polygon is a triangle after up to four cuts. X and Z are in cells, and Y in metres.
type polygon struct {
	corners [8][3]float32
	count   int
}

func (f *Field) addTriangle(t *[3]fmath.Vec3, convex bool) {
	normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Normalize()
	if normal == (fmath.Vec3{}) || convex && fmath.Abs(normal.Y) < 1e-5 { // a convex shape's top and bottom cover its walls
		return
	}
	// A wall that lies exactly between two columns belongs to the one behind it.
	inset := normal.Scale(2 * graze)
	whole := polygon{count: 3}
	for i, corner := range t {
		whole.corners[i] = [3]float32{corner.X/f.Cell - inset.X, corner.Y, corner.Z/f.Cell - inset.Z}
	}
	low, high := whole.extent(0)
	if first, last := f.between(low, high, f.X, f.Width); first > last {
		return
	}
	surface := Surface{Up: uint8(max(min(float32(normal.Y*Level)+0.5, Level), 0)), Cost: PlainCost}
	low, high = whole.extent(2)
	first, last := f.between(low, high, f.Z, f.Depth)
	for z := first; z <= last; z++ {
		var row polygon
		if whole.slice(2, float32(z), &row); row.count == 0 {
			continue
		}
		if fmath.Abs(normal.Y) > 0.5 {
			f.addGentleRow(&row, z, normal, surface, convex)
		} else {
			f.addSteepRow(&row, z, surface, convex)
		}
	}
}

// addGentleRow takes heights from the triangle's plane, which is much quicker than cutting out each cell.
func (f *Field) addGentleRow(row *polygon, z int32, normal fmath.Vec3, surface Surface, convex bool) {
	low, high := row.extent(0)
	first, last := f.between(low, high, f.X, f.Width)
	bottom, top := row.extent(1)
	origin := row.corners[0]
	riseX, riseZ := float32(-normal.X/normal.Y*f.Cell), float32(-normal.Z/normal.Y*f.Cell)
	spread := float32((fmath.Abs(riseX) + fmath.Abs(riseZ)) * 0.5)
	start := origin[1] + float32(riseZ*(float32(z)+0.5-origin[2]))
	piece := Interval{Bottom: bottom, Top: top, Surface: surface}
	for x, column := first, f.Index(first, z); x <= last; x, column = x+1, column+1 {
		if bottom != top {
			y := start + float32(riseX*(float32(x)+0.5-origin[0]))
			piece.Bottom, piece.Top = fmath.Clamp(y-spread, bottom, top), fmath.Clamp(y+spread, bottom, top)
		}
		f.cover(column, piece, convex)
	}
}

func (f *Field) addSteepRow(row *polygon, z int32, surface Surface, convex bool) {
	low, high := row.extent(0)
	first, last := f.between(low, high, f.X, f.Width)
	for x := first; x <= last; x++ {
		var cell polygon
		if row.slice(0, float32(x), &cell); cell.count > 0 {
			bottom, top := cell.extent(1)
			f.cover(f.Index(x, z), Interval{Bottom: bottom, Top: top, Surface: surface}, convex)
		}
	}
}

func (p *polygon) extent(axis int) (low, high float32) {
	low, high = p.corners[0][axis], p.corners[0][axis]
	for i := 1; i < p.count; i++ {
		if at := p.corners[i][axis]; at < low {
			low = at
		} else if at > high {
			high = at
		}
	}
	return low, high
}

// slice gives the part of a polygon from start to start+1 along an axis.
func (p *polygon) slice(axis int, start float32, part *polygon) {
	add := func(corner [3]float32) {
		if part.count < len(part.corners) {
			part.corners[part.count] = corner
			part.count++
		}
	}
	for i, from := 0, &p.corners[p.count-1]; i < p.count; i, from = i+1, &p.corners[i] {
		to := &p.corners[i]
		cuts := [2]float32{start, start + 1}
		if from[axis] > to[axis] {
			cuts[0], cuts[1] = cuts[1], cuts[0]
		}
		for _, cut := range cuts {
			if from[axis] < cut && cut < to[axis] || to[axis] < cut && cut < from[axis] {
				share := (cut - from[axis]) / (to[axis] - from[axis])
				corner := [3]float32{fmath.Lerp(from[0], to[0], share), fmath.Lerp(from[1], to[1], share), fmath.Lerp(from[2], to[2], share)}
				corner[axis] = cut
				add(corner)
			}
		}
		if to[axis] >= start && to[axis] <= start+1 {
			add(*to)
		}
	}
}
