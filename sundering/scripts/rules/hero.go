package rules

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/net"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
)

// MaxLevel is the highest that a hero reaches.
const MaxLevel = 15

const (
	growth        = 0.08 // the share of its first health and damage that each level adds
	homeRadius    = 7    // metres
	homeHealing   = 0.1  // of full health and mana, each second
	firstRespawn  = 6    // seconds
	firstUltimate = 120  // seconds until the last skill is first ready
	respawnLevel  = 2    // seconds more for each level
)

// Hero is the component of a hero.
type Hero struct {
	Kind  heroes.Kind `rengine:"enum=Any|Breaker|Mason|Anchor|Gale" net:"all"`
	Level int32       `net:"all"`
	// Experience counts towards NextLevel.
	Experience float32 `net:"owner,step=1"`
	// Seat is its place in its team, and Row in the Board.
	Seat, Row uint8 `net:"all"`
}

// NextLevel returns the Experience at which the hero gains a level.
func (h Hero) NextLevel() float32 { return 80 + 45*float32(h.Level) }

// Promoted says that a hero has gained a level.
type Promoted struct {
	Hero engine.Entity `net:"about"`
}

func addHeroes(app *engine.App) {
	engine.Component[Hero](app)
	engine.Event[Promoted](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(seatPlayers), engine.Run(tendHeroes))
}

func fieldHero(commands *engine.Commands, board *Board, layout arena.Layout, team gameplay.Team, kind heroes.Kind, seat int) {
	sheet, names := kind.Sheet(), []string{}
	for _, skill := range sheet.Skills {
		names = append(names, skill.Name)
	}
	caster := gameplay.Knowing(names...)
	caster.Power, caster.Slots[len(names)-1].Cooldown = 1, firstUltimate
	home := arena.For(team, layout.Home.Add(fmath.V3(0, 0, 1.6*float32((seat+1)/2*(seat%2*2-1)))))
	hero := commands.Spawn(standing(team, home), Fielded{}, net.Replicated{Priority: 3}, caster,
		Hero{Kind: kind, Level: 1, Seat: uint8(seat), Row: uint8(len(board.Rows))},
		gameplay.Unit{Team: team, Kind: HeroUnit, Radius: 0.6, Height: 2.4, Mass: sheet.Weight, Speed: sheet.Speed, Sight: 22},
		gameplay.Health{Max: sheet.Health, Regeneration: sheet.Health / 300},
		gameplay.Respawn{Home: home, Seconds: firstRespawn, Growth: 0.5},
		gameplay.Stocks{All: []gameplay.Stock{{Name: heroes.Mana, Amount: 150, Max: 150, Rate: 3}}},
		gameplay.Orders{Alert: 9}, nav.Agent{Profile: walker(), Acceleration: 40, TurnRate: 14, Weight: 3})
	board.Rows = append(board.Rows, Row{Entity: hero, Team: team, Hero: kind, Level: 1})
}

// standing returns a place, turned towards the team's rival.
func standing(team gameplay.Team, point fmath.Vec3) engine.Transform {
	at := engine.At(point)
	at.Rotation = fmath.QuatLookAt(arena.For(team, fmath.Right()), fmath.Up())
	return at
}

// seatPlayers gives a hero to each player who has chosen, and frees that of one who has left.
func seatPlayers(_ *engine.Tick, lobby Lobby, board *Board, commands *engine.Commands) {
	for i := range board.Rows {
		if row := &board.Rows[i]; row.Player != 0 {
			if pick, stays := lobby.PickOf(row.Player); !stays || pick.Team != row.Team {
				row.Player = 0
				engine.Remove[net.Owner](commands, row.Entity)
			}
		}
	}
	for _, pick := range lobby.Picks {
		if row := board.vacancy(pick); row != nil {
			row.Player = pick.Player
			commands.Insert(row.Entity, net.Owner{Player: pick.Player})
		}
	}
}

// vacancy returns the bot's row that suits a pick best, or nil if the player has a hero already.
func (b *Board) vacancy(pick Pick) (best *Row) {
	for i := range b.Rows {
		switch row := &b.Rows[i]; {
		case row.Player == pick.Player:
			return nil
		case row.Player == 0 && row.Team == pick.Team && (best == nil || best.Hero != pick.Hero && row.Hero == pick.Hero):
			best = row
		}
	}
	return best
}

type tendedRow struct {
	Hero    *Hero
	Health  *gameplay.Health
	Caster  *gameplay.Caster
	Respawn *gameplay.Respawn
	Stocks  *gameplay.Stocks
	At      engine.Transform
}

// tendHeroes heals those at home, and promotes those who have earned it.
func tendHeroes(t *engine.Tick, board *Board, all engine.Query[tendedRow], promoted engine.Sender[Promoted]) {
	const times = 4 // a second
	if !every(t, engine.TickRate/times) {
		return
	}
	for entity, row := range all.All() {
		hero, health, mana := row.Hero, row.Health, row.Stocks.Find(heroes.Mana)
		if health.Dead {
			continue
		}
		if row.At.Position.Distance(row.Respawn.Home) < homeRadius {
			health.Points = min(health.Points+health.Max*homeHealing/times, health.Max)
			mana.Add(mana.Max * homeHealing / times)
		}
		if hero.Level < MaxLevel && hero.Experience >= hero.NextLevel() {
			hero.Experience -= hero.NextLevel()
			hero.Level++
			gain := hero.Kind.Sheet().Health * growth
			health.Max, health.Points = health.Max+gain, health.Points+gain
			row.Caster.Power += growth
			row.Respawn.Seconds += respawnLevel
			board.Rows[hero.Row].Level = hero.Level
			promoted.Send(Promoted{entity})
		}
	}
}
