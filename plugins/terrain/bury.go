package terrain

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain/internal/voxel"
)

// The surface is solid only from the front, so what new ground covers would fall through the world. It is lifted out.

type (
	bodyColumns = engine.Columns[struct {
		Entities   []engine.Entity
		Transforms engine.Read[engine.Transform]
		Colliders  engine.Read[physics.Collider]
		Bodies     engine.Read[physics.Body]
		_          engine.Without[Piece]
		_          engine.Without[physics.Character]
	}]
	characterColumns = engine.Columns[struct {
		Entities   []engine.Entity
		Transforms engine.Read[engine.Transform]
		Colliders  engine.Read[physics.Collider]
		_          engine.With[physics.Character]
	}]
)

func (t *turn) unbury(bodies bodyColumns, characters characterColumns, places engine.Query[*engine.Transform], buried engine.Sender[Buried]) {
	changed := fmath.EmptyAABB()
	for _, n := range t.news {
		if n.fallen == 0 {
			changed = changed.Union(t.bounds(n.box.Grow(4)))
		}
	}
	if changed.Empty() {
		return
	}
	var lifts []Buried
	look := func(entity engine.Entity, at *engine.Transform, collider *physics.Collider, walks bool) {
		if changed.Contains(at.Position) && t.tick.Parent(entity) == 0 && t.meets(collider) {
			if depth := t.depthOf(at.Position, float32(halfHeight(collider)*fmath.Abs(at.Scale.Y)), walks); depth > 0 {
				lifts = append(lifts, Buried{entity, depth})
			}
		}
	}
	for table := range characters.All() {
		for i, entity := range table.Entities {
			look(entity, &table.Transforms[i], &table.Colliders[i], true)
		}
	}
	for table := range bodies.All() {
		for i, entity := range table.Entities {
			if class := table.Bodies[i].Class; class == physics.Dynamic || class == physics.GPU {
				look(entity, &table.Transforms[i], &table.Colliders[i], false)
			}
		}
	}
	for _, lift := range lifts {
		place, _ := places.Get(lift.Entity)
		place.Position.Y += lift.Depth
		buried.Send(lift)
	}
}

func (t *turn) meets(c *physics.Collider) bool {
	return !c.Sensor && (c.Mask == 0 || c.Mask&t.chart.layers != 0)
}

// halfHeight is how far a collider reaches below its entity, if it stands upright.
func halfHeight(c *physics.Collider) (reach float32) {
	of := func(s *physics.Shape) (own float32) {
		switch s.Kind {
		case physics.BoxShape:
			own = float32(s.Size.Y / 2)
		case physics.SphereShape:
			own = s.Radius
		case physics.CapsuleShape, physics.CylinderShape:
			own = float32(s.Height / 2)
		}
		for _, p := range s.Points {
			own = max(own, -p.Y)
		}
		return own - s.Position.Y
	}
	for i := range c.Parts {
		reach = max(reach, of(&c.Parts[i]))
	}
	return max(reach, of(&c.Shape))
}

// depthOf returns how far something must rise to stand clear, if its middle, or the knees of what walks, is in the ground.
func (l *land) depthOf(position fmath.Vec3, reach float32, walks bool) float32 {
	at, half := l.toGrid(position), reach/l.voxelSize
	knees := fmath.V3(at.X, at.Y-float32(0.6*half), at.Z)
	if walks && l.grid.Inside(knees) {
		at.Y, half = knees.Y, float32(0.4*half)
	} else if !l.grid.Inside(at) {
		return 0
	}
	column := voxel.PointAt(at)
	runs := l.grid.Runs(column.X, column.Z, nil)
	for i, run := range runs {
		floor := l.floor(column.X, column.Z, run)
		if floor > at.Y && (i+1 == len(runs) || float32(float32(runs[i+1].Bottom-run.Top)*l.voxelSize) >= float32(2*reach)) {
			const clearance = 0.25 // for the slope around the column
			return float32((floor + clearance + half - at.Y) * l.voxelSize)
		}
	}
	return 0
}
