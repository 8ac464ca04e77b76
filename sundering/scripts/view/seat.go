package view

import (
	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/window"
	"rengine/stdlib/menu"
	"rengine/stdlib/playback"

	"sundering/scripts/rules"
)

// Screen is what fills the window.
type Screen uint8

// The screens.
const (
	Blank     Screen = iota // on a dedicated server
	Title                   // in front of the opening match
	Arranging               // the map and the size of the teams
	Choosing                // a team and a hero
	Battle
	Result
	Lost // the connection
)

// resultDelay is how many seconds the fall of a Core is shown before the result covers it.
const resultDelay = 3

// Seat is the presentation resource that says who sits at this machine, and what they are shown.
// It is worked out in each frame from the world, the session and the deck, so it is right however the game was started.
type Seat struct {
	Screen Screen
	// Hero is the one that they play, and zero for a spectator. Row is its place in the Board.
	Hero engine.Entity
	Row  int
	// Team is the one whose fog is drawn. Hides says that the world also holds units which that team does not see.
	Team  gameplay.Team
	Hides bool
	// Replay is set while one is watched.
	Replay bool
	// Jumped is set in the frame after the world went to another time. The events of that frame are old, and are not shown.
	Jumped bool

	// Onlooker and Rearranging are their own wishes: to watch this match, and to set up another.
	Onlooker, Rearranging bool

	tick uint64
	over float32 // seconds since the match ended
}

func isShown(s Seat) bool   { return s.Screen != Blank }
func inBattle(s Seat) bool  { return s.Screen == Battle }
func isPlaying(s Seat) bool { return s.Screen == Battle && s.Hero != 0 }

func on(screen Screen) func(Seat) bool { return func(s Seat) bool { return s.Screen == screen } }

// sees reports whether a unit is to be shown.
func (s Seat) sees(unit gameplay.Unit) bool { return !s.Hides || unit.SeenBy(s.Team) }

func addSeat(app *engine.App) {
	engine.PresentationResource(app, Seat{})
	app.AddSystem(engine.Update, engine.Run(takeSeat), engine.Run(pickScreen))
	during(app, isShown, engine.Run(extendMenu))
}

func takeSeat(f *engine.Frame, seat *Seat, session net.Session, deck playback.Deck, board rules.Board, viewer *gameplay.Viewer) {
	replay := deck.State == playback.Watching
	seat.Jumped = replay != seat.Replay || f.Tick < seat.tick || f.Tick > seat.tick+4*engine.TickRate
	seat.Replay, seat.tick, seat.Hero = replay, f.Tick, 0
	for i, row := range board.Rows {
		if row.Player != 0 && row.Player == session.Player && !replay {
			seat.Hero, seat.Row = row.Entity, i
		}
	}
	viewer.Fixed = replay || seat.Onlooker && seat.Hero == 0
	seat.Team, seat.Hides = viewer.Team, viewer.Team != gameplay.Neutral && !isClient(session)
}

func isClient(session net.Session) bool { return session.State >= net.Connected }

func isHost(session net.Session) bool {
	return session.State == net.Hosting || session.State == net.Draining
}

func pickScreen(f *engine.Frame, seat *Seat, session net.Session, lobby rules.Lobby, match gameplay.Match, screen window.State) {
	if seat.over += f.Delta; match.Phase != gameplay.Over {
		seat.over = 0
	}
	if lobby.Stage == rules.Choosing && !lobby.Exhibition {
		seat.Onlooker = false
	}
	online := isHost(session) || isClient(session)
	_, picked := lobby.PickOf(session.Player)
	// With no window, as for a screenshot, nobody could answer a menu.
	asks := session.Player != 0 && !seat.Onlooker && screen.Width > 0
	switch {
	case isHost(session) && session.Player == 0:
		seat.Screen = Blank
	case session.State == net.Disconnected:
		seat.Screen = Lost
	case seat.Replay:
		seat.Screen = Battle
	case seat.Rearranging || asks && online && lobby.Exhibition:
		seat.Screen = Arranging
	case session.State == net.Connecting || asks && lobby.Exhibition:
		seat.Screen = Title
	case seat.over > resultDelay:
		seat.Screen = Result
	case asks && lobby.Stage != rules.Opening && (lobby.Stage == rules.Choosing || !picked):
		seat.Screen = Choosing
	default:
		seat.Screen = Battle
	}
}

// leave goes back to the title, with a new match behind it.
func (s *Seat) leave(session net.Session, deck *playback.Deck) {
	session.Leave()
	deck.Restart()
	s.Onlooker, s.Rearranging = false, false
}

func extendMenu(_ *engine.Frame, m *menu.Menu, seat *Seat, session net.Session, deck *playback.Deck) {
	m.Disabled, m.KeepRunning = seat.Screen != Battle, session.State != net.Offline || seat.Screen == Title
	if buttons, shown := m.Buttons(); shown && buttons.Button("Back to the title").Clicked() {
		m.Page = menu.Closed
		seat.leave(session, deck)
	}
}
