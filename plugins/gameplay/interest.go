package gameplay

import (
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/plugins/net"
)

// interest sends a client what its team sees. A player's team is that of the first unit which they own.
type interest struct{}

// onlooker is one client's team, with the stores that say what it may see.
type onlooker struct {
	world  *ecs.World
	team   Team
	vision *Vision
	units  *ecs.Store[Unit]
	stocks *ecs.Store[Stocks]
	eyes   *ecs.Store[teamEyes]
	places *ecs.Store[engine.GlobalTransform]
}

func (interest) Rate(world *ecs.World, viewer engine.Player, entities []engine.Entity, relevance []float32) {
	if viewer == 0 {
		return
	}
	o := onlooker{world: world}
	o.vision, _ = ecs.GetResource[Vision](world)
	o.units, _ = ecs.GetStore[Unit](world)
	o.stocks, _ = ecs.GetStore[Stocks](world)
	o.eyes, _ = ecs.GetStore[teamEyes](world)
	o.places, _ = ecs.GetStore[engine.GlobalTransform](world)
	owners, _ := ecs.GetStore[net.Owner](world)
	for _, entity := range entities {
		if owner, owned := owners.Read(entity); owned && owner.Player == viewer && !o.team.isSide() {
			unit, _ := o.units.Read(entity)
			o.team = unit.Team
		}
	}
	for i, entity := range entities {
		if !o.sees(entity) {
			relevance[i] = 0
		}
	}
}

// sees gives a player with no team only landmarks, and what has no place.
func (o *onlooker) sees(entity engine.Entity) bool {
	for part := entity; part != 0; part = o.world.Parent(part) {
		if unit, found := o.units.Read(part); found {
			return unit.Landmark || o.team.isSide() && unit.SeenBy(o.team)
		}
	}
	if account, found := o.eyes.Read(entity); found {
		return account.Team == o.team
	}
	if stocks, found := o.stocks.Read(entity); found && stocks.Team != Neutral {
		return stocks.Team == o.team
	}
	at, placed := o.places.Read(entity)
	return !placed || o.team.isSide() && o.vision.Sees(o.team, at.Position)
}
