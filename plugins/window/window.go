// Package window is a game's window as plain data. It is free of cgo and opens
// nothing: its driver, window/glfw, does. Without one the resources are inert.
package window

import "rengine/engine"

// Settings is a presentation resource. The window follows changes to it.
type Settings struct {
	Title string
	// Width and Height are the size asked for. The player may resize the window; see State.
	Width      int32 `rengine:"default=1280"`
	Height     int32 `rengine:"default=720"`
	Fullscreen bool
	// CaptureCursor hides the cursor and lets it move without limit, as for looking around.
	CaptureCursor bool
}

// State is a presentation resource that describes the window in this frame.
type State struct {
	// Width and Height are in pixels, as the cursor's place is. They are zero with no window.
	Width, Height int
	Focused       bool
	Minimized     bool
}

// Plugin registers Settings and State.
func Plugin(app *engine.App) {
	engine.PresentationResource(app, Settings{})
	engine.PresentationResource(app, State{})
}
