package engine_test

import (
	"log/slog"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type (
	Health   struct{ Points int32 }
	Velocity struct{ Value fmath.Vec3 }
	Frozen   struct{}
	Bag      struct {
		Owner string
		Flag  bool // padding follows
		Items []int64
	}
	Score struct{ Points int64 }
	Hit   struct {
		Target engine.Entity
		Damage int32
	}
	Glow struct{ Level float32 }
	Hud  struct{ Lines []string }
)

func basics(app *engine.App) {
	engine.Component[Health](app)
	engine.Component[Velocity](app)
	engine.Component[Frozen](app)
	engine.Component[Bag](app)
	engine.Resource(app, Score{})
	engine.Event[Hit](app)
	engine.PresentationComponent[Glow](app)
	engine.PresentationResource(app, Hud{})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %q, want one with %q", err, part)
		}
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// newApp returns an app with the basics, not yet started.
func newApp(t testing.TB, config engine.Config, plugins ...engine.Plugin) *engine.App {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	app := engine.New(config)
	t.Cleanup(func() { check(t, app.Close()) })
	app.AddPlugin(basics)
	app.AddPlugin(plugins...)
	return app
}

func started(t testing.TB, config engine.Config, plugins ...engine.Plugin) *engine.App {
	t.Helper()
	app := newApp(t, config, plugins...)
	check(t, app.Start())
	return app
}

// in returns a plugin that adds systems to a stage.
func in(stage engine.Stage, systems ...engine.System) engine.Plugin {
	return func(app *engine.App) { app.AddSystem(stage, systems...) }
}

func step(t testing.TB, app *engine.App, ticks int) {
	t.Helper()
	for range ticks {
		check(t, app.Step())
	}
}

func store[T any](app *engine.App) *ecs.Store[T] {
	s, _ := ecs.GetStore[T](app.World())
	return s
}

func set[T any](app *engine.App, entity engine.Entity, value T) engine.Entity {
	if entity == 0 {
		entity = app.World().MustCreateEntity()
	}
	must(store[T](app).Set(entity, value))
	return entity
}

func read[T any](app *engine.App, entity engine.Entity) T {
	value, _ := store[T](app).Read(entity)
	return value
}

func resource[T any](app *engine.App) *T {
	value, _ := engine.GetResource[T](app)
	return value
}
