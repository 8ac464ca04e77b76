package gpu

import (
	"errors"

	"rengine/engine"
)

type shared struct{ device *Device }

// Plugin lets other plugins share a device through [From]. It opens nothing itself.
func Plugin(app *engine.App) { engine.PresentationResource(app, shared{}) }

// Share returns a plugin that has an app use a device from [Open], which the caller closes after the app.
func Share(device *Device) engine.Plugin {
	return func(app *engine.App) {
		app.Require(Plugin)
		if s, ok := engine.GetResource[shared](app); ok {
			s.device = device
		}
	}
}

// From returns the app's device. The first call opens it, for the app's window if
// it has one, so call it from App.OnStart, when all plugins are there. The app
// closes it, after the shutdown hooks that are added later.
func From(app *engine.App) (*Device, error) {
	s, ok := engine.GetResource[shared](app)
	if !ok {
		return nil, errors.New("gpu.From needs app.Require(gpu.Plugin)")
	}
	if s.device == nil {
		options := Options{Log: app.Log()}
		if surface, ok := engine.GetResource[Surface](app); ok {
			options.Surface = *surface
		}
		opened, err := Open(options)
		if err != nil {
			return nil, err
		}
		s.device = opened
		app.OnShutdown(opened.Close)
	}
	return s.device, nil
}
