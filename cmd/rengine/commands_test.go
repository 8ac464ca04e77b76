package main

import (
	"encoding/json"
	"image/color"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

func TestGoToolsWorkInANewProject(t *testing.T) {
	// With the hosts' flag the build cache serves, wherever the project lies.
	useGoTools(game{sharedGame(t).with("GOFLAGS=-trimpath -buildvcs=false")})
}

func useGoTools(g game) {
	g.keep("go.mod")
	g.keep("go.sum")
	g.run("go", "vet", "./...")
	g.run("go", "mod", "tidy")
	g.run("go", "vet", "./...")
	g.run("rengine", "check")
}

// playAfterGoTools costs two more links of the player, so only the long tests do it.
func playAfterGoTools(g game) {
	g.keep("scripts/testdata/won.replay")
	want := g.hash(headless(player)...)
	useGoTools(g)
	g.hash(headless(player, "--input", winningInput, "--record", "scripts/testdata/won.replay")...)
	g.write("scripts/replay_test.go", `package game

import (
	"testing"

	"rengine/engine/enginetest"
)

func TestReplay(t *testing.T) {
	enginetest.Start(t, enginetest.Config{Seed: 1}, Plugin).Verify("testdata/won.replay")
}
`)
	g.run("go", "test", "./...")
	if got := g.hash(headless(player)...); got != want {
		g.Errorf("after go mod tidy the game gives %swant %s", got, want)
	}
}

func TestScriptEndsWithTheProgramsStatus(t *testing.T) {
	s := newShell(t)
	for _, test := range []struct {
		imports, body string
		want          result
	}{
		{`"fmt"; "os"`, `fmt.Println(os.Args[1:])`, result{"[one --two]\n", "", 0}},
		{`"fmt"; "rengine/engine/fmath"`, `fmt.Println(fmath.Sqrt(9))`, result{"3\n", "", 0}},
		{`"os"`, `os.Exit(7)`, result{"", "", 7}},
		{``, `absent()`, result{"", "main.go:3:15: undefined: absent", 1}},
		{``, `panic("no")`, result{"", "main.go:3", 2}},
		{``, `go main()`, result{"", "main.go:3", 3}},
	} {
		s.write("main.go", "package main\nimport ("+test.imports+")\nfunc main() { "+test.body+" }\n")
		got := s.try("rengine", "script", "main.go", "one", "--two")
		if got.stdout != test.want.stdout || got.status != test.want.status || !strings.Contains(got.stderr, test.want.stderr) {
			t.Errorf("%s: got %+v, want %+v", test.body, got, test.want)
		}
	}
}

func TestAssetCommandsNeedNoProject(t *testing.T) {
	s := newShell(t)
	box := testenv.Shared(t, "gltf", "Box", "glTF", "Box.gltf")
	var info map[string]any
	if err := json.Unmarshal([]byte(s.run("rengine", "asset", "info", box, "--json")), &info); err != nil || info["triangles"] != 12.0 {
		t.Errorf("got %v, %v; want 12 triangles", info, err)
	}
	s.run("rengine", "asset", "preview", box, "-o", "box.png")
	if red := count(s.picture("box.png"), func(c color.RGBA) bool { return c.R > 100 && c.G < c.R/2 }); red < 50_000 {
		t.Errorf("the red box covers %d pixels", red)
	}
	s.write("broken.glb", "glTF")
	s.refuses(words("rengine asset info broken.glb"), "broken.glb")
	s.refuses(words("rengine asset preview broken.glb -o a.png"), "broken.glb")
}

func TestBashCompletesCommandsFlagsAndValues(t *testing.T) {
	s := newShell(t).with("PATH=" + shared.folder + ":/usr/bin:/bin")
	const ask = `source <(rengine completion bash); COMP_WORDS=(rengine "$@"); COMP_CWORD=$#; _rengine; echo "${COMPREPLY[*]}"`
	for typed, want := range map[string]string{
		"r":                          "run replay",
		"replay ":                    "verify view diff",
		"help bu":                    "build",
		"run mygame --he":            "--headless --help",
		"build release --target lin": "linux/amd64 linux/arm64",
		"new a --template s":         "starter",
		"completion z":               "zsh",
		"run --input ":               "", // left to the shell, which offers files
	} {
		got := s.run(append([]string{testenv.Program(t, "bash"), "-c", ask, "bash"}, strings.Split(typed, " ")...)...)
		if strings.TrimSpace(got) != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
