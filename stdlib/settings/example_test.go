package settings_test

import (
	"fmt"

	"rengine/engine"
	"rengine/stdlib/settings"
)

// A game's own option has its fallback until the player chooses.
func ExampleStore_Number() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(settings.Plugin)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, store *settings.Store) {
		fmt.Println(store.Number("sensitivity", 1))
		store.SetNumber("sensitivity", 1.5)
		fmt.Println(store.Number("sensitivity", 1))
	}))
	if err := app.Start(); err != nil {
		panic(err)
	}
	// Output:
	// 1
	// 1.5
}
