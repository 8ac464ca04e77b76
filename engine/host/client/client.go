// Package client links the GLFW window, the Vulkan renderer and GPU physics into a
// host. It needs cgo, so servers and headless runs leave it out.
package client

import (
	"image"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/gpu"
	"rengine/engine/host"
	physics "rengine/plugins/physics/gpu"
	"rengine/plugins/render/vulkan"
	"rengine/plugins/window"
	"rengine/plugins/window/glfw"
)

const previewSide = 768

// Display draws with Vulkan, into a GLFW window or offscreen.
var Display host.Display = display{}

type display struct{}

func (display) Plugin(settings window.Settings, offscreen bool) engine.Plugin {
	return func(app *engine.App) {
		if !offscreen {
			app.Require(glfw.Plugin(settings))
		}
		app.Require(vulkan.Plugin(vulkan.Options{Width: int(settings.Width), Height: int(settings.Height)}), physics.Plugin)
	}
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
