package scene_test

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/engine/scene"
)

// Exit leads from the level that it lies in to another.
type Exit struct {
	To      asset.Handle[scene.Scene]
	Reached bool
}

// A system swaps one level for the next.
func ExampleLoad() {
	leave := func(_ *engine.Tick, exit Exit, member scene.Member, commands *engine.Commands) {
		if exit.Reached {
			scene.Unload(commands, member.Instance)
			scene.Load(commands, exit.To)
		}
	}
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(scene.Plugin)
	engine.Component[Exit](app)
	app.AddSystem(engine.FixedUpdate, engine.Each3(leave))
}

// A system drops a crate whenever a button is pressed.
func ExampleSpawn() {
	drop := func(t *engine.Tick, commands *engine.Commands) {
		if t.Pressed("drop") {
			scene.Spawn(commands, asset.Named[scene.Scene]("scenes/crate.rscene"), engine.At(fmath.V3(0, 5, 0)))
		}
	}
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(scene.Plugin)
	app.BindButton("drop", engine.KeySpace)
	app.AddSystem(engine.FixedUpdate, engine.Run(drop))
}
