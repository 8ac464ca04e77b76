// Package menu is a ready pause menu, with settings for video, audio and controls that are saved.
// Require its Plugin, and Escape or a gamepad's Start opens it. It is presentation, built on plugins/ui
// and stdlib/settings alone, so a game that outgrows it can start from a copy.
package menu

import (
	"rengine/engine"
	"rengine/plugins/audio"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
	"rengine/plugins/ui"
	"rengine/plugins/window"
	"rengine/stdlib/settings"
)

// The actions that the plugin declares. The player cannot rebind them.
const (
	OpenAction       = "menu"
	FullscreenAction = "fullscreen"
)

// Page is what the menu shows.
type Page uint8

// The pages.
const (
	Closed Page = iota
	Pause
	Settings
)

// Action is how an action is listed under Controls.
type Action struct {
	Name, Label string
	// NegativeLabel is for the other direction of an axis, such as "Move left" beside "Move right".
	NegativeLabel string
	Hidden        bool
}

// Menu is a presentation resource. Take it by pointer, in Startup to set it up and in Update to add to it.
type Menu struct {
	// Page can be set: a title screen sets Settings, and gets Closed back when the player is done.
	Page Page `rengine:"enum=Closed|Pause|Settings"`
	// Disabled stops Escape and Start from opening the menu.
	Disabled bool
	// KeepRunning lets ticks go on behind the menu, as a networked game must.
	KeepRunning bool
	// Actions come first under Controls, in this order. Any others follow, under labels made from their names.
	Actions []Action
	// Tabs are the game's own tabs of settings. See [Menu.Tab].
	Tabs []string
	// Words replaces any text of the menu, by its English, as in {"Paused": "Pause", "Quit": "Beenden"}.
	Words map[string]string

	app     *engine.App
	from    Page // where Settings goes back to
	paused  bool // by the menu
	tab     int
	slot    ui.Node // for the game's own additions, in this frame
	slotTab string
	slotOf  Page
}

// Plugin registers Menu, and the actions that open it and switch to fullscreen.
func Plugin(app *engine.App) {
	app.Require(ui.Plugin, audio.Plugin, settings.Plugin)
	engine.PresentationResource(app, Menu{app: app})
	app.BindButton(OpenAction, engine.KeyEscape, engine.PadStart)
	app.BindButton(FullscreenAction, engine.KeyF11)
	app.AddSystem(engine.Update, engine.Run(show).Named("menu.show"))
}

// Buttons returns the column under Resume, for the game's own buttons, while the Pause page shows.
func (m *Menu) Buttons() (column ui.Node, shown bool) { return m.slot, m.slotOf == Pause }

// Tab returns the column of one of the game's Tabs, or the end of a built-in one, while that shows.
func (m *Menu) Tab(name string) (column ui.Node, shown bool) {
	return m.slot, m.slotOf == Settings && m.slotTab == name
}

func (m *Menu) word(english string) string {
	if translated, ok := m.Words[english]; ok {
		return translated
	}
	return english
}

// A view is all that the pages change.
type view struct {
	*Menu
	u      *ui.UI
	store  *settings.Store
	window *window.Settings
	video  *render.Settings
	scale  *ui.Settings
	mixer  *audio.Mixer
	shake  *float32
}

func show(f *engine.Frame, m *Menu, u *ui.UI, store *settings.Store,
	w *window.Settings, video *render.Settings, scale *ui.Settings, mixer *audio.Mixer, looks *effects.Settings,
) {
	if f.Pressed(FullscreenAction) {
		w.Fullscreen = !w.Fullscreen
		store.Save()
	}
	if m.Page == Closed && !m.Disabled && f.Pressed(OpenAction) {
		m.Page = Pause
	}
	v := view{m, u, store, w, video, scale, mixer, &looks.Shake}
	switch m.slotOf = m.Page; m.Page {
	case Pause:
		m.from = Pause
		v.showPause()
	case Settings:
		v.showSettings()
	default:
		m.from = Closed
	}
	m.holdTicks(m.Page != Closed && !m.KeepRunning)
}

// holdTicks resumes only a game that the menu paused, and not one that a failed script did.
func (m *Menu) holdTicks(hold bool) {
	if hold && !m.app.Paused() || !hold && m.paused {
		m.paused = hold
		m.app.Post(func() { m.app.SetPaused(hold) })
	}
}

func (v view) showPause() {
	panel := v.u.Menu("menu.pause").Width(320).Gap(10)
	title := "Paused"
	if v.KeepRunning {
		title = "Menu"
	}
	panel.Title(v.word(title)).Align(ui.Center).Padding(0, 6)
	if panel.Button(v.word("Resume")).Primary().Clicked() || panel.Back() {
		v.Page = Closed
	}
	v.slot = panel.Column().Gap(10)
	if panel.Button(v.word("Settings")).Clicked() {
		v.Page = Settings
	}
	if panel.Button(v.word("Quit")).Clicked() {
		v.app.Quit()
	}
}
