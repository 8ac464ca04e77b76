// Package mesh holds the ground on which one size of agent can walk, as linked rectangles in square tiles.
// An agent's middle may be anywhere in a rectangle, since its radius has been taken off the edges.
//
// A tile depends only on the columns in and round it, and links only on the tiles that they join.
// So a mesh does not depend on the order in which its tiles were built.
//
//rengine:simulation
package mesh

import (
	"cmp"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/solid"
)

const (
	tileShift = 5
	// TileCells is the width of a tile, in cells.
	TileCells = 1 << tileShift
	// MostLevels is how many floors may lie above each other. Higher ones are left out.
	MostLevels = 32
)

// Shape is all about an agent that decides where it can walk. Lengths are in metres, unless they are whole numbers of cells.
type Shape struct {
	Cell, Height, Step, Drop float32
	// Rise is the tangent of the steepest slope.
	Rise   float32
	Radius int32
	// Baseline is the run over which the slope of stepped ground is measured. It is zero if there is none.
	Baseline int32
}

// Border is how many columns beyond its own a tile depends on.
func (s Shape) Border() int32 {
	if s.Drop > 0 {
		return max(s.Radius+s.Baseline, s.longestDrop())
	}
	return s.Radius + s.Baseline
}

// longestDrop is how many cells may lie between taking off and landing.
func (s Shape) longestDrop() int32 { return 2*s.Radius + 3 }

// Key is a tile's place.
type Key struct{ X, Z int32 }

// KeyOf returns the tile that has a column.
func KeyOf(x, z int32) Key { return Key{x >> tileShift, z >> tileShift} }

// Compare orders tiles in rows along x.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Z, other.Z), cmp.Compare(k.X, other.X))
}

// Bounds returns the tile's corners on the ground.
func (k Key) Bounds(cell float32) (low, high fmath.Vec2) {
	return fmath.V2(solid.Edge(k.X*TileCells, cell), solid.Edge(k.Z*TileCells, cell)),
		fmath.V2(solid.Edge((k.X+1)*TileCells, cell), solid.Edge((k.Z+1)*TileCells, cell))
}

func (k Key) toward(side Side) Key { return Key{k.X + side.x(), k.Z + side.z()} }

// Mesh is the tiles of one Shape. Any number of goroutines may read it while none calls Put.
type Mesh struct {
	Shape Shape
	tiles map[Key]*Tile
	hash  uint64
	ids   int32
	spare []int32 // IDs of rectangles that are gone
}

// New returns a mesh with no ground.
func New(shape Shape) *Mesh { return &Mesh{Shape: shape, tiles: map[Key]*Tile{}} }

// Hash returns a hash of all the tiles, at no cost.
func (m *Mesh) Hash() uint64 { return m.hash }

// IDs returns a number above that of every Rect.ID.
func (m *Mesh) IDs() int { return int(m.ids) }

// Len returns the number of tiles that have ground.
func (m *Mesh) Len() int { return len(m.tiles) }

// Tile returns a tile, or nil if it has no ground.
func (m *Mesh) Tile(key Key) *Tile { return m.tiles[key] }

// Keys returns the tiles that have ground, in order.
func (m *Mesh) Keys() []Key { return slices.SortedFunc(maps.Keys(m.tiles), Key.Compare) }

// Put replaces a tile by what a Builder made, and reports whether that differs. It does not keep data.
func (m *Mesh) Put(key Key, data []byte) (changed bool, err error) {
	old := m.tiles[key]
	if old == nil && len(data) == 0 || old != nil && string(old.data) == string(data) {
		return false, nil
	}
	var tile *Tile
	if len(data) > 0 {
		if tile, err = decodeTile(key, data, m.Shape); err != nil {
			return false, err
		}
	}
	if old != nil {
		m.remove(old)
	}
	if tile != nil {
		m.insert(tile)
	}
	for side := range Side(4) {
		if next := m.tiles[key.toward(side)]; next != nil {
			next.relink(old, tile, side.Opposite(), m.Shape)
		}
	}
	if tile != nil {
		tile.orderLinks()
	}
	if old != nil {
		old.dismantle()
	}
	return true, nil
}

func (m *Mesh) remove(tile *Tile) {
	delete(m.tiles, tile.Key)
	m.hash -= tile.hash()
	for i := range tile.Rects {
		m.spare = append(m.spare, tile.Rects[i].ID)
	}
}

func (m *Mesh) insert(tile *Tile) {
	m.tiles[tile.Key] = tile
	m.hash += tile.hash()
	for i := range tile.Rects {
		if last := len(m.spare) - 1; last >= 0 {
			tile.Rects[i].ID, m.spare = m.spare[last], m.spare[:last]
		} else {
			tile.Rects[i].ID = m.ids
			m.ids++
		}
	}
}

func (t *Tile) hash() uint64 {
	return xxh3.HashSeed(t.data, uint64(uint32(t.Key.X))<<32|uint64(uint32(t.Key.Z)))
}

// dismantle cuts an old tile's ties, so that a pointer left in a search's memory keeps no other tile alive.
func (t *Tile) dismantle() {
	for i := range t.Rects {
		clear(t.Rects[i].Links)
	}
	clear(t.Rects)
	clear(t.regions)
}
