// Package game is a small battle on the public API, which the plugin's tests run compiled and interpreted.
package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/net"
	"rengine/plugins/terrain"
)

const level = 4

// Waves is the resource that says how many creeps leave each side at a time.
type Waves struct{ Size int }

// Mind marks a hero that a bot plays.
type Mind struct{ Casts int }

// Plugin sets up the battle.
func Plugin(app *engine.App) {
	gameplay.Define(app, abilities()...)
	engine.Component[Mind](app)
	engine.Resource(app, Waves{Size: 4})
	app.AddSystem(engine.Startup, engine.Run(setUp).Before(terrain.Load))
	app.AddSystem(engine.FixedUpdate, engine.Run(sendWaves), engine.Run(seat), gameplay.Bots(15, think))
}

func abilities() []gameplay.Ability {
	crater := gameplay.Circle(gameplay.AtAim, 3)
	return []gameplay.Ability{
		{Name: "strike", Aim: gameplay.AimEnemy, Range: 2, CastTime: 0.2, Cooldown: 0.6, Effects: []gameplay.Effect{gameplay.Hurt(12)}},
		{Name: "blast", Range: 10, CastTime: 0.4, Cooldown: 3, Effects: []gameplay.Effect{
			gameplay.Hurt(30).In(crater),
			gameplay.Impulse(gameplay.Push{Outward: 5, Up: 4}).In(crater).On(gameplay.Everything),
			gameplay.Reshape(terrain.Carve(terrain.Sphere(fmath.V3(0, 1.2, 0), 2))),
		}},
		{Name: "boulder", Range: 10, Cooldown: 5, Effects: []gameplay.Effect{
			gameplay.Reshape(terrain.Fill(terrain.Sphere(fmath.V3(0, 12, 0), 1.2), terrain.Rock)),
			gameplay.Afflict(gameplay.Status{Name: "mired", Seconds: 2, Slow: 0.6, Damage: 4}).In(crater),
		}},
		{Name: "vortex", Range: 10, Cooldown: 6, Effects: []gameplay.Effect{
			gameplay.Force(gameplay.Push{Outward: -20, Around: 15}, 2).In(gameplay.Circle(gameplay.AtAim, 5)).On(gameplay.Everything),
		}},
	}
}

func base(team gameplay.Team) fmath.Vec3 { return fmath.V3(float32(int(team)*52-78), level, 0) }

func setUp(_ *engine.Tick, settings *gameplay.Settings, commands *engine.Commands) {
	settings.GroundStock = "mass"
	commands.Spawn(terrain.Terrain{
		Size: fmath.V3(64, 24, 64), Ground: terrain.Ground{Height: level, Bedrock: 1},
		Edits: []terrain.Command{terrain.Fill(terrain.Box(fmath.V3(0, level+2, 8), fmath.V3(12, 4, 2)), terrain.Rock)},
	})
	for team := gameplay.Team(1); team <= 2; team++ {
		commands.Spawn(gameplay.Stocks{Team: team, All: []gameplay.Stock{{Name: "mass", Amount: 100, Rate: 5}}}, net.Replicated{})
		commands.Spawn(engine.At(base(team)), gameplay.Unit{Team: team, Kind: "core", Radius: 1.5, Sight: 12, Landmark: true},
			gameplay.Health{Max: 50000}, gameplay.Objective{}, net.Replicated{})
		home := base(team).Add(fmath.V3(0, 0, 4))
		commands.Spawn(engine.At(home), gameplay.Unit{Team: team, Kind: "hero", Speed: 5, Sight: 16}, gameplay.Health{Max: 300}, nav.Agent{},
			gameplay.Respawn{Home: home, Seconds: 2}, gameplay.Knowing("strike", "blast", "boulder", "vortex"), gameplay.Orders{Alert: 8}, Mind{}, net.Replicated{})
	}
	commands.Spawn(engine.At(fmath.V3(30, level, -30)), gameplay.Unit{Team: 2, Kind: "lurker"}, net.Replicated{})
}

func sendWaves(t *engine.Tick, waves Waves, commands *engine.Commands) {
	if t.Number%(5*engine.TickRate) != 1 {
		return
	}
	for team := gameplay.Team(1); team <= 2; team++ {
		for i := range waves.Size {
			at := base(team).Scale(0.8).Add(fmath.V3(float32(i/5), 0, float32(i%5-2)))
			at.Y = level
			commands.Spawn(engine.At(at), gameplay.Unit{Team: team, Kind: "creep", Speed: 3.5, Sight: 10}, gameplay.Health{Max: 60, Linger: 1}, nav.Agent{},
				gameplay.Knowing("strike"), gameplay.Orders{Current: gameplay.Advance(base(3 - team)), Alert: 6}, net.Replicated{})
		}
	}
}

// seat gives a player a unit on the first team, which stays at home.
func seat(t *engine.Tick, commands *engine.Commands) {
	for player := range engine.Inputs[net.Joined](t) {
		commands.Spawn(engine.At(base(1).Add(fmath.V3(0, 0, -4))), gameplay.Unit{Team: 1}, net.Owner{Player: player})
	}
}

func think(t *engine.Tick, mind *Mind, view gameplay.View) gameplay.Order {
	slot := uint8(1 + t.Random("slot").IntN(3))
	if ability, ready := view.Ready(slot); ready {
		if enemy, found := view.NearestEnemy(ability.Range); found {
			mind.Casts++
			return gameplay.CastAt(slot, enemy.Position)
		}
	}
	if view.Order.Kind == gameplay.NoOrder && view.Self.Telegraph.Radius == 0 {
		return gameplay.Advance(base(3 - view.Self.Team))
	}
	return gameplay.Order{}
}
