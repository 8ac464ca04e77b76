// Package develop is the main program of the hosts that work on a project's
// folder. They cook its assets as they change, and do for the rengine command
// the jobs that need the game's own code.
package develop

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/host"
	"rengine/engine/host/internal/session"
	"rengine/engine/replay"
	"rengine/internal/cook"
	"rengine/internal/glsl"
	"rengine/internal/importer"
	"rengine/internal/project"
	"rengine/internal/runflags"
	"rengine/internal/scenecook"
	"rengine/plugins/window"
)

// Interpreter returns the plugin that loads the scripts of the project in dir
// and, with watch, reloads them.
type Interpreter func(dir string, watch bool) engine.Plugin

// Host is what a development host links.
type Host struct {
	Engine      string // identifies the engine's source
	Plugins     []host.Plugin
	Display     host.Display
	Scripts     engine.Plugin // compiled scripts, or
	Interpreter Interpreter

	log *slog.Logger // nil for the terminal
}

// Main does the job that the rengine command names, and exits:
//
//	run DIR RUNFLAGS...
//	carry DIR WORLD SAVED RUNFLAGS...   run, as one of the games of `run --native`
//	verify DIR REPLAY
//	view DIR REPLAY TICK RUNFLAGS...
//	cook DIR [PACK UNUSED]              check, or write the pack; standard input names more assets
//	try DIR                             only put the plugins and the scripts together
//	preview MODEL PICTURE
//	describe FILE true|false            as JSON or not
//	probe
func Main(h Host) { session.Exit("rengine", h.do(os.Args[1:])) }

func (h Host) do(args []string) error {
	is := func(job string, count int) bool { return len(args) > count && args[0] == job }
	switch {
	case is("run", 1):
		return h.run(args[1], args[2:], nil)
	case is("carry", 3):
		return h.run(args[1], args[4:], func(app *engine.App) error { return carry(app, args[2], args[3]) })
	case is("verify", 2):
		return h.verify(args[1], args[2])
	case is("view", 3):
		return h.view(args[1], args[2], args[3], args[4:])
	case is("cook", 1):
		return h.cook(args[1], args[2:])
	case is("try", 1):
		return h.try(args[1])
	case is("preview", 2):
		return h.preview(args[1], args[2])
	case is("describe", 2):
		info, err := importer.Describe(args[1])
		if err != nil {
			return err
		}
		return info.Print(os.Stdout, args[2] == "true")
	case is("probe", 0):
		device, err := h.Display.Device()
		fmt.Println(device)
		return err
	}
	return errors.New("this program is run by the rengine command; use `rengine run`")
}

// workspace is a project opened for one job.
type workspace struct {
	session.Game
	project *project.Project
	folder  *cook.Folder
	options scenecook.Options
}

func (h Host) open(dir string, watch bool, options scenecook.Options) (workspace, error) {
	p, err := project.Open(dir)
	if err != nil {
		return workspace{}, err
	}
	options.Absent = slices.Concat(options.Absent, p.Absent())
	folder, err := cook.Open(p.Dir, cmp.Or(h.log, session.Log), append(importer.Cookers(), glsl.Cooker(), glsl.ComputeCooker())...)
	if err == nil {
		err = folder.Mount(h.pluginDirs()...)
	}
	if err == nil && watch {
		err = folder.Watch()
	}
	if err != nil {
		return workspace{}, err
	}
	game := session.Game{
		Name: p.Name, Plugins: h.Plugins, Without: p.Without, Input: p.Input,
		Window: window.Settings{Title: p.Title(), Width: int32(p.Window.Width), Height: int32(p.Window.Height)},
		Scene:  p.Scene, Display: h.Display,
		Assets: func(app *engine.App) {
			app.Require(scenecook.SettingsPlugin(p.SettingsText(), folder, options), asset.Plugin(folder), scenecook.Plugin(folder, options))
			app.OnShutdown(folder.Close)
		},
		Scripts: func(app *engine.App) { app.AddScript(h.Scripts) },
		Identity: func() (identity replay.Identity, err error) {
			identity.Code, identity.Content, err = p.Fingerprints(h.Engine)
			return identity, err
		},
	}
	// The checks run systems one at a time. That costs interpreted systems
	// nothing, and would defeat the purpose of compiling them.
	if h.Interpreter != nil {
		game.Scripts, game.Checked = h.Interpreter(project.Shown(p.Dir), watch), true
	}
	return workspace{game, p, folder, options}, nil
}

func (h Host) pluginDirs() (dirs []string) {
	for _, plugin := range h.Plugins {
		if plugin.Dir != "" {
			dirs = append(dirs, plugin.Dir)
		}
	}
	return dirs
}

func (h Host) run(dir string, args []string, started func(*engine.App) error) error {
	flags, err := runflags.Parse(args)
	if err != nil {
		return err
	}
	w, err := h.open(dir, flags.Ticks == nil, scenecook.Options{Absent: flags.Without})
	if err != nil {
		return err
	}
	w.Started, w.Command = started, []string{"run", dir}
	if err := w.Run(flags); err != nil {
		// Compiled code knows its files by module and version.
		built := regexp.MustCompile(regexp.QuoteMeta(w.project.ModulePath()) + `@v\d+\.0\.0`)
		return errors.New(built.ReplaceAllLiteralString(err.Error(), project.Shown(w.project.Dir)))
	}
	return nil
}

func (h Host) preview(model, picture string) error {
	if err := session.CheckPicture(picture); err != nil {
		return err
	}
	folder, name, err := cook.OpenFile(model, session.Log, importer.Cookers()...)
	if err != nil {
		return err
	}
	defer folder.Close()
	image, err := h.Display.Preview(folder, asset.Named[asset.Model](name))
	if err != nil {
		return err
	}
	return session.SavePicture(picture, image)
}
