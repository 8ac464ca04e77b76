package window_test

import (
	"fmt"
	"log"

	"rengine/engine"
	"rengine/plugins/window"
)

func ExampleSettings() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(window.Plugin)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, settings *window.Settings) {
		settings.Title, settings.Fullscreen = "Marbles", true
	}))
	if err := app.Start(); err != nil {
		log.Fatal(err)
	}
	settings, _ := engine.GetResource[window.Settings](app)
	fmt.Println(settings.Title, settings.Width, settings.Fullscreen)
	// Output: Marbles 1280 true
}
