package terrain

import (
	"cmp"
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// A plan is what a command would do. Making one only reads the land, so a price can be asked before the work is done.
type plan struct {
	// taken are the voxels that become air, and given those that come in place of air, each in order.
	taken, given []voxel.Cell
	// trimmed are the voxels that stay solid, as they will be.
	trimmed []voxel.Cell
	// painted are some of those as they were.
	painted []voxel.Cell
	limited bool
}

func (l *land) plan(c Command) (p plan) {
	f, box := l.measure(c.Shape), l.around(c.Shape).Clip(l.grid.Box())
	if box.Empty() {
		return p
	}
	if c.Kind == RaiseCommand || c.Kind == SmoothCommand {
		l.planSculpting(&p, c, &f, box)
	} else {
		l.planVoxels(&p, c, &f, box)
	}
	if c.MaxMass > 0 && l.massOf(p.taken)+l.massOf(p.given)+l.massOf(p.painted) > c.MaxMass {
		return l.limit(p, c, f.Position)
	}
	return p
}

func (l *land) planVoxels(p *plan, c Command, f *field, box voxel.Box) {
	column := make([]voxel.Voxel, box.Max.Y-box.Min.Y)
	for z := box.Min.Z; z < box.Max.Z; z++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			at := voxel.Point{X: x, Y: box.Min.Y, Z: z}
			l.grid.ReadColumn(at, column)
			for y, v := range column {
				if v == voxel.Air && c.Kind != FillCommand {
					continue
				}
				at.Y = box.Min.Y + y
				if distance, outward := f.distance(at.Center()); distance < 1 {
					if distance > -1 {
						distance = alongAxis(distance, outward)
					}
					l.planVoxel(p, &c, at, v, distance)
				}
			}
		}
	}
}

// planVoxel decides for a voxel at a distance from the command's shape.
func (l *land) planVoxel(p *plan, c *Command, at voxel.Point, v voxel.Voxel, distance float32) {
	inside, depth, next := distance < 0, voxel.DepthOf(fmath.Abs(distance)), v
	switch {
	case c.Kind == FillCommand && inside && v == voxel.Air:
		p.given = append(p.given, voxel.CellAt(at, voxel.Make(uint8(c.Material), depth)))
	case c.Kind == FillCommand && inside:
		next = v.WithDepth(max(depth, v.Depth()))
	case c.Kind == FreezeCommand && inside:
		next = v | voxel.Frozen
	case c.Kind == ThawCommand && inside:
		next = v &^ voxel.Frozen
	case c.Kind == FillCommand || c.Kind == FreezeCommand || c.Kind == ThawCommand || !l.yields(v.Material(), c.Power):
	case c.Kind == PaintCommand && inside:
		if next = v.WithMaterial(uint8(c.Material)) &^ voxel.Scar; next != v {
			p.painted = append(p.painted, voxel.CellAt(at, v))
		}
	case c.Kind == PaintCommand:
	case inside:
		p.taken = append(p.taken, voxel.CellAt(at, v.WithDepth(min(depth, v.Depth()))))
	default:
		next = v.WithDepth(min(depth, v.Depth()))
	}
	if next != v {
		p.trimmed = append(p.trimmed, voxel.CellAt(at, next))
	}
}

// limit cuts a plan down to the command's MaxMass.
func (l *land) limit(p plan, c Command, center fmath.Vec3) plan {
	if c.Kind == PaintCommand || c.Kind == RaiseCommand || c.Kind == SmoothCommand {
		return plan{limited: true}
	}
	within := func(cells []voxel.Cell) []voxel.Cell {
		slices.SortFunc(cells, func(a, b voxel.Cell) int {
			p, q, lower := a.Point(), b.Point(), 0
			if c.Kind == FillCommand {
				lower = cmp.Compare(p.Y, q.Y)
			}
			return cmp.Or(lower, cmp.Compare(p.Center().DistanceSquared(center), q.Center().DistanceSquared(center)), cmp.Compare(a, b))
		})
		left := c.MaxMass
		for i, cell := range cells {
			if left -= l.masses[cell.Voxel().Material()]; left < 0 {
				cells = cells[:i]
				break
			}
			cells[i] = voxel.CellAt(cell.Point(), cell.Voxel().WithDepth(min(cell.Voxel().Depth(), voxel.Half)))
		}
		slices.Sort(cells)
		return cells
	}
	return plan{taken: within(p.taken), given: within(p.given), limited: true}
}

// carryOut makes a plan's changes in an edit. It returns the cells that a Displace found no room for.
func (l *land) carryOut(e *voxel.Editor, c Command, p *plan) (lost []voxel.Cell) {
	for _, cells := range [2][]voxel.Cell{p.trimmed, p.given} {
		for _, cell := range cells {
			e.Set(cell.Point(), cell.Voxel())
		}
	}
	if p.limited {
		e.Remove(p.taken)
	} else {
		for _, cell := range p.taken {
			e.Set(cell.Point(), voxel.Air)
		}
	}
	if c.Kind != DisplaceCommand {
		return nil
	}
	shift := l.shift(c)
	var blocked []voxel.Cell
	for _, cell := range p.taken {
		switch to := cell.Point().Add(shift); {
		case !e.Box().Contains(to):
			lost = append(lost, cell)
		case e.At(to) != voxel.Air:
			blocked = append(blocked, voxel.CellAt(to, cell.Voxel()))
		default:
			e.Set(to, cell.Voxel()&^voxel.Frozen)
		}
	}
	return append(lost, e.Place(blocked)...)
}

func (l *land) shift(c Command) voxel.Point {
	v := c.Offset.Scale(1 / l.voxelSize)
	return voxel.PointAt(fmath.V3(fmath.Round(v.X), fmath.Round(v.Y), fmath.Round(v.Z)))
}

// report describes a plan. Moved is any loose ground that the command took in as well.
func (l *land) report(c Command, p *plan, moved []voxel.Cell) Applied {
	var masses [256]int64
	for _, cells := range [...][]voxel.Cell{p.taken, p.given, p.painted, moved} {
		for _, cell := range cells {
			masses[cell.Voxel().Material()] += l.masses[cell.Voxel().Material()]
		}
	}
	all, own := l.bounds(l.grid.Box()), c.Shape.Bounds()
	applied := Applied{Command: c, Limited: p.limited, Clipped: !all.Contains(own.Min) || !all.Contains(own.Max)}
	for id, mass := range masses[:len(l.materials)+1] {
		if mass != 0 {
			applied.Mass, applied.Masses = applied.Mass+mass, append(applied.Masses, MaterialMass{MaterialID(id), mass})
		}
	}
	return applied
}
