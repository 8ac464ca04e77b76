package gameplay

import (
	"cmp"

	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

// eye is a source of vision, in whole numbers so that it travels exactly.
type eye struct {
	X, Y, Z int32 // in steps
	Sight   uint8 // in metres
	Height  uint8 // of the eye above the unit's feet, in steps
}

// step is the length of an eye's unit, in metres.
const step = 0.25

func compareEyes(a, b eye) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Sight, b.Sight), cmp.Compare(a.Height, b.Height))
}

func (e eye) position() fmath.Vec3 {
	return fmath.V3(float32(e.X), float32(e.Y), float32(e.Z)).Scale(step)
}

// reach is the furthest that the eye can see, from high ground.
func (e eye) reach() float32 { return sightRange(float32(e.Sight), maxSight, 1) }

// eyeOf returns a unit's eye. It is on a coarse lattice, so that it seldom changes and crowds share one,
// unless that would put it on the other side of a wall.
func eyeOf(unit *Sighting, cell float32, volume terrain.Volume) eye {
	snap := func(x, spacing float32) int32 {
		return int32(fmath.ToInt(fmath.Clamp(float32(fmath.Round(x/spacing)*spacing), -1e6, 1e6) / step))
	}
	exact := unit.eye()
	e := eye{
		X: snap(exact.X, cell), Y: snap(exact.Y, 1), Z: snap(exact.Z, cell),
		Sight: uint8(fmath.ToInt(fmath.Ceil(unit.sight))), Height: uint8(min(snap(exact.Y-unit.Position.Y, step), 255)),
	}
	if !volume.Visible(exact, e.position()) {
		e.X, e.Y, e.Z = snap(exact.X, step), snap(exact.Y, step), snap(exact.Z, step)
	}
	return e
}

// grid divides the map into the cells of the fog.
type grid struct {
	min, cell     fmath.Vec2
	columns, rows int32
}

const maxCells = 512

func gridOf(volume terrain.Volume, cell float32) grid {
	if !volume.Exists() {
		return grid{}
	}
	bounds := volume.Bounds()
	size := bounds.Size().XZ()
	count := func(length float32) int32 { return int32(min(max(fmath.ToInt(fmath.Round(length/cell)), 1), maxCells)) }
	g := grid{min: bounds.Min.XZ(), columns: count(size.X), rows: count(size.Y)}
	g.cell = fmath.V2(size.X/float32(g.columns), size.Y/float32(g.rows))
	return g
}

// locate returns the cell of a point, which may be off the grid.
func (g *grid) locate(point fmath.Vec2) (column, row int32) {
	along := func(x, cell float32) int32 { return int32(min(max(fmath.ToInt(fmath.Floor(x/cell)), -1), maxCells)) }
	return along(point.X-g.min.X, g.cell.X), along(point.Y-g.min.Y, g.cell.Y)
}

func (g *grid) center(column, row int32) fmath.Vec2 {
	return g.min.Add(fmath.V2(float32(column)+0.5, float32(row)+0.5).Mul(g.cell))
}

// window is a rectangle of cells.
type window struct{ column, row, columns, rows int32 }

func (g *grid) around(e eye) window {
	at, reach := e.position().XZ(), fmath.V2(e.reach(), e.reach())
	left, top := g.locate(at.Sub(reach))
	right, bottom := g.locate(at.Add(reach))
	left, top = max(left, 0), max(top, 0)
	return window{left, top, max(min(right+1, g.columns)-left, 0), max(min(bottom+1, g.rows)-top, 0)}
}

// viewshed is the cells that one eye sees.
type viewshed struct {
	eye   eye
	bits  []uint64 // for the cells of its window, by rows
	fresh bool     // bits are those of the terrain as it is now
}

// lookHeight is how far above the ground a point must be in sight for its cell to be.
const lookHeight = 1.2

// survey works out the viewshed, and returns how many lines of sight that took.
func (v *viewshed) survey(g *grid, volume terrain.Volume, highGround float32) (lines int) {
	w, from := g.around(v.eye), v.eye.position()
	v.bits, v.fresh = append(v.bits[:0], make([]uint64, (w.columns*w.rows+63)/64)...), true
	feet, reach := from.Y-float32(float32(v.eye.Height)*step), v.eye.reach()
	var buffer [8]terrain.Span
	for i := range w.columns * w.rows {
		center := g.center(w.column+i%w.columns, w.row+i/w.columns)
		distance := center.Distance(from.XZ())
		if distance > reach {
			continue
		}
		column := center.Sub(g.min).Scale(1 / volume.VoxelSize())
		spans := volume.Spans(fmath.ToInt(column.X), fmath.ToInt(column.Y), buffer[:0])
		if len(spans) == 0 { // a hole through the map
			spans = append(spans, terrain.Span{Top: feet})
		}
		for _, span := range spans {
			if distance > sightRange(float32(v.eye.Sight), feet-span.Top, highGround) {
				continue
			}
			if lines++; volume.Visible(from, fmath.V3(center.X, span.Top+lookHeight, center.Y)) {
				v.bits[i/64] |= 1 << (i % 64)
				break
			}
		}
	}
	return lines
}

// addTo marks the viewshed's cells in a set of the grid's.
func (v *viewshed) addTo(cells []uint64, g *grid) {
	w, i := g.around(v.eye), 0
	for row := range w.rows {
		for at := (w.row+row)*g.columns + w.column; at < (w.row+row)*g.columns+w.column+w.columns; at++ {
			cells[at/64] |= v.bits[i/64] >> (i % 64) & 1 << (at % 64)
			i++
		}
	}
}
