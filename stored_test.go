package rengine_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/engine/replay"
	"rengine/engine/scene"
	"rengine/engine/userdir"
	"rengine/internal/cook"
	"rengine/internal/importer"
	"rengine/internal/pack"
	"rengine/internal/scenecook"
	"rengine/plugins/audio"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/plugins/window"
	"rengine/stdlib/settings"
)

// Each folder in testdata/stored is a project, with a pack, a save, a replay and a player's settings, as one release
// wrote them. They stand for the files that users keep, so none is ever changed. After a change of format, copy the newest
// folder's project into a new one, and run these tests with -update to write the rest.

// Note and Tally are the stored game's own.
type Note struct {
	Text    string
	Numbers []int16
	Other   engine.Entity
}

type Tally struct{ Presses int32 }

// storedTicks ends while the pillar's top is falling.
const storedTicks = 74

func storedGame(app *engine.App) {
	app.Require(gameplay.Plugin, render.Plugin, audio.Plugin)
	engine.Component[Note](app)
	engine.Resource(app, Tally{})
	app.BindButton("count", engine.KeySpace)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, tally *Tally, ground engine.Sender[terrain.Command]) {
		if t.Pressed("count") {
			tally.Presses++
			ground.Send(terrain.Carve(terrain.Sphere(fmath.V3(6, 7.5, 6), 2)))
		}
	}))
}

// facts puts a world in words, by fields that a later release must keep.
func facts(game *enginetest.Game) string {
	var text strings.Builder
	for _, entity := range enginetest.All[Note](game) {
		note, at := enginetest.Get[Note](game, entity), enginetest.Get[engine.Transform](game, entity)
		fmt.Fprintf(&text, "%q %v at %v %v %v", note.Text, note.Numbers, at.Position, at.Rotation, at.Scale)
		if note.Other != 0 {
			fmt.Fprintf(&text, ", with %q", enginetest.Get[Note](game, note.Other).Text)
		}
		if enginetest.Has[physics.Body](game, entity) {
			fmt.Fprintf(&text, ", moving %v", enginetest.Get[physics.Body](game, entity).Velocity)
		}
		if enginetest.Has[nav.Agent](game, entity) {
			fmt.Fprintf(&text, ", bound for %v with %v points", enginetest.Get[nav.Agent](game, entity).Goal, enginetest.Get[gameplay.Health](game, entity).Max)
		}
		text.WriteByte('\n')
	}
	volume := enginetest.Resource[terrain.Volume](game)
	mass := volume.Ledger()
	fmt.Fprintf(&text, "ground %x: %d kg standing, %d loose, %d carved\n", volume.Hash(), mass.Standing, mass.Loose, mass.Carved)
	fmt.Fprintf(&text, "tick %d, %d presses\n", game.App.Tick(), enginetest.Resource[Tally](game).Presses)
	return text.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sample is one folder.
type sample string

func (s sample) path(name string) string { return filepath.Join(string(s), name) }

func (s sample) read(t *testing.T, name string) []byte {
	data, err := os.ReadFile(s.path(name))
	must(t, err)
	return data
}

func (s sample) start(t *testing.T, plugins ...engine.Plugin) *enginetest.Game {
	return enginetest.Start(t, enginetest.Config{Dir: string(s)}, append(plugins, storedGame)...)
}

func (s sample) expect(t *testing.T, game *enginetest.Game, name string) {
	t.Helper()
	if got, want := facts(game), string(s.read(t, name)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func (s sample) store(t *testing.T) {
	game := s.start(t)
	must(t, os.WriteFile(s.path("start.txt"), []byte(facts(game)), 0o644))
	recorder, err := replay.Record(game.App, s.path("game.replay"), replay.Options{})
	must(t, err)
	for _, wait := range []int{42, 20} {
		game.Step(wait)
		game.Press("count") // takes two ticks
	}
	game.Step(8)
	must(t, recorder.Close())
	must(t, game.App.Save(s.path("game.save")))
	must(t, os.WriteFile(s.path("end.txt"), []byte(facts(game)), 0o644))

	scenes := scenecook.Cooker(scenecook.NewCatalog(game.App.World()), scenecook.Options{Absent: []string{"patrol"}})
	folder, err := cook.OpenReadOnly(string(s), slog.Default(), append(importer.Cookers(), scenes)...)
	must(t, err)
	defer folder.Close()
	data, err := folder.Pack()
	must(t, err)
	must(t, os.WriteFile(s.path("game.pack"), data, 0o644))
}

func TestWhatUsersStoredStillOpens(t *testing.T) {
	folders, _ := filepath.Glob("testdata/stored/*")
	if len(folders) == 0 {
		t.Fatal("there are no samples")
	}
	for _, folder := range folders {
		s := sample(folder)
		if _, err := os.Stat(s.path("game.pack")); err != nil && *update {
			s.store(t)
		}
		for name, check := range map[string]func(*testing.T){
			"project": s.checkProject, "pack": s.checkPack, "save": s.checkSave, "replay": s.checkReplay, "settings": s.checkSettings,
		} {
			t.Run(filepath.Base(folder)+"/"+name, check)
		}
	}
}

// The project has the scene, the prefab and the terrain.
func (s sample) checkProject(t *testing.T) {
	game := s.start(t)
	s.expect(t, game, "start.txt")
	if gravity, keys := enginetest.Resource[physics.Space](game).Gravity, fmt.Sprint(game.App.Bindings("count")); gravity.Y != -7 || keys != "[J]" {
		t.Errorf("gravity is %v, and the keys are %s", gravity, keys)
	}
}

func (s sample) checkPack(t *testing.T) {
	source, err := pack.Open(s.read(t, "game.pack"))
	must(t, err)
	game := enginetest.Start(t, enginetest.Config{}, asset.Plugin(source), storedGame, scene.Main("scenes/main.rscene"))
	s.expect(t, game, "start.txt")
	_, err = asset.Wait(asset.From(game.App), asset.Named[asset.Model]("assets/gem.glb"))
	must(t, err)
	_, err = asset.Wait(asset.From(game.App), asset.Named[audio.Sound]("assets/click.flac"))
	must(t, err)
}

func (s sample) checkSave(t *testing.T) {
	game := s.start(t)
	must(t, game.App.Load(s.path("game.save")))
	s.expect(t, game, "end.txt")
	ground := enginetest.Resource[terrain.Volume](game)
	if ground.Ledger().Loose == 0 {
		t.Fatal("nothing is falling")
	}
	game.StepUntil(20*engine.TickRate, func() bool { return ground.Ledger().Loose == 0 })
}

// It does not compare hashes, which a corrected result may change.
func (s sample) checkReplay(t *testing.T) {
	recording, err := replay.Open(s.path("game.replay"))
	must(t, err)
	game := s.start(t)
	must(t, recording.Play(game.App, recording.Last()))
	if presses := enginetest.Resource[Tally](game).Presses; presses != 2 || game.App.Tick() != storedTicks || recording.Cut() {
		t.Errorf("%d presses in %d ticks", presses, game.App.Tick())
	}
	must(t, recording.Play(game.App, 0))
	s.expect(t, game, "start.txt")
}

func (s sample) checkSettings(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, settings.File), s.read(t, settings.File), 0o644))
	game := s.start(t, settings.Plugin, func(app *engine.App) {
		folders, _ := engine.GetResource[userdir.Folders](app)
		folders.Settings = userdir.Folder(folder)
	})
	game.Frame()
	store := enginetest.Resource[settings.Store](game)
	got := fmt.Sprintln(store.Problem(), store.Text("name", ""), game.App.Bindings("count"),
		enginetest.Resource[audio.Mixer](game).Bus(audio.Music).Volume, enginetest.Resource[window.Settings](game).Fullscreen)
	if want := " No #1 [K PadA] 0.25 true\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
