// Package session is what all hosts share: it composes an app from a game and
// the run flags, and drives it. It is free of cgo and reads no project.
package session

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/replay"
	"rengine/engine/scene"
	"rengine/internal/builtin"
	"rengine/internal/fusion"
	"rengine/internal/runflags"
	"rengine/plugins/window"
)

// Display is the window and the renderer, which a host may not link.
type Display interface {
	// Plugin draws into a window, or else offscreen at the window's size.
	Plugin(settings window.Settings, offscreen bool) engine.Plugin
	Screenshot(app *engine.App) (*image.RGBA, error)
	Preview(source asset.Source, model asset.Handle[asset.Model]) (*image.RGBA, error)
	// Device opens the graphics device and names it.
	Device() (string, error)
}

// Game is all that differs between hosts.
type Game struct {
	Window   window.Settings
	Scene    string        // none if empty
	Assets   engine.Plugin // gives the asset server its source
	Scripts  engine.Plugin
	Display  Display // nil in a server
	Checked  bool
	Identity func() (replay.Identity, error)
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
	config := engine.Config{Seed: 1, Checked: g.Checked, Log: Log}
	if flags.Seed != nil {
		config.Seed = *flags.Seed
	}
	if flags.Workers != nil {
		config.Workers = int(*flags.Workers)
	}
	app := engine.New(config)
	app.AddPlugin(g.Assets)
	builtin.Require(app, flags.Without...)
	if g.Scene != "" {
		app.AddPlugin(scene.Main(g.Scene))
	}
	if flags.Draws() {
		app.AddPlugin(g.Display.Plugin(g.Window, flags.Headless))
	}
	app.AddPlugin(g.Scripts)
	return app, nil
}

func (g Game) settle(flags *runflags.Flags) error {
	names := builtin.Names()
	for _, name := range flags.Without {
		if !slices.Contains(names, name) {
			return fmt.Errorf("--without %s: the game has no such plugin; it has %s", name, strings.Join(names, ", "))
		}
	}
	if g.Display == nil && flags.Screenshot != "" {
		return errors.New("--screenshot: a server has no renderer; build the game without --server")
	}
	flags.Headless = !flags.OpensWindow() || g.Display == nil
	return nil
}
