package effects_test

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
)

// Blast is an event of the simulation.
type Blast struct{ At fmath.Vec3 }

// The simulation says what happened, and a presentation system shows it.
func Example() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(render.Plugin)
	engine.Event[Blast](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, blasts engine.Sender[Blast]) {
		blasts.Send(Blast{fmath.V3(4, 0, 2)})
	}))
	app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, blasts engine.Events[Blast], fx *effects.Queue) {
		for _, blast := range blasts.All() {
			fx.Burst(effects.Dust(2, fmath.Hex(0xcdbb9c)), blast.At, fmath.Up())
			fx.Stamp(effects.Burn(2), engine.At(blast.At), 30)
			fx.ShakeAt(0.7, blast.At, 50)
			fmt.Println("a blast at", blast.At.X, blast.At.Z)
		}
	}))
	fmt.Println(app.Start(), app.Advance(engine.TickDuration))
	// Output:
	// a blast at 4 2
	// <nil> <nil>
}
