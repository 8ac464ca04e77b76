package terrain

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain/internal/voxel"
)

// Piece is the component of ground that has come loose. The plugin spawns it, with a physics.Body that a game may push
// as it likes, and destroys it when it shatters or settles. If the game destroys one, its mass is Lost.
type Piece struct {
	// Mass is in kilograms, and Material the one that most of it is.
	Mass     int64
	Material MaterialID
	// Rubble is a small piece, in the GPU class of physics. It meets no dynamic body, and sends no Impact.
	Rubble bool
	// Source is that of the command which brought it down.
	Source engine.Entity
	// Age counts its ticks, and Still those for which it has hardly moved. Set both to zero to keep it loose.
	Age, Still int32
}

// A throw is how new pieces start: at a velocity, plus a speed away from a centre.
type throw struct {
	velocity, center fmath.Vec3
	speed            float32
	source           engine.Entity
}

// mostRubbleVoxels is what one of voxel.Crumbs can hold.
const mostRubbleVoxels = 8

func (t *turn) pieceVoxels() int {
	return min(max(voxel.Floor(t.settings.PieceSize/t.voxelSize), 3), 16)
}

// release sets cells that have left the volume falling.
func (t *turn) release(cells []voxel.Cell, how throw) {
	if t.stats.Pieces >= t.settings.MaxPieces && t.stats.Rubble >= t.settings.MaxRubble {
		t.overflow(cells)
		return
	}
	shards := voxel.Shards(cells, t.pieceVoxels())
	slices.SortStableFunc(shards, func(a, b []voxel.Cell) int { return len(b) - len(a) }) // at the cap, the largest stay whole
	for _, shard := range shards {
		if len(shard) > mostRubbleVoxels && t.stats.Pieces < t.settings.MaxPieces {
			t.spawnInPlace(shard, false, how)
			continue
		}
		for _, crumb := range voxel.Crumbs(shard) {
			if t.stats.Rubble < t.settings.MaxRubble {
				t.spawnInPlace(crumb, true, how)
			} else {
				t.overflow(crumb)
			}
		}
	}
}

func (t *turn) overflow(cells []voxel.Cell) {
	t.pouring = append(t.pouring, cells...)
	t.stats.Overflow += int64(len(cells))
}

func centerOf(cells []voxel.Cell) fmath.Vec3 {
	var sum voxel.Point
	first := cells[0].Point()
	for _, c := range cells {
		sum = sum.Add(c.Point().Sub(first))
	}
	return first.Center().Add(sum.Vec().Scale(1 / float32(len(cells))))
}

func (t *turn) spawnInPlace(cells []voxel.Cell, rubble bool, how throw) {
	lump := voxel.Lump{Cells: cells, Center: centerOf(cells)}
	t.spawn(lump, rubble, engine.At(t.toWorld(lump.Center)), how)
}

func (t *turn) spawn(lump voxel.Lump, rubble bool, pose engine.Transform, how throw) {
	piece := Piece{Mass: t.massOf(lump.Cells), Material: commonest(lump.Cells), Rubble: rubble, Source: how.source}
	chance := fmath.NewRand(uint64(lump.Cells[0])+t.tick.Number, "terrain")
	body := physics.Body{
		Mass: min(float32(piece.Mass), 1e8), AngularDamping: 0.6,
		Velocity:        how.velocity.Add(pose.Position.Sub(how.center).Normalize().Add(chance.Direction().Scale(0.3)).Scale(how.speed)),
		AngularVelocity: chance.Direction().Scale(0.3 + float32(0.4*min(fmath.Abs(how.speed), 10))),
	}
	var collider physics.Collider
	if rubble {
		side := float32(rubbleSides[min(len(lump.Cells), mostRubbleVoxels)] * t.voxelSize)
		collider, body.Class = physics.Box(fmath.V3(side, side, side)), physics.GPU
		t.stats.Rubble++
	} else {
		collider = physics.Hull(t.outline(lump)...)
		collider.Events = true
		t.stats.Pieces++
	}
	collider.Friction, collider.Layers = t.chart.friction, t.chart.layers
	t.flying += piece.Mass
	entity := t.commands.Spawn()
	engine.Insert(t.commands, entity, piece)
	engine.Insert(t.commands, entity, lump)
	engine.Insert(t.commands, entity, pose)
	engine.Insert(t.commands, entity, collider)
	engine.Insert(t.commands, entity, body)
}

// rubbleSides has the side of a cube for each number of voxels. It is a little small, so that neighbours start apart.
var rubbleSides = [mostRubbleVoxels + 1]float32{0, 0.8, 1, 1.15, 1.25, 1.35, 1.45, 1.55, 1.6}

func commonest(cells []voxel.Cell) MaterialID {
	var counts [256]int32
	var best uint8
	for _, c := range cells {
		m := c.Voxel().Material()
		if counts[m]++; counts[m] > counts[best] {
			best = m
		}
	}
	return MaterialID(best)
}

// outlineDirections lean a little, so that the extremes of a flat side are its corners.
var outlineDirections = [...]fmath.Vec3{
	{X: 1, Y: 1, Z: 1}, {X: -1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: 1}, {X: -1, Y: -1, Z: 1},
	{X: 1, Y: 1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: -1, Z: -1},
	{X: 8, Y: 1, Z: 1}, {X: -8, Y: -1, Z: -1}, {X: -1, Y: 8, Z: 1}, {X: 1, Y: -8, Z: -1}, {X: 1, Y: -1, Z: 8}, {X: -1, Y: 1, Z: -8},
}

// outline returns the corners of a lump's hull. They lie within its voxels, so that it starts clear of the ground and its neighbours.
func (l *land) outline(lump voxel.Lump) []fmath.Vec3 {
	const reach = 0.25
	points := make([]fmath.Vec3, 0, len(outlineDirections))
	for _, direction := range outlineDirections {
		var best fmath.Vec3
		most := float32(-fmath.MaxFloat)
		for _, c := range lump.Cells {
			if p := c.Point().Center().Sub(lump.Center); p.Dot(direction) > most {
				best, most = p, p.Dot(direction)
			}
		}
		corner := best.Add(fmath.V3(fmath.Sign(direction.X), fmath.Sign(direction.Y), fmath.Sign(direction.Z)).Scale(reach)).Scale(l.voxelSize)
		if !slices.Contains(points, corner) {
			points = append(points, corner)
		}
	}
	return points
}
