package interp_test

import (
	"testing"

	"rengine/engine"
	"rengine/internal/interp"
	game "rengine/internal/interp/testdata/game/scripts"
)

func start(t testing.TB, plugin engine.Plugin) *engine.App {
	t.Helper()
	app := engine.New(engine.Config{Seed: 1, Workers: 4, Checked: true})
	t.Cleanup(func() { app.Close() })
	app.AddScript(plugin)
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	return app
}

func load(t testing.TB, loader *interp.Loader) *interp.Program {
	t.Helper()
	program, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestInterpretedGameHasTheHashOfTheCompiledOneAcrossReloads(t *testing.T) {
	loader := interp.NewLoader("testdata/game", config())
	compiled, interpreted := start(t, game.Plugin), start(t, load(t, loader).Plugin)
	for tick := range 60 {
		if tick == 30 {
			if _, err := interpreted.ReloadScript(load(t, loader).Plugin); err != nil {
				t.Fatal(err)
			}
		}
		for _, app := range []*engine.App{compiled, interpreted} {
			if err := app.Step(); err != nil {
				t.Fatal(err)
			}
			if err := app.Draw(); err != nil {
				t.Fatal(err)
			}
		}
		if compiled.Hash() != interpreted.Hash() {
			difference, err := engine.DiffSnapshots(compiled.Snapshot(), interpreted.Snapshot())
			t.Fatalf("tick %d: the hashes differ: %v %v", tick, difference, err)
		}
	}
	if score, _ := engine.GetResource[game.Score](compiled); score.Total <= 10 {
		t.Errorf("nothing was collected: %+v", score)
	}
	want := compiled.Timings()
	for i, got := range interpreted.Timings() {
		if got.System != want[i].System {
			t.Errorf("a system is named %q, and %q when compiled", got.System, want[i].System)
		}
	}
}
