package stage_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/internal/cook"
	"rengine/internal/editor/document"
	"rengine/internal/editor/space"
	"rengine/internal/editor/stage"
	"rengine/internal/scenecook"
)

// Link and Lamp are the components of these scenes, as stage_test.Link and stage_test.Lamp.
type Link struct {
	To    engine.Entity
	Via   []engine.Entity
	Speed float32 `rengine:"default=2,min=0,max=10"`
}

type Lamp struct {
	Color fmath.Color
	Beam  struct{ Near, Far float32 }
}

const link, lamp = "stage_test.Link", "stage_test.Lamp"

// The files are laid out as people leave them: a byte order mark, CRLF, tabs, other spellings and unknown data.
var files = map[string]string{
	"scenes/main.rscene": "\ufeff" + strings.ReplaceAll(`{"version": 1, "entities": [
	{ "id": "cart",   "components": {"engine.Transform": {"position": [1.50, 0, 2e0], "Rotation": [0, 90, 0], "Scale": 2}} },
	{"id": "wheel", "name": "Roue d'été ##1", "parent": "cart",
		"components": {"engine.Transform": {"Position": [1, 0, 0]}, "gone.Script": {"Kept": [1, {"a": null}]}}},

	{"id": "sign", "components": {"stage_test.Link": {"To": "wheel", "Via": ["street/post", "cart"]}}},
	{"id": "sun", "presentation": true, "components": {"engine.Transform": {"Position": [0, 9, 0]}, "stage_test.Lamp": {}}},
	{"id": "street", "prefab": "scenes/lamp.rscene", "overrides": {"bulb": {"stage_test.Lamp": {"beam": {"Far": 7}}}}},
	{"id": "moth", "parent": "street/bulb", "components": {"engine.Transform": {}}}
]  }`, "\n", "\r\n"),
	"scenes/other.rscene": `{"entities": []}`,
	"scenes/lamp.rscene": `{
  "version": 1,
  "entities": [
    {"id": "post", "components": {"engine.Transform": {"Position": [0, 1, 0]}, "stage_test.Link": {"To": "bulb"}}},
    {"id": "bulb", "parent": "post", "components": {"engine.Transform": {"Position": [0, 1, 0]}, "stage_test.Lamp": {"Beam": {"Near": 1}}}}
  ]
}
`,
}

type failer interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
	Errorf(string, ...any)
	Cleanup(func())
}

type fixture struct {
	failer
	*stage.Stage
	store  *document.Store
	folder *cook.Folder
	main   *stage.Scene
	log    *strings.Builder
}

func components(app *engine.App) {
	engine.Component[Link](app)
	engine.PresentationComponent[Lamp](app)
}

func write(t testing.TB, files map[string]string) (dir string) {
	dir = t.TempDir()
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Join(dir, "scenes"), 0o777), os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func open(t failer, dir string) fixture {
	f := fixture{failer: t, store: document.NewStore(dir), log: &strings.Builder{}}
	app := engine.New(engine.Config{Authoring: true, Workers: 1, Log: slog.New(slog.NewTextHandler(f.log, nil))})
	t.Cleanup(func() { _ = app.Close() })
	app.AddPlugin(components)
	var err error
	f.folder, err = cook.OpenReadOnly(dir, nil)
	f.must(errors.Join(err, app.Start()))
	f.Stage = stage.New(app, f.store, f.folder)
	f.main, err = f.Open("scenes/main.rscene")
	f.must(err)
	return f
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) at(paths ...string) (entities []ecs.Entity) {
	f.Helper()
	for _, path := range paths {
		if entities = append(entities, f.main.Entity(path)); f.main.Entity(path) == 0 {
			f.Fatalf("there is no %q in\n%s", path, f.text())
		}
	}
	return entities
}

func (f fixture) text() string { return f.main.File.Content().String() }

func (f fixture) set(path, component string, fields map[string]any) error {
	return f.Set(f.at(path), component, func(ecs.Entity) map[string]any { return fields })
}

func fieldsOf(world *ecs.World, e ecs.Entity, component string) map[string]any {
	store, _ := ecs.GetDynamicStore(world, component)
	value, found := store.Get(e)
	if !found {
		return nil
	}
	fields, _ := value.Snapshot()
	return fields
}

func (f fixture) field(e ecs.Entity, component, name string) any {
	return fieldsOf(f.App().World(), e, component)[name]
}

// describe is an entity with its references by path, so that two worlds can be compared.
func describe(world *ecs.World, e ecs.Entity, paths map[ecs.Entity]string) string {
	text := fmt.Sprint(paths[world.Parent(e)], e.Presentation(), fieldsOf(world, e, space.TransformOf(e)), fieldsOf(world, e, lamp))
	if fields := fieldsOf(world, e, link); fields != nil {
		text += fmt.Sprint(fields["Speed"], paths[fields["To"].(ecs.Entity)])
		for _, via := range fields["Via"].([]any) {
			text += " " + paths[via.(ecs.Entity)]
		}
	}
	return text
}

// checkAgainstAGame loads a scene as a game does, through the cooker, and compares that world with the stage.
func (f fixture) checkAgainstAGame(s *stage.Scene) {
	f.Helper()
	folder, err := cook.OpenReadOnly(f.store.OnDisk("."), nil)
	f.must(err)
	drafts := map[string][]byte{}
	for _, file := range f.store.Unsaved() {
		drafts[file.Path] = []byte(file.Content().String())
	}
	folder.SetDrafts(drafts)
	game := engine.New(engine.Config{Workers: 1, Log: slog.New(slog.DiscardHandler)})
	defer game.Close()
	game.AddPlugin(asset.Plugin(folder), components, scenecook.Plugin(folder, scenecook.Options{}), scene.Main(s.File.Path))
	if err := game.Start(); err != nil {
		f.Fatalf("a game cannot load the scene: %v\n%s", err, s.File.Content())
	}
	instance, twins := game.World().Entities()[0], map[ecs.Entity]ecs.Entity{}
	staged, played := map[ecs.Entity]string{}, map[ecs.Entity]string{}
	for _, e := range s.Entities() {
		place, _ := f.Locate(e)
		twins[e], _ = scene.Find(game.World(), instance, place.Path)
		staged[e], played[twins[e]] = place.Path, place.Path
	}
	if count := len(game.World().Entities()) + len(game.World().PresentationEntities()) - 1; count != len(twins) {
		f.Fatalf("a game has %d entities, and the stage %d", count, len(twins))
	}
	for e, twin := range twins {
		if got, want := describe(f.App().World(), e, staged), describe(game.World(), twin, played); got != want {
			f.Fatalf("%s is on the stage\n%s\nand in a game\n%s", staged[e], got, want)
		}
	}
}

// randomEdit makes one edit of any kind. Many are refused, as a user's would be.
func randomEdit(t *rapid.T, f fixture) error {
	var all []ecs.Entity
	for _, s := range f.Scenes() {
		all = append(all, s.Entities()...)
	}
	one := func() ecs.Entity { return rapid.SampledFrom(append(all, 0)).Draw(t, "entity") }
	some := func() []ecs.Entity {
		return slices.Compact([]ecs.Entity{one(), one()}[:rapid.IntRange(1, 2).Draw(t, "count")])
	}
	number := func() float32 { return float32(rapid.IntRange(-8, 48).Draw(t, "number")) / 4 }
	kind := func() string {
		return rapid.SampledFrom([]string{link, lamp, space.TransformName, "gone.Script"}).Draw(t, "component")
	}
	set := func(component string, fields map[string]any) error {
		return f.Set(some(), component, func(ecs.Entity) map[string]any { return fields })
	}
	fails := func(_ any, err error) error { return err }
	edits := []func() error{
		func() error {
			return fails(f.Create(stage.Blueprint{Name: "New \"one\"", Parent: one(), Presentation: number() < 0}))
		},
		func() error { return fails(f.Create(stage.Blueprint{Prefab: "scenes/lamp.rscene", Parent: one()})) },
		func() error { return f.Delete(some()) },
		func() error { return f.Rename(one(), rapid.StringN(0, 5, -1).Draw(t, "name")) },
		func() error { return fails(f.Duplicate(some())) },
		func() error {
			text, err := f.Copy(some())
			if err != nil {
				return err
			}
			return fails(f.Paste(text))
		},
		func() error {
			return fails(f.Reparent(some(), stage.Target{Scene: rapid.SampledFrom(f.Scenes()[:2]).Draw(t, "scene"), Parent: one(), Before: one()}))
		},
		func() error {
			return set(space.TransformName, map[string]any{"Position": fmath.V3(number(), 0, 1), "Rotation": space.FromDegrees(fmath.V3(0, 10*number(), 0))})
		},
		func() error { return set(link, map[string]any{"Speed": number()}) },
		func() error { return set(link, map[string]any{"To": one(), "Via": []any{one()}}) },
		func() error { return set(lamp, map[string]any{"Beam": map[string]any{"Far": number()}}) },
		func() error { return f.Remove(some(), kind()) },
		func() error {
			return f.Reset(some(), kind(), rapid.SampledFrom([]string{"", "Position", "Beam", "To"}).Draw(t, "field"))
		},
		func() error { return f.Apply(one()) },
		func() error { return f.Revert(one()) },
	}
	return edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]()
}

func (f fixture) contents() map[string]string {
	contents := map[string]string{}
	for name := range files {
		data, err := f.store.Read(name)
		f.must(err)
		contents[name] = string(data)
	}
	return contents
}

func TestAnySequenceOfEditsAllUndoneGivesTheOriginalBytes(t *testing.T) {
	dir, made := write(t, files), 0
	rapid.Check(t, func(t *rapid.T) {
		f := open(t, dir)
		_, err := f.Open("scenes/other.rscene")
		f.must(err)
		f.Active = f.main
		for range rapid.IntRange(1, 25).Draw(t, "edits") {
			before := f.contents()
			if err := randomEdit(t, f); err == nil {
				made++
			} else if !reflect.DeepEqual(f.contents(), before) {
				t.Fatalf("an edit failed with %q, and changed a file all the same", err)
			}
			if f.store.Seal(); rapid.IntRange(0, 9).Draw(t, "undo") == 0 {
				f.store.Undo()
				f.Sync()
			}
		}
		f.checkAgainstAGame(f.main)
		f.checkAgainstAGame(f.Scenes()[1])
		edited, steps := f.contents(), 0
		for ; f.store.Undo(); steps++ {
			f.Sync()
		}
		if got := f.contents(); !reflect.DeepEqual(got, files) || len(f.store.Unsaved()) > 0 {
			t.Fatalf("after undoing all, the files are %q", got)
		}
		f.checkAgainstAGame(f.main)
		for range steps {
			f.store.Redo()
		}
		if got := f.contents(); !reflect.DeepEqual(got, edited) {
			t.Fatalf("after redoing all, the files are\n%q, and were\n%q", got, edited)
		}
	})
	if made < 100 {
		t.Errorf("only %d edits were not refused", made)
	}
}

func TestAnEditChangesOnlyItsOwnBytes(t *testing.T) {
	f := open(t, write(t, files))
	f.must(f.set("cart", space.TransformName, map[string]any{"Position": fmath.V3(3, 0, 2), "Scale": fmath.V3(2, 2, 2)}))
	f.must(f.store.Save(f.store.Unsaved()[0]))
	got, _ := os.ReadFile(f.store.OnDisk("scenes/main.rscene"))
	if want := strings.Replace(files["scenes/main.rscene"], "[1.50, 0, 2e0]", "[3, 0, 2]", 1); string(got) != want {
		t.Errorf("the file is\n%s\nwant\n%s", got, want)
	}
}

func TestReparentingKeepsThePlaceInTheWorld(t *testing.T) {
	f := open(t, write(t, files))
	other, err := f.Open("scenes/other.rscene")
	f.must(err)
	drawn := func(e ecs.Entity) engine.Transform { // by the engine's own propagation
		f.must(f.App().Step())
		fields := fieldsOf(f.App().World(), e, "engine.GlobalTransform")
		return engine.Transform{Position: fields["Position"].(fmath.Vec3), Rotation: fields["Rotation"].(fmath.Quat), Scale: fields["Scale"].(fmath.Vec3)}
	}
	moth := f.at("moth")
	want := drawn(moth[0])
	for _, target := range []stage.Target{{Parent: f.at("wheel")[0]}, {Parent: f.at("street")[0]}, {Scene: f.main}, {Parent: f.at("cart")[0]}, {Scene: other}} {
		moth, err = f.Reparent(moth, target)
		f.must(err)
		got := drawn(moth[0])
		if f.App().World().Parent(moth[0]) != target.Parent || got.Position.Distance(want.Position) > 1e-3 || got.Scale.Distance(want.Scale) > 1e-3 || got.Rotation.AngleTo(want.Rotation) > 2e-3 {
			t.Errorf("under %q the moth is at %v, want %v", f.Name(target.Parent), got, want)
		}
	}
}

func TestEditsThatCannotBeAreRefusedWithTheCause(t *testing.T) {
	f := open(t, write(t, files))
	under := func(child, parent string) error {
		_, err := f.Reparent(f.at(child), stage.Target{Parent: f.at(parent)[0]})
		return err
	}
	instance := func(prefab string) error {
		_, err := f.Create(stage.Blueprint{Prefab: prefab})
		return err
	}
	_, pasted := f.Paste("just some text")
	for cause, err := range map[string]error{
		"under itself": under("cart", "wheel"), "is a presentation entity, and cannot hold": under("cart", "sun"), "open the prefab": under("street/bulb", "cart"),
		"cannot hold itself": instance("scenes/main.rscene"), "one root": instance("scenes/other.rscene"), "no entities": pasted,
		"Speed": f.set("sign", link, map[string]any{"Speed": 11}), "cannot refer": f.set("sign", link, map[string]any{"To": f.at("sun")[0]}),
		"simulation component": f.set("sun", link, nil), "outside the prefab": f.MakePrefab(f.at("sign")[0], "scenes/sign.rscene"),
		"exists already": f.MakePrefab(f.at("cart")[0], "scenes/lamp.rscene"),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error that says %q", err, cause)
		}
	}
	if f.main.File.Dirty() {
		t.Errorf("the scene has changed:\n%s", f.text())
	}
}

func TestCopiesReferToEachOtherAndDeletingClearsReferences(t *testing.T) {
	f := open(t, write(t, files))
	copies, err := f.Duplicate(f.at("cart", "sign"))
	f.must(err)
	wheel := f.App().World().Children(copies[0])[0]
	if f.field(copies[1], link, "To") != wheel || f.field(copies[1], link, "Via").([]any)[0] != f.at("street")[0] || f.Name(copies[0]) != "cart 2" {
		t.Errorf("the copies are wrong:\n%s", f.text())
	}
	if strings.Count(f.text(), `"Kept": [1, {"a": null}]`) != 2 || strings.Count(f.text(), "\n") != strings.Count(f.text(), "\r\n") {
		t.Errorf("the copies lost unknown data, or the line endings:\n%q", f.text())
	}
	f.must(f.Delete(f.at("cart")))
	if f.field(f.at("sign")[0], link, "To") != ecs.Entity(0) || f.main.Entity("wheel") != 0 {
		t.Errorf("the wheel, or the reference to it, is left:\n%s", f.text())
	}
	f.checkAgainstAGame(f.main)
}

func TestMakingAPrefabChangesNothingInTheWorld(t *testing.T) {
	f := open(t, write(t, files))
	want := space.InWorld(f.App().World(), f.at("wheel")[0])
	f.must(f.MakePrefab(f.at("cart")[0], "scenes/prefabs/cart.rscene"))
	if wheel := f.at("cart/wheel")[0]; space.InWorld(f.App().World(), wheel) != want || f.field(f.at("sign")[0], link, "To") != wheel {
		t.Errorf("the wheel has moved, or the sign has lost it:\n%s", f.text())
	}
	f.checkAgainstAGame(f.main)
	if f.store.Undo(); f.text() != files["scenes/main.rscene"] {
		t.Errorf("after undo the scene is\n%s", f.text())
	}
}

func TestApplyReachesEveryInstanceAndRevertOnlyOne(t *testing.T) {
	f := open(t, write(t, files))
	second, err := f.Create(stage.Blueprint{Name: "second", Prefab: "scenes/lamp.rscene"})
	f.must(err)
	beams := func() string {
		return fmt.Sprint(f.field(f.at("street/bulb")[0], lamp, "Beam"), f.field(f.App().World().Children(second)[0], lamp, "Beam"))
	}
	want := func(text string, overridden bool) {
		t.Helper()
		if instance, _ := f.Instance(f.at("street/bulb")[0]); beams() != text || instance.Overridden() != overridden {
			t.Errorf("the beams are %s, want %s, in\n%s", beams(), text, f.text())
		}
	}
	want("map[Far:7 Near:1] map[Far:0 Near:1]", true)
	f.store.Seal()
	f.must(f.Apply(f.at("street/bulb")[0]))
	want("map[Far:7 Near:1] map[Far:7 Near:1]", false)
	f.store.Undo()
	f.must(f.Revert(f.at("street")[0]))
	want("map[Far:0 Near:1] map[Far:0 Near:1]", false)
}

func TestASceneWithMistakesOpensAndSavesWhole(t *testing.T) {
	const broken = `{"entities": [
		{"id": "a", "parent": "b", "components": {"stage_test.Link": {"Speed": "fast", "To": "nobody"}, "game.Gone": {"X": 1}}},
		{"id": "b", "parent": "a"}, {"id": "c", "prefab": "scenes/missing.rscene"}, {"id": "d", "parent": "c/inner"}]}`
	f := open(t, write(t, map[string]string{"scenes/main.rscene": broken}))
	for _, said := range []string{"own ancestor", "missing.rscene", "main.rscene:2:", "game.Gone"} {
		if !strings.Contains(f.log.String(), said) {
			t.Errorf("the log lacks %q:\n%s", said, f.log)
		}
	}
	f.must(f.Rename(f.at("a", "b", "c", "d")[3], "D"))
	if want := strings.Replace(broken, `"c/inner"`, `"c/inner", "name": "D"`, 1); f.text() != want {
		t.Errorf("the scene is\n%s\nwant\n%s", f.text(), want)
	}
}

func TestWhatIsDoneToTheWorldReachesNoScene(t *testing.T) {
	f := open(t, write(t, files))
	world := f.App().World()
	f.must(world.SetParent(world.MustCreateEntity(), f.at("cart")[0]))
	store, _ := ecs.GetDynamicStore(world, space.TransformName)
	_, err := store.Set(f.at("wheel")[0], map[string]any{"Position": fmath.V3(9, 9, 9)})
	f.must(errors.Join(err, f.set("wheel", space.TransformName, map[string]any{"Scale": fmath.V3(3, 3, 3)})))
	if want := strings.Replace(files["scenes/main.rscene"], "[1, 0, 0]", `[1, 0, 0], "Scale": [3, 3, 3]`, 1); f.text() != want {
		t.Errorf("the scene is\n%s\nwant\n%s", f.text(), want)
	}
}
