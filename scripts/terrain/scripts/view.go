package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/plugins/window"
	"rengine/stdlib/camera"
)

func addView(app *engine.App) {
	app.Require(render.Plugin, window.Plugin, camera.Plugin)
	app.BindButton("debug", engine.KeyG)
	app.AddSystem(engine.Update, engine.Run(point), engine.Run(cutAway), engine.Run(toggleDebug))
	addHUD(app)
}

type eye struct {
	Camera render.Camera
	At     engine.DrawTransform
}

// point finds the ground under the cursor, and tells the simulation.
func point(f *engine.Frame, eyes engine.Query[eye], screen window.State, volume terrain.Volume, view terrain.View, tools Tools) {
	eye, found := eyes.First()
	if !found || screen.Width == 0 || screen.Height == 0 {
		return
	}
	width, height, cursor := float32(screen.Width), float32(screen.Height), f.Keys().Cursor()
	origin, direction := eye.Camera.Ray(eye.At.Matrix(), fmath.V2(cursor.X/width, cursor.Y/height), width/height)
	hit, found := view.Raycast(volume, origin, direction, 200)
	if !found {
		return
	}
	if hit.Point != tools.Aim {
		f.SubmitLatest(Aim{hit.Point})
	}
}

type hero struct {
	At engine.DrawTransform
	_  engine.With[Player]
}

// cutAway opens the ground over the player while it hides them.
func cutAway(f *engine.Frame, heroes engine.Query[hero], eyes engine.Query[eye], volume terrain.Volume, view *terrain.View) {
	hero, _ := heroes.First()
	eye, _ := eyes.First()
	var radius float32
	if !volume.Visible(hero.At.Position, eye.At.Position) {
		radius = 4.5
	}
	view.Cutaway = hero.At.Position.Add(fmath.V3(0, 0.6, 0))
	view.CutawayRadius = fmath.MoveToward(view.CutawayRadius, radius, 18*f.Delta)
}

// toggleDebug goes from support to walkable ground and paths, to flow, and to nothing.
func toggleDebug(f *engine.Frame, ground *terrain.Debug, ways *nav.Debug) {
	if f.Pressed("debug") {
		ground.Support, ways.Ground, ways.Flow = !ground.Support && !ways.Ground && !ways.Flow, ground.Support, ways.Ground
		ways.Paths = ways.Ground
	}
}
