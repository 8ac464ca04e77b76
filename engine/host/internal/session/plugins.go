package session

import (
	"fmt"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/internal/runflags"
)

// Plugin is the parts of one plugin that a host links. Those that it does not are nil.
type Plugin struct {
	Name                     string
	Root, Driver, View, Edit engine.Plugin
	// Launch returns the part that acts on the run's flags.
	Launch func(*Launch) engine.Plugin
	// When names the runs that have the driver: "windowed", "drawing", or all if it is empty.
	When string
	// Dir is the folder of an outside plugin, in a host that cooks assets.
	Dir string
}

func (p Plugin) driver(flags *runflags.Flags) engine.Plugin {
	if p.When == "windowed" && !flags.OpensWindow() || p.When == "drawing" && !flags.Draws() {
		return nil
	}
	return p.Driver
}

// require adds one part of each plugin that the flags do not leave out.
func (g Game) require(app *engine.App, flags *runflags.Flags, part func(Plugin) engine.Plugin) {
	for _, plugin := range g.Plugins {
		if chosen := part(plugin); chosen != nil && !flags.Omits(plugin.Name) {
			app.Require(chosen)
		}
	}
}

// leaveOut checks --without, and adds to it what the project leaves out.
func (g Game) leaveOut(flags *runflags.Flags) error {
	var names []string
	for _, plugin := range g.Plugins {
		names = append(names, plugin.Name)
	}
	for _, name := range flags.Without {
		if !slices.Contains(names, name) && !slices.Contains(g.Without, name) {
			return fmt.Errorf("--without %s: the game has no such plugin; it has %s", name, strings.Join(names, ", "))
		}
	}
	flags.Without = slices.Concat(flags.Without, g.Without)
	return flags.Validate()
}
