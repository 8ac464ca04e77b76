package engine_test

import (
	"fmt"
	"log"

	"rengine/engine"
	"rengine/engine/fmath"
)

type Rocket struct {
	Speed float32 `rengine:"default=6,min=0"` // metres a second
}

func climb(t *engine.Tick, rocket Rocket, transform *engine.Transform) { // reads Rocket, writes Transform
	transform.Position.Y += rocket.Speed * t.Delta
}

func launch(_ *engine.Tick, commands *engine.Commands) {
	commands.Spawn(Rocket{Speed: 30}, engine.At(fmath.V3(0, 1, 0)))
}

func report(f *engine.Frame, rockets engine.Query[engine.Transform]) {
	for entity, transform := range rockets.All() {
		fmt.Printf("tick %d: rocket %v is %.0f m up\n", f.Tick, entity, transform.Position.Y)
	}
}

func Example() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(func(app *engine.App) {
		engine.Component[Rocket](app)
		app.AddSystem(engine.Startup, engine.Run(launch))
		app.AddSystem(engine.FixedUpdate, engine.Each2(climb))
		app.AddSystem(engine.Update, engine.Run(report))
	})
	if err := app.Start(); err != nil {
		log.Fatal(err)
	}
	if err := app.Advance(4 * engine.TickDuration); err != nil {
		log.Fatal(err)
	}
	// Output: tick 4: rocket 1 is 3 m up
}

func ExampleApp_Restore() {
	type Clock struct{ Ticks int }
	app := engine.New(engine.Config{})
	defer app.Close()
	engine.Resource(app, Clock{})
	app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, clock *Clock) { clock.Ticks++ }))
	_ = app.Start()

	snapshot := app.Snapshot()
	_ = app.Step()
	first := app.Hash()
	_ = app.Restore(snapshot)
	_ = app.Step()
	fmt.Println(app.Hash() == first)
	// Output: true
}
