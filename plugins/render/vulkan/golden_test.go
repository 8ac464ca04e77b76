package vulkan

import (
	"flag"
	"image"
	imagedraw "image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"rengine/engine"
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
			got, file := s.shot(), filepath.Join("testdata", golden.name+".png")
			if *update {
				s.must(writePNG(file, got))
			}
			wrong := differing(got, readPNG(s, file), tolerance)
			t.Logf("%.2f%% of the pixels differ", 100*wrong)
			if wrong > share {
				actual := filepath.Join(t.ArtifactDir(), golden.name+".png")
				s.must(writePNG(actual, got))
				t.Errorf("the picture is not %s; run with -artifacts to keep %s", file, actual)
			}
		})
	}
}

func writePNG(name string, picture image.Image) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(file, picture)
}

func readPNG(s *stage, name string) *image.RGBA {
	file, err := os.Open(name)
	s.must(err)
	defer file.Close()
	decoded, err := png.Decode(file)
	s.must(err)
	picture := image.NewRGBA(decoded.Bounds())
	imagedraw.Draw(picture, picture.Rect, decoded, image.Point{}, imagedraw.Src)
	return picture
}
