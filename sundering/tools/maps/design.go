package main

import (
	"rengine/engine/fmath"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
)

// design is a map before it is written. Only Blue's half of anything is given; half a turn makes Red's.
type design struct {
	name   string
	size   fmath.Vec3
	level  float32 // the height of the lanes
	layout arena.Layout
	// height gives the ground before the lanes and bases are levelled. It must be the same after half a turn.
	height func(p fmath.Vec2) float32
	// sunk says how far the ground is cut down after that.
	sunk  func(p fmath.Vec2) float32
	edits []terrain.Command
}

const laneWidth, baseRadius = 10, 15

func (d *design) at(x, up, z float32) fmath.Vec3 { return fmath.V3(x, d.level+up, z) }

// both adds an edit, and its counterpart for Red.
func (d *design) both(edit terrain.Command) {
	turned := edit
	turned.Shape.Position, turned.Shape.End = arena.For(arena.Red, edit.Shape.Position), arena.For(arena.Red, edit.Shape.End)
	if turned.Material == arena.BlueStone {
		turned.Material = arena.RedStone
	}
	d.edits = append(d.edits, edit, turned)
}

// pave paints the lanes and the bases.
func (d *design) pave() {
	for _, lane := range d.layout.Lanes {
		from := d.layout.Core
		for _, to := range lane.Route {
			if from.X < 0 {
				d.both(terrain.Paint(terrain.Capsule(from.Add(fmath.V3(0, 3, 0)), to.Add(fmath.V3(0, 3, 0)), 4.9), arena.Road))
			}
			from = to
		}
	}
	d.both(terrain.Paint(terrain.Sphere(d.layout.Core.Add(fmath.V3(-2, 9, 0)), 14), arena.BlueStone))
	for _, lane := range d.layout.Lanes {
		for _, tower := range lane.Towers {
			d.both(terrain.Paint(terrain.Sphere(tower.Add(fmath.Up()), 3.4), arena.BlueStone))
		}
	}
}

// arch hangs a crag over a lane, between a cliff and one pillar. The neck that joins it to the cliff cannot bear it alone.
func (d *design) arch(x, cliffZ, pillarZ float32) {
	const clearance = 5.5
	fill := func(shape terrain.Shape) { d.both(terrain.Fill(shape, terrain.Rock)) }
	way := fmath.Sign(pillarZ - cliffZ)
	fill(terrain.Capsule(d.at(x, -1, pillarZ), d.at(x, clearance+2.5, pillarZ), 1.5).Roughened(0.15))
	fill(terrain.Box(d.at(x, 2.5, cliffZ), fmath.V3(7, 9, 6)).Roughened(0.4))
	fill(terrain.Box(d.at(x, clearance+0.6, (cliffZ+pillarZ)/2), fmath.V3(3, 1.2, fmath.Abs(cliffZ-pillarZ))).Roughened(0.1))
	fill(terrain.Box(d.at(x, clearance+1.9, pillarZ-float32(4.2*way)), fmath.V3(3.5, 3.8, 10.5)).Roughened(0.3))
}

// pillar stands a heavy cap on a thin stem.
func (d *design) pillar(x, z, height float32) {
	d.both(terrain.Fill(terrain.Capsule(d.at(x, -1, z), d.at(x, height, z), 1.4).Roughened(0.3), terrain.Rock))
	d.both(terrain.Fill(terrain.Sphere(d.at(x, height, z), 2.5).Roughened(0.5), terrain.Rock))
}

// lode is a cluster of crystals.
func (d *design) lode(x, z float32) {
	for _, shard := range [][4]float32{{0, 0, 0.4, 4}, {1.5, 0.8, 1.2, 2.6}, {-1.2, 1, -1, 2.2}, {0.2, -1.5, 0.3, 2}} {
		foot := d.at(x+shard[0], -1, z+shard[1])
		d.both(terrain.Fill(terrain.Capsule(foot, foot.Add(fmath.V3(shard[2], shard[3], shard[1]/2)), 0.9), terrain.Crystal))
	}
}

// ground returns the finished height at a point.
func (d *design) ground(p fmath.Vec2) float32 {
	clear := min(p.Distance(d.layout.Core.XZ()), p.Distance(arena.For(arena.Red, d.layout.Core).XZ())) - baseRadius
	for _, lane := range d.layout.Lanes {
		for i := 1; i < len(lane.Route); i++ {
			clear = min(clear, fromLine(p, lane.Route[i-1].XZ(), lane.Route[i].XZ())-laneWidth/2)
		}
	}
	return d.level + float32(d.height(p)*fmath.Smoothstep(0.5, 3, clear)) - d.sunk(p)
}

func fromLine(p, a, b fmath.Vec2) float32 {
	along := fmath.Clamp(p.Sub(a).Dot(b.Sub(a))/max(b.Sub(a).LengthSquared(), 1e-6), 0, 1)
	return p.Distance(a.Lerp(b, along))
}

// rough is noise from about -1 to 1, with features of a width, that is the same after half a turn.
func rough(p fmath.Vec2, width float32) float32 {
	noise, q := fmath.Noise{Seed: 11}, p.Scale(1/width)
	return float32((noise.At2(q) + noise.At2(q.Scale(-1))) * 0.9)
}

// mesa is a flat-topped hill along a line. Its cliffs are a couple of metres wide.
type mesa struct{ x1, z1, x2, z2, radius, height float32 }

func highest(p fmath.Vec2, mesas []mesa) (height float32) {
	wobble := float32(2*rough(p, 9)) + float32(0.7*rough(p, 3.5))
	for _, m := range mesas {
		a, b := fmath.V2(m.x1, m.z1), fmath.V2(m.x2, m.z2)
		inside := m.radius + wobble - min(fromLine(p, a, b), fromLine(p.Scale(-1), a, b))
		height = max(height, float32(m.height*fmath.Smoothstep(0, 2, inside)))
	}
	return height
}

// rim raises the edge of the map in two steps, so that nobody walks or is blown off it.
func (d *design) rim(p fmath.Vec2) float32 {
	edge := min(float32(d.size.X/2)-fmath.Abs(p.X), float32(d.size.Z/2)-fmath.Abs(p.Y)) + float32(1.5*rough(p, 8))
	return float32(4.5*(1-fmath.Smoothstep(4, 5.5, edge))) + float32(3*(1-fmath.Smoothstep(1, 2.5, edge)))
}
