package importer_test

import (
	"encoding/binary"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"rengine/engine/asset"
	"rengine/internal/cook"
	"rengine/internal/importer"
	"rengine/internal/pack"
	"rengine/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// publicProject copies public models into a new project's assets, and returns the paths of the models.
func publicProject(t testing.TB, folder ...string) (root string, models []string) {
	root = t.TempDir()
	if err := os.CopyFS(filepath.Join(root, "assets"), os.DirFS(testenv.Shared(t, append([]string{"gltf"}, folder...)...))); err != nil {
		t.Fatal(err)
	}
	_ = fs.WalkDir(os.DirFS(root), "assets", func(name string, _ fs.DirEntry, _ error) error {
		if extension := path.Ext(name); extension == ".gltf" || extension == ".glb" {
			models = append(models, name)
		}
		return nil
	})
	return root, models
}

// declaredTriangles counts from the JSON alone, with no code of the importer's.
func declaredTriangles(file []byte) (count int) {
	if string(file[:4]) == "glTF" {
		file = file[20 : 20+binary.LittleEndian.Uint32(file[12:])]
	}
	var doc struct {
		Scene  int
		Scenes []struct{ Nodes []int }
		Nodes  []struct {
			Mesh     *int
			Children []int
		}
		Meshes []struct {
			Primitives []struct {
				Indices    *int
				Attributes struct{ POSITION int }
			}
		}
		Accessors []struct{ Count int }
	}
	_ = json.Unmarshal(file, &doc)
	for open := doc.Scenes[doc.Scene].Nodes; len(open) > 0; open = open[1:] {
		node := doc.Nodes[open[0]]
		if open = append(open, node.Children...); node.Mesh == nil {
			continue
		}
		for _, p := range doc.Meshes[*node.Mesh].Primitives {
			if p.Indices == nil {
				p.Indices = &p.Attributes.POSITION
			}
			count += doc.Accessors[*p.Indices].Count / 3
		}
	}
	return count
}

func TestPublicModelsLoadAlikeFromTheProjectAndThePack(t *testing.T) {
	root, models := publicProject(t)
	if len(models) < 40 {
		t.Fatalf("found only %d models", len(models))
	}
	folder := must(cook.Open(root, nil, importer.Cookers()...))
	development, release := asset.NewServer(folder, nil), asset.NewServer(must(pack.Open(must(folder.Pack()))), nil)
	for _, name := range models {
		file := filepath.Join(root, name)
		if got, want := must(importer.Describe(file)).Triangles, declaredTriangles(must(os.ReadFile(file))); got != want || got == 0 {
			t.Errorf("%s has %d triangles, want %d", name, got, want)
		}
		h := asset.Named[asset.Model](strings.ToUpper(name))
		model := must(asset.Wait(release, h))
		if !reflect.DeepEqual(model, must(asset.Wait(development, h))) {
			t.Errorf("%s differs in a release", name)
		}
		for _, part := range model.Parts {
			must(asset.Wait(release, part.Mesh))
			for _, m := range must(asset.Wait(release, part.Material)).Maps() {
				if m.Texture.ID != 0 && !reflect.DeepEqual(must(asset.Wait(release, m.Texture)), must(asset.Wait(development, m.Texture))) {
					t.Errorf("a texture of %s differs in a release", name)
				}
			}
		}
	}
}

// Exporters' own tangents are the reference for ours.
func TestDerivedTangentsAgreeWithExportedOnes(t *testing.T) {
	root, _ := publicProject(t, "01_alpha_mask")
	server := asset.NewServer(must(cook.Open(root, nil, importer.Cookers()...)), nil)
	exported := must(asset.Wait(server, asset.Named[asset.Mesh]("assets/01_alpha_mask.gltf#mesh0")))
	text := string(must(os.ReadFile(filepath.Join(root, "assets/01_alpha_mask.gltf"))))
	if !strings.Contains(text, "TANGENT") {
		t.Fatal("the file has no tangents")
	}
	bare := *exported
	bare.Tangents = nil
	must(asset.Add(server, &bare))
	for i, want := range exported.Tangents {
		if got := bare.Tangents[i]; got.XYZ().Dot(want.XYZ()) < 0.95 || got.W != want.W {
			t.Fatalf("vertex %d: got %v, want %v", i, got, want)
		}
	}
}

func TestSavingATextureReloadsItAndNotItsModel(t *testing.T) {
	root, models := publicProject(t, "BoxTextured", "glTF")
	folder := must(cook.Open(root, nil, importer.Cookers()...))
	if err := folder.Watch(); err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	server := asset.NewServer(folder, nil)
	defer server.Close()
	server.SetBlocking(true)
	model, revision := asset.Get(server, asset.Named[asset.Model](models[0]))
	logo := model.Materials[0].BaseColorMap.Texture
	before, _ := asset.Get(server, logo)
	if err := os.WriteFile(filepath.Join(root, "assets/CesiumLogoFlat.png"), smallPNG, 0o644); err != nil {
		t.Fatal(err)
	}
	after := before
	for deadline := time.Now().Add(20 * time.Second); after == before && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		server.Update()
		after, _ = asset.Get(server, logo)
	}
	if _, now := asset.Get(server, asset.Named[asset.Model](models[0])); after.Height != 3 || now != revision {
		t.Errorf("the texture is %d high, and the model went from revision %d to %d", after.Height, revision, now)
	}
}

func TestDescribeWritesNothingAndPrintsBothForms(t *testing.T) {
	root, models := publicProject(t, "Fox")
	info := must(importer.Describe(filepath.Join(root, models[0])))
	if text := info.String(); !strings.Contains(text, "triangles  576") || !strings.Contains(text, `"Walk" 0.71 s`) {
		t.Errorf("got:\n%s", text)
	}
	if text := string(must(json.Marshal(info))); !strings.Contains(text, `"triangles":576,`) || strings.Contains(text, "null") {
		t.Errorf("got %s", text)
	}
	if len(must(os.ReadDir(root))) != 1 || len(must(os.ReadDir(filepath.Join(root, "assets")))) != 1 {
		t.Error("files were written")
	}
}
