package physics

import "rengine/engine"

// Step names the system that advances the bodies. Scripts run after it, unless they are Before(Step).
const Step = "physics.step"

// Plugin adds physics to an app.
func Plugin(app *engine.App) {
	engine.Component[Body](app)
	engine.Component[Collider](app)
	engine.Requires[Body, engine.Transform](app)
	engine.Requires[Collider, engine.Transform](app)
	engine.Resource(app, Space{})
	app.AddSystem(engine.FixedUpdate, engine.Run(func(*engine.Tick, *Space) {}).Named(Step))
}
