// Package enginetest runs a game inside its own go test: it loads a scene, feeds input,
// steps ticks, and hands out the world to assert on.
//
// The game is put together as rengine run does it, with the checks of development builds on,
// but compiled, and with no window, GPU or clock. So a test takes milliseconds, and ends
// on the hash that a real run with the same seed and input ends on.
//
// Whatever goes wrong fails the test, so no function here returns an error.
package enginetest

import (
	"cmp"
	"log/slog"
	"testing"

	"rengine/engine"
	"rengine/engine/userdir"
	"rengine/internal/fusion"
)

// Config sets up a game. The zero value is the game as rengine run starts it.
type Config struct {
	// Seed starts every random stream. Zero means 1, as in a run without --seed.
	Seed uint64
	// Scene is loaded at the start, by its path in the project. Empty means the scene that rengine.json names.
	Scene string
	// NoScene starts with an empty world.
	NoScene bool
	// Dir is the project's folder. Empty means the nearest at or above the test's that has
	// a rengine.json. Where there is none, as in a plugin's tests, the game has no files.
	Dir string
	// Workers, if it is not zero, runs systems on that many threads, as a release does.
	// The checks are then off, since they run systems one at a time.
	Workers int
}

// Game is a started game, for use on its test's goroutine. It is closed when the test ends.
type Game struct {
	// App is for all that the kit has no shorthand for, such as Hash, Snapshot and World.
	App *engine.App

	t     testing.TB
	input controls
}

// Start starts a game from its plugins, usually just the Plugin of the scripts.
func Start(t testing.TB, config Config, plugins ...engine.Plugin) *Game {
	t.Helper()
	g := &Game{t: t}
	g.must(fusion.Check())
	g.App = engine.New(engine.Config{
		Seed: cmp.Or(config.Seed, 1), Workers: config.Workers, Checked: config.Workers == 0,
		Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	})
	t.Cleanup(func() {
		if err := g.App.Close(); err != nil {
			t.Errorf("closing the game: %v", err)
		}
	})
	g.App.Require(userdir.Plugin)
	if folders, ok := engine.GetResource[userdir.Folders](g.App); ok {
		*folders = userdir.In(t.TempDir())
	}
	g.must(addProject(g.App, config))
	g.App.Require(plugins...)
	g.App.SetInputSource(g.input.sample)
	g.must(g.App.Start())
	return g
}

func (g *Game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// Step runs that many ticks; there are engine.TickRate in a second. It runs no presentation.
func (g *Game) Step(ticks int) {
	g.t.Helper()
	for range ticks {
		if err := g.App.Step(); err != nil {
			g.t.Fatal(err)
		}
	}
}

// StepUntil runs ticks until done returns true, and returns how many that took.
// The test fails if it takes more than limit.
func (g *Game) StepUntil(limit int, done func() bool) int {
	g.t.Helper()
	for ticks := 0; ; ticks++ {
		if done() {
			return ticks
		}
		if ticks >= limit {
			g.t.Fatalf("still waiting after %d ticks, at tick %d", ticks, g.App.Tick())
		}
		g.Step(1)
	}
}

// Frame runs the presentation systems once, so that a test can read a HUD or a camera. Nothing is drawn.
func (g *Game) Frame() {
	g.t.Helper()
	g.must(g.App.Draw())
}
