package vulkan

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"rengine/engine/fmath"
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

// forcedQuality returns what RENGINE_QUALITY asks for, or Auto.
func forcedQuality() (render.Quality, error) {
	name := strings.TrimSpace(os.Getenv("RENGINE_QUALITY"))
	if name == "" || strings.EqualFold(name, render.Auto.String()) {
		return render.Auto, nil
	}
	for quality := range presets {
		if strings.EqualFold(name, quality.String()) {
			return quality, nil
		}
	}
	return render.Auto, fmt.Errorf("RENGINE_QUALITY is %q; use auto, lowest, low, medium or high", name)
}

// pixelsPerCore is about what one core of a software driver shades 30 times a second at Low.
const pixelsPerCore = 270_000

// settle replaces automatic settings. pixels is the size of a window that is drawn
// in real time, or 0 for a picture, where no one waits for the next frame.
func settle(s render.Settings, adapter *device.Adapter, pixels int) render.Settings {
	slow := pixels > 0 && adapter.Software()
	if _, known := presets[s.Quality]; !known {
		switch {
		case slow:
			s.Quality = render.Low
		case pixels == 0 || adapter.Properties.DeviceType == vk.PhysicalDeviceTypeDiscreteGpu:
			s.Quality = render.High
		default:
			s.Quality = render.Medium
		}
	}
	if !(s.Resolution > 0) {
		s.Resolution = 1
		// Scaling up has its own cost, so a small saving is none.
		if affordable := fmath.Sqrt(float32(pixelsPerCore*runtime.NumCPU()) / float32(pixels)); slow && s.Quality != render.Lowest && affordable < 0.85 {
			s.Resolution = affordable
		}
	}
	s.Resolution = fmath.Clamp(s.Resolution, 0.1, 1)
	return s
}
