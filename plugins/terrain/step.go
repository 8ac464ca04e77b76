package terrain

import (
	"errors"
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/plugins/physics"
	"rengine/plugins/terrain/internal/voxel"
)

// A turn is one Step: the simulation, with what the system was given.
type turn struct {
	*simulation
	tick     *engine.Tick
	settings Settings
	stats    *Stats
	commands *engine.Commands
	// loose are the pieces that were there at the start.
	loose []loose
}

// needed spares a game without terrain the step.
func (s *simulation) needed(commands engine.Events[Command]) bool {
	return len(commands.All()) > 0 || s.grid != nil
}

func (s *simulation) step(tick *engine.Tick, _ *Volume, space *physics.Space, settings Settings, stats *Stats, commands *engine.Commands,
	asked engine.Events[Command], contacts engine.Events[physics.ContactBegan], pieces pieceColumns,
	bodies bodyColumns, characters characterColumns, walkers engine.Query[engine.With[physics.Character]], places engine.Query[*engine.Transform],
	applied engine.Sender[Applied], refusals engine.Sender[Refused], changes engine.Sender[Changed], detached engine.Sender[Detached],
	settled engine.Sender[Settled], impacts engine.Sender[Impact], buried engine.Sender[Buried],
) {
	t := turn{simulation: s, tick: tick, settings: settings.clamped(), stats: stats, commands: commands}
	if !tick.Replica() {
		t.enqueue(asked.All(), refusals)
	}
	if s.grid == nil {
		return
	}
	if !tick.Replica() {
		t.gather(pieces)
		t.collide(contacts.All(), space, walkers, impacts)
		t.obey(applied, refusals)
		t.thaw()
		t.settle()
		t.checkSupport()
		stats.Commands, stats.Checks, stats.Voxels = int32(len(s.waiting)), int32(len(s.doubts)), int32(len(s.pouring))
		tick.Budget("terrain pieces", int(stats.Pieces), int(t.settings.MaxPieces))
		tick.Budget("terrain rubble", int(stats.Rubble), int(t.settings.MaxRubble))
	}
	t.unbury(bodies, characters, places, buried)
	for _, n := range s.news {
		bounds := s.touched(n.box)
		space.Refresh(s.collider, bounds)
		changes.Send(Changed{Bounds: bounds})
		if n.fallen > 0 {
			detached.Send(Detached{s.bounds(n.box), n.fallen, n.source})
		} else if n.settled > 0 {
			settled.Send(Settled{s.bounds(n.box), n.settled})
		}
	}
	s.news = s.news[:0]
}

// news is a change to the volume, as a Step announces it.
type news struct {
	box voxel.Box
	// fallen and settled are in kilograms.
	fallen, settled int64
	source          engine.Entity
}

func (n *news) code(c *coder) {
	c.box(&n.box)
	codeNumber(c, &n.fallen)
	codeNumber(c, &n.settled)
	c.entity(&n.source)
}

const mostWaiting = 4096

var errNoTerrain = errors.New("there is no Terrain")

// cost returns the voxels that a command covers.
func (l *land) cost(c Command) int {
	const least = 256 // for the chunk that even the smallest must unpack
	box := l.around(c.Shape)
	if c.Kind == RaiseCommand {
		reach := voxel.Floor(c.Amount / l.voxelSize)
		box.Min.Y, box.Max.Y = box.Min.Y+min(reach, 0), box.Max.Y+max(reach, 0)
	}
	return max(box.Clip(l.grid.Box()).Count(), least)
}

// admit returns why a command cannot be applied, if it cannot.
func (s *state) admit(c Command, work int) error {
	if s.grid == nil {
		return errNoTerrain
	} else if err := c.check(s.catalogue); err != nil {
		return err
	} else if cost := s.cost(c); cost > work {
		return fmt.Errorf("its shape covers %d voxels, and a tick's commands may cover %d; send several smaller ones", cost, work)
	}
	return nil
}

func (t *turn) enqueue(asked []Command, refusals engine.Sender[Refused]) {
	for _, c := range asked {
		err := t.admit(c, int(t.settings.CommandWork))
		if err == nil && len(t.waiting) == mostWaiting {
			err = fmt.Errorf("%d commands are waiting already", mostWaiting)
		}
		if err != nil {
			t.refuseCommand(refusals, c, err)
		} else {
			t.waiting = append(t.waiting, c)
		}
	}
}

func (t *turn) refuseCommand(refusals engine.Sender[Refused], c Command, cause error) {
	t.refuse(refusals, c.Source, fmt.Errorf("%s is refused: %w", c.name(), cause))
}

// obey applies the commands that fit in the tick.
func (t *turn) obey(applied engine.Sender[Applied], refusals engine.Sender[Refused]) {
	work, limit, done := 0, int(t.settings.CommandWork), 0
	for _, c := range t.waiting {
		if err := t.admit(c, limit); err != nil { // the budget may have shrunk while it waited
			t.refuseCommand(refusals, c, err)
		} else if work+t.cost(c) > limit {
			break
		} else if c.Kind == FreezeCommand && c.Amount > 0 && t.held()+t.cost(c) > limit {
			t.refuseCommand(refusals, c, fmt.Errorf("with those that have yet to thaw it covers over %d voxels", limit))
		} else {
			work += t.cost(c)
			applied.Send(t.apply(c))
		}
		done++
	}
	t.waiting = slices.Delete(t.waiting, 0, done)
	t.tick.Budget("terrain command voxels", work, limit)
}

func (t *turn) apply(c Command) Applied {
	var caught []voxel.Cell
	var limited bool
	if c.Kind == FreezeCommand {
		caught, limited = t.freeze(c)
	}
	p, lost := t.perform(change{command: c})
	switch c.Kind {
	case FractureCommand:
		t.release(p.taken, throw{c.Velocity, c.Shape.Bounds().Center(), c.Amount, c.Source})
	case DisplaceCommand:
		t.lost += t.massOf(lost)
	default:
		t.carved += t.massOf(p.taken) + t.massOf(p.painted)
		t.filled += t.massOf(p.given) + int64(len(p.painted))*t.masses[c.Material]
	}
	p.limited = p.limited || limited
	return t.report(c, &p, caught)
}

// perform makes a change, records it, and has the support around it checked.
func (t *turn) perform(c change) (p plan, lost []voxel.Cell) {
	n, p, lost := t.land.perform(&t.editor, c)
	if !n.box.Empty() {
		t.sequence++
		t.history.add(c)
		t.news = append(t.news, n)
		t.doubt(n.box, n.source)
	}
	return p, lost
}
