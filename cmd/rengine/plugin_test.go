package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/internal/project"
	"rengine/internal/testenv"
)

const orbit = "example.test/Me/rengine-orbit"

// withModules returns a shell whose go command knows only the engine's dependencies and what a
// proxy folder holds. It has a module cache of its own, so that no run sees another's versions.
func withModules(t *testing.T) (s shell, proxy string) {
	s = newShell(t)
	engine := s
	engine.dir = testenv.Root(t)
	engine.run("go", "mod", "graph") // so that each go.mod is in the cache
	real, own := strings.TrimSpace(s.run("go", "env", "GOMODCACHE")), t.TempDir()
	for _, folder := range []string{".", "cache/download"} {
		entries, _ := os.ReadDir(filepath.Join(real, folder))
		_ = os.MkdirAll(filepath.Join(own, folder), 0o777)
		for _, entry := range entries {
			if strings.Contains(entry.Name(), ".") && !strings.HasPrefix(entry.Name(), "example.") {
				_ = os.Symlink(filepath.Join(real, folder, entry.Name()), filepath.Join(own, folder, entry.Name()))
			}
		}
	}
	proxy = t.TempDir()
	return s.with(
		"GOMODCACHE="+own, "GOFLAGS=-modcacherw -trimpath -buildvcs=false", "GOPROXY=file://"+proxy, "GOSUMDB=off", "GOPRIVATE=", "GONOPROXY=",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.test", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.test",
	), proxy
}

func (s shell) in(dir string) shell {
	s.dir = s.path(dir)
	return s
}

func (s shell) commit() {
	s.Helper()
	s.run("git", "add", "--all")
	s.run("git", "commit", "--quiet", "--message", "work")
}

// smallGame is a project with little to compile or interpret. Its scene has one entity, "top".
func smallGame(s shell, components string) game {
	s.Helper()
	s.run("rengine", "new", gameName)
	g := game{s.in(gameName)}
	for _, folder := range []string{"scripts", "scenes", "assets", "assets.sum"} {
		if err := os.RemoveAll(g.path(folder)); err != nil {
			g.Fatal(err)
		}
	}
	g.write("rengine.json", "{\r\n\t\"name\": \"small\"\r\n}\r\n")
	g.write("scripts/game.go", emptyScript)
	g.write("scenes/main.rscene", `{"version": 1, "entities": [{"id": "top", "components": {`+components+`}}]}`)
	return g
}

const emptyScript = "package game\n\nimport \"rengine/engine\"\n\nfunc Plugin(*engine.App) {}\n"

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

func TestAPluginIsPublishedAddedUpgradedAndRemoved(t *testing.T) {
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

// smallPlugin writes a module, and returns its folder.
func smallPlugin(s shell, name, requires, body string) string {
	dir := s.TempDir()
	s.write(dir+"/go.mod", fmt.Sprintf("module example.test/%s\n\ngo 1.26\n\n%s\n", filepath.Base(dir), requires))
	s.write(dir+"/plugin.go", fmt.Sprintf("package %s\n\nimport \"rengine/engine\"\n\n%s\n", name, body))
	return dir
}

func TestARefusedPluginLeavesTheProjectAsItWas(t *testing.T) {
	s, _ := withModules(t)
	g := smallGame(s, "")
	g.write("scripts/game.go", strings.Replace(emptyScript, "(*engine.App) {}", "(app *engine.App) { engine.Component[Coin](app) }\n\ntype Coin struct{}", 1))
	state := func() string {
		files, _ := filepath.Glob(g.path("scripts/*"))
		return fmt.Sprint(g.read("go.mod"), g.read("go.sum"), g.read("rengine.json"), files)
	}
	const plain = "func Plugin(*engine.App) {}"
	before := state()
	for name, want := range map[string][]string{
		"example.test/absent":           {"cannot fetch example.test/absent"},
		"example.test/absent@v1.0.0":    {"cannot fetch example.test/absent@v1.0.0"},
		"example.test/a;touch $(pwd)/x": {"malformed module path"},
		"patrol":                        {"as in ./patrol"},
		"./absent":                      {"there is no folder ./absent"},
		"./scripts":                     {"has no go.mod", "--from"},
		".":                             {"the module of the project"},
		smallPlugin(s, "a", "", "var _ engine.App"):                                                                    {"is not a rengine plugin", "func Plugin(app *engine.App)"},
		smallPlugin(s, "a", "require rengine v0.99.0", plain):                                                          {"needs rengine 0.99.0, and this is"},
		smallPlugin(s, "a", "", `import _ "example.test/lost"`+"\n"+plain):                                             {"example.test/lost"},
		smallPlugin(s, "physics", "", plain):                                                                           {"are both package physics"},
		smallPlugin(s, "a", "", "func Plugin(*engine.App) { absent() }"):                                               {"plugin.go:5", "undefined: absent"},
		smallPlugin(s, "game", "", "type Coin struct{}\nfunc Plugin(app *engine.App) { engine.Component[Coin](app) }"): {"declare a game.Coin"},
	} {
		if g.refuses([]string{"rengine", "plugin", "add", name}, want...); state() != before {
			t.Fatalf("adding %s changed the project to:\n%s", name, state())
		}
	}
	g.refuses(words("rengine plugin remove physics"), `"without": ["physics"]`)
	g.refuses(words("rengine plugin remove absent"), "has not added")
}

func TestAnOlderProjectIsUpgradedAndANewerRefused(t *testing.T) {
	s := newShell(t)
	s.run("rengine", "new", "game")
	g := s.in("game")
	settings, module := g.read("rengine.json"), g.read("go.mod")
	g.replace("rengine.json", `"engine": "`, `"later": 1, "engine": "9`)
	g.refuses(words("rengine plugin list"), "rengine.json:3:", "needs rengine 90.", "install the newer")

	g.write("rengine.json", strings.Replace(settings, project.EngineVersion, "0.0.9", 1))
	g.run("go", "mod", "edit", "-require", "rengine@v0.0.9", "-require", "golang.org/x/mod@v0.1.0")
	if got := g.try("rengine", "plugin", "list"); got.status != 0 || !strings.Contains(got.stderr, "Upgraded the project from rengine 0.0.9") {
		t.Errorf("got %+v", got)
	}
	if g.read("rengine.json") != settings || g.read("go.mod") != module {
		t.Errorf("the project is now:\n%s%s", g.read("rengine.json"), g.read("go.mod"))
	}
}
