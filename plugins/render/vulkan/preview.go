package vulkan

import (
	"errors"
	"image"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// studio is a grey backdrop that lights a model evenly and leaves its colours alone.
var studio = render.Environment{Sky: fmath.Hex(0xb9bec8), Horizon: fmath.Hex(0x8d929c), Ground: fmath.Hex(0x5a5e66), Ambient: 1.8, Exposure: -0.3}

// Preview returns a picture of a model at rest, seen from the front and a little above.
// It fails if the model cannot be loaded.
func Preview(source asset.Source, model asset.Handle[asset.Model], width, height int) (picture *image.RGBA, err error) {
	app := engine.New(engine.Config{Workers: 1})
	defer func() { err = errors.Join(err, app.Close()) }()
	app.AddPlugin(asset.Plugin(source), Plugin(Options{Width: width, Height: height}))
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
		commands.Spawn(render.Model{Asset: model}, studio)
	}))
	if err := app.Start(); err != nil {
		return nil, err
	}
	if _, err := asset.Wait(asset.From(app), model); err != nil {
		return nil, err
	}
	return Screenshot(app)
}
