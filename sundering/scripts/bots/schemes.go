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
		if b.apart(stand) < 2.2 {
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

// tunnel goes down into the chasm, and charges through the rock from there to below the rival's Core, as fast as
// its team can pay. There it brings the roof down. It fights only what it meets.
func (b *bot) tunnel() gameplay.Order {
	const charge, slam, stretchMass = 1, 2, 330
	goal, here := b.Route[len(b.Route)-1], b.Self.Position
	if enemy, found := b.NearestEnemy(5); found && b.sees(enemy) && enemy.Position.Distance(here) < 8 {
		return gameplay.Attack(enemy.Entity)
	}
	mouth := b.Core.Lerp(goal, 0.5)
	mouth.Y, _ = b.Terrain.Floor(mouth.Add(fmath.V3(0, -5, 0)))
	ahead := goal.Sub(b.Core).Normalize()
	along := here.Sub(mouth).Dot(ahead)
	if here.Y > mouth.Y+2.5 && b.apart(goal) < 15 {
		return b.walk(gameplay.Advance(goal))
	}
	if here.Y > mouth.Y+2.5 || here.Distance(mouth.Add(ahead.Scale(along))) > 3 {
		return b.walk(gameplay.Move(mouth))
	}
	skill := uint8(charge)
	if face, found := b.Terrain.Raycast(here.Add(fmath.V3(0, 2, 0)), ahead, 100); b.apart(goal) < 5 {
		skill = slam
	} else if found && face.Distance > 3 {
		return b.walk(gameplay.Move(here.Add(ahead.Scale(min(face.Distance-1.5, b.apart(goal))))))
	}
	if _, ready := b.Ready(skill); ready && b.Stock(heroes.Mass) > stretchMass && b.Random.Chance(0.2) {
		return gameplay.CastAt(skill, here.Add(ahead.Scale(11)))
	}
	return gameplay.Order{}
}
