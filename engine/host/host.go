// Package host is the main program of a released game. It and its subpackages
// compose the engine's plugins into hosts; they are public because the mains
// that rengine generates import them, and games have no need to.
//
// The package is free of cgo, and links no interpreter, importer or JSON scene
// code. Without a Display it is a server.
package host

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/host/internal/session"
	"rengine/engine/replay"
	"rengine/engine/userdir"
	"rengine/internal/assetid"
	"rengine/internal/pack"
	"rengine/internal/runflags"
	"rengine/internal/setting"
	"rengine/plugins/window"
)

// Display is what a host asks of the renderer. Package client has the one there is.
type Display = session.Display

// Plugin is the parts of one plugin that a host links.
type Plugin = session.Plugin

// Release is a game with compiled scripts and cooked data.
type Release struct {
	Name, Version string
	Notices       string // the licences of others' work in it
	Window        window.Settings
	Input         map[string][]string // the project's bindings
	Plugins       []Plugin
	Without       []string // the plugins that the project leaves out
	Scene         string   // loaded at the start; none if empty
	Pack          []byte   // the cooked scenes and assets
	Scripts       engine.Plugin
	Display       Display // nil in a server
	Identity      replay.Identity
}

// Main runs a game as its command line says, and exits.
func Main(release Release) {
	heard := findConsole()
	name, args := filepath.Base(os.Args[0]), os.Args[1:]
	switch {
	case slices.Contains(args, "--version"):
		fmt.Println(release.title())
		os.Exit(0)
	case slices.Contains(args, "--licenses"):
		fmt.Print(release.Notices)
		os.Exit(0)
	}
	flags, err := runflags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Printf("Usage: %s [flags]\n\n", name)
		runflags.Help(os.Stdout)
		fmt.Println("\n--version prints the game's version, and --licenses the notices of others' work in it.")
		os.Exit(0)
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\nSee `%[1]s --help`.\n", name, err)
		os.Exit(2)
	}
	log := openCrashLog(userdir.For(release.Name).Logs)
	err = release.run(flags)
	logged := log.end(release.title(), err)
	if err != nil && !heard && !flags.Headless && release.Display != nil {
		alert(release.Name, explain(err, logged))
	}
	session.Exit(name, err)
}

func (r Release) title() string {
	return strings.TrimSpace(r.Name+" "+r.Version) + " for " + runtime.GOOS + "/" + runtime.GOARCH
}

// explain words a failure for a player who has no terminal.
func explain(err error, log string) string {
	cause, _, _ := strings.Cut(err.Error(), "\n")
	if log == "" {
		return "The game has stopped: " + cause
	}
	return "The game has stopped: " + cause + "\n\nThe details are in " + log
}

// applySettings gives resources the values that the project's settings were cooked to.
func applySettings(app *engine.App, source *pack.Pack) error {
	cooked, err := source.Read(assetid.OfFile(setting.File))
	if err != nil {
		return err
	}
	settings, err := setting.Decode(cooked.Data)
	if err != nil {
		return err
	}
	return setting.Apply(app.World(), settings)
}

func (r Release) run(flags runflags.Flags) error {
	source, err := pack.Open(r.Pack)
	if err != nil {
		return err
	}
	return session.Game{
		Name: r.Name, Plugins: r.Plugins, Without: r.Without,
		Window: r.Window, Input: r.Input, Scene: r.Scene, Display: r.Display,
		Assets: func(app *engine.App) {
			app.OnStart(func() error { return applySettings(app, source) })
			app.Require(asset.Plugin(source))
		},
		Scripts:  func(app *engine.App) { app.AddScript(r.Scripts) },
		Identity: func() (replay.Identity, error) { return r.Identity, nil },
	}.Run(flags)
}
