package animation_test

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/animation"
)

type Runner struct{ Speed float32 }

// A presentation system reads the simulation, and chooses the clip.
func ExamplePlayer() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(animation.Plugin, func(app *engine.App) {
		engine.Component[Runner](app)
		app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
			commands.Spawn(Runner{Speed: 3}, animation.Player{Clip: "Idle"})
		}))
		app.AddSystem(engine.Update, engine.Each2(func(_ *engine.Frame, r Runner, player *animation.Player) {
			if r.Speed == 0 {
				player.Play("Idle", 0.2)
			} else {
				player.Play("Walk", 0.2)
			}
			player.Blend, player.BlendWeight = "Run", r.Speed/6
			fmt.Println(player.Clip, player.BlendWeight)
		}))
	})
	if err := app.Start(); err == nil {
		_ = app.Draw()
	}
	// Output: Walk 0.5
}
