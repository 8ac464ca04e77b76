// Package game is an arena for several players: reach the orb first, knock the others off, and hide in the bushes.
// Try it with: rengine run --clients 1 --lag 150ms --loss 2
//
// This file has the rules, which run on the server, or on this machine while it plays alone.
// bushes.go decides who sees whom, view.go has what is only for show, and lobby.go hosts and joins.
package game

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/plugins/net"
	"rengine/plugins/physics"
)

// Change a number and save: the server and every client follow, at one tick.
const (
	runSpeed   = 6  // metres a second
	jumpSpeed  = 8  // metres a second
	throwSpeed = 22 // metres a second
	reloadTime = 1  // seconds
)

// Hero is a player's body. A field with a net tag travels to the clients; one without stays on the server.
type Hero struct {
	Reload float32 `net:"owner,step=0.01"` // seconds until the next throw
}

// Ball is thrown, and lasts for a while.
type Ball struct{ Age float32 }

// Orb gives a point to whoever reaches it.
type Orb struct{}

// Crate can be pushed about, and comes back to Home after a fall.
type Crate struct{ Home fmath.Vec3 }

// Scores is a resource that every client has, by player.
type Scores struct {
	Points [64]int32 `net:"all"`
}

// Say is an input: a player's line of chat, on its way to the server.
type Say struct{ Text string }

// Said is an event, which its tag sends to every client.
type Said struct {
	Player engine.Player `net:"all"`
	Text   string
}

// Plugin tells the engine about the game.
func Plugin(app *engine.App) {
	app.Require(physics.Plugin, net.Plugin)
	engine.Component[Hero](app)
	engine.Component[Ball](app)
	engine.Component[Orb](app)
	engine.Component[Crate](app)
	engine.Resource(app, Scores{})
	engine.InputType[Say](app)
	engine.Event[Said](app)

	app.BindAxis("move_x", engine.KeyA, engine.KeyD)
	app.BindAxis("move_x", engine.KeyLeft, engine.KeyRight)
	app.BindAxis("move_x", engine.PadLeftStickLeft, engine.PadLeftStickRight)
	app.BindAxis("move_z", engine.KeyW, engine.KeyS)
	app.BindAxis("move_z", engine.KeyUp, engine.KeyDown)
	app.BindAxis("move_z", engine.PadLeftStickUp, engine.PadLeftStickDown)
	app.BindButton("jump", engine.KeySpace, engine.PadA)
	app.BindButton("throw", engine.KeyF, engine.MouseLeft, engine.PadRightTrigger)

	app.AddSystem(engine.FixedUpdate,
		engine.Each3(run).Predicted().Before(physics.Step), // a client runs it too, for its own hero, so keys answer at once
		engine.Run(comeAndGo), engine.Each4(throw), engine.Each3(age), engine.Each4(collect), engine.Each3(restock), engine.Run(chat))
	addBushes(app)
	addView(app)
	addEffects(app)
	addLobby(app)
}

func home(player engine.Player) fmath.Vec3 {
	angle := float32(player-1) * 2.4
	return fmath.V3(6*fmath.Sin(angle), 1, 6*fmath.Cos(angle))
}

// comeAndGo gives each player a hero. Offline, the one player joins in the first tick.
func comeAndGo(t *engine.Tick, owners engine.Query[net.Owner], scores *Scores, commands *engine.Commands) {
	for player := range engine.Inputs[net.Joined](t) {
		scores.Points[player] = 0
		scene.Spawn(commands, asset.Named[scene.Scene]("scenes/prefabs/hero.rscene"),
			Hero{}, net.Owner{Player: player, Predicted: true}, engine.At(home(player)))
	}
	for player := range engine.Inputs[net.Left](t) {
		for entity, owner := range owners.All() {
			if owner.Player == player {
				commands.Destroy(entity)
			}
		}
	}
}

func run(t *engine.Tick, owner net.Owner, character *physics.Character, at *engine.Transform) {
	keys := t.Player(owner.Player)
	wish := fmath.V3(keys.Axis("move_x"), 0, keys.Axis("move_z")).ClampLength(1)
	character.Velocity.X, character.Velocity.Z = wish.X*runSpeed, wish.Z*runSpeed
	if keys.Pressed("jump") && character.Grounded {
		character.Velocity.Y = jumpSpeed
	}
	if wish.Length() > 0 {
		at.Rotation = at.Rotation.RotateToward(fmath.QuatLookAt(wish, fmath.Up()), 14*t.Delta)
	}
	if at.Position.Y < -12 {
		at.Position, character.Velocity, character.Shoved = home(owner.Player), fmath.Vec3{}, fmath.Vec3{}
	}
}

func throw(t *engine.Tick, owner net.Owner, hero *Hero, at engine.Transform, commands *engine.Commands) {
	if hero.Reload = max(hero.Reload-t.Delta, 0); hero.Reload > 0 || !t.Player(owner.Player).Pressed("throw") {
		return
	}
	hero.Reload = reloadTime
	aim := at.Forward().Add(fmath.V3(0, 0.1, 0)).Normalize()
	scene.Spawn(commands, asset.Named[scene.Scene]("scenes/prefabs/ball.rscene"), Ball{}, engine.At(at.Position.Add(aim.Scale(0.9))),
		physics.Body{Mass: 60, Velocity: aim.Scale(throwSpeed), AngularDamping: 0.5, Bullet: true})
}

func age(t *engine.Tick, entity engine.Entity, ball *Ball, commands *engine.Commands) {
	if ball.Age += t.Delta; ball.Age > 4 {
		commands.Destroy(entity)
	}
}

type runner struct {
	Owner net.Owner
	At    engine.GlobalTransform
}

func collect(t *engine.Tick, _ Orb, at *engine.Transform, runners engine.Query[runner], scores *Scores) {
	for _, each := range runners.All() {
		if each.At.Position.Distance(at.Position) < 1.1 {
			scores.Points[each.Owner.Player]++
			angle := t.Random("orb").Range(0, fmath.Tau)
			at.Position = fmath.V3(10*fmath.Sin(angle), 0.9, 8.5*fmath.Cos(angle))
		}
	}
}

func restock(_ *engine.Tick, crate Crate, at *engine.Transform, body *physics.Body) {
	if at.Position.Y < -12 {
		at.Position, body.Velocity = crate.Home.Add(fmath.V3(0, 6, 0)), fmath.Vec3{}
	}
}

// chat passes on what players say. An input may be anything that a client cares to send, so the rules have the last word.
func chat(t *engine.Tick, said engine.Sender[Said]) {
	for player, say := range engine.Inputs[Say](t) {
		if text := []rune(say.Text); len(text) > 0 && len(text) <= maxChat {
			said.Send(Said{Player: player, Text: say.Text})
		}
	}
}
