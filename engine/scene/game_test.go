package scene_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/internal/cook"
	"rengine/internal/scenecook"
)

type Door struct {
	Speed  float32 `rengine:"default=2"`
	Opened int32
	Lever  engine.Entity
	Label  string
	Lock   struct {
		Code  []uint16
		State uint8 `rengine:"enum=Shut|Open"`
	}
}

type Coin struct{ Worth int32 }

// Glow is presentation.
type Glow struct {
	Color  fmath.Color
	Follow engine.Entity
}

func simulation(app *engine.App) {
	engine.Component[Door](app)
	engine.Component[Coin](app)
}

func presentation(app *engine.App) { engine.PresentationComponent[Glow](app) }

// files maps the names of scenes, such as "main", to their lists of entities.
type files map[string]string

func handle(name string) asset.Handle[scene.Scene] {
	return asset.Named[scene.Scene]("scenes/" + name + ".rscene")
}

// game is an app on a project folder, as a development host sets it up.
type game struct {
	*engine.App
	t      testing.TB
	dir    string
	folder *cook.Folder
	log    bytes.Buffer
	next   [2]func(*engine.Commands) // for the next tick, and the next frame
}

func newGame(t testing.TB, project files, plugins ...engine.Plugin) *game {
	g := &game{t: t, dir: t.TempDir()}
	g.must(os.Mkdir(filepath.Join(g.dir, "scenes"), 0o755))
	g.write(project)
	log := slog.New(slog.NewTextHandler(&g.log, nil))
	folder, err := cook.Open(g.dir, log)
	g.must(err)
	g.folder, g.App = folder, engine.New(engine.Config{Checked: true, Log: log})
	t.Cleanup(func() { g.must(g.Close()) })
	g.AddPlugin(asset.Plugin(folder), scenecook.Plugin(folder, scenecook.Options{}), scene.Plugin)
	g.AddPlugin(plugins...)
	run := func(side int, commands *engine.Commands) {
		if next := g.next[side]; next != nil {
			g.next[side] = nil
			next(commands)
		}
	}
	g.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, commands *engine.Commands) { run(0, commands) }))
	g.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, commands *engine.Commands) { run(1, commands) }))
	return g
}

// start returns a running game with all the test's components.
func start(t testing.TB, project files) *game {
	g := newGame(t, project, simulation, presentation)
	g.must(g.Start())
	return g
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) write(project files) {
	for name, entities := range project {
		g.must(os.WriteFile(filepath.Join(g.dir, "scenes", name+".rscene"), []byte(`{"version": 1, "entities": [`+entities+"]}"), 0o644))
	}
}

// save changes files, and runs the frames in which the game takes that in.
func (g *game) save(project files) {
	g.t.Helper()
	g.write(project)
	g.folder.Refresh()
	asset.From(g.App).Flush()
	g.must(g.Draw())
	g.must(g.Draw())
}

func (g *game) tick(system func(*engine.Commands)) error {
	g.next[0] = system
	return g.Step()
}

func (g *game) load(name string) (instance engine.Entity) {
	g.t.Helper()
	g.must(g.tick(func(commands *engine.Commands) { instance = scene.Load(commands, handle(name)) }))
	return instance
}

func (g *game) spawn(name string, components ...any) (root engine.Entity) {
	g.t.Helper()
	g.must(g.tick(func(commands *engine.Commands) { root = scene.Spawn(commands, handle(name), components...) }))
	return root
}

func (g *game) find(instance engine.Entity, id string) engine.Entity {
	g.t.Helper()
	e, found := scene.Find(g.World(), instance, id)
	if !found {
		g.t.Fatalf("there is no %q; the log says: %s", id, &g.log)
	}
	return e
}

func (g *game) has(instance engine.Entity, id string) bool {
	_, found := scene.Find(g.World(), instance, id)
	return found
}

func (g *game) count() [2]int {
	return [2]int{len(g.World().Entities()), len(g.World().PresentationEntities())}
}

// get returns an entity's component, or nil.
func get[T any](g *game, e engine.Entity) *T {
	store, _ := ecs.GetStore[T](g.World())
	value, _ := store.Get(e)
	return value
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
