package scenecook_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/internal/scenecook"
	"rengine/internal/scenedoc"
)

const level = `{
  "version": 1,
  "entities": [
    {
      "id": "hero",
      "components": {
        "engine.Transform": {"position": [0, 1.50, 0], "Rotation": [10, 20, 30]},
        "mod.Unknown": {"Deep": [1, {"a": null}]},
        "scenecook_test.Thing": {"Friend": "rock", "Forgotten": 1, "Tint": "#F80"}
      }
    },
    {"id": "rock", "components": {"scenecook_test.Tag": {}}},
    {"id": "eye", "presentation": true, "components": {"engine.Transform": {"Scale": 2}}},
    {"id": "chest", "prefab": "scenes/box.rscene"}
  ]
}
`

func levelProject() project {
	return project{main: level, "scenes/box.rscene": sceneText(
		`{"id": "box", "components": {"scenecook_test.Thing": {"Speed": 7, "Friend": "lid"}}}`,
		`{"id": "lid", "parent": "box", "components": {"scenecook_test.Thing": {"Level": 1}}}`,
	)}
}

func tryCapture(r *rig, p project) (*scenedoc.Document, error) {
	doc, err := scenedoc.Parse(main, []byte(p[main]))
	if err != nil {
		return nil, err
	}
	return scenecook.Capture(doc, r.World(), r.instance(), p)
}

func capture(t testing.TB, r *rig, p project) string {
	t.Helper()
	doc, err := tryCapture(r, p)
	if err != nil {
		t.Fatal(err)
	}
	return doc.String()
}

func TestCaptureWritesOnlyWhatTheWorldChanged(t *testing.T) {
	const chest = `"scenes/box.rscene"`
	for name, c := range map[string]struct {
		play  func(*rig)
		edits []string
	}{
		"nothing": {func(*rig) {}, nil},
		"a field": {func(r *rig) { add[engine.Transform](r, r.find("hero")).Position.X = 0.1 }, []string{"[0, 1.50, 0]", "[0.1, 1.5, 0]"}},
		"plain forms": {func(r *rig) {
			add[engine.Transform](r, r.find("hero")).Rotation = fmath.QuatEuler(fmath.V3(0, fmath.Radians(45), 0))
			thing := add[Thing](r, r.find("hero"))
			thing.Tint, thing.State, thing.Model, thing.Stats.Armour = fmath.Hex(0x102030), 1, asset.Named[asset.Model]("assets/gem.glb"), 2
		}, []string{"[10, 20, 30]", "[0, 45, 0]", `"#F80"`, `"#102030", "State": "Run", "Model": "assets/gem.glb", "Stats": {"Armour": 2}`}},
		"a long list of structs": {func(r *rig) {
			thing := add[Thing](r, r.find("hero"))
			thing.Stops = append(slices.Repeat([]struct{ Wait float32 }{{1.5}}, 8), struct{ Wait float32 }{})
		}, []string{`"#F80"`, `"#F80", "Stops": [` + strings.Repeat("\n          {\"Wait\": 1.5},", 8) + "\n          {}\n        ]"}},
		"presentation": {func(r *rig) { add[engine.ViewTransform](r, r.find("eye")).Scale.X = 3 }, []string{`"Scale": 2`, `"Scale": [3, 2, 2]`}},
		"a new component": {
			func(r *rig) { add[Thing](r, r.find("rock")).Friend = r.find("chest/lid") },
			[]string{`Tag": {}`, `Tag": {}, "scenecook_test.Thing": {"Friend": "chest/lid"}`},
		},
		"a lost component": {func(r *rig) { store[Tag](r).Remove(r.find("rock")) }, []string{`{"scenecook_test.Tag": {}}`, "{}"}},
		"a lost entity": {
			func(r *rig) { r.World().DestroyEntity(r.find("rock")) },
			[]string{"    {\"id\": \"rock\", \"components\": {\"scenecook_test.Tag\": {}}},\n", "", `"Friend": "rock"`, `"Friend": null`},
		},
		"a parent": {func(r *rig) { _ = r.World().SetParent(r.find("chest"), r.find("hero")) }, []string{chest, chest + `, "parent": "hero"`}},
		"inside a prefab": {
			func(r *rig) { add[Thing](r, r.find("chest/lid")).Level = 0; store[Thing](r).Remove(r.find("chest")) },
			[]string{chest, chest + `, "components": {"scenecook_test.Thing": null}, "overrides": {"lid": {"scenecook_test.Thing": {"Level": 0}}}`},
		},
		"out of a prefab": {
			func(r *rig) { r.World().DestroyEntity(r.find("chest/lid")) },
			[]string{chest, chest + `, "components": {"scenecook_test.Thing": {"Friend": null}}, "overrides": {"lid": null}`},
		},
	} {
		r := load(t, levelProject())
		c.play(r)
		if got, want := capture(t, r, levelProject()), strings.NewReplacer(c.edits...).Replace(level); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestEntitiesThatJoinedAreCapturedOnce(t *testing.T) {
	p := levelProject()
	r := load(t, p)
	world := r.World()
	member, child := world.MustCreateEntity(), world.MustCreateEntity()
	spark, _ := world.CreatePresentationEntity()
	world.MustCreateEntity() // in no scene
	add[scene.Member](r, member).Instance = r.instance()
	_, _ = world.SetParent(child, r.find("chest/lid")), world.SetParent(spark, member)
	add[Glow](r, spark).Follow = child
	p[main] = capture(t, r, p)
	if again := capture(t, r, p); again != p[main] {
		t.Errorf("a second capture changed\n%s\nto\n%s", p[main], again)
	}

	r = load(t, p)
	world, spark = r.World(), store[Glow](r).Entities()[0]
	if len(world.Entities()) != 7 || !spark.Presentation() || world.Parent(add[Glow](r, spark).Follow) != r.find("chest/lid") {
		t.Errorf("loaded %v and %v from\n%s", world.Entities(), world.PresentationEntities(), p[main])
	}
}

func TestCaptureRefusesReferencesAcrossScenes(t *testing.T) {
	for want, play := range map[string]func(r *rig, stranger engine.Entity){
		`entity "hero": scenecook_test.Thing.Friend`: func(r *rig, stranger engine.Entity) { add[Thing](r, r.find("hero")).Friend = stranger },
		`entity "rock": its parent`:                  func(r *rig, stranger engine.Entity) { _ = r.World().SetParent(r.find("rock"), stranger) },
	} {
		r := load(t, levelProject())
		play(r, r.World().MustCreateEntity())
		if _, err := tryCapture(r, levelProject()); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "across scenes") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestACapturedWorldLoadsBitForBit(t *testing.T) {
	number := rapid.OneOf(rapid.Float32(), rapid.SampledFrom([]float32{0, float32(math.Copysign(0, -1)), 1, 0.2, 255, float32(math.Inf(1))}))
	angle := rapid.Float32Range(-4, 4)
	rapid.Check(t, func(rt *rapid.T) {
		p := levelProject()
		r := load(t, p)
		id := rapid.SampledFrom([]string{"hero", "rock", "chest", "chest/lid"}).Draw(rt, "id")
		thing := add[Thing](r, r.find(id))
		thing.Seed, thing.Far, thing.Label = rapid.Uint64().Draw(rt, "seed"), rapid.Float64().Draw(rt, "far"), rapid.String().Draw(rt, "label")
		thing.State, thing.Size = rapid.Uint8().Draw(rt, "state"), fmath.V2(number.Draw(rt, "x"), number.Draw(rt, "y"))
		thing.Tint = fmath.Color{R: number.Draw(rt, "r"), A: number.Draw(rt, "a")}
		thing.Turn = fmath.QuatEuler(fmath.V3(angle.Draw(rt, "pitch"), angle.Draw(rt, "yaw"), 0))
		thing.Stops = append(thing.Stops, struct{ Wait float32 }{number.Draw(rt, "wait")})
		p[main] = capture(t, r, p)
		again := load(t, p)
		if got, want := packed(again, id), packed(r, id); got != want {
			rt.Fatalf("got %+v, want %+v from\n%s", *add[Thing](again, again.find(id)), *thing, p[main])
		}
	})
}

func packed(r *rig, id string) string {
	things, _ := ecs.GetDynamicStore(r.World(), "scenecook_test.Thing")
	data, _ := things.AppendPacked(nil, r.find(id))
	return string(data)
}
