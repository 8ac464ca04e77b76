package swarm

import (
	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
)

// Scenery is tiles of static parts, in any order. Neither it nor they ever change.
type Scenery struct{ Tiles []*Tile }

// A Tile is all the static parts whose bounds overlap the Box of a place. It has at least one.
type Tile struct {
	Place Place
	Tree
}

// A Place is the numbers of a tile or a region along each axis.
type Place struct{ X, Y, Z uint16 }

// Box returns the space of the tile at a place, with room for rounding.
func (p Place) Box() fmath.AABB {
	corner := func(n uint16) float32 { return float32(int(n)*kernel.TileSize) - kernel.TileOrigin }
	low := fmath.V3(corner(p.X), corner(p.Y), corner(p.Z))
	return fmath.AABB{Min: low, Max: low.Add(fmath.V3(kernel.TileSize, kernel.TileSize, kernel.TileSize))}.Grow(1.0 / 32)
}

// Tiles returns the first and the last tile within a span of the region at p.
func (p Place) Tiles(span uint16) (first, last Place) {
	const each = kernel.TileSize / kernel.RegionSize
	return Place{(p.X - span) / each, (p.Y - span) / each, (p.Z - span) / each}, Place{(p.X + span) / each, (p.Y + span) / each, (p.Z + span) / each}
}

func tileOf(v fmath.Vec3) Place {
	return Place{uint16(kernel.TileOf(v.X)), uint16(kernel.TileOf(v.Y)), uint16(kernel.TileOf(v.Z))}
}

// RegionOf returns the region of a position. A body reports its pose whenever it enters another.
func RegionOf(position fmath.Vec3) Place {
	return Place{uint16(kernel.RegionOf(position.X)), uint16(kernel.RegionOf(position.Y)), uint16(kernel.RegionOf(position.Z))}
}

// InRange reports whether a body can be in the region at p.
func (p Place) InRange() bool {
	low, high := uint16(kernel.RegionOf(-kernel.MaxDistance)), uint16(kernel.RegionOf(kernel.MaxDistance))
	return min(p.X, p.Y, p.Z) >= low && max(p.X, p.Y, p.Z) <= high
}

// Span returns how many regions away a body can look for parts, from the one of its last result or teleport.
func Span(radius float32) uint16 {
	const travel = Latency*kernel.MaxSpeed*kernel.TickTime + 0.25
	return uint16(fmath.ToInt((travel+float32(2.2*radius))/kernel.RegionSize) + 1)
}

// NewScenery returns every tile that a few parts reach into.
func NewScenery(parts []kernel.Part) *Scenery {
	scenery, tiles := &Scenery{}, map[Place]*Tile{}
	for _, part := range parts {
		box := BoundsOf(&part).Grow(1.0 / 32)
		for place := range Places(tileOf(box.Min), tileOf(box.Max)) {
			if tiles[place] == nil {
				tiles[place] = &Tile{Place: place}
				scenery.Tiles = append(scenery.Tiles, tiles[place])
			}
			tiles[place].Parts = append(tiles[place].Parts, part)
		}
	}
	var builder Builder
	for _, tile := range scenery.Tiles {
		builder.Build(&tile.Tree)
	}
	return scenery
}

// Places yields those from one corner to another.
func Places(first, last Place) func(yield func(Place) bool) {
	return func(yield func(Place) bool) {
		for y := first.Y; y <= last.Y; y++ {
			for z := first.Z; z <= last.Z; z++ {
				for x := first.X; x <= last.X; x++ {
					if !yield(Place{x, y, z}) {
						return
					}
				}
			}
		}
	}
}
