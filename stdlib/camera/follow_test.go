package camera_test

import (
	"fmt"
	"log"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/stdlib/camera"
)

// start returns a paused game with one target, and the transforms of it and of its camera.
func start(t *testing.T, rig camera.Follow) (app *engine.App, target func() *engine.Transform, view func() engine.ViewTransform) {
	app = engine.New(engine.Config{Checked: true})
	t.Cleanup(func() { app.Close() })
	app.AddPlugin(camera.Plugin)
	var eye engine.Entity
	app.AddSystem(engine.Startup,
		engine.Run(func(_ *engine.Tick, c *engine.Commands) { rig.Target = c.Spawn(engine.At(fmath.V3(5, 0, 0))) }),
		engine.Run(func(_ *engine.Frame, c *engine.Commands) { eye = c.Spawn(rig) }))
	must(t, app.Start())
	app.SetPaused(true)
	transforms, _ := ecs.GetStore[engine.Transform](app.World())
	views, _ := ecs.GetStore[engine.ViewTransform](app.World())
	return app,
		func() *engine.Transform { at, _ := transforms.Get(rig.Target); return at },
		func() engine.ViewTransform { at, _ := views.Read(eye); return at }
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(t *testing.T, got, want fmath.Vec3) {
	t.Helper()
	if !(got.Distance(want) < 1e-3) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCameraCutsToItsTargetAndThenLagsAtAnyFrameRate(t *testing.T) {
	for _, rate := range []time.Duration{10, 125} {
		app, target, view := start(t, camera.Follow{Offset: fmath.V3(0, 3, 4), Lag: 0.5})
		must(t, app.Draw())
		near(t, view().Position, fmath.V3(5, 3, 4))
		near(t, engine.Transform(view()).Forward(), fmath.V3(0, -0.6, -0.8))

		target().Position.X = 13
		must(t, app.Step())
		for range rate {
			must(t, app.Advance(time.Second/rate))
		}
		near(t, view().Position, fmath.V3(11, 3, 4)) // two half-lives

		for range engine.TickRate {
			must(t, app.Step())
		}
		must(t, app.Draw())
		near(t, view().Position, fmath.V3(13, 3, 4))
	}
}

func TestCameraTurnsWithItsTargetAndOutlivesIt(t *testing.T) {
	app, target, view := start(t, camera.Follow{Turn: true})
	target().RotateY(fmath.Pi / 2)
	must(t, app.Step())
	must(t, app.Draw())
	near(t, view().Position, fmath.V3(13, 4, 0))
	app.World().DestroyEntity(app.World().Entities()[0])
	must(t, app.Draw())
	near(t, view().Position, fmath.V3(13, 4, 0))
}

type Hero struct{}

func Example() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(camera.Plugin)
	engine.Component[Hero](app)
	app.AddSystem(engine.Startup,
		engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
			commands.Spawn(Hero{}, engine.At(fmath.V3(10, 0, 0)))
		}),
		engine.Each3(func(_ *engine.Frame, hero engine.Entity, _ engine.With[Hero], commands *engine.Commands) {
			commands.Spawn(camera.Follow{Target: hero, Offset: fmath.V3(0, 2, 6), Lag: 0.1}) // and a render.Camera{}
		}))
	app.AddSystem(engine.Extract, engine.Each2(func(_ *engine.Frame, _ camera.Follow, view engine.ViewTransform) {
		fmt.Println(view.Position)
	}))
	if err := app.Start(); err != nil {
		log.Fatal(err)
	}
	if err := app.Draw(); err != nil {
		log.Fatal(err)
	}
	// Output: {10 2 6}
}
