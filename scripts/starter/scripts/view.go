package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/stdlib/camera"
)

// Systems that take a Frame are presentation. They read the game and cannot change it,
// so nothing in this file affects a save, a replay or the hash.

func addView(app *engine.App) {
	app.Require(render.Plugin, camera.Plugin)
	app.AddSystem(engine.Update, engine.Each2(waddle), engine.Each3(twirl))
	addHUD(app)
}

// waddle uses a ViewTransform, which moves how an entity is drawn and not where it is.
func waddle(f *engine.Frame, character physics.Character, view *engine.ViewTransform) {
	pace := min(character.Velocity.XZ().Length()/runSpeed, 1)
	sway := fmath.Sin(float32(f.Time)*16) * pace
	stretch := 1 + fmath.Clamp(character.Velocity.Y, 0, 9)*0.025 + 0.015*fmath.Sin(float32(f.Time)*3)
	view.Rotation = fmath.QuatEuler(fmath.V3(-0.15*pace, 0, 0.12*sway))
	view.Scale = fmath.V3(1/stretch, stretch, 1/stretch)
}

func twirl(f *engine.Frame, gem Gem, view *engine.ViewTransform, model *render.Model) {
	var gone float32
	if gem.Taken {
		gone = gem.Pop.Value()
	}
	angle := 2*float32(f.Time) + gem.Phase
	view.Position.Y = 0.12*fmath.Sin(angle) + 1.6*gone
	view.Rotation = fmath.QuatAxisAngle(fmath.Up(), angle+8*gone)
	view.Scale = fmath.V3(1, 1, 1).Scale(1 - gone*gone*gone)
	model.Hidden = gone == 1
}
