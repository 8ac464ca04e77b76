// Package builtin is the table of the plugins that every game has without asking for them.
// Hosts are generated from it, and the test kit reads it, since a difference would change their
// hashes. No host links the table, so a plugin that a project leaves out is not in its release.
package builtin

import (
	"rengine/engine"
	"rengine/plugins/audio"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/plugins/ui"
	"rengine/plugins/window"
)

// Table lists the built-in plugins in the order in which they are added. To add one, add a line.
var Table = []Row{
	{Name: "window", Root: window.Plugin, Driver: "rengine/engine/host/client.Window", When: Windowed},
	{Name: "render", Root: render.Plugin, Driver: "rengine/engine/host/client.Render", When: Drawing, Edit: "rengine/plugins/render/edit.Plugin"},
	{Name: "physics", Root: physics.Plugin, Driver: "rengine/plugins/physics/gpu.Plugin", When: Drawing},
	{Name: "terrain", Root: terrain.Plugin, View: "rengine/plugins/terrain/view.Plugin", Edit: "rengine/plugins/terrain/edit.Plugin"},
	{Name: "nav", Root: nav.Plugin},
	{Name: "audio", Root: audio.Plugin, Driver: "rengine/plugins/audio/device.Plugin", When: Windowed, View: "rengine/plugins/audio/view.Plugin", Edit: "rengine/plugins/audio/edit.Plugin"},
	{Name: "ui", Root: ui.Plugin},
	{Name: "net", Driver: "rengine/plugins/net/quic.Plugin", Launch: "rengine/engine/host/network.Launch", OnImport: true},
}

// Row says which parts a plugin has, and which hosts link them. Outside plugins get rows too.
// A part is a func(*engine.App), named as "import/path.Func"; an empty one is absent.
type Row struct {
	// Name is that of the root package, which for a built-in plugin is rengine/plugins/NAME.
	Name string
	// Root is that package's Plugin. It is data alone, so a server has it too, and loads the same scenes.
	Root engine.Plugin
	// Driver reaches a device or the network. It is added after all roots, in the runs that When names.
	Driver string
	When   When
	// OnImport keeps a heavy plugin out of games in which no script or plugin imports the root.
	// Its Root is nil, since those that import it also require it.
	OnImport bool
	// Launch acts on the run's flags. Its type is that of session.Plugin's.
	Launch string
	// View shows the plugin's state. It is added after all drivers, in runs that draw.
	View string
	// Edit extends the editor, and no other host links it.
	Edit string
}

// When names the runs that have a driver.
type When string

const (
	Always   When = ""         // servers too, so the driver is free of cgo
	Drawing  When = "drawing"  // in a window, or for a screenshot
	Windowed When = "windowed" // only in a window
)

// Names returns the name of each row.
func Names() []string {
	var names []string
	for _, row := range Table {
		names = append(names, row.Name)
	}
	return names
}
