// Package solid describes a patch of the world as columns of solid intervals, which is the one form
// in which navigation sees terrain and colliders. It knows nothing of agents.
//
// What a column holds depends neither on the order in which things are added nor on the patch that it is part of.
//
//rengine:simulation
package solid

import (
	"math"

	"rengine/engine/fmath"
)

// Surface describes the top of an interval.
type Surface struct {
	// Up is the height of the normal, from 0 for a wall to Level. It is Stepped for voxels.
	Up uint8
	// Cost is that of crossing a metre, in units of 1/PlainCost, or Blocked.
	Cost uint8
}

// Values of a Surface's fields.
const (
	Level     = 254
	Stepped   = 255
	PlainCost = 8
	Blocked   = 255
)

// Sky is the ceiling where there is none, and -Sky the floor.
const Sky = math.MaxFloat32

// Interval is solid from Bottom to Top, in metres.
type Interval struct {
	Bottom, Top float32
	// Next is the index of the interval above, or zero.
	Next int32
	Surface
}

// Field is a rectangle of columns. Column (x, z) covers x*Cell to (x+1)*Cell, and likewise in z.
type Field struct {
	Cell         float32
	X, Z         int32 // the first column
	Width, Depth int32
	// Lowest has the index of each column's first interval, or zero, in rows along x.
	Lowest    []int32
	Intervals []Interval

	hull    []Interval // by column: what the convex shape in hand covers
	covered []int32
}

// Reset empties the field, and moves it.
func (f *Field) Reset(cell float32, x, z, width, depth int32) {
	f.Cell, f.X, f.Z, f.Width, f.Depth = cell, x, z, width, depth
	f.Lowest = append(f.Lowest[:0], make([]int32, width*depth)...)
	f.Intervals = append(f.Intervals[:0], Interval{Bottom: Sky})
}

// Bounds returns the box that the field covers, between two heights.
func (f *Field) Bounds(bottom, top float32) fmath.AABB {
	return fmath.AABB{
		Min: fmath.V3(Edge(f.X, f.Cell), bottom, Edge(f.Z, f.Cell)),
		Max: fmath.V3(Edge(f.X+f.Width, f.Cell), top, Edge(f.Z+f.Depth, f.Cell)),
	}
}

// Edge returns where a column begins along one axis.
func Edge(column int32, cell float32) float32 { return float32(float32(column) * cell) }

// Middle returns the middle of a column along one axis.
func Middle(column int32, cell float32) float32 { return float32((float32(column) + 0.5) * cell) }

// Column returns the column in which a coordinate lies. It agrees with Edge to the bit, which division alone does not.
func Column(at, cell float32) int32 {
	column := floor(at / cell)
	if at < Edge(column, cell) {
		return column - 1
	} else if at >= Edge(column+1, cell) {
		return column + 1
	}
	return column
}

func floor(x float32) int32 {
	whole := int32(max(min(x, 1<<24), -1<<24))
	if float32(whole) > x {
		whole--
	}
	return whole
}

// Index returns the place in Lowest of a column that the field has.
func (f *Field) Index(x, z int32) int32 { return (z-f.Z)*f.Width + x - f.X }

// Add makes part of a column solid.
func (f *Field) Add(column int32, bottom, top float32, surface Surface) {
	below, at := int32(0), f.Lowest[column]
	for at != 0 && f.Intervals[at].Top < bottom {
		below, at = at, f.Intervals[at].Next
	}
	added := Interval{Bottom: bottom, Top: top, Surface: surface}
	for ; at != 0 && f.Intervals[at].Bottom <= added.Top; at = f.Intervals[at].Next {
		added.absorb(&f.Intervals[at])
	}
	added.Next = at
	if below == 0 {
		f.Lowest[column] = int32(len(f.Intervals))
	} else {
		f.Intervals[below].Next = int32(len(f.Intervals))
	}
	f.Intervals = append(f.Intervals, added)
}

// absorb grows an interval to hold another. Of two surfaces at one height, the easier counts.
func (i *Interval) absorb(other *Interval) {
	if other.Bottom < i.Bottom {
		i.Bottom = other.Bottom
	}
	switch {
	case other.Top > i.Top:
		i.Top, i.Surface = other.Top, other.Surface
	case other.Top == i.Top:
		i.Up, i.Cost = max(i.Up, other.Up), min(i.Cost, other.Cost)
	}
}

// Paint raises the cost of the surfaces in a box. Call it after all is added.
func (f *Field) Paint(box fmath.AABB, cost uint8) {
	firstX, lastX := f.between(box.Min.X/f.Cell, box.Max.X/f.Cell, f.X, f.Width)
	firstZ, lastZ := f.between(box.Min.Z/f.Cell, box.Max.Z/f.Cell, f.Z, f.Depth)
	for z := firstZ; z <= lastZ; z++ {
		for x := firstX; x <= lastX; x++ {
			for at := f.Lowest[f.Index(x, z)]; at != 0; at = f.Intervals[at].Next {
				if i := &f.Intervals[at]; i.Top >= box.Min.Y && i.Top <= box.Max.Y {
					i.Cost = max(i.Cost, cost)
				}
			}
		}
	}
}

// graze is how far, in cells, something may reach into a column without counting there.
const graze = 1.0 / 256

// between returns the first and last of the field's columns that a range, in cells, covers along one axis.
func (f *Field) between(low, high float32, start, count int32) (first, last int32) {
	first = floor(low + graze)
	last = max(first, floor(high-graze))
	return max(first, start), min(last, start+count-1)
}

// Gap returns the open space round a height in a column, or false if it is solid there.
func (f *Field) Gap(column int32, y float32) (floor, ceiling float32, open bool) {
	floor = -Sky
	at := f.Lowest[column]
	for ; at != 0 && f.Intervals[at].Top <= y; at = f.Intervals[at].Next {
		floor = f.Intervals[at].Top
	}
	ceiling = f.Intervals[at].Bottom
	return floor, ceiling, ceiling > y
}

// Enter returns the floor and ceiling that a body with its feet at y finds in a column, or false if it does not fit.
func (f *Field) Enter(column int32, y, step, height float32) (floor, ceiling float32, fits bool) {
	floor, ceiling, open := f.Gap(column, y+step)
	return floor, ceiling, open && ceiling-max(floor, y) >= height
}

// RoomAbove returns the lowest floor of a column, at y or higher, with this much room over it.
func (f *Field) RoomAbove(column int32, y, height float32) float32 {
	for at := f.Lowest[column]; at != 0; at = f.Intervals[at].Next {
		if i := &f.Intervals[at]; i.Top >= y && f.Intervals[i.Next].Bottom-i.Top >= height {
			return i.Top
		}
	}
	return y
}
