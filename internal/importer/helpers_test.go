package importer_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path"
	"strings"
	"testing"

	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/cook"
	"rengine/internal/importer/gltf"
	"rengine/internal/importer/obj"
)

// files is a project in memory.
type files struct {
	content  map[string]string
	warnings []string
}

func (f *files) Beside(from, relative string) (string, error) {
	name := path.Join(path.Dir(from), relative)
	if strings.HasPrefix(name, "..") {
		return "", fmt.Errorf("%s is %w", name, cook.ErrOutside)
	}
	if _, ok := f.content[name]; !ok {
		return "", fmt.Errorf("%s: %w", name, os.ErrNotExist)
	}
	return name, nil
}

func (f *files) ReadFile(name string) ([]byte, error)  { return []byte(f.content[name]), nil }
func (f *files) IsAsset(string) bool                   { return false }
func (f *files) Reference(string) (ecs.AssetID, error) { return 0, nil }
func (f *files) Warn(format string, args ...any) {
	if len(f.warnings) < 20 {
		f.warnings = append(f.warnings, fmt.Sprintf(format, args...))
	}
}

// load imports a model, and has a server check what it promises of any model.
func (f *files) load(t testing.TB, name, text string) (*asset.Model, error) {
	t.Helper()
	read := gltf.Import
	if path.Ext(name) == ".obj" {
		read = obj.Import
	}
	model, err := read(f, name, []byte(text))
	if err != nil {
		return nil, err
	}
	if _, err := asset.Add(asset.NewServer(nil, nil), model); err != nil {
		t.Fatalf("the importer made an inconsistent model: %v", err)
	}
	return model, nil
}

func mustLoad(t testing.TB, name, text string, beside map[string]string) *asset.Model {
	t.Helper()
	model, err := (&files{content: beside}).load(t, name, text)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func packed(values ...any) []byte {
	var data []byte
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value)
	}
	return data
}

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

// document writes a glTF file. By default it places one mesh, whose POSITION is accessor 0.
type document struct {
	data             []byte
	views, accessors []string
}

// square begins a document with four corners that run anticlockwise.
func square() *document {
	return new(document).add(`"type":"VEC3","componentType":5126,"count":4`, []float32{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0})
}

// add appends an accessor, and a buffer view with the same index.
func (d *document) add(accessor string, values ...any) *document {
	data := packed(values...)
	d.accessors = append(d.accessors, fmt.Sprintf(`{"bufferView":%d,%s}`, len(d.views), accessor))
	d.views = append(d.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, len(d.data), len(data)))
	d.data = append(d.data, data...)
	return d
}

// text returns the file, with the given top-level members in place of the defaults.
func (d *document) text(members string) string {
	all := map[string]json.RawMessage{}
	standard := fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":6}]}],
		"accessors":[%s],"bufferViews":[%s],"buffers":[{"byteLength":%d,"uri":%q}]}`,
		strings.Join(d.accessors, ","), strings.Join(d.views, ","), len(d.data), dataURI(d.data))
	for _, text := range []string{standard, "{" + members + "}"} {
		if err := json.Unmarshal([]byte(text), &all); err != nil {
			panic(err)
		}
	}
	text, _ := json.Marshal(all)
	return string(text)
}

func primitive(members string) string { return `"meshes":[{"primitives":[{` + members + `}]}]` }

func binaryFile(text string, data []byte) string {
	return string(packed([]byte("glTF"), uint32(2), uint32(28+len(text)+len(data)),
		uint32(len(text)), []byte("JSON"), []byte(text), uint32(len(data)), []byte("BIN\x00"), data))
}

func encodePNG(picture image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.Bytes()
}

var smallPNG = encodePNG(image.NewGray(image.Rect(0, 0, 2, 3)))
