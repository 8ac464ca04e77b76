// Package move is the benchmarks' game: 10,000 things that move.
package move

import "rengine/engine"

type Position struct{ X, Y, Z float32 }
type Velocity struct{ X, Y, Z float32 }

func Plugin(app *engine.App) {
	engine.Component[Position](app)
	engine.Component[Velocity](app)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
		for range 10000 {
			commands.Spawn(Position{}, Velocity{1, 2, 3})
		}
	}))
	app.AddSystem(engine.FixedUpdate, engine.Each2(func(t *engine.Tick, p *Position, v Velocity) {
		p.X += v.X * t.Delta
		p.Y += v.Y * t.Delta
		p.Z += v.Z * t.Delta
	}))
}
