package vulkan

import (
	"fmt"
	"os"
	"strings"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render"
)

// A preset is what a quality turns on. With toDisplay the scene is tone mapped
// as it is drawn, with no HDR image and so no bloom.
type preset struct {
	features    features
	cascades    int
	cascadeSide uint32
	samples     vk.SampleCountFlags
}

var presets = map[render.Quality]preset{
	render.Lowest: {toDisplay | plainShading, 0, 0, 1},
	render.Low:    {toDisplay, 2, 1024, 1},
	render.Medium: {hasProbe | softShadows, 3, 1536, 1},
	render.High:   {hasProbe | softShadows, 4, 2048, 4},
}

// forcedQuality returns what RENGINE_QUALITY asks for, or "".
func forcedQuality() (render.Quality, error) {
	name := strings.TrimSpace(os.Getenv("RENGINE_QUALITY"))
	if name == "" || strings.EqualFold(name, string(render.Auto)) {
		return "", nil
	}
	for quality := range presets {
		if strings.EqualFold(name, string(quality)) {
			return quality, nil
		}
	}
	return "", fmt.Errorf("RENGINE_QUALITY is %q; use auto, lowest, low, medium or high", name)
}

// automaticQuality spares nothing offscreen, where no one waits for the next frame.
func automaticQuality(adapter *device.Adapter, inWindow bool) render.Quality {
	switch {
	case !inWindow || adapter.Properties.DeviceType == vk.PhysicalDeviceTypeDiscreteGpu:
		return render.High
	case adapter.Software():
		return render.Low
	}
	return render.Medium
}
