package gameplay

import (
	"iter"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/terrain"
)

// View is what a bot knows: its own unit, the ground, and the units that its team sees. It lasts for one call.
type View struct {
	Self Sighting
	// Order is what the unit is doing, and Status how its walking goes.
	Order  Order
	Status nav.Status
	// Cast is the one that it has begun, which another order would break.
	Cast  Cast
	Slots []Slot
	Match Match
	// The shape of the ground is known to all.
	Terrain terrain.Volume
	Nav     nav.Map

	census      Census
	catalog     Catalog
	own, shared Stocks
}

// Near yields the living units, of any team and the bot's own among them, that its team sees within a level distance of a point.
func (v View) Near(point fmath.Vec3, distance float32) iter.Seq[Sighting] {
	return func(yield func(Sighting) bool) {
		for unit := range v.census.Near(point, distance) {
			if unit.seenBy.knows(v.Self.Team) && !yield(unit.public()) {
				return
			}
		}
	}
}

// Find returns a unit that the team sees.
func (v View) Find(entity engine.Entity) (unit Sighting, found bool) {
	if s := v.census.find(entity); s != nil && s.seenBy.knows(v.Self.Team) {
		return s.public(), true
	}
	return Sighting{}, false
}

// NearestEnemy returns the closest unit within a distance that the team sees and can hurt.
func (v View) NearestEnemy(distance float32) (enemy Sighting, found bool) {
	if s := v.census.nearestEnemy(v.Self.Team, v.Self.Position, distance, func(*Sighting) bool { return true }); s != nil {
		return s.public(), true
	}
	return Sighting{}, false
}

// Stock returns the amount of a stock that the unit can pay from.
func (v View) Stock(name string) float32 {
	for _, stocks := range [...]Stocks{v.own, v.shared} {
		if stock := stocks.Find(name); stock != nil {
			return stock.Amount
		}
	}
	return 0
}

// Ready returns the ability in a slot, and whether it has cooled down and can be paid for.
func (v View) Ready(slot uint8) (ability Ability, ready bool) {
	if int(slot) >= len(v.Slots) {
		return Ability{}, false
	}
	ability, ready = v.catalog.Find(v.Slots[slot].Ability)
	for _, cost := range ability.Costs {
		ready = ready && v.Stock(cost.Stock) >= cost.Amount
	}
	return ability, ready && v.Slots[slot].Cooldown == 0
}

func (s Sighting) public() Sighting {
	s.seenBy, s.sight = 0, 0
	return s
}

// View returns what a unit's team knows, given the stocks of the unit and of the entity that Treasury names.
// Bots calls it, and fills in the rest. It reports false for a unit that is dead or has only just been spawned.
func (c Census) View(unit engine.Entity, catalog Catalog, own, shared Stocks) (view View, alive bool) {
	self := c.find(unit)
	if self == nil || self.Dead {
		return View{}, false
	}
	return View{Self: self.public(), census: c, catalog: catalog, own: own, shared: shared}, true
}

type botRow struct {
	Unit   Unit
	Orders Orders
	Caster engine.Optional[Caster]
	Agent  engine.Optional[nav.Agent]
	Stocks engine.Optional[Stocks]
}

// Bots returns a system that plays each living unit which has the component Mind, once in so many ticks.
// The function gets nothing but the unit's Mind and View, and acts only by an Order, which takes effect in the
// next tick, as a player's does. With NoOrder the unit goes on as it was.
func Bots[Mind any](ticks uint64, think func(t *engine.Tick, mind *Mind, view View) Order) engine.System {
	return engine.Run(func(t *engine.Tick, match Match, census Census, catalog Catalog, volume terrain.Volume, ground nav.Map,
		minds engine.Query[*Mind], units engine.Query[botRow], stocks engine.Query[Stocks], commands engine.Sender[Command],
	) {
		for entity, mind := range minds.All() {
			if match.Phase != Playing || (t.Number+uint64(entity))%max(ticks, 1) != 0 {
				continue
			}
			row, found := units.Get(entity)
			shared, _ := stocks.Get(census.Treasury(row.Unit.Team))
			view, alive := census.View(entity, catalog, row.Stocks.Value, shared)
			if !found || !alive {
				continue
			}
			view.Order, view.Status, view.Slots = row.Orders.Current, row.Agent.Value.Status, row.Caster.Value.Slots
			view.Cast, view.Match, view.Terrain, view.Nav = row.Caster.Value.Cast, match, volume, ground
			if order := think(t, mind, view); order.Kind != NoOrder {
				commands.Send(Command{entity, order})
			}
		}
	})
}
