package main

import (
	"archive/zip"
	"debug/buildinfo"
	"debug/elf"
	"debug/gosym"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

const winningInput = "scripts/testdata/win.input"

func headless(program []string, flags ...string) []string {
	return slices.Concat(program, []string{"--headless", "--ticks", "600"}, flags)
}

var player = []string{"rengine", "run"}

// One release serves all that is asked of it, since each costs a link.
func TestTheReleaseIsThePlayersGame(t *testing.T) { shipStarter(sharedGame(t)) }

func shipStarter(g game) {
	before := redPixels(g, player...)
	g.write("assets/Red box é.glb", g.read(testenv.Shared(g, "gltf", "Box", "glTF-Binary", "Box.glb")))
	g.addEntity(`{"id": "box", "components": {"engine.Transform": {"Position": [-2, 1, 2], "Scale": 2}, "render.Model": {"Asset": "assets/Red box é.glb"}}}`)
	g.write("assets/spare.glb", "never read")
	g.write("assets/kept.glb", g.read("assets/Red box é.glb"))
	g.replace("rengine.json", `"scene"`, `"release": {"version": "1.2.3", "keep": ["Assets/kep*.glb"]}, "scene"`)
	executable := filepath.Join(g.TempDir(), "game.bin")
	report := g.run("rengine", "build", "release", "-o", executable, "--sizes", "--archive", "zip")
	if !strings.HasSuffix(report, "names them:\n  assets/spare.glb\nWrote "+executable+".zip.\n") || !strings.Contains(report, "rengine: physics") {
		g.Errorf("the report should size the physics, and leave out one asset:\n%s", report)
	}
	checkLean(g, executable)
	checkArchive(g, executable)
	checkFailure(g, executable)
	if interpreted, compiled := redPixels(g, player...), redPixels(g, executable); interpreted < before+2000 || compiled != interpreted {
		g.Errorf("red pixels: %d without the box; with it %d in the player and %d in the release", before, interpreted, compiled)
	}
	compareHashes(g, executable)
}

func redPixels(g game, program ...string) int {
	path := g.TempDir() + "/shot.png"
	g.hash(append(program, "--headless", "--ticks", "5", "--screenshot", path)...)
	return count(g.picture(path), func(c color.RGBA) bool { return c.R > 120 && c.G < c.R/3 && c.B < c.R/3 })
}

func checkArchive(g game, executable string) {
	archive, err := zip.OpenReader(executable + ".zip")
	if err != nil {
		g.Fatal(err)
	}
	defer archive.Close()
	const folder = "mon-jeu-d-ete-1-100-1.2.3/"
	program, _ := fs.ReadFile(archive, folder+"mon-jeu-d-ete-1-100")
	notices, _ := fs.ReadFile(archive, folder+"THIRD-PARTY-NOTICES.txt")
	if string(program) != g.read(executable) || string(notices) != g.run(executable, "--licenses") {
		g.Error("the archive should hold the executable, and the notices that it prints")
	}
	info, _ := buildinfo.ReadFile(executable)
	for _, module := range info.Deps {
		if !strings.Contains(string(notices), "==== "+module.Path+" ") && !strings.HasPrefix(module.Path, "mon-jeu") {
			g.Errorf("there is no notice for %s", module.Path)
		}
	}
	if got := g.run(executable, "--version"); !strings.HasPrefix(got, gameName+" 1.2.3 for ") {
		g.Errorf("the version is %q", got)
	}
}

// checkFailure runs a release on a machine without Vulkan, for a user with the usual folders.
func checkFailure(g game, executable string) {
	home := g.TempDir()
	user := g.with("RENGINE_USER_DIR=", "HOME="+home, "XDG_STATE_HOME=", "VK_ICD_FILENAMES="+home+"/absent.json", "VK_DRIVER_FILES=")
	user.hash(executable, "--headless", "--ticks", "1")
	user.refuses([]string{executable, "--headless", "--screenshot", home + "/a.png"}, "Vulkan", "apt install", "mesa-vulkan-drivers")
	logs, _ := filepath.Glob(home + "/.local/state/Mon jeu*/logs/crash-*.log")
	if len(logs) != 1 || !strings.Contains(g.read(logs[0]), "Vulkan") {
		g.Errorf("the failure alone should be logged, and there are %q", logs)
	}
}

func compareHashes(g game, release ...string) {
	seen := map[string]bool{}
	for _, flags := range [][]string{{"--seed", "1"}, {"--seed", "2"}, {"--seed", "1", "--input", winningInput}} {
		interpreted, compiled := g.hash(headless(player, flags...)...), g.hash(headless(release, flags...)...)
		if interpreted != compiled || !strings.HasPrefix(compiled, "tick=600 ") || seen[compiled] {
			g.Errorf("%q: the player gives %sand the release %swhich should be equal, and unlike %v", flags, interpreted, compiled, seen)
		}
		seen[compiled] = true
	}
	want := g.hash(headless(release, "--input", winningInput)...)
	for _, flags := range [][]string{{"--workers", "1"}, {"--workers", "8"}, {"--without", "render,window"}} {
		if got := g.hash(headless(release, append(flags, "--input", winningInput)...)...); got != want {
			g.Errorf("%q gives %swant %s", flags, got, want)
		}
	}
	g.setRunSpeed("5.999")
	if got := g.hash(headless(player, "--input", winningInput)...); seen[got] {
		g.Errorf("a changed script gives the same %s", got)
	}
}

// checkLean reads the names of a release's functions, which stripping leaves.
func checkLean(g game, executable string) {
	file, err := elf.Open(executable)
	if err != nil {
		g.Fatal(err)
	}
	defer file.Close()
	lines, err := file.Section(".gopclntab").Data()
	if err != nil {
		g.Fatal(err)
	}
	table, err := gosym.NewTable(nil, gosym.NewLineTable(lines, file.Section(".text").Addr))
	if err != nil {
		g.Fatal(err)
	}
	linked := func(prefix string) bool {
		return slices.ContainsFunc(table.Funcs, func(f gosym.Func) bool { return strings.HasPrefix(f.Name, prefix) })
	}
	if !linked("rengine/engine/scene.") {
		g.Error("the release's functions cannot be read")
	}
	for _, prefix := range []string{
		"github.com/traefik/yaegi", "go/types.", "rengine/internal/interp", "rengine/internal/lower", "rengine/plugins/script",
		"rengine/editor", "rengine/internal/editor", "github.com/AllenDang", "github.com/quic-go",
		"rengine/internal/importer", "rengine/internal/cook", "rengine/internal/glsl", "github.com/fsnotify",
		"encoding/json.Unmarshal", "github.com/goccy", "rengine/internal/jsonedit", "rengine/internal/scenedoc", "rengine/internal/scenecook",
	} {
		if linked(prefix) {
			g.Errorf("the release links %s", prefix)
		}
	}
	if strings.Contains(g.read(executable), g.dir) {
		g.Error("the release holds the path of the project")
	}
	if info, err := os.Stat(executable); err != nil || info.Size() >= 15e6 {
		g.Errorf("the release should be under 15 MB: %v, %v", info, err)
	}
}

// checkServer wants a static program that says what it cannot do.
func checkServer(g game, executable string) {
	checkStatic(g, executable)
	g.refuses([]string{executable, "--screenshot", "a.png"}, "a server has no renderer")
}

func checkStatic(g game, executable string) {
	info, err := buildinfo.ReadFile(executable)
	if err != nil || !strings.Contains(info.String(), "CGO_ENABLED=0") {
		g.Errorf("%s was built with cgo: %v, %v", executable, info, err)
	}
	file, err := elf.Open(executable)
	if err != nil {
		g.Fatal(err)
	}
	defer file.Close()
	if libraries, _ := file.ImportedLibraries(); file.Section(".interp") != nil {
		g.Errorf("%s needs %v", executable, libraries)
	}
}

func count(picture image.Image, wanted func(color.RGBA) bool) (pixels int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if wanted(color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)) {
				pixels++
			}
		}
	}
	return pixels
}

func TestRandomPresentationChangesNoHash(t *testing.T) {
	g := sharedGame(t)
	// With --screenshot a frame follows each tick.
	args := []string{"rengine", "run", "--headless", "--ticks", "120", "--input", winningInput, "--screenshot", t.TempDir() + "/shot.png"}
	want := g.hash(args[:len(args)-2]...)
	g.addScript(`package game

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

type Spark struct{ Age int }

func addTest(app *engine.App) {
	engine.PresentationComponent[Spark](app)
	app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame, commands *engine.Commands, sparks engine.Query[Spark], gems engine.Query[Gem]) {
		random := fmath.NewRand(f.Tick, "churn")
		for range random.IntN(4) {
			commands.Spawn(Spark{}, render.Shape{})
		}
		for spark := range sparks.All() {
			if spark.Presentation() && random.IntN(4) == 0 {
				commands.Destroy(spark)
				fmt.Println("destroyed")
			}
		}
		for gem := range gems.All() {
			if random.IntN(2) == 0 {
				commands.Insert(gem, Spark{})
			} else {
				engine.Remove[Spark](commands, gem)
			}
		}
	}))
}
`)
	if got := g.run(args...); !strings.HasSuffix(got, want) || strings.Count(got, "destroyed") < 50 {
		t.Errorf("got:\n%swant many entities destroyed, and %s", got, want)
	}
}

func TestCommandsShareAProject(t *testing.T) {
	g := sharedGame(t)
	if err := os.RemoveAll(g.path(".rengine/sdk")); err != nil {
		t.Fatal(err)
	}
	var games []*running
	for _, flags := range [][]string{nil, nil, {"--native"}, {"--native"}} {
		games = append(games, g.start(headless(player, flags...)...))
	}
	want := games[0].expect(`^tick=600 .*\n`)[0]
	for _, game := range games[1:] {
		game.expect(want)
	}
}

func TestReplaysVerifyAndDiffer(t *testing.T) {
	g := sharedGame(t)
	folder := t.TempDir()
	a, b, trace := folder+"/a.replay", folder+"/b.replay", folder+"/trace.json"
	g.hash("rengine", "run", "--headless", "--ticks", "90", "--seed", "7", "--input", winningInput, "--record", a, "--trace", trace)
	if !strings.Contains(g.read(trace), `.collect"`) {
		t.Error("the trace does not name the scripts' systems")
	}
	g.run("rengine", "replay", "verify", a, "--native")
	g.run("rengine", "replay", "diff", a, a)

	g.setRunSpeed("5")
	g.hash("rengine", "run", "--headless", "--ticks", "90", "--seed", "7", "--input", winningInput, "--record", b)
	for _, args := range [][]string{{"rengine", "replay", "verify", a}, {"rengine", "replay", "diff", a, b}} {
		if got := g.try(args...); got.status != 1 || !strings.Contains(got.stdout, "engine.Transform.Position") || !strings.Contains(got.stdout, "code") {
			t.Errorf("%q should name the component and say that the code differs: %+v", args, got)
		}
	}
	g.refuses([]string{"rengine", "replay", "verify", "rengine.json"}, "rengine.json", "not a replay")
}
