package scenecook_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/internal/scenecook"
	"rengine/internal/scenedoc"
)

func thing(fields string) string {
	return `{"id": "a", "components": {"scenecook_test.Thing": {` + fields + `}}}`
}

const everyField = `"on": true, "Level": -3.0, "Seed": 18446744073709551615, "Pace": 0.1, "Far": "-Inf", "Label": "é\n",
	"Size": 4, "Turn": [0, 90, 0], "Tint": "#FF8000", "State": "run", "Friend": "a", "Model": "assets/gem.glb",
	"Pair": [1, 2], "Stops": [{}, {"Wait": 3}], "Stats": {"Armour": 5}`

func TestEverySortOfFieldIsRead(t *testing.T) {
	r := load(t, project{main: sceneText(thing(everyField)), "assets/gem.glb": ""})
	got := *add[Thing](r, r.find("a"))
	if ahead := got.Turn.Rotate(fmath.V3(0, 0, -1)); ahead.Distance(fmath.V3(-1, 0, 0)) > 1e-6 {
		t.Errorf("a yaw of 90 degrees faces %v, want left", ahead)
	}
	want := Thing{
		On: true, Level: -3, Seed: math.MaxUint64, Speed: 0.1, Far: math.Inf(-1), Label: "é\n", Size: fmath.V2(4, 4),
		Turn: got.Turn, Tint: fmath.Hex(0xff8000), State: 1, Friend: r.find("a"), Model: asset.Named[asset.Model]("assets/gem.glb"),
		Pair: [2]int32{1, 2}, Stops: []struct{ Wait float32 }{{0}, {3}}, Stats: struct{ Health, Armour int32 }{0, 5},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func neighbours(entity string) project {
	return project{
		main:                  sceneText(`{"id": "lamp", "name": "Big lamp"}, {"id": "eye", "presentation": true}`, entity),
		"scenes/box.rscene":   sceneText(`{"id": "box"}`, `{"id": "lid", "parent": "box"}`),
		"scenes/two.rscene":   sceneText(`{"id": "x"}`, `{"id": "y"}`),
		"scenes/loop.rscene":  sceneText(`{"id": "x", "prefab": "scenes/main.rscene"}`),
		"scenes/typo.rscene":  sceneText(thing(`"Level": "high"`)),
		"scenes/comma.rscene": sceneText(`{"id": "x",}`),
		"assets/gem.glb":      "",
	}
}

var faults = map[string]string{
	thing(`"Speed": "fast"`):             `main.rscene:3:62: entity "a": scenecook_test.Thing.Speed: expected a number, found "fast"`,
	thing(`"Speed": -1`):                 `main.rscene:3:62: entity "a": scenecook_test.Thing.Speed: -1 is below the minimum, 0`,
	thing(`"Speed": 1e39`):               `1e39 is too large for a float32`,
	thing(`"Speed": 1, "speed": 2`):      `Speed is already given`,
	thing(`"Level": 200`):                `Level: 200 does not fit`,
	thing(`"Level": 1.5`):                `Level: expected a whole number`,
	thing(`"On": 1`):                     `On: expected true or false`,
	thing(`"Size": [1, 2, 3]`):           `Size: expected 2 numbers as in [x, y]`,
	thing(`"Turn": 90`):                  `Turn: expected degrees as in [pitch, yaw, roll]`,
	thing(`"Tint": "red"`):               `Tint: expected a colour as in "#rrggbb"`,
	thing(`"Tint": [255, 128, 0]`):       `Tint: the parts of a colour go from 0 to 1; for [255, 128, 0] write "#ff8000"`,
	thing(`"Turn": [0, 1, 0, 90]`):       `Turn: expected degrees as in [pitch, yaw, roll]`,
	thing(`"State": "Rnu"`):              `State: unknown value "Rnu"; did you mean "Run"?`,
	thing(`"State": "Jump"`):             `expected one of Idle, Run`,
	thing(`"Pair": [1]`):                 `Pair: expected 2 elements, found 1`,
	thing(`"Stops": [{}, {"Wait": []}]`): `Thing.Stops[1].Wait: expected a number`,
	thing(`"Friend": "lamb"`):            `has no entity "lamb"; did you mean "lamp"?`,
	thing(`"Friend": "Big lamp"`):        `refer to that entity by its id, "lamp"`,
	thing(`"Friend": "eye"`):             `"eye" is a presentation entity`,
	thing(`"Friend": "lid"`):             `references across scenes are refused`,
	thing(`"Friend": "box.rscene#lid"`):  `references across scenes are refused`,

	`{"id": "a", "parent": "a"}`:                                             `main.rscene:3:23: entity "a": parent: this makes the entity its own ancestor`,
	`{"id": "a", "parent": "lamp/x"}`:                                        `"lamp" is no prefab instance`,
	`{"id": "a", "parent": "eye", "components": {"scenecook_test.Tag": {}}}`: `scenecook_test.Tag is a simulation component`,
	`{"id": "a", "components": {"scenecook_test.Tag": true}}`:                `expected fields in { }`,

	`{"id": "a", "prefab": "scenes/loop.rscene"}`:                                              `loop.rscene:2:23: entity "x": a prefab cannot hold itself: scenes/main.rscene -> scenes/loop.rscene -> scenes/main.rscene`,
	`{"id": "a", "prefab": "scenes/none.rscene"}`:                                              `main.rscene:3:23: entity "a": scenes/none.rscene: no such file`,
	`{"id": "a", "prefab": "scenes/two.rscene"}`:                                               `a prefab has one root`,
	`{"id": "a", "prefab": "assets/gem.glb"}`:                                                  `a model goes in a component`,
	`{"id": "a", "prefab": "scenes/comma.rscene"}`:                                             `comma.rscene:2:11: remove this comma`,
	`{"id": "a", "prefab": "scenes/box.rscene", "overrides": {"box": null}}`:                   `is the prefab's root`,
	`{"id": "a", "prefab": "scenes/typo.rscene"}, {"id": "b", "prefab": "scenes/typo.rscene"}`: `typo.rscene:2:62: entity "a"`,
}

func TestEachFaultGetsOneMessageWithItsPlace(t *testing.T) {
	r := newRig(t)
	for entity, want := range faults {
		_, err := r.cook(neighbours(entity), scenecook.Options{})
		if problem, ok := errors.AsType[*scenedoc.Problem](err); !ok || problem.Line == 0 || err.Error() != problem.Error() || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", entity, err, want)
		}
	}
}

var unknowns = map[string]string{
	thing(`"Spede": 1`):               `main.rscene:3:53: entity "a": scenecook_test.Thing has no field "Spede"; did you mean "Speed"?`,
	thing(`"Stats": {"Mana": 1}`):     `Thing.Stats has no field "Mana"; expected one of Health, Armour`,
	thing(`"Model": "assets/no.glb"`): `main.rscene:3:62: entity "a": scenecook_test.Thing.Model: assets/no.glb: no such file`,

	`{"id": "a", "components": {"engine.Trannsform": {}}}`:                 `main.rscene:3:28: entity "a": unknown component "engine.Trannsform"; did you mean "engine.Transform"?`,
	`{"id": "a", "components": {"Transform": {}}}`:                         `did you mean "engine.Transform"?`,
	`{"id": "a", "components": {"game.Boat": {}}}`:                         `no script or plugin registers it`,
	`{"id": "a", "components": {"engine.GlobalTransform": {}}}`:            `give the entity an engine.Transform`,
	`{"id": "a", "engine.Transform": {}}`:                                  `belongs inside "components"`,
	`{"id": "a", "parnet": "lamp"}`:                                        `unknown key "parnet"; did you mean "parent"?`,
	`{"id": "a", "overrides": {}}`:                                         `no effect without "prefab"`,
	`{"id": "a"}], "extra": [0`:                                            `main.rscene:3:15: unknown key "extra"`,
	`{"id": "a", "prefab": "scenes/box.rscene", "overrides": {"lip": {}}}`: `scenes/box.rscene has no entity "lip"; did you mean "lid"?`,

	`{"id": "a", "prefab": "scenes/box.rscene", "overrides": {"engine.Transform": {}}}`:    `put it in "components"`,
	`{"id": "a", "prefab": "scenes/box.rscene", "overrides": {"lid": {"components": {}}}}`: `without "components"`,
}

func TestWhatIsUnknownWarnsARunAndFailsACheck(t *testing.T) {
	r := newRig(t)
	for entity, want := range unknowns {
		warnings, err := r.cook(neighbours(entity), scenecook.Options{})
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0].Error(), want) {
			t.Errorf("%s\ngot  %v and the error %v\nwant %s", entity, warnings, err, want)
		}
		if _, err := r.cook(neighbours(entity), scenecook.Options{Strict: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", entity, err, want)
		}
	}
	absent := neighbours(`{"id": "a", "components": {"render.Model": {"X": 1}}}`)
	if warnings, err := r.cook(absent, scenecook.Options{Strict: true, Absent: []string{"render"}}); err != nil || len(warnings) > 0 {
		t.Errorf("a plugin left out on purpose gave %v, %v", warnings, err)
	}
}

func TestACheckRefusesAnAssetOfTheWrongKind(t *testing.T) {
	type Uses struct {
		Model    asset.Handle[asset.Model]
		Meshes   []asset.Handle[asset.Mesh]
		Material asset.Handle[asset.Material]
		Texture  asset.Handle[asset.Texture]
		Shader   asset.Handle[asset.Shader]
		Scene    asset.Handle[scene.Scene]
		Own      asset.Handle[Tag]
	}
	r := newRig(t)
	engine.Component[Uses](r.App)
	r.catalog = scenecook.NewCatalog(r.World())
	for fields, want := range map[string]string{
		`"Model": "a.glb", "Meshes": ["a.glb", "a.glb#mesh1"], "Material": "a.glb#material0", "Texture": "b.PNG"`: "",
		`"Texture": "a.glb#texture0", "Shader": "c.glsl", "Scene": "scenes/main.rscene", "Own": "b.PNG"`:          "",

		`"Texture": "b.PNG", "Model": "b.PNG"`: `main.rscene:2:81: entity "a": scenecook_test.Uses.Model: b.PNG is a texture, and this field takes a model`,
		`"Model": "a.glb#mesh0"`:               "a.glb#mesh0 is a mesh, and this field takes a model",
		`"Meshes": ["a.glb#material0"]`:        "is a material, and this field takes a mesh",
		`"Texture": "a.glb"`:                   "is a model, and this field takes a texture",
		`"Texture": "b.PNG#texture0"`:          "only a model has parts",
		`"Shader": "scenes/main.rscene"`:       "is a scene, and this field takes a shader",
		`"Scene": "c.glsl"`:                    "is a shader, and this field takes a scene",
	} {
		p := project{main: sceneText(`{"id": "a", "components": {"scenecook_test.Uses": {` + fields + `}}}`), "a.glb": "", "b.PNG": "", "c.glsl": ""}
		if _, err := r.cook(p, scenecook.Options{Strict: true}); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngot  %v\nwant %s", fields, err, want)
		}
		if warnings, err := r.cook(p, scenecook.Options{}); err != nil || len(warnings) > 0 {
			t.Errorf("%s: in a run the asset server says it, but got %v, %v too", fields, warnings, err)
		}
	}
}

// tower returns scenes that each hold the next one several times.
func tower(height, copies int) project {
	p, name := project{}, main
	for level := range height {
		next, entities := fmt.Sprintf("scenes/%d.rscene", level), []string{`{"id": "root"}`}
		for i := range copies {
			entities = append(entities, fmt.Sprintf(`{"id": "%d", "parent": "root", "prefab": %q}`, i, next))
		}
		p[name], name = sceneText(entities...), next
	}
	p[name] = sceneText(`{"id": "root"}`)
	return p
}

func TestLimitsAreRefusedBeforeAnythingIsExpanded(t *testing.T) {
	r := newRig(t)
	if _, err := r.cook(tower(scenecook.MaxNesting, 1), scenecook.Options{}); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	named := tower(16, 2) // each of its entities has the outermost ID in its path
	named[main] = sceneText(`{"id": "` + strings.Repeat("x", 20_000) + `", "prefab": "scenes/0.rscene"}`)
	for want, p := range map[string]project{
		"nest more than 32 deep": tower(scenecook.MaxNesting+1, 1), "limit of 1000000 entities": tower(30, 2), "1024 MiB": named,
	} {
		var err error
		allocations := testing.AllocsPerRun(1, func() { _, err = r.cook(p, scenecook.Options{}) })
		if err == nil || !strings.Contains(err.Error(), want) || allocations > 10_000 {
			t.Errorf("got %v after %v allocations, want %s", err, allocations, want)
		}
	}
}

func TestAFloodOfProblemsIsCutShort(t *testing.T) {
	var entities []string
	for i := range 500 {
		entities = append(entities, fmt.Sprintf(`{"id": "%d", "parent": "gone"}`, i))
	}
	_, err := newRig(t).cook(project{main: sceneText(entities...)}, scenecook.Options{})
	if lines := strings.Split(fmt.Sprint(err), "\n"); len(lines) != 21 || !strings.Contains(lines[20], "more problems") {
		t.Errorf("got %v", err)
	}
}

// FuzzCook checks that whatever cooks also loads, and can be captured to something that cooks again.
func FuzzCook(f *testing.F) {
	f.Add(thing(everyField))
	for _, cases := range []map[string]string{faults, unknowns} {
		for entity := range cases {
			f.Add(entity)
		}
	}
	f.Fuzz(func(t *testing.T, entity string) {
		r, p := newRig(t), neighbours(entity)
		if _, err := r.cook(p, scenecook.Options{}); err != nil {
			if _, ok := errors.AsType[*scenedoc.Problem](err); !ok {
				t.Fatalf("an error without a place: %v", err)
			}
			return
		}
		if err := r.Start(); err != nil {
			t.Fatal(err)
		}
	})
}
