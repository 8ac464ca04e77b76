package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

const (
	// maxSight is in metres, before high ground.
	maxSight = 100
	// highestBonus is the most that high ground adds, as a share of the sight.
	highestBonus = 0.5
	// visionTicks is the time between looks, at a unit and at the ground, when the budgets allow.
	visionTicks = 6
)

// sightRange returns how far an eye sees something that is some metres below it.
func sightRange(sight, drop, highGround float32) float32 {
	return sight + fmath.Clamp(float32(drop*highGround), 0, float32(sight*highestBonus))
}

// spotUnits works out who sees each unit, by exact lines of sight. When the budget is spent it goes on from there in the next tick.
func spotUnits(t *engine.Tick, settings Settings, volume terrain.Volume, census *Census, vision *Vision, units engine.Query[*Unit]) {
	var farthest float32
	for i := range census.units {
		farthest = max(farthest, sightRange(census.units[i].sight, maxSight, 1))
	}
	lines, count := 0, len(census.byEntity)
	for visited := 0; visited < count && lines < int(settings.SpottingWork); visited++ {
		vision.spotting = (vision.spotting + 1) % int32(count)
		target := &census.units[census.byEntity[vision.spotting]]
		unit, _ := units.Get(target.Entity)
		// New units are looked at at once, and then each falls into a rhythm of its own.
		if late := unit.spottedAt == 0 || t.Number > unit.spottedAt+visionTicks; !unit.Landmark && (late || isDue(t, target.Entity, visionTicks)) {
			unit.seenBy, unit.spottedAt = watchers(target, census.around(target.Position.X, farthest), volume, settings.HighGround, &lines), t.Number
			target.seenBy = unit.seenBy
		}
	}
	t.Budget("gameplay.spotting", lines, int(settings.SpottingWork))
}

// watchers returns the teams that see a unit, and adds the lines of sight that it took to lines.
func watchers(target *Sighting, others []Sighting, volume terrain.Volume, highGround float32, lines *int) teamSet {
	seenBy := target.Team.set()
	for i := range others {
		other := &others[i]
		if other.sight == 0 || seenBy&other.Team.set() != 0 ||
			target.gap(other.Position) > sightRange(other.sight, other.Position.Y-target.Position.Y, highGround) {
			continue
		}
		if *lines++; volume.Visible(other.eye(), target.chest()) {
			seenBy |= other.Team.set()
		}
	}
	return seenBy
}
