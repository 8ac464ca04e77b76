package view

import (
	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/menu"
	"rengine/stdlib/playback"
	"rengine/stdlib/settings"
)

// TitlePage is a part of the title screen.
type TitlePage uint8

// The pages.
const (
	FrontPage TitlePage = iota
	HostPage
	JoinPage
	ReplayPage
)

// nameOption is the saved setting that holds the player's name.
const nameOption = "name"

// Foyer is the presentation resource that holds what the player has entered at the title.
type Foyer struct {
	Page    TitlePage
	Address string
	// Public lets other machines join, and not only other windows on this one.
	Public bool
	// Replay is a place in the deck's Names, and Doomed the name that a second click deletes.
	Replay int
	Doomed string

	restarting bool
}

func addTitle(app *engine.App) {
	engine.PresentationResource(app, Foyer{})
	during(app, on(Title), engine.Run(keepExhibiting), engine.Run(showNetwork), engine.Run(showReplays),
		engine.Run(func(_ *engine.Frame, u *ui.UI, foyer *Foyer, seat *Seat, m *menu.Menu) {
			if foyer.Page == FrontPage && m.Page == menu.Closed && showFront(u, foyer, seat, m) {
				app.Post(app.Quit)
			}
		}))
	during(app, on(Lost), engine.Run(showLost))
}

// keepExhibiting starts another match behind the title when one has ended.
func keepExhibiting(_ *engine.Frame, foyer *Foyer, seat Seat, match gameplay.Match, deck *playback.Deck) {
	over := match.Phase == gameplay.Over && seat.over > resultDelay
	if over && !foyer.restarting {
		deck.Restart()
	}
	foyer.restarting = over
}

func showFront(u *ui.UI, foyer *Foyer, seat *Seat, m *menu.Menu) (quit bool) {
	page := u.Menu("title").At(ui.Left).Offset(48, 0).Backdrop(ink.WithAlpha(0.1)).Width(380).Padding(28, 26).Gap(8)
	name := page.Column().Gap(0).Padding(0, 8)
	name.Title("SUNDERING").TextSize(50).Color(gold).Align(ui.Center)
	name.Label("The ground breaks, and stays broken.").TextSize(16).Font(render.Regular).Color(muted).Align(ui.Center)
	if page.Button("Play against bots").Primary().Height(50).Clicked() {
		seat.Rearranging = true
	}
	for i, words := range []string{"Host a match", "Join a match", "Watch a replay"} {
		if page.Button(words).Clicked() {
			foyer.Page = HostPage + TitlePage(i)
		}
	}
	if page.Button("Watch the bots").Clicked() {
		seat.Onlooker = true
	}
	if page.Button("Settings").Clicked() {
		m.Page = menu.Settings
	}
	return page.Button("Quit").Clicked()
}

// dialog opens a menu with a heading.
func dialog(u *ui.UI, title string, width float32) ui.Node {
	page := u.Menu(title).Width(width).Padding(22, 20).Gap(10)
	page.Title(title).Align(ui.Center)
	return page
}

// answers adds the two buttons that end a dialog, and reports which was chosen.
func answers(page ui.Node, no, yes string, possible bool) (back, ahead bool) {
	row := page.Row()
	back = row.Button(no).Grow().Clicked() || page.Back()
	return back, row.Button(yes).Primary().Grow().Disabled(!possible).Clicked()
}

func showNetwork(_ *engine.Frame, u *ui.UI, foyer *Foyer, session net.Session, store *settings.Store) {
	if foyer.Page != HostPage && foyer.Page != JoinPage {
		return
	}
	title, verb := "Host a match", "Host"
	if foyer.Page == JoinPage {
		title, verb = "Join a match", "Join"
	}
	page, name := dialog(u, title, 540), store.Text(nameOption, "")
	if page.Field("Your name", &name).MaxLength(24).Placeholder("Player").Changed() {
		store.SetText(nameOption, name)
	}
	entered := false
	if foyer.Page == HostPage {
		page.Toggle("Let other machines join", &foyer.Public)
		page.Note("They must be able to reach UDP port 7777 of this one.")
	} else {
		entered = page.Field("Address", &foyer.Address).Placeholder("Paste the host's address").Submitted()
	}
	if session.State == net.Connecting {
		page.Note("Connecting...")
	} else if session.Err != nil {
		page.Label(session.Err.Text).TextSize(15).Color(gold)
	}
	possible := session.State == net.Offline && (foyer.Page == HostPage || foyer.Address != "")
	switch back, ahead := answers(page, "Back", verb, possible); {
	case back:
		session.Leave()
		foyer.Page = FrontPage
	case !possible || !ahead && !entered:
	case foyer.Page == JoinPage:
		session.Join(net.JoinOptions{Address: foyer.Address, Name: name})
	case foyer.Public:
		session.Host(net.HostOptions{Address: ":7777", Name: name})
	default:
		session.Host(net.HostOptions{Name: name})
	}
}

func showReplays(_ *engine.Frame, u *ui.UI, foyer *Foyer, deck *playback.Deck) {
	if foyer.Page != ReplayPage {
		return
	}
	page, name, entered := dialog(u, "Watch a replay", 500), "", false
	if len(deck.Names) == 0 {
		page.Label("There are none yet. Each match that you play alone, or host, is kept here.").Color(muted)
	} else {
		foyer.Replay = max(min(foyer.Replay, len(deck.Names)-1), 0)
		entered = page.List(&foyer.Replay, deck.Names).Height(220).Submitted()
		name = deck.Names[max(foyer.Replay, 0)]
		if foyer.Doomed != name {
			if page.Button("Delete").Clicked() {
				foyer.Doomed = name
			}
		} else if page.Button("Delete it for good").TextColor(gold).Clicked() {
			deck.Remove(name)
		}
	}
	if deck.Err != nil {
		page.Label(deck.Err.Error()).TextSize(15).Color(gold)
	}
	if back, ahead := answers(page, "Back", "Watch", name != ""); back {
		foyer.Page, foyer.Doomed = FrontPage, ""
	} else if ahead || entered {
		deck.Watch(name)
	}
}

func showLost(_ *engine.Frame, u *ui.UI, seat *Seat, session net.Session, deck *playback.Deck) {
	page := dialog(u, "Disconnected", 460)
	if session.Err != nil {
		page.Label(session.Err.Text)
	}
	if page.Button("Back to the title").Primary().Clicked() || page.Back() {
		seat.leave(session, deck)
	}
}
