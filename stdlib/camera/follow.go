// Package camera moves cameras for you. Its rigs are presentation: they run every frame,
// and the simulation never sees them.
package camera

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// Follow makes a presentation entity trail a target and look at it. Put it beside a render.Camera.
type Follow struct {
	// Target is the entity to follow. While there is none, the camera stays where it is.
	Target engine.Entity
	// Offset is where the camera is, in metres from the target. Left at zero it is behind and above.
	Offset fmath.Vec3 `rengine:"default=0 4 8"`
	// Aim is the point that the camera looks at, in metres from the target.
	Aim fmath.Vec3
	// Lag is the time in seconds in which the camera closes half of the gap. At 0 it is rigid.
	Lag float32 `rengine:"min=0"`
	// Turn makes Offset and Aim turn with the target, as behind a car. Otherwise they follow the world's axes.
	Turn bool
}

// trail is the smoothed pose of a Follow's target.
type trail struct {
	Position fmath.Vec3
	Rotation fmath.Quat
	Tick     uint64
	Started  bool
}

// Plugin registers Follow. A game asks for it with app.Require(camera.Plugin).
func Plugin(app *engine.App) {
	engine.PresentationComponent[Follow](app)
	engine.PresentationComponent[trail](app)
	engine.Requires[Follow, trail](app)
	engine.Requires[Follow, engine.ViewTransform](app)
	app.AddSystem(engine.PostUpdate, engine.Each4(follow))
}

func follow(f *engine.Frame, rig Follow, smooth *trail, view *engine.ViewTransform, targets engine.Query[target]) {
	found, ok := targets.Get(rig.Target)
	pose := engine.Transform(found.Simulated.Value)
	if found.Drawn.Present {
		pose = engine.Transform(found.Drawn.Value)
	} else if !ok || !found.Simulated.Present {
		return
	}
	// After a seek or a rewind there is no motion to smooth, so the camera cuts.
	share := float32(1)
	if smooth.Started && f.Tick-smooth.Tick < engine.TickRate/2 {
		share = fmath.Damp(rig.Lag, f.Delta)
	}
	*smooth = trail{smooth.Position.Lerp(pose.Position, share), smooth.Rotation.Nlerp(pose.Rotation, share), f.Tick, true}

	if rig.Offset == (fmath.Vec3{}) {
		rig.Offset = fmath.V3(0, 4, 8)
	}
	if rig.Turn {
		rig.Offset, rig.Aim = smooth.Rotation.Rotate(rig.Offset), smooth.Rotation.Rotate(rig.Aim)
	}
	view.Position = smooth.Position.Add(rig.Offset)
	view.LookAt(smooth.Position.Add(rig.Aim))
}

// target is where an entity is drawn or, if nothing draws it, where it is.
type target struct {
	Drawn     engine.Optional[engine.DrawTransform]
	Simulated engine.Optional[engine.GlobalTransform]
}
