package scene_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/internal/pack"
)

const room = `
{"id": "handle", "parent": "door", "components": {"engine.Transform": {"Position": [0, 1, 0]}}},
{"id": "door", "components": {
  "engine.Transform": {"Position": [5, 0, 0]},
  "scene_test.Door": {"Lever": "lever", "Lock": {"Code": [1, 2]}},
  "scene_test.Glow": {"Follow": "camera"}}},
{"id": "camera", "presentation": true, "components": {"engine.Transform": {"Position": [0, 0, 9]}, "scene_test.Glow": {"Follow": "door"}}},
{"id": "lever", "components": {"scene_test.Coin": {"Worth": 3}}}`

var carts = files{
	"wheel": `{"id": "rim", "components": {"engine.Transform": {}, "scene_test.Door": {"Speed": 5, "Label": "wheel", "Lever": "hub"}}},
		{"id": "hub", "parent": "rim", "components": {"scene_test.Coin": {"Worth": 1}}},
		{"id": "spark", "parent": "hub", "presentation": true, "components": {"scene_test.Glow": {}}}`,
	"cart": `{"id": "left", "parent": "body", "prefab": "scenes/wheel.rscene", "components": {"engine.Transform": {"Position": [-1, 0, 0]}}},
		{"id": "body", "components": {"engine.Transform": {}}},
		{"id": "right", "parent": "body", "prefab": "scenes/wheel.rscene",
		 "components": {"scene_test.Door": {"Speed": 6}}, "overrides": {"hub": {"scene_test.Coin": {"Worth": 2}}}}`,
	"yard": `{"id": "cart", "prefab": "scenes/cart.rscene", "overrides": {
		  "right": {"scene_test.Door": {"Label": "spare", "Lever": "flag"}, "engine.Transform": null}, "left/hub": null}},
		{"id": "flag", "parent": "cart/right/hub"}`,
}

func TestEachInstanceRefersToItsOwnEntities(t *testing.T) {
	g := start(t, files{"room": room})
	instances := []engine.Entity{g.load("room"), g.load("room")}
	get[Door](g, g.find(instances[0], "door")).Lock.Code[1] = 99
	for _, instance := range append(instances[1:], g.load("room")) {
		door, camera := g.find(instance, "door"), g.find(instance, "camera")
		equal(t, "reference", get[Door](g, door).Lever, g.find(instance, "lever"))
		equal(t, "default", get[Door](g, door).Speed, 2)
		equal(t, "slice", get[Door](g, door).Lock.Code[1], 2)
		equal(t, "reference to presentation", get[Glow](g, door).Follow, camera)
		equal(t, "reference from presentation", get[Glow](g, camera).Follow, door)
		equal(t, "camera", get[engine.ViewTransform](g, camera).Position, fmath.V3(0, 0, 9))
		equal(t, "child", get[engine.GlobalTransform](g, g.find(instance, "handle")).Position, fmath.V3(5, 1, 0))
		equal(t, "scene", get[scene.Instance](g, instance).Scene, handle("room"))
	}
}

func TestUnloadTakesOneSceneAndLeavesTheOthers(t *testing.T) {
	g := start(t, files{"room": room})
	first, second := g.load("room"), g.load("room")
	g.must(g.tick(func(commands *engine.Commands) {
		commands.Spawn(scene.Member{Instance: first})
		commands.SetParent(g.find(first, "lever"), g.find(second, "door"))
	}))
	for range 2 {
		g.must(g.tick(func(commands *engine.Commands) { scene.Unload(commands, first) }))
		equal(t, "entities", g.count(), [2]int{4, 1})
		equal(t, "the other scene", get[Coin](g, g.find(second, "lever")).Worth, 3)
	}
}

func TestMembershipSurvivesASnapshot(t *testing.T) {
	saver, opener := start(t, files{"room": room}), start(t, files{"room": room})
	first, second := saver.load("room"), saver.load("room")
	opener.must(opener.Restore(saver.Snapshot()))
	equal(t, "restored camera", get[Glow](opener, opener.find(first, "door")).Follow, opener.find(first, "camera"))
	for _, g := range []*game{saver, opener} {
		g.must(g.tick(func(commands *engine.Commands) { scene.Unload(commands, first) }))
		equal(t, "entities", g.count(), [2]int{4, 1})
	}
	equal(t, "hash", opener.Hash(), saver.Hash())

	opener.must(opener.Draw())
	opener.save(nil)
	opener.save(files{"room": strings.Replace(room, `"Worth": 3`, `"Worth": 4`, 1)})
	equal(t, "a restored scene reloads", get[Coin](opener, opener.find(second, "lever")).Worth, 4)
}

func TestNestedPrefabsTakeOverridesFromTheInsideOut(t *testing.T) {
	g := start(t, carts)
	yard := g.load("yard")
	left, right := g.find(yard, "cart/left"), g.find(yard, "cart/right")
	equal(t, "untouched field", get[Door](g, left).Speed, 5)
	equal(t, "middle override", get[Door](g, right).Speed, 6)
	equal(t, "outer override", get[Door](g, right).Label, "spare")
	equal(t, "override's reference", get[Door](g, right).Lever, g.find(yard, "flag"))
	equal(t, "inner override", get[Coin](g, g.find(yard, "cart/right/hub")).Worth, 2)
	equal(t, "removed component", get[engine.Transform](g, right), nil)
	equal(t, "removed entity", g.has(yard, "cart/left/hub") || g.has(yard, "cart/left/spark"), false)
	equal(t, "reference to a removed entity", get[Door](g, left).Lever, 0)
	equal(t, "parent inside a prefab", g.World().Parent(g.find(yard, "flag")), g.find(yard, "cart/right/hub"))
	equal(t, "the instance is the root", g.World().Parent(left), g.find(yard, "cart"))
	equal(t, "log", g.log.String(), "")
}

func TestASpawnedPrefabIsInPlaceAtOnce(t *testing.T) {
	g := start(t, carts)
	var root engine.Entity
	g.must(g.tick(func(commands *engine.Commands) {
		root = scene.Spawn(commands, handle("cart"), engine.At(fmath.V3(10, 0, 0)), Coin{7})
		commands.Defer(func(*ecs.World) error {
			equal(t, "child", get[engine.GlobalTransform](g, g.find(root, "left")).Position, fmath.V3(9, 0, 0))
			equal(t, "simulation finds presentation", g.has(root, "left/spark"), false)
			return nil
		})
	}))
	equal(t, "given component", get[Coin](g, root).Worth, 7)
	equal(t, "root", g.find(root, "body"), root)
	equal(t, "entities", g.count(), [2]int{5, 2})
	g.must(g.tick(func(commands *engine.Commands) { commands.Destroy(root) }))
	equal(t, "entities", g.count(), [2]int{})
}

func TestPresentationSpawnsPresentationPrefabs(t *testing.T) {
	g := start(t, files{"puff": `{"id": "a", "presentation": true}, {"id": "b", "parent": "a", "components": {"scene_test.Glow": {"Follow": "a"}}}`})
	before := g.Snapshot()
	var root engine.Entity
	g.next[1] = func(commands *engine.Commands) { root = scene.Spawn(commands, handle("puff")) }
	g.must(g.Draw())
	equal(t, "reference", get[Glow](g, g.find(root, "b")).Follow, root)
	equal(t, "the simulation is untouched", bytes.Equal(g.Snapshot(), before), true)
}

func TestAFailedLoadAddsNothing(t *testing.T) {
	project := files{"room": room, "puff": `{"id": "a", "presentation": true}`, "bad": room + `, {"id": "x", "parent": "nobody"}`}
	for name, want := range map[string]string{
		"bad": `scenes/bad.rscene:8:`, "absent": "scenes/absent.rscene: no such file",
		"room": "scenes/room.rscene: a prefab has exactly one entity without a parent", "puff": "spawn it from a presentation system",
	} {
		g := start(t, project)
		err := g.tick(func(commands *engine.Commands) { scene.Spawn(commands, handle(name), Coin{}) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		equal(t, "entities", g.count(), [2]int{})
	}
	g := newGame(t, project, simulation, presentation, scene.Main("scenes/bad.rscene"))
	equal(t, "Start fails", g.Start() != nil, true)
	equal(t, "entities", g.count(), [2]int{})
}

// release runs a game from the pack of a development one.
func release(g *game, plugins ...engine.Plugin) *engine.App {
	data, err := g.folder.Pack()
	g.must(err)
	source, err := pack.Open(data)
	g.must(err)
	app := engine.New(engine.Config{})
	g.t.Cleanup(func() { g.must(app.Close()) })
	app.AddPlugin(asset.Plugin(source))
	app.AddPlugin(plugins...)
	g.must(app.Start())
	return app
}

func TestReleasesAndServersHashAsDevelopmentDoes(t *testing.T) {
	first := scene.Main("scenes/room.rscene")
	g := newGame(t, files{"room": room}, simulation, presentation, first)
	g.must(g.Start())
	equal(t, "release", release(g, simulation, presentation, first).Hash(), g.Hash())
	equal(t, "release without presentation", release(g, simulation, first).Hash(), g.Hash())

	headless := newGame(t, files{"room": room}, simulation, first)
	headless.must(headless.Start())
	equal(t, "development without presentation", headless.Hash(), g.Hash())

	other := newGame(t, files{"room": strings.Replace(room, `"Worth": 3`, `"Worth": 4`, 1)}, simulation, first)
	other.must(other.Start())
	equal(t, "another scene has the same hash", other.Hash() == g.Hash(), false)
}

func TestPresentationInASceneChangesNoHash(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var plain, dressed []string
		count := rapid.IntRange(1, 8).Draw(r, "count")
		for _, i := range rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7}[:count]).Draw(r, "order") {
			parent := "null"
			if above := rapid.IntRange(-1, i-1).Draw(r, "parent"); above >= 0 {
				parent = fmt.Sprintf(`"e%d"`, above)
			}
			door := fmt.Sprintf(`"scene_test.Door": {"Lever": "e%d"}`, rapid.IntRange(0, count-1).Draw(r, "lever"))
			entity := fmt.Sprintf(`{"id": "e%d", "parent": %s, "components": {%s`, i, parent,
				rapid.SampledFrom([]string{door, `"engine.Transform": {"Scale": 2}`}).Draw(r, "component"))
			plain = append(plain, entity+"}}")
			if rapid.Bool().Draw(r, "spark") {
				dressed = append(dressed, fmt.Sprintf(`{"id": "p%d", "presentation": true, "parent": %s}`, i, parent))
			}
			dressed = append(dressed, entity+rapid.SampledFrom([]string{"", `, "scene_test.Glow": {}`}).Draw(r, "glow")+"}}")
		}
		var hashes [2][3]uint64
		for i, entities := range [][]string{plain, dressed} {
			g := start(t, files{"s": strings.Join(entities, ",")})
			first := g.load("s")
			hashes[i][0] = g.Hash()
			g.must(g.tick(func(commands *engine.Commands) { scene.Unload(commands, first) }))
			hashes[i][1] = g.Hash()
			g.load("s")
			hashes[i][2] = g.Hash()
		}
		if hashes[0] != hashes[1] {
			r.Fatalf("got %x, want %x", hashes[1], hashes[0])
		}
	})
}

func TestLoadedScenesCostASteadyFrameNoAllocation(t *testing.T) {
	g := start(t, carts)
	app := release(g, simulation, presentation, scene.Main("scenes/yard.rscene"))
	frames := func() {
		for range 300 {
			g.must(app.Draw())
		}
	}
	equal(t, "allocations", testing.AllocsPerRun(5, frames), 0) // an average, since other goroutines count too
}

func TestTheRunTimeLinksNoJSONSceneCode(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "links the cooked format", bytes.Contains(output, []byte("internal/sceneformat")), true)
	for _, name := range []string{"jsonedit", "scenedoc", "scenecook", "scenemerge", "internal/cook"} {
		equal(t, "links "+name, bytes.Contains(output, []byte(name)), false)
	}
}

func TestUnloadTakesTheScenesAndPrefabsThatJoinedALevel(t *testing.T) {
	g := start(t, files{"room": room, "wheel": carts["wheel"]})
	level, annex := g.load("room"), g.load("room")
	wheel := g.spawn("wheel", scene.Member{Instance: annex})
	g.must(g.tick(func(commands *engine.Commands) {
		commands.Insert(annex, scene.Member{Instance: level})
		commands.SetParent(g.find(wheel, "hub"), 0)
	}))
	g.must(g.tick(func(commands *engine.Commands) { scene.Unload(commands, level) }))
	equal(t, "entities", g.count(), [2]int{})
}

// A game that goes on from a snapshot has loaded no file yet, and made its tables in another order.
func TestLoadsSpawnsAndUnloadsRepeatFromAnySnapshot(t *testing.T) {
	project := files{"room": room}
	maps.Copy(project, carts)
	g := start(t, project)
	rapid.Check(t, func(r *rapid.T) {
		actions := rapid.SliceOfN(rapid.IntRange(0, 39), 1, 10).Draw(r, "actions")
		act := func(tick *engine.Tick, commands *engine.Commands, instances engine.Query[scene.Instance]) {
			action, i := actions[tick.Number-1], 0
			for e := range instances.All() {
				if i++; action%8 >= 4 && i == 1+action/8%instances.Count() {
					scene.Unload(commands, e)
				}
			}
			switch name := [...]string{"room", "yard", "cart", "wheel"}[action%4]; action % 8 {
			case 0, 1:
				scene.Load(commands, handle(name))
			case 2, 3, 7:
				scene.Spawn(commands, handle(name), Coin{int32(action)})
			}
		}
		play := func(app *engine.App) { app.AddSystem(engine.FixedUpdate, engine.Run(act)) }
		first, second := release(g, simulation, presentation, scene.Plugin, play), release(g, simulation, scene.Plugin, play)
		from := rapid.IntRange(0, len(actions)-1).Draw(r, "from")
		for i := range actions {
			if i == from {
				g.must(second.Restore(first.Snapshot()))
			}
			if g.must(errors.Join(first.Step(), first.Draw())); i < from {
				continue
			}
			if g.must(second.Step()); first.Hash() != second.Hash() {
				r.Fatalf("the hashes differ at tick %d", i+1)
			}
		}
	})
}
