// Package heroes is the four heroes, and the abilities of every unit. It is nearly all data:
// change a number and save, and the next cast uses it.
package heroes

import (
	"rengine/engine"
	"rengine/plugins/gameplay"
)

// The stocks that abilities draw on. Each hero has its own mana. A team shares its mass, which is in tonnes.
const (
	Mana = "mana"
	Mass = "mass"
)

// Kind is one of the heroes.
type Kind uint8

// The heroes. Any leaves the choice to chance.
const (
	Any Kind = iota
	Breaker
	Mason
	Anchor
	Gale
)

// Kinds lists the heroes.
func Kinds() []Kind { return []Kind{Breaker, Mason, Anchor, Gale} }

// Sheet is a hero at the first level.
type Sheet struct {
	Name, Idea string
	// Speed is in metres a second, and Weight in kilograms.
	Health, Speed, Weight float32
	// Skills are the basic attack and then Q, W, E and R, as in the hero's gameplay.Caster.
	Skills [5]Skill
}

// Skill is an ability, with what players and bots are told about it.
type Skill struct {
	gameplay.Ability
	Title, Help string
	Use         Use
}

// Use is when a bot casts a skill.
type Use uint8

// The uses.
const (
	Harass   Use = iota // at a hero in range, or a knot of creeps
	Duel                // at a hero in range
	Teamplay            // at several heroes, a hurt one or a tower
	Block               // between itself and a hero that it flees from
	Travel              // ahead, to flee or to catch up
)

// Sheet returns the hero's figures. That of Any has only a name.
func (k Kind) Sheet() Sheet {
	switch k {
	case Breaker:
		return breaker()
	case Mason:
		return mason()
	case Anchor:
		return anchor()
	case Gale:
		return gale()
	}
	return Sheet{Name: "Any"}
}

func (k Kind) String() string { return k.Sheet().Name }

// Plugin defines the abilities.
func Plugin(app *engine.App) {
	abilities := garrisonAttacks()
	for _, kind := range Kinds() {
		for _, skill := range kind.Sheet().Skills {
			abilities = append(abilities, skill.Ability)
		}
	}
	gameplay.Define(app, abilities...)
	addBoulders(app)
}

func mana(amount float32) []gameplay.Cost { return []gameplay.Cost{{Stock: Mana, Amount: amount}} }

// attack returns a basic attack that lands about once a second.
func attack(name string, reach, points float32) gameplay.Ability {
	return gameplay.Ability{Name: name, Aim: gameplay.AimEnemy, Range: reach, CastTime: 0.25, Cooldown: 0.75,
		Effects: []gameplay.Effect{gameplay.Hurt(points)}}
}

// The attacks of the units that are no heroes.
const (
	CreepAttack = "creep.attack"
	TowerAttack = "tower.attack"
	CoreAttack  = "core.attack"
)

// How far towers and Cores shoot, in metres from their middle to a unit's edge.
const TowerRange, CoreRange = 11, 13

func garrisonAttacks() []gameplay.Ability {
	return []gameplay.Ability{attack(CreepAttack, 1.5, 16), attack(TowerAttack, TowerRange, 95), attack(CoreAttack, CoreRange, 130)}
}
