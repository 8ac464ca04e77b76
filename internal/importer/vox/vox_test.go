package vox_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/importer/vox"
	"rengine/internal/testenv"
	"rengine/internal/wire"
)

// chunk takes numbers, bytes, and dictionaries as lists of keys and values.
func chunk(id string, values ...any) []byte {
	var content []byte
	for _, value := range values {
		switch value := value.(type) {
		case int:
			content = wire.AppendCount(content, value)
		case []byte:
			content = append(content, value...)
		case []string:
			content = wire.AppendCount(content, len(value)/2)
			for _, text := range value {
				content = wire.AppendText(content, text)
			}
		}
	}
	return append(wire.AppendCount(wire.AppendCount([]byte(id), len(content)), 0), content...)
}

func file(chunks ...[]byte) []byte {
	all := slices.Concat(chunks...)
	return append(wire.AppendCount(wire.AppendCount(append(wire.AppendCount([]byte("VOX "), 150), "MAIN"...), 0), len(all)), all...)
}

var none = []string{}

// axes has colour 1 at the origin, and 2, 3 and 4 along X, Y and Z.
var axes = slices.Concat(chunk("SIZE", 2, 2, 2), chunk("XYZI", 4, []byte{0, 0, 0, 1, 1, 0, 0, 2, 0, 1, 0, 3, 0, 0, 1, 4}))

func transform(id, child, layer int, frame ...string) []byte {
	return chunk("nTRN", id, none, child, -1, layer, 1, frame)
}

func shape(id, model int) []byte { return chunk("nSHP", id, none, 1, model, none) }

func load(t *testing.T, data []byte) *asset.Model {
	t.Helper()
	model, err := vox.Import(nil, "test.vox", data)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func wantCells(t *testing.T, model *asset.Model, want ...[4]uint16) {
	t.Helper()
	for _, w := range want {
		if !slices.Contains(model.Voxels.Cells, asset.Voxel{X: w[0], Y: w[1], Z: w[2], Color: w[3]}) || len(model.Voxels.Cells) != len(want) {
			t.Fatalf("got %v, want %v", model.Voxels.Cells, want)
		}
	}
}

func TestZIsUpAndYIsAway(t *testing.T) {
	model := load(t, file(axes))
	wantCells(t, model, [4]uint16{0, 0, 1, 1}, [4]uint16{1, 0, 1, 2}, [4]uint16{0, 0, 0, 3}, [4]uint16{0, 1, 1, 4})
	for index, want := range map[int]uint32{1: 0xffffff, 2: 0xffffcc, 37: 0xccffff, 215: 0x000033, 216: 0xee0000, 255: 0x111111} {
		if got := model.Voxels.Palette[index]; got != fmath.Hex(want) {
			t.Errorf("default colour %d is %v, want %06x", index, got, want)
		}
	}
}

func TestTheSceneGraphTurnsMovesAndHides(t *testing.T) {
	const quarterTurn = "17" // X becomes Y, and Y becomes -X
	model := load(t, file(axes,
		transform(0, 1, -1, "_r", quarterTurn), chunk("nGRP", 1, none, 3, 2, 4, 5),
		transform(2, 3, 0), shape(3, 0), transform(4, 3, 0, "_t", "10 0 3"), transform(5, 3, 7, "_t", "0 50 0"),
		chunk("LAYR", 7, []string{"_hidden", "1"}, -1)))
	wantCells(t, model,
		[4]uint16{1, 0, 11, 1}, [4]uint16{1, 0, 10, 2}, [4]uint16{0, 0, 11, 3}, [4]uint16{1, 1, 11, 4},
		[4]uint16{1, 3, 1, 1}, [4]uint16{1, 3, 0, 2}, [4]uint16{0, 3, 1, 3}, [4]uint16{1, 4, 1, 4})
}

// The meshes are closed and face outwards if they enclose the volume of the voxels.
func TestPublicFilesImportAsClosedMeshes(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "vox"), "*.vox"))
	if len(paths) == 0 {
		t.Fatal("there are no files")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		model, volume := load(t, data), 0.0
		for _, mesh := range model.Meshes {
			for corners := range slices.Chunk(mesh.Indices, 3) {
				at := func(i int) fmath.Vec3 { // in half voxels, which are whole
					p := mesh.Positions[corners[i]].Scale(20)
					return fmath.V3(fmath.Round(p.X), fmath.Round(p.Y), fmath.Round(p.Z))
				}
				volume += float64(at(0).Dot(at(1).Sub(at(0)).Cross(at(2).Sub(at(0)))))
			}
		}
		if count := float64(len(model.Voxels.Cells)); volume/48 != count || model.Bounds.Min.Y != 0 {
			t.Errorf("%s: %v voxels, in meshes of %v with the bounds %v", filepath.Base(path), count, volume/48, model.Bounds)
		}
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	bomb := [][]byte{axes, shape(40, 0)}
	for id := range 40 {
		bomb = append(bomb, chunk("nGRP", id, none, 2, id+1, id+1))
	}
	for want, data := range map[string][]byte{
		"not a MagicaVoxel file":         []byte("PNG?"),
		"cut short":                      file(axes)[:40],
		"Git LFS":                        []byte("version https://git-lfs.example"),
		"shows no voxels":                file(),
		"the most is 256 a side":         file(chunk("SIZE", 1<<30, 1, 1)),
		`"XYZI" at byte 44: the data en`: file(chunk("SIZE", 1, 1, 1), chunk("XYZI", 1<<30)),
		"no SIZE chunk":                  file(chunk("XYZI", 0)),
		"at 0, 9, 0 is outside":          file(chunk("SIZE", 1, 1, 1), chunk("XYZI", 1, []byte{0, 9, 0, 1})),
		"the scene loops":                file(axes, transform(0, 0, 0)),
		"1048576 in all":                 file(bomb...),
		"names node 8":                   file(axes, transform(0, 8, 0)),
		"shows model 5":                  file(axes, shape(0, 5)),
		`"0" is not a rotation`:          file(axes, transform(0, 1, 0, "_r", "0")),
		`"a b" is not a position`:        file(axes, transform(0, 1, 0, "_t", "a b")),
		"wider than the limit":           file(axes, chunk("nGRP", 0, none, 2, 1, 2), shape(1, 0), transform(2, 1, 0, "_t", "2000000000 0 0")),
	} {
		if _, err := vox.Import(nil, "bad.vox", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(file(axes, transform(0, 1, 0, "_r", "17", "_t", "1 2 3"), chunk("nGRP", 1, none, 1, 2), shape(2, 0), chunk("MATL", 2, []string{"_type", "_glass"})))
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := vox.Import(nil, "fuzz.vox", data)
		if err != nil {
			return
		}
		for _, c := range model.Voxels.Cells {
			if size := model.Voxels.Size; int32(c.X) >= size[0] || int32(c.Y) >= size[1] || int32(c.Z) >= size[2] {
				t.Fatalf("%v is outside %v", c, size)
			}
		}
	})
}
