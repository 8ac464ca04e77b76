package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
)

// Each version declares its own types under the same names, as an edited script does.

func version1(app *engine.App) {
	type Hero struct {
		Gold  int32
		Speed float64
		Title string
		Stats struct{ Wit, Grit uint8 }
	}
	type Pet struct{ Name string }
	type Level struct{ Number int32 }
	engine.Component[Hero](app)
	engine.Component[Pet](app)
	engine.Resource(app, Level{1})
	app.AddSystem(engine.Startup, engine.Run(func(_ tick, commands *engine.Commands, level *Level) {
		commands.Spawn(Hero{300, 1.5, "Sir", struct{ Wit, Grit uint8 }{4, 5}}, Pet{"Rex"})
		level.Number = 7
	}))
	app.AddSystem(engine.FixedUpdate, engine.Each1(func(_ tick, hero *Hero) { hero.Gold++ }))
	app.AddSystem(engine.Update, engine.Each4(func(_ frame, hero Hero, pet Pet, level Level, hud *Hud) {
		hud.Lines = []string{fmt.Sprint(hero, pet, level)}
	}))
}

func version2(app *engine.App) {
	type Hero struct {
		Lives uint8 `rengine:"default=3"`
		Coins int64 `rengine:"was=Gold"`
		Speed int32
		Stats struct{ Grit float32 }
	}
	type Level struct {
		Name   string
		Number int64
	}
	engine.Component[Hero](app)
	engine.Resource(app, Level{"cave", 1})
	app.AddSystem(engine.Startup, engine.Run(func(tick) { panic("Startup ran again") }))
	app.AddSystem(engine.FixedUpdate, engine.Each1(func(_ tick, hero *Hero) { hero.Coins += 100 }))
	app.AddSystem(engine.Update, engine.Each3(func(_ frame, hero Hero, level Level, hud *Hud) { hud.Lines = []string{fmt.Sprint(hero, level)} }))
}

func scripted(t *testing.T, script engine.Plugin, more ...engine.Plugin) *engine.App {
	return started(t, engine.Config{Checked: true}, append([]engine.Plugin{func(app *engine.App) { app.AddScript(script) }}, more...)...)
}

func shown(t *testing.T, app *engine.App) string {
	check(t, app.Advance(engine.TickDuration))
	return resource[Hud](app).Lines[0]
}

func TestReloadCarriesDataByNameAndUndoingBringsBackTheRest(t *testing.T) {
	app := scripted(t, version1)
	want(t, "first", shown(t, app), "{301 1.5 Sir {4 5}} {Rex} {7}")
	notes := must(app.ReloadScript(version2))
	want(t, "edited", shown(t, app), "{3 401 0 {5}} {cave 7}")
	wantError(t, errors.New(fmt.Sprint(notes)), "Hero.Speed: 1 value could not", "Hero.Title", "Hero.Stats.Wit", "Pet is no longer")
	if _, found := ecs.GetDynamicStore(app.World(), "engine_test.Pet"); found {
		t.Error("a removed component is still registered")
	}
	must(app.ReloadScript(version2))
	check(t, app.Restore(app.Snapshot()))
	must(app.ReloadScript(version1))
	want(t, "undone", shown(t, app), "{402 1.5 Sir {4 5}} {Rex} {7}")
}

func TestAFailedReloadChangesNothing(t *testing.T) {
	app := scripted(t, version1)
	for cause, broken := range map[string]engine.Plugin{
		"boom":           func(app *engine.App) { panic("boom") },
		"not registered": in(engine.FixedUpdate, engine.Each1(func(tick, counter) {})),
		"while scripts":  func(app *engine.App) { store[Health](app).Get(1) },
		"migrating engine_test.Pet of entity 1: no": func(app *engine.App) {
			type Pet struct{ Legs int }
			engine.Component[Pet](app)
			engine.Migrate(app, func(map[string]any, *Pet) error { return errors.New("no") })
		},
	} {
		before := app.Snapshot()
		_, err := app.ReloadScript(func(app *engine.App) {
			version2(app)
			app.BindButton("new")
			broken(app)
		})
		wantError(t, err, cause)
		if !bytes.Equal(app.Snapshot(), before) || len(app.Actions()) > 0 {
			t.Errorf("%s: the world changed", cause)
		}
		want(t, cause, shown(t, app), fmt.Sprintf("{%d 1.5 Sir {4 5}} {Rex} {7}", 300+app.Tick()))
	}
}

func TestReloadingKeepsOrderEventsAndChanges(t *testing.T) {
	idle := engine.Run(func(tick) {}).Named("idle")
	last := in(engine.FixedUpdate, engine.Run(func(_ tick, score *Score) { score.Points ^= 5 }))
	steady, edited := scripted(t, swarm, last), scripted(t, swarm, last)
	for round := range 60 {
		if !slices.Equal(hashes(t, edited, 7), hashes(t, steady, 7)) {
			t.Fatalf("the hashes part after reload %d", round)
		}
		must(edited.ReloadScript(func(app *engine.App) {
			app.AddSystem(engine.FixedUpdate, slices.Repeat([]engine.System{idle}, round%4*3)...)
			swarm(app)
		}))
	}
}

func TestAFailedPresentationSystemSitsOutUntilReload(t *testing.T) {
	runs := 0
	script := in(engine.Update, engine.Run(func(frame) { runs++; panic("boom") }))
	app := scripted(t, script, func(app *engine.App) { app.OnFailure(func(*engine.SystemError) bool { return true }) })
	check(t, errors.Join(app.Draw(), app.Draw()))
	must(app.ReloadScript(script))
	check(t, errors.Join(app.Draw(), app.Draw()))
	want(t, "runs", runs, 2)
}

func TestAReloadTakesBackWhatScriptsAddedToOthersTypes(t *testing.T) {
	type Shield struct{ Points int32 }
	app := scripted(t, func(app *engine.App) {
		engine.Component[Shield](app)
		engine.Requires[Health, Shield](app)
	})
	wantError(t, second(app.ReloadScript(func(*engine.App) { panic("refused") })), "refused")
	want(t, "a shield after a refused reload", store[Shield](app).Has(set(app, 0, Health{})), true)
	must(app.ReloadScript(func(app *engine.App) { engine.Component[Shield](app) }))
	want(t, "a shield after the edit", store[Shield](app).Has(set(app, 0, Health{})), false)
}

func second[T any](_ T, err error) error { return err }

func TestAResourcesFieldAtZeroComesBackAtZero(t *testing.T) {
	type Round struct{ Lives, Number int32 }
	first := func(app *engine.App) { engine.Resource(app, Round{Lives: 3}) }
	app := scripted(t, first)
	resource[Round](app).Lives = 0
	must(app.ReloadScript(func(app *engine.App) {
		type Round struct{ Number int32 }
		engine.Resource(app, Round{})
	}))
	must(app.ReloadScript(first))
	want(t, "lives", resource[Round](app).Lives, 0)
}

func TestAReloadDoesNotRepeatAPluginsSend(t *testing.T) {
	script := func(app *engine.App) {
		engine.Send(app, Hit{Damage: 1})
		app.AddSystem(engine.FixedUpdate, engine.Run(func(_ tick, hits engine.Events[Hit], score *Score) { score.Points += int64(len(hits.All())) }))
	}
	app := scripted(t, script)
	step(t, app, 1)
	must(app.ReloadScript(script))
	step(t, app, 1)
	want(t, "events seen", resource[Score](app).Points, 1)
}

func TestScriptsMayAddAPluginOnceAsInARelease(t *testing.T) {
	once := func(app *engine.App) { app.AddPlugin(ownPlugin) }
	app := scripted(t, once)
	wantError(t, second(app.ReloadScript(func(app *engine.App) { app.AddPlugin(ownPlugin, ownPlugin) })), "added twice")
	must(app.ReloadScript(once))
}

func ownPlugin(*engine.App) {}
