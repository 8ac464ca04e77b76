package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/camera"
	"rengine/stdlib/menu"
)

func addView(app *engine.App) {
	app.Require(camera.Plugin, ui.Plugin, menu.Plugin)
	app.BindButton("debug", engine.KeyG, engine.PadBack)
	app.AddSystem(engine.Update, engine.Run(nameActions), engine.Run(showScore), engine.Run(showHints), engine.Run(toggleDebug))
}

// nameActions says how the ready menu lists the controls.
func nameActions(_ *engine.Frame, m *menu.Menu) {
	m.Actions = []menu.Action{
		{Name: "move_z", NegativeLabel: "Forward", Label: "Backward"},
		{Name: "move_x", NegativeLabel: "Left", Label: "Right"},
		{Name: "jump"}, {Name: "throw"}, {Name: "rebuild"}, {Name: "debug", Label: "Show the physics"},
	}
}

func showScore(_ *engine.Frame, u *ui.UI, theme ui.Theme, blocks engine.Query[Block]) {
	text := "All clear!"
	if blocks.Count() > 0 {
		text = fmt.Sprintf("Blocks left  %d", blocks.Count())
	}
	u.Panel("score").Label(text).Font(render.Bold).TextSize(22).Color(theme.Accent)
}

// showHints names the keys as the player has bound them, or the gamepad's if that is in use.
func showHints(f *engine.Frame, u *ui.UI) {
	row := u.Panel("hints").At(ui.Bottom).Padding(10, 7).Row()
	row.Hint(f.Prompt("move_z", "move_x"), "Move")
	row.Hint(f.Prompt("jump"), "Jump")
	row.Hint(f.Prompt("throw"), "Throw")
	row.Hint(f.Prompt("rebuild"), "Rebuild")
	row.Hint(f.Prompt("debug"), "Physics")
	row.Hint(f.Prompt(menu.OpenAction), "Menu")
}

func toggleDebug(f *engine.Frame, m *menu.Menu, debug *physics.Debug) {
	on := debug.Colliders != f.Pressed("debug")
	if tab, shown := m.Tab("Video"); shown {
		tab.Toggle("Show the physics", &on)
	}
	if on != debug.Colliders {
		*debug = physics.Debug{Colliders: on, Contacts: on, Joints: on}
	}
}
