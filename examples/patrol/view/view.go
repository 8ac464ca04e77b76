// Package view draws routes, if the project's settings ask for that. Servers do not link it.
package view

import (
	"example.com/patrol"
	"rengine/engine"
	"rengine/engine/fmath"
)

// Plugin is run after patrol's own, in games that draw.
func Plugin(app *engine.App) {
	shown := engine.When(func(settings patrol.Settings) bool { return settings.ShowRoutes })
	app.AddSystem(engine.Update, engine.Each1(draw).If(shown))
}

func draw(f *engine.Frame, route patrol.Route) {
	for i := 1; i < len(route.Points); i++ {
		f.Line(route.Points[i-1], route.Points[i], fmath.Color{R: 1, B: 1, A: 1})
	}
}
