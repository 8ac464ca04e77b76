// Package view joins audio to its sibling plugins: a game with no Listener hears from its
// camera, and colliders muffle Occludable sounds. Hosts add it with the driver.
package view

import (
	"rengine/engine"
	"rengine/plugins/audio"
	"rengine/plugins/physics"
	"rengine/plugins/render"
)

// clearance is how far from a sound, in metres, a collider is what the sound lies on and not what hides it.
const clearance = 0.5

// Plugin uses physics only if the app has it by then.
func Plugin(app *engine.App) {
	app.Require(audio.Plugin, render.Plugin)
	audible := engine.When(audio.Mixer.Audible)
	app.AddSystem(engine.Extract, engine.Run(hearFromCamera).Named("audio.camera").Before("audio.update").If(audible))
	if _, ok := engine.GetResource[physics.Space](app); ok {
		app.AddSystem(engine.PostUpdate, engine.Run(occlude).Named("audio.occlude").If(audible))
	}
}

type cameraRow struct {
	Camera render.Camera
	Place  engine.DrawTransform
}

// hearFromCamera takes the camera with the most of the window, and of those the top one.
func hearFromCamera(_ *engine.Frame, mixer *audio.Mixer, cameras engine.Query[cameraRow]) {
	var bestArea float32
	var bestOrder int32
	for _, row := range cameras.All() {
		port := row.Camera.Viewport
		area := port.Width * port.Height
		if port == (render.Viewport{}) {
			area = 1
		}
		if !row.Camera.Disabled && (area > bestArea || area == bestArea && row.Camera.Order > bestOrder) {
			bestArea, bestOrder = area, row.Camera.Order
			mixer.HearFrom(engine.Transform(row.Place))
		}
	}
}

func occlude(_ *engine.Frame, mixer *audio.Mixer, space physics.Space) {
	mixer.Occlude(func(ray audio.Ray) float32 {
		way := ray.To.Sub(ray.From)
		hit, found := space.Raycast(ray.From, way, way.Length()-clearance, physics.Filter{Exclude: ray.Source})
		if found && hit.Entity != ray.Listener {
			return 1
		}
		return 0
	})
}
