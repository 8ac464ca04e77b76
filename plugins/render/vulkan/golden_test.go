package vulkan

import (
	"flag"
	"testing"

	"rengine/engine"
	"rengine/internal/testenv"
	"rengine/plugins/render"
)

var update = flag.Bool("update", false, "rewrite the golden images; look at them before you commit")

var goldens = []struct {
	name    string
	quality render.Quality
	build   func(*stage)
	plugins []engine.Plugin
}{
	{"daylight-lowest", render.Lowest, daylightScene, nil},
	{"daylight-low", render.Low, daylightScene, nil},
	{"daylight-high", render.High, daylightScene, nil},
	{"night", render.Medium, nightScene, nil},
	{"maps", render.Low, mapsScene, nil},
	{"cameras", render.Low, camerasScene, []engine.Plugin{debugLines}},
	{"effects", render.High, battlefield, nil},
	{"poses", render.Low, posesScene, nil},
}

// The tolerance allows for other versions of Mesa; one version repeats exactly.
func TestScenesMatchTheirGoldenImages(t *testing.T) { checkGoldens(t, 6, 0.002) }

func checkGoldens(t *testing.T, tolerance int, share float64) {
	for _, golden := range goldens {
		t.Run(golden.name, func(t *testing.T) {
			s := newStage(t, golden.quality, golden.plugins...)
			golden.build(s)
			testenv.Golden(t, golden.name, s.shot(), *update, tolerance, share)
		})
	}
}
