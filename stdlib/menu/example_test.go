package menu_test

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/ui"
	"rengine/stdlib/menu"
)

// A game adds its own buttons to the pause menu, which Escape opens.
func ExampleMenu_Buttons() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(menu.Plugin)
	app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, m *menu.Menu) {
		if column, shown := m.Buttons(); shown {
			column.Button("Restart the level")
		}
	}))
	if err := app.Start(); err != nil {
		panic(err)
	}
	for frame := range 3 {
		app.Keys().Set(engine.KeyEscape, frame == 0)
		if err := app.Advance(engine.TickDuration); err != nil {
			panic(err)
		}
	}
	u, _ := engine.GetResource[ui.UI](app)
	for _, shown := range u.Texts() {
		fmt.Println(shown.Text)
	}
	// Output:
	// Paused
	// Resume
	// Restart the level
	// Settings
	// Quit
}
