// Package game holds the game's scripts. Save one while the game runs, and the game changes.
package game

import "rengine/engine"

// Plugin registers the game's components, resources, actions and systems.
func Plugin(app *engine.App) {
}
