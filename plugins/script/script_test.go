package script_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/internal/testenv"
	"rengine/plugins/script"
	"rengine/stdlib/symbols"
)

const walker = `package game

import "rengine/engine"

type Hero struct {
	Steps int32
	Name  string
}

func Plugin(app *engine.App) {
	app.BindButton("walk", engine.KeyW)
	engine.Component[Hero](app)
	app.AddSystem(engine.Startup, engine.Run(spawn))
	app.AddSystem(engine.FixedUpdate, engine.Each1(walk))
	app.AddSystem(engine.Update, engine.Each1(show))
}

func spawn(t *engine.Tick, commands *engine.Commands) { commands.Spawn(Hero{Name: "Ada"}) }

func walk(t *engine.Tick, hero *Hero) {
	if t.Held("walk") {
		hero.Steps += 1
	}
	// more
}

func show(f *engine.Frame, hero Hero) {
	// shown
}

func deeper(n int) int { return deeper(n+1) + 1 }
`

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(walker) }

// game is a project folder with a player running on it.
type game struct {
	testing.TB
	*engine.App
	dir   string
	mutex sync.Mutex
	log   bytes.Buffer
}

func (g *game) Write(p []byte) (int, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.log.Write(p)
}

func (g *game) takeLog() string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	defer g.log.Reset()
	return g.log.String()
}

func (g *game) check(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *game) path(name string) string { return filepath.Join(g.dir, filepath.FromSlash(name)) }

// write replaces a file in one step, so that however slow the machine, one write is one reload.
func (g *game) write(name, text string) {
	g.check(os.MkdirAll(filepath.Dir(g.path(name)), 0o755))
	g.check(os.WriteFile(g.path(".draft"), []byte(text), 0o644))
	g.check(os.Rename(g.path(".draft"), g.path(name)))
}

// Each load takes seconds under the race detector. So -short keeps only these, in which the watcher and the loader run beside the game.
var concurrent = []string{"TestSavingSwapsTheCodeAndKeepsTheWorld", "TestTheWatcherCopesWithHowEditorsSave", "TestASaveDuringTheFirstLoadIsNotMissed"}

func newProject(t testing.TB, source string) *game {
	if name, _, _ := strings.Cut(t.Name(), "/"); testing.Short() && !slices.Contains(concurrent, name) {
		t.Skip("it adds nothing concurrent")
	}
	g := &game{TB: t, dir: filepath.Join(t.TempDir(), "my gäme")}
	g.write("go.mod", "module mygame\n\ngo 1.26\n")
	g.write("scripts/game.go", source)
	return g
}

func newGame(t testing.TB, source string, watch bool) *game { return newProject(t, source).open(watch) }

func (g *game) open(watch bool) *game {
	g.App = engine.New(engine.Config{Checked: true, Log: slog.New(slog.NewTextHandler(g, nil))})
	g.Cleanup(func() { g.check(g.Close()) })
	g.AddPlugin(script.Plugin(script.Config{Dir: g.dir, Bindings: symbols.All(), ModuleDir: testenv.Root(g.TB), Watch: watch}))
	return g
}

func play(t testing.TB, source string) *game {
	g := newGame(t, source, true)
	g.check(g.Start())
	g.Keys().Set(engine.KeyW, true)
	return g
}

func (g *game) advance(ticks int) {
	g.Helper()
	for range ticks {
		g.check(g.Advance(engine.TickDuration))
	}
}

// await runs frames, and no ticks, until the log has some text. It returns the log.
func (g *game) await(text string) (log string) {
	g.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(log, text); log += g.takeLog() {
		if g.check(g.Advance(0)); time.Now().After(deadline) {
			g.Fatalf("no %q in the log:\n%s", text, log)
		}
		time.Sleep(time.Millisecond)
	}
	return log
}

func (g *game) save(source string) string {
	g.Helper()
	g.write("scripts/game.go", source)
	return g.await("reloaded in ")
}

func (g *game) wantHero(want string) {
	g.Helper()
	store, _ := ecs.GetDynamicStore(g.World(), "game.Hero")
	hero, _ := store.Get(1)
	if fields, err := hero.Snapshot(); fmt.Sprint(fields) != want {
		g.Errorf("got %v and %v, want %s", fields, err, want)
	}
}

func (g *game) wantNotice(parts ...string) {
	g.Helper()
	got := fmt.Sprint(g.Notices())
	for _, part := range parts {
		if !strings.Contains(got, part) {
			g.Errorf("got the notices %s, want %q", got, part)
		}
	}
	if len(parts) == 0 && got != "[]" {
		g.Errorf("got the notices %s, want none", got)
	}
}

func TestSavingSwapsTheCodeAndKeepsTheWorld(t *testing.T) {
	g := play(t, walker)
	g.advance(5)
	if log := g.save(edited("+= 1", "+= 100")); !strings.Contains(log, " ms at tick 5") {
		t.Errorf("got the log %s", log)
	}
	g.advance(2)
	g.wantHero("map[Name:Ada Steps:205]")

	g.save(edited("Steps int32", "Paces float64 `rengine:\"was=Steps\"`\nLives int `rengine:\"default=3\"`", "hero.Steps", "hero.Paces",
		"Name  string", "", `Name: "Ada"`, ""))
	g.advance(1)
	g.wantHero("map[Lives:3 Paces:206]")
	g.wantNotice("game.Hero.Name: 1 value could not be carried")
	g.save(walker)
	g.wantHero("map[Name:Ada Steps:206]")
}

func TestBrokenCodeIsShownWhileTheOldCodeRunsOn(t *testing.T) {
	g := play(t, walker)
	for i, broken := range []struct{ source, want string }{
		{edited("+= 1", "+= one"), "game.go:22:17: undefined: one"},
		{edited("// more", "}"), "game.go:25:1: "},
		{edited("// more", "go walk(t, hero)"), "game.go:24:2: "},
		{edited("// more", "total++") + "var total int\n", "game.go:24:2: "},
		{edited("Name  string", "Name string\nNext *Hero"), "game.go:"},
		{edited("engine.Component[Hero](app)", ""), "call engine.Component[game.Hero](app)"},
		{edited("f *engine.Frame, hero Hero", "f *engine.Frame, hero *Menu") + "type Menu struct{}\n", "engine.PresentationResource"},
		{edited("app.BindButton", "panic(1)\napp.BindButton"), "game.go:11"},
	} {
		g.write("scripts/game.go", broken.source)
		g.await("level=ERROR")
		g.wantNotice(broken.want, "still running")
		g.advance(1)
		g.wantHero(fmt.Sprintf("map[Name:Ada Steps:%d]", i+1))
	}
	g.save(walker)
	g.wantNotice()
}

func TestAFailingScriptPausesAtTheLastGoodTick(t *testing.T) {
	g := play(t, walker)
	for i, fault := range [][2]string{
		{"hero.Steps /= hero.Steps - hero.Steps", "divide by zero"}, {"for {\n}", "endless loop"}, {"deeper(0)", "endless recursion"},
	} {
		good := uint64(4*i + 2)
		g.save(edited("// more", fmt.Sprintf("if t.Number > %d { %s }", good, fault[0])))
		g.advance(2)
		hash := g.Hash()
		g.advance(3)
		g.wantNotice(fault[1], "game.go:", "scripts.walk", fmt.Sprint("Paused at tick ", good))
		if !g.Paused() || g.Hash() != hash {
			t.Errorf("%s: the game went on, or the world changed", fault[1])
		}
		g.save(walker)
		g.wantNotice()
		g.advance(2)
		g.wantHero(fmt.Sprintf("map[Name:Ada Steps:%d]", good+2))
	}
	g.save(edited("// shown", `panic("in a frame")`))
	g.advance(2)
	g.Keys().Set(script.RewindKey, true)
	g.await("save before replaying")
	g.wantNotice("in a frame", "game.go:28")
	g.save(walker)
	g.advance(1)
	g.wantHero("map[Name:Ada Steps:13]")
}

func TestWithoutWatchingAFailureIsAnError(t *testing.T) {
	if err := newGame(t, edited("+= 1", "+= one"), false).Start(); err == nil || !strings.Contains(err.Error(), "game.go:22:17") {
		t.Errorf("got %v", err)
	}
	g := newGame(t, edited("// more", `panic("boom")`), false)
	g.check(g.Start())
	if err := g.Step(); err == nil || !strings.Contains(err.Error(), "game.go:24") {
		t.Errorf("got %v", err)
	}
}

func TestRewindReplaysTheLastSecondsUnderTheNewCode(t *testing.T) {
	g := play(t, walker)
	g.advance(400)
	g.Keys().Set(engine.KeyW, false)
	g.advance(30)
	g.save(edited("+= 1", "+= 1000", "Steps int32", "Steps int64"))
	g.Keys().Set(script.RewindKey, true)
	g.await("replaying from tick 120 to tick 430")
	g.advance(310)
	g.wantHero("map[Name:Ada Steps:280120]")
	g.Keys().Set(engine.KeyW, true)
	g.advance(1)
	g.wantHero("map[Name:Ada Steps:281120]")
}

func TestTheWatcherCopesWithHowEditorsSave(t *testing.T) {
	g := play(t, walker)
	steps := 0
	for _, way := range []struct {
		step int
		save func(source string)
	}{
		{2, func(source string) { // rename over, with swap files about
			g.write("scripts/.game.go.swp", "junk")
			g.write("scripts/#game.go#", "junk")
			g.write("scripts/game.go.tmp", source)
			g.check(os.Rename(g.path("scripts/game.go.tmp"), g.path("scripts/game.go")))
		}},
		{3, func(source string) { // several writes, with a BOM and CRLF
			file, err := os.Create(g.path("scripts/game.go"))
			g.check(err)
			for line := range strings.Lines("\ufeff" + strings.ReplaceAll(source, "\n", "\r\n")) {
				_, err := file.WriteString(line)
				g.check(err)
			}
			g.check(file.Close())
		}},
		{4, func(source string) { // a branch switch, which brings a new package
			g.check(os.RemoveAll(g.path("scripts")))
			g.write("scripts/main.go", strings.NewReplacer("+= 4", "+= rules.Step", ", 4)", ", rules.Step)", `import "fmt"`, `import ("fmt"; "mygame/rules")`).Replace(source))
			g.write("rules/rules.go", "package rules\n\nconst Step = 4\n")
		}},
		{5, func(string) { g.write("rules/rules.go", "package rules\n\nconst Step = 5\n") }},
	} {
		way.save(edited("+= 1", fmt.Sprint("+= ", way.step), "app.BindButton", fmt.Sprintf("app.BindButton(fmt.Sprint(\"step\", %d))\napp.BindButton", way.step),
			"import ", "import \"fmt\"\nimport "))
		// A slow machine may load a half-written file first.
		for g.await("reloaded in "); !slices.Contains(g.Actions(), fmt.Sprint("step", way.step)); {
			g.await("reloaded in ")
		}
		g.advance(1)
		steps += way.step
		g.wantHero(fmt.Sprintf("map[Name:Ada Steps:%d]", steps))
	}
}

func TestASaveDuringTheFirstLoadIsNotMissed(t *testing.T) {
	// The script saves its own next version while its package is initialised.
	saving := edited("import ", "import \"os\"\nimport ") + fmt.Sprintf(`
func init() {
	os.WriteFile(os.Getenv("NEXT_SCRIPT"), []byte(%q), 0o644)
}`, edited("+= 1", "+= 50"))
	g := newProject(t, saving)
	t.Setenv("NEXT_SCRIPT", g.path("scripts/game.go"))
	g.open(true)
	g.check(g.Start())
	g.await("reloaded in ")
	g.Keys().Set(engine.KeyW, true)
	g.advance(1)
	g.wantHero("map[Name:Ada Steps:50]")
}

func TestSlowScriptsAreNamed(t *testing.T) {
	g := play(t, edited("// more", "time.Sleep(20 * time.Millisecond)", "import ", "import \"time\"\nimport "))
	g.advance(engine.TickRate / 2)
	g.wantNotice("scripts.walk takes", "rengine run --native")
}

// reloadOften changes the schema on every save, and returns how much the heap grew.
func reloadOften(t *testing.T, reloads int) (bytes int64) {
	version := func(n int) string {
		fields := fmt.Sprintf("Steps %s\nExtra%d [%d]int16\n", []string{"int32", "int64", "float64"}[n%3], n, n%50+1)
		return edited("Steps int32", fields, "// more", fmt.Sprintf("hero.Extra%d[0] = int16(hero.Steps) %% 2", n),
			`commands.Spawn(Hero{Name: "Ada"})`, `for range 100 { commands.Spawn(Hero{Name: "Ada"}) }`)
	}
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	g := play(t, version(0))
	before := heap()
	for n := range reloads {
		g.save(version(n + 1))
		g.advance(1)
	}
	g.save(version(1))
	g.wantHero(fmt.Sprintf("map[Extra1:[1 0] Name:Ada Steps:%d]", reloads))
	return heap() - before
}

func TestManyReloadsLoseNothing(t *testing.T) { reloadOften(t, 20) }

func TestAFailingHookPausesToo(t *testing.T) {
	g := play(t, walker)
	for _, hook := range []string{
		`app.BeforeTick(func() error { panic("in a hook") })`,
		`app.AfterReload(func() error { panic("in a hook") })`,
		`app.Post(func() { panic("in a hook") })`,
	} {
		g.save(edited("app.BindButton", hook+"\napp.BindButton"))
		g.advance(3)
		g.wantNotice("in a hook", "game.go:11", "Paused at tick 0")
		g.wantHero("map[Name:Ada Steps:0]")
	}
	g.save(walker)
	g.advance(1)
	g.wantHero("map[Name:Ada Steps:1]")
}

func TestAReloadKeepsTheOrderOfCompiledPluginsAmongScripts(t *testing.T) {
	source := func(plugins string) string {
		return edited("app.BindButton", "app.AddPlugin("+plugins+")\napp.BindButton", "import ", "import \"rengine/stdlib/camera\"\nimport ") +
			"func early(app *engine.App) { app.AddSystem(engine.PostUpdate, engine.Run(func(*engine.Frame) {}).Named(\"early\")) }\n"
	}
	order := func(g *game) (names []string) {
		for _, timing := range g.Timings() {
			names = append(names, timing.System)
		}
		return names
	}
	g := play(t, source("early, camera.Plugin"))
	for _, plugins := range []string{"camera.Plugin, early", "early, camera.Plugin"} {
		g.save(source(plugins))
		if got, want := order(g), order(play(t, source(plugins))); !slices.Equal(got, want) {
			t.Errorf("%s: a reload gives %v, and a new run %v", plugins, got, want)
		}
	}
}
