//go:build long

package main

import (
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

const orbit = "example.test/Me/rengine-orbit"

// orbitUser calls a generic function of the plugin, and another dependency's, with a type of its own.
// Its list would stay on the stack in compiled code, and so grow otherwise, but for the hosts' flags.
const orbitUser = `package game

import (
	"fmt"
	"hash/adler32"

	orbit "MODULE"
	"example.test/tuning"
	"mon-jeu-d-ete-1-100/words"
	"rengine/engine"
)

func Plugin(app *engine.App) {
	var list []int
	list = append(list, 1)
	first := &list[0]
	list = append(list, 2)
	*first = 9
	fmt.Println("first is", list[0])
	app.AddSystem(engine.Startup, engine.Run(func(t *engine.Tick, commands *engine.Commands) {
		commands.Spawn(orbit.Spinner{Speed: 7})
	}))
	app.AddSystem(engine.FixedUpdate, engine.Each2(func(t *engine.Tick, spinner orbit.Spinner, settings orbit.Settings) {
		if t.Number%10 == 0 {
			fmt.Println("speed", spinner.Speed, "scale", settings.Scale, orbit.Pair(words.Word(orbit.Version())), tuning.Twice(words.Say()), adler32.Checksum([]byte("a")))
		}
	}))
}
`

func makeOrbit(s shell, module string) shell {
	s.run("rengine", "plugin", "new", "the plugin", "--module", module)
	plugin := s.in("the plugin")
	plugin.write("more.go", `package orbit

import "rengine/engine"

func Version() string { return "one" }

func Pair[T any](v T) [2]T { return [2]T{v, v} }

type Index struct{ Lookup engine.Link } // which a script may not hold

func AddIndex(app *engine.App) { engine.Resource(app, Index{}) }
`)
	plugin.write("scenes/orbit/moon.rscene", `{"version": 1, "entities": [{"id": "moon", "components": {"orbit.Spinner": {"Speed": 33}}}]}`)
	plugin.commit()
	return plugin
}

// useOrbit has the game's scene and settings use the plugin, and returns a script that does.
func useOrbit(g game, module string) string {
	library := g.TempDir()
	g.write(library+"/go.mod", "module example.test/tuning\n\ngo 1.26\n")
	g.write(library+"/tuning.go", "package tuning\n\nfunc Gravity() string { return \"heavy\" }\n\nfunc Twice[T any](v T) []T { return []T{v, v} }\n")
	g.run("go", "mod", "edit", "-require", "example.test/tuning@v1.0.0", "-replace", "example.test/tuning="+library)
	g.write("words/words.go", "package words\n\nimport \"example.test/tuning\"\n\ntype Word string\n\nfunc Say() Word { return Word(tuning.Gravity()) }\n")
	g.addEntity(`{"id": "moon", "prefab": "scenes/orbit/moon.rscene"}`)
	g.replace("rengine.json", `"small"`, `"small", "settings": {"orbit.Settings": {"Scale": 3}}`)
	return strings.Replace(orbitUser, "MODULE", module, 1)
}

func TestLongAPluginIsPublishedAddedUpgradedAndRemoved(t *testing.T) {
	s, proxy := withModules(t)
	plugin := makeOrbit(s, orbit)
	plugin.run("rengine", "plugin", "publish", "v0.1.0", "--proxy-dir", proxy)

	g := smallGame(s, `"orbit.Spinner": {"Speed": 45}`)
	script := useOrbit(g, orbit)
	// The player is linked with the other dependencies now, and no script imports the plugin yet.
	g.write("scripts/game.go", strings.Replace(emptyScript, "import ", "import _ \"hash/adler32\"\nimport _ \"mon-jeu-d-ete-1-100/words\"\nimport ", 1))
	s.run("rengine", "plugin", "add", orbit, "--project", gameName)
	play := g.start("rengine", "run", "--headless")
	play.expect(`^running without a window`)
	g.write("scripts/game.go", script)
	play.expect(`^reloaded in`)
	play.expect(`^speed 33 scale 3 \[one one\] \[heavy heavy\] 6422626\n`)
	play.interrupt()

	flags := words("--headless --ticks 60")
	server := game{g.with("CC=no-such-compiler")}.release("--server")
	checkServer(g, server)
	interpreted, compiled := g.run(slices.Concat(player, flags)...), g.run(append([]string{server}, flags...)...)
	if interpreted != compiled || !strings.HasPrefix(compiled, "first is 1\n") || !strings.Contains(compiled, "speed 45 ") || !strings.Contains(compiled, "speed 7 ") {
		t.Errorf("the player prints\n%sand the release\n%s", interpreted, compiled)
	}

	plugin.replace("more.go", `"one"`, `"two"`)
	plugin.run("git", "rm", "-r", "--quiet", "example", "plugin_test.go") // checking them again would cost two links
	plugin.commit()
	plugin.run("rengine", "plugin", "publish", "0.1.1", "--proxy-dir", proxy)
	if said := g.run("rengine", "plugin", "add", orbit+"@latest"); !strings.Contains(said, "from v0.1.0 to v0.1.1") {
		t.Errorf("the upgrade says %q", said)
	}
	if got := g.run(words("rengine run --headless --ticks 10")...); !strings.Contains(got, "[two two]") {
		t.Errorf("after the upgrade the game prints\n%s", got)
	}

	g.refuses(words("rengine plugin remove orbit"), "scripts/game.go:7", "imports "+orbit)
	g.write("scripts/game.go", emptyScript)
	g.replace("scenes/main.rscene", `{"id": "moon", "prefab": "scenes/orbit/moon.rscene"},`, "")
	scene := g.read("scenes/main.rscene")
	g.run("rengine", "plugin", "remove", "orbit")
	if left := g.read("go.mod") + g.read("go.sum") + g.read("rengine.json") + g.run("rengine", "plugin", "list"); strings.Contains(left, orbit) || g.read("scenes/main.rscene") != scene {
		t.Errorf("the scene has changed, or the project still has the plugin:\n%s", left)
	}
	if settings := g.read("rengine.json"); !strings.Contains(settings, "\r\n\t\"dormant\": [\"orbit\"]\r\n") {
		t.Errorf("rengine.json is %q", settings)
	}
	g.run("rengine", "check")
}

func TestLongAPluginFromGitBuildsTheSameInAClone(t *testing.T) {
	// With ".git" in the path the go command asks git and no web server, and git is sent to a folder for every address.
	const module = "example.test/me/orbit.git"
	s, _ := withModules(t)
	servers := t.TempDir()
	remote := filepath.Join(servers, module)
	s.run("git", "init", "--quiet", "--bare", remote)
	s = s.with("GONOPROXY="+module, "GIT_ALLOW_PROTOCOL=file:https",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+servers+"/.insteadOf", "GIT_CONFIG_VALUE_0=https://")
	plugin := makeOrbit(s, module)
	plugin.run("git", "remote", "add", "origin", remote)
	plugin.run("rengine", "plugin", "publish", "v0.1.0", "--push")
	if err := os.RemoveAll(plugin.dir); err != nil {
		t.Fatal(err)
	}

	g := smallGame(s, `"orbit.Spinner": {"Speed": 45}`)
	g.run("rengine", "plugin", "add", module+"@v0.1.0")
	g.write("scripts/game_test.go", `package game

import (
	"fmt"
	"testing"

	"rengine/engine/enginetest"
)

func TestHash(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, Plugin)
	game.Step(600)
	fmt.Printf("tick=600 hash=%016x\n", game.App.Hash())
}
`)
	g.run("go", "mod", "tidy", "-e") // no script imports the plugin, and it must stay
	g.replace("rengine.json", `"small"`, `"small", "settings": {"orbit.Settings": {"Scale": 3}}`)
	want, first := g.hash(headless(player)...), g.release()
	if got := g.run("go", "test", "-v", "./scripts"); !strings.Contains(got, want) {
		t.Errorf("the test kit gives\n%swant %s", got, want)
	}
	g.commit()

	s.run("git", "clone", "--quiet", g.dir, "else where/copy")
	second := game{s.in("else where/copy")}.release()
	if got := g.hash(headless([]string{second})...); got != want || g.read(first) != g.read(second) {
		t.Errorf("the clone's release should be the same file, and gives %swant %s", got, want)
	}
	if changed := s.in("else where/copy").run("git", "status", "--short"); changed != "" {
		t.Errorf("building changed:\n%s", changed)
	}
}

func TestLongAScriptPackageMovesIntoAPlugin(t *testing.T) {
	s, _ := withModules(t)
	g := smallGame(s, `"lift.Rise": {"Speed": 2}`)
	g.write("lift/lift.go", `package lift

import "rengine/engine"

type Rise struct{ Speed float32 }

func Plugin(app *engine.App) {
	engine.Component[Rise](app)
	engine.Requires[Rise, engine.Transform](app)
	app.AddSystem(engine.FixedUpdate, engine.Each2(func(t *engine.Tick, rise Rise, at *engine.Transform) { at.Position.Y += rise.Speed * t.Delta }))
}
`)
	g.write("scripts/game.go", "package game\n\nimport (\n\"mon-jeu-d-ete-1-100/lift\"\n\"rengine/engine\"\n)\n\nfunc Plugin(app *engine.App) { app.AddPlugin(lift.Plugin) }\n")
	want := g.hash(headless(player)...)

	g.run(words("rengine plugin new plugins/elevator --module example.test/elevator --from lift")...)
	if err := os.RemoveAll(g.path("lift")); err != nil {
		t.Fatal(err)
	}
	g.replace("scripts/game.go", "mon-jeu-d-ete-1-100/lift", "example.test/elevator")
	g.run(words("rengine plugin add plugins/elevator")...)
	if got := g.hash(headless(player)...); got != want {
		t.Errorf("after the move the game gives %swant %s", got, want)
	}
	g.replace("plugins/elevator/lift.go", "+=", "-=")
	if got := g.hash(headless(player)...); got == want {
		t.Error("an edit to the plugin's folder does not reach the game")
	}
	g.run("rengine", "check", "plugins/elevator")
}

func TestLongTheExamplePluginWorksInAllItsParts(t *testing.T) {
	s, _ := withModules(t)
	g := smallGame(s, `"engine.Transform": {"Position": [0, 6, 4], "Rotation": [-50, 0, 0]}, "render.Camera": {}`)
	g.run("rengine", "plugin", "add", filepath.Join(testenv.Root(t), "examples", "patrol"))
	g.addEntity(`{"id": "guard", "prefab": "scenes/patrol/guard.rscene"}`)
	g.write("own/driver.go", "package own\n\nimport \"rengine/engine\"\n\nfunc Plugin(*engine.App) { println(\"my own driver\") }\n")
	g.replace("rengine.json", `"small"`, `"small", "window": {"width": 320, "height": 200}, "settings": {"patrol.Settings": {"ShowRoutes": true}},
		"without": ["audio"], "drivers": {"physics": "mon-jeu-d-ete-1-100/own"}`)

	release, picture := g.release(), t.TempDir()+"/shot.png"
	got := g.try(release, "--headless", "--ticks", "60", "--screenshot", picture)
	if want := g.hash(words("rengine run --headless --ticks 60")...); got.stdout != want || got.stderr != "my own driver\n" {
		t.Fatalf("got %+v, want the project's driver and %s", got, want)
	}
	if route := count(g.picture(picture), func(c color.RGBA) bool { return c.R > 150 && c.B > 150 && c.G < 110 }); route < 50 {
		t.Errorf("the view drew %d pixels of the route", route)
	}
	for name, want := range map[string]bool{
		"example.com/patrol/view.": true, "example.com/patrol/edit.": false, "rengine/editor.": false,
		"rengine/plugins/audio": false, "rengine/plugins/physics/gpu.": false,
	} {
		if strings.Contains(g.read(release), name) != want {
			t.Errorf("%s: linked should be %v", name, want)
		}
	}
}
