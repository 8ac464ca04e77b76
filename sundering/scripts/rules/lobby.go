package rules

import (
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
)

// MaxTeamSize is the most heroes on a side.
const MaxTeamSize = 5

// PatienceSeconds is the longest that a player who is ready waits for the others.
const PatienceSeconds = 90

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
	// Waited is the ticks for which they have been Ready while the others chose.
	Waited uint32
}

// Arrange is the input that clears the field for a new match. See Lobby.MayArrange.
type Arrange struct {
	Map      arena.Map `rengine:"enum=Valley|Pass"`
	TeamSize uint8     `rengine:"min=1,max=5"`
	// Luck varies the bots' heroes from one match to the next.
	Luck uint64
}

// Choose is the input by which a player takes a side and a hero. The battle starts when every player is Ready,
// or one has been for PatienceSeconds. During one, it takes over a bot's hero of that team, of that kind if there is one.
type Choose struct {
	Team  gameplay.Team `rengine:"min=1,max=2"`
	Hero  heroes.Kind   `rengine:"enum=Any|Breaker|Mason|Anchor|Gale"`
	Ready bool
}

// MayArrange reports whether a player's Arrange counts: anyone's between matches, and otherwise only the leader's.
func (l Lobby) MayArrange(player engine.Player, roster net.Roster, match gameplay.Match) bool {
	return l.Exhibition || match.Phase == gameplay.Over || l.leader(roster) == player
}

// leader returns the first to have chosen of those who are present, since a newcomer can be given a low number.
// Until someone has chosen, it is the one with the lowest.
func (l Lobby) leader(roster net.Roster) engine.Player {
	for _, pick := range l.Picks {
		if isPresent(roster, pick.Player) {
			return pick.Player
		}
	}
	for _, seat := range roster.Seats {
		if !seat.Away {
			return seat.Player
		}
	}
	return 0
}

func isPresent(roster net.Roster, player engine.Player) bool {
	seat, found := roster.Seat(player)
	return found && !seat.Away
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

// take puts a pick in the place of the player's last.
func (l *Lobby) take(pick Pick) {
	if at := slices.IndexFunc(l.Picks, func(p Pick) bool { return p.Player == pick.Player }); at >= 0 {
		l.Picks[at] = pick
	} else {
		l.Picks = append(l.Picks, pick)
	}
}

// isReady reports whether every player who is present and can have a seat is ready, or one has waited long enough.
func (l *Lobby) isReady(roster net.Roster) bool {
	ready, awaited := 0, 0
	for _, seat := range roster.Seats {
		switch pick, picked := l.PickOf(seat.Player); {
		case seat.Away:
		case pick.Waited >= PatienceSeconds*engine.TickRate:
			return true
		case pick.Ready:
			ready++
		case picked || len(l.Picks) < 2*int(l.TeamSize):
			awaited++
		}
	}
	return ready > 0 && awaited == 0
}

func addLobby(app *engine.App) {
	engine.Resource(app, Lobby{TeamSize: MaxTeamSize})
	engine.InputType[Arrange](app)
	engine.InputType[Choose](app)
	// The field is cleared before anything else in a tick, and the next map comes at its end. So no system meets
	// a hero that has no Row, nothing is spawned too late to be cleared, and the last digs land on no map.
	const cleared = "rules.cleared"
	app.AddSystem(engine.FixedUpdate, engine.Run(arrange).Before(cleared), engine.Barrier().Named(cleared).Before(terrain.Load))
	app.AddSystem(engine.FixedUpdate, engine.Run(checkMap), engine.Run(beginBattle), engine.Run(takeChoices), engine.Run(loadMap))
}

func arrange(t *engine.Tick, lobby *Lobby, roster net.Roster, match *gameplay.Match, board *Board,
	fielded engine.Query[Fielded], boulders engine.Query[heroes.Boulder], commands *engine.Commands,
) {
	field, changed := lobby.Field, false
	for player, wish := range engine.Inputs[Arrange](t) {
		if lobby.MayArrange(player, roster, *match) {
			changed = true
			*lobby = Lobby{Stage: Choosing, Map: wish.Map, TeamSize: wish.TeamSize, Random: fmath.NewRand(t.Seed+wish.Luck, "draft")}
		}
	}
	if !changed {
		return
	}
	for entity := range fielded.All() {
		commands.Destroy(entity)
	}
	for entity := range boulders.All() {
		commands.Destroy(entity)
	}
	scene.Unload(commands, field)
	*board = Board{}
	suspend(match)
}

func suspend(match *gameplay.Match) {
	match.Start(0)
	match.Phase = gameplay.Waiting
}

func loadMap(t *engine.Tick, lobby *Lobby, match *gameplay.Match, commands *engine.Commands) {
	if lobby.Stage == Opening {
		lobby.Stage, lobby.Exhibition, lobby.Random = Choosing, true, fmath.NewRand(t.Seed, "draft")
		suspend(match)
	}
	if lobby.Field == 0 {
		lobby.TeamSize, lobby.Field = min(max(lobby.TeamSize, 1), MaxTeamSize), scene.Load(commands, lobby.Map.Scene())
		commands.Insert(lobby.Field, net.Replicated{})
	}
}

// checkMap runs in every tick, since a map can be edited during a match.
func checkMap(_ *engine.Tick, lobby Lobby, layouts engine.Query[arena.Layout]) error {
	for _, layout := range layouts.All() {
		if err := layout.Check(); err != nil {
			return fmt.Errorf("%s cannot be played: %w", lobby.Map.String(), err)
		}
	}
	return nil
}

func takeChoices(t *engine.Tick, lobby *Lobby, roster net.Roster) {
	for player := range engine.Inputs[net.Left](t) {
		lobby.drop(player)
	}
	for player, choice := range engine.Inputs[Choose](t) {
		_, joined := roster.Seat(player) // They may have left in this same tick.
		if _, seated := lobby.PickOf(player); joined && lobby.HasRoom(choice.Team, player) && (lobby.Stage == Choosing || !seated) {
			lobby.take(Pick{Player: player, Team: choice.Team, Hero: choice.Hero, Ready: choice.Ready})
		}
	}
	for i := range lobby.Picks {
		if pick := &lobby.Picks[i]; pick.Ready && lobby.Stage == Choosing {
			pick.Waited++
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
