package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

func words(line string) []string { return strings.Fields(line) }

func TestNewLeavesWhatIsThereAlone(t *testing.T) {
	s := newShell(t)
	s.write("full/go.mod", "mine")
	s.refuses(words("rengine new full"), "full is not empty", "go.mod")
	s.refuses(words("rengine new full/go.mod"), "is a file")
	s.refuses(words("rengine new full/go.mod/below"), "not a directory")
	s.refuses([]string{"rengine", "new", ""}, "name is empty")
	s.refuses(words("rengine new other --template nonesuch"), `"nonesuch"`, "starter")
	if entries, _ := filepath.Glob(s.path("*/*")); len(entries) != 1 || s.read("full/go.mod") != "mine" {
		t.Errorf("the folder now holds %v", entries)
	}
}

func TestAFolderThatIsNoProjectIsNamed(t *testing.T) {
	s := newShell(t)
	for _, command := range []string{"rengine run", "rengine check", "rengine build release"} {
		s.refuses(words(command), "is not a rengine project", "rengine.json")
		s.refuses(words(command+" absent"), "there is no folder absent")
	}
	if entries, _ := os.ReadDir(s.dir); len(entries) > 0 {
		t.Errorf("the folder now holds %v", entries)
	}
}

func TestMistakenFlagsAreExplained(t *testing.T) {
	g := sharedGame(t)
	g.write("typo.input", "1 jump\n5 jupm\n")
	for line, want := range map[string]string{
		"rengine rnu":                                          `did you mean "run"`,
		"rengine run --ticks many":                             "--ticks",
		"rengine run --screenshot a.jpg":                       "must end in .png",
		"rengine run --headless --without sound":               "it has window, render",
		"rengine run --headless --input typo.input":            `typo.input:2: the game has no action "jupm"`,
		"rengine run --headless --input absent":                "absent: no such file",
		"rengine run --headless --screenshot absent/a.png":     "there is no folder absent",
		"rengine run --without render --screenshot a.png":      "--without render",
		"rengine build release --target linux/386":             "linux/amd64",
		"rengine asset preview assets/gem.glb -o rengine.json": "must end in .png",
	} {
		g.refuses(words(line), want)
	}
}

func TestNoOutputReplacesAFileOfAnotherKind(t *testing.T) {
	g := sharedGame(t)
	g.write("notes.png", "my notes")
	for _, line := range []string{
		"rengine build release -o", "rengine run --headless --ticks 1 --screenshot",
		"rengine run --headless --ticks 1 --trace", "rengine run --headless --ticks 1 --record",
	} {
		g.refuses(words(line+" notes.png"), "notes.png")
		if g.read("notes.png") != "my notes" {
			t.Fatalf("%s replaced the file", line)
		}
	}
}

func TestWithNoDisplayOrDriverOnlyDrawingFails(t *testing.T) {
	g := sharedGame(t)
	g.refuses(player, "no display", "--headless")
	// A display's name may be a socket's path, which here is nobody's.
	g.with("DISPLAY="+t.TempDir()+"/absent").refuses(player, "no display", "--headless")

	noDriver := g.with("VK_ICD_FILENAMES="+t.TempDir()+"/absent.json", "VK_DRIVER_FILES=")
	noDriver.refuses(words("rengine run --headless --ticks 1 --screenshot a.png"), "Vulkan", "mesa-vulkan-drivers")
	noDriver.hash(words("rengine run --headless --ticks 1")...)
	if got := noDriver.try("rengine", "doctor"); got.status != 1 || !strings.Contains(got.stdout, "missing   Vulkan") || !strings.Contains(got.stdout, "mesa-vulkan-drivers") {
		t.Errorf("doctor with no driver: %+v", got)
	}
	if got := g.run("rengine", "doctor"); !strings.Contains(got, "ok        Vulkan") {
		t.Errorf("doctor says:\n%s", got)
	}
}

func TestAFailedBuildNamesTheMissingTool(t *testing.T) {
	g := sharedGame(t)
	g.with("PATH="+t.TempDir()).refuses(words("rengine check"), "Go is needed", "go.dev")

	noCompiler := g.with("CC=no-such-compiler")
	noCompiler.refuses(words("rengine run --headless --screenshot a.png"), "C compiler", "no-such-compiler was not found", "Install it with", "gcc")
	if got := noCompiler.try("rengine", "doctor"); got.status != 1 || !strings.Contains(got.stdout, "missing   A C compiler") {
		t.Errorf("doctor with no compiler: %+v", got)
	}

	// This is the real compiler on a machine that lacks one header.
	folder := t.TempDir()
	g.write(folder+"/X11/Xlib.h", "#include <absent.h>\n")
	noHeader := g.with("CC=" + testenv.Program(t, "gcc") + " -I" + folder)
	if got := noHeader.try("rengine", "doctor"); got.status != 1 || !strings.Contains(got.stdout, "cannot find X11/Xlib.h\n            Install it with") {
		t.Errorf("doctor with no X11: %+v", got)
	}
}

func TestBrokenContentIsNamedByFileAndLine(t *testing.T) {
	run, check, release := words("rengine run --headless --ticks 1"), words("rengine check"), words("rengine build release --server")
	// Those that leave the scripts alone come first, so that they share one link.
	for _, test := range []struct {
		name     string
		breakIt  func(game)
		commands [][]string
		want     []string
	}{
		{
			"scene syntax",
			func(g game) { g.addEntity(`{"id": "a" "components": {}}`) },
			[][]string{run, check, release}, []string{"scenes/main.rscene:3:"},
		},
		{
			"unknown component",
			func(g game) { g.addEntity(`{"id": "a", "components": {"game.Gme": {}}}`) },
			[][]string{check}, []string{"scenes/main.rscene:3:", "game.Gme"},
		},
		{
			"missing asset",
			func(g game) { g.replace("scenes/main.rscene", "assets/hero.glb", "assets/villain.glb") },
			[][]string{check, release}, []string{"scenes/main.rscene:", "assets/villain.glb"},
		},
		{
			"missing first scene",
			func(g game) { g.replace("rengine.json", "scenes/main", "scenes/other") },
			[][]string{run, check}, []string{"scenes/other.rscene"},
		},
		{
			"broken model",
			func(g game) { g.write("assets/gem.glb", g.read("assets/gem.glb")[:100]) },
			[][]string{check}, []string{"assets/gem.glb"},
		},
		{
			"mistaken setting",
			func(g game) {
				g.replace("rengine.json", `"scene"`, `"settings": {"physics.Space": {"Gravty": [0, 0, 0]}}, "scene"`)
			},
			[][]string{check}, []string{"rengine.json:5:", `did you mean "Gravity"`},
		},
		{
			"asset missing from a script",
			func(g game) {
				g.addScript("package game\nimport (\"rengine/engine\"; \"rengine/engine/asset\")\nconst ghost = \"assets/ghost.glb\"\n" +
					"func addTest(*engine.App) { _ = asset.Named[asset.Model](ghost) }\n")
			},
			[][]string{check}, []string{"scripts/added.go:4:", "assets/ghost.glb"},
		},
		{
			"type error",
			func(g game) { g.setRunSpeed("quickly") },
			[][]string{run, check}, []string{"scripts/game.go:", "undefined: quickly"},
		},
		{
			"module not required",
			func(g game) { g.addScript("package game\nimport _ \"example.com/absent\"\n") },
			[][]string{run}, []string{"scripts/added.go:2:", "go get example.com/absent"},
		},
		{
			"package main",
			func(g game) { g.replace("scripts/game.go", "package game", "package main") },
			[][]string{run}, []string{"scripts/game.go:", "cannot be main"},
		},
		{
			"hidden state",
			func(g game) {
				g.addScript("package game\nimport \"rengine/engine\"\nvar total int\nfunc addTest(app *engine.App) {\n" +
					"app.AddSystem(engine.FixedUpdate, engine.Run(func(*engine.Tick) { total++ }))\n}\n")
			},
			[][]string{run, check, release}, []string{"scripts/added.go:5:", "total"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := sharedGame(t)
			test.breakIt(g)
			for _, command := range test.commands {
				g.refuses(command, test.want...)
			}
			if _, err := os.Stat(g.path("dist")); err == nil {
				t.Error("a release was written")
			}
		})
	}
}

func TestAGameGoesOnWithoutAnAsset(t *testing.T) {
	g := sharedGame(t)
	g.replace("scenes/main.rscene", "assets/hero.glb", "assets/villain.glb")
	got := g.try("rengine", "run", "--headless", "--ticks", "1", "--screenshot", t.TempDir()+"/a.png")
	if got.status != 0 || !strings.Contains(got.stderr, "assets/villain.glb") {
		t.Errorf("got %+v, want success and a warning", got)
	}
}

func TestAnyCommandMendsTheSDK(t *testing.T) {
	g := sharedGame(t)
	const file = ".rengine/sdk/engine/app.go"
	want := g.read(file)
	g.write(file, "an edit made by accident")
	g.hash(words("rengine run --headless --ticks 1")...)
	if g.read(file) != want {
		t.Error("the file was not restored")
	}
	if git, err := exec.LookPath("git"); err == nil && strings.Contains(g.run(git, "status", "--short"), ".rengine") {
		t.Error("git sees the .rengine folder")
	}
}
