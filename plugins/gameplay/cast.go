package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// AttackSlot holds a Caster's basic attack, which the unit repeats by itself.
const AttackSlot = 0

// Caster is the component of a unit that has abilities.
type Caster struct {
	Slots []Slot `net:"owner,step=0.1"`
	// Cast is the one that it has begun. It is zero at other times.
	Cast Cast `net:"all,step=0.05"`
	// Power multiplies the points of its Hurt effects, as for a level. Zero counts as 1.
	Power float32 `rengine:"min=0" net:"owner"`
}

// Knowing returns a Caster with a slot for each of the named abilities. The first is the attack, or empty for none.
func Knowing(abilities ...string) Caster {
	caster := Caster{Slots: make([]Slot, len(abilities))}
	for i, name := range abilities {
		caster.Slots[i].Ability = name
	}
	return caster
}

// Slot is one of a Caster's abilities.
type Slot struct {
	Ability string
	// Cooldown is the seconds until it is ready.
	Cooldown float32
}

// Cast is an ability between its beginning and its effects.
type Cast struct {
	Ability string
	Slot    uint8
	// Left is what remains of the Seconds that it takes.
	Left, Seconds float32
	Target        engine.Entity
	Telegraph     Footprint

	aim, forward fmath.Vec3
}

// CastBegan says that a unit has begun a cast.
type CastBegan struct {
	Caster  engine.Entity `net:"about"`
	Ability string        `net:"all"`
}

// CastLanded says that a cast's effects have started. A script adds its own to them, such as a thrown body.
type CastLanded struct {
	Caster  engine.Entity `net:"about"`
	Ability string        `net:"all"`
	Target  engine.Entity `net:"all"`
	// From is where the caster stands, and Forward the level direction to Point.
	From    fmath.Vec3 `net:"all"`
	Point   fmath.Vec3 `net:"all"`
	Forward fmath.Vec3 `net:"all"`
}

// CastBroken says that a cast ended before its effects. It has cost nothing.
type CastBroken struct {
	Caster  engine.Entity `net:"about"`
	Ability string        `net:"all"`
	Reason  Reason        `net:"all"`
}

// suits reports whether a new order leaves the cast alone: an attack that it would make too.
func (c *Cast) suits(order Order) bool {
	return c.Ability != "" && c.Slot == AttackSlot && (order.Kind == AdvanceOrder || order.Kind == AttackOrder && order.Target == c.Target)
}

func (c *Caster) breakCast(entity engine.Entity, reason Reason, broken engine.Sender[CastBroken]) {
	if c.Cast.Ability != "" {
		broken.Send(CastBroken{entity, c.Cast.Ability, reason})
		c.Cast = Cast{}
	}
}

// begin turns the unit to its aim, and starts the cast. target is nil unless the ability needs one.
func (f *follower) begin(ability *Ability, slot uint8, point fmath.Vec3, target *Sighting) {
	cast, here := Cast{Ability: ability.Name, Slot: slot, Left: ability.CastTime, Seconds: ability.CastTime, aim: point}, f.self.Position
	switch {
	case target != nil:
		cast.Target, cast.aim = target.Entity, target.Position
	case ability.Aim == AimSelf:
		cast.Target, cast.aim = f.self.Entity, here
	case ability.Aim == AimDirection:
		cast.aim = here.Add(point.Sub(here).ClampLength(ability.Range))
	}
	at, _ := f.places.Get(f.self.Entity)
	if cast.forward = levelDirection(here, cast.aim); cast.forward == (fmath.Vec3{}) {
		cast.forward = facing(at)
	} else if f.Agent.Present {
		at.Rotation = fmath.QuatLookAt(cast.forward, fmath.Up())
	}
	f.Caster.Value.Cast = cast
	f.began.Send(CastBegan{f.self.Entity, ability.Name})
	f.halt()
	f.proceed(false)
}

// proceed breaks the unit's cast, or lands it when its time is up.
func (f *follower) proceed(timePassed bool) {
	caster := f.Caster.Value
	cast := &caster.Cast
	if reason := f.castObjection(f.self, caster, f.Statuses.sum(), cast.Slot, cast.Target); reason != NoReason {
		caster.breakCast(f.self.Entity, reason, f.broken)
		return
	}
	ability := f.ability(caster, cast.Slot)
	if target := f.census.find(cast.Target); target != nil {
		cast.aim = target.Position
	}
	stance := stance{f.self.Position, f.self.Position, cast.aim, cast.forward}
	cast.Telegraph = stance.footprint(ability.telegraph())
	if timePassed {
		countDown(&cast.Left, f.tick)
	}
	switch {
	case cast.Left > 0:
	case len(f.effects.running)+len(ability.Effects) > int(f.settings.MaxEffects):
		caster.breakCast(f.self.Entity, OutOfBudget, f.broken)
	default:
		f.purses.pay(f.self.Entity, f.self.Team, ability.Costs)
		for _, effect := range ability.Effects {
			if effect.Kind == HurtEffect {
				effect.Amount = float32(effect.Amount * positiveOr(caster.Power, 1))
			}
			f.effects.running = append(f.effects.running, running{effect: effect, caster: f.self.Entity, target: cast.Target, team: f.self.Team, stance: stance})
		}
		f.landed.Send(CastLanded{f.self.Entity, ability.Name, cast.Target, stance.origin, stance.aim, stance.forward})
		caster.Slots[cast.Slot].Cooldown, caster.Cast = ability.Cooldown, Cast{}
	}
}
