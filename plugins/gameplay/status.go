package gameplay

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
)

// Status is something that a unit or a body is under for a time. Its zero fields do nothing.
// Statuses of different names multiply; one of the same name takes the other's place.
type Status struct {
	Name string
	// Seconds is how long it lasts, and counts down.
	Seconds float32 `rengine:"min=0"`
	// Slow is the share of speed that it takes away, and Armor the share of damage. Negative ones add.
	Slow  float32 `rengine:"max=1"`
	Armor float32 `rengine:"max=1"`
	// Mass multiplies the mass. Zero counts as 1.
	Mass float32 `rengine:"min=0"`
	// Damage is in points a second, dealt four times a second. A negative one heals.
	Damage float32
	// Root stops walking, and Silence every ability but the attack. Stun stops all. Those two break a cast.
	Root, Silence, Stun bool
	// Source gets the credit for its damage.
	Source engine.Entity
}

// Statuses is the component that holds an entity's statuses, oldest first. Every Unit has it.
type Statuses struct {
	All []Status `net:"all,step=0.25"`

	// While a status changes a body's mass: what Body.Mass was set to, and what the mass was.
	bodySetting, bodyMass float32
}

// Has reports whether one of the statuses has a name.
func (s Statuses) Has(name string) bool {
	return slices.ContainsFunc(s.All, func(status Status) bool { return status.Name == name })
}

// Inflict is the event that puts a unit, or an entity with a physics.Body, under a status.
// One that holds a number which is not finite is ignored.
type Inflict struct {
	Target engine.Entity
	Status Status
}

// maxStatuses is the most on one entity. Past it, the one that would end first gives way.
const maxStatuses = 32

func (s *Statuses) add(status Status) {
	at := slices.IndexFunc(s.All, func(old Status) bool { return old.Name == status.Name })
	if at < 0 && len(s.All) < maxStatuses {
		s.All = append(s.All, status)
		return
	}
	if at < 0 {
		at = 0
		for i := range s.All {
			if s.All[i].Seconds < s.All[at].Seconds {
				at = i
			}
		}
	}
	s.All[at] = status
}

// condition is what some statuses come to.
type condition struct {
	speed, mass, exposure     float32
	rooted, silenced, stunned bool
}

func (s Statuses) sum() condition {
	const bound = 1000 // on each factor, so that none overflows or vanishes
	c := condition{speed: 1, mass: 1, exposure: 1}
	for i := range s.All {
		status := &s.All[i]
		c.speed = fmath.Clamp(float32(c.speed*(1-status.Slow)), 0, bound)
		c.exposure = fmath.Clamp(float32(c.exposure*(1-status.Armor)), 0, bound)
		c.mass = fmath.Clamp(float32(c.mass*positiveOr(status.Mass, 1)), 1.0/bound, bound)
		c.rooted, c.silenced, c.stunned = c.rooted || status.Root, c.silenced || status.Silence, c.stunned || status.Stun
	}
	return c
}

func inflictStatuses(_ *engine.Tick, inflicted engine.Events[Inflict], holders engine.Query[*Statuses],
	bodies engine.Query[engine.With[physics.Body]], commands *engine.Commands,
) {
	var first map[engine.Entity]*Statuses // of bodies that have no such component until the barrier
	for _, event := range inflicted.All() {
		s := &event.Status
		if !isFinite(fmath.V3(s.Seconds, s.Slow, s.Armor)) || !isFinite(fmath.V3(s.Mass, s.Damage, 0)) {
			continue
		}
		if statuses, found := holders.Get(event.Target); found {
			statuses.add(event.Status)
		} else if bodies.Has(event.Target) {
			if first == nil {
				first = map[engine.Entity]*Statuses{}
			}
			if first[event.Target] == nil {
				first[event.Target] = &Statuses{}
			}
			first[event.Target].add(event.Status)
			commands.Insert(event.Target, *first[event.Target])
		}
	}
}

// damageTicks is the time between the doses of a status's Damage.
const damageTicks = engine.TickRate / 4

type wearerRow struct {
	Statuses  *Statuses
	Unit      engine.Optional[Unit]
	Health    engine.Optional[Health]
	Caster    engine.Optional[Caster]
	Agent     engine.Optional[*nav.Agent]
	Character engine.Optional[*physics.Character]
}

func wearStatuses(t *engine.Tick, match Match, space physics.Space, wearers engine.Query[wearerRow], bodies engine.Query[*physics.Body],
	damage engine.Sender[Damage],
) {
	for entity, row := range wearers.All() {
		statuses := row.Statuses
		if row.Health.Value.Dead {
			statuses.All = statuses.All[:0]
		}
		statuses.All = slices.DeleteFunc(statuses.All, func(status Status) bool { return !(status.Seconds > 0) })
		now := statuses.sum()
		for i := range statuses.All {
			status := &statuses.All[i]
			countDown(&status.Seconds, t)
			if status.Damage != 0 && isDue(t, entity, damageTicks) {
				damage.Send(Damage{Target: entity, Source: status.Source, Amount: float32(status.Damage * (float32(damageTicks) / engine.TickRate))})
			}
		}
		if row.Unit.Present {
			row.tellMovers(now, match.Phase != Playing)
		}
		if now.mass != 1 || statuses.bodyMass > 0 {
			if body, found := bodies.Get(entity); found {
				statuses.weigh(body, space.Mass(entity), now.mass)
			}
		}
	}
}

func (r *wearerRow) tellMovers(now condition, waiting bool) {
	unit := &r.Unit.Value
	mass := float32(unit.mass() * now.mass)
	if agent := r.Agent.Value; agent != nil {
		agent.Paused = waiting || now.stunned || now.rooted || now.speed == 0 || r.Health.Value.Dead || r.Caster.Value.Cast.Ability != ""
		if unit.Speed > 0 && now.speed > 0 {
			agent.Speed = float32(unit.Speed * now.speed)
		}
	}
	if character := r.Character.Value; character != nil {
		character.Mass = mass
	}
}

// weigh gives a body its mass under the statuses, and its own back when they end.
func (s *Statuses) weigh(body *physics.Body, mass, factor float32) {
	if s.bodyMass == 0 {
		s.bodySetting, s.bodyMass = body.Mass, mass
	}
	if factor == 1 {
		body.Mass, s.bodySetting, s.bodyMass = s.bodySetting, 0, 0
	} else if s.bodyMass > 0 {
		body.Mass = float32(s.bodyMass * factor)
	}
}
