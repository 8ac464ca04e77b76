//go:build long

package vulkan

import (
	"cmp"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/engine/animation"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/cook"
	"rengine/internal/importer"
	"rengine/internal/testenv"
	"rengine/plugins/render"
)

// SwiftShader shares no code with lavapipe. They differ at edges and in filtering.
func TestLongSwiftShaderDrawsTheGoldenImages(t *testing.T) {
	manifest := cmp.Or(os.Getenv("RENGINE_SWIFTSHADER"), "/usr/lib/chromium/vk_swiftshader_icd.json")
	if _, err := os.Stat(manifest); err != nil {
		testenv.Missing(t, "SwiftShader: install chromium-common, or name its vk_swiftshader_icd.json in RENGINE_SWIFTSHADER")
	}
	if *update {
		t.Skip("golden images come from lavapipe")
	}
	t.Setenv("VK_ICD_FILENAMES", manifest)
	t.Setenv("RENGINE_GPU", "SwiftShader")
	checkGoldens(t, 16, 0.02)
}

// Run with -artifacts to keep the pictures.
func TestLongEveryPublicModelHasAPreview(t *testing.T) {
	useSoftwareDriver(t)
	t.Setenv("RENGINE_VALIDATE", "1")
	for kind, least := range map[string]int{"gltf": 40, "vox": 6} {
		t.Run(kind, func(t *testing.T) {
			if count := previewAll(t, testenv.Shared(t, kind)); count < least {
				t.Errorf("previewed only %d models", count)
			}
		})
	}
}

func previewAll(t *testing.T, root string) (count int) {
	err := filepath.WalkDir(root, func(file string, _ fs.DirEntry, err error) error {
		if extension := filepath.Ext(file); err != nil || extension != ".gltf" && extension != ".glb" && extension != ".vox" {
			return err
		}
		folder, name, err := cook.OpenFile(file, nil, importer.Cookers()...)
		if err != nil {
			return err
		}
		defer folder.Close()
		picture, err := Preview(folder, asset.Named[asset.Model](name), 300, 300)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if covered := edges(picture); covered < 100 {
			t.Errorf("%s: the preview has only %d pixels on an edge", file, covered)
		}
		count++
		testenv.WritePNG(t, filepath.Join(t.ArtifactDir(), strings.ReplaceAll(file[len(root)+1:], string(filepath.Separator), "+")+".png"), picture)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return count
}

// edges counts the pixels that differ sharply from their neighbour, as none of the backdrop's do.
func edges(picture *image.RGBA) (count int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() - 1 {
			if difference(picture.RGBAAt(x, y), picture.RGBAAt(x+1, y)) > 8 {
				count++
			}
		}
	}
	return count
}

func TestLongFoxWalks(t *testing.T) {
	s := newStage(t, render.High)
	file, err := os.ReadFile(testenv.Shared(t, "gltf", "Fox", "Fox.glb"))
	s.must(err)
	s.write("assets/fox.glb", file)
	s.spawn(render.Camera{FieldOfView: 30}, looking(fmath.V3(4, 1, 1), fmath.V3(0, 0.7, -0.1)))
	s.spawn(floor(0x7fae5a))
	place := at(0, 0, 0)
	place.Scale = fmath.V3(0.02, 0.02, 0.02)
	s.spawn(render.Model{Asset: asset.Named[asset.Model]("assets/fox.glb")}, place, animation.Player{Clip: "Walk"})
	last := s.shot()
	for step := range 6 {
		for range 6 {
			s.must(s.app.Draw())
		}
		picture := s.shot()
		if moved := differing(picture, last, 16); moved < 0.01 || moved > 0.3 {
			t.Errorf("step %d changed %.1f%% of the picture", step, 100*moved)
		}
		last = picture
		testenv.WritePNG(t, filepath.Join(t.ArtifactDir(), string(rune('a'+step))+".png"), picture)
	}
}
