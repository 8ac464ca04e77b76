// Package game is a small platformer: hop between the islands and collect every gem.
// This file has the rules, and view.go and hud.go have what is only for show.
package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/stdlib/tween"
)

// Change a number and save: the running game follows, and keeps its place.
const (
	runSpeed  = 6   // metres a second
	jumpSpeed = 9   // metres a second
	weight    = 2.4 // times ordinary gravity
	grip      = 45  // how fast the player speeds up and stops
)

// Components are plain structs. scenes/main.rscene gives them to entities.

// Player runs and jumps, and comes back to Home after a fall.
type Player struct {
	Home     fmath.Vec3
	Airborne float32 // seconds since they stood on anything
}

// Ferry travels back and forth, and carries whoever stands on it.
type Ferry struct {
	From, To fmath.Vec3
	Trip     tween.Tween
}

// Gem waits to be collected.
type Gem struct {
	Taken bool
	Pop   tween.Tween // plays when it is taken
	Phase float32     // so that gems do not all bob in step
}

// Round is a resource: there is only one.
type Round struct {
	Score, Goal int
	Seconds     float32
}

// Won reports whether every gem is collected.
func (r Round) Won() bool { return r.Goal > 0 && r.Score == r.Goal }

// Restart is what a button of the interface submits. Like a key, it is input, so replays hold it.
type Restart struct{}

func restarting(t *engine.Tick) bool {
	for range engine.Inputs[Restart](t) {
		return true
	}
	return t.Pressed("restart")
}

// Plugin tells the engine about the game.
func Plugin(app *engine.App) {
	app.Require(physics.Plugin)
	engine.Component[Player](app)
	engine.Component[Ferry](app)
	engine.Component[Gem](app)
	engine.Resource(app, Round{})
	engine.InputType[Restart](app)

	app.BindAxis("move_x", engine.KeyA, engine.KeyD)
	app.BindAxis("move_x", engine.KeyLeft, engine.KeyRight)
	app.BindAxis("move_x", engine.PadLeftStickLeft, engine.PadLeftStickRight)
	app.BindAxis("move_z", engine.KeyW, engine.KeyS)
	app.BindAxis("move_z", engine.KeyUp, engine.KeyDown)
	app.BindAxis("move_z", engine.PadLeftStickUp, engine.PadLeftStickDown)
	app.BindButton("jump", engine.KeySpace, engine.PadA)
	app.BindButton("restart", engine.KeyR, engine.PadY)

	// A system reads what it takes by value, and may change what it takes by pointer.
	app.AddSystem(engine.Startup, engine.Each1(scatter), engine.Run(keepScore))
	app.AddSystem(engine.FixedUpdate,
		engine.Each2(sail).Before(physics.Step), engine.Each3(run).Before(physics.Step), engine.Each3(collect), engine.Run(keepScore))
	addView(app)
	addEffects(app)
}

func scatter(t *engine.Tick, gem *Gem) {
	gem.Phase = t.Random("gems").Range(0, fmath.Tau)
}

// sail moves a kinematic body, which carries and pushes whatever it meets.
func sail(t *engine.Tick, ferry *Ferry, at *engine.Transform) {
	at.Position = ferry.From.Lerp(ferry.To, ferry.Trip.Advance(t.Delta))
}

// run says where the player wants to go. Physics then finds the ground, and what is in the way.
func run(t *engine.Tick, player *Player, character *physics.Character, at *engine.Transform) {
	wish := fmath.V3(t.Axis("move_x"), 0, t.Axis("move_z")).ClampLength(1)
	flat := character.Velocity.XZ().MoveToward(wish.XZ().Scale(runSpeed), grip*t.Delta)
	character.Velocity.X, character.Velocity.Z, character.GravityScale = flat.X, flat.Y, weight
	if player.Airborne += t.Delta; character.Grounded {
		player.Airborne = 0
	}
	if t.Pressed("jump") && player.Airborne < 0.1 { // a moment's grace after an edge
		character.Velocity.Y, player.Airborne = jumpSpeed, 1
	}
	if wish.Length() > 0 {
		at.Rotation = at.Rotation.RotateToward(fmath.QuatLookAt(wish, fmath.Up()), 14*t.Delta)
	}
	if at.Position.Y < -14 || restarting(t) {
		at.Position, character.Velocity, character.Carried = player.Home, fmath.Vec3{}, fmath.Vec3{}
	}
}

type collector struct {
	At engine.Transform
	_  engine.With[Player]
}

func collect(t *engine.Tick, gem *Gem, at engine.GlobalTransform, players engine.Query[collector]) {
	player, found := players.First()
	if restarting(t) {
		gem.Taken = false
	} else if found && !gem.Taken && player.At.Position.Add(fmath.V3(0, 0.7, 0)).Distance(at.Position) < 1.2 {
		gem.Taken, gem.Pop = true, tween.Tween{Seconds: 0.4, Ease: tween.Out}
	}
	gem.Pop.Advance(t.Delta)
}

func keepScore(t *engine.Tick, round *Round, gems engine.Query[Gem]) {
	if restarting(t) {
		round.Seconds = 0
	} else if !round.Won() {
		round.Seconds += t.Delta
	}
	round.Score, round.Goal = 0, gems.Count()
	for _, gem := range gems.All() {
		if gem.Taken {
			round.Score++
		}
	}
}
