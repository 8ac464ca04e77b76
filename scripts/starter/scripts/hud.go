package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/menu"
)

// The interface is described anew in every frame. Change it and save, and it shows at once.

func addHUD(app *engine.App) {
	app.Require(ui.Plugin, menu.Plugin)
	app.AddSystem(engine.Update, engine.Run(nameActions), engine.Run(showScore), engine.Run(showHints), engine.Run(offerRestart))
}

// nameActions says how the ready menu lists the controls.
func nameActions(_ *engine.Frame, m *menu.Menu) {
	m.Actions = []menu.Action{
		{Name: "move_z", NegativeLabel: "Forward", Label: "Backward"},
		{Name: "move_x", NegativeLabel: "Left", Label: "Right"},
	}
}

func showScore(_ *engine.Frame, u *ui.UI, theme ui.Theme, round Round) {
	panel := u.Panel("score").Width(210)
	row := panel.Row()
	row.Label(fmt.Sprintf("Gems  %d / %d", round.Score, round.Goal)).Font(render.Bold).TextSize(22).Color(theme.Accent).Grow()
	row.Note(fmt.Sprintf("%d:%02d", int(round.Seconds)/60, int(round.Seconds)%60))
	panel.Bar(float32(round.Score) / float32(max(round.Goal, 1)))
}

// showHints names the keys as the player has bound them, or the gamepad's if that is in use.
func showHints(f *engine.Frame, u *ui.UI) {
	row := u.Panel("hints").At(ui.Bottom).Padding(10, 7).Row()
	row.Hint(f.Prompt("move_z", "move_x"), "Move")
	row.Hint(f.Prompt("jump"), "Jump")
	row.Hint(f.Prompt("restart"), "Restart")
	row.Hint(f.Prompt(menu.OpenAction), "Menu")
}

// offerRestart cannot change the game. It submits a Restart, which reaches the next tick as input.
func offerRestart(f *engine.Frame, u *ui.UI, m *menu.Menu, round Round) {
	if buttons, shown := m.Buttons(); shown && buttons.Button("Restart").Clicked() {
		f.Submit(Restart{})
		m.Page = menu.Closed
	}
	if round.Won() {
		banner := u.Panel("won").At(ui.Top).Offset(0, 60).Padding(32, 20).Align(ui.Top)
		banner.Title("You win!").TextSize(40)
		banner.Label(fmt.Sprintf("All %d gems in %.1f seconds", round.Goal, round.Seconds))
		if banner.Button("Play again").Primary().Clicked() {
			f.Submit(Restart{})
		}
	}
}
