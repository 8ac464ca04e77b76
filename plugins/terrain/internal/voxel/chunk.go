package voxel

import (
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Side is the number of voxels along each edge of a chunk.
const Side = 16

// Block is a chunk unpacked. A column's voxels lie together, lowest first.
type Block [Side * Side * Side]Voxel

// Index returns where a voxel of a grid lies in its block.
func Index(p Point) int { return (p.Z&15)<<8 | (p.X&15)<<4 | p.Y&15 }

// Chunk is a block, compressed to a palette and as few bits a voxel as that needs.
// It never changes, so grids share it, and other threads may read it while the game goes on.
type Chunk struct {
	// solid has a bit for each voxel of each column.
	solid   [Side * Side]uint16
	palette []Voxel
	counts  []uint16 // of each entry of the palette
	indices []uint64
	width   uint8 // of an index, in bits: 0, 1, 2, 4, 8 or 16
	hash    uint64
}

var airChunk = new(Packer).Pack(new(Block))

// Hash depends on the voxels alone.
func (c *Chunk) Hash() uint64 { return c.hash }

func (c *Chunk) at(index int) Voxel {
	if c.width == 0 {
		return c.palette[0]
	}
	bit := uint(index) * uint(c.width)
	return c.palette[c.indices[bit>>6]>>(bit&63)&(1<<c.width-1)]
}

// read unpacks the voxels from an index on.
func (c *Chunk) read(index int, into []Voxel) {
	if c.width == 0 {
		for i := range into {
			into[i] = c.palette[0]
		}
		return
	}
	width, palette, indices := uint(c.width), c.palette, c.indices
	bit, mask := uint(index)*width, uint64(1)<<width-1
	for i := range into {
		into[i] = palette[indices[bit>>6]>>(bit&63)&mask]
		bit += width
	}
}

// Unpack fills a block.
func (c *Chunk) Unpack(b *Block) { c.read(0, b[:]) }

func (c *Chunk) bytes() int {
	return int(unsafe.Sizeof(*c)) + 2*len(c.palette) + 2*len(c.counts) + 8*len(c.indices)
}

// Packer is the memory for making chunks. Its zero value is ready.
type Packer struct {
	slots   [1 << Bits]uint16 // each voxel's place in the palette, plus one
	palette []Voxel
	counts  []uint16
	// uniform has the chunks of one voxel throughout, which most of a map is.
	uniform map[Voxel]*Chunk
}

// Pack compresses a block.
func (p *Packer) Pack(b *Block) *Chunk {
	p.survey(b)
	defer func() {
		for _, v := range p.palette {
			p.slots[v] = 0
		}
	}()
	if c := p.uniform[b[0]]; c != nil && len(p.palette) == 1 {
		return c
	}
	c := &Chunk{palette: slices.Clone(p.palette), counts: slices.Clone(p.counts)}
	c.hash = xxh3.Hash(unsafe.Slice((*byte)(unsafe.Pointer(b)), unsafe.Sizeof(*b))) // every target is little-endian
	for len(p.palette) > 1<<c.width {
		c.width = max(2*c.width, 1)
	}
	for column := range c.solid {
		var mask uint16
		for y, v := range b[column*Side:][:Side] {
			mask |= uint16((uint32(v)+0xffff)>>16) << y
		}
		c.solid[column] = mask
	}
	if c.width > 0 {
		c.indices = p.indices(b, int(c.width))
		return c
	}
	if p.uniform == nil {
		p.uniform = map[Voxel]*Chunk{}
	}
	p.uniform[b[0]] = c
	return c
}

// Uniform returns the chunk that is one voxel throughout.
func (p *Packer) Uniform(v Voxel) *Chunk {
	if c := p.uniform[v]; c != nil {
		return c
	}
	b := new(Block)
	for i := range b {
		b[i] = v
	}
	return p.Pack(b)
}

func (p *Packer) survey(b *Block) {
	p.palette, p.counts = p.palette[:0], p.counts[:0]
	for first := 0; first < len(b); {
		v, end := b[first], first+1
		for end < len(b) && b[end] == v {
			end++
		}
		if p.slots[v] == 0 {
			p.palette, p.counts = append(p.palette, v), append(p.counts, 0)
			p.slots[v] = uint16(len(p.palette))
		}
		p.counts[p.slots[v]-1] += uint16(end - first)
		first = end
	}
}

func (p *Packer) indices(b *Block, width int) []uint64 {
	words, each := make([]uint64, len(b)*width/64), 64/width
	for w := range words {
		var word uint64
		for i, v := range b[w*each:][:each] {
			word |= uint64(p.slots[v&(1<<Bits-1)]-1) << (uint(i*width) & 63)
		}
		words[w] = word
	}
	return words
}
