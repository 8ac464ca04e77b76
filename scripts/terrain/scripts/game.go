// Package game is ground that breaks: dig, build with what you dug, and topple the bridge.
// The map is the Terrain in scenes/main.rscene. This file has the rules, crowd.go the walkers, and view.go has what is only for show.
package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// Change a number and save: the running game follows.
const (
	runSpeed    = 7   // metres a second
	jumpSpeed   = 8   // metres a second
	digRadius   = 1.6 // metres
	blastRadius = 3   // metres
	blastSpeed  = 7   // metres a second
	digTicks    = 8   // between bites, while a button is held
)

// Player runs and jumps, and comes back to Home after a fall.
type Player struct{ Home fmath.Vec3 }

// Aim is the place on the ground that the cursor points at. The view submits it as input, so replays hold it.
type Aim struct{ Point fmath.Vec3 }

// Tools is what the player works with.
type Tools struct {
	Aim fmath.Vec3
	// Carried is the kilograms that have been dug and not yet built with.
	Carried int64
	// Ready is the tick of the next bite.
	Ready uint64
}

// Plugin tells the engine about the game.
func Plugin(app *engine.App) {
	app.Require(terrain.Plugin)
	engine.Component[Player](app)
	engine.InputType[Aim](app)
	engine.Resource(app, Tools{Carried: 100_000})

	app.BindAxis("move_x", engine.KeyA, engine.KeyD)
	app.BindAxis("move_z", engine.KeyW, engine.KeyS)
	app.BindButton("jump", engine.KeySpace)
	app.BindButton("dig", engine.MouseLeft)
	app.BindButton("build", engine.MouseRight)
	app.BindButton("blast", engine.KeyE, engine.MouseMiddle)
	app.BindButton("freeze", engine.KeyF)
	app.BindButton("topple", engine.KeyT)

	app.AddSystem(engine.FixedUpdate,
		engine.Run(work).Before(terrain.Step), // so that the ground changes in the same tick
		engine.Each3(run).Before(physics.Step),
		engine.Run(account), engine.Run(knockBack))
	addCrowd(app)
	addView(app)
	addEffects(app)
}

func run(t *engine.Tick, player Player, character *physics.Character, at *engine.Transform) {
	wish := fmath.V3(t.Axis("move_x"), 0, t.Axis("move_z")).ClampLength(1)
	character.Velocity.X, character.Velocity.Z = wish.X*runSpeed, wish.Z*runSpeed
	if t.Pressed("jump") && character.Grounded {
		character.Velocity.Y = jumpSpeed
	}
	if wish.Length() > 0 {
		at.Rotation = at.Rotation.RotateToward(fmath.QuatLookAt(wish, fmath.Up()), 14*t.Delta)
	}
	if at.Position.Y < -20 {
		at.Position, character.Velocity = player.Home, fmath.Vec3{}
	}
}

func work(t *engine.Tick, tools *Tools, ground engine.Sender[terrain.Command]) {
	for _, aim := range engine.Inputs[Aim](t) {
		tools.Aim = aim.Point
	}
	if bite := terrain.Sphere(tools.Aim, digRadius); t.Number >= tools.Ready && t.Held("dig") {
		ground.Send(terrain.Carve(bite))
		tools.Ready = t.Number + digTicks
	} else if t.Number >= tools.Ready && t.Held("build") && tools.Carried > 0 {
		build := terrain.Fill(bite, terrain.Rock)
		build.MaxMass = tools.Carried
		ground.Send(build)
		tools.Ready = t.Number + digTicks
	}
	if t.Pressed("blast") {
		blast := terrain.Fracture(terrain.Sphere(tools.Aim, blastRadius).Roughened(0.6), blastSpeed/2)
		blast.Velocity.Y = blastSpeed
		ground.Send(blast)
	}
	if t.Pressed("freeze") {
		ground.Send(terrain.Freeze(terrain.Sphere(tools.Aim, 2*blastRadius), 4))
	}
	if t.Pressed("topple") { // crack both ends, and the rest has nothing to hold it
		ground.Send(terrain.Fracture(terrain.Box(fmath.V3(-4.5, 10, 8), fmath.V3(1.5, 3, 6)), 2))
		ground.Send(terrain.Fracture(terrain.Box(fmath.V3(4.5, 10, 8), fmath.V3(1.5, 3, 6)), 2))
	}
}

// account charges for the mass that each command really moved.
func account(_ *engine.Tick, tools *Tools, answers engine.Events[terrain.Applied]) {
	for _, applied := range answers.All() {
		if applied.Command.Source != 0 { // a walker's digging
			continue
		}
		switch applied.Command.Kind {
		case terrain.CarveCommand:
			tools.Carried += applied.Mass
		case terrain.FillCommand:
			tools.Carried -= applied.Mass
		}
	}
}

type victim struct {
	Character *physics.Character
	At        engine.Transform
}

// knockBack is where a game would take health away.
func knockBack(_ *engine.Tick, impacts engine.Events[terrain.Impact], victims engine.Query[victim]) {
	for _, impact := range impacts.All() {
		if hit, found := victims.Get(impact.Other); found {
			away := hit.At.Position.Sub(impact.Point).Mul(fmath.V3(1, 0, 1)).Normalize()
			hit.Character.Shoved = hit.Character.Shoved.Add(away.Scale(min(impact.Speed, 10)))
		}
	}
}
