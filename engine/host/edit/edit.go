// Package edit is the main program of the editor's host. No other host links it.
package edit

import (
	"errors"
	"os"

	"rengine/engine"
	"rengine/engine/gpu"
	"rengine/engine/host/develop"
	"rengine/engine/host/internal/session"
	"rengine/internal/cook"
	"rengine/internal/editor/desktop"
	"rengine/internal/editor/workbench"
	"rengine/internal/project"
)

// Main opens the editor as the rengine command asks, and exits. Its arguments are the project's
// folder, and the rengine executable.
func Main(h develop.Host) { session.Exit("rengine", run(h, os.Args[1:])) }

func run(h develop.Host, args []string) error {
	if len(args) != 2 {
		return errors.New("this program is run by the rengine command; use `rengine edit`")
	}
	p, err := project.Open(args[0])
	if err == nil {
		err = os.Chdir(p.Dir) // so that messages name files by their paths in the project
	}
	if err != nil {
		return err
	}
	sources := []string{p.Work("sdk", "engine"), p.Work("sdk", "plugins"), p.Work("sdk", "stdlib")}
	for _, plugin := range h.Plugins {
		if plugin.Dir != "" {
			sources = append(sources, plugin.Dir)
		}
	}
	return desktop.Run(p.Name, func(device *gpu.Device) workbench.Host {
		return workbench.Host{
			Dir: p.Dir, Command: args[1], Sources: sources,
			Compose: func(setup workbench.Setup) (*engine.App, *cook.Folder, error) {
				return h.Embed(p.Dir, develop.Embedding{Authoring: setup.Authoring, Scene: setup.Scene, Log: setup.Log, Device: gpu.Share(device)})
			},
		}
	})
}
