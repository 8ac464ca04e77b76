package physics_test

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

func drop(_ *engine.Tick, commands *engine.Commands) {
	commands.Spawn(physics.Box(fmath.V3(20, 1, 20)), engine.At(fmath.V3(0, -0.5, 0))) // no Body, so static

	ball := physics.Sphere(0.5)
	ball.Restitution, ball.Events = 0.2, true
	commands.Spawn(ball, physics.Body{}, engine.At(fmath.V3(0, 5, 0)))
}

func listen(_ *engine.Tick, contacts engine.Events[physics.ContactBegan], space physics.Space) {
	for _, contact := range contacts.All() {
		if hit, found := space.Raycast(fmath.V3(0, 10, 0), fmath.V3(0, -1, 0), 100, physics.Filter{}); found && contact.Speed > 2 {
			fmt.Printf("thud at %.0f m/s, %.0f m below\n", contact.Speed, hit.Distance)
		}
	}
}

func Example() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(physics.Plugin)
	app.AddSystem(engine.Startup, engine.Run(drop))
	app.AddSystem(engine.FixedUpdate, engine.Run(listen))
	err := app.Start()
	for err == nil && app.Tick() < 2*engine.TickRate {
		err = app.Step()
	}
	fmt.Println(err)
	// Output:
	// thud at 9 m/s, 9 m below
	// <nil>
}
