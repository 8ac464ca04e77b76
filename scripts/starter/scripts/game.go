// Package game is a small platformer: hop between the islands and collect every gem.
// This file has the rules, and view.go has what is only for show.
package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/stdlib/tween"
)

// Change a number and save: the running game follows, and keeps its place.
const (
	runSpeed  = 6  // metres a second
	jumpSpeed = 9  // metres a second
	gravity   = 24 // metres a second, each second
	grip      = 45 // how fast the player speeds up and stops
)

// Components are plain structs. scenes/main.rscene gives them to entities.

// Player runs and jumps, and comes back to Home after a fall.
type Player struct {
	Home     fmath.Vec3
	Velocity fmath.Vec3
	Airborne float32 // seconds since they stood on anything
}

// Solid is an upright cylinder to stand on or bump into. Its entity's scale applies.
type Solid struct {
	Radius, Top, Bottom float32
	Moved               fmath.Vec3 // in the last tick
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

// Plugin tells the engine about the game.
func Plugin(app *engine.App) {
	engine.Component[Player](app)
	engine.Component[Solid](app)
	engine.Component[Ferry](app)
	engine.Component[Gem](app)
	engine.Resource(app, Round{})

	app.BindAxis("move_x", engine.KeyA, engine.KeyD)
	app.BindAxis("move_x", engine.KeyLeft, engine.KeyRight)
	app.BindAxis("move_z", engine.KeyW, engine.KeyS)
	app.BindAxis("move_z", engine.KeyUp, engine.KeyDown)
	app.BindButton("jump", engine.KeySpace)
	app.BindButton("restart", engine.KeyR)

	// A system reads what it takes by value, and may change what it takes by pointer.
	app.AddSystem(engine.Startup, engine.Each1(scatter), engine.Run(keepScore))
	app.AddSystem(engine.FixedUpdate,
		engine.Each3(sail), engine.Each2(run), engine.Each3(collide), engine.Each3(collect), engine.Run(keepScore))
	addView(app)
}

func scatter(t *engine.Tick, gem *Gem) {
	gem.Phase = t.Random("gems").Range(0, fmath.Tau)
}

func sail(t *engine.Tick, ferry *Ferry, solid *Solid, at *engine.Transform) {
	next := ferry.From.Lerp(ferry.To, ferry.Trip.Advance(t.Delta))
	solid.Moved, at.Position = next.Sub(at.Position), next
}

func run(t *engine.Tick, player *Player, at *engine.Transform) {
	wish := fmath.V3(t.Axis("move_x"), 0, t.Axis("move_z")).ClampLength(1)
	rise := player.Velocity.Y - gravity*t.Delta
	if t.Pressed("jump") && player.Airborne < 0.1 { // a moment's grace after an edge
		rise, player.Airborne = jumpSpeed, 1
	}
	flat := player.Velocity.XZ().MoveToward(wish.XZ().Scale(runSpeed), grip*t.Delta)
	player.Velocity = fmath.V3(flat.X, rise, flat.Y)
	player.Airborne += t.Delta
	at.Position = at.Position.Add(player.Velocity.Scale(t.Delta))
	if wish.Length() > 0 {
		at.Rotation = at.Rotation.RotateToward(fmath.QuatLookAt(wish, fmath.Up()), 14*t.Delta)
	}
	if at.Position.Y < -14 || t.Pressed("restart") {
		at.Position, player.Velocity = player.Home, fmath.Vec3{}
	}
}

// obstacle is a row of a query: these components of one entity.
type obstacle struct {
	Solid Solid
	At    engine.GlobalTransform
}

func collide(t *engine.Tick, player *Player, at *engine.Transform, obstacles engine.Query[obstacle]) {
	const girth, step = 0.3, 0.25 // the player's radius, and the ledge they can climb
	for _, o := range obstacles.All() {
		top := o.At.Position.Y + o.Solid.Top*o.At.Scale.Y
		bottom := o.At.Position.Y + o.Solid.Bottom*o.At.Scale.Y
		away := at.Position.Sub(o.At.Position).Mul(fmath.V3(1, 0, 1))
		overlap := o.Solid.Radius*o.At.Scale.X + girth - away.Length()
		switch {
		case overlap <= 0 || at.Position.Y > top || at.Position.Y < bottom: // clear of it
		case at.Position.Y-player.Velocity.Y*t.Delta < top-step: // came from the side
			at.Position = at.Position.Add(away.Normalize().Scale(overlap))
		case player.Velocity.Y <= 0: // landed
			at.Position = at.Position.Add(o.Solid.Moved)
			at.Position.Y, player.Velocity.Y, player.Airborne = top, 0, 0
		}
	}
}

type collector struct {
	At engine.Transform
	_  engine.With[Player]
}

func collect(t *engine.Tick, gem *Gem, at engine.GlobalTransform, players engine.Query[collector]) {
	player, found := players.First()
	if t.Pressed("restart") {
		gem.Taken = false
	} else if found && !gem.Taken && player.At.Position.Add(fmath.V3(0, 0.7, 0)).Distance(at.Position) < 1.2 {
		gem.Taken, gem.Pop = true, tween.Tween{Seconds: 0.4, Ease: tween.Out}
	}
	gem.Pop.Advance(t.Delta)
}

func keepScore(t *engine.Tick, round *Round, gems engine.Query[Gem]) {
	if t.Pressed("restart") {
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
