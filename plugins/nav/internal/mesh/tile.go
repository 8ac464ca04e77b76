package mesh

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"rengine/engine/fmath"
	"rengine/internal/wire"
	"rengine/plugins/nav/internal/solid"
)

// Tile is the ground in TileCells by TileCells columns.
type Tile struct {
	Key     Key
	Rects   []Rect
	regions []Region
	// levels has, for each column, one more than the index of each rectangle there.
	levels [][TileCells * TileCells]uint16
	ledges []ledge
	data   []byte
}

// Rect is a rectangle of ground with one cost, whose cells are each within a step of the next.
type Rect struct {
	Min, Max fmath.Vec2
	// Cost is that of crossing a metre, and at least 1.
	Cost float32
	// ID is for indexing tables. It depends on the mesh's past, so no result may depend on its value.
	ID     int32
	Links  []Link
	Region *Region

	x, z, width, depth int32
	index              int32
	cell               float32
	floors             []float32 // in rows along x; just one if all are the same
}

// Region is the rectangles of one tile that can be walked between without leaving it.
type Region struct {
	Tile  *Tile
	Rects []*Rect
	// Exits are the regions that one link leads to.
	Exits []*Region
}

// ledge is a place from which an agent can go straight on for some cells, and come down at a floor.
type ledge struct {
	from           *Rect
	x, z, distance int32
	side           Side
	floor          float32
}

// Data returns what the tile was made from, for Mesh.Put. It must not be changed.
func (t *Tile) Data() []byte { return t.data }

func (r *Rect) floorOf(x, z int32) float32 {
	if len(r.floors) == 1 {
		return r.floors[0]
	}
	return r.floors[(z-r.z)*r.width+x-r.x]
}

// On returns the point of the floor over or under p, which is in the rectangle or at its edge.
func (r *Rect) On(p fmath.Vec2) fmath.Vec3 {
	if len(r.floors) == 1 {
		return fmath.V3(p.X, r.floors[0], p.Y)
	}
	x := min(max(solid.Column(p.X, r.cell), r.x), r.x+r.width-1)
	z := min(max(solid.Column(p.Y, r.cell), r.z), r.z+r.depth-1)
	return fmath.V3(p.X, r.floorOf(x, z), p.Y)
}

// Smooth returns the height at p of a surface that runs through the middles of the rectangle's cells.
func (r *Rect) Smooth(p fmath.Vec2) float32 {
	if len(r.floors) == 1 {
		return r.floors[0]
	}
	x, nextX, shareX := straddle(p.X/r.cell, r.x, r.width)
	z, nextZ, shareZ := straddle(p.Y/r.cell, r.z, r.depth)
	return fmath.Lerp(fmath.Lerp(r.floorOf(x, z), r.floorOf(nextX, z), shareX), fmath.Lerp(r.floorOf(x, nextZ), r.floorOf(nextX, nextZ), shareX), shareZ)
}

// straddle returns the two of some cells whose middles a coordinate lies between, and how far towards the second.
func straddle(at float32, first, count int32) (before, after int32, share float32) {
	at = fmath.Clamp(at-0.5, float32(first), float32(first+count-1))
	before = solid.Column(at, 1)
	return before, min(before+1, first+count-1), at - float32(before)
}

// Margin is how far paths keep from the edges of rectangles, in metres.
func (r *Rect) Margin() float32 { return float32(r.cell * 0.3) }

// Closest returns the point nearest to p that is a Margin inside.
func (r *Rect) Closest(p fmath.Vec2) fmath.Vec2 {
	margin := r.Margin()
	return fmath.V2(fmath.Clamp(p.X, r.Min.X+margin, r.Max.X-margin), fmath.Clamp(p.Y, r.Min.Y+margin, r.Max.Y-margin))
}

// at returns the rectangle in one of the tile's columns whose floor is nearest to y, and within a distance of it.
func (t *Tile) at(x, z int32, y, within float32) (found *Rect) {
	column := (z&(TileCells-1))<<tileShift | x&(TileCells-1)
	for level := range t.levels {
		index := t.levels[level][column]
		if index == 0 {
			break
		}
		r := &t.Rects[index-1]
		if distance := fmath.Abs(r.floorOf(x, z) - y); distance <= within {
			found, within = r, distance
		}
	}
	return found
}

// A tile's data is a list of rectangles and a list of ledges, and is empty if there is no ground.
//
//	rectangle: x, z, width, depth and cost, a byte each; then runs of a count less one, in a byte, and a floor
//	ledge:     the rectangle's index; x, z, side and distance, a byte each; a floor
const (
	leastRectSize = 10
	ledgeSize     = 12
)

func appendFloat(b []byte, value float32) []byte {
	return binary.LittleEndian.AppendUint32(b, math.Float32bits(value))
}

var errDamaged = errors.New("a tile is damaged")

func readFloor(r *wire.Reader) float32 {
	floor := math.Float32frombits(r.Uint32())
	if !fmath.IsFinite(floor) {
		r.Fail(errDamaged)
	}
	return floor
}

func decodeTile(key Key, data []byte, shape Shape) (*Tile, error) {
	r := &wire.Reader{Data: data}
	t := &Tile{Key: key, data: slices.Clone(data)}
	count := r.Count(leastRectSize)
	if count == 0 || count > MostLevels*TileCells*TileCells {
		return nil, errDamaged
	}
	t.Rects = make([]Rect, count)
	const usualLinks = 4
	links := make([]Link, usualLinks*count)
	for i := 0; i < count && r.Err == nil; i++ {
		t.Rects[i] = Rect{index: int32(i), cell: shape.Cell, Links: links[i*usualLinks : i*usualLinks : (i+1)*usualLinks]}
		t.readRect(r, &t.Rects[i])
	}
	t.ledges = make([]ledge, r.Count(ledgeSize))
	for i := range t.ledges {
		t.ledges[i] = t.readLedge(r, shape)
	}
	if r.Err != nil || len(r.Data) > 0 {
		return nil, errDamaged
	}
	t.linkTo(t, east, shape)
	t.linkTo(t, north, shape)
	t.findRegions()
	t.linkLedges(t, shape)
	return t, nil
}

func (t *Tile) readRect(r *wire.Reader, rect *Rect) {
	x, z, width, depth, cost := int32(r.Byte()), int32(r.Byte()), int32(r.Byte()), int32(r.Byte()), r.Byte()
	if width == 0 || depth == 0 || x+width > TileCells || z+depth > TileCells || cost < solid.PlainCost || !t.enter(rect, x, z, width, depth) {
		r.Fail(errDamaged)
		return
	}
	rect.x, rect.z, rect.width, rect.depth = t.Key.X*TileCells+x, t.Key.Z*TileCells+z, width, depth
	rect.Min = fmath.V2(solid.Edge(rect.x, rect.cell), solid.Edge(rect.z, rect.cell))
	rect.Max = fmath.V2(solid.Edge(rect.x+width, rect.cell), solid.Edge(rect.z+depth, rect.cell))
	rect.Cost = float32(float32(cost) / solid.PlainCost)
	for done, cells := 0, int(width*depth); done < cells && r.Err == nil; {
		run, floor := int(r.Byte())+1, readFloor(r)
		switch {
		case done+run > cells:
			r.Fail(errDamaged)
		case done == 0:
			rect.floors = []float32{floor}
		case len(rect.floors) == 1 && floor != rect.floors[0]:
			rect.floors = slices.Repeat(rect.floors, cells)
			fallthrough
		case len(rect.floors) > 1:
			for i := done; i < done+run; i++ {
				rect.floors[i] = floor
			}
		}
		done += run
	}
}

// enter puts a rectangle into the first free level of each of its columns.
func (t *Tile) enter(rect *Rect, x, z, width, depth int32) bool {
	for row := z; row < z+depth; row++ {
		for column := row<<tileShift + x; column < row<<tileShift+x+width; column++ {
			level := 0
			for level < len(t.levels) && t.levels[level][column] != 0 {
				level++
			}
			if level == MostLevels {
				return false
			}
			if level == len(t.levels) {
				t.levels = append(t.levels, [TileCells * TileCells]uint16{})
			}
			t.levels[level][column] = uint16(rect.index + 1)
		}
	}
	return true
}

func (t *Tile) readLedge(r *wire.Reader, shape Shape) ledge {
	index := r.Uint32()
	l := ledge{x: t.Key.X*TileCells + int32(r.Byte()), z: t.Key.Z*TileCells + int32(r.Byte()), side: Side(r.Byte()), distance: int32(r.Byte())}
	l.floor = readFloor(r)
	if index >= uint32(len(t.Rects)) || l.side > south || l.distance > shape.longestDrop() {
		r.Fail(errDamaged)
		return l
	}
	l.from = &t.Rects[index]
	if l.x < l.from.x || l.x >= l.from.x+l.from.width || l.z < l.from.z || l.z >= l.from.z+l.from.depth {
		r.Fail(errDamaged)
	}
	return l
}

func (t *Tile) findRegions() {
	members := make([]*Rect, 0, len(t.Rects))
	var ends []int
	var seen Region
	for i := range t.Rects {
		if t.Rects[i].Region != nil {
			continue
		}
		next := len(members)
		members, t.Rects[i].Region = append(members, &t.Rects[i]), &seen
		for ; next < len(members); next++ {
			for _, link := range members[next].Links {
				if link.To.Region == nil {
					members, link.To.Region = append(members, link.To), &seen
				}
			}
		}
		ends = append(ends, len(members))
	}
	t.regions = make([]Region, len(ends))
	first := 0
	for i, end := range ends {
		t.regions[i] = Region{Tile: t, Rects: members[first:end]}
		for _, r := range members[first:end] {
			r.Region = &t.regions[i]
		}
		first = end
	}
}
