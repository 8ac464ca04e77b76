// Package gpu runs the GPU class of plugins/physics in Vulkan compute shaders, on the
// device that the renderer uses. It needs cgo. Without it a CPU twin gives the same bits.
//
// A device is used only once it has matched the twin in a short probe, and a software
// driver, which is slower than the twin, is not used. The environment variable
// RENGINE_GPU_PHYSICS overrides that: with "on" any device is used from the first
// tick, or else the game fails, and with "off" none is.
package gpu

import (
	"errors"
	"fmt"
	"os"

	"rengine/engine"
	"rengine/engine/gpu"
	"rengine/internal/swarm"
	"rengine/internal/vk/device"
)

const setting = "RENGINE_GPU_PHYSICS"

// Plugin offers the app's Vulkan device to physics.Plugin.
func Plugin(app *engine.App) {
	app.Require(gpu.Plugin)
	engine.PresentationResource(app, swarm.Offer{Driver: func() (swarm.Driver, error) { return driver(app) }})
}

func driver(app *engine.App) (swarm.Driver, error) {
	choice := os.Getenv(setting)
	switch choice {
	case "off":
		return swarm.Driver{}, nil
	case "on", "":
	default:
		return swarm.Driver{}, fmt.Errorf("%s is %q; it may be on or off", setting, choice)
	}
	shared, err := gpu.From(app)
	if choice == "" && (errors.Is(err, gpu.ErrNoDriver) || err == nil && shared.Software()) {
		return swarm.Driver{}, nil
	}
	return swarm.Driver{Insist: choice == "on", Open: func() (swarm.Device, error) { return open((*device.Device)(shared)) }}, err
}
