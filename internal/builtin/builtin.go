// Package builtin lists the plugins that every game has without asking for them.
// Hosts and the test kit share the list, since a difference would change their hashes.
package builtin

import (
	"slices"

	"rengine/engine"
	"rengine/engine/scene"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/plugins/window"
)

// optional are those that --without may name. They are data alone, so a server has them too,
// and loads the same scenes.
var optional = []struct {
	name   string
	plugin engine.Plugin
}{
	{"window", window.Plugin},
	{"render", render.Plugin},
	{"physics", physics.Plugin},
}

// Names returns the plugins that a game may do without.
func Names() []string {
	var names []string
	for _, entry := range optional {
		names = append(names, entry.name)
	}
	return names
}

// Require adds them all to an app, except for those named in without.
func Require(app *engine.App, without ...string) {
	app.Require(scene.Plugin)
	for _, entry := range optional {
		if !slices.Contains(without, entry.name) {
			app.Require(entry.plugin)
		}
	}
}
