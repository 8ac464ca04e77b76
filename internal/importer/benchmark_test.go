package importer_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"rengine/engine/asset"
	"rengine/internal/cook"
	"rengine/internal/importer"
	"rengine/internal/pack"
)

// terrain returns a bumpy grid of 131,072 triangles as a .glb and as an OBJ file.
func terrain() (glb, obj []byte) {
	const side = 257
	random := rand.New(rand.NewPCG(1, 2))
	var positions, normals, uvs []float32
	var indices []uint32
	var text, faces bytes.Buffer
	for i := range uint32(side * side) {
		x, z := float32(i%side), float32(i/side)
		y, lean := random.Float32(), random.Float32()
		positions, normals, uvs = append(positions, x, y, z), append(normals, lean, 1, 0), append(uvs, x/side, z/side)
		fmt.Fprintf(&text, "v %f %f %f\nvn %f 1 0\nvt %f %f\n", x, y, z, lean, x/side, z/side)
		if x > 0 && z > 0 {
			indices = append(indices, i, i-side, i-side-1, i, i-side-1, i-1)
			fmt.Fprintf(&faces, "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d %[4]d/%[4]d/%[4]d\n", i+1, i+1-side, i-side, i)
		}
	}
	vertices := fmt.Sprintf(`"componentType":5126,"count":%d`, side*side)
	d := new(document).add(`"type":"VEC3",`+vertices, positions).add(`"type":"VEC3",`+vertices, normals).add(`"type":"VEC2",`+vertices, uvs).
		add(fmt.Sprintf(`"type":"SCALAR","componentType":5125,"count":%d`, len(indices)), indices)
	json := d.text(fmt.Sprintf(`"buffers":[{"byteLength":%d}],`, len(d.data)) + primitive(`"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},"indices":3`))
	return []byte(binaryFile(json, d.data)), append(text.Bytes(), faces.Bytes()...)
}

// grainyPNG is a gradient of 1024 by 1024 pixels with noise, which compresses like a photograph.
func grainyPNG() []byte {
	random, picture := rand.New(rand.NewPCG(3, 4)), image.NewRGBA(image.Rect(0, 0, 1024, 1024))
	for i := range picture.Pix {
		if picture.Pix[i] = uint8(i/4%1024/8 + i/4096/16 + random.IntN(8)); i%4 == 3 {
			picture.Pix[i] = 255
		}
	}
	return encodePNG(picture)
}

// BenchmarkLoad reports how many times faster than its import a file loads from the cook cache and from a pack.
func BenchmarkLoad(b *testing.B) {
	glb, obj := terrain()
	b.Run("glb", func(b *testing.B) { benchmarkLoad[asset.Model](b, "assets/a.glb", glb) })
	b.Run("obj", func(b *testing.B) { benchmarkLoad[asset.Model](b, "assets/a.obj", obj) })
	b.Run("png", func(b *testing.B) { benchmarkLoad[asset.Texture](b, "assets/a.png", grainyPNG()) })
}

func benchmarkLoad[T any](b *testing.B, name string, content []byte) {
	root, longAgo := b.TempDir(), time.Now().Add(-time.Hour)
	file := filepath.Join(root, name)
	if os.Mkdir(filepath.Dir(file), 0o755) != nil || os.WriteFile(file, content, 0o644) != nil || os.Chtimes(file, longAgo, longAgo) != nil {
		b.Fatal("cannot write the file")
	}
	uncached := importer.Cookers()
	for i := range uncached {
		uncached[i].Key = nil
	}
	cached := must(cook.Open(root, nil, importer.Cookers()...))
	packed := must(cached.Pack())
	sources := [3]asset.Source{must(cook.Open(root, nil, uncached...)), cached, must(pack.Open(packed))}
	var spent [3]time.Duration
	for b.Loop() {
		for i, source := range sources {
			start := time.Now()
			must(asset.Wait(asset.NewServer(source, nil), asset.Named[T](name)))
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "import-ms")
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "import/cache")
	b.ReportMetric(float64(spent[0])/float64(spent[2]), "import/pack")
	b.ReportMetric(float64(len(packed))/float64(len(content)), "pack-size/file-size")
}
