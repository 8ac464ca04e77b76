package engine

import (
	"rengine/internal/storage"
	"rengine/internal/system"
)

// Authoring reports whether the app is the editor's stage, where scenes are shown and not played.
func (a *App) Authoring() bool { return a.config.Authoring }

// WhileAuthoring makes a system run on the editor's stage too, as one must that turns a component
// into something to look at. Unasked, only the presentation systems of the host's own plugins run
// there: no simulation, no hook or system of the scripts, and no system of a plugin that they add.
// What it writes is never saved.
func (s System) WhileAuthoring() System {
	return s.with(func(d *system.Definition) { d.Authoring = true })
}

func runsWhileAuthoring(p *builtPlugin, stage Stage, d *system.Definition) bool {
	return d.Authoring || stage.side() == storage.Presentation && !followsScript(p)
}
