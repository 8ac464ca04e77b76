package render

import (
	"time"

	"rengine/engine/fmath"
)

// Quality is a preset that trades looks for speed.
type Quality uint8

// The presets. Each has what those before it have.
const (
	Auto   Quality = iota // High on a graphics card, Medium on integrated graphics, Low on a software driver
	Lowest                // matte shading, lights and fog, under a sky of one colour
	Low                   // highlights, the sky and two shadow cascades
	Medium                // HDR, bloom, image-based ambient light, three soft cascades
	High                  // 4x MSAA, four large cascades
)

// String returns the preset's name.
func (q Quality) String() string {
	if q > High {
		return "unknown"
	}
	return [...]string{"Auto", "Lowest", "Low", "Medium", "High"}[q]
}

// Settings is a presentation resource that a game may change at any time.
type Settings struct {
	// Quality is overridden by the environment variable RENGINE_QUALITY.
	Quality Quality `rengine:"enum=Auto|Lowest|Low|Medium|High"`
	// Resolution is the share of the window's width and height at which the scene is drawn,
	// from 0.1 to 1. Text is always sharp. At 0 it is 1, unless a software driver is too slow for that.
	Resolution float32 `rengine:"min=0,max=1"`
}

// Stats is a presentation resource that describes the last frame drawn.
type Stats struct {
	Quality       Quality // never Auto
	Width, Height int     // in pixels
	Instances     int     // in the world
	Visible       int     // instances that passed culling, summed over the cameras
	Draws         int     // in all passes
	Triangles     int     // in all passes
	Uploaded      int     // bytes of instances, meshes and textures sent to the GPU
	Memory        int     // bytes of GPU memory in use
	// Passes holds the GPU's time for each kind of pass, from a frame or two ago.
	// It is empty where the driver has no timestamps.
	Passes []PassTime
}

// PassTime is how long the GPU spent on the passes of one name.
type PassTime struct {
	Name string
	Time time.Duration
}

func positiveOr(value, fallback float32) float32 {
	if value > 0 && fmath.IsFinite(value) {
		return value
	}
	return fallback
}

var white = fmath.RGB(1, 1, 1)
