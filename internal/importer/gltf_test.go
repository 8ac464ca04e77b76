package importer_test

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"rengine/engine/asset"
	"rengine/engine/fmath"
)

func corners(mesh *asset.Mesh) (text string) {
	for _, index := range mesh.Indices {
		text += map[fmath.Vec3]string{{}: "0", {X: 1}: "1", {X: 1, Y: 1}: "2", {Y: 1}: "3"}[mesh.Positions[index]]
	}
	return text
}

func TestEveryModeBecomesAList(t *testing.T) {
	for mode, want := range map[int]string{0: "0123", 1: "0123", 2: "01122330", 3: "011223", 5: "012132", 6: "120230"} {
		model := mustLoad(t, "m.gltf", square().text(primitive(fmt.Sprintf(`"attributes":{"POSITION":0},"mode":%d.0`, mode))), nil)
		if got := corners(&model.Meshes[0]); got != want {
			t.Errorf("mode %d joins %s, want %s", mode, got, want)
		}
		if unlit := model.Materials[len(model.Materials)-1].Unlit; unlit != (mode < 4) {
			t.Errorf("mode %d: unlit is %v", mode, unlit)
		}
	}
}

func TestMissingNormalsAreFlat(t *testing.T) {
	d := new(document).add(`"type":"VEC3","componentType":5126,"count":4`, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1})
	mesh := mustLoad(t, "m.gltf", d.text(""), nil).Meshes[0]
	if want := []fmath.Vec3{{Z: 1}, {Z: 1}, {Z: 1}, {X: 1}, {X: 1}, {X: 1}}; !slices.Equal(mesh.Normals, want) {
		t.Errorf("got %v", mesh.Normals)
	}
}

func TestQuantisedInterleavedAndSparseAccessors(t *testing.T) {
	d := new(document).
		add(`"type":"VEC3","componentType":5122,"count":3`, []int16{-5, 0, 0, 0}, []int8{0, 0, -128, 0}, []int16{5, 0, 0, 0}, []int8{0, 127, 0, 0}, []int16{0, 7, 0, 0}, []int8{0, 0, 0, 0}).
		add(`"type":"VEC3","componentType":5121,"count":3,"normalized":true`, []uint8{255, 0, 51, 0, 0, 0, 0, 0, 0}).
		add(`"type":"SCALAR","componentType":5121,"count":1`, []uint8{2}, []uint16{65535, 13107})
	d.views[0] = strings.Replace(d.views[0], "}", `,"byteStride":12}`, 1)
	d.accessors = append(d.accessors, `{"bufferView":0,"byteOffset":8,"type":"VEC3","componentType":5120,"count":3,"normalized":true}`,
		`{"type":"VEC2","componentType":5123,"count":3,"normalized":true,
		"sparse":{"count":1,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":2,"byteOffset":1}}}`)
	got := mustLoad(t, "m.gltf", d.text(`"extensionsRequired":["KHR_mesh_quantization"],`+
		primitive(`"attributes":{"POSITION":0,"COLOR_0":1,"NORMAL":3,"TEXCOORD_0":4}`)), nil).Meshes[0]
	if !slices.Equal(got.Positions, []fmath.Vec3{{X: -5}, {X: 5}, {Y: 7}}) ||
		!slices.Equal(got.Normals, []fmath.Vec3{{Z: -1}, {Y: 1}, {Z: 1}}) || // the last had no length
		!slices.Equal(got.UVs, []fmath.Vec2{{}, {}, {X: 1, Y: 0.2}}) || got.Colors[0] != fmath.V4(1, 0, 0.2, 1) || len(got.Tangents) != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyTheDefaultSceneIsPlaced(t *testing.T) {
	model := mustLoad(t, "m.gltf", square().add(`"type":"VEC3","componentType":5126,"count":2`, []float32{0, 0, 1, 0, 0, 2}).text(`
		"scene":1,"scenes":[{"nodes":[1]},{"nodes":[2]}],"nodes":[
		{"name":"child","mesh":0,"matrix":[-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,5,0,1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}},
		{"mesh":0,"translation":[100,0,0]},{"children":[0],"translation":[1,0,0]}]`), nil)
	child := model.Nodes[model.FindNode("child")]
	if want := (fmath.AABB{Min: fmath.V3(-1, 5, 1), Max: fmath.V3(1, 6, 2)}); len(model.Parts) != 2 || model.Bounds != want || child.Scale != fmath.V3(-2, 1, 1) {
		t.Errorf("got %d parts in %v, and the scale %v", len(model.Parts), model.Bounds, child.Scale)
	}
}

func TestVertexColoursStayFromZeroToOne(t *testing.T) {
	d := square().add(`"type":"VEC4","componentType":5126,"count":4`, slices.Repeat([]float32{255, -1, 0.5, 2}, 4))
	mesh := mustLoad(t, "m.gltf", d.text(primitive(`"attributes":{"POSITION":0,"COLOR_0":1},"mode":6`)), nil).Meshes[0]
	if got := mesh.Colors[0]; got != fmath.V4(1, 0, 0.5, 1) {
		t.Errorf("got %v", got)
	}
}

func TestInstancesMorphWithTheirNode(t *testing.T) {
	model := mustLoad(t, "m.gltf", square().add(`"type":"SCALAR","componentType":5126,"count":2`, []float32{0, 1}).text(
		primitive(`"attributes":{"POSITION":0},"mode":6,"targets":[{"POSITION":0}]`)+`,
		"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}],
		"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}}],"samplers":[{"input":1,"output":1}]}]`), nil)
	moving := 0
	for _, part := range model.Parts {
		if slices.ContainsFunc(model.Clips[0].Tracks, func(track asset.Track) bool { return track.Node == part.Node }) {
			moving++
		}
	}
	if moving != 4 {
		t.Errorf("the clip moves %d of 4 instances", moving)
	}
}

var richDocument = square().
	add(`"type":"VEC2","componentType":5126,"count":4`, []float32{0, 1, 1, 1, 1, 0, 0, 0}).
	add(`"type":"VEC4","componentType":5121,"count":4`, slices.Repeat([]uint8{0, 0, 0, 200}, 4)).
	add(`"type":"VEC4","componentType":5126,"count":4`, slices.Repeat([]float32{0.5, 0.1, 0.25, 0}, 4)).
	add(`"type":"VEC4","componentType":5121,"count":4`, slices.Repeat([]uint8{1, 0, 0, 0}, 4)).
	add(`"type":"VEC4","componentType":5126,"count":4`, slices.Repeat([]float32{1, 0.25, 0, 0}, 4)).
	add(`"type":"SCALAR","componentType":5126,"count":2`, []float32{0, 2}).
	add(`"type":"SCALAR","componentType":5121,"normalized":true,"count":6`, []uint8{0, 0, 0, 0, 255, 0}).
	text(`"scenes":[{"nodes":[0,1,2]}],"nodes":[{"mesh":0,"skin":0,"translation":[9,9,9]},
	{"camera":0,"extensions":{"KHR_lights_punctual":{"light":0}}},{"camera":1,"translation":[0,0,4]}],"skins":[{"joints":[1,2]}],
	"meshes":[{"weights":[1],"extras":{"targetNames":["wide"]},"primitives":[{"mode":6,"material":0,"targets":[{"POSITION":0}],
		"attributes":{"POSITION":0,"TEXCOORD_3":1,"JOINTS_0":2,"WEIGHTS_0":3,"JOINTS_1":4,"WEIGHTS_1":5}}]}],
	"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}},{"sampler":0,"target":{"path":"pointer"}}],
		"samplers":[{"input":6,"output":7,"interpolation":"CUBICSPLINE"}]}],
	"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":0.5}},{"type":"orthographic","orthographic":{"xmag":4,"ymag":2,"znear":1,"zfar":9}}],
	"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","intensity":5,"spot":{}}]}},
	"materials":[{"alphaMode":"MASK","doubleSided":true,"emissiveFactor":[1,0,0],
		"extensions":{"KHR_materials_unlit":{},"KHR_materials_emissive_strength":{"emissiveStrength":3}},
		"pbrMetallicRoughness":{"baseColorFactor":[0.25,1,0,0.5],"metallicFactor":0,"baseColorTexture":{"index":0,
			"extensions":{"KHR_texture_transform":{"offset":[1,2],"rotation":3,"texCoord":3}}}}}],
	"textures":[{"source":0,"sampler":0}],"samplers":[{"magFilter":9728,"minFilter":9729,"wrapS":33071,"wrapT":33648}],
	"images":[{"uri":"tex%20%C3%A9.png"}]`)

var besideRich = map[string]string{"tex é.png": string(smallPNG)}

func TestMaterialsSkinsMorphsCamerasAndLights(t *testing.T) {
	model := mustLoad(t, "m.gltf", richDocument, besideRich)
	m, mesh := model.Materials[0], model.Meshes[0]
	for name, pair := range map[string][2]any{
		"base colour": {m.BaseColor.Linear().Distance(fmath.V4(0.25, 1, 0, 0.5)) < 1e-5, true},
		"factors":     {[]float32{m.Metallic, m.Roughness, m.EmissiveStrength, m.AlphaCutoff}, []float32{0, 1, 3, 0.5}},
		"flags":       {[]any{m.AlphaMode, m.DoubleSided, m.Unlit}, []any{asset.AlphaMask, true, true}},
		"map": {m.BaseColorMap, asset.TextureMap{
			Texture: m.BaseColorMap.Texture, Offset: fmath.V2(1, 2), Scale: fmath.V2(1, 1), Rotation: 3,
			Sampler: asset.Sampler{WrapU: asset.WrapClamp, WrapV: asset.WrapMirror, Nearest: true, NoMipmaps: true},
		}},
		"texture":                 {model.Textures[0].Height, 3},
		"third UV set":            {mesh.Tangents[0], fmath.V4(1, 0, 0, 1)},
		"four strongest joints":   {[]any{mesh.Joints[0], mesh.Weights[0]}, []any{[4]uint16{1, 0, 0, 0}, fmath.V4(0.5, 0.25, 0.125, 0.125)}},
		"skinned, morphed bounds": {model.Bounds, fmath.AABB{Min: fmath.V3(0, 0, 2), Max: fmath.V3(2, 2, 2)}},
		"target name":             {mesh.Targets[0].Name, "wide"},
		"clips": {model.Clips, []asset.Clip{{Name: "clip0", Duration: 2, Tracks: []asset.Track{
			{Property: asset.TrackWeights, Interpolation: asset.Cubic, Times: []float32{0, 2}, Values: []float32{0, 0, 0, 0, 1, 0}},
		}}}},
		"cameras": {model.Cameras, []asset.Camera{{Node: 1, FieldOfView: 1, Near: 0.5}, {Node: 2, Orthographic: true, Height: 4, Aspect: 2, Near: 1, Far: 9}}},
		"lights":  {model.Lights, []asset.Light{{Node: 1, Kind: asset.SpotLight, Color: fmath.RGB(1, 1, 1), Intensity: 5, OuterAngle: math.Pi / 4}}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestAPrimitiveWithNoMaterialHasOneWithNoProperties(t *testing.T) {
	empty := mustLoad(t, "m.gltf", square().text(`"materials":[{}],`+primitive(`"attributes":{"POSITION":0},"mode":6,"material":0`)), nil)
	if got := mustLoad(t, "m.gltf", square().text(""), nil); !reflect.DeepEqual(got.Materials, empty.Materials) {
		t.Errorf("got %+v, want %+v", got.Materials, empty.Materials)
	}
}

func TestAnUnlitMaterialShowsOnlyItsBaseColour(t *testing.T) {
	m := mustLoad(t, "m.gltf", square().text(fmt.Sprintf(`"textures":[{"extensions":{"EXT_texture_webp":{"source":0}}}],"images":[{"uri":%q}],
		"materials":[{"extensions":{"KHR_materials_unlit":{}},"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0},
		"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`, dataURI(lossyWebP))), nil).Materials[0]
	if m.Emissive != fmath.RGB(0, 0, 0) || m.EmissiveMap.Texture.ID != 0 || m.BaseColorMap.Texture.ID == 0 {
		t.Errorf("got %+v", m)
	}
}

func TestClipsOfOneNameCanAllBePlayed(t *testing.T) {
	var names []string
	for _, clip := range mustLoad(t, "m.gltf", square().text(`"animations":[{"name":"Take"},{"name":"Take"},{},{"name":"clip1"}]`), nil).Clips {
		names = append(names, clip.Name)
	}
	if want := []string{"Take", "clip1_", "clip2", "clip1"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func utf16(text string) string {
	units := []uint16{0xfeff}
	for _, r := range text {
		units = append(units, uint16(r))
	}
	return string(packed(units))
}

func TestGLTFAsPeopleSaveIt(t *testing.T) {
	d := square()
	clean := d.text("")
	want := mustLoad(t, "m.gltf", clean, nil)
	beside := map[string]string{"sub/a b.bin": string(d.data), "100%.bin": string(d.data), "a%20b.bin": string(d.data)}
	uri := func(uri string) string { return d.text(fmt.Sprintf(`"buffers":[{"byteLength":48,"uri":%q}]`, uri)) }
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(clean, ",\"", ",\r\n\""), utf16(clean), binaryFile(uri("")+"\x00\x00", d.data) + "trailing",
		uri("sub/a%20b.bin"), uri("./sub/a b.bin"), uri("100%.bin"), uri("a%20b.bin"),
	} {
		if got := mustLoad(t, "m.gltf", text, beside); !reflect.DeepEqual(got, want) {
			t.Errorf("%.200q gave another model", text)
		}
	}
}

func badDocuments() map[string]string {
	indexed := func(indices ...uint16) string {
		return square().add(fmt.Sprintf(`"type":"SCALAR","componentType":5123,"count":%d`, len(indices)), indices).
			text(primitive(`"attributes":{"POSITION":0},"indices":1`))
	}
	with, nan := square().text, float32(math.NaN())
	accessor := func(members string) string {
		return with(`"accessors":[{"type":"VEC3","componentType":5126,` + members + `}]`)
	}
	rich := func(old, replacement string) string { return strings.Replace(richDocument, old, replacement, 1) }
	glb := binaryFile(with(""), nil)
	var materials, textures, images []string
	for i := range 5 {
		materials, textures = append(materials, fmt.Sprintf(`{"emissiveTexture":{"index":%d}}`, i)), append(textures, fmt.Sprintf(`{"source":%d}`, i))
		images = append(images, fmt.Sprintf(`{"uri":%q}`, dataURI(append(claiming(8192, 8192), make([]byte, 9000)...))))
	}
	huge := with(fmt.Sprintf(`"materials":[%s],"textures":[%s],"images":[%s]`, strings.Join(materials, ","), strings.Join(textures, ","), strings.Join(images, ",")))
	return map[string]string{
		"images[3]: the model needs more than the limit": huge,
		"the file is empty":                             "",
		"not a glTF file":                               "<html>",
		"git lfs pull":                                  "version https://git-lfs",
		"line 2, column 1: invalid character":           "{\n<<<<<<< HEAD",
		"the JSON is cut short":                         with("")[:100],
		"the .glb is cut short":                         glb[:len(glb)-9],
		"chunk 0 of the .glb runs past":                 glb[:14] + "\xff" + glb[15:],
		"glTF version 1.0":                              `{"nodes":{},"asset":{"version":"1.0"}}`,
		"nested deeper than the limit":                  `{"extras":` + strings.Repeat("[", 1e6),
		"nodes.mesh must be a whole number, not 0.5":    with(`"nodes":[{"mesh":0.5}]`),
		"needs KHR_draco_mesh_compression":              with(`"extensionsRequired":["KHR_materials_unlit","KHR_draco_mesh_compression"]`),
		"element 2 of accessors[1] is 4":                indexed(0, 1, 4),
		"primitives[0]: 4 vertices do not make whole":   indexed(0, 1, 2, 3),
		"nodes[0]: meshes[1] is out of range":           with(`"nodes":[{"mesh":1}]`),
		"scenes[0]: nodes[-1] is out of range":          with(`"scenes":[{"nodes":[-1]}]`),
		"materials[0] is out of range":                  with(primitive(`"attributes":{"POSITION":0},"material":0`)),
		"its own ancestor":                              with(`"nodes":[{},{"children":[2]},{"children":[1,0]}]`),
		"nodes[2] is already a child of nodes[0]":       with(`"nodes":[{"children":[2]},{"children":[2]},{}]`),
		"nodes[0]: scale has 2 numbers":                 with(`"nodes":[{"scale":[1,1]}]`),
		"nodes[1]: its transform is out of the range":   with(`"nodes":[{"scale":[1e30,1,1],"children":[1]},{"scale":[1e30,1,1]}]`),
		"accessors[0]: 5 elements from offset 0 need":   accessor(`"bufferView":0,"count":5`),
		"4 elements from offset -4":                     accessor(`"bufferView":0,"count":4,"byteOffset":-4`),
		"its count is 2000000000":                       accessor(`"count":2e9`),
		"accessors[0]: the model needs more than":       accessor(`"count":6e7`),
		"sparse: index 128 is out of range":             accessor(`"count":4,"sparse":{"count":1,"indices":{"bufferView":0,"byteOffset":14,"componentType":5121},"values":{"bufferView":0}}`),
		"bufferViews[0]: 49 bytes from offset 0":        with(`"bufferViews":[{"buffer":0,"byteLength":49}]`),
		"byteLength is 48, but its data has 3 bytes":    with(`"buffers":[{"byteLength":48,"uri":"data:;base64,AAAA"}]`),
		"buffers[0]: the data: URI is damaged":          with(`"buffers":[{"byteLength":48,"uri":"data:;base64,A!"}]`),
		"buffers[0]: ../x.bin is outside the project":   with(`"buffers":[{"byteLength":48,"uri":"%2e%2e/x.bin"}]`),
		"file:///x.bin is outside the project":          with(`"buffers":[{"byteLength":48,"uri":"file:///x.bin"}]`),
		"element 1 is infinite or not a number":         new(document).add(`"type":"VEC3","componentType":5126,"count":3`, []float32{0, 0, 0, nan, 0, 0, 0, 0, 0}).text(""),
		"JOINTS_0: accessors[2] has 3 elements":         rich(`5121,"count":4`, `5121,"count":3`),
		"uses joint 1, which is out of range":           rich(`"joints":[1,2]`, `"joints":[1]`),
		"samplers[0]: output: accessors[7] has 6":       rich("CUBICSPLINE", "STEP"),
		"baseColorTexture: images[0]: other.png":        rich("tex%20%C3%A9", "other"),
		"images[0]: the PNG image is cut short":         rich("tex%20%C3%A9.png", dataURI(smallPNG[:len(smallPNG)-14])),
		"MiB of memory, the limit for files of 3000039": `{"asset":{"version":"2.0"},"nodes":[` + strings.Repeat("0,", 15e5) + `0]}`,
	}
}

func allocatedBy(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestBadGLTFNamesThePartAndTakesLittleMemory(t *testing.T) {
	for want, text := range badDocuments() {
		var err error
		allocated := allocatedBy(func() { _, err = (&files{content: besideRich}).load(t, "m.gltf", text) })
		if err == nil || !strings.Contains(err.Error(), want) || allocated > 8<<20 {
			t.Errorf("got %v after %d bytes, want %q", err, allocated, want)
		}
	}
}

func TestReuseCannotMultiplyMemory(t *testing.T) {
	repeat := func(item string, count int) string { return strings.Repeat(item+",", count-1) + item }
	big := new(document).add(`"type":"VEC3","componentType":5126,"count":3000`, make([]float32, 9000))
	for _, text := range []string{
		big.text(`"meshes":[{"primitives":[` + repeat(`{"attributes":{"POSITION":0}}`, 5000) + `]}]`),
		square().text(`"scenes":[],"nodes":[` + repeat(`{"mesh":0}`, 5000) + `],"meshes":[{"primitives":[` + repeat(`{"attributes":{"POSITION":0},"mode":0}`, 5000) + `]}]`),
	} {
		var err error
		if allocated := allocatedBy(func() { _, err = new(files).load(t, "m.gltf", text) }); err == nil || !strings.Contains(err.Error(), "limit") || allocated > 256<<20 {
			t.Errorf("got %v after %d MiB", err, allocated>>20)
		}
	}
}

func TestLongChainOfNodes(t *testing.T) {
	const depth = 20_000
	var nodes strings.Builder
	for i := range depth {
		fmt.Fprintf(&nodes, `{"translation":[1,0,0],"children":[%d]},`, i+1)
	}
	if model := mustLoad(t, "m.gltf", square().text(`"nodes":[`+nodes.String()+`{"mesh":0}]`), nil); model.Bounds.Min.X != depth {
		t.Errorf("got %v", model.Bounds)
	}
}

func FuzzGLTF(f *testing.F) {
	f.Add(richDocument)
	f.Add(binaryFile(square().text(`"buffers":[{"byteLength":48}]`), square().data))
	for _, text := range badDocuments() {
		if len(text) < 4000 {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { _, _ = (&files{content: besideRich}).load(t, "m.gltf", text) })
}
