package terrain_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/cook"
	"rengine/internal/importer"
	"rengine/internal/testenv"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

func wild(seed uint64) terrain.Terrain {
	return terrain.Terrain{Size: v3(40, 24, 40), Ground: terrain.Ground{
		Height: 14, Hills: 5, HillWidth: 20, Ridges: 0.3, Terraces: 3, Soil: 1, Bedrock: 1, Caves: 0.8, Crystal: 0.4, Seed: seed, Mirror: true,
	}}
}

// Saved games hold their difference from the map, so a change here would make them all unreadable.
func TestPinnedGenerators(t *testing.T) {
	const pinned = 0xa51b00859a2437d5
	land := wild(7)
	shape := terrain.Capsule(v3(-5, 14, 0), v3(6, 15, 3), 4).Roughened(0.5)
	land.Edits = []terrain.Command{terrain.Raise(shape, 2), terrain.Smooth(shape, 0.5), terrain.Displace(shape, v3(1, 2, 3)), terrain.Carve(shape), rock(v3(0, 15, 0), v3(3, 3, 3))}
	if got := newStage(t, land).MapHash(); got != pinned {
		t.Errorf("got %#x", got)
	}
}

func TestGeneratedGroundIsSeededMirroredAndAtRest(t *testing.T) {
	s := newStage(t, wild(1))
	if s.rest(); s.fallen() != 0 || s.Hash() == newStage(t, wild(2)).Hash() {
		t.Errorf("%d kg fell, or the seed makes no difference", s.fallen())
	}
	var caves, crystal int
	width, depth := s.Columns()
	for i := range width * depth {
		spans, opposite := s.Spans(i%width, i/width, nil), s.Spans(width-1-i%width, depth-1-i/width, nil)
		if len(spans) != len(opposite) || spans[len(spans)-1] != opposite[len(spans)-1] {
			t.Fatalf("column %d has %v, and its opposite %v", i, spans, opposite)
		}
		caves += len(spans) - 1
	}
	s.eachVoxel(func(v terrain.Voxel) {
		if v.Material == terrain.Crystal {
			crystal++
		}
	})
	if caves < 100 || crystal < 100 {
		t.Errorf("there are %d columns of cave and %d voxels of crystal", caves, crystal)
	}
}

// project gives an app some files under assets/.
func project(t *testing.T, files map[string][]byte) engine.Plugin {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, "assets"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(root, "assets", name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return func(app *engine.App) {
		folder, err := cook.Open(root, app.Log(), importer.Cookers()...)
		app.Fail(err)
		app.OnShutdown(folder.Close)
		app.Require(asset.Plugin(folder))
	}
}

// ramp rises towards the right of the picture by some levels a pixel, and is black in its top rows.
func ramp(picture interface {
	image.Image
	Set(x, y int, c color.Color)
}, step int) []byte {
	for i := range 32 * 32 {
		picture.Set(i%32, i/32, color.Gray16{Y: uint16(i % 32 * step * min(i/32/4, 1))})
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.Bytes()
}

func TestHeightmapsKeepTheirDepthOfBits(t *testing.T) {
	square := image.Rect(0, 0, 32, 32)
	for name, c := range map[string]struct {
		data  []byte
		scale float32
	}{
		"Grey 8.PNG":   {ramp(image.NewGray(square), 4*257), 64 * 255.0 / 1024},
		"grey16.png":   {ramp(image.NewGray16(square), 8), 65535.0 / 32},
		"colour16.png": {ramp(image.NewRGBA64(square), 8), 65535.0 / 32},
	} {
		ground := terrain.Ground{Height: 2, Heightmap: asset.Named[asset.Texture]("assets/" + name), HeightmapScale: c.scale}
		s := newStage(t, terrain.Terrain{Size: v3(32, 16, 32), Ground: ground}, project(t, map[string][]byte{name: c.data}))
		for x := float32(-14); x < 14; x += 1.3 {
			s.wantNear(name, s.floor(x, 5), 2+(x+15.5)/4, 0.04)
			s.wantNear(name+" at its top", s.floor(x, -14), 2, 0.01)
		}
	}
}

func TestAVoxFileBecomesGroundInItsOwnColours(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "vox", "test_multiple_model_scene.vox"))
	if err != nil {
		t.Fatal(err)
	}
	handle := asset.Named[asset.Model]("assets/scene.vox")
	land := terrain.Terrain{Size: v3(96, 64, 96), Models: []terrain.Model{{Asset: handle, Position: v3(2, 1, 0), Turns: 1, Material: terrain.Bedrock}}}
	s := newStage(t, land, project(t, map[string][]byte{"scene.vox": data}))
	model, err := asset.Wait(asset.From(s.app), handle)
	s.must(err)
	materials, size := s.Materials(), model.Voxels.Size
	for _, c := range model.Voxels.Cells {
		own := v3(float32(c.X)+0.5-float32(size[0]/2+size[0]%2), float32(c.Y)+0.5, float32(c.Z)+0.5-float32(size[2]/2))
		at := fmath.QuatAxisAngle(fmath.Up(), fmath.Pi/2).Rotate(own).Scale(0.5).Add(v3(2, 1, 0))
		if id := s.At(at).Material; id == terrain.Air || materials[id-1].Color != model.Voxels.Palette[c.Color] || !materials[id-1].Unbreakable {
			t.Fatalf("the voxel %v of %v, at %v, is of material %d", c, size, at, id)
		}
	}
	if got := s.Ledger().Map; got != 375*int64(len(model.Voxels.Cells)) {
		t.Errorf("%d voxels weigh %d kg", len(model.Voxels.Cells), got)
	}
}

func TestABadTerrainIsRefusedAndTheVolumeStays(t *testing.T) {
	nan := float32(math.NaN())
	s := newStageWith(t, unchecked, plain(), project(t, map[string][]byte{"bad.vox": []byte("VOX junk")}))
	s.do(terrain.Carve(terrain.Sphere(v3(0, 4, 0), 2)))
	whole := s.Hash()
	for want, land := range map[string]terrain.Terrain{
		"16000 x 64 x 128 voxels":           {Size: v3(8000, 0, 0)},
		"Size.Y is NaN":                     {Size: v3(1, nan, 1)},
		"VoxelSize is 0.001":                {VoxelSize: 0.001},
		"Ground.Hills is NaN":               {Ground: terrain.Ground{Hills: nan}},
		"do not make rows":                  {Ground: terrain.Ground{Heights: []float32{1, 2, 3}, HeightsWidth: 2}},
		"in Materials[0], Density is 0":     {Materials: []terrain.Material{{}}},
		"in Edits[1], Material is 5":        plain(rock(v3(0, 0, 0), v3(1, 1, 1)), terrain.Fill(terrain.Shape{}, 5)),
		"Ground.Heightmap cannot be loaded": {Ground: terrain.Ground{Heightmap: asset.Named[asset.Texture]("assets/none.png")}},
		"Models[0] cannot be loaded":        {Models: []terrain.Model{{Asset: asset.Named[asset.Model]("assets/bad.vox")}}},
		"must be a MagicaVoxel":             {Models: []terrain.Model{{Asset: asset.Named[asset.Model]("builtin/cube")}}},
	} {
		s.refused = nil
		set(s, s.owner, land)
		if s.step(2); len(s.refused) != 1 || !strings.Contains(s.refused[0].Reason, want) || s.Hash() != whole {
			t.Errorf("got %+v, want one refusal with %q and the same volume", s.refused, want)
		}
	}
	if log := s.log.String(); !strings.Contains(log, "bad.vox") || !strings.Contains(log, "cut short") {
		t.Errorf("the log does not say what is wrong with the file:\n%s", log)
	}
	set(s, s.owner, plain())
	set(s, s.app.World().MustCreateEntity(), deep())
	if s.step(1); !strings.Contains(s.log.String(), "a world has one Terrain") || s.Hash() != whole {
		t.Error("a second terrain is not refused, or the same one again undid the carve")
	}
}

func TestChangingOrRemovingTheTerrainTakesTheGroundFromUnderBodies(t *testing.T) {
	s := newStage(t, boulder(4))
	box := s.body(v3(9, 4.5, 0), physics.Box(v3(1, 1, 1)), physics.Body{})
	s.app.World().DestroyEntity(s.Entity()) // a game's mistake, which is mended
	s.step(60)
	s.do(stalk(4))
	edit[terrain.Terrain](s, s.owner).Ground.Height = 2
	s.step(90)
	if s.wantNear("the box on the new ground", s.position(box).Y, 2.5, 0.05); s.Ledger().Carved != 0 {
		t.Errorf("the ledger has %+v", s.Ledger())
	}
	s.app.World().DestroyEntity(s.owner)
	s.send(stalk(4))
	s.step(60)
	if s.Exists() || s.position(box).Y > 0 || !s.changed[len(s.changed)-1].Whole || len(store[terrain.Piece](s).Entities()) != 0 || !strings.Contains(s.log.String(), "there is no Terrain") {
		t.Errorf("without terrain the box is at %v, and the log has %q", s.position(box), s.log.String())
	}
	if _, found := s.Raycast(v3(0, 9, 0), v3(0, -1, 0), 99); found || s.Solid(v3(0, 1, 0)) || !s.Visible(v3(0, 9, 0), v3(0, -9, 0)) {
		t.Error("queries find something")
	}
}

func TestQueriesWithNaNOrFarOffFindNothing(t *testing.T) {
	s := newStage(t, plain())
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(-1)), 1e30} {
		at := v3(0, bad, 0)
		_, hit := s.Raycast(at, v3(0, -1, 0), 10)
		_, aimed := s.Raycast(v3(0, 9, 0), at, 10)
		_, floor := s.Floor(at)
		if hit || aimed || floor || s.Solid(at) || s.Visible(at, v3(0, 9, 0)) || s.Spans(-1, 1<<40, nil) != nil {
			t.Errorf("%v finds something", bad)
		}
	}
	hit, _ := s.Raycast(v3(0, 5000, 0), v3(0, -1, 0), float32(math.Inf(1)))
	s.wantNear("an endless ray's hit", hit.Point.Y, 4, 0.01)
}

func TestPickingPassesThroughTheCutaway(t *testing.T) {
	s := newStage(t, bridge())
	view := terrain.View{Cutaway: v3(0, 5, 0), CutawayRadius: 2}
	through, _ := view.Raycast(*s.Volume, v3(1, 20, 0), v3(0, -2, 0), 50)
	beside, _ := view.Raycast(*s.Volume, v3(3, 20, 0), v3(0, -2, 0), 50)
	s.wantNear("the distance through the cut", through.Distance, 16, 0.01)
	s.wantNear("the distance beside it", beside.Distance, 9, 0.01)
}

func TestTheDebugViewMarksEachOverhang(t *testing.T) {
	s := newStage(t, bridge())
	resource[terrain.Debug](s).Support = true
	s.must(s.app.Draw())
	lines := s.app.Debug().Lines
	for _, line := range lines {
		if x := fmath.Abs(line.From.X); x < 0.5 && line.Color.R < line.Color.G || x > 6.5 && line.Color.R > line.Color.G {
			t.Errorf("at %v the bridge is marked %v", line.From, line.Color)
		}
	}
	if len(lines) != 28*6 {
		t.Errorf("there are %d marks, want one for each column of the deck", len(lines))
	}
}
