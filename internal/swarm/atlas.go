package swarm

import (
	"math/bits"

	"rengine/internal/swarm/kernel"
)

// An Atlas decides where trees lie in the kernel's Parts and Nodes, so that only what has changed is copied there.
type Atlas struct {
	// Size is how many parts there must be room for, with twice as many nodes. It never falls.
	Size int
	// Table is the kernel's Tiles. NewTable says that the last Update changed it, and New lists the trees that it placed.
	Table    []kernel.Tile
	NewTable bool
	New      []Placed

	scenery *Scenery
	blocks  map[*Tile]block
	kept    map[*Tile]block // scratch
	moving  block
	free    map[int][]int // by size
}

// Placed is a tree with the index of its first part.
type Placed struct {
	Tree  *Tree
	First int
}

type block struct{ first, size int }

// Update places a batch's trees.
func (a *Atlas) Update(batch *Batch) {
	if a.blocks == nil {
		a.blocks, a.kept, a.free = map[*Tile]block{}, map[*Tile]block{}, map[int][]int{}
	}
	a.New = a.New[:0]
	if count := len(batch.Moving.Parts); count > a.moving.size {
		a.release(a.moving)
		a.moving = a.allot(2 * count)
	}
	a.New = append(a.New, Placed{&batch.Moving, a.moving.first})
	if a.NewTable = batch.Fixed != a.scenery || a.Table == nil; a.NewTable {
		a.replace(batch.Fixed)
	}
}

// Again lists all as new, for buffers that have lost what they held.
func (a *Atlas) Again() {
	a.New, a.NewTable = a.New[:1], true
	for _, tile := range a.scenery.tiles() {
		a.New = append(a.New, Placed{&tile.Tree, a.blocks[tile].first})
	}
}

func (s *Scenery) tiles() []*Tile {
	if s == nil {
		return nil
	}
	return s.Tiles
}

func (a *Atlas) replace(scenery *Scenery) {
	for _, tile := range scenery.tiles() {
		a.kept[tile] = a.blocks[tile]
	}
	for _, tile := range a.scenery.tiles() {
		if _, stays := a.kept[tile]; !stays {
			a.release(a.blocks[tile])
		}
	}
	clear(a.blocks)
	a.scenery, a.blocks, a.kept = scenery, a.kept, a.blocks
	a.Table = append(a.Table[:0], make([]kernel.Tile, 2<<bits.Len(uint(len(scenery.tiles()))))...)
	for _, tile := range scenery.tiles() {
		b := a.blocks[tile]
		if b.size == 0 {
			b = a.allot(len(tile.Parts))
			a.blocks[tile], a.New = b, append(a.New, Placed{&tile.Tree, b.first})
		}
		a.enter(kernel.Tile{X: uint32(tile.Place.X), Y: uint32(tile.Place.Y), Z: uint32(tile.Place.Z), First: uint32(b.first), Nodes: uint32(len(tile.Nodes))})
	}
}

func (a *Atlas) enter(tile kernel.Tile) {
	at, mask := kernel.TileHash(tile.X, tile.Y, tile.Z), uint32(len(a.Table)-1)
	for a.Table[at&mask].Nodes != 0 {
		at++
	}
	a.Table[at&mask] = tile
}

// allot rounds a size up by less than a quarter, so that few sizes exist and freed blocks fit again.
func (a *Atlas) allot(count int) block {
	step := 1 << max(bits.Len(uint(count))-3, 0)
	size := (count + step - 1) / step * step
	if free := a.free[size]; len(free) > 0 {
		a.free[size] = free[:len(free)-1]
		return block{free[len(free)-1], size}
	}
	a.Size += size
	return block{a.Size - size, size}
}

func (a *Atlas) release(b block) {
	if b.size > 0 {
		a.free[b.size] = append(a.free[b.size], b.first)
	}
}
