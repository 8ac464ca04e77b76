package nav_test

import (
	"fmt"
	"log"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// run starts a game from some systems, and steps it.
func run(ticks int, setUp engine.System, systems ...engine.System) {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(nav.Plugin)
	app.AddSystem(engine.Startup, setUp)
	app.AddSystem(engine.FixedUpdate, systems...)
	err := app.Start()
	for tick := 0; tick < ticks && err == nil; tick++ {
		err = app.Step()
	}
	if err != nil {
		log.Fatal(err)
	}
}

// An agent finds its goal walled off, walks to the wall, and digs through.
func Example() {
	setUp := func(_ *engine.Tick, commands *engine.Commands) {
		wall := terrain.Fill(terrain.Box(fmath.V3(0, 5, 0), fmath.V3(2, 4, 32)), terrain.Soil)
		commands.Spawn(terrain.Terrain{Size: fmath.V3(32, 16, 32), Ground: terrain.Ground{Height: 4, Bedrock: 4}, Edits: []terrain.Command{wall}})
		commands.Spawn(engine.At(fmath.V3(-10, 4, 0)), nav.Agent{Goal: fmath.V3(10, 4, 0), Going: true})
	}
	dig := func(t *engine.Tick, agent nav.Agent, place engine.Transform, ground engine.Sender[terrain.Command]) {
		if agent.Status == nav.Unreachable && agent.Remaining < 0.5 && t.Number%30 == 0 {
			ground.Send(terrain.Carve(terrain.Sphere(place.Position.MoveToward(agent.Goal, 2).Add(fmath.Up()), 3)))
		}
	}
	tell := func(_ *engine.Tick, changes engine.Events[nav.StatusChanged]) {
		for _, change := range changes.All() {
			fmt.Println(change.To)
		}
	}
	run(10*engine.TickRate, engine.Run(setUp), engine.Each3(dig), engine.Run(tell))
	// Output:
	// Unreachable
	// Moving
	// Arrived
}

func ExampleMap() {
	giant := nav.Profile{Radius: 1.5, Height: 5}
	setUp := func(_ *engine.Tick, commands *engine.Commands, settings *nav.Settings) {
		settings.Profiles = []nav.Profile{{}, giant}
		commands.Spawn(engine.At(fmath.V3(0, -0.5, 0)), physics.Box(fmath.V3(40, 1, 40)))
		commands.Spawn(engine.At(fmath.V3(0, 4, 0)), physics.Box(fmath.V3(2, 1, 40))) // a beam
	}
	ask := func(_ *engine.Tick, ground nav.Map) {
		from, goal := fmath.V3(-10, 0, 0), fmath.V3(10, 0, 0)
		for _, profile := range []nav.Profile{{}, giant} {
			path := ground.Path(profile, from, goal)
			fmt.Printf("%v after %.0f m\n", path.Reached, path.Length)
		}
		direction, cost, _ := ground.Flow(nav.Profile{}, goal).At(from)
		fmt.Println(direction.X, cost)
	}
	run(1, engine.Run(setUp), engine.Run(ask))
	// Output:
	// true after 20 m
	// false after 7 m
	// 1 20
}
