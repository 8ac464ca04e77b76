package engine_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"rengine/engine"
)

func TestAuthoringRunsOnlyWhatShowsTheScene(t *testing.T) {
	app := engine.New(engine.Config{Authoring: true, Workers: 1})
	defer app.Close()
	ran := map[string]bool{}
	tick := func(name string) engine.System {
		return engine.Run(func(*engine.Tick) { ran[name] = true }).Named(name)
	}
	frame := func(name string) engine.System {
		return engine.Run(func(*engine.Frame) { ran[name] = true }).Named(name)
	}
	app.AddSystem(engine.FixedUpdate, tick("gravity"), tick("build").After("gravity").WhileAuthoring())
	app.AddSystem(engine.Update, frame("draw"))
	app.AddScript(func(app *engine.App) {
		app.Require(func(app *engine.App) { app.AddSystem(engine.Update, frame("follow")) })
		app.AddSystem(engine.Startup, tick("spawn"))
		app.AddSystem(engine.Update, frame("bob"), frame("preview").WhileAuthoring())
		app.OnStart(func() error { ran["hook"] = true; return nil })
	})
	if err := errors.Join(app.Start(), app.Step(), app.Draw()); err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Sorted(maps.Keys(ran)), []string{"build", "draw", "preview"}; !slices.Equal(got, want) {
		t.Errorf("these ran: %v, want %v", got, want)
	}
}
