package physics_test

import (
	"fmt"
	"log"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

func pour(_ *engine.Tick, commands *engine.Commands) {
	commands.Spawn(physics.Box(fmath.V3(20, 1, 20)))
	commands.Spawn(physics.GPUCondition{}.Below(-10))
	for i := range 30 {
		commands.Spawn(engine.At(fmath.V3(float32(i)+0.5, 3, 0)), physics.Sphere(0.2), physics.Body{Class: physics.GPU})
	}
}

func sweep(_ *engine.Tick, commands *engine.Commands, events engine.Events[physics.GPUEvent]) {
	for _, event := range events.All() {
		commands.Destroy(event.Entity)
	}
}

// Ten pebbles land on a platform. Those that miss it are removed.
func ExampleGPUCondition() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(physics.Plugin, func(app *engine.App) {
		app.AddSystem(engine.Startup, engine.Run(pour))
		app.AddSystem(engine.FixedUpdate, engine.Run(sweep))
	})
	err := app.Start()
	for err == nil && app.Tick() < 120 {
		err = app.Step()
	}
	if err != nil {
		log.Print(err)
	}
	stats, _ := engine.GetResource[physics.GPUStats](app)
	fmt.Println(stats.Bodies, "bodies,", stats.Awake, "awake")
	// Output: 10 bodies, 0 awake
}
