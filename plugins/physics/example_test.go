package physics_test

import (
	"errors"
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

// Step announces the floor, and the system then reads the level where it changed.
func ExampleSpace_StaticShapes() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(physics.Plugin)
	app.AddSystem(engine.Startup, engine.Run(drop))
	app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, changes engine.Events[physics.StaticChanged], space physics.Space) {
		for _, change := range changes.All() {
			space.StaticShapes(change.Bounds, 0, func(shape physics.StaticShape) {
				fmt.Println(len(shape.Triangles), "triangles, up to a height of", change.Bounds.Max.Y)
			})
		}
	}))
	fmt.Println(errors.Join(app.Start(), app.Step(), app.Step()))
	// Output:
	// 12 triangles, up to a height of 0
	// <nil>
}

func ExampleSpace_Predict() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(physics.Plugin)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
		commands.Spawn(physics.Box(fmath.V3(20, 1, 20)), engine.At(fmath.V3(0, -0.5, 0)))
		commands.Spawn(physics.Capsule(0.4, 2), physics.Character{Velocity: fmath.V3(3, 0, 0)}, engine.At(fmath.V3(0, 1, 0)))
	}))
	app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, space physics.Space, characters engine.Query[physics.Character]) {
		for entity, character := range characters.All() {
			position := fmath.V3(0, 1, 0)
			for range engine.TickRate {
				space.Predict(entity, &character, &position)
			}
			fmt.Printf("in a second it would walk %.1f m\n", position.X)
		}
	}))
	fmt.Println(errors.Join(app.Start(), app.Step()))
	// Output:
	// in a second it would walk 3.0 m
	// <nil>
}
