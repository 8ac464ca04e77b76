package net_test

import (
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/net"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// The game that the tests play: each player has a hero who walks, jumps, gives orders and digs.

var v3 = fmath.V3

type (
	Hero struct {
		Health float32       `net:"all,step=0.5"`
		Target engine.Entity `net:"all"`
		Gold   int           `net:"owner"`
		Plan   int
	}
	// Unit is seen by the player Only, or by all if that is zero.
	Unit struct {
		_     struct{} `net:"all"`
		Mark  uint64
		Items []int32
		Only  engine.Player `net:"-"`
	}
	// Orbit moves an entity on a curve whose speed and bend keep changing.
	Orbit struct{ Heading, Phase, Speed float32 }
	// Sight stands for a team's vision sources.
	Sight struct {
		_       struct{} `net:"all"`
		Tick    uint64
		Sources []fmath.Vec3
	}
	Match struct {
		Orders int `net:"all"`
		Jumps  int `net:"all"`
		Log    []int32
	}
	Order struct {
		Number int32         `rengine:"min=0"`
		Unit   engine.Entity `net:"owned"`
		Target engine.Entity
		Text   string
	}
	Dig struct {
		At    fmath.Vec3
		Raise bool
	}
	Shot struct {
		From   engine.Entity `net:"about"`
		To     engine.Player `net:"to"`
		Target engine.Entity
		Number uint64
	}
)

const walkSpeed = 6

func game(app *engine.App) {
	app.Require(physics.Plugin, net.Plugin)
	engine.Component[Hero](app)
	engine.Component[Unit](app)
	engine.Component[Orbit](app)
	engine.Component[Sight](app)
	engine.Resource(app, Match{})
	engine.InputType[Order](app)
	engine.InputType[Dig](app)
	engine.Event[Shot](app)
	app.BindAxis("x", engine.KeyA, engine.KeyD)
	app.BindAxis("z", engine.KeyW, engine.KeyS)
	app.BindButton("jump", engine.KeySpace)
	net.SetInterest(app, onlyInterest{})
	app.AddSystem(engine.FixedUpdate, engine.Each3(walk).Predicted().Before(physics.Step), engine.Run(seat), engine.Run(obey), engine.Each2(orbit))
}

func floor(app *engine.App) {
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
		commands.Spawn(engine.At(v3(0, 3.5, 0)), physics.Box(v3(400, 1, 400)))
		commands.Spawn(engine.At(v3(12, 5, 0)), physics.Box(v3(1, 4, 400)))
	}))
}

// hills gives the game breakable ground, and lets players dig it.
func hills(app *engine.App) {
	app.Require(terrain.Plugin)
	settings, _ := engine.GetResource[terrain.Settings](app)
	settings.MaxRubble, settings.MaxPieces = 0, 4
	app.OnStart(func() error {
		maps, _ := ecs.GetStore[terrain.Terrain](app.World())
		land := terrain.Terrain{Size: v3(64, 16, 64), Ground: terrain.Ground{Height: 3, Bedrock: 1}}
		for i := range 12 {
			land.Edits = append(land.Edits, terrain.Fill(terrain.Box(v3(float32(i%4*14-21), 6, float32(i/4*18-12)), v3(2, 8, 2)), terrain.Rock))
		}
		_, err := maps.Create(land)
		return err
	})
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, commands engine.Sender[terrain.Command]) {
		for _, dig := range engine.Inputs[Dig](t) {
			if dig.Raise {
				commands.Send(terrain.Fill(terrain.Box(dig.At, v3(1.5, 7, 1.5)), terrain.Rock))
			} else {
				commands.Send(terrain.Carve(terrain.Sphere(dig.At, 1.8)))
			}
		}
	}))
}

type onlyInterest struct{}

func (onlyInterest) Rate(world *ecs.World, viewer engine.Player, entities []engine.Entity, relevance []float32) {
	units, _ := ecs.GetStore[Unit](world)
	for i, e := range entities {
		if unit, _ := units.Read(e); unit.Only != 0 && unit.Only != viewer {
			relevance[i] = 0
		}
	}
}

func seat(t *engine.Tick, owners engine.Query[net.Owner], commands *engine.Commands) {
	for player := range engine.Inputs[net.Joined](t) {
		commands.Spawn(Hero{Health: 100, Gold: 7, Plan: 9}, net.Owner{Player: player, Predicted: true},
			engine.At(v3(0, 5, float32(player%40)*1.5-8)), physics.Capsule(0.4, 1.8), physics.Character{})
	}
	for player := range engine.Inputs[net.Left](t) {
		for e, owner := range owners.All() {
			if owner.Player == player {
				commands.Destroy(e)
			}
		}
	}
}

func walk(t *engine.Tick, owner net.Owner, character *physics.Character, at *engine.Transform) {
	keys := t.Player(owner.Player)
	character.Velocity.X, character.Velocity.Z = keys.Axis("x")*walkSpeed, keys.Axis("z")*walkSpeed
	if keys.Pressed("jump") && character.Grounded {
		character.Velocity.Y = 5
	}
	if at.Position.Y < -5 {
		at.Position, character.Velocity = v3(0, 15, 0), fmath.Vec3{}
	}
}

func obey(t *engine.Tick, match *Match, roster net.Roster, heroes engine.Query[*Hero]) {
	for _, order := range engine.Inputs[Order](t) {
		match.Orders, match.Log = match.Orders+1, append(match.Log, order.Number)
		if hero, found := heroes.Get(order.Unit); found {
			hero.Target = order.Target
		}
	}
	for _, seat := range roster.Seats {
		if t.Player(seat.Player).Pressed("jump") {
			match.Jumps++
		}
	}
}

func orbit(t *engine.Tick, o *Orbit, at *engine.Transform) {
	o.Phase += t.Delta
	o.Heading += fmath.Sin(o.Phase*0.9) * 1.2 * t.Delta
	at.Rotation = fmath.QuatAxisAngle(fmath.Up(), o.Heading)
	at.Position = at.Position.Add(at.Forward().Scale(o.Speed * (1 + 0.3*fmath.Sin(o.Phase*1.7)) * t.Delta))
	at.Position.Y = 6 + fmath.Sin(at.Position.X*0.15)*fmath.Cos(at.Position.Z*0.15)
}
