package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// Team is a side, from 1 to MaxTeams. Zero is Neutral.
type Team uint8

const (
	// Neutral units are the enemies of every team. They have no fog: they know of all units.
	Neutral Team = 0
	// MaxTeams is the highest Team. A higher one counts as Neutral.
	MaxTeams = 8
)

// teamSet has a bit for each team but Neutral.
type teamSet uint8

func (t Team) isSide() bool { return t >= 1 && t <= MaxTeams }

func (t Team) set() teamSet {
	if !t.isSide() {
		return 0
	}
	return 1 << (t - 1)
}

// knows reports whether a team is in the set, or needs no sight.
func (s teamSet) knows(team Team) bool { return !team.isSide() || s&team.set() != 0 }

// Unit makes an entity take part: it is seen, sees, and is caught by effects. The entity has no parent,
// and its Transform is at its feet. It moves if it has a nav.Agent, a physics.Character or a physics.Body.
//
// A Radius, Height or Mass of zero counts as its default.
type Unit struct {
	Team Team `rengine:"max=8" net:"all"`
	// Kind is the game's own word for it, such as "creep".
	Kind   string  `net:"all"`
	Radius float32 `rengine:"default=0.5,min=0" net:"all"`
	Height float32 `rengine:"default=2,min=0" net:"all"`
	// Mass, in kilograms, decides how far pushes and blows move it.
	Mass float32 `rengine:"default=80,min=0"`
	// Speed is in metres a second. Unless it is zero, the plugin sets the Agent's from it and the Statuses.
	Speed float32 `rengine:"min=0"`
	// Sight is how far it sees for its team, in metres.
	Sight float32 `rengine:"min=0,max=100"`
	// Landmark makes every team see it always, as a tower.
	Landmark bool `net:"all"`

	seenBy    teamSet
	spottedAt uint64 // the tick when seenBy was last worked out
}

// SeenBy reports whether a team sees the unit. A client holds only the units that its team sees, so there it has no use.
func (u Unit) SeenBy(team Team) bool { return u.Landmark || team == u.Team || u.seenBy.knows(team) }

func (u *Unit) radius() float32 { return positiveOr(u.Radius, 0.5) }
func (u *Unit) height() float32 { return positiveOr(u.Height, 2) }
func (u *Unit) mass() float32   { return positiveOr(u.Mass, 80) }

func above(point fmath.Vec3, height float32) fmath.Vec3 {
	point.Y += height
	return point
}

func isFinite(v fmath.Vec3) bool {
	return fmath.IsFinite(v.X) && fmath.IsFinite(v.Y) && fmath.IsFinite(v.Z)
}

// levelDirection returns the level unit vector from one point towards another, or zero if one is over the other.
func levelDirection(from, to fmath.Vec3) fmath.Vec3 {
	return fmath.V3(to.X-from.X, 0, to.Z-from.Z).Normalize()
}

// facing returns the level direction that a transform looks in.
func facing(at *engine.Transform) fmath.Vec3 {
	if direction := levelDirection(fmath.Vec3{}, at.Rotation.Rotate(fmath.Forward())); direction != (fmath.Vec3{}) {
		return direction
	}
	return fmath.Forward()
}
