// Package session is what all hosts share: it composes an app from a game and
// the run flags, and drives it. It is free of cgo and reads no project.
package session

import (
	"cmp"
	"errors"
	"image"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/replay"
	"rengine/engine/scene"
	"rengine/engine/userdir"
	"rengine/internal/fusion"
	"rengine/internal/runflags"
	"rengine/plugins/window"
)

// Display is what a host asks of the renderer, which it may not link.
type Display interface {
	Screenshot(app *engine.App) (*image.RGBA, error)
	Preview(source asset.Source, model asset.Handle[asset.Model]) (*image.RGBA, error)
	// Device opens the graphics device and names it.
	Device() (string, error)
}

// Game is all that differs between hosts.
type Game struct {
	Name     string // names the user's folders
	Window   window.Settings
	Input    map[string][]string // the project's bindings
	Plugins  []Plugin
	Without  []string      // the plugins that the project leaves out
	Scene    string        // none if empty
	Assets   engine.Plugin // gives the asset server its source
	Scripts  engine.Plugin
	Display  Display // nil in a server
	Checked  bool
	Identity func() (replay.Identity, error)
	// Command is the arguments that come before the flags, for this program to run the game again.
	Command []string
	// Embedding is zero outside the editor.
	Embedding Embedding
	// Started, if set, is called between the app's start and its first tick.
	Started func(app *engine.App) error
}

// Compose returns the game's app, not yet started. It settles flags to what
// the host can do: with no renderer, for one, a run is headless.
func (g Game) Compose(flags *runflags.Flags) (*engine.App, error) {
	if err := fusion.Check(); err != nil {
		return nil, err
	}
	if err := g.settle(flags); err != nil {
		return nil, err
	}
	config := engine.Config{Seed: 1, Checked: g.Checked, Log: cmp.Or(g.Embedding.Log, Log), Authoring: g.Embedding.Authoring}
	if flags.Seed != nil {
		config.Seed = *flags.Seed
	}
	if flags.Workers != nil {
		config.Workers = int(*flags.Workers)
	}
	launched, err := g.launch(flags, &config)
	if err != nil {
		return nil, err
	}
	app := engine.New(config)
	if g.Embedding.Device != nil {
		app.Require(g.Embedding.Device)
	}
	app.Require(userdir.Plugin, window.Plugin)
	set(app, userdir.For(g.Name))
	set(app, g.Window) // the renderer takes its size from this, with or without a window
	app.Fail(app.SetProjectBindings(g.Input))
	app.AddPlugin(g.Assets)
	app.Require(scene.Plugin)
	g.require(app, flags, func(p Plugin) engine.Plugin { return p.Root })
	if g.Scene != "" {
		app.AddPlugin(scene.Main(g.Scene))
	}
	g.require(app, flags, func(p Plugin) engine.Plugin { return p.driver(flags) })
	app.Require(launched...)
	if flags.Draws() {
		g.require(app, flags, func(p Plugin) engine.Plugin { return p.View })
	}
	if g.Embedding.Authoring {
		g.require(app, flags, func(p Plugin) engine.Plugin { return p.Edit })
	}
	app.AddPlugin(g.Scripts)
	return app, nil
}

func set[T any](app *engine.App, value T) {
	if resource, ok := engine.GetResource[T](app); ok {
		*resource = value
	}
}

func (g Game) settle(flags *runflags.Flags) error {
	if err := g.leaveOut(flags); err != nil {
		return err
	}
	if g.Display == nil && flags.Screenshot != "" {
		return errors.New("--screenshot: a server has no renderer; build the game without --server")
	}
	flags.Headless = !flags.OpensWindow() || g.Display == nil
	return nil
}
