package viewer

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// flight is the free camera. While it is on, the game's own are disabled.
type flight struct {
	camera   engine.Entity
	disabled []engine.Entity
}

type cameraRow struct {
	Camera *render.Camera
	Drawn  engine.Optional[engine.DrawTransform]
}

func fly(f *engine.Frame, c *controls, cameras engine.Query[cameraRow], places engine.Query[*engine.ViewTransform], commands *engine.Commands) {
	switch flight := &c.flight; {
	case c.flying && flight.camera == 0:
		flight.begin(cameras, commands)
	case !c.flying && flight.camera != 0:
		flight.end(cameras, commands)
	case c.flying:
		if place, found := places.Get(flight.camera); found {
			steer(f.Keys(), place, f.Delta)
		}
	}
}

// begin starts from where the game's camera is.
func (f *flight) begin(cameras engine.Query[cameraRow], commands *engine.Commands) {
	lens, place := render.Camera{}, engine.ViewTransform(engine.At(fmath.V3(0, 5, 10)))
	for entity, row := range cameras.All() {
		if row.Camera.Disabled {
			continue
		}
		if row.Drawn.Present && row.Camera.Viewport == (render.Viewport{}) {
			lens.FieldOfView, lens.Far = row.Camera.FieldOfView, row.Camera.Far
			place.Position, place.Rotation = row.Drawn.Value.Position, row.Drawn.Value.Rotation
		}
		row.Camera.Disabled, f.disabled = true, append(f.disabled, entity)
	}
	f.camera = commands.Spawn(lens, place)
}

func (f *flight) end(cameras engine.Query[cameraRow], commands *engine.Commands) {
	for _, entity := range f.disabled {
		if row, found := cameras.Get(entity); found {
			row.Camera.Disabled = false
		}
	}
	commands.Destroy(f.camera)
	*f = flight{}
}

func steer(keys *engine.Keys, place *engine.ViewTransform, seconds float32) {
	const speed, hurry, turn = 14, 4, 0.004 // metres a second, times that with Shift, and radians a pixel
	axis := func(less, more engine.Key) float32 { return keys.Value(more) - keys.Value(less) }
	if keys.Held(engine.MouseRight) {
		ahead, drag := place.Rotation.Rotate(fmath.Forward()), keys.CursorMotion().Scale(-turn)
		pitch := fmath.Clamp(fmath.Asin(fmath.Clamp(ahead.Y, -1, 1))+drag.Y, -1.55, 1.55)
		place.Rotation = fmath.QuatEuler(fmath.V3(pitch, fmath.Atan2(-ahead.X, -ahead.Z)+drag.X, 0))
	}
	move := place.Rotation.Rotate(fmath.V3(axis(engine.KeyA, engine.KeyD), 0, axis(engine.KeyW, engine.KeyS)))
	move.Y += axis(engine.KeyQ, engine.KeyE)
	if keys.Held(engine.KeyLeftShift) {
		move = move.Scale(hurry)
	}
	place.Position = place.Position.Add(move.Scale(speed * seconds))
}
