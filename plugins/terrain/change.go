package terrain

import (
	"errors"

	"rengine/internal/wire"
	"rengine/plugins/terrain/internal/voxel"
)

// A change is one entry of the history. What it does depends on the volume alone, so a replica that makes it gets the same voxels.
type change struct {
	kind    changeKind
	command Command // for a detach, only its Source
	cells   []voxel.Cell
}

type changeKind uint8

const (
	commanded changeKind = iota
	detach               // the cells become air
	pour                 // the cells drop, and become Scar
	catch                // the cells become Scar where they are
)

// perform is the only way in which play changes a volume. Lost are the cells that found no room.
func (l *land) perform(e *voxel.Editor, c change) (n news, p plan, lost []voxel.Cell) {
	e.Begin(l.grid)
	switch c.kind {
	case commanded:
		p = l.plan(c.command)
		if lost = l.carryOut(e, c.command, &p); c.command.Kind == FractureCommand {
			n.fallen = l.massOf(p.taken)
		}
	case detach:
		e.Remove(c.cells)
		n.fallen, p.taken = l.massOf(c.cells), c.cells
	case pour:
		lost = e.Pour(c.cells)
		n.settled = l.massOf(c.cells) - l.massOf(lost)
	case catch:
		lost = e.Place(c.cells)
		n.settled = l.massOf(c.cells) - l.massOf(lost)
	}
	n.box, n.source = e.Commit(), c.command.Source
	return n, p, lost
}

// appendTo leaves out the Source, which means nothing in another world, and could tell a player of what they cannot see.
func (c change) appendTo(b []byte) []byte {
	if b = append(b, byte(c.kind)); c.kind != commanded {
		return voxel.AppendCells(b, c.cells)
	}
	out := coder{out: b}
	c.command.Source = 0
	c.command.code(&out)
	return out.out
}

func (l *land) readChange(r *wire.Reader) (c change) {
	switch c.kind = changeKind(r.Byte()); c.kind {
	case commanded:
		c.command.code(&coder{in: r})
		c.command.Source = 0
		r.Fail(c.command.check(l.catalogue))
	case detach, pour, catch:
		c.cells = voxel.ReadCells(r, l.grid.Box(), len(l.materials))
	default:
		r.Fail(errors.New("it holds an unknown kind of change"))
	}
	return c
}
