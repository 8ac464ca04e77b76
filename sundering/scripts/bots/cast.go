package bots

import (
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"

	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

func (b *bot) readyFor(use heroes.Use) (slot uint8, ready bool) {
	for slot = 1; int(slot) < len(b.Skills); slot++ {
		if b.Skills[slot] == use {
			if _, ready = b.Ready(slot); ready {
				return slot, true
			}
		}
	}
	return 0, false
}

// cast returns an order for the strongest skill that is ready and has something worth its cost in range, or none.
func (b *bot) cast() gameplay.Order {
	if b.foes == 0 || b.Random.Chance(0.4) {
		return gameplay.Order{}
	}
	for slot := uint8(len(b.Skills) - 1); slot > gameplay.AttackSlot; slot-- {
		if b.Slots[slot].Cooldown > 0 {
			continue
		}
		ability, ready := b.Ready(slot)
		target := b.targetFor(b.Skills[slot], ability.Range)
		if !ready || target.Entity == 0 || !b.sees(target) && target.Entity != b.keep.Entity {
			continue
		}
		if ability.Aim == gameplay.AimEnemy {
			return gameplay.CastOn(slot, target.Entity)
		}
		miss := b.Random.InCircle().Scale(0.8)
		return gameplay.CastAt(slot, target.Position.Add(fmath.V3(miss.X, 0, miss.Y)))
	}
	return gameplay.Order{}
}

func (b *bot) targetFor(use heroes.Use, reach float32) gameplay.Sighting {
	within := func(unit gameplay.Sighting) bool {
		return unit.Entity != 0 && b.Self.Position.Distance(unit.Position) < reach-1
	}
	switch hero := within(b.quarry); {
	case hero && (use == heroes.Harass || use == heroes.Duel && !b.isExposed(b.quarry.Position)):
		return b.quarry
	case use == heroes.Teamplay && hero && (b.foeHeroes > 1 || b.quarry.Points < 0.6*b.quarry.Max):
		return b.quarry
	case use == heroes.Teamplay && within(b.keep) && b.escort > 0:
		return b.keep
	case use == heroes.Harass && within(b.creep) && b.Stock(heroes.Mana) > 90 && b.knot() >= 3:
		return b.creep
	}
	return gameplay.Sighting{}
}

// knot counts the enemy creeps round the nearest one.
func (b *bot) knot() (count int) {
	for unit := range b.Near(b.creep.Position, 4) {
		if unit.Team != b.Self.Team && unit.Kind == rules.CreepUnit {
			count++
		}
	}
	return count
}
