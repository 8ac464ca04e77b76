package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/terrain"
)

type followerRow struct {
	Orders   *Orders
	Statuses Statuses
	Caster   engine.Optional[*Caster]
	Agent    engine.Optional[*nav.Agent]
}

// follower carries out one unit's order for a tick.
type follower struct {
	followerRow
	rules
	self *Sighting

	tick     *engine.Tick
	settings *Settings
	volume   terrain.Volume
	effects  *Effects
	places   engine.Query[*engine.Transform]
	began    engine.Sender[CastBegan]
	landed   engine.Sender[CastLanded]
	broken   engine.Sender[CastBroken]
}

// preyTicks is the time between a unit's looks for an enemy.
const preyTicks = 10

func followOrders(t *engine.Tick, settings Settings, match Match, census Census, catalog Catalog, volume terrain.Volume, effects *Effects,
	units engine.Query[followerRow], stocks engine.Query[*Stocks], places engine.Query[*engine.Transform],
	began engine.Sender[CastBegan], landed engine.Sender[CastLanded], broken engine.Sender[CastBroken],
) {
	f := follower{
		rules: rules{&match, &census, &catalog, purses{stocks, &census}},
		tick:  t, settings: &settings, volume: volume, effects: effects, places: places, began: began, landed: landed, broken: broken,
	}
	for entity, row := range units.All() {
		if f.followerRow, f.self = row, census.find(entity); f.self != nil {
			f.follow()
		}
	}
}

func (f *follower) follow() {
	if caster := f.Caster.Value; caster != nil {
		for i := range caster.Slots {
			countDown(&caster.Slots[i].Cooldown, f.tick)
		}
		if caster.Cast.Ability != "" {
			f.proceed(true)
			return
		}
	}
	switch order := f.Orders.Current; {
	case f.self.Dead || order.Kind == StopOrder:
		f.finish()
	case f.match.Phase != Playing || f.Statuses.sum().stunned:
	case order.Kind == CastOrder:
		f.cast(order)
	case order.Kind == AttackOrder:
		if f.ability(f.Caster.Value, AttackSlot) == nil || f.aimObjection(f.self, AimEnemy, order.Target) != NoReason {
			f.finish()
		} else {
			f.approach(AttackSlot, fmath.Vec3{}, order.Target, true)
		}
	case order.Kind == MoveOrder:
		f.travel(order.Point)
	case f.hunt(order.Kind == AdvanceOrder):
	case order.Kind == AdvanceOrder:
		f.travel(order.Point)
	}
}

func (f *follower) cast(order Order) {
	if f.castObjection(f.self, f.Caster.Value, f.Statuses.sum(), order.Slot, order.Target) != NoReason {
		f.finish()
		return
	}
	if !f.ability(f.Caster.Value, order.Slot).Aim.needsTarget() {
		order.Target = 0 // Nothing has checked that the team sees it.
	}
	if f.approach(order.Slot, order.Point, order.Target, true) {
		f.finish()
	}
}

func (f *follower) halt() {
	if f.Agent.Present {
		f.Agent.Value.Stop()
	}
}

func (f *follower) finish() {
	if f.Orders.Current != (Order{}) {
		f.halt()
	}
	f.Orders.Current, f.Orders.Prey = Order{}, 0
}

// travel leaves a unit whose goal cannot be reached waiting for a way, with its Agent's Status saying so.
func (f *follower) travel(goal fmath.Vec3) {
	if agent := f.Agent.Value; agent == nil || agent.Going && agent.Goal == goal && agent.Status == nav.Arrived {
		f.finish()
	} else {
		agent.GoTo(goal)
	}
}

// hunt attacks an enemy unasked, and reports whether there is one.
func (f *follower) hunt(mayWalk bool) bool {
	attack := f.ability(f.Caster.Value, AttackSlot)
	if attack == nil || f.Orders.Peaceful {
		return false
	}
	reach := attack.Range
	if mayWalk {
		reach = max(reach, f.Orders.Alert)
	}
	prey := f.census.find(f.Orders.Prey)
	if f.aimObjection(f.self, AimEnemy, f.Orders.Prey) != NoReason || prey.gap(f.self.Position) > reach {
		prey = nil
	}
	if isDue(f.tick, f.self.Entity, preyTicks) && (prey == nil || !f.reaches(attack, prey)) {
		prey = f.pick(attack, reach, mayWalk)
	}
	if prey == nil {
		f.Orders.Prey = 0
		return false
	}
	f.Orders.Prey = prey.Entity
	f.approach(AttackSlot, fmath.Vec3{}, prey.Entity, mayWalk)
	return true
}

// pick returns the nearest enemy in the unit's own line of sight, so that it does not turn aside for one behind a wall.
func (f *follower) pick(attack *Ability, reach float32, mayWalk bool) *Sighting {
	return f.census.nearestEnemy(f.self.Team, f.self.Position, reach, func(enemy *Sighting) bool {
		return f.reaches(attack, enemy) || mayWalk && f.volume.Visible(f.self.eye(), enemy.chest())
	})
}

func (f *follower) reaches(ability *Ability, target *Sighting) bool {
	from := f.self.Position
	rise := max(target.Position.Y-from.Y-f.self.Height, from.Y-target.Position.Y-target.Height, 0)
	return fmath.V2(max(target.gap(from), 0), rise).Length() <= ability.Range && f.volume.Visible(f.self.eye(), target.chest())
}

// approach walks into range of a point or a unit, casts when it can, and reports whether it has begun to.
func (f *follower) approach(slot uint8, point fmath.Vec3, entity engine.Entity, mayWalk bool) bool {
	ability, target := f.ability(f.Caster.Value, slot), f.census.find(entity)
	if target != nil && (slot == AttackSlot || ability.Aim.needsTarget()) {
		point = target.Position
	}
	inRange := true
	switch {
	case ability.Aim.needsTarget() || slot == AttackSlot && target != nil:
		inRange = f.reaches(ability, target)
	case ability.Aim == AimPoint:
		inRange = point.Distance(f.self.Position) <= ability.Range
	}
	if !ability.Aim.needsTarget() {
		target = nil
	}
	switch {
	case !inRange && mayWalk && f.Agent.Present:
		f.Agent.Value.GoTo(point)
	case !inRange:
	case f.castObjection(f.self, f.Caster.Value, f.Statuses.sum(), slot, entity) != NoReason:
		f.halt()
	default:
		f.begin(ability, slot, point, target)
		return true
	}
	return false
}
