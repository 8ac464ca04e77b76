package nav

import (
	"rengine/engine"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// Step names the system that rebuilds the ground, finds paths and moves the agents.
// It follows physics.Step. Scripts run after it, unless they are Before(Step).
const Step = "nav.step"

// Plugin adds navigation to an app. Until there is an Agent, or Settings names a profile, it derives nothing.
func Plugin(app *engine.App) {
	app.Require(physics.Plugin, terrain.Plugin)
	engine.Component[Agent](app)
	engine.Component[Zone](app)
	engine.Requires[Agent, engine.Transform](app)
	engine.Requires[Zone, engine.Transform](app)
	engine.Event[StatusChanged](app)
	engine.Event[Landed](app)
	engine.Event[Refused](app)

	s := newSimulation(app)
	engine.Resource(app, Settings{})
	engine.Resource(app, Map{link: engine.Link{To: s}})
	engine.PresentationResource(app, Debug{})
	app.AddState("nav", s)
	app.AddSystem(engine.FixedUpdate,
		engine.Run(s.step).Named(Step).After(physics.Step).OnReplicas(),
		engine.Run(s.predict).Named("nav.predict").Predicted())
	app.AddSystem(engine.Update, engine.Run(new(debugView).draw).Named("nav.debug"))
}
