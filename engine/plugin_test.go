package engine_test

import (
	"errors"
	"testing"

	"rengine/engine"
)

func TestPluginsRunAfterWhatTheyRequireAndShutDownBeforeIt(t *testing.T) {
	var log string
	named := func(name string, requires ...engine.Plugin) engine.Plugin {
		return func(app *engine.App) {
			app.AddSystem(engine.FixedUpdate, engine.Run(func(*engine.Tick, *Score) { log += name }))
			app.Require(requires...)
			app.OnShutdown(func() error { log += "~" + name; return nil })
		}
	}
	base := named("a")
	app := started(t, engine.Config{}, named("b", base), named("c", base), base)
	step(t, app, 1)
	check(t, errors.Join(app.Close(), app.Close()))
	want(t, "order", log, "abc~c~b~a")
	wantError(t, app.Step(), "closed")
}

func chicken(app *engine.App) { app.Require(egg) }
func egg(app *engine.App)     { app.Require(chicken) }

func TestBadPluginsAreNamed(t *testing.T) {
	wantError(t, newApp(t, engine.Config{}, basics).Start(), "engine_test.basics is added twice")
	wantError(t, newApp(t, engine.Config{}, chicken).Start(),
		"engine_test.chicken requires engine_test.egg, which requires engine_test.chicken")
	wantError(t, newApp(t, engine.Config{}, func(*engine.App) { panic("boom") }).Start(), "TestBadPluginsAreNamed", "boom")
	wantError(t, newApp(t, engine.Config{}, func(app *engine.App) { engine.Component[Score](app) }).Start(), "already a simulation resource")
	wantError(t, newApp(t, engine.Config{}, func(app *engine.App) { engine.Component[struct{ X int }](app) }).Start(), "has no name")
}
