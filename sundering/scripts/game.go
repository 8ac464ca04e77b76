// Package game is Sundering, a team battle on ground that breaks and stays broken.
package game

import (
	"rengine/engine"

	"sundering/scripts/bots"
	"sundering/scripts/chronicle"
	"sundering/scripts/rules"
	"sundering/scripts/view"
)

// Plugin tells the engine about the game.
func Plugin(app *engine.App) {
	rules.Plugin(app)
	bots.Plugin(app)
	chronicle.Plugin(app)
	view.Plugin(app)
}
