package bots

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// play is the ordinary plan: push a lane behind the creeps, fight when the odds are good, and go home when hurt.
func (b *bot) play() gameplay.Order {
	share := b.Self.Points / b.Self.Max
	b.Retreating = share < 0.28 || b.Retreating && share < 0.9
	if b.Retreating {
		return b.flee()
	}
	if b.peril.Radius > 0 && b.Random.Chance(0.3) {
		return gameplay.Move(b.toward(b.peril.From.Lerp(b.peril.To, 0.5), -b.peril.Radius-1))
	}
	if order := b.cast(); order.Kind != gameplay.NoOrder {
		return order
	}
	if b.foeHeroes > 0 && b.foes > 1.5*b.friends && b.apart(b.Core) > 25 || b.isExposed(b.Self.Position) {
		return b.walk(gameplay.Move(b.mark(b.leg() - 1)))
	}
	if order := b.fight(); order.Kind != gameplay.NoOrder {
		return order
	}
	if threat, found := b.threatAtHome(); found {
		return b.walk(gameplay.Advance(threat))
	}
	return b.push()
}

func (b *bot) flee() gameplay.Order {
	if b.quarry.Entity != 0 && b.apart(b.quarry.Position) < 11 {
		if slot, ready := b.readyFor(heroes.Block); ready && b.apart(b.quarry.Position) > 3 && b.apart(b.Core) > 30 {
			return gameplay.CastAt(slot, b.toward(b.quarry.Position, b.apart(b.quarry.Position)-1))
		}
		if slot, ready := b.readyFor(heroes.Travel); ready {
			return gameplay.CastAt(slot, b.toward(b.mark(b.leg()-1), 12))
		}
	}
	if b.apart(b.Home) < 3 {
		return gameplay.Stop()
	}
	return b.walk(gameplay.Move(rules.OnGround(b.Terrain, b.Home)))
}

func (b *bot) keepRange() float32 {
	if b.keep.Kind == rules.CoreUnit {
		return heroes.CoreRange
	}
	return heroes.TowerRange
}

// isExposed reports whether an enemy tower would shoot the bot at a point, with too little to be won by it.
func (b *bot) isExposed(point fmath.Vec3) bool {
	return b.keep.Entity != 0 && b.escort == 0 && arena.Apart(point, b.keep.Position) < b.keepRange()+1.5 &&
		b.keep.Points > 400 && b.friends < 2.2*b.foes
}

func (b *bot) fight() gameplay.Order {
	switch {
	case b.quarry.Entity != 0 && b.friends > 0.9*b.foes && b.apart(b.quarry.Position) < 10 && b.canGoFor(b.quarry):
		return gameplay.Attack(b.quarry.Entity)
	case b.creep.Entity != 0 && b.apart(b.creep.Position) < 11 && b.canGoFor(b.creep):
		return gameplay.Attack(b.creep.Entity)
	case b.keep.Entity != 0 && !b.isExposed(b.keep.Position):
		return gameplay.Attack(b.keep.Entity)
	}
	return gameplay.Order{}
}

func (b *bot) canGoFor(unit gameplay.Sighting) bool {
	return !b.isExposed(unit.Position) && fmath.Abs(unit.Position.Y-b.Self.Position.Y) < 3.5 && b.sees(unit)
}

func (b *bot) sees(unit gameplay.Sighting) bool {
	return b.Terrain.Visible(b.Self.Position.Add(fmath.V3(0, 2, 0)), unit.Position.Add(fmath.Up()))
}

// threatAtHome returns where an enemy is by the Core, unless the bot is nearer to winning than to home.
func (b *bot) threatAtHome() (fmath.Vec3, bool) {
	if b.apart(b.Core) > 1.3*b.apart(b.Route[len(b.Route)-1]) {
		return fmath.Vec3{}, false
	}
	var threat gameplay.Sighting // the nearest, since the order of units would favour one side
	for unit := range b.Near(b.Core, 20) {
		if unit.Team != b.Self.Team {
			threat = b.nearer(threat, unit)
		}
	}
	return threat.Position, threat.Entity != 0
}

// patience is how many thoughts a bot spends waiting for creeps.
const patience = 20 * engine.TickRate / thinkTicks

// push walks down the lane, and waits for creeps short of a tower that is in its way. If none come, it goes back to find them.
func (b *bot) push() gameplay.Order {
	if b.Waited > patience && !b.hasCreeps && b.Order.Kind == gameplay.AdvanceOrder && b.Status != nav.Unreachable {
		return gameplay.Order{}
	}
	leg, waited := b.leg(), b.Waited
	b.Waited = 0
	if b.Status == nav.Unreachable && leg < len(b.Route)-1 || leg+1 < len(b.Route) && arena.Apart(b.Order.Point, b.Route[leg+1]) < 1 {
		leg++ // The mark is on a bridge that has gone, or in a heap.
	}
	switch guarded := b.isGuarded(b.Self.Position, b.Route[leg]); {
	case guarded && b.isGuarded(b.Route[leg-1], b.Route[leg]):
		if b.Waited = waited + 1; b.Waited > patience && !b.hasCreeps {
			return gameplay.Advance(b.mark(max(leg-2, 0)))
		}
		return gameplay.Stop()
	case guarded || b.isRejoining(leg):
		leg-- // The tower is another lane's, so no creeps may come.
	}
	return b.walk(gameplay.Advance(b.mark(leg)))
}

// isRejoining reports whether the bot is on its way to the start of a stretch of its lane, and not yet near the lane.
// It holds to that way, since turning as soon as a tower is out of it would lead back to the tower.
func (b *bot) isRejoining(leg int) bool {
	lane := gameplay.Footprint{From: b.Route[leg-1], To: b.Route[leg], Radius: 8}
	return b.Status != nav.Unreachable && b.Order.Kind == gameplay.AdvanceOrder && arena.Apart(b.Order.Point, lane.From) < 1 &&
		!lane.Overlaps(b.Self.Position, 0)
}

// isGuarded reports whether the line between two points passes under a tower that the bot should not face alone.
func (b *bot) isGuarded(from, to fmath.Vec3) bool {
	way := gameplay.Footprint{From: from, To: to, Radius: b.keepRange() + 1.5}
	return b.isExposed(b.keep.Position) && way.Overlaps(b.keep.Position, 0)
}

func (b *bot) mark(number int) fmath.Vec3 { return rules.OnGround(b.Terrain, b.Route[number]) }

// walk leaves an order alone that is much the same as the new one, so that its path is kept.
func (b *bot) walk(order gameplay.Order) gameplay.Order {
	if b.Order.Kind == order.Kind && b.Order.Point.Distance(order.Point) < 2 {
		return gameplay.Order{}
	}
	return order
}
