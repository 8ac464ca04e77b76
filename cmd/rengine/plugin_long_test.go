//go:build long

package main

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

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
