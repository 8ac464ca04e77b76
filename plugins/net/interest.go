package net

import (
	"rengine/engine"
	"rengine/engine/ecs"
)

// Interest decides what each client sees. Nothing of an entity that is hidden from a client is sent to it:
// no ID, no event about it, and references to it arrive as zero. With no Interest, everybody sees everything.
type Interest interface {
	// Rate is called on the server for each client, before each snapshot, outside systems. Relevance has a 1 for each of the
	// replicated entities. Set it to 0 to hide that one, or to another number to scale its Priority. The viewer is zero
	// for a spectator. Players always see what they own. Rate only reads the world, and keeps neither slice.
	Rate(world *ecs.World, viewer engine.Player, entities []engine.Entity, relevance []float32)
}

// SetInterest installs the game's Interest. Call it in a plugin, after requiring this one.
func SetInterest(app *engine.App, interest Interest) {
	if p := peerOf(app); p != nil {
		p.nextInterest = interest
	}
}
