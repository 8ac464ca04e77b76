package rules

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
)

// MaxTeamSize is the most heroes on a side.
const MaxTeamSize = 5

// Stage is what the lobby is doing.
type Stage uint8

// The stages. Whether a battle is counting down, playing or over is in gameplay.Match.
const (
	Opening  Stage = iota // the first tick
	Choosing              // players choose their teams and heroes
	Battle
)

// Lobby is the resource that holds the arrangement of a match. The game opens with a match among bots, as
// this resource describes it: the title menu stands in front of that one, and a run with no window plays it out.
type Lobby struct {
	_     struct{} `net:"all"`
	Stage Stage    `rengine:"enum=Opening|Choosing|Battle"`
	// Exhibition is set during the opening match, which any player may end.
	Exhibition bool
	Map        arena.Map `rengine:"enum=Valley|Pass"`
	TeamSize   uint8     `rengine:"default=5,min=1,max=5"`
	// Picks are in the order of the first choice. Bots fill the other seats.
	Picks []Pick
	// Drafts are the heroes of Blue's and Red's bots, by seat.
	Drafts [2][MaxTeamSize]heroes.Kind `net:"-"`
	// Random draws the heroes that nobody chose.
	Random fmath.Rand `net:"-"`
	// Field is the loaded map.
	Field engine.Entity `net:"-"`
}

// Pick is a player's choice.
type Pick struct {
	Player engine.Player
	Team   gameplay.Team
	Hero   heroes.Kind `rengine:"enum=Any|Breaker|Mason|Anchor|Gale"`
	Ready  bool
}

// Arrange is the input that clears the field for a new match. See Lobby.MayArrange.
type Arrange struct {
	Map      arena.Map `rengine:"enum=Valley|Pass"`
	TeamSize uint8     `rengine:"min=1,max=5"`
	// Luck varies the bots' heroes from one match to the next.
	Luck uint64
}

// Choose is the input by which a player takes a side and a hero. The battle starts when every player is Ready.
// During one, it takes over a bot's hero of that team, of that kind if there is one.
type Choose struct {
	Team  gameplay.Team `rengine:"min=1,max=2"`
	Hero  heroes.Kind   `rengine:"enum=Any|Breaker|Mason|Anchor|Gale"`
	Ready bool
}

// MayArrange reports whether a player's Arrange counts: anyone's between matches, and otherwise only the first player's.
func (l Lobby) MayArrange(player engine.Player, roster net.Roster, match gameplay.Match) bool {
	return l.Exhibition || match.Phase == gameplay.Over || len(roster.Seats) > 0 && roster.Seats[0].Player == player
}

// PickOf returns a player's choice, if they have made one.
func (l Lobby) PickOf(player engine.Player) (pick Pick, found bool) {
	if at := slices.IndexFunc(l.Picks, func(p Pick) bool { return p.Player == player }); at >= 0 {
		return l.Picks[at], true
	}
	return Pick{}, false
}

// HasRoom reports whether a team has a seat for a player.
func (l Lobby) HasRoom(team gameplay.Team, player engine.Player) bool {
	others := 0
	for _, pick := range l.Picks {
		if pick.Team == team && pick.Player != player {
			others++
		}
	}
	return (team == arena.Blue || team == arena.Red) && others < int(l.TeamSize)
}

func (l *Lobby) drop(player engine.Player) {
	l.Picks = slices.DeleteFunc(l.Picks, func(p Pick) bool { return p.Player == player })
}

// isReady reports whether every player who can have a seat has taken one, and is ready.
func (l *Lobby) isReady(roster net.Roster) bool {
	present := 0
	for _, seat := range roster.Seats {
		if !seat.Away {
			present++
		}
	}
	return len(l.Picks) >= max(min(present, 2*int(l.TeamSize)), 1) && !slices.ContainsFunc(l.Picks, func(p Pick) bool { return !p.Ready })
}

func addLobby(app *engine.App) {
	engine.Resource(app, Lobby{TeamSize: MaxTeamSize})
	engine.InputType[Arrange](app)
	engine.InputType[Choose](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(beginBattle), engine.Run(takeChoices), engine.Run(arrange))
}

// arrange comes after beginBattle, so that the Layout which that reads is never of a map on its way out.
func arrange(t *engine.Tick, lobby *Lobby, roster net.Roster, match *gameplay.Match, board *Board, fielded engine.Query[Fielded], commands *engine.Commands) {
	changed := lobby.Stage == Opening
	if changed {
		lobby.Exhibition, lobby.Random = true, fmath.NewRand(t.Seed, "draft")
	}
	for player, wish := range engine.Inputs[Arrange](t) {
		if lobby.MayArrange(player, roster, *match) {
			changed = true
			*lobby = Lobby{Map: wish.Map, TeamSize: wish.TeamSize, Random: fmath.NewRand(t.Seed+wish.Luck, "draft"), Field: lobby.Field}
		}
	}
	if !changed {
		return
	}
	for entity := range fielded.All() {
		commands.Destroy(entity)
	}
	scene.Unload(commands, lobby.Field)
	lobby.Stage, lobby.TeamSize, lobby.Field = Choosing, min(max(lobby.TeamSize, 1), MaxTeamSize), scene.Load(commands, lobby.Map.Scene())
	commands.Insert(lobby.Field, net.Replicated{})
	match.Start(0)
	match.Phase, *board = gameplay.Waiting, Board{}
}

func takeChoices(t *engine.Tick, lobby *Lobby) {
	for player := range engine.Inputs[net.Left](t) {
		lobby.drop(player)
	}
	for player, choice := range engine.Inputs[Choose](t) {
		if _, seated := lobby.PickOf(player); lobby.HasRoom(choice.Team, player) && (lobby.Stage == Choosing || !seated) {
			lobby.drop(player)
			lobby.Picks = append(lobby.Picks, Pick{player, choice.Team, choice.Hero, choice.Ready})
		}
	}
}

const countdown = 3 // seconds

func beginBattle(_ *engine.Tick, lobby *Lobby, roster net.Roster, match *gameplay.Match, board *Board, layouts engine.Query[arena.Layout], commands *engine.Commands) {
	if lobby.Stage != Choosing || !lobby.Exhibition && !lobby.isReady(roster) {
		return
	}
	for _, layout := range layouts.All() {
		for _, team := range arena.Teams() {
			fieldStructures(commands, layout, team)
			for seat, kind := range lobby.draft(team) {
				fieldHero(commands, board, layout, team, kind, seat)
			}
		}
		lobby.Stage = Battle
		match.Start(countdown)
	}
}

// draft returns a team's heroes: its players' first.
func (l *Lobby) draft(team gameplay.Team) []heroes.Kind {
	kinds, seat := slices.Clone(l.Drafts[team-1][:l.TeamSize]), 0
	for _, pick := range l.Picks {
		if pick.Team == team {
			kinds[seat] = pick.Hero
			seat++
		}
	}
	all := heroes.Kinds()
	for seat, kind := range kinds {
		if kind == heroes.Any || int(kind) > len(all) {
			kinds[seat] = all[l.Random.IntN(len(all))]
		}
	}
	return kinds
}
