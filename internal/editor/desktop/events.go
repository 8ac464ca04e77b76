package desktop

import (
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/view"
)

var actions = map[glfw.Action]view.EventKind{glfw.Press: view.Pressed, glfw.Repeat: view.Repeated, glfw.Release: view.Released}

// listen takes the window's events from its driver, so that the view gets them in the order they came.
func (d *desktop) listen() {
	w, send := d.window.Handle, d.view.Send
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, _ glfw.ModifierKey) {
		send(view.Event{Kind: actions[action], Key: d.window.Key(key), Symbol: letterOn(key, scancode)})
	})
	w.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		send(view.Event{Kind: actions[action], Key: d.window.Buttons[button]})
	})
	w.SetCharCallback(func(_ *glfw.Window, character rune) { send(view.Event{Kind: view.Typed, Text: character}) })
	w.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { d.moved(x, y) })
	w.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		send(view.Event{Kind: view.Scrolled, At: fmath.V2(float32(x), float32(y))})
	})
	w.SetDropCallback(func(_ *glfw.Window, files []string) {
		d.moved(w.GetCursorPos())
		send(view.Event{Kind: view.Dropped, Files: files})
	})
	w.SetCloseCallback(func(*glfw.Window) {
		w.SetShouldClose(false)
		d.view.RequestQuit()
	})
	w.SetRefreshCallback(func(*glfw.Window) { d.view.Invalidate() })
	var driver glfw.FocusCallback
	driver = w.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if driver(w, focused); !focused {
			send(view.Event{Kind: view.FocusLost})
		}
	})
}

// moved scales the cursor's place, where the system measures windows in points.
func (d *desktop) moved(x, y float64) {
	scale := float32(1)
	if runtime.GOOS == "darwin" {
		scale, _ = d.window.Handle.GetContentScale()
	}
	d.view.Send(view.Event{Kind: view.Moved, At: fmath.V2(float32(x), float32(y)).Scale(scale)})
}

// letterOn returns the Latin letter that the layout prints on a key, so that Ctrl+Z is Undo on every keyboard.
func letterOn(key glfw.Key, scancode int) engine.Key {
	if key < glfw.KeyApostrophe || key > glfw.KeyGraveAccent {
		return engine.KeyUnknown
	}
	if name := strings.ToLower(glfw.GetKeyName(key, scancode)); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
		return engine.KeyA + engine.Key(name[0]-'a')
	}
	return engine.KeyUnknown
}
