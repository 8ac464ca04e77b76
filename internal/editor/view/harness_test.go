package view_test

import (
	"errors"
	"image"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/gpu"
	"rengine/engine/host"
	"rengine/engine/host/develop"
	"rengine/internal/cook"
	"rengine/internal/editor/space"
	"rengine/internal/editor/view"
	"rengine/internal/editor/workbench"
	"rengine/internal/paint"
	"rengine/internal/testenv"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/plugins/render/vulkan"
	"rengine/plugins/script"
	"rengine/stdlib/symbols"
)

const (
	mainScene = "scenes/main.rscene"
	level     = `{
  "version": 1,
  "entities": [
    {"id": "floor", "components": {"engine.Transform": {"Position": [0, -0.5, 0]}, "render.Shape": {"Size": [12, 1, 12], "Color": "#6a994e"}}},
    {"id": "crate", "components": {"engine.Transform": {"Position": [-2, 0.5, 0]}, "render.Shape": {"Color": "#3060c0"}}},
    {"id": "ball", "components": {"engine.Transform": {"Position": [2, 0.5, 1]}, "render.Shape": {"Kind": "Sphere"}}},
    {"id": "lamp", "presentation": true, "components": {"engine.Transform": {"Position": [0, 3, -2]}, "render.PointLight": {}}}
  ]
}
`
	frameTime = 20 * time.Millisecond
	patience  = 2 * time.Minute
)

// setup is a project, and what is compiled into its editor.
type setup struct {
	files map[string]string
	// scripts stands for the project's. If it is nil, those are interpreted.
	scripts, edit engine.Plugin
	// plugin is the folder of a plugin that carries files, from the project's.
	plugin string
}

// user is someone at an editor that is whole but for its window. Their input is injected.
type user struct {
	testing.TB
	*view.View
	bench   *workbench.Workbench
	setup   setup
	dir     string
	device  *gpu.Device
	painter *thrifty
	size    image.Point
	scale   float32
	frame   *paint.Frame
	cursor  fmath.Vec2
	copied  string
}

// thrifty puts off drawing worlds until someone looks, since software Vulkan would take most of the time.
type thrifty struct {
	paint.Painter
	waiting map[paint.Texture]func() error
	asked   int
}

func (p *thrifty) DrawWorld(texture paint.Texture, app *engine.App, v paint.View) error {
	if p.asked++; texture != workbench.ViewportTexture {
		return p.Painter.DrawWorld(texture, app, v)
	}
	p.waiting[texture] = func() error { return p.Painter.DrawWorld(texture, app, v) }
	return nil
}

func noScripts(*engine.App) {}

func start(t testing.TB, s setup) *user {
	testenv.UseVulkanDriver(t, 0)
	t.Setenv("RENGINE_QUALITY", "low")
	t.Setenv("RENGINE_USER_DIR", t.TempDir())
	u := &user{TB: t, setup: s, dir: filepath.Join(t.TempDir(), "Mon jeu"), size: image.Pt(1400, 900), scale: 1}
	files := map[string]string{"rengine.json": "{\n  \"name\": \"Test\"\n}\n", "go.mod": "module game\n\ngo 1.26\n", mainScene: level}
	maps.Copy(files, s.files)
	for name, text := range files {
		u.write(name, text)
	}
	var err error
	u.device, err = gpu.Open(gpu.Options{})
	u.must(err)
	painter, err := vulkan.NewPainter(u.device)
	u.must(err)
	u.painter = &thrifty{Painter: painter, waiting: map[paint.Texture]func() error{}}
	t.Cleanup(func() { u.must(errors.Join(u.leave(), painter.Close(), u.device.Close())) }) // which fails after any word from validation
	u.open()
	return u
}

func (u *user) host() workbench.Host {
	renderer := func(app *engine.App) { app.Require(gpu.Share(u.device), vulkan.Plugin(vulkan.Options{})) }
	h := develop.Host{Scripts: u.setup.scripts, Display: display{}, Plugins: []host.Plugin{
		{Name: "render", Root: render.Plugin, Driver: renderer, Edit: u.setup.edit}, {Name: "physics", Root: physics.Plugin},
	}}
	if u.setup.plugin != "" {
		h.Plugins = append(h.Plugins, host.Plugin{Name: "props", Root: func(*engine.App) {}, Dir: filepath.Join(u.dir, u.setup.plugin)})
	}
	if h.Scripts == nil {
		h.Interpreter = func(dir string, watch bool) engine.Plugin {
			return script.Plugin(script.Config{Dir: dir, Watch: watch, Bindings: symbols.All(), ModuleDir: testenv.Root(u)})
		}
	}
	return workbench.Host{
		Dir: u.dir, Worlds: u.painter, Renderer: renderer, Log: slog.New(slog.DiscardHandler), Sources: []string{filepath.Join(testenv.Root(u), "plugins", "render")},
		Compose: func(s workbench.Setup) (*engine.App, *cook.Folder, error) {
			return h.Embed(u.dir, develop.Embedding{Authoring: s.Authoring, Scene: s.Scene, Log: s.Log})
		},
	}
}

type display struct{ host.Display }

func (u *user) open() {
	var err error
	u.bench, err = workbench.Open(u.host())
	u.must(err)
	u.View = view.New(u.bench, u.painter, view.Clipboard{Read: func() string { return u.copied }, Write: func(text string) { u.copied = text }})
	u.Marks = map[string]image.Rectangle{}
	u.settle()
}

func (u *user) leave() error {
	bench := u.bench
	if u.bench = nil; bench == nil {
		return nil
	}
	u.Close()
	return bench.Close(u.Quit() == view.LeaveUnsaved)
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) write(name, text string) {
	path := filepath.Join(u.dir, name)
	u.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
}

func (u *user) read(name string) string {
	data, err := os.ReadFile(filepath.Join(u.dir, name))
	u.must(err)
	return string(data)
}

func (u *user) step(elapsed time.Duration) (drew bool) {
	frame, err := u.Frame(u.size, u.scale, elapsed)
	if u.must(err); frame != nil {
		u.frame = frame
	}
	return frame != nil
}

func (u *user) settle() {
	for i := 0; u.Busy() && i < 1000; i++ {
		u.step(frameTime)
	}
}

// until runs frames while work goes on in the background.
func (u *user) until(what string, done func() bool) {
	u.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if u.step(frameTime); time.Now().After(deadline) {
			u.Fatalf("waited in vain for %s\n%s", what, u.console())
		}
	}
	u.Invalidate()
	u.settle()
}

func (u *user) console() (text string) {
	for _, line := range u.bench.Console.Lines() {
		text += line.Level.String() + " " + line.Text + "\n"
	}
	return text
}

func (u *user) sees(name string) bool {
	_, found := u.Marks[name]
	return found
}

func (u *user) await(name string) {
	u.Helper()
	u.until(name, func() bool { return u.sees(name) })
}

func (u *user) find(name string) fmath.Vec2 {
	u.Helper()
	if !u.sees(name) {
		u.look("failure")
		u.Fatalf("there is no %q among %q\n%s", name, slices.Sorted(maps.Keys(u.Marks)), u.console())
	}
	area := u.Marks[name]
	return fmath.V2(float32(area.Min.X+area.Max.X), float32(area.Min.Y+area.Max.Y)).Scale(0.5)
}

// inViewport returns where a point of the world is in the window.
func (u *user) inViewport(x, y, z float32) fmath.Vec2 {
	at, _ := u.bench.Viewport.View().Project(fmath.V3(x, y, z))
	corner := u.Marks["viewport"].Min
	return at.Add(fmath.V2(float32(corner.X), float32(corner.Y)))
}

func (u *user) send(kind view.EventKind, keys ...engine.Key) {
	for _, key := range keys {
		u.Send(view.Event{Kind: kind, Key: key})
	}
}

func (u *user) moveTo(at fmath.Vec2) {
	u.cursor = at
	u.Send(view.Event{Kind: view.Moved, At: at})
	u.settle()
}

// press presses the keys of a chord such as "LeftControl+Z", which may end in a mouse button.
func (u *user) press(chords ...string) {
	u.Helper()
	for _, chord := range chords {
		var keys []engine.Key
		for name := range strings.SplitSeq(strings.NewReplacer("Ctrl", "LeftControl", "Shift", "LeftShift").Replace(chord), "+") {
			binding, err := engine.ParseBinding(name)
			u.must(err)
			keys = append(keys, binding.Key)
		}
		u.send(view.Pressed, keys...)
		slices.Reverse(keys)
		u.send(view.Released, keys...)
		u.settle()
	}
}

// pause keeps the next click from being a double click, and lets a tooltip come.
func (u *user) pause() {
	u.Invalidate()
	u.step(600 * time.Millisecond)
}

func (u *user) clickAt(at fmath.Vec2, chord string) {
	if at.Distance(u.cursor) < 10 {
		u.pause()
	}
	u.moveTo(at)
	u.press(chord)
}

func (u *user) click(names ...string) {
	u.Helper()
	for _, name := range names {
		u.clickAt(u.find(name), "MouseLeft")
	}
}

func (u *user) doubleClick(name string) {
	u.Helper()
	u.click(name)
	u.press("MouseLeft")
}

func (u *user) dragWith(button engine.Key, from, to fmath.Vec2) {
	u.pause()
	u.moveTo(from)
	u.send(view.Pressed, button)
	for _, share := range []float32{0.3, 0.7, 1} {
		u.moveTo(from.Lerp(to, share))
	}
	u.send(view.Released, button)
	u.settle()
}

func (u *user) drag(from, to fmath.Vec2) { u.dragWith(engine.MouseLeft, from, to) }

func (u *user) typeText(text string) {
	for _, letter := range text {
		u.Send(view.Event{Kind: view.Typed, Text: letter})
	}
	u.settle()
}

// enter types into what has the keyboard, and confirms.
func (u *user) enter(text string) {
	u.typeText(text)
	u.press("Enter")
}

func (u *user) fill(name, text string) {
	u.Helper()
	u.click(name)
	u.press("Ctrl+A")
	u.enter(text)
}

func (u *user) command(name string) {
	u.press("F1")
	u.enter(name)
}

func (u *user) play() {
	u.Helper()
	u.press("F5")
	u.await("timeline")
}

func (u *user) entity(name string) engine.Entity {
	u.Helper()
	for _, e := range u.bench.Entities() {
		if u.bench.Subject().Name(e) == name {
			return e
		}
	}
	u.Fatalf("there is no entity %q in\n%s\n%s", name, u.scene(), u.console())
	return 0
}

func (u *user) placeOf(name string) engine.Transform {
	u.Helper()
	return space.InWorld(u.bench.App().World(), u.entity(name))
}

func (u *user) field(name, component, field string) any {
	u.Helper()
	if store, found := ecs.GetDynamicStore(u.bench.App().World(), component); found && store.Has(u.entity(name)) {
		value, _ := store.Get(u.entity(name))
		got, _ := value.Get(field)
		return got
	}
	return nil
}

func (u *user) selected() string {
	var names []string
	for _, e := range u.bench.Selection.Entities() {
		names = append(names, u.bench.Subject().Name(e))
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// scene is the main scene with its unsaved edits.
func (u *user) scene() string {
	data, _ := u.bench.Store.Read(mainScene)
	return string(data)
}

func want[T comparable](u *user, what string, got, want T) {
	u.Helper()
	if got != want {
		u.look("failure")
		u.Fatalf("%s is %v, want %v\n%s", what, got, want, u.console())
	}
}

func (u *user) wantIn(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.look("failure")
			u.Fatalf("%q is not in\n%s\n%s", part, text, u.console())
		}
	}
}

func (u *user) picture() *image.RGBA {
	for _, draw := range u.painter.waiting {
		u.must(draw())
	}
	clear(u.painter.waiting)
	picture, err := u.painter.Capture(u.frame)
	u.must(err)
	return picture
}

// look saves a screenshot, if RENGINE_SCREENSHOTS names a folder for them.
func (u *user) look(name string) {
	if folder := os.Getenv("RENGINE_SCREENSHOTS"); folder != "" {
		testenv.WritePNG(u, filepath.Join(folder, u.Name()+"-"+name+".png"), u.picture())
	}
}
