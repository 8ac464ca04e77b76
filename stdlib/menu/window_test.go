package menu_test

import (
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/userdir"
	"rengine/internal/testenv"
	"rengine/plugins/render"
	"rengine/plugins/render/vulkan"
	"rengine/plugins/ui"
	"rengine/plugins/window"
	"rengine/plugins/window/glfw"
	"rengine/stdlib/menu"
	"rengine/stdlib/settings"
)

// A desktop is the game in a real window, which gets its input from the X server.
type desktop struct {
	*testing.T
	app    *engine.App
	window string
	folder string
}

func resource[T any](app *engine.App) *T {
	value, _ := engine.GetResource[T](app)
	return value
}

func newDesktop(t *testing.T) desktop {
	runtime.LockOSThread() // X11 asks for one thread, not for the first
	testenv.Program(t, "xdotool")
	t.Setenv("DISPLAY", testenv.Xvfb(t))
	t.Setenv("RENGINE_VALIDATE", "1")
	t.Setenv("RENGINE_QUALITY", "lowest")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	d := desktop{T: t, folder: t.TempDir()}
	d.app = engine.New(engine.Config{Checked: true, Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	t.Cleanup(func() { d.must(d.app.Close()) })
	d.app.AddPlugin(glfw.Plugin(window.Settings{Title: "menu test", Width: 480, Height: 360}), vulkan.Plugin(vulkan.Options{}), jumper)
	resource[userdir.Folders](d.app).Settings = userdir.Folder(d.folder)
	d.must(d.app.Start())
	d.until("a frame", func() bool { return resource[render.Stats](d.app).Width == 480 })
	d.window = d.xdotool("search", "--sync", "--name", "menu test")
	d.xdotool("windowfocus", "--sync", d.window)
	d.until("the focus", func() bool { return resource[window.State](d.app).Focused })
	return d
}

func (d desktop) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desktop) xdotool(arguments ...string) string {
	d.Helper()
	output, err := exec.Command("xdotool", arguments...).CombinedOutput()
	if err != nil {
		d.Fatalf("xdotool %q: %v: %s", arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (d desktop) until(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		if d.must(d.app.Advance(engine.TickDuration)); done() {
			return
		}
		if time.Now().After(deadline) {
			d.Fatalf("never saw %s; the interface is %v", what, resource[ui.UI](d.app).Texts())
		}
	}
}

// see waits for a text, and returns where it is.
func (d desktop) see(text string) (area render.Rect) {
	d.Helper()
	d.until(text, func() bool {
		for _, shown := range resource[ui.UI](d.app).Texts() {
			if shown.Text == text {
				area = shown.Area
				return !area.Empty()
			}
		}
		return false
	})
	return area
}

func (d desktop) clickAt(x, y float32) {
	d.Helper()
	d.xdotool("mousemove", "--window", d.window, fmt.Sprintf("%.0f", x), fmt.Sprintf("%.0f", y), "click", "1")
}

func (d desktop) click(text string) {
	d.Helper()
	center := d.see(text).Center()
	d.clickAt(center.X, center.Y)
}

// wantTheChanges checks what both ways through the menu should have led to.
func (d desktop) wantTheChanges() {
	d.Helper()
	d.until("the game going on", func() bool { return !d.app.Paused() && resource[menu.Menu](d.app).Page == menu.Closed })
	d.xdotool("key", "space", "j")
	d.until("a jump", func() bool { return resource[jumps](d.app).Count > 0 })
	d.xdotool("key", "Escape")
	d.see("Paused")
	if count := resource[jumps](d.app).Count; count != 1 {
		d.Errorf("%d jumps; the menu's input, or the old key, reached the game", count)
	}
	d.xdotool("key", "Up", "Return")
	d.until("the game quitting", d.app.Quitting)
	if !slices.ContainsFunc(d.app.Budgets(), func(b engine.Budget) bool { return strings.HasPrefix(b.Name, "input to present") && b.Used > 0 }) {
		d.Errorf("the profile has no latency: %v", d.app.Budgets())
	}
	d.must(d.app.Close())
	data, err := os.ReadFile(filepath.Join(d.folder, settings.File))
	if want := "version = 1\naudio.master = 0\ninput.jump = J MouseLeft PadA\nvideo.quality = Lowest\n"; err != nil || !strings.HasSuffix(string(data), want) {
		d.Errorf("the settings are %q, %v; want %q", data, err, want)
	}
}

func TestTheMenuIsDrivenByMouseInARealWindow(t *testing.T) {
	d := newDesktop(t)
	d.xdotool("key", "Escape")
	d.click("Settings")
	d.click("Auto")
	d.see("Lowest")
	d.click("Audio")
	d.see("Master")
	end := d.see("100%")
	d.xdotool("mousemove", "--window", d.window, fmt.Sprintf("%.0f", end.Min.X-10), fmt.Sprintf("%.0f", end.Center().Y), "mousedown", "1", "mousemove_relative", "--", "-150", "20", "mouseup", "1")
	d.see("0%")
	d.click("Controls")
	d.click("Space")
	d.see("Press…")
	d.xdotool("key", "j")
	d.see("J")
	d.click("Back")
	d.click("Resume")
	d.wantTheChanges()
}

// The keys come as fast as xdotool sends them, several to a frame.
func TestTheMenuIsDrivenByKeysAloneInARealWindow(t *testing.T) {
	d := newDesktop(t)
	d.xdotool("key", "Escape")
	d.see("Paused")
	d.xdotool(strings.Fields("key Down Return Down Down Right Up Up Right Return Down" + strings.Repeat(" Left", 20) + " Up Right space Down Return j")...)
	d.see("J")
	d.xdotool("key", "Escape", "Escape")
	d.wantTheChanges()
}
