package bots

import (
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"

	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// wallIn rings the Core with walls, mends each gap, and fights whatever gets inside. A bot that cannot build only fights.
func (b *bot) wallIn() gameplay.Order {
	const radius, sides = 11, 12
	if enemy, found := b.NearestEnemy(radius); found && enemy.Position.Distance(b.Core) < radius+6 && b.sees(enemy) {
		if order := b.cast(); order.Kind != gameplay.NoOrder {
			return order
		}
		return gameplay.Attack(enemy.Entity)
	}
	slot, ready := b.readyFor(heroes.Block)
	first := b.Random.IntN(sides)
	for side := 0; side < sides && ready && b.Stock(heroes.Mass) > 60; side++ {
		sin, cos := fmath.SinCos(fmath.Tau * float32(first+side) / sides)
		outward := fmath.V3(sin, 0, cos)
		site := b.Core.Add(outward.Scale(radius))
		if !b.Terrain.Visible(site.Sub(outward.Scale(2)).Add(fmath.V3(0, 1.5, 0)), site.Add(outward.Scale(2)).Add(fmath.V3(0, 1.5, 0))) {
			continue
		}
		// A wall lies across the direction of the cast, so it is built from the inside, facing out.
		stand := b.Core.Add(outward.Scale(radius - 5))
		if b.apart(stand) < 1.5 {
			return gameplay.CastAt(slot, site)
		}
		if b.Order.Kind != gameplay.MoveOrder {
			return gameplay.Move(rules.OnGround(b.Terrain, stand))
		}
	}
	if b.Order.Kind == gameplay.NoOrder && b.apart(b.Core) > radius-3 {
		return gameplay.Move(rules.OnGround(b.Terrain, b.Home))
	}
	return gameplay.Order{}
}

// tunnel charges through all that lies on a straight line between the Cores, well off the lane, and attacks the Core when it is there.
// It tears the ground open to get below it, and does not go on until it can pay for the next stretch.
func (b *bot) tunnel() gameplay.Order {
	const charge, fault, depth = 1, 4, 4
	goal := b.Route[len(b.Route)-1]
	if enemy, found := b.NearestEnemy(7); found && b.sees(enemy) {
		return gameplay.Attack(enemy.Entity)
	}
	if b.apart(goal) < 18 {
		return b.walk(gameplay.Advance(goal))
	}
	aside := goal.Sub(b.Core).Normalize().Cross(fmath.Up()).Scale(12)
	if mouth := b.Core.Add(aside).MoveToward(goal, 6); b.apart(b.Core) < 12 {
		return b.walk(gameplay.Move(rules.OnGround(b.Terrain, mouth)))
	}
	ahead := b.toward(goal.Add(aside), 11)
	if b.Self.Position.Y > b.Core.Y-depth {
		if _, ready := b.Ready(fault); ready && b.Stock(heroes.Mass) > 100 {
			return gameplay.CastAt(fault, ahead)
		}
		if hollow := b.toward(ahead, 6); hollow.Y < b.Self.Position.Y-0.5 {
			return b.walk(gameplay.Move(hollow))
		}
	}
	if _, ready := b.Ready(charge); ready && b.Self.Position.Y < b.Core.Y-1 && b.Stock(heroes.Mass) > 200 {
		return gameplay.CastAt(charge, ahead)
	}
	return gameplay.Order{}
}
