package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
)

// Health lets a unit be hurt and die. A dead unit does nothing, sees nothing and is caught by nothing.
type Health struct {
	// Points of zero, on a unit that is not Dead, become Max.
	Points float32 `rengine:"min=0" net:"all,step=0.5"`
	// Max of zero counts as 100.
	Max float32 `rengine:"default=100,min=0" net:"all"`
	// Regeneration is in points a second.
	Regeneration float32 `rengine:"min=0"`
	// Armor is the share of damage that it does not take.
	Armor float32 `rengine:"max=1"`
	// Linger is how many seconds a dead unit with no Respawn stays before it is destroyed. A negative one is for ever.
	Linger float32
	Dead   bool `net:"all"`

	lastSource engine.Entity // gets the kill if a blow or a fall ends the unit soon after
	lastHurtAt uint64
	velocity   fmath.Vec3    // at the end of the last tick
	struckBy   engine.Entity // the body whose blow it has lately taken
	struckAt   uint64
}

// Share returns the points as a share of Max, from 0 to 1.
func (h Health) Share() float32 { return fmath.Clamp(h.points()/h.max(), 0, 1) }

func (h *Health) max() float32 { return positiveOr(h.Max, 100) }

func (h *Health) points() float32 {
	if h.Dead {
		return 0
	}
	return positiveOr(h.Points, h.max())
}

// Respawn brings a dead unit back, whole and with no statuses.
type Respawn struct {
	Home fmath.Vec3
	// Seconds is the first wait. Each earlier death adds Growth to it.
	Seconds float32 `rengine:"default=5,min=0"`
	Growth  float32 `rengine:"min=0"`
	// Left is the wait that remains.
	Left   float32 `net:"all,step=0.1"`
	Deaths int32   `net:"all"`
}

// Cause is what did some damage.
type Cause uint8

// The causes.
const (
	Hit  Cause = iota // an ability, a status or a script
	Blow              // a moving body
	Fall              // a hard landing, or a fall out of the world
)

// Damage is the event that hurts a unit, or with a negative Amount heals it. One that is not finite is ignored.
type Damage struct {
	Target, Source engine.Entity
	Amount         float32
	Cause          Cause `rengine:"enum=Hit|Blow|Fall"`
}

// Damaged says how many points a unit lost, after its armour. Healing is negative.
type Damaged struct {
	Target engine.Entity `net:"about"`
	Source engine.Entity `net:"all"`
	Amount float32       `net:"all"`
	Cause  Cause         `rengine:"enum=Hit|Blow|Fall" net:"all"`
}

// Died says that a unit has died. It exists for at least one more tick.
type Died struct {
	Unit engine.Entity `net:"about"`
	// Killer is the source of the last damage that had one, within ten seconds.
	Killer engine.Entity `net:"all"`
	Cause  Cause         `rengine:"enum=Hit|Blow|Fall" net:"all"`
}

// Respawned says that a unit is back.
type Respawned struct {
	Unit engine.Entity `net:"about"`
}

const creditTicks = 10 * engine.TickRate

type victimRow struct {
	Health   *Health
	Statuses Statuses
	Respawn  engine.Optional[*Respawn]
}

func applyDamage(t *engine.Tick, match Match, damages engine.Events[Damage], victims engine.Query[victimRow],
	damaged engine.Sender[Damaged], died engine.Sender[Died],
) {
	for _, damage := range damages.All() {
		row, found := victims.Get(damage.Target)
		if !found || row.Health.Dead || match.Phase != Playing || !fmath.IsFinite(damage.Amount) {
			continue
		}
		health, amount := row.Health, damage.Amount
		if amount > 0 {
			amount = float32(amount * max(1-health.Armor, 0))
			amount = float32(amount * row.Statuses.sum().exposure)
		}
		before := health.points()
		if health.Points = fmath.Clamp(before-amount, 0, health.max()); health.Points == before {
			continue
		}
		damaged.Send(Damaged{damage.Target, damage.Source, before - health.Points, damage.Cause})
		if amount > 0 && damage.Source != 0 {
			health.lastSource, health.lastHurtAt = damage.Source, t.Number
		}
		if health.Points == 0 {
			died.Send(kill(t, damage.Target, health, row.Respawn.Value, damage.Cause))
		}
	}
}

// kill takes a nil respawn for a unit that has none.
func kill(t *engine.Tick, unit engine.Entity, health *Health, respawn *Respawn, cause Cause) Died {
	event := Died{Unit: unit, Cause: cause}
	if t.Number-health.lastHurtAt <= creditTicks {
		event.Killer = health.lastSource
	}
	health.Points, health.Dead, health.lastSource, health.lastHurtAt = 0, true, 0, t.Number
	if respawn != nil {
		respawn.Left = respawn.Seconds + float32(respawn.Growth*float32(respawn.Deaths))
		respawn.Deaths++
	}
	return event
}

type livingRow struct {
	Health  *Health
	Respawn engine.Optional[*Respawn]
	At      engine.Transform
}

type returningRow struct {
	At        *engine.Transform
	Agent     engine.Optional[*nav.Agent]
	Character engine.Optional[*physics.Character]
	Body      engine.Optional[*physics.Body]
}

func tendHealth(t *engine.Tick, settings Settings, units engine.Query[livingRow], returning engine.Query[returningRow],
	commands *engine.Commands, died engine.Sender[Died], respawned engine.Sender[Respawned],
) {
	for entity, row := range units.All() {
		if at := row.At.Position; row.Health.Dead && at.Y < settings.KillHeight { // or it would fall until it respawns
			mover, _ := returning.Get(entity)
			mover.place(fmath.V3(at.X, settings.KillHeight, at.Z))
		}
		switch health := row.Health; {
		case !health.Dead && row.At.Position.Y < settings.KillHeight:
			died.Send(kill(t, entity, health, row.Respawn.Value, Fall))
		case !health.Dead:
			health.Points = min(health.points()+float32(max(health.Regeneration, 0)*t.Delta), health.max())
		case health.lastHurtAt == t.Number: // It has only just died.
		case row.Respawn.Present:
			if countDown(&row.Respawn.Value.Left, t) {
				health.Dead, health.Points, health.velocity = false, health.max(), fmath.Vec3{}
				mover, _ := returning.Get(entity)
				mover.place(row.Respawn.Value.Home)
				respawned.Send(Respawned{entity})
			}
		case health.Linger >= 0 && countDown(&health.Linger, t):
			commands.Destroy(entity)
		}
	}
}

// place puts a unit somewhere, at rest.
func (r returningRow) place(position fmath.Vec3) {
	r.At.Position = position
	if agent := r.Agent.Value; agent != nil {
		agent.Velocity, agent.Shoved = fmath.Vec3{}, fmath.Vec3{}
	}
	if character := r.Character.Value; character != nil {
		character.Velocity, character.Shoved, character.Carried = fmath.Vec3{}, fmath.Vec3{}, fmath.Vec3{}
	}
	if body := r.Body.Value; body != nil {
		body.Velocity, body.AngularVelocity = fmath.Vec3{}, fmath.Vec3{}
	}
}
