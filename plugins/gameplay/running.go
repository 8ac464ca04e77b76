package gameplay

import (
	"cmp"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// Effects is the resource that holds the effects which wait or last. A cast keeps the effects that it landed with.
type Effects struct {
	running []running
	caught  []catch // empty between ticks
}

// Count returns how many effects wait or last.
func (e Effects) Count() int { return len(e.running) }

type running struct {
	effect         Effect
	caster, target engine.Entity
	team           Team
	stance         stance
	ticks          int32           // since the cast landed
	tied           []engine.Entity // by a Tether
}

// Tied says that a Tether has caught something. Holder is zero for one that ties it to a point,
// and on a client that does not see the holder.
type Tied struct {
	Entity  engine.Entity `net:"about"`
	Holder  engine.Entity `net:"all"`
	Seconds float32       `net:"all"`
}

type catch struct {
	entity   engine.Entity
	position fmath.Vec3
	distance float32
}

func toTicks(seconds float32) int32 {
	return int32(fmath.ToInt(fmath.Round(float32(min(seconds, 1e6) * engine.TickRate))))
}

type looseRow struct {
	Body physics.Body
	At   engine.Transform
	_    engine.Without[Unit]
}

// arena is what effects act on.
type arena struct {
	tick     *engine.Tick
	settings *Settings
	census   *Census
	space    physics.Space
	volume   terrain.Volume
	purses   purses
	loose    engine.Query[looseRow]
	movers   engine.Query[moverRow]
	places   engine.Query[*engine.Transform]
	damage   engine.Sender[Damage]
	inflict  engine.Sender[Inflict]
	reshape  engine.Sender[terrain.Command]
	tied     engine.Sender[Tied]
}

func runEffects(t *engine.Tick, effects *Effects, settings Settings, match Match, census Census, space physics.Space, volume terrain.Volume,
	stocks engine.Query[*Stocks], statuses engine.Query[Statuses], loose engine.Query[looseRow], movers engine.Query[moverRow],
	places engine.Query[*engine.Transform], damage engine.Sender[Damage], inflict engine.Sender[Inflict], reshape engine.Sender[terrain.Command],
	tied engine.Sender[Tied],
) {
	if match.Phase == Countdown || match.Phase == Waiting && match.Ticks == 0 {
		effects.running = nil // They are the last match's.
	}
	t.Budget("gameplay.effects", len(effects.running), int(settings.MaxEffects))
	a := arena{t, &settings, &census, space, volume, purses{stocks, &census}, loose, movers, places, damage, inflict, reshape, tied}
	kept := 0
	for i := range effects.running {
		r := &effects.running[i]
		if caster := census.find(r.caster); r.effect.Channeled {
			if under, _ := statuses.Get(r.caster); caster == nil || caster.Dead || under.sum().stunned {
				continue
			}
		}
		age := r.ticks - toTicks(r.effect.Delay)
		if age >= 0 && age%max(toTicks(r.effect.Interval), 1) == 0 {
			effects.caught = a.act(r, age == 0, effects.caught)[:0]
		}
		if r.ticks++; age+1 < toTicks(r.effect.Seconds) || age < 0 {
			effects.running[kept] = *r
			kept++
		}
	}
	effects.running = slices.Delete(effects.running, kept, len(effects.running))
}

func (a *arena) act(r *running, first bool, caught []catch) []catch {
	if caster := a.census.find(r.caster); caster != nil && !caster.Dead {
		r.stance.caster = caster.Position
	}
	if target := a.census.find(r.target); target != nil && !target.Dead {
		r.stance.aim = target.Position
	}
	switch e := &r.effect; e.Kind {
	case ReshapeEffect:
		if command := r.command(); a.purses.limitGround(&command, r.team, a.settings) {
			a.reshape.Send(command)
		}
	case TetherEffect:
		if first {
			caught = a.catch(r, caught)
			for _, c := range caught {
				r.tied = append(r.tied, c.entity)
				holder, _ := r.holder(c.entity)
				a.tied.Send(Tied{c.entity, holder, e.Seconds})
			}
		}
		for _, entity := range r.tied {
			a.pull(r, entity)
		}
	default:
		caught = a.catch(r, caught)
		for _, c := range caught {
			a.touch(r, c)
		}
	}
	return caught
}

// command returns the effect's terrain command in the world.
func (r *running) command() terrain.Command {
	c, anchor := r.effect.Command, r.stance.anchor(r.effect.Area.Anchor)
	turn := fmath.QuatLookAt(r.stance.forward, fmath.Up())
	c.Shape.Position, c.Shape.End = anchor.Add(turn.Rotate(c.Shape.Position)), anchor.Add(turn.Rotate(c.Shape.End))
	c.Shape.Rotation = turn.Mul(c.Shape.Rotation.Normalize())
	c.Offset, c.Velocity, c.Source = turn.Rotate(c.Offset), turn.Rotate(c.Velocity), r.caster
	return c
}

// anchorUnit returns the unit that the effect's area follows, if any.
func (r *running) anchorUnit() engine.Entity {
	switch r.effect.Area.Anchor {
	case AtCaster:
		return r.caster
	case AtAim:
		return r.target
	}
	return 0
}

// holder returns the other end of something's tether. With no area, that is the caster.
func (r *running) holder(tied engine.Entity) (engine.Entity, fmath.Vec3) {
	if anchor := r.anchorUnit(); anchor != tied {
		return anchor, r.stance.anchor(r.effect.Area.Anchor)
	}
	return r.caster, r.stance.caster
}

func (r *running) relation(unit *Sighting) Targets {
	switch {
	case unit.Entity == r.caster:
		return Self
	case unit.Team == r.team:
		return Allies
	}
	return Enemies
}

// catch appends what is in the area of the effect.
func (a *arena) catch(r *running, caught []catch) []catch {
	e := &r.effect
	area := r.stance.footprint(e.Area)
	if area.Radius == 0 {
		if unit := a.census.find(r.anchorUnit()); unit != nil && !unit.Dead && (e.Targets == 0 || e.Targets&r.relation(unit) != 0) {
			caught = append(caught, catch{entity: unit.Entity, position: unit.Position})
		}
		return caught
	}
	add := func(entity engine.Entity, position fmath.Vec3, radius float32) {
		if area.Overlaps(position, radius) && (e.Kind != TetherEffect || entity != r.anchorUnit()) {
			caught = append(caught, catch{entity, position, position.DistanceSquared(area.From)})
		}
	}
	targets := cmp.Or(e.Targets, Enemies)
	units := a.census.around(area.From.X, area.Radius+e.Area.Length)
	for i := range units {
		if unit := &units[i]; !unit.Dead && targets&r.relation(unit) != 0 {
			add(unit.Entity, unit.Position, unit.Radius)
		}
	}
	if targets&Bodies != 0 {
		for entity, row := range a.loose.All() {
			if isLoose(&row.Body) {
				add(entity, row.At.Position, 0)
			}
		}
	}
	if e.Limit > 0 {
		slices.SortFunc(caught, func(x, y catch) int {
			return cmp.Or(cmp.Compare(x.distance, y.distance), cmp.Compare(x.entity, y.entity))
		})
		caught = caught[:min(len(caught), int(e.Limit))]
	}
	return caught
}

func (a *arena) touch(r *running, c catch) {
	switch e := &r.effect; e.Kind {
	case HurtEffect:
		a.damage.Send(Damage{Target: c.entity, Source: r.caster, Amount: e.Amount})
	case AfflictEffect:
		status := e.Status
		status.Source = r.caster
		a.inflict.Send(Inflict{c.entity, status})
	case ImpulseEffect:
		a.push(r, c.entity, r.heading(c.position))
	case ForceEffect:
		a.push(r, c.entity, r.heading(c.position).Scale(max(e.Interval, a.tick.Delta)))
	case ShiftEffect:
		a.shift(c, r.heading(c.position))
	}
}

// heading returns the effect's Push in the world, for something at a point.
func (r *running) heading(point fmath.Vec3) fmath.Vec3 {
	push, from := r.effect.Push, r.stance.origin
	if area := r.stance.footprint(r.effect.Area); area.Radius > 0 {
		from = area.nearest(point)
	}
	outward := levelDirection(from, point)
	level := r.stance.forward.Scale(push.Forward).Add(outward.Scale(push.Outward)).Add(fmath.Up().Cross(outward).Scale(push.Around))
	return above(level, push.Up)
}
