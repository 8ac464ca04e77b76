package replay_test

import (
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/engine/replay"
)

type Mover struct {
	Velocity fmath.Vec3
	Life     int32
	Spare    float32 // no system reads it, so a fault here neither spreads nor heals
}

// game describes a small world that spawns, moves and destroys things as its input says.
type game struct {
	seed  uint64
	crowd int
	// At the tick faultAt, the lowest bit of one float flips.
	faultAt uint64
	fault   func(*Mover) *float32
	// From the tick strayAt on, the player steers the other way.
	strayAt uint64
	// In the tick panicAt, a system panics if the player has just begun to stray.
	panicAt uint64
}

func velocityY(m *Mover) *float32 { return &m.Velocity.Y }
func spare(m *Mover) *float32     { return &m.Spare }

// start returns the app, and the entity that a fault would strike.
func (g game) start(t testing.TB) (app *engine.App, victim engine.Entity) {
	t.Helper()
	app = engine.New(engine.Config{Seed: g.seed, Workers: 1, Log: slog.New(slog.DiscardHandler)})
	t.Cleanup(func() { app.Close() })
	engine.Component[Mover](app)
	app.BindButton("fire")
	app.BindAxis("steer", engine.KeyA, engine.KeyD)
	app.AddSystem(engine.Startup, engine.Run(func(t *engine.Tick, commands *engine.Commands) {
		for i := range max(g.crowd, 5) {
			if entity := commands.Spawn(engine.Transform{}, Mover{Velocity: t.Random("start").Direction(), Life: math.MaxInt32}); i == 3 {
				victim = entity
			}
		}
	}))
	app.AddSystem(engine.FixedUpdate,
		engine.Run(func(t *engine.Tick, commands *engine.Commands) {
			if t.Number == g.panicAt && t.Axis("steer") == 0.5 {
				panic("off the road")
			}
			if t.Pressed("fire") {
				commands.Spawn(engine.Transform{}, Mover{Velocity: t.Random("fire").Direction(), Life: 90})
			}
		}),
		engine.Each4(func(t *engine.Tick, entity engine.Entity, mover *Mover, at *engine.Transform, commands *engine.Commands) {
			mover.Velocity.X += float32(t.Axis("steer") * t.Delta)
			at.Position = at.Position.Add(mover.Velocity.Scale(t.Delta))
			if mover.Life--; mover.Life == 0 {
				commands.Destroy(entity)
			}
			if t.Number == g.faultAt && entity == victim {
				field := g.fault(mover)
				*field = math.Float32frombits(math.Float32bits(*field) ^ 1)
			}
		}))
	app.SetInputSource(func(tick uint64, input *engine.Input) error {
		hand := fmath.NewRand(99, "hand").Fork(tick / 7)
		input.Set("fire", float32(hand.IntN(2)))
		input.Set("steer", float32(hand.IntN(3)-1))
		if g.strayAt != 0 && tick >= g.strayAt {
			input.Set("steer", 0.5)
		}
		return nil
	})
	must(t, app.Start())
	return app, victim
}

// app returns the game with nobody at the controls.
func (g game) app(t testing.TB) *engine.App {
	app, _ := g.start(t)
	app.SetInputSource(nil)
	return app
}

// begin starts the game and a recording of it.
func (g game) begin(t testing.TB, options replay.Options) (*engine.App, *replay.Recorder, string) {
	t.Helper()
	app, _ := g.start(t)
	path := filepath.Join(t.TempDir(), "my première.replay")
	recorder, err := replay.Record(app, path, options)
	must(t, err)
	return app, recorder, path
}

func (g game) record(t testing.TB, ticks int, options replay.Options) string {
	t.Helper()
	app, _, path := g.begin(t, options)
	step(t, app, ticks)
	must(t, app.Close())
	return path
}

func step(t testing.TB, app *engine.App, ticks int) {
	t.Helper()
	for range ticks {
		must(t, app.Step())
	}
}

func open(t testing.TB, path string) *replay.Replay {
	t.Helper()
	r, err := replay.Open(path)
	must(t, err)
	return r
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// verified fails the test unless the game repeats the recording up to the given tick.
func (g game) verified(t *testing.T, r *replay.Replay, last uint64) replay.Report {
	t.Helper()
	app := g.app(t)
	report, err := replay.Verify(app, r, replay.Identity{})
	if err != nil || report.Divergence != nil || report.Last != last || app.Tick() != last {
		t.Fatalf("want %d ticks verified; the app ran %d, with error %v:\n%s", last, app.Tick(), err, report)
	}
	return report
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
