package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/project"
	"rengine/internal/testenv"
)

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
