package rules

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
)

// Board is the resource that holds the match's statistics. Every client has it.
type Board struct {
	// Rows has one for each hero, Blue's first.
	Rows  []Row   `net:"all,step=1"`
	Sides [2]Side `net:"all,step=1"`
}

// Row is one hero's statistics.
type Row struct {
	// Entity is zero on a client that does not see the hero.
	Entity engine.Entity
	// Player is zero for a bot.
	Player engine.Player
	Team   gameplay.Team
	Hero   heroes.Kind `rengine:"enum=Any|Breaker|Mason|Anchor|Gale"`

	Level, Kills, Deaths, Creeps int32
	// Damage is in points, dealt to heroes and structures. Ground is the tonnes that its abilities moved.
	Damage, Ground float32
}

// Side is one team's statistics.
type Side struct {
	Kills int32
	// TowersLost is by the team's own lanes. Toppled counts those of them that fell with their ground.
	TowersLost [arena.MaxLanes]int32
	Toppled    int32
}

// Side returns a team's statistics.
func (b Board) Side(team gameplay.Team) Side { return b.Sides[team-1] }

// Breaches returns how many towers the team has lost.
func (s Side) Breaches() (towers int32) {
	for _, lost := range s.TowersLost {
		towers += lost
	}
	return towers
}

// Party is who killed or died, in terms that need no sight of them.
type Party struct {
	Team gameplay.Team
	// Kind is a gameplay.Unit's, or empty for nobody. Row is in the Board, for a hero.
	Kind string
	Row  uint8
}

// Felled tells everybody that a hero, a tower or a Core has died.
type Felled struct {
	Victim, Killer Party          `net:"all"`
	Cause          gameplay.Cause `rengine:"enum=Hit|Blow|Fall" net:"all"`
}

const (
	// Experience goes to the rival's heroes within shareRadius metres. Each gets less when there are several.
	creepExperience, heroExperience, towerExperience = 22, 110, 160
	shareRadius                                      = 20
)

func addScore(app *engine.App) {
	engine.Resource(app, Board{})
	engine.Event[Felled](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(countDeaths), engine.Run(countWork))
}

type partyRow struct {
	Unit      gameplay.Unit
	At        engine.Transform
	Hero      engine.Optional[*Hero]
	Structure engine.Optional[Structure]
}

func (r partyRow) party() Party {
	party := Party{Team: r.Unit.Team, Kind: r.Unit.Kind}
	if r.Hero.Present {
		party.Row = r.Hero.Value.Row
	}
	return party
}

func countDeaths(_ *engine.Tick, deaths engine.Events[gameplay.Died], units engine.Query[partyRow], census gameplay.Census, board *Board, felled engine.Sender[Felled]) {
	for _, death := range deaths.All() {
		victim, found := units.Get(death.Unit)
		if !found {
			continue
		}
		killer, _ := units.Get(death.Killer)
		rival, credit, worth := arena.Rival(victim.Unit.Team), &Row{}, float32(creepExperience)
		if killer.Hero.Present && killer.Unit.Team == rival {
			credit = &board.Rows[killer.Hero.Value.Row]
		}
		switch victim.Unit.Kind {
		case CreepUnit:
			credit.Creeps++
		case HeroUnit:
			worth = heroExperience + 12*float32(victim.Hero.Value.Level)
			credit.Kills++
			board.Rows[victim.Hero.Value.Row].Deaths++
			board.Sides[rival-1].Kills++
		case TowerUnit:
			worth = towerExperience
			side := &board.Sides[victim.Unit.Team-1]
			if side.TowersLost[victim.Structure.Value.Lane]++; death.Cause == gameplay.Fall {
				side.Toppled++
			}
		}
		reward(census, units, rival, victim.At.Position, worth)
		if victim.Unit.Kind != CreepUnit {
			felled.Send(Felled{victim.party(), killer.party(), death.Cause})
		}
	}
}

func reward(census gameplay.Census, units engine.Query[partyRow], team gameplay.Team, point fmath.Vec3, experience float32) {
	var earners []*Hero
	for unit := range census.Near(point, shareRadius) {
		if unit.Team == team && unit.Kind == HeroUnit {
			if row, found := units.Get(unit.Entity); found {
				earners = append(earners, row.Hero.Value)
			}
		}
	}
	for _, hero := range earners {
		hero.Experience += experience / fmath.Sqrt(float32(len(earners)))
	}
}

func countWork(_ *engine.Tick, blows engine.Events[gameplay.Damaged], digs engine.Events[terrain.Applied], all engine.Query[Hero], creeps engine.Query[Creep], board *Board) {
	for _, blow := range blows.All() {
		if hero, found := all.Get(blow.Source); found && blow.Amount > 0 && blow.Source != blow.Target && !creeps.Has(blow.Target) {
			board.Rows[hero.Row].Damage += blow.Amount
		}
	}
	for _, dig := range digs.All() {
		if hero, found := all.Get(dig.Command.Source); found {
			board.Rows[hero.Row].Ground += float32(dig.Mass) / 1000
		}
	}
}
