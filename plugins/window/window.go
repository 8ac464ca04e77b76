// Package window is a game's window as plain data. It is free of cgo and opens
// nothing: its driver, window/glfw, does. Without one the resources are inert.
package window

import "rengine/engine"

// Settings is a presentation resource. The window follows changes to it.
type Settings struct {
	Title string
	// Width and Height are the size asked for, which a dense display multiplies by its scale.
	// The player may resize the window; see State.
	Width      int32 `rengine:"default=1280"`
	Height     int32 `rengine:"default=720"`
	Fullscreen bool
	// CaptureCursor hides the cursor and lets it move without limit, as for looking around.
	CaptureCursor bool
	// FreeCursor suspends CaptureCursor. plugins/ui sets it while a menu is open.
	FreeCursor bool
}

// State is a presentation resource that describes the window in this frame.
type State struct {
	// Width and Height are in pixels, as the cursor's place is. They are zero with no window.
	Width, Height int
	Focused       bool
	Minimized     bool
}

// Clipboard is a presentation resource. Call its functions on the goroutine that drives the app:
// in a MainThread system, a hook or App.Post. With no window it is a clipboard of the app's own.
type Clipboard struct {
	Read  func() string
	Write func(text string)
}

// Plugin registers Settings, State and Clipboard.
func Plugin(app *engine.App) {
	var copied string
	engine.PresentationResource(app, Clipboard{Read: func() string { return copied }, Write: func(text string) { copied = text }})
	engine.PresentationResource(app, Settings{})
	engine.PresentationResource(app, State{})
}
