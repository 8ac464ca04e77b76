package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/net"
)

// OrderKind is what an Order asks for.
type OrderKind uint8

// The kinds of order.
const (
	NoOrder      OrderKind = iota
	StopOrder              // stand, and attack what comes in range
	MoveOrder              // walk to Point, and fight nobody
	AdvanceOrder           // walk to Point, and attack the enemies met on the way
	AttackOrder            // chase and attack Target, while it lives and is seen
	CastOrder              // cast the ability in Slot at Point or Target, once
)

// Order tells a unit what to do, in place of what it was doing. It is an input type: a player's Frame.Submit gives
// it to the units that they own by net.Owner. Bots return one, and scripts send it in a Command. All are held to the same rules.
type Order struct {
	Kind   OrderKind  `rengine:"enum=None|Stop|Move|Advance|Attack|Cast"`
	Point  fmath.Vec3 `rengine:"min=-100000,max=100000"`
	Target engine.Entity
	Slot   uint8
}

// Stop returns a StopOrder.
func Stop() Order { return Order{Kind: StopOrder} }

// Move returns a MoveOrder.
func Move(to fmath.Vec3) Order { return Order{Kind: MoveOrder, Point: to} }

// Advance returns an AdvanceOrder.
func Advance(to fmath.Vec3) Order { return Order{Kind: AdvanceOrder, Point: to} }

// Attack returns an AttackOrder.
func Attack(target engine.Entity) Order { return Order{Kind: AttackOrder, Target: target} }

// CastAt returns a CastOrder for an ability that is aimed at a point, in a direction, or at nothing.
func CastAt(slot uint8, point fmath.Vec3) Order {
	return Order{Kind: CastOrder, Slot: slot, Point: point}
}

// CastOn returns a CastOrder for an ability that is aimed at a unit.
func CastOn(slot uint8, target engine.Entity) Order {
	return Order{Kind: CastOrder, Slot: slot, Target: target}
}

// Orders is the component of a unit that takes orders. It needs a nav.Agent to walk, and a Caster to fight.
type Orders struct {
	// Current is what it is doing. It becomes zero when that is done.
	Current Order `net:"owner"`
	// Alert is how near an enemy must be for an advancing unit to turn aside. It is at least the attack's Range.
	Alert float32 `rengine:"min=0"`
	// Peaceful keeps it from attacking unasked.
	Peaceful bool
	// Prey is the enemy that it has picked by itself.
	Prey engine.Entity
}

// Command is the event that gives a unit an order.
type Command struct {
	Unit  engine.Entity
	Order Order
}

// Reason is why an order was refused, or a cast broken.
type Reason uint8

// The reasons.
const (
	NoReason    Reason = iota
	NotPlaying         // the match is in another phase
	Unable             // the unit is dead, stunned or silenced
	NoAbility          // the slot is empty, or its ability is not defined
	NotReady           // the ability is cooling down
	TooDear            // the stocks are too low
	BadAim             // the target is dead, unseen or of the wrong team, or the point is not finite
	Superseded         // another order came
	OutOfBudget        // Settings.MaxEffects are running
)

// String gives the reason in words that are fit to show a player.
func (r Reason) String() string {
	words := [...]string{"", "Not now", "Unable to act", "No such ability", "Not ready", "Not enough to pay for it", "No valid target", "Cancelled", "Too much at once"}
	if int(r) >= len(words) {
		return ""
	}
	return words[r]
}

// Refused says that a unit did not take an order. It goes on with the one that it had.
type Refused struct {
	Entity engine.Entity `net:"about"`
	Reason Reason        `net:"all"`
}

type orderedRow struct {
	Orders   *Orders
	Unit     Unit
	Statuses Statuses
	Caster   engine.Optional[*Caster]
}

type ownedRow struct {
	Owner net.Owner
	_     engine.With[Orders]
}

func takeOrders(t *engine.Tick, match Match, census Census, catalog Catalog, commands engine.Events[Command],
	owned engine.Query[ownedRow], units engine.Query[orderedRow], stocks engine.Query[*Stocks],
	refused engine.Sender[Refused], broken engine.Sender[CastBroken],
) {
	rules := rules{&match, &census, &catalog, purses{stocks, &census}}
	take := func(entity engine.Entity, order Order) {
		row, found := units.Get(entity)
		if !found || order.Kind == NoOrder || order == row.Orders.Current {
			return
		}
		if reason := rules.objection(entity, row.Caster.Value, row.Statuses.sum(), order); reason != NoReason {
			refused.Send(Refused{entity, reason})
			return
		}
		row.Orders.Current = order
		if caster := row.Caster.Value; caster != nil && !caster.Cast.suits(order) {
			row.Orders.Prey = 0
			caster.breakCast(entity, Superseded, broken)
		}
	}
	for _, command := range commands.All() {
		take(command.Unit, command.Order)
	}
	for player, order := range engine.Inputs[Order](t) {
		for entity, row := range owned.All() {
			if row.Owner.Player == player {
				take(entity, order)
			}
		}
	}
}

// rules judges what a unit may do.
type rules struct {
	match   *Match
	census  *Census
	catalog *Catalog
	purses  purses
}

func (r *rules) objection(entity engine.Entity, caster *Caster, now condition, order Order) Reason {
	self := r.census.find(entity)
	switch {
	case r.match.Phase != Playing:
		return NotPlaying
	case self != nil && self.Dead:
		return Unable
	case !isFinite(order.Point):
		return BadAim
	case order.Kind != AttackOrder && order.Kind != CastOrder:
		return NoReason
	case self == nil:
		return Unable
	case order.Kind == AttackOrder:
		if r.ability(caster, AttackSlot) == nil {
			return NoAbility
		}
		return r.aimObjection(self, AimEnemy, order.Target)
	}
	return r.castObjection(self, caster, now, order.Slot, order.Target)
}

func (r *rules) ability(caster *Caster, slot uint8) *Ability {
	if caster == nil || int(slot) >= len(caster.Slots) {
		return nil
	}
	return r.catalog.find(caster.Slots[slot].Ability)
}

func (r *rules) castObjection(self *Sighting, caster *Caster, now condition, slot uint8, target engine.Entity) Reason {
	switch ability := r.ability(caster, slot); {
	case r.match.Phase != Playing:
		return NotPlaying
	case ability == nil:
		return NoAbility
	case self.Dead || now.stunned || now.silenced && slot != AttackSlot:
		return Unable
	case caster.Slots[slot].Cooldown > 0:
		return NotReady
	case !r.purses.affords(self.Entity, self.Team, ability.Costs):
		return TooDear
	default:
		return r.aimObjection(self, ability.Aim, target)
	}
}

// aimObjection has one answer for a target that is unseen and one that is not there, so that it tells a player nothing.
func (r *rules) aimObjection(self *Sighting, aim Aim, entity engine.Entity) Reason {
	if !aim.needsTarget() {
		return NoReason
	}
	target := r.census.find(entity)
	if target == nil || target.Dead || !target.seenBy.knows(self.Team) ||
		aim == AimEnemy && target.Team == self.Team || aim == AimAlly && target.Team != self.Team {
		return BadAim
	}
	return NoReason
}
