// Package glfw is the window's driver. It opens the window, reports the keyboard,
// mouse and gamepads to App.Keys, and offers the window to Vulkan as a gpu.Surface.
// The app must be driven from the program's main goroutine.
package glfw

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/engine/gpu"
	"rengine/internal/nativewindow"
	"rengine/plugins/window"
)

// minimisedWait keeps a game that draws nothing from spinning, in seconds.
const minimisedWait = 1.0 / engine.TickRate

type driver struct {
	app      *engine.App
	handle   *glfw.Window
	applied  window.Settings
	state    window.State
	shown    bool
	windowed [4]int // the place and size to return to from fullscreen
	units    int    // its width as the system measures it
	plugged  [engine.MaxGamepads]string
}

// Plugin opens a window, which appears with the first frame. Closing it quits the app.
func Plugin(settings window.Settings) engine.Plugin {
	return func(app *engine.App) {
		app.Require(window.Plugin)
		d := &driver{app: app, applied: window.Settings{Title: settings.Title, Width: settings.Width, Height: settings.Height}}
		if err := d.open(); err != nil {
			app.Fail(err)
			return
		}
		if live, ok := engine.GetResource[window.Settings](app); ok {
			*live = settings
		}
		if clipboard, ok := engine.GetResource[window.Clipboard](app); ok {
			*clipboard = window.Clipboard{Read: glfw.GetClipboardString, Write: glfw.SetClipboardString}
		}
		surface := gpu.Surface{
			Create: func(instance uint64) (uint64, error) { return createSurface(d.handle, instance) },
			Size:   d.drawableSize,
		}
		if glfw.VulkanSupported() {
			surface.Extensions = d.handle.GetRequiredInstanceExtensions()
		}
		engine.PresentationResource(app, surface)
		engine.PresentationResource(app, nativewindow.Window{Handle: d.handle, Key: translate, Buttons: buttons})
		app.AddSystem(engine.BeforeFrame, engine.Run(d.poll).Named("window.poll").MainThread())
	}
}

func size(s window.Settings) (width, height int) {
	const largest = 16384
	return int(min(cmp.Or(max(s.Width, 0), 1280), largest)), int(min(cmp.Or(max(s.Height, 0), 720), largest))
}

func title(s window.Settings) string {
	return strings.ToValidUTF8(cmp.Or(s.Title, "rengine"), "?")
}

func captures(s window.Settings) bool { return s.CaptureCursor && !s.FreeCursor }

func (d *driver) open() error {
	if err := initialise(); err != nil {
		return err
	}
	d.app.OnShutdown(func() error { glfw.Terminate(); return nil })
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	width, height := size(d.applied)
	d.handle, _ = glfw.CreateWindow(width, height, title(d.applied), nil, nil)
	if d.handle == nil || d.handle.Handle() == nil {
		return fmt.Errorf("cannot open a window: %s", lastError())
	}
	if glfw.RawMouseMotionSupported() { // it applies only while the cursor is captured
		d.handle.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
	if mappings := os.Getenv("SDL_GAMECONTROLLERCONFIG"); mappings != "" {
		glfw.UpdateGamepadMappings(mappings)
	}
	readLabels(d.app.Keys())
	d.listen()
	d.state.Width, d.state.Height = d.handle.GetFramebufferSize()
	return nil
}

func (d *driver) listen() {
	keys := d.app.Keys()
	d.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if action == glfw.Repeat {
			keys.Repeat(translate(key))
		} else {
			keys.Set(translate(key), action == glfw.Press)
		}
	})
	d.handle.SetCharCallback(func(_ *glfw.Window, character rune) { keys.Type(character) })
	d.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		keys.Set(buttons[button], action != glfw.Release)
	})
	d.units, _ = d.handle.GetSize()
	d.handle.SetSizeCallback(func(_ *glfw.Window, width, _ int) { d.units = width })
	d.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { keys.SetCursor(d.pixel(x, y)) })
	d.handle.SetScrollCallback(func(_ *glfw.Window, x, y float64) { keys.AddScroll(fmath.V2(float32(x), float32(y))) })
	d.handle.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if d.state.Focused = focused; focused {
			readLabels(keys)
		} else {
			keys.ReleaseAll()
		}
	})
	d.handle.SetIconifyCallback(func(_ *glfw.Window, iconified bool) { d.state.Minimized = iconified })
	d.handle.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		if width > 0 && height > 0 {
			d.state.Width, d.state.Height = width, height
		}
	})
	d.handle.SetCloseCallback(func(*glfw.Window) { d.app.Quit() })
}

// pixel scales the cursor's place, where the system measures windows in points.
func (d *driver) pixel(x, y float64) fmath.Vec2 {
	return fmath.V2(float32(x), float32(y)).Scale(float32(d.state.Width) / float32(max(d.units, 1)))
}

func (d *driver) drawableSize() (width, height int) {
	if d.state.Minimized {
		return 0, 0
	}
	return d.state.Width, d.state.Height
}

func (d *driver) poll(_ *engine.Frame, settings window.Settings, state *window.State) {
	if !d.shown {
		d.handle.Show()
		d.shown = true
	}
	if settings != d.applied {
		d.apply(settings)
	}
	if d.state.Minimized {
		glfw.WaitEventsTimeout(minimisedWait)
	} else {
		glfw.PollEvents()
	}
	d.pollGamepads()
	*state = d.state
}

func (d *driver) apply(next window.Settings) {
	last := d.applied
	d.applied = next
	if next.Title != last.Title {
		d.handle.SetTitle(title(next))
	}
	if next.Fullscreen != last.Fullscreen {
		d.setFullscreen(next.Fullscreen)
	}
	if next.Width != last.Width || next.Height != last.Height {
		if d.windowed[2], d.windowed[3] = d.scaled(size(next)); !next.Fullscreen {
			d.handle.SetSize(d.windowed[2], d.windowed[3])
		}
	}
	if captures(next) != captures(last) {
		mode := glfw.CursorNormal
		if captures(next) {
			mode = glfw.CursorDisabled
		}
		d.handle.SetInputMode(glfw.CursorMode, mode)
		d.app.Keys().PlaceCursor(d.pixel(d.handle.GetCursorPos()))
	}
}
