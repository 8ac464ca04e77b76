package gameplay

import (
	"cmp"
	"iter"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
)

// Sighting is what can be seen of a unit.
type Sighting struct {
	Entity engine.Entity
	Team   Team
	Kind   string
	// Position is that of its feet.
	Position       fmath.Vec3
	Radius, Height float32
	// Points and Max are its Health's, or zero if it has none.
	Points, Max float32
	Dead        bool
	// Telegraph is that of the cast which it has begun, if any.
	Telegraph Footprint

	seenBy teamSet
	sight  float32
}

func (s *Sighting) chest() fmath.Vec3 { return above(s.Position, float32(s.Height*0.6)) }
func (s *Sighting) eye() fmath.Vec3   { return above(s.Position, float32(s.Height*0.9)) }

// Census is the resource that lists every unit, as they stood when Step ran. On a client those are the ones that it holds.
type Census struct {
	units      []Sighting // by X, so that those near a point are a short run
	byEntity   []int32    // places in units
	widest     float32
	treasuries [MaxTeams]engine.Entity
}

// Find returns one unit.
func (c Census) Find(entity engine.Entity) (unit Sighting, found bool) {
	if s := c.find(entity); s != nil {
		return *s, true
	}
	return Sighting{}, false
}

// Near yields the living units whose edge is within a level distance of a point.
func (c Census) Near(point fmath.Vec3, distance float32) iter.Seq[Sighting] {
	return func(yield func(Sighting) bool) {
		run := c.around(point.X, distance)
		for i := range run {
			if s := &run[i]; !s.Dead && s.gap(point) <= distance && !yield(*s) {
				return
			}
		}
	}
}

// gap is the level distance from a point to the unit's edge.
func (s *Sighting) gap(point fmath.Vec3) float32 {
	return s.Position.XZ().Distance(point.XZ()) - s.Radius
}

func (c *Census) find(entity engine.Entity) *Sighting {
	at, found := slices.BinarySearchFunc(c.byEntity, entity, func(i int32, e engine.Entity) int { return cmp.Compare(c.units[i].Entity, e) })
	if !found {
		return nil
	}
	return &c.units[c.byEntity[at]]
}

// around returns the units that may be within a distance of an X.
func (c *Census) around(x, distance float32) []Sighting {
	place := func(x float32) int {
		low, high := 0, len(c.units)
		for low < high {
			if middle := (low + high) / 2; c.units[middle].Position.X < x {
				low = middle + 1
			} else {
				high = middle
			}
		}
		return low
	}
	reach := distance + c.widest + 1
	first := place(x - reach)
	return c.units[first:max(first, place(x+reach))]
}

// nearestEnemy returns the closest unit that a team sees, can hurt and accepts, or nil.
func (c *Census) nearestEnemy(team Team, point fmath.Vec3, distance float32, accepts func(*Sighting) bool) (nearest *Sighting) {
	run := c.around(point.X, distance)
	for i := range run {
		if s := &run[i]; s.Team != team && s.Max > 0 && !s.Dead && s.seenBy.knows(team) {
			if gap := s.gap(point); gap <= distance && accepts(s) {
				nearest, distance = s, gap
			}
		}
	}
	return nearest
}

// Treasury returns the entity that holds the Stocks which a team shares, or zero.
func (c Census) Treasury(team Team) engine.Entity {
	if !team.isSide() {
		return 0
	}
	return c.treasuries[team-1]
}

type censusRow struct {
	Unit   Unit
	At     engine.Transform
	Health engine.Optional[Health]
	Caster engine.Optional[Caster]
}

func takeCensus(t *engine.Tick, census *Census, units engine.Query[censusRow], stocks engine.Query[Stocks]) {
	*census = Census{units: census.units[:0], byEntity: census.byEntity[:0]}
	for entity, row := range units.All() {
		if !isFinite(row.At.Position) {
			continue
		}
		s := row.sighting(entity)
		if row.Unit.Landmark || t.Replica() {
			s.seenBy = ^teamSet(0)
		}
		census.byEntity = append(census.byEntity, int32(len(census.units)))
		census.units, census.widest = append(census.units, s), max(census.widest, s.Radius)
	}
	census.sort()
	for entity, held := range stocks.All() {
		if held.Team.isSide() && census.treasuries[held.Team-1] == 0 {
			census.treasuries[held.Team-1] = entity
		}
	}
}

func (r *censusRow) sighting(entity engine.Entity) Sighting {
	s := Sighting{
		Entity: entity, Team: r.Unit.Team, Kind: r.Unit.Kind, Position: r.At.Position, Radius: r.Unit.radius(), Height: r.Unit.height(),
		Telegraph: r.Caster.Value.Cast.Telegraph, seenBy: r.Unit.seenBy | r.Unit.Team.set(),
	}
	if health := &r.Health.Value; r.Health.Present {
		s.Points, s.Max, s.Dead = health.points(), health.max(), health.Dead
	}
	if !s.Dead && s.Team.isSide() {
		s.sight = min(positiveOr(r.Unit.Sight, 0), maxSight)
	}
	return s
}

// sort orders places and not units, which are large, and then moves each unit once.
func (c *Census) sort() {
	order := c.byEntity
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(c.units[a].Position.X, c.units[b].Position.X), cmp.Compare(c.units[a].Entity, c.units[b].Entity))
	})
	for start := range order {
		first, at := c.units[start], start
		for int(order[at]) != start {
			next := int(order[at])
			c.units[at], order[at] = c.units[next], int32(at)
			at = next
		}
		c.units[at], order[at] = first, int32(at)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(c.units[a].Entity, c.units[b].Entity) })
}
