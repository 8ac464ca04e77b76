package voxel

import (
	"bytes"
	"encoding/binary"
	"errors"

	"rengine/internal/wire"
)

// ErrCorrupt says that stored voxels make no sense.
var ErrCorrupt = errors.New("it holds a place, a count or a material that is out of range")

// ReadUint64 reads a varint.
func ReadUint64(r *wire.Reader) uint64 {
	value, size := binary.Uvarint(r.Data)
	if size <= 0 {
		r.Fail(wire.ErrTruncated)
		return 0
	}
	r.Data = r.Data[size:]
	return value
}

// ReadNumber reads a varint that is at most limit.
func ReadNumber(r *wire.Reader, limit int) int {
	value := ReadUint64(r)
	if value > uint64(max(limit, 0)) {
		r.Fail(ErrCorrupt)
		return 0
	}
	return int(value)
}

// AppendUint64 appends a varint.
func AppendUint64(b []byte, value uint64) []byte { return binary.AppendUvarint(b, value) }

// AppendNumber appends a varint that is not negative.
func AppendNumber(b []byte, value int) []byte { return AppendUint64(b, uint64(value)) }

// AppendCells appends cells that are in order. Each is its distance from the last, and its voxel if that differs.
func AppendCells(b []byte, cells []Cell) []byte {
	b = AppendNumber(b, len(cells))
	var last Cell
	for _, c := range cells {
		if step := int(c>>16-last>>16) << 1; c.Voxel() == last.Voxel() {
			b = AppendNumber(b, step)
		} else {
			b = AppendNumber(AppendNumber(b, step|1), int(c.Voxel()))
		}
		last = c
	}
	return b
}

// ReadCells reads solid cells that lie in a box, and are of the first so many materials.
func ReadCells(r *wire.Reader, within Box, materials int) []Cell {
	const mostStep = 2 * MaxWidth * MaxWidth * MaxHeight
	cells := make([]Cell, ReadNumber(r, len(r.Data)))
	var last Cell
	for i := range cells {
		step := ReadNumber(r, mostStep)
		if last += Cell(step>>1) << 16; step&1 != 0 {
			last = last>>16<<16 | Cell(ReadNumber(r, 1<<Bits-1))
		}
		if cells[i] = last; r.Err != nil || !within.Contains(last.Point()) || last.Voxel() == Air || !last.Voxel().Valid(materials) {
			r.Fail(ErrCorrupt)
			return nil
		}
	}
	return cells
}

// Difference writes and reads how a grid differs from a base. It keeps each chunk's bytes until that
// chunk changes, so writing costs a comparison for each chunk and a copy.
//
// The form is a count, and for each chunk that differs its number and a length. Then come, in turn, how
// many voxels are as in the base, how many that follow are one other voxel, and that voxel.
type Difference struct {
	base    *Grid
	entries []entry
	packer  Packer
}

type entry struct {
	chunk *Chunk
	data  []byte
}

// NewDifference takes a base, which must not change.
func NewDifference(base *Grid) *Difference {
	return &Difference{base: base, entries: make([]entry, base.Len())}
}

// Fork returns one with the same base that shares nothing else, for another goroutine.
func (d *Difference) Fork() *Difference { return NewDifference(d.base) }

// Append appends the difference of a grid of the base's size.
func (d *Difference) Append(b []byte, g *Grid) []byte {
	start, count := len(b), uint32(0)
	b = wire.AppendUint32(b, 0)
	for number, c := range g.chunks {
		base := d.base.chunks[number]
		if c == base || c.hash == base.hash {
			continue
		}
		e := &d.entries[number]
		if e.chunk != c {
			*e = entry{c, appendChunk(e.data[:0], c, base)}
		}
		b, count = append(AppendNumber(AppendNumber(b, number), len(e.data)), e.data...), count+1
	}
	binary.LittleEndian.PutUint32(b[start:], count)
	return b
}

func appendChunk(b []byte, c, base *Chunk) []byte {
	var now, was Block
	c.Unpack(&now)
	base.Unpack(&was)
	for at, done := 0, 0; at < len(now); at++ {
		if now[at] == was[at] {
			continue
		}
		first := at
		for at+1 < len(now) && now[at+1] == now[first] {
			at++
		}
		b, done = AppendNumber(AppendNumber(AppendNumber(b, first-done), at+1-first), int(now[first])), at+1
	}
	return b
}

// Read returns the grid that Append was given. After a failure of the reader it is of no use.
func (d *Difference) Read(r *wire.Reader, materials int) *Grid {
	var numbers []int
	var chunks []*Chunk
	for range r.Count(2) {
		number := ReadNumber(r, d.base.Len()-1)
		data := r.Bytes(ReadNumber(r, len(r.Data)))
		if len(numbers) > 0 && number <= numbers[len(numbers)-1] {
			r.Fail(ErrCorrupt)
		}
		if r.Err != nil {
			return nil
		}
		c := d.entries[number].chunk
		if c == nil || !bytes.Equal(data, d.entries[number].data) {
			part := &wire.Reader{Data: data}
			c = d.readChunk(part, number, materials)
			r.Fail(part.Err)
		}
		numbers, chunks = append(numbers, number), append(chunks, c)
	}
	g := d.base.Clone()
	g.Replace(numbers, func(i int) *Chunk { return chunks[i] })
	return g
}

func (d *Difference) readChunk(r *wire.Reader, number, materials int) *Chunk {
	var block Block
	d.base.chunks[number].Unpack(&block)
	corner := d.base.ChunkBox(number).Min
	for at := 0; len(r.Data) > 0; {
		at += ReadNumber(r, len(block)-at)
		end, v := at+ReadNumber(r, len(block)-at), Voxel(ReadNumber(r, 1<<Bits-1))
		for ; at < end; at++ {
			if !v.Valid(materials) || v != Air && !d.base.holds(corner.Add(Point{at >> 4 & 15, at & 15, at >> 8})) {
				r.Fail(ErrCorrupt)
				return airChunk
			}
			block[at] = v
		}
	}
	return d.packer.Pack(&block)
}
