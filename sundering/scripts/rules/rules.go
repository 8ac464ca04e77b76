// Package rules is Sundering's simulation: the lobby, the armies, levels and the score. It draws nothing,
// and knows of bots only that a hero with no net.Owner wants one.
package rules

import (
	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
)

// The words in gameplay.Unit.Kind.
const (
	HeroUnit  = "hero"
	CreepUnit = "creep"
	TowerUnit = "tower"
	CoreUnit  = "core"
)

// Fielded marks what belongs to one match, and goes when the next is arranged.
type Fielded struct{}

// Plugin adds the rules.
func Plugin(app *engine.App) {
	app.Require(gameplay.Plugin)
	engine.Component[arena.Layout](app)
	engine.Component[Fielded](app)
	app.AddSystem(engine.Startup, engine.Run(tune))
	heroes.Plugin(app)
	addLobby(app)
	addHeroes(app)
	addCreeps(app)
	addStructures(app)
	addDigging(app)
	addRoofs(app)
	addScore(app)
}

// walker is shared by heroes and creeps, so that one walkable ground serves all.
func walker() nav.Profile {
	return nav.Profile{Radius: 0.5, Height: 2.4, Step: 0.8, Slope: 0.9, Drop: 3.5}
}

func tune(_ *engine.Tick, rules *gameplay.Settings, ground *terrain.Settings, paths *nav.Settings) {
	rules.ImpactDamage, rules.KillHeight = 22, -5
	rules.GroundStock, rules.GroundYield = heroes.Mass, make([]float32, terrain.Crystal+1)
	rules.GroundYield[terrain.Crystal] = crystalYield
	// Rubble hurts nobody and is dear for a server, so dust stands in for it.
	ground.MaxPieces, ground.MaxRubble, ground.PieceSize, ground.Lifetime = 24, 0, 3, 4
	paths.Profiles = []nav.Profile{walker()}
}

// every reports whether work that is done once in some ticks is due.
func every(t *engine.Tick, ticks uint64) bool { return t.Number%ticks == 0 }

func isPlaying(match gameplay.Match) bool { return match.Phase == gameplay.Playing }
