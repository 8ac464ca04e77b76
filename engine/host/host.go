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

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/host/internal/session"
	"rengine/engine/replay"
	"rengine/internal/pack"
	"rengine/internal/runflags"
	"rengine/plugins/window"
)

// Display is what a host asks of the renderer. Package client has the one there is.
type Display = session.Display

// Plugin is the parts of one plugin that a host links.
type Plugin = session.Plugin

// Release is a game with compiled scripts and cooked data.
type Release struct {
	Name     string
	Window   window.Settings
	Input    map[string][]string // the project's bindings
	Plugins  []Plugin
	Without  []string // the plugins that the project leaves out
	Scene    string   // loaded at the start; none if empty
	Pack     []byte   // the cooked scenes and assets
	Scripts  engine.Plugin
	Display  Display // nil in a server
	Identity replay.Identity
}

// Main runs a game as its command line says, and exits.
func Main(release Release) {
	name := filepath.Base(os.Args[0])
	flags, err := runflags.Parse(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		fmt.Printf("Usage: %s [flags]\n\n", name)
		runflags.Help(os.Stdout)
		os.Exit(0)
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\nSee `%[1]s --help`.\n", name, err)
		os.Exit(2)
	}
	session.Exit(name, release.run(flags))
}

func (r Release) run(flags runflags.Flags) error {
	source, err := pack.Open(r.Pack)
	if err != nil {
		return err
	}
	return session.Game{
		Name: r.Name, Plugins: r.Plugins, Without: r.Without,
		Window: r.Window, Input: r.Input, Scene: r.Scene, Display: r.Display,
		Assets:   asset.Plugin(source),
		Scripts:  func(app *engine.App) { app.AddScript(r.Scripts) },
		Identity: func() (replay.Identity, error) { return r.Identity, nil },
	}.Run(flags)
}
