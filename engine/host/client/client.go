// Package client links the GLFW window and the Vulkan renderer into a
// host. It needs cgo, so servers and headless runs leave it out.
package client

import (
	"image"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/gpu"
	"rengine/engine/host"
	"rengine/plugins/render/vulkan"
	"rengine/plugins/window"
	"rengine/plugins/window/glfw"
)

const previewSide = 768

// Display draws with Vulkan, into a GLFW window or offscreen.
var Display host.Display = display{}

type display struct{}

// Window is the driver of plugins/window. It opens the window that the host's settings describe.
func Window(app *engine.App) { app.Require(glfw.Plugin(settings(app))) }

// Render is the driver of plugins/render. With no window it draws offscreen, at the window's size.
func Render(app *engine.App) {
	size := settings(app)
	app.Require(vulkan.Plugin(vulkan.Options{Width: int(size.Width), Height: int(size.Height)}))
}

func settings(app *engine.App) window.Settings {
	app.Require(window.Plugin)
	if settings, ok := engine.GetResource[window.Settings](app); ok {
		return *settings
	}
	return window.Settings{}
}

func (display) Screenshot(app *engine.App) (*image.RGBA, error) { return vulkan.Screenshot(app) }

func (display) Preview(source asset.Source, model asset.Handle[asset.Model]) (*image.RGBA, error) {
	return vulkan.Preview(source, model, previewSide, previewSide)
}

func (display) Device() (string, error) {
	device, err := gpu.Open(gpu.Options{})
	if err != nil {
		return "", err
	}
	name := device.Name()
	if device.Software() {
		name += "; this draws on the CPU, so games will be slow"
	}
	return name, device.Close()
}
