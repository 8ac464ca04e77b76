package terrain

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/plugins/physics"
	"rengine/plugins/terrain/internal/voxel"
)

// The names of the plugin's systems, which run in this order before physics.Step.
const (
	// Load makes the volume when a Terrain appears or changes. It also runs in Startup, before the scripts, for the first scene's.
	Load = "terrain.load"
	// Step applies the commands, brings down what has no support, and settles what has come to rest.
	Step = "terrain.step"
)

// Plugin adds terrain to an app.
func Plugin(app *engine.App) {
	app.Require(physics.Plugin)
	engine.Component[Terrain](app)
	engine.Component[Piece](app)
	engine.Component[voxel.Lump](app)
	engine.Event[Command](app)
	engine.Event[Applied](app)
	engine.Event[Refused](app)
	engine.Event[Changed](app)
	engine.Event[Detached](app)
	engine.Event[Settled](app)
	engine.Event[Impact](app)
	engine.Event[Buried](app)

	s := &simulation{log: app.Log(), authoring: app.Authoring(), builder: builder{assets: asset.From(app)}}
	engine.Resource(app, Volume{link: engine.Link{To: s}})
	engine.Resource(app, Settings{})
	engine.Resource(app, Stats{})
	engine.PresentationResource(app, View{})
	engine.PresentationResource(app, Debug{})
	engine.PresentationResource(app, voxel.Window{Shown: &s.shown})
	app.AddState("terrain", s)
	physics.AddSurface(app, surfaceName, (*surface)(s))

	load := engine.Run(s.load).Named(Load).OnReplicas().WhileAuthoring()
	app.AddSystem(engine.Startup, load.Before("terrain.loaded"), engine.Barrier().Named("terrain.loaded").Before("physics.start"))
	app.AddSystem(engine.FixedUpdate, load.Before(Step), engine.Run(s.step).Named(Step).OnReplicas().Before(physics.Step).If(engine.When(s.needed)))
	app.AddSystem(engine.Update, engine.Run(new(supportView).draw).Named("terrain.debug").If(engine.When(func(d Debug) bool { return d.Support })))
}
