package bots

import (
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"

	"sundering/scripts/arena"
	"sundering/scripts/rules"
)

const surveyRadius = 18 // metres

// bot is one moment of thought. A Sighting whose Entity is zero means none.
type bot struct {
	*Mind
	*gameplay.View

	// friends and foes are the health near by, with creeps counting for less.
	friends, foes float32
	foeHeroes     int
	hasCreeps     bool // of its own team, near by
	// quarry is the hero most worth attacking, creep the nearest enemy one, and keep the nearest enemy tower or Core.
	quarry, creep, keep gameplay.Sighting
	// escort counts friendly creeps that are nearer to the keep than the bot is, and so draw its fire.
	escort int
	// peril is an enemy's telegraph that the bot stands in.
	peril gameplay.Footprint
}

func (b *bot) apart(point fmath.Vec3) float32 { return arena.Apart(b.Self.Position, point) }

func (b *bot) survey() {
	for unit := range b.Near(b.Self.Position, surveyRadius) {
		if unit.Team == b.Self.Team {
			b.friends += weight(unit)
			b.hasCreeps = b.hasCreeps || unit.Kind == rules.CreepUnit
			continue
		}
		b.foes += weight(unit)
		if unit.Telegraph.Radius > 0 && unit.Telegraph.Overlaps(b.Self.Position, b.Self.Radius) {
			b.peril = unit.Telegraph
		}
		switch unit.Kind {
		case rules.HeroUnit:
			b.foeHeroes++
			if b.quarry.Entity == 0 || b.effort(unit) < b.effort(b.quarry) {
				b.quarry = unit
			}
		case rules.CreepUnit:
			b.creep = b.nearer(b.creep, unit)
		default:
			b.keep = b.nearer(b.keep, unit)
		}
	}
	if b.keep.Entity != 0 {
		for unit := range b.Near(b.keep.Position, b.keepRange()) {
			if unit.Team == b.Self.Team && unit.Kind == rules.CreepUnit {
				b.escort++
			}
		}
	}
}

func weight(unit gameplay.Sighting) float32 {
	switch unit.Kind {
	case rules.HeroUnit:
		return 0.5*unit.Max + 0.5*unit.Points
	case rules.CreepUnit:
		return 0.5 * unit.Points
	}
	return 900
}

// effort is about what it takes to catch and kill a hero, in points.
func (b *bot) effort(hero gameplay.Sighting) float32 { return hero.Points + 60*b.apart(hero.Position) }

func (b *bot) nearer(best, other gameplay.Sighting) gameplay.Sighting {
	if best.Entity == 0 || b.apart(other.Position) < b.apart(best.Position) {
		return other
	}
	return best
}

// toward returns the point on the ground that is some metres from the bot, in the direction of another.
func (b *bot) toward(point fmath.Vec3, metres float32) fmath.Vec3 {
	here := b.Self.Position
	point.Y = here.Y
	return rules.OnGround(b.Terrain, here.Add(point.Sub(here).Normalize().Scale(metres)))
}

// leg returns the number of the mark that ends the stretch of the route which the bot is nearest to.
func (b *bot) leg() int {
	best, least := 1, float32(1e9)
	for i := 1; i < len(b.Route); i++ {
		from, to := b.Route[i-1], b.Route[i]
		if detour := b.apart(from) + b.apart(to) - arena.Apart(from, to); detour < least {
			best, least = i, detour
		}
	}
	if best < len(b.Route)-1 && b.apart(b.Route[best]) < 7 {
		best++
	}
	return best
}
