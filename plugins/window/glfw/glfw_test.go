package glfw_test

import (
	"errors"
	"log/slog"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/testenv"
	"rengine/plugins/render"
	"rengine/plugins/render/vulkan"
	"rengine/plugins/window"
	"rengine/plugins/window/glfw"
)

func newApp(t *testing.T) *engine.App {
	runtime.LockOSThread() // X11 asks for one thread, not for the first
	t.Setenv("RENGINE_VALIDATE", "1")
	t.Setenv("RENGINE_QUALITY", "lowest")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	app := engine.New(engine.Config{Workers: 1, Checked: true, Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	app.AddPlugin(vulkan.Plugin(vulkan.Options{}), glfw.Plugin(window.Settings{Title: "Spiel ä", Width: 320, Height: 200}))
	t.Cleanup(func() {
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	})
	return app
}

func TestNoDisplayIsOneClearError(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if err := newApp(t).Start(); !errors.Is(err, glfw.ErrNoDisplay) || !strings.Contains(err.Error(), "--headless") {
		t.Errorf("got %v", err)
	}
}

func TestAWindowWithNoDriverNamesTheInstallCommand(t *testing.T) {
	t.Setenv("DISPLAY", testenv.Xvfb(t))
	t.Setenv("VK_ICD_FILENAMES", "none.json")
	if err := newApp(t).Start(); err == nil || !strings.Contains(err.Error(), "mesa-vulkan-drivers") {
		t.Errorf("got %v", err)
	}
}

func TestOnADenseDisplayALaterSizeIsScaledAsTheFirstIs(t *testing.T) {
	t.Setenv("DISPLAY", testenv.Xvfb(t))
	dense := exec.Command(testenv.Program(t, "xprop"), "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
	if output, err := dense.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	d := desktop{T: t, app: newApp(t)}
	if err := d.app.Start(); err != nil {
		t.Fatal(err)
	}
	d.state, _ = engine.GetResource[window.State](d.app)
	d.stats, _ = engine.GetResource[render.Stats](d.app)
	d.until("twice the first size", func() bool { return d.state.Width == 640 })
	settings, _ := engine.GetResource[window.Settings](d.app)
	settings.Width = 150
	d.until("another size", func() bool { return d.state.Width != 640 })
	if d.state.Width != 300 || d.state.Height != 400 {
		t.Errorf("the window is %+v, want 300 by 400", *d.state)
	}
}

// A desktop is a game in a window, under a window manager.
type desktop struct {
	*testing.T
	app   *engine.App
	state *window.State
	stats *render.Stats
}

func newDesktop(t *testing.T) desktop {
	t.Setenv("DISPLAY", testenv.Xvfb(t))
	manager := exec.Command(testenv.Program(t, "openbox"))
	if err := manager.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = manager.Process.Kill(); _ = manager.Wait() })
	// GLFW asks what the window manager can do only once, so that must be running first.
	for deadline := time.Now().Add(time.Minute); exec.Command(testenv.Program(t, "xdotool"), "get_num_desktops").Run() != nil; {
		if time.Sleep(20 * time.Millisecond); time.Now().After(deadline) {
			t.Fatal("the window manager did not start")
		}
	}
	d := desktop{T: t, app: newApp(t)}
	d.app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
		commands.Spawn(render.Shape{}, render.Text{Value: "hello"})
	}))
	if err := d.app.Start(); err != nil {
		t.Fatal(err)
	}
	d.state, _ = engine.GetResource[window.State](d.app)
	d.stats, _ = engine.GetResource[render.Stats](d.app)
	return d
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
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		if err := d.app.Draw(); err != nil {
			d.Fatal(err)
		}
		if done() {
			return
		}
		if time.Now().After(deadline) {
			d.Fatalf("never saw %s; the window is %+v, drawn as %+v: %s", what, *d.state, *d.stats, d.xdotool("getactivewindow", "getwindowgeometry"))
		}
	}
}

func TestAWindowTakesInputResizesMinimisesAndCloses(t *testing.T) {
	d := newDesktop(t)
	keys := d.app.Keys()
	d.until("the first frame", func() bool { return d.state.Focused && d.stats.Width == 320 })
	id := d.xdotool("getactivewindow")

	d.xdotool("keydown", "w", "keydown", "F3", "mousemove", "--window", id, "30", "40", "mousedown", "3")
	d.until("the keys and the mouse", func() bool {
		return keys.Held(engine.KeyW) && keys.Held(engine.KeyF3) && keys.Held(engine.MouseRight) && keys.Cursor() != fmath.Vec2{}
	})
	d.xdotool("keyup", "F3", "mouseup", "3")
	d.until("a release", func() bool { return !keys.Held(engine.KeyF3) && !keys.Held(engine.MouseRight) })

	typed := ""
	d.app.InterceptKeys(func(event engine.KeyEvent) bool {
		if event.Text != 0 && event.Text != 'w' {
			typed += string(event.Text)
		}
		return false
	})
	d.xdotool("key", "shift+h", "i")
	d.until("typed text", func() bool { return typed == "Hi" })
	clipboard, _ := engine.GetResource[window.Clipboard](d.app)
	if clipboard.Write("größer"); clipboard.Read() != "größer" || keys.Label(engine.KeySemicolon) != ";" {
		t.Errorf("the clipboard has %q, and the semicolon is labelled %q", clipboard.Read(), keys.Label(engine.KeySemicolon))
	}

	for _, size := range [][2]string{{"401", "77"}, {"1", "1"}, {"250", "333"}} {
		d.xdotool("windowsize", id, size[0], size[1])
		d.until("the new size", func() bool { return strconv.Itoa(d.stats.Width) == size[0] && strconv.Itoa(d.stats.Height) == size[1] })
	}

	settings, _ := engine.GetResource[window.Settings](d.app)
	settings.Fullscreen, settings.CaptureCursor, settings.Title = true, true, "renamed"
	d.until("fullscreen", func() bool { return d.stats.Width == 1600 })
	settings.Fullscreen = false
	// Leaving fullscreen passes through several sizes, so the window manager must agree too.
	d.until("the old size", func() bool {
		return strings.Contains(d.xdotool("getwindowgeometry", id), "250x333") && d.state.Width == 250 && d.stats.Width == 250
	})
	if title := d.xdotool("getwindowname", id); title != "renamed" {
		t.Errorf("the title is %q", title)
	}
	settings.CaptureCursor = false

	d.xdotool("windowminimize", id)
	var drawn int
	d.until("the window minimised, and its keys let go", func() bool {
		drawn = d.stats.Width
		return d.state.Minimized && !keys.Held(engine.KeyW)
	})
	d.stats.Draws = 0
	if d.until("a frame", func() bool { return true }); d.stats.Draws != 0 {
		t.Error("a minimised window was drawn")
	}
	if picture, err := vulkan.Screenshot(d.app); err != nil {
		t.Errorf("a screenshot while minimised: %v", err)
	} else if picture.Rect.Dx() != drawn {
		t.Errorf("a screenshot while minimised is %v, and the last frame was %d wide", picture.Rect, drawn)
	}
	d.stats.Draws = 0
	d.xdotool("keyup", "w", "windowactivate", id)
	d.until("the window back", func() bool { return d.stats.Draws > 0 && d.state.Focused })

	d.xdotool("key", "alt+F4")
	d.until("the request to quit", d.app.Quitting)
}
