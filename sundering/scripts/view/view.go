// Package view is all that a player of Sundering sees and hears. It is presentation: it reads whatever part
// of the world this machine has, and reaches the match only by submitting input.
package view

import (
	"rengine/engine"
	"rengine/plugins/audio"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/plugins/window"
	"rengine/stdlib/menu"
	"rengine/stdlib/settings"
	"rengine/stdlib/viewer"
)

// Plugin adds the view. It needs the rules and the chronicle.
func Plugin(app *engine.App) {
	app.Require(gameplay.Plugin, render.Plugin, window.Plugin, audio.Plugin, ui.Plugin, settings.Plugin, menu.Plugin, viewer.Plugin)
	addLooks(app)
	addSeat(app)

	addCamera(app)
	addControl(app)
	addScenery(app)
	addFigures(app)
	addSpells(app)
	addImpacts(app)
	addMarks(app)
	addSound(app)

	addTags(app)
	addScore(app)
	addAbilities(app)
	addMinimap(app)
	addFeed(app)
	addHints(app)
	addWatching(app)

	addTitle(app)
	addChoice(app)
	addResult(app)
}

// during adds systems that run in each frame in which something holds of the Seat.
func during(app *engine.App, holds func(Seat) bool, systems ...engine.System) {
	for _, system := range systems {
		app.AddSystem(engine.Update, system.If(engine.When(holds)))
	}
}
