package mesh

import (
	"cmp"
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/solid"
)

// Side is one of the four ways out of a cell.
type Side uint8

const (
	east  Side = iota // +x
	north             // +z
	west
	south
)

func (s Side) x() int32 { return [4]int32{1, 0, -1, 0}[s&3] }
func (s Side) z() int32 { return [4]int32{0, 1, 0, -1}[s&3] }

// Opposite returns the side that faces this one.
func (s Side) Opposite() Side { return s ^ 2 }

// Sign is 1 if the side lies towards greater coordinates, and otherwise -1.
func (s Side) Sign() float32 { return float32(s.x() + s.z()) }

// Point returns the point that has one coordinate along the way out, and the other across it.
func (s Side) Point(along, across float32) fmath.Vec2 {
	if s&1 == 0 {
		return fmath.V2(along, across)
	}
	return fmath.V2(across, along)
}

// Ends returns the ends of an opening, as seen on the way out. The left is anticlockwise from the right in (x, z).
func (s Side) Ends(along, low, high float32) (left, right fmath.Vec2) {
	if s == east || s == south {
		low, high = high, low
	}
	return s.Point(along, low), s.Point(along, high)
}

// Split undoes Point.
func (s Side) Split(p fmath.Vec2) (along, across float32) {
	if s&1 == 0 {
		return p.X, p.Y
	}
	return p.Y, p.X
}

// Passage says how a link is crossed.
type Passage uint8

// The passages.
const (
	Walk    Passage = iota
	Drop            // down only
	DropEnd         // a Drop, as seen from where it lands
)

// Link is an opening in one side of a rectangle. Each has a twin in the rectangle that it leads to.
type Link struct {
	To *Rect
	// Low and High bound the opening across the way out. Along it, the link begins At and ends at Far, which for a Walk is the same.
	Low, High, At, Far float32
	Side               Side
	Passage            Passage
}

func (l Link) addTo(from *Rect) {
	from.Links = append(from.Links, l)
	twin := Link{To: from, Low: l.Low, High: l.High, At: l.Far, Far: l.At, Side: l.Side.Opposite()}
	if l.Passage == Drop {
		twin.Passage = DropEnd
	}
	l.To.Links = append(l.To.Links, twin)
}

// relink follows the replacement of the tile on one side. Either may be nil.
func (t *Tile) relink(old, fresh *Tile, side Side, shape Shape) {
	for i := 0; i < len(t.Rects) && old != nil; i++ {
		t.Rects[i].Links = slices.DeleteFunc(t.Rects[i].Links, func(l Link) bool { return l.To.Region.Tile == old })
	}
	if fresh != nil {
		if side < west {
			t.linkTo(fresh, side, shape)
		} else {
			fresh.linkTo(t, side.Opposite(), shape)
		}
		t.linkLedges(fresh, shape)
		fresh.linkLedges(t, shape)
	}
	t.orderLinks()
}

// linkTo links the east or north sides of a tile's rectangles to those of a tile, which may be the same.
// Floors within a step are enough: a cell next to a wall or a low ceiling is in no rectangle.
func (t *Tile) linkTo(other *Tile, side Side, shape Shape) {
	for i := range t.Rects {
		r := &t.Rects[i]
		x, z, first, count, edge := r.x+r.width-1, r.z, r.z, r.depth, r.Max.X
		if side == north {
			x, z, first, count, edge = r.x, r.z+r.depth-1, r.x, r.width, r.Max.Y
		}
		outX, outZ := side.x(), side.z()
		if KeyOf(x+outX, z+outZ) != other.Key {
			continue
		}
		open := Link{At: edge, Far: edge, Side: side}
		for n := int32(0); n <= count; n, x, z = n+1, x+outZ, z+outX {
			var next *Rect
			if n < count {
				next = other.at(x+outX, z+outZ, r.floorOf(x, z), shape.Step)
			}
			if next == open.To {
				continue
			}
			if open.High = solid.Edge(first+n, shape.Cell); open.To != nil {
				open.addTo(r)
			}
			open.To, open.Low = next, open.High
		}
	}
}

// linkLedges makes the drops that start in one tile and land in another, or the same. Those side by side become one.
func (t *Tile) linkLedges(other *Tile, shape Shape) {
	var open Link
	var from *Rect
	for _, l := range t.ledges {
		link := l.land(other, shape)
		if link.To == nil {
			continue
		}
		if l.from == from && link.To == open.To && link.Side == open.Side && link.Far == open.Far && link.Low == open.High {
			open.High = link.High
			continue
		}
		if from != nil {
			open.addTo(from)
		}
		open, from = link, l.from
	}
	if from != nil {
		open.addTo(from)
	}
}

// land returns the drop from a ledge into a tile, which leads nowhere if there is none.
func (l ledge) land(tile *Tile, shape Shape) Link {
	// The foot of a slanting wall takes one more cell to clear.
	for distance := l.distance; distance <= l.distance+1; distance++ {
		x, z := l.x+distance*l.side.x(), l.z+distance*l.side.z()
		if KeyOf(x, z) != tile.Key {
			break
		}
		if to := tile.at(x, z, l.floor, shape.Step); to != nil && to != l.from {
			start, end, across := l.x, x, z
			if l.side&1 == 1 {
				start, end, across = l.z, z, x
			}
			return Link{
				To: to, Low: solid.Edge(across, shape.Cell), High: solid.Edge(across+1, shape.Cell),
				At: solid.Middle(start, shape.Cell), Far: solid.Middle(end, shape.Cell), Side: l.side, Passage: Drop,
			}
		}
	}
	return Link{}
}

// orderLinks puts links in an order that does not depend on which tile came first, and lists the regions' exits.
func (t *Tile) orderLinks() {
	for i := range t.regions {
		region := &t.regions[i]
		clear(region.Exits)
		region.Exits = region.Exits[:0]
		for _, r := range region.Rects {
			slices.SortFunc(r.Links, compareLinks)
			for _, link := range r.Links {
				if to := link.To.Region; to != region && link.Passage != DropEnd && !slices.Contains(region.Exits, to) {
					region.Exits = append(region.Exits, to)
				}
			}
		}
	}
}

func compareLinks(a, b Link) int {
	if a.Side != b.Side {
		return int(a.Side) - int(b.Side)
	}
	if a.Low != b.Low {
		return cmp.Compare(a.Low, b.Low)
	}
	return cmp.Or(int(a.Passage)-int(b.Passage), cmp.Compare(a.At, b.At), cmp.Compare(a.Far, b.Far), int(a.To.index-b.To.index))
}
