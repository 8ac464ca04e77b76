package voxel

import (
	"math/bits"
	"slices"
)

// Grid is a volume of chunks. All outside it is air. Any number of threads may read it at once.
type Grid struct {
	Size Point
	// Chunks counts them along each axis.
	Chunks Point
	chunks []*Chunk // up each stack, then along X, then along Z
	roofs  []*roof  // one for each stack
	hash   uint64
	counts [256]int64 // of the voxels of each material
}

// A roof has the height of each column of a stack of chunks. Like a chunk it never changes.
type roof [Side * Side]uint16

var noRoof = new(roof)

// NewGrid returns a grid of air.
func NewGrid(size Point) *Grid {
	n := Point{(size.X + Side - 1) / Side, (size.Y + Side - 1) / Side, (size.Z + Side - 1) / Side}
	return &Grid{
		Size: size, Chunks: n,
		chunks: slices.Repeat([]*Chunk{airChunk}, n.X*n.Y*n.Z), roofs: slices.Repeat([]*roof{noRoof}, n.X*n.Z),
	}
}

// Clone returns a grid that shares all chunks with g, and so costs a pointer for each.
func (g *Grid) Clone() *Grid {
	clone := *g
	clone.chunks, clone.roofs = slices.Clone(g.chunks), slices.Clone(g.roofs)
	return &clone
}

// Box returns all of the grid.
func (g *Grid) Box() Box { return Box{Max: g.Size} }

// Hash depends on the voxels alone, and is kept up to date chunk by chunk.
func (g *Grid) Hash() uint64 { return g.hash }

// Count returns the number of voxels of a solid material.
func (g *Grid) Count(material uint8) int64 { return g.counts[material] }

// Len returns the number of chunks.
func (g *Grid) Len() int { return len(g.chunks) }

// Chunk returns one by its number.
func (g *Grid) Chunk(number int) *Chunk { return g.chunks[number] }

// ChunkBox returns the voxels of a chunk. It may reach past the grid.
func (g *Grid) ChunkBox(number int) Box {
	stack := number / g.Chunks.Y
	low := Point{stack % g.Chunks.X * Side, number % g.Chunks.Y * Side, stack / g.Chunks.X * Side}
	return Box{low, low.Add(Point{Side, Side, Side})}
}

// Number returns that of the chunk that holds a voxel of the grid.
func (g *Grid) Number(p Point) int { return (p.Z>>4*g.Chunks.X+p.X>>4)*g.Chunks.Y + p.Y>>4 }

func (g *Grid) holds(p Point) bool {
	return uint(p.X) < uint(g.Size.X) && uint(p.Y) < uint(g.Size.Y) && uint(p.Z) < uint(g.Size.Z)
}

// At returns a voxel.
func (g *Grid) At(p Point) Voxel {
	if !g.holds(p) {
		return Air
	}
	return g.chunks[g.Number(p)].at(Index(p))
}

// Solid is a quicker At(p) != Air.
func (g *Grid) Solid(p Point) bool {
	return g.holds(p) && g.chunks[g.Number(p)].solid[(p.Z&15)<<4|p.X&15]>>(p.Y&15)&1 != 0
}

// Top returns the height above which a column is air.
func (g *Grid) Top(x, z int) int {
	if uint(x) >= uint(g.Size.X) || uint(z) >= uint(g.Size.Z) {
		return 0
	}
	return int(g.roofs[z>>4*g.Chunks.X+x>>4][(z&15)<<4|x&15])
}

// ReadColumn fills a slice with a column's voxels, from a height up.
func (g *Grid) ReadColumn(p Point, into []Voxel) {
	clear(into)
	end := min(p.Y+len(into), g.Top(p.X, p.Z))
	for at := (Point{p.X, max(p.Y, 0), p.Z}); at.Y < end; {
		next := min(at.Y|15+1, end)
		g.chunks[g.Number(at)].read(Index(at), into[at.Y-p.Y:next-p.Y])
		at.Y = next
	}
}

// Run is solid voxels, one on another, with air or the grid's end above and below.
type Run struct{ Bottom, Top int }

// Runs appends those of a column, lowest first.
func (g *Grid) Runs(x, z int, runs []Run) []Run {
	first, top := len(runs), g.Top(x, z)
	for y := 0; y < top; y += Side {
		for mask := uint32(g.chunks[g.Number(Point{x, y, z})].solid[(z&15)<<4|x&15]); mask != 0; {
			low := bits.TrailingZeros32(mask)
			high := low + bits.TrailingZeros32(^(mask >> low))
			if last := len(runs) - 1; last >= first && runs[last].Top == y+low {
				runs[last].Top = y + high
			} else {
				runs = append(runs, Run{y + low, y + high})
			}
			mask &^= 1<<high - 1
		}
	}
	return runs
}

// solidBits returns a bit for each of up to 48 voxels of a column, from a height up.
func (g *Grid) solidBits(p Point, count int) uint64 {
	var mask uint64
	for y, end := max(p.Y, 0)&^15, min(p.Y+count, g.Top(p.X, p.Z)); y < end; y += Side {
		part := uint64(g.chunks[g.Number(Point{p.X, y, p.Z})].solid[(p.Z&15)<<4|p.X&15])
		if y < p.Y {
			mask |= part >> (p.Y - y)
		} else {
			mask |= part << (y - p.Y)
		}
	}
	return mask & (1<<count - 1)
}

// Replace puts in chunks by their numbers, which ascend. They must be air wherever they reach past the grid.
func (g *Grid) Replace(numbers []int, chunk func(i int) *Chunk) {
	for i, number := range numbers {
		g.tally(number, -1)
		g.chunks[number] = chunk(i)
		g.tally(number, 1)
		if stack := number / g.Chunks.Y; i+1 == len(numbers) || numbers[i+1]/g.Chunks.Y != stack {
			g.roofs[stack] = roofOf(g.chunks[stack*g.Chunks.Y:][:g.Chunks.Y])
		}
	}
}

// tally adds a chunk to the sums, or takes it out. Air counts as nothing, so a new grid needs no work.
func (g *Grid) tally(number int, sign int64) {
	c := g.chunks[number]
	if c.hash == airChunk.hash {
		return
	}
	g.hash += uint64(sign) * Mix(c.hash+Mix(uint64(number)+1))
	for i, v := range c.palette {
		g.counts[v.Material()] += sign * int64(c.counts[i])
	}
	g.counts[0] = 0
}

func roofOf(stack []*Chunk) *roof {
	r := new(roof)
	for level, c := range stack {
		if c.hash == airChunk.hash {
			continue
		}
		for column, mask := range c.solid {
			if mask != 0 {
				r[column] = uint16(level*Side + bits.Len16(mask))
			}
		}
	}
	return r
}

// Bytes returns the memory that the grid holds, leaving out the chunks that it shares with another, which may be nil.
func (g *Grid) Bytes(without *Grid) int {
	total := 8*len(g.chunks) + len(g.roofs)*(8+2*len(roof{}))
	for number, c := range g.chunks {
		if c.width > 0 && (without == nil || without.chunks[number] != c) {
			total += c.bytes()
		}
	}
	return total
}

// Differences calls yield, for each chunk in which another grid of the same size differs, with the box around the voxels that do.
func (g *Grid) Differences(other *Grid, yield func(Box)) {
	var own, theirs Block
	for number, c := range g.chunks {
		if c.hash == other.chunks[number].hash {
			continue
		}
		c.Unpack(&own)
		other.chunks[number].Unpack(&theirs)
		var box Box
		corner := g.ChunkBox(number).Min
		for i := range own {
			if own[i] != theirs[i] {
				box = box.Include(corner.Add(Point{i >> 4 & 15, i & 15, i >> 8}))
			}
		}
		yield(box)
	}
}
