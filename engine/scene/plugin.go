package scene

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/gotype"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

// Plugin lets an app load scenes, and keeps those that it has loaded in step with their files.
func Plugin(app *engine.App) {
	world := (*storage.World)(app.World())
	l := storage.Extension[library](world)
	*l = library{world: world, server: asset.From(app), applied: map[ecs.AssetID]*sceneformat.Scene{}}
	l.instance = newMarker(world, gotype.For[Instance](), gotype.For[viewInstance]())
	l.member = newMarker(world, gotype.For[Member](), gotype.For[viewMember]())
	asset.Register(l.server, sceneformat.Kind, func(data []byte) (*Scene, error) {
		cooked, err := sceneformat.Decode(data)
		return &Scene{cooked}, err
	})
	w := &watcher{library: l, app: app, refused: map[ecs.AssetID]*sceneformat.Scene{}, used: map[ecs.AssetID]bool{}}
	app.AddSystem(engine.BeforeFrame, engine.Run(w.update).Named("scene.update").MainThread())
	app.AfterRestore(w.restored)
}

// Main returns a plugin that loads a scene, by its path in the project, before the Startup systems run.
// If it cannot, the app does not start.
func Main(path string) engine.Plugin {
	return func(app *engine.App) {
		app.Require(Plugin)
		app.OnStart(func() error {
			instance, err := app.World().CreateEntity()
			if err != nil {
				return err
			}
			return libraryOf(app.World()).load(instance, asset.Named[Scene](path))
		})
	}
}
