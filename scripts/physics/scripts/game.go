// Package game is a physics playground: knock every block off the platform.
// This file has the rules, build.go stacks the blocks, and view.go has what is only for show.
package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/render"
)

// Change a number and save: the running game follows.
const (
	runSpeed   = 6  // metres a second
	jumpSpeed  = 8  // metres a second
	throwSpeed = 24 // metres a second
)

// Player runs, jumps and throws, and comes back to Home after a fall.
type Player struct{ Home fmath.Vec3 }

// Block is to be knocked off.
type Block struct{}

// Loose marks what is cleared away on a rebuild.
type Loose struct{}

// Plugin tells the engine about the game.
func Plugin(app *engine.App) {
	app.Require(physics.Plugin, render.Plugin)
	engine.Component[Player](app)
	engine.Component[Block](app)
	engine.Component[Loose](app)

	app.BindAxis("move_x", engine.KeyA, engine.KeyD)
	app.BindAxis("move_x", engine.KeyLeft, engine.KeyRight)
	app.BindAxis("move_x", engine.PadLeftStickLeft, engine.PadLeftStickRight)
	app.BindAxis("move_z", engine.KeyW, engine.KeyS)
	app.BindAxis("move_z", engine.KeyUp, engine.KeyDown)
	app.BindAxis("move_z", engine.PadLeftStickUp, engine.PadLeftStickDown)
	app.BindButton("jump", engine.KeySpace, engine.PadA)
	app.BindButton("throw", engine.KeyF, engine.MouseLeft, engine.PadRightTrigger)
	app.BindButton("rebuild", engine.KeyR, engine.PadY)

	app.AddSystem(engine.Startup, engine.Run(build))
	app.AddSystem(engine.FixedUpdate,
		engine.Each3(run).Before(physics.Step), // so that a key moves the player in the same tick
		engine.Each5(throw), engine.Run(fall), engine.Run(rebuild))
	addView(app)
	addEffects(app)
}

func run(t *engine.Tick, _ Player, character *physics.Character, at *engine.Transform) {
	wish := fmath.V3(t.Axis("move_x"), 0, t.Axis("move_z")).ClampLength(1)
	character.Velocity.X, character.Velocity.Z = wish.X*runSpeed, wish.Z*runSpeed
	if t.Pressed("jump") && character.Grounded {
		character.Velocity.Y = jumpSpeed
	}
	if wish.Length() > 0 {
		at.Rotation = at.Rotation.RotateToward(fmath.QuatLookAt(wish, fmath.Up()), 14*t.Delta)
	}
}

func throw(t *engine.Tick, _ Player, at engine.Transform, space physics.Space, commands *engine.Commands, thrown engine.Sender[Thrown]) {
	if !t.Pressed("throw") {
		return
	}
	const radius = 0.3
	aim := at.Forward().Add(fmath.V3(0, 0.15, 0)).Normalize()
	hand := at.Position.Add(aim.Scale(0.5 + radius))
	if len(space.Overlap(physics.Sphere(radius), engine.At(hand), physics.Filter{})) > 0 {
		return // no room
	}
	thrown.Send(Thrown{hand})
	commands.Spawn(Loose{}, engine.At(hand), reporting(physics.Sphere(radius)), streak(),
		physics.Body{Mass: 60, Velocity: aim.Scale(throwSpeed), AngularDamping: 0.5, Bullet: true},
		render.Shape{Kind: render.SphereShape, Size: fmath.V3(2, 2, 2).Scale(radius), Color: fmath.Hex(0x2b3350), Roughness: 0.25})
}

type faller struct {
	Player Player
	At     *engine.Transform
}

// fall deals with whatever reaches the sensor under the platform.
func fall(_ *engine.Tick, entered engine.Events[physics.Entered], players engine.Query[faller], commands *engine.Commands) {
	for _, event := range entered.All() {
		if player, found := players.Get(event.Other); found {
			player.At.Position = player.Player.Home
		} else {
			commands.Destroy(event.Other)
		}
	}
}

func rebuild(t *engine.Tick, loose engine.Query[Loose], commands *engine.Commands) {
	if t.Pressed("rebuild") {
		for entity := range loose.All() {
			commands.Destroy(entity)
		}
		build(t, commands)
	}
}
