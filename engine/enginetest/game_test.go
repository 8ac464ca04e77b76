package enginetest_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/engine/replay"
	"rengine/engine/scene"
	"rengine/plugins/render"
)

type Cart struct{ Speed float32 }

type Horn struct{ Honks int32 }

func plugin(app *engine.App) {
	engine.Component[Cart](app)
	engine.Resource(app, Horn{})
	app.BindAxis("drive", engine.KeyA, engine.KeyD)
	app.BindButton("honk")
	app.BindButton("load")
	app.AddSystem(engine.FixedUpdate,
		engine.Each2(func(t *engine.Tick, cart Cart, at *engine.Transform) {
			at.Position.X += fmath.Round(cart.Speed * t.Axis("drive") * t.Delta)
		}),
		engine.Run(func(t *engine.Tick, horn *Horn, commands *engine.Commands) {
			if t.Pressed("honk") {
				horn.Honks++
			}
			if t.Pressed("load") {
				scene.Load(commands, asset.Named[scene.Scene]("scenes/second.rscene"))
			}
		}))
	app.AddSystem(engine.Update, engine.Each2(func(_ *engine.Frame, horn Horn, text *render.Text) { text.Value = fmt.Sprint(horn.Honks) }))
}

var inProject = enginetest.Config{Dir: "testdata/project"}

func x(game *enginetest.Game) float32 {
	return enginetest.Get[engine.Transform](game, game.Entity("cart")).Position.X
}

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "drive.input")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestInputDrivesTheProjectsScene(t *testing.T) {
	t.Chdir("testdata/project/scenes") // the project is found from below
	game := enginetest.Start(t, enginetest.Config{}, plugin)
	game.Hold("drive", 1)
	if ticks := game.StepUntil(9, func() bool { return x(game) == 10 }); ticks != 9 {
		t.Errorf("took %d ticks, want 9", ticks)
	}
	game.Release("drive")
	game.Press("honk")
	game.Press("honk")
	game.Frame()
	if label := enginetest.Get[render.Text](game, game.Entity("label")).Value; label != "2" || x(game) != 10 || game.App.Seed() != 1 {
		t.Errorf("label %q, x %g, seed %d", label, x(game), game.App.Seed())
	}
	game.Press("load")
	if carts := enginetest.All[Cart](game); len(carts) != 2 || !enginetest.Has[Cart](game, game.Entity("barrow")) {
		t.Errorf("after loading a second scene the carts are %v", carts)
	}
}

func TestPlayCountsFromTheNextTickAndLetsGo(t *testing.T) {
	game := enginetest.Start(t, inProject, plugin)
	game.Step(100)
	game.Play(write(t, "\ufeff1-3 drive -1\r\n2 honk\r\n4 honk\r\n5- drive\r\n"))
	game.Step(10)
	if honks := enginetest.Resource[Horn](game).Honks; game.App.Tick() != 115 || x(game) != -1 || honks != 2 {
		t.Errorf("tick %d, x %g, %d honks", game.App.Tick(), x(game), honks)
	}
}

func TestConfigChoosesTheWorld(t *testing.T) {
	second := enginetest.Start(t, enginetest.Config{Dir: inProject.Dir, Scene: "scenes/second.rscene", Seed: 5, Workers: 2}, plugin)
	if cart := enginetest.Get[Cart](second, second.Entity("barrow")); cart.Speed != 1 || second.App.Seed() != 5 {
		t.Errorf("got %+v, seed %d", cart, second.App.Seed())
	}
	for _, config := range []enginetest.Config{{}, {Dir: inProject.Dir, NoScene: true}} {
		game := enginetest.Start(t, config, plugin)
		cart := game.Spawn()
		enginetest.Set(game, cart, Cart{Speed: 120})
		enginetest.Set(game, cart, engine.Transform{})
		game.Hold("drive", 1)
		game.Step(2)
		if at := enginetest.Get[engine.Transform](game, cart); at.Position.X != 4 || len(enginetest.All[Cart](game)) != 1 {
			t.Errorf("%+v: the cart is at %v", config, at.Position)
		}
	}
}

func record(t *testing.T) string {
	path, game := filepath.Join(t.TempDir(), "run.replay"), enginetest.Start(t, enginetest.Config{Dir: inProject.Dir, Seed: 9}, plugin)
	recorder, err := replay.Record(game.App, path, replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	game.Hold("drive", 1)
	game.Step(20)
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVerifyLeavesTheGameWhereTheRecordingEnds(t *testing.T) {
	game := enginetest.Start(t, inProject, plugin)
	game.Verify(record(t))
	game.Step(5)
	if x(game) != 21 || game.App.Tick() != 25 {
		t.Errorf("x %g at tick %d", x(game), game.App.Tick())
	}
}

// spy is a test that notes why it would have failed.
type spy struct {
	testing.TB
	failure string
}

func (s *spy) Fatal(args ...any) { s.Fatalf("%s", fmt.Sprint(args...)) }

func (s *spy) Fatalf(format string, args ...any) {
	s.failure = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestMistakesFailTheTestWithTheirCause(t *testing.T) {
	type game = *enginetest.Game
	recording, typo := record(t), write(t, "1 honk\n2 hnok\n")
	for want, c := range map[string]struct {
		config enginetest.Config
		do     func(game)
	}{
		`no action "fly"; it has: drive, honk, load`: {inProject, func(g game) { g.Press("fly") }},
		`drive.input:2: the game has no action`:      {inProject, func(g game) { g.Play(typo) }},
		`the id "horse"`:                             {inProject, func(g game) { g.Entity("horse") }},
		"has no enginetest_test.Cart":                {inProject, func(g game) { enginetest.Get[Cart](g, g.Spawn()) }},
		"not a registered component":                 {inProject, func(g game) { enginetest.All[spy](g) }},
		"not a registered resource":                  {inProject, func(g game) { enginetest.Resource[spy](g) }},
		"still waiting after 7 ticks":                {inProject, func(g game) { g.StepUntil(7, func() bool { return false }) }},
		"set Config.Dir":                             {enginetest.Config{Scene: "scenes/first.rscene"}, nil},
		"scenes/absent.rscene":                       {enginetest.Config{Dir: inProject.Dir, Scene: "scenes/absent.rscene"}, nil},
		"typo.rscene:4":                              {enginetest.Config{Dir: inProject.Dir, Scene: "scenes/typo.rscene"}, nil},
		"NaN": {inProject, func(g game) {
			enginetest.Set(g, g.Entity("cart"), Cart{Speed: float32(math.Inf(1))})
			g.Step(1)
		}},
		"Cart.Speed: 60 against 61": {enginetest.Config{Dir: inProject.Dir, Seed: 9}, func(g game) {
			enginetest.Set(g, g.Entity("cart"), Cart{Speed: 61})
			g.Verify(recording)
		}},
	} {
		s, ended := &spy{TB: t}, make(chan struct{})
		go func() {
			defer close(ended)
			if g := enginetest.Start(s, c.config, plugin); c.do != nil {
				c.do(g)
			}
		}()
		if <-ended; !strings.Contains(s.failure, want) {
			t.Errorf("got %q, want %q in it", s.failure, want)
		}
	}
}

func TestAPluginLoadsATypeOfFileOfItsOwn(t *testing.T) {
	type Maze struct{ Rows []string }
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "assets"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "assets", "First.MAZE"), []byte("#.#\n..#"), 0o644); err != nil {
		t.Fatal(err)
	}
	game := enginetest.Start(t, enginetest.Config{Dir: dir}, func(app *engine.App) {
		asset.Register(asset.From(app), ".maze", func(data []byte) (*Maze, error) { return &Maze{strings.Fields(string(data))}, nil })
	})
	if maze, err := asset.Wait(asset.From(game.App), asset.Named[Maze]("assets/first.maze")); err != nil || len(maze.Rows) != 2 {
		t.Errorf("got %v, %v", maze, err)
	}
}
