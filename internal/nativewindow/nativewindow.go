// Package nativewindow lets the editor reach the GLFW window that the window's driver opened,
// for what no game needs: waiting for events, dropped files, and a question before closing.
package nativewindow

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"rengine/engine"
)

// Window is a presentation resource of an app that has the driver.
type Window struct {
	Handle  *glfw.Window
	Key     func(glfw.Key) engine.Key
	Buttons map[glfw.MouseButton]engine.Key
}
