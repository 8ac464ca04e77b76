// Package chronicle keeps the story of a match: when the ground moved, and when towers fell. It is simulation,
// so that a player who joined late is told all of it. No rule reads it.
package chronicle

import (
	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"

	"sundering/scripts/rules"
)

// SpanTicks is the length of each span of a Chronicle.
const SpanTicks = 10 * engine.TickRate

// Chronicle is the resource that holds the story. It starts again with each match.
type Chronicle struct {
	// Tonnes is the ground that was carved, raised or brought down in each span that has ended.
	Tonnes []float32 `net:"all,step=1"`
	Losses []Loss    `net:"all"`
	// Kilograms is the same for the span that is under way.
	Kilograms int64
}

// Loss is the fall of a team's tower or Core, after some ticks of play.
type Loss struct {
	Ticks uint64
	Team  gameplay.Team
}

// Plugin adds the Chronicle.
func Plugin(app *engine.App) {
	engine.Resource(app, Chronicle{})
	app.AddSystem(engine.FixedUpdate, engine.Run(write))
}

func write(_ *engine.Tick, c *Chronicle, match gameplay.Match, work engine.Events[terrain.Applied], falls engine.Events[terrain.Detached], deaths engine.Events[rules.Felled]) {
	if match.Ticks == 0 {
		*c = Chronicle{}
		return
	}
	for _, applied := range work.All() {
		if applied.Command.Kind != terrain.FractureCommand { // which is counted as it comes loose
			c.Kilograms += applied.Mass
		}
	}
	for _, fall := range falls.All() {
		c.Kilograms += fall.Mass
	}
	for _, death := range deaths.All() {
		if death.Victim.Kind != rules.HeroUnit {
			c.Losses = append(c.Losses, Loss{match.Ticks, death.Victim.Team})
		}
	}
	if match.Ticks/SpanTicks > uint64(len(c.Tonnes)) {
		c.Tonnes, c.Kilograms = append(c.Tonnes, float32(c.Kilograms)/1000), 0
	}
}
