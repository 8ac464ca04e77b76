// Package edit shows the selected entity's route in the editor. No game links it.
package edit

import (
	"example.com/patrol"
	"rengine/editor"
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

// Plugin is run by the editor alone.
func Plugin(app *engine.App) {
	editor.From(app).AddOutline(editor.Outline{Component: "patrol.Route", Draw: outline})
}

func outline(s editor.Session, entity engine.Entity, _ engine.Transform, lines editor.Lines) {
	route, found := ecs.Register[patrol.Route](s.App().World()).Read(entity)
	if !found {
		return
	}
	magenta := fmath.Color{R: 1, B: 1, A: 1}
	for i, point := range route.Points {
		if lines.Sphere(point, 0.15, magenta); i > 0 {
			lines.Line(route.Points[i-1], point, magenta)
		}
	}
}
