package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/net"
	"rengine/plugins/ui"
	"rengine/plugins/window"
	"rengine/stdlib/menu"
)

// Lobby is the menu that hosts and joins.
type Lobby struct {
	Open          bool
	Name, Address string
	// Public lets other machines join, and not only other windows on this one.
	Public bool
}

func addLobby(app *engine.App) {
	engine.PresentationResource(app, Lobby{})
	app.AddSystem(engine.Startup, engine.Run(setUpMenu))
	app.AddSystem(engine.Update, engine.Run(extendMenu).MainThread(), engine.Run(showLobby), engine.Run(showStatus))
}

func setUpMenu(_ *engine.Frame, m *menu.Menu) {
	m.KeepRunning = true // the others play on
	m.Actions = []menu.Action{
		{Name: "move_z", NegativeLabel: "Forward", Label: "Backward"},
		{Name: "move_x", NegativeLabel: "Left", Label: "Right"},
		{Name: "jump"}, {Name: "throw"}, {Name: "chat"},
	}
}

func extendMenu(_ *engine.Frame, m *menu.Menu, lobby *Lobby, session net.Session, clipboard window.Clipboard) {
	buttons, shown := m.Buttons()
	if !shown {
		return
	}
	if session.State == net.Offline && buttons.Button("Host or join").Clicked() {
		m.Page, lobby.Open = menu.Closed, true
	}
	if session.State == net.Hosting && buttons.Button("Copy the address").Clicked() {
		clipboard.Write(session.Address)
		m.Page = menu.Closed
	}
	if session.State != net.Offline && buttons.Button("Leave the game").Clicked() {
		session.Leave()
		m.Page = menu.Closed
	}
}

func showLobby(_ *engine.Frame, u *ui.UI, lobby *Lobby, session net.Session) {
	if lobby.Open = lobby.Open && (session.State == net.Offline || session.State == net.Connecting); !lobby.Open {
		return
	}
	panel := u.Menu("lobby").Width(560).Gap(10)
	panel.Title("Play together").Align(ui.Center)
	panel.Field("Your name", &lobby.Name).MaxLength(32).Placeholder("Player")
	panel.Divider()
	panel.Toggle("Let other machines join", &lobby.Public)
	if panel.Button("Host").Primary().Clicked() {
		options := net.HostOptions{Name: lobby.Name}
		if lobby.Public {
			options.Address = ":7777"
		}
		session.Host(options)
	}
	panel.Divider()
	panel.Field("Address", &lobby.Address).Placeholder("Paste the host's address")
	if panel.Button("Join").Disabled(lobby.Address == "" || session.State == net.Connecting).Clicked() {
		session.Join(net.JoinOptions{Address: lobby.Address, Name: lobby.Name})
	}
	if session.State == net.Connecting {
		panel.Note("Connecting...")
	} else if session.Err != nil {
		panel.Note(session.Err.Text)
	}
	if panel.Back() {
		lobby.Open = false
	}
}

func showStatus(_ *engine.Frame, u *ui.UI, session net.Session) {
	panel := u.Panel("status").At(ui.TopRight).MaxWidth(460).TextSize(15)
	switch session.State {
	case net.Offline:
		panel.Label("Playing alone")
	case net.Hosting, net.Draining:
		panel.Label("Hosting")
		panel.Note(session.Address)
	case net.Connected:
		panel.Label(fmt.Sprintf("Ping %d ms", session.Stats.RoundTrip.Milliseconds()))
	case net.Connecting, net.Reconnecting:
		panel.Label("Connecting...")
	case net.Disconnected:
		panel.Label("Disconnected")
		panel.Note(session.Err.Text)
	}
}
