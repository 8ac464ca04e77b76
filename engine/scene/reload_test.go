package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/scene"
)

func replace(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func TestReloadAppliesWhatChangedAndKeepsTheGame(t *testing.T) {
	g := start(t, files{"room": room})
	level := g.load("room")
	door, lever := g.find(level, "door"), g.find(level, "lever")
	live := get[Door](g, door)
	live.Opened, live.Label, live.Lock.Code = 4, "played", []uint16{9, 9, 9}
	get[engine.Transform](g, door).Position.X = 50
	g.World().DestroyEntity(g.find(level, "handle"))

	g.save(files{"room": replace(room,
		`[5, 0, 0]}`, `[5, 0, 0], "Scale": 3}`, `"Lever": "lever"`, `"Lever": "key", "Speed": 8`, `[1, 2]}`, `[1, 2], "State": "Open"}`,
		`[0, 1, 0]`, `[0, 2, 0]`, `[0, 0, 9]`, `[0, 0, 7]`, `"scene_test.Coin": {"Worth": 3}`, `"scene_test.Glow": {}`,
	) + `, {"id": "key", "parent": "door"}, {"id": "grip", "parent": "handle"}`})

	equal(t, "the same entity", g.find(level, "door"), door)
	key := g.find(level, "key")
	equal(t, "door", fmt.Sprint(*get[Door](g, door)), fmt.Sprintf("{8 4 %v played {[9 9 9] 1}}", key))
	equal(t, "played position", get[engine.Transform](g, door).Position.X, 50)
	equal(t, "edited scale", get[engine.Transform](g, door).Scale, fmath.V3(3, 3, 3))
	equal(t, "camera", get[engine.ViewTransform](g, g.find(level, "camera")).Position.Z, 7)
	equal(t, "new entity's parent", g.World().Parent(key), door)
	equal(t, "what the game destroyed is back", g.has(level, "handle") || g.has(level, "grip"), false)
	equal(t, "removed component", get[Coin](g, lever), nil)
	equal(t, "added component", get[Glow](g, lever) != nil, true)
	g.must(g.Step())
	equal(t, "world scale", get[engine.GlobalTransform](g, door).Scale, fmath.V3(3, 3, 3))
}

func TestARewindKeepsEditsToTheFile(t *testing.T) {
	g := start(t, files{"room": room})
	level := g.load("room")
	past := g.Snapshot()
	for _, worth := range []string{"4", "5"} {
		g.must(g.Step())
		g.save(files{"room": replace(room, `"Worth": 3`, `"Worth": `+worth) + `, {"id": "key"}`})
	}
	for range 2 {
		get[Door](g, g.find(level, "door")).Opened = 1
		g.must(g.Restore(past))
		g.must(g.Step())
		equal(t, "edited field", get[Coin](g, g.find(level, "lever")).Worth, 5)
		equal(t, "played field", get[Door](g, g.find(level, "door")).Opened, 0)
		equal(t, "entities", g.count(), [2]int{5, 1})
	}
}

func TestEditingAPrefabReachesEveryInstanceButNotItsOverrides(t *testing.T) {
	g := start(t, carts)
	yard, cart, wheel := g.load("yard"), g.spawn("cart"), g.spawn("wheel", engine.At(fmath.V3(1, 2, 3)))
	g.save(files{"wheel": replace(carts["wheel"], `"Speed": 5`, `"Speed": 1`, `"rim"`, `"tyre"`)})
	for e, want := range map[engine.Entity]float32{g.find(yard, "cart/left"): 1, g.find(yard, "cart/right"): 6, g.find(cart, "left"): 1, wheel: 1} {
		equal(t, "speed", get[Door](g, e).Speed, want)
	}
	equal(t, "renamed root", g.find(wheel, "tyre"), wheel)
	equal(t, "spawned position", get[engine.Transform](g, wheel).Position, fmath.V3(1, 2, 3))
}

func TestABadSaveLeavesTheGameAloneUntilItIsMended(t *testing.T) {
	faster := replace(carts["wheel"], `"Speed": 5`, `"Speed": 1`)
	for text, want := range map[string]string{faster + ",": "scenes/wheel.rscene:3:", faster + `, {"id": "second root"}`: "the change is not applied"} {
		g := start(t, carts)
		wheel := g.spawn("wheel")
		g.save(files{"wheel": text})
		equal(t, "speed", get[Door](g, wheel).Speed, 5)
		if notices := fmt.Sprint(g.Notices()); !strings.Contains(notices, want) {
			t.Errorf("got the notices %s, want %s", notices, want)
		}
		g.save(files{"wheel": faster})
		equal(t, "speed", get[Door](g, wheel).Speed, 1)
		equal(t, "notices", len(g.Notices()), 0)
	}
}

func TestAComponentTakesEffectOnceAScriptRegistersIt(t *testing.T) {
	g := newGame(t, files{"room": room}, presentation)
	g.AddScript(func(app *engine.App) { engine.Component[Door](app) })
	g.must(g.Start())
	lever := g.find(g.load("room"), "lever")
	equal(t, "warned", strings.Contains(g.log.String(), "scenes/room.rscene:8:"), true)
	_, err := g.ReloadScript(simulation)
	g.must(err)
	g.save(nil)
	equal(t, "worth", get[Coin](g, lever).Worth, 3)
}

func TestACookedSceneLoadsUnderChangedFields(t *testing.T) {
	g := start(t, files{"room": room})
	app := release(g, func(app *engine.App) {
		_, err := ecs.RegisterSchema(app.World(), ecs.Schema{Name: "scene_test.Door", Version: 1, Fields: []ecs.Field{
			{Name: "Switch", Kind: ecs.FieldEntity, Was: "Lever"}, {Name: "Speed", Kind: ecs.FieldInt64}, {Name: "New", Kind: ecs.FieldBool, Default: true},
		}})
		app.Fail(err)
	}, scene.Main("scenes/room.rscene"))
	store, _ := ecs.GetDynamicStore(app.World(), "scene_test.Door")
	door, _ := store.Get(store.Entities()[0])
	values, _ := door.Snapshot()
	lever, _ := scene.Find(app.World(), app.World().Entities()[0], "lever")
	equal(t, "door", fmt.Sprint(values), fmt.Sprintf("map[New:true Speed:2 Switch:%v]", lever))
}

var ids = []string{"a", "b", "c", "d", "e"}

func randomScene(r *rapid.T) string {
	present := rapid.Permutation(ids).Draw(r, "order")[:rapid.IntRange(0, len(ids)).Draw(r, "count")]
	var entities []string
	for i, id := range present {
		parent, target := "", rapid.SampledFrom(present).Draw(r, "target")
		if above := rapid.IntRange(-1, i-1).Draw(r, "parent"); above >= 0 {
			parent = present[above]
		}
		// The later ones may be presentation, and then so are all after them.
		shown := i > 2 && present[0] < "c"
		components := []string{fmt.Sprintf(`"scene_test.Glow": {"Follow": %q}`, target), ""}
		if !shown {
			components = append(components, fmt.Sprintf(`"scene_test.Door": {"Lever": %q, "Label": %q}`, present[0], target), `"scene_test.Door": {"Lock": {"Code": [3]}}`)
		}
		entities = append(entities, fmt.Sprintf(`{"id": %q, "parent": %q, "presentation": %t, "components": {%s}}`,
			id, parent, shown, rapid.SampledFrom(components).Draw(r, "component")))
	}
	return strings.Join(entities, ",\n")
}

// describe writes out an instance with IDs in place of entities.
func describe(g *game, instance engine.Entity) string {
	names := map[engine.Entity]string{0: "none", instance: "instance"}
	for _, id := range ids {
		if g.has(instance, id) {
			names[g.find(instance, id)] = id
		}
	}
	text := fmt.Sprintln(g.count())
	for _, id := range ids {
		e, _ := scene.Find(g.World(), instance, id)
		text += fmt.Sprintln(id, e != 0, e.Presentation(), names[g.World().Parent(e)])
		if door := get[Door](g, e); door != nil {
			text += fmt.Sprintln("  door", names[door.Lever], door.Label, door.Lock)
		}
		if glow := get[Glow](g, e); glow != nil {
			text += fmt.Sprintln("  glow", names[glow.Follow])
		}
	}
	return text
}

func TestReloadingAnUnplayedSceneEqualsLoadingItAfresh(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		before, after := files{"s": randomScene(r)}, files{"s": randomScene(r)}
		reloaded, afresh := start(t, before), start(t, after)
		instance := reloaded.load("s")
		reloaded.save(after)
		if got, want := describe(reloaded, instance), describe(afresh, afresh.load("s")); got != want {
			r.Fatalf("got\n%s\nwant\n%s\n%s", got, want, &reloaded.log)
		}
	})
}

func TestAPrefabThatJoinedALevelStillReloads(t *testing.T) {
	g := start(t, carts)
	yard := g.load("yard")
	wheel := g.spawn("wheel", scene.Member{Instance: yard})
	g.save(files{"wheel": replace(carts["wheel"], `"Speed": 5`, `"Speed": 1`) + `, {"id": "valve", "parent": "rim"}`})
	equal(t, "speed", get[Door](g, wheel).Speed, 1)
	equal(t, "new entity's parent", g.World().Parent(g.find(wheel, "valve")), wheel)
	equal(t, "level", get[scene.Member](g, wheel).Instance, yard)
}

func TestAComponentThatIsNewInTheFileKeepsWhatPlayGaveIt(t *testing.T) {
	g := start(t, files{"crate": `{"id": "crate"}`})
	crate := g.spawn("crate", engine.At(fmath.V3(1, 2, 3)))
	g.save(files{"crate": `{"id": "crate", "components": {"engine.Transform": {"Scale": 2}}}`})
	equal(t, "scale", get[engine.Transform](g, crate).Scale, fmath.V3(2, 2, 2))
	equal(t, "position", get[engine.Transform](g, crate).Position, fmath.V3(1, 2, 3))
}

// A recording learns of an edit from the hash.
func TestOnlyAReloadThatReachesTheSimulationChangesTheHash(t *testing.T) {
	g, untouched := start(t, files{"room": room}), start(t, files{"room": room})
	g.load("room")
	untouched.load("room")
	for name, text := range map[string]string{
		"spacing":      room + "\n",
		"an error":     replace(room, `"Worth": 3`, `"Worth": 4`) + ",",
		"presentation": replace(room, "[0, 0, 9]", "[0, 0, 1]") + `, {"id": "spark", "presentation": true, "parent": "door"}`,
		"no camera":    replace(room, `"camera"`, `"eye"`),
	} {
		g.save(files{"room": text})
		equal(t, "hash after "+name, g.Hash(), untouched.Hash())
		g.load("room")
		untouched.load("room")
		equal(t, "hash of a load after "+name, g.Hash(), untouched.Hash())
	}
	g.save(files{"room": replace(room, `"Worth": 3`, `"Worth": 4`)})
	equal(t, "the hash is as it was", g.Hash() == untouched.Hash(), false)
}
