package importer_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/geometry"
)

const (
	roofOBJ = `# a roof
mtllib my materials.mtl
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
v 0 0 -1 1 0 0
vt 0 0
vt 1 0
vt 1 1
vn 0 0 2
o front
usemtl tilé
f 1/1/1 2/2/1 \
  3/3/1 4/3/1 # a quad
o side
usemtl glass
f -5 -2 -1
l 1 2 3
`
	roofMTL = `newmtl tilé
Kd 0 0 0
Ns 30
map_Kd -s 2 3 1 -clamp on C:\art\roof tiles.png
map_Bump -bm 0.5 roof_normal.png
newmtl glass
Kd 0.5 0.25 1
d 0.5
Pm 1
Pr 0.25
Ns 10
Ke 4 0 0
`
)

func besideRoof(mtl string) map[string]string {
	return map[string]string{"my materials.mtl": mtl, "roof tiles.png": string(smallPNG), "roof_normal.png": string(smallPNG)}
}

func TestOBJWithMaterials(t *testing.T) {
	model := mustLoad(t, "m.obj", roofOBJ, besideRoof(roofMTL))
	front, side, tile, glass := model.Meshes[0], model.Meshes[1], model.Materials[0], model.Materials[1]
	u, v := tile.BaseColorMap.Transform()
	for name, pair := range map[string][2]any{
		"nodes":           {[]string{model.Nodes[0].Name, model.Nodes[1].Name}, []string{"front", "side"}},
		"quad":            {corners(&front), "012023"},
		"v from the top":  {front.UVs[0], fmath.V2(0, 1)},
		"normals":         {[]fmath.Vec3{front.Normals[0], side.Normals[0]}, []fmath.Vec3{{Z: 1}, {X: -1}}},
		"vertex colours":  {side.Colors, []fmath.Vec4{fmath.V4(1, 1, 1, 1), fmath.V4(1, 1, 1, 1), fmath.V4(1, 0, 0, 1)}},
		"line":            {[]any{model.Meshes[2].Topology, corners(&model.Meshes[2])}, []any{asset.Lines, "0112"}},
		"black under map": {tile.BaseColor, fmath.RGB(1, 1, 1)},
		"map options":     {[]any{u, v.Dot(fmath.V3(0, 1, 1)), tile.BaseColorMap.Sampler.WrapU}, []any{fmath.V3(2, 0, 0), float32(1), asset.WrapClamp}},
		"normal map":      {[]any{tile.NormalScale, len(model.Textures)}, []any{float32(0.5), 2}},
		"shininess":       {tile.Roughness, float32(0.5)},
		"glass": {
			[]any{glass.BaseColor, glass.AlphaMode, glass.Metallic, glass.Roughness, glass.EmissiveStrength},
			[]any{fmath.RGB(0.5, 0.25, 1).WithAlpha(0.5), asset.AlphaBlend, float32(1), float32(0.25), float32(4)},
		},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestOBJAsPeopleSaveIt(t *testing.T) {
	want := mustLoad(t, "m.obj", roofOBJ, besideRoof(roofMTL))
	for name, save := range map[string]func(string) string{
		"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n") },
		"CR":           func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"UTF-16":       utf16,
		"Windows-1252": func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") },
		"tabs": func(text string) string {
			return strings.ReplaceAll(strings.ReplaceAll(text, " 0", "\t 0"), "\n", "\n\t")
		},
	} {
		if got := mustLoad(t, "m.obj", save(roofOBJ), besideRoof(save(roofMTL))); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave another model", name)
		}
	}
}

func TestSmoothingGroupsShareNormals(t *testing.T) {
	const corner = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns %s\nf 1 2 3\nusemtl other\nf 1 3 4\n"
	for group, want := range map[string]fmath.Vec3{"off": {Z: 1}, "1": fmath.V3(1, 0, 1).Normalize()} {
		if got := mustLoad(t, "m.obj", fmt.Sprintf(corner, group), nil).Meshes[0].Normals[0]; got.Distance(want) > 1e-6 {
			t.Errorf("s %s: got %v, want %v", group, got, want)
		}
	}
}

func TestMirroredTextureGetsOppositeTangents(t *testing.T) {
	const wings = "mtllib my materials.mtl\nusemtl tilé\nv 0 0 0\nv 0 1 0\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 0 1\nvt 1 0\ns 1\nf 1/1 3/3 2/2\nf 1/1 2/2 4/3\n"
	mesh := mustLoad(t, "m.obj", wings, besideRoof(roofMTL)).Meshes[0]
	for i, vertex := range mesh.Indices {
		if want := []fmath.Vec4{{X: 1, W: 1}, {X: -1, W: -1}}[i/3]; mesh.Tangents[vertex] != want {
			t.Errorf("corner %d has the tangent %v, want %v", i, mesh.Tangents[vertex], want)
		}
	}
}

func TestConcaveFacesAreCoveredOnce(t *testing.T) {
	rapid.Check(t, func(t2 *rapid.T) {
		radii := rapid.SliceOfN(rapid.IntRange(1, 9), 4, 24).Draw(t2, "radii")
		text, face, want, step := "", "f", 0.0, 2*math.Pi/float64(len(radii))
		for i, radius := range radii {
			text += fmt.Sprintf("v %f %f 0\n", float64(radius)*math.Cos(float64(i)*step), float64(radius)*math.Sin(float64(i)*step))
			face += fmt.Sprint(" ", i+1)
			want += float64(radius*radii[(i+1)%len(radii)]) * math.Sin(step) / 2
		}
		mesh, area := mustLoad(t, "m.obj", text+face, nil).Meshes[0], 0.0
		for c := range slices.Chunk(mesh.Indices, 3) {
			area += float64(geometry.FaceNormal(mesh.Positions[c[0]], mesh.Positions[c[1]], mesh.Positions[c[2]]).Length()) / 2
		}
		if len(mesh.Indices) != 3*(len(radii)-2) || math.Abs(area-want) > 1e-3*want {
			t2.Fatalf("%d triangles cover %f, want %f", len(mesh.Indices)/3, area, want)
		}
	})
}

func TestBadOBJNamesTheLine(t *testing.T) {
	const three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	for want, text := range map[string]string{
		"no vertices or faces":                   "hello\n",
		"no faces":                               three,
		"not a text file":                        "\x4c\x01\x00\x00.text",
		"m.obj:4: vertex 4 is out of range":      three + "f 1 2 4",
		"m.obj:4: vertex 0 is out of range":      three + "f 0 1 2",
		"m.obj:4: vertex -4 is out of range":     three + "f -4 1 2",
		"m.obj:4: normal 1 is out of range":      three + "f 1//1 2//1 3//1",
		"m.obj:4: the line has 2 vertices":       three + "f 1 2",
		"m.obj:1: the line has 2 numbers":        "v 1 2",
		`m.obj:1: "nan" is not a number`:         "v nan 0 0",
		`"1,5" is not a number; write it with a`: "v 1,5 0 0",
		"m.obj:4: the file has an unresolved":    three + "<<<<<<< HEAD",
		"m.obj:1: ../x.mtl is outside":           "mtllib ../x.mtl",
		`bad.mtl:2: "red" is not a number`:       "mtllib bad.mtl",
	} {
		if _, err := (&files{content: map[string]string{"bad.mtl": "newmtl a\nKd red"}}).load(t, "m.obj", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOBJWithoutItsMaterialsLoadsWithAWarning(t *testing.T) {
	var project files
	if _, err := project.load(t, "m.obj", roofOBJ); err != nil || len(project.warnings) != 1 || !strings.Contains(project.warnings[0], "my materials.mtl") {
		t.Errorf("got %v and the warnings %q", err, project.warnings)
	}
}

func FuzzOBJ(f *testing.F) {
	f.Add(roofOBJ, roofMTL)
	f.Fuzz(func(t *testing.T, text, mtl string) { _, _ = (&files{content: besideRoof(mtl)}).load(t, "m.obj", text) })
}
