package view

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/rules"
)

// Distances from the camera to what it looks at, in metres.
const (
	nearest, usual, farthest = 16, 34, 60
	// afar is where a spectator's view turns into a map.
	afar = 75
)

// Eye is the presentation resource that directs the camera.
type Eye struct {
	// Subject is the unit that it follows, if any.
	Subject engine.Entity
	// Goal is where it is to look and from how far, and Now is where it has got to.
	Goal, Now Shot
	// Whole keeps all of the map in view.
	Whole bool

	// camera is the scene's. Any other is a replay's free one, and while that flies Now follows it.
	camera engine.Entity
	hero   engine.Entity
	screen Screen
}

// Shot is a camera's place, about the point that it looks at. Angles are in degrees.
type Shot struct {
	Focus                fmath.Vec3
	Distance, Pitch, Yaw float32
}

func (s Shot) place() engine.ViewTransform {
	turn := fmath.QuatEuler(fmath.V3(fmath.Radians(-s.Pitch), fmath.Radians(s.Yaw), 0))
	at := engine.At(s.Focus.Add(turn.Rotate(fmath.V3(0, 0, s.Distance))))
	at.Rotation = turn
	return engine.ViewTransform(at)
}

// shotFrom returns the shot of a camera that looks at ground of some height.
func shotFrom(at engine.ViewTransform, height float32) Shot {
	ahead := at.Rotation.Rotate(fmath.Forward())
	distance := max((at.Position.Y-height)/max(-ahead.Y, 0.4), nearest)
	pitch, yaw := fmath.Asin(fmath.Clamp(-ahead.Y, -1, 1)), fmath.Atan2(-ahead.X, -ahead.Z)
	return Shot{at.Position.Add(ahead.Scale(distance)), distance, fmath.Degrees(pitch), fmath.Degrees(yaw)}
}

// follow has the camera stay with a unit, from close by.
func (e *Eye) follow(unit engine.Entity) {
	if e.Subject, e.Whole = unit, false; e.Goal.Distance > farthest {
		e.Goal.Distance = usual
	}
}

// look frees the camera, and sends it to a point.
func (e *Eye) look(point fmath.Vec3) {
	e.follow(0)
	e.Goal.Focus.X, e.Goal.Focus.Z = point.X, point.Z
}

// isNear reports whether a point is close enough to the picture to be worth an effect.
func (e Eye) isNear(point fmath.Vec3) bool {
	return arena.Apart(point, e.Now.Focus) < e.Now.Distance+10
}

func addCamera(app *engine.App) {
	app.BindAxis("pan_x", engine.KeyLeft, engine.KeyRight)
	app.BindAxis("pan_z", engine.KeyUp, engine.KeyDown)
	app.BindButton("drag", engine.MouseMiddle)
	app.BindButton("centre", engine.KeySpace)
	app.BindAxis("zoom", engine.KeyPageUp, engine.KeyPageDown)
	engine.PresentationResource(app, Eye{})
	during(app, isShown, engine.Run(direct))
	during(app, inBattle, engine.Run(steer))
	during(app, isShown, engine.Run(film), engine.Run(cutAway))
}

// direct chooses the shot whenever the player's part changes.
func direct(_ *engine.Frame, eye *Eye, seat Seat, layouts engine.Query[arena.Layout], board rules.Board, returns engine.Events[gameplay.Respawned]) {
	changed := seat.Screen != eye.screen || seat.Hero != eye.hero
	eye.screen, eye.hero = seat.Screen, seat.Hero
	for _, back := range returns.All() {
		if back.Unit == seat.Hero {
			eye.follow(seat.Hero)
		}
	}
	switch {
	case seat.Screen == Result || seat.Screen == Lost:
	case seat.Screen != Battle:
		layout, _ := layouts.First()
		eye.Subject, eye.Whole, eye.Goal = 0, false, Shot{layout.Core, 34, 34, -28}
		if len(board.Rows) > 0 {
			eye.Subject = board.Rows[0].Entity
		}
	case changed:
		eye.Subject, eye.Whole = seat.Hero, seat.Hero == 0
		eye.Goal.Distance, eye.Goal.Pitch, eye.Goal.Yaw = usual, 56, 0
	}
}

// steer takes the player's own moves of the camera.
func steer(f *engine.Frame, eye *Eye, seat Seat, screen render.Screen, volume terrain.Volume) {
	pan := fmath.V2(f.Axis("pan_x"), f.Axis("pan_z")).Scale(1.2 * f.Delta)
	if f.Held("drag") {
		pan = pan.Sub(f.Keys().CursorMotion().Scale(0.85 / screen.Size().Y))
	}
	if pan != (fmath.Vec2{}) {
		eye.Subject, eye.Whole = 0, false
		eye.Goal.Focus = eye.Goal.Focus.Add(fmath.V3(pan.X, 0, pan.Y).Scale(eye.Now.Distance))
	}
	if zoom := 1.5*f.Delta*f.Axis("zoom") - 0.14*f.Keys().Scroll().Y; zoom != 0 {
		limit := float32(farthest)
		if seat.Hero == 0 {
			limit = max(overview(volume, screen).Distance, limit)
		}
		eye.Goal.Distance, eye.Whole = fmath.Clamp(eye.Goal.Distance*fmath.Exp(zoom), nearest, limit), false
	}
	if f.Pressed("centre") && !seat.Replay { // where its key pauses
		eye.follow(seat.Hero)
		eye.Whole = seat.Hero == 0
	}
}

// overview returns the shot that holds the whole map.
func overview(volume terrain.Volume, screen render.Screen) Shot {
	bounds := volume.Bounds()
	size, aspect := bounds.Size(), screen.Size().X/max(screen.Size().Y, 1)
	focus := fmath.V3(0, bounds.Min.Y+size.Y/3, 0.09*size.Z)
	return Shot{focus, max(1.13*size.Z, 1.65*size.X/max(aspect, 0.5)), 48, 0}
}

type cameraRow struct {
	Camera render.Camera
	At     *engine.ViewTransform
}

// film moves the camera towards its goal.
func film(f *engine.Frame, eye *Eye, seat Seat, screen render.Screen, volume terrain.Volume, figures engine.Query[targetRow], cameras engine.Query[cameraRow], suns engine.Query[*render.Sun]) {
	if !volume.Exists() {
		return
	}
	goal, now := &eye.Goal, &eye.Now
	if subject, found := figures.Get(eye.Subject); found && seat.sees(subject.Unit) && !subject.Health.Dead {
		goal.Focus = above(subject.At.Position, 1)
	} else if eye.Whole {
		*goal = overview(volume, screen)
	}
	margin := fmath.V3(16, 0, 10) // keeps most of the picture on the map
	goal.Focus = goal.Focus.Max(volume.Bounds().Min.Add(margin)).Min(volume.Bounds().Max.Sub(margin))
	share := fmath.Damp(0.09, f.Delta)
	if now.Distance == 0 || seat.Jumped {
		share = 1
	}
	*now = Shot{now.Focus.Lerp(goal.Focus, share), fmath.Lerp(now.Distance, goal.Distance, share), fmath.Lerp(now.Pitch, goal.Pitch, share), fmath.Lerp(now.Yaw, goal.Yaw, share)}
	for entity, camera := range cameras.All() {
		if eye.camera == 0 || !f.Exists(eye.camera) {
			eye.camera = entity
		}
		if entity == eye.camera {
			*camera.At = now.place()
		} else if !camera.Camera.Disabled {
			*now = shotFrom(*camera.At, goal.Focus.Y)
		}
	}
	for _, sun := range suns.All() {
		sun.ShadowDistance = 1.5*now.Distance + 25
	}
}

type seenRow struct {
	Unit gameplay.Unit
	At   engine.DrawTransform
}

// cutAway opens the ground over the camera's subject while that hides it, or the fight beside it.
func cutAway(f *engine.Frame, eye Eye, seat Seat, figures engine.Query[seenRow], volume terrain.Volume, ground *terrain.View) {
	var radius float32
	if subject, found := figures.Get(eye.Subject); found && seat.sees(subject.Unit) {
		if ground.Cutaway = above(subject.At.Position, 1.6); isCovered(volume, ground.Cutaway, eye.Now.place().Position) {
			radius = 7.5
		}
	}
	ground.CutawayRadius = fmath.MoveToward(ground.CutawayRadius, radius, 24*f.Delta)
}

// isCovered reports whether ground hides a point from the camera, or roofs the open air near it.
func isCovered(volume terrain.Volume, point, camera fmath.Vec3) bool {
	for _, step := range [...]fmath.Vec3{{X: 2}, {X: -2}, {X: 4.5}, {X: -4.5}, {Z: 3.5}, {Z: -3.5}} {
		if near := point.Add(step); volume.Visible(point, near) && !volume.Visible(above(near, 0.5), above(near, 14)) {
			return true
		}
	}
	return !volume.Visible(above(point, -0.5), camera)
}
