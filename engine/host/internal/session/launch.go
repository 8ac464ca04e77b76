package session

import (
	"errors"
	"log/slog"

	"rengine/engine"
	"rengine/internal/runflags"
)

// Launch is a run before its app is made, as the part of a plugin that acts on flags sees it.
type Launch struct {
	Flags runflags.Flags
	// Content returns a digest of the game's scenes and assets.
	Content func() (string, error)
	// Command is the arguments that come before the flags, for this program to run the game again.
	Command []string
	// Log is the app's, and may be replaced.
	Log *slog.Logger
}

// launch asks each plugin what the flags mean to it, and returns the plugins that act on them.
func (g Game) launch(flags *runflags.Flags, config *engine.Config) (plugins []engine.Plugin, err error) {
	run := Launch{Flags: *flags, Command: g.Command, Log: config.Log, Content: func() (string, error) {
		identity, err := g.Identity()
		return identity.Content, err
	}}
	for _, plugin := range g.Plugins {
		if plugin.Launch != nil && !flags.Omits(plugin.Name) {
			plugins = append(plugins, plugin.Launch(&run))
		}
	}
	if config.Log = run.Log; flags.Networked() && len(plugins) == 0 {
		return nil, errors.New("the game cannot host or join, since its scripts do not import rengine/plugins/net")
	}
	return plugins, nil
}
