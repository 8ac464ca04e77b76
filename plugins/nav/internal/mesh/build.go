package mesh

import (
	"encoding/binary"

	"rengine/engine/fmath"
	"rengine/internal/wire"
	"rengine/plugins/nav/internal/solid"
)

// Builder makes the data of tiles. It keeps only its memory from one to the next.
type Builder struct {
	// Crowded says that the last tile had a column with over MostLevels floors.
	Crowded bool

	shape Shape
	field *solid.Field
	first []int32 // by column of the field, and one more: the index of its first span
	// A span is a floor with room to stand. Index zero is none, and is never free.
	spans       []span
	free, spare []uint8 // by span: 1 if an agent's middle may be there
	taken       []bool
	rows        [TileCells][TileCells]int32
	data        []byte
	ledges      []byte
}

type span struct {
	floor, ceiling float32
	next           [4]int32 // by Side
	surface        solid.Surface
	// uneven says that a neighbour is so much higher or lower that the ground may be too steep.
	uneven bool
}

// Window moves a field to where it covers a tile and a border, and empties it.
func Window(field *solid.Field, key Key, cell float32, border int32) {
	field.Reset(cell, key.X*TileCells-border, key.Z*TileCells-border, TileCells+2*border, TileCells+2*border)
}

// Build returns a tile's data, until the next call. The field must cover the tile and the shape's Border.
func (b *Builder) Build(field *solid.Field, key Key, shape Shape) []byte {
	b.shape, b.field, b.Crowded = shape, field, false
	b.findSpans()
	b.joinSpans()
	b.removeSteep()
	for range shape.Radius {
		b.erode(east)
		b.erode(north)
	}
	return b.cutRects(key)
}

func (b *Builder) findSpans() {
	f := b.field
	leastUp := uint8(max(min(solid.Level/fmath.Sqrt(1+float32(b.shape.Rise*b.shape.Rise)), solid.Level), 1))
	first, spans := b.first[:0], append(b.spans[:0], span{})
	for _, at := range f.Lowest {
		start := len(spans)
		first = append(first, int32(start))
		for ; at != 0; at = f.Intervals[at].Next {
			i := &f.Intervals[at]
			ceiling := f.Intervals[i.Next].Bottom
			if i.Up < leastUp || i.Cost == solid.Blocked || ceiling-i.Top < b.shape.Height {
				continue
			}
			if len(spans)-start == MostLevels {
				b.Crowded = true
				break
			}
			spans = append(spans, span{floor: i.Top + 0, ceiling: ceiling, surface: i.Surface}) // adding zero makes -0 into 0
		}
	}
	b.first, b.spans = append(first, int32(len(spans))), spans
	b.free, b.spare = append(b.free[:0], make([]uint8, len(spans))...), append(b.spare[:0], make([]uint8, len(spans))...)
	for i := 1; i < len(spans); i++ {
		b.free[i] = 1
	}
}

func (b *Builder) joinSpans() {
	width := b.field.Width
	for z := range b.field.Depth {
		b.joinColumns(z*width, (z+1)*width-1, 1, east)
	}
	b.joinColumns(0, width*(b.field.Depth-1), width, north)
}

// joinColumns joins the spans of some columns to those a stride further on.
func (b *Builder) joinColumns(column, end, stride int32, side Side) {
	spans, first, step, height := b.spans, b.first, b.shape.Step, b.shape.Height
	even := float32(float32(b.shape.Rise*b.shape.Cell) * 0.7) // on a diagonal, each axis has this much of a slope
	for ; column < end; column++ {
		for i := first[column]; i < first[column+1]; i++ {
			s := &spans[i]
			for j := first[column+stride]; j < first[column+stride+1]; j++ {
				other := &spans[j]
				rise := fmath.Abs(other.floor - s.floor)
				if rise > step || s.ceiling-other.floor < height || other.ceiling-s.floor < height {
					continue
				}
				if rise > even {
					s.uneven, other.uneven = true, true
				}
				s.next[side&3], other.next[side.Opposite()&3] = j, i
				break
			}
		}
	}
}

// removeSteep takes out stepped ground that climbs too fast.
func (b *Builder) removeSteep() {
	limit := float32(float32(b.shape.Rise*b.shape.Cell) * float32(b.shape.Baseline))
	for i := range b.spans {
		if s := &b.spans[i]; s.uneven && s.surface.Up == solid.Stepped && fmath.V2(b.climb(int32(i), east), b.climb(int32(i), north)).LengthSquared() > float32(limit*limit) {
			b.free[i] = 0
		}
	}
}

// climb returns how much the ground rises over the baseline on both sides of a span. So one step alone is no slope.
func (b *Builder) climb(at int32, axis Side) float32 {
	ahead, behind := b.riseTowards(at, axis), -b.riseTowards(at, axis.Opposite())
	if ahead < 0 {
		ahead, behind = -ahead, -behind
	}
	return fmath.Clamp(behind, 0, ahead)
}

func (b *Builder) riseTowards(start int32, side Side) float32 {
	at := start
	for range b.shape.Baseline {
		at = b.spans[at].next[side]
	}
	if at == 0 {
		return 0
	}
	return b.spans[at].floor - b.spans[start].floor
}

// erode takes one cell off the free ground, at both ends of one axis.
func (b *Builder) erode(side Side) {
	free, eroded := b.free, b.spare[:len(b.spans)]
	for i := range eroded {
		next := &b.spans[i].next
		eroded[i] = free[i] & free[next[side&3]] & free[next[side.Opposite()&3]]
	}
	b.free, b.spare = eroded, free
}

func (b *Builder) cutRects(key Key) []byte {
	b.taken = append(b.taken[:0], make([]bool, len(b.spans))...)
	b.data, b.ledges = wire.AppendCount(b.data[:0], 0), b.ledges[:0]
	count := 0
	for z := range int32(TileCells) {
		column := b.field.Index(key.X*TileCells, key.Z*TileCells+z)
		for x := range int32(TileCells) {
			for i := b.first[column+x]; i < b.first[column+x+1]; i++ {
				if b.free[i] == 0 || b.taken[i] {
					continue
				}
				width, depth := b.grow(i, TileCells-x, TileCells-z)
				b.writeRect(x, z, width, depth)
				if b.shape.Drop > 0 {
					b.findLedges(count, column+x, x, z, width, depth)
				}
				count++
			}
		}
	}
	if count == 0 {
		return nil
	}
	binary.LittleEndian.PutUint32(b.data, uint32(count))
	b.data = append(wire.AppendCount(b.data, len(b.ledges)/ledgeSize), b.ledges...)
	return b.data
}

// grow puts a rectangle's spans in rows. It grows each way in turn, since squares make better paths than strips.
func (b *Builder) grow(corner, mostWidth, mostDepth int32) (width, depth int32) {
	b.rows[0][0], width, depth = corner, 1, 1
	cost := b.spans[corner].surface.Cost
	usable := func(i int32) bool { return b.free[i] != 0 && !b.taken[i] && b.spans[i].surface.Cost == cost }
	for width < mostWidth || depth < mostDepth {
		for z := int32(0); z < depth && width < mostWidth; z++ {
			i := b.spans[b.rows[z][width-1]].next[east]
			if b.rows[z][width] = i; !usable(i) || z > 0 && b.spans[b.rows[z-1][width]].next[north] != i {
				mostWidth = width
			}
		}
		width = min(width+1, mostWidth)
		for x := int32(0); x < width && depth < mostDepth; x++ {
			i := b.spans[b.rows[depth-1][x]].next[north]
			if b.rows[depth][x] = i; !usable(i) || x > 0 && b.spans[b.rows[depth][x-1]].next[east] != i {
				mostDepth = depth
			}
		}
		depth = min(depth+1, mostDepth)
	}
	return width, depth
}

func (b *Builder) writeRect(x, z, width, depth int32) {
	corner := &b.spans[b.rows[0][0]]
	data := append(b.data, byte(x), byte(z), byte(width), byte(depth), corner.surface.Cost)
	run, floor := 0, corner.floor
	for row := range depth {
		for _, i := range b.rows[row][:width] {
			b.taken[i] = true
			if b.spans[i].floor != floor || run == 256 {
				data = appendFloat(append(data, byte(run-1)), floor)
				run, floor = 0, b.spans[i].floor
			}
			run++
		}
	}
	b.data = appendFloat(append(data, byte(run-1)), floor)
}
