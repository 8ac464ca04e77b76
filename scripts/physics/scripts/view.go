package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/stdlib/camera"
)

// Scoreboard marks the text that shows how many blocks are left.
type Scoreboard struct{}

func addView(app *engine.App) {
	app.Require(camera.Plugin)
	app.BindButton("debug", engine.KeyG)
	engine.PresentationComponent[Scoreboard](app)
	app.AddSystem(engine.Update, engine.Each3(showScore), engine.Run(toggleDebug))
}

func showScore(_ *engine.Frame, blocks engine.Query[Block], text *render.Text, _ engine.With[Scoreboard]) {
	if text.Value = fmt.Sprintf("Blocks left  %d", blocks.Count()); blocks.Count() == 0 {
		text.Value = "All clear!"
	}
}

func toggleDebug(f *engine.Frame, debug *physics.Debug) {
	if f.Pressed("debug") {
		on := !debug.Colliders
		*debug = physics.Debug{Colliders: on, Contacts: on, Joints: on}
	}
}
