package voxel

import "slices"

// Editor changes a grid. It unpacks the chunks that it writes to, and the grid sees nothing until Commit.
// Its zero value is ready for Begin, and keeps its memory from edit to edit.
type Editor struct {
	Packer
	grid    *Grid
	blocks  []*Block // by chunk; nil where nothing is written
	opened  []int
	spare   []*Block
	changed Box
}

// mostSpare is how many blocks are kept between edits, so that one large edit does not hold memory for good.
const mostSpare = 64

// Begin starts an edit, and drops any that was not committed.
func (e *Editor) Begin(g *Grid) {
	e.close()
	if e.grid = g; len(e.blocks) < g.Len() {
		e.blocks = make([]*Block, g.Len())
	}
}

// Box returns all of the grid.
func (e *Editor) Box() Box { return e.grid.Box() }

// At returns a voxel as the edit has it so far.
func (e *Editor) At(p Point) Voxel {
	if !e.grid.holds(p) {
		return Air
	}
	number := e.grid.Number(p)
	if b := e.blocks[number]; b != nil {
		return b[Index(p)]
	}
	return e.grid.chunks[number].at(Index(p))
}

// Set writes a voxel. Outside the grid it does nothing.
func (e *Editor) Set(p Point, v Voxel) {
	if !e.grid.holds(p) || e.At(p) == v {
		return
	}
	number := e.grid.Number(p)
	if e.blocks[number] == nil {
		e.open(number)
	}
	if e.blocks[number][Index(p)] = v; !e.changed.Contains(p) {
		e.changed = e.changed.Include(p)
	}
}

// Remove makes cells air. What they covered gets a plain face, and does not swell into the gap.
func (e *Editor) Remove(cells []Cell) {
	for _, c := range cells {
		e.Set(c.Point(), Air)
	}
	for _, c := range cells {
		for _, side := range Sides {
			if p := c.Point().Add(side); e.At(p).Depth() > Half {
				e.Set(p, e.At(p).WithDepth(Half))
			}
		}
	}
}

func (e *Editor) open(number int) {
	var b *Block
	if last := len(e.spare) - 1; last >= 0 {
		b, e.spare = e.spare[last], e.spare[:last]
	} else {
		b = new(Block)
	}
	e.grid.chunks[number].Unpack(b)
	e.blocks[number], e.opened = b, append(e.opened, number)
}

// Commit writes the edit to the grid, and returns the box around what it changed.
func (e *Editor) Commit() Box {
	slices.Sort(e.opened)
	e.grid.Replace(e.opened, func(i int) *Chunk { return e.Pack(e.blocks[e.opened[i]]) })
	changed := e.changed
	e.close()
	return changed
}

func (e *Editor) close() {
	for _, number := range e.opened {
		if len(e.spare) < mostSpare {
			e.spare = append(e.spare, e.blocks[number])
		}
		e.blocks[number] = nil
	}
	e.opened, e.changed = e.opened[:0], Box{}
}
