package terrain

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain/internal/voxel"
)

type pieceColumns = engine.Columns[struct {
	Entities   []engine.Entity
	Pieces     []Piece
	Lumps      engine.Read[voxel.Lump]
	Transforms engine.Read[engine.Transform]
	Bodies     engine.Read[physics.Body]
}]

// loose is a piece as this turn found it.
type loose struct {
	entity engine.Entity
	piece  *Piece
	lump   *voxel.Lump
	pose   *engine.Transform
	body   *physics.Body
	gone   bool
}

const (
	// A piece has come to rest once it has been slower than restSpeed, in metres a second, for restTicks.
	restSpeed = 0.6
	restTicks = 20
	// settleTicks is how often pieces settle. Settling together, neighbours share the work on their chunks and all that follows.
	settleTicks = 6
)

// gather lists the pieces and ages them. Mass that has gone or come since the last turn was the game's doing.
func (t *turn) gather(pieces pieceColumns) {
	var flying int64
	t.stats.Pieces, t.stats.Rubble = 0, 0
	for table := range pieces.All() {
		t.loose = slices.Grow(t.loose, len(table.Entities))
		for i, entity := range table.Entities {
			p := loose{entity: entity, piece: &table.Pieces[i], lump: &table.Lumps[i], pose: &table.Transforms[i], body: &table.Bodies[i]}
			p.piece.Mass, p.piece.Age, p.piece.Still = t.massOf(p.lump.Cells), p.piece.Age+1, p.piece.Still+1
			if p.body.Velocity.LengthSquared() > restSpeed*restSpeed {
				p.piece.Still = 0
			}
			t.loose, flying = append(t.loose, p), flying+p.piece.Mass
			*t.count(p.piece)++
		}
	}
	t.lost, t.filled, t.flying = t.lost+max(t.flying-flying, 0), t.filled+max(flying-t.flying, 0), flying
}

func (t *turn) count(p *Piece) *int32 {
	if p.Rubble {
		return &t.stats.Rubble
	}
	return &t.stats.Pieces
}

func (t *turn) remove(p *loose) {
	t.commands.Destroy(p.entity)
	p.gone, t.flying = true, t.flying-p.piece.Mass
	*t.count(p.piece)--
}

// take removes a piece, and appends its voxels where they now lie. Those beside or below the volume are lost.
func (t *turn) take(p *loose, cells []voxel.Cell) []voxel.Cell {
	t.remove(p)
	center, rotation := t.toGrid(p.pose.Position), p.pose.Rotation.Normalize()
	for _, c := range p.lump.Cells {
		at := voxel.PointAt(center.Add(rotation.Rotate(c.Point().Center().Sub(p.lump.Center))))
		if at.Y = min(at.Y, t.grid.Size.Y-1); t.grid.Box().Contains(at) && t.fits(c) {
			cells = append(cells, voxel.CellAt(at, voxel.Make(c.Voxel().Material(), voxel.Half)))
		} else {
			t.lost += t.masses[c.Voxel().Material()]
		}
	}
	return cells
}

// collide reports the hits of the last physics step, and shatters the pieces that landed hard on something heavy.
func (t *turn) collide(contacts []physics.ContactBegan, space *physics.Space, walkers engine.Query[engine.With[physics.Character]], impacts engine.Sender[Impact]) {
	if len(contacts) == 0 || t.stats.Pieces == 0 {
		return
	}
	byEntity := map[engine.Entity]*loose{}
	for i := range t.loose {
		if p := &t.loose[i]; !p.piece.Rubble {
			byEntity[p.entity] = p
		}
	}
	for _, contact := range contacts {
		for _, pair := range [2][2]engine.Entity{{contact.A, contact.B}, {contact.B, contact.A}} {
			p, other := byEntity[pair[0]], pair[1]
			if p == nil || contact.Speed < restSpeed {
				continue
			}
			mass := space.Mass(other)
			heavy := mass == 0 && !walkers.Has(other) || float32(4*mass) > float32(p.piece.Mass)
			shattered := !p.gone && heavy && contact.Speed > t.shatterSpeed(p.piece.Material) && t.shatter(p, contact)
			impacts.Send(Impact{p.entity, other, p.piece.Source, p.piece.Mass, contact.Point, contact.Speed, shattered})
		}
	}
}

// shatterSpeed is that of a fall of about 0.8 m for the default soil, and 4 m for rock.
func (l *land) shatterSpeed(material MaterialID) float32 {
	if material == Air || int(material) > len(l.materials) {
		return fmath.MaxFloat
	}
	return 1.5 + float32(0.5*fmath.Sqrt(l.materials[material-1].Strength))
}

func (t *turn) shatter(p *loose, contact physics.ContactBegan) bool {
	crumbs := voxel.Crumbs(p.lump.Cells)
	if int(t.stats.Rubble)+len(crumbs) > int(t.settings.MaxRubble) {
		return false
	}
	t.remove(p)
	how := throw{p.body.Velocity, contact.Point, min(float32(0.3*contact.Speed), 6), p.piece.Source}
	for _, crumb := range crumbs {
		lump, pose := voxel.Lump{Cells: crumb, Center: centerOf(crumb)}, engine.At(p.pose.Position)
		pose.Rotation = p.pose.Rotation
		pose.Position = pose.Point(lump.Center.Sub(p.lump.Center).Scale(t.voxelSize))
		t.spawn(lump, true, pose, how)
	}
	return true
}

// due reports whether a piece should return to the volume: it is at rest, too old, buried, or below the terrain.
func (t *turn) due(p *loose) bool {
	at := t.toGrid(p.pose.Position)
	return p.piece.Still >= restTicks || !(float32(p.piece.Age) < t.settings.Lifetime*engine.TickRate) || at.Y < -32 ||
		p.piece.Age > restTicks && t.grid.Inside(at)
}

// settle pours the pieces that are due, and then what had no body, as far as the budget goes.
func (t *turn) settle() {
	var cells []voxel.Cell
	limit := int(t.settings.SettleWork)
	for i := 0; i < len(t.loose) && t.tick.Number%settleTicks == 0; i++ {
		if p := &t.loose[i]; !p.gone && (len(cells) == 0 || len(cells)+len(p.lump.Cells) <= limit) && t.due(p) {
			cells = t.take(p, cells)
		}
	}
	more := min(max(limit-len(cells), 0), len(t.pouring))
	if cells, t.pouring = append(cells, t.pouring[:more]...), t.pouring[more:]; len(t.pouring) == 0 {
		t.pouring = nil
	}
	t.tick.Budget("terrain settled voxels", len(cells), limit)
	for _, group := range voxel.Neighbourhoods(cells) {
		_, lost := t.perform(change{kind: pour, cells: group})
		t.lost += t.massOf(lost)
	}
}
