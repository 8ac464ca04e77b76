package physics

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// Step names the system that advances the bodies. Scripts run after it, unless they are Before(Step).
const Step = "physics.step"

// Plugin adds physics to an app.
func Plugin(app *engine.App) {
	engine.Component[Body](app)
	engine.Component[Collider](app)
	engine.Component[Character](app)
	engine.Component[Joint](app)
	engine.Requires[Body, engine.Transform](app)
	engine.Requires[Collider, engine.Transform](app)
	engine.Requires[Character, Collider](app)
	engine.Event[ContactBegan](app)
	engine.Event[ContactEnded](app)
	engine.Event[Entered](app)
	engine.Event[Exited](app)
	engine.Event[JointBroke](app)
	engine.Event[Refused](app)
	engine.Event[StaticChanged](app)

	s := newSimulation(app)
	engine.Resource(app, Space{Gravity: fmath.V3(0, -9.81, 0), link: engine.Link{To: s}})
	engine.PresentationResource(app, Debug{})
	app.AddState("physics", s)
	app.AddSystem(engine.Startup, s.declare(engine.Run(s.start)).Named("physics.start"))
	app.AddSystem(engine.FixedUpdate, s.declare(engine.Run(s.step)).Named(Step).OnReplicas().Predicted())
	app.AddSystem(engine.Update, engine.Run(drawDebug).Named("physics.debug"))
	addBridge(app)
}
