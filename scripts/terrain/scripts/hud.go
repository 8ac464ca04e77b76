package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/menu"
)

func addHUD(app *engine.App) {
	app.Require(ui.Plugin, menu.Plugin)
	app.AddSystem(engine.Update, engine.Run(nameActions), engine.Run(showLoad), engine.Run(showHints))
}

// nameActions says how the ready menu lists the controls.
func nameActions(_ *engine.Frame, m *menu.Menu) {
	m.Actions = []menu.Action{
		{Name: "move_z", NegativeLabel: "Forward", Label: "Backward"},
		{Name: "move_x", NegativeLabel: "Left", Label: "Right"},
		{Name: "jump"}, {Name: "dig"}, {Name: "build"}, {Name: "blast"}, {Name: "freeze"},
		{Name: "topple", Label: "Topple the bridge"}, {Name: "debug", Label: "Show the workings"},
	}
}

func showLoad(_ *engine.Frame, u *ui.UI, theme ui.Theme, tools Tools) {
	u.Panel("load").Label(fmt.Sprintf("Carrying  %d t", tools.Carried/1000)).Font(render.Bold).TextSize(22).Color(theme.Accent)
}

// showHints names the keys as the player has bound them.
func showHints(f *engine.Frame, u *ui.UI) {
	panel := u.Panel("hints").At(ui.Bottom).Padding(10, 7).Align(ui.Center).Gap(5)
	row := panel.Row()
	row.Note("At the cursor")
	row.Hint(f.Prompt("dig"), "Dig")
	row.Hint(f.Prompt("build"), "Build")
	row.Hint(f.Prompt("blast"), "Blast")
	row.Hint(f.Prompt("freeze"), "Freeze")
	row = panel.Row()
	row.Hint(f.Prompt("move_z", "move_x"), "Move")
	row.Hint(f.Prompt("jump"), "Jump")
	row.Hint(f.Prompt("topple"), "Topple the bridge")
	row.Hint(f.Prompt("debug"), "Workings")
	row.Hint(f.Prompt(menu.OpenAction), "Menu")
}
