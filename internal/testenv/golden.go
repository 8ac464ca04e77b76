package testenv

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

// Golden compares a picture with testdata/NAME.png, which it first rewrites if update is set.
// A share of the pixels may differ by more than a tolerance.
func Golden(t *testing.T, name string, got *image.RGBA, update bool, tolerance int, share float64) {
	t.Helper()
	file := filepath.Join("testdata", name+".png")
	if update {
		WritePNG(t, file, got)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil || decoded.Bounds() != got.Rect {
		t.Fatalf("%s is not a picture of %v: %v", file, got.Rect.Size(), err)
	}
	want := image.NewRGBA(got.Rect)
	draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)
	wrong := Differing(got, want, tolerance)
	if t.Logf("%.2f%% of the pixels differ", 100*wrong); wrong > share {
		actual := filepath.Join(t.ArtifactDir(), name+".png")
		WritePNG(t, actual, got)
		t.Errorf("the picture is not %s; run with -artifacts to keep %s", file, actual)
	}
}

// Differing returns the share of pixels that differ by more than a tolerance, in two pictures of one size.
func Differing(a, b *image.RGBA, tolerance int) float64 {
	count := 0
	for pixel := 0; pixel < len(a.Pix); pixel += 4 {
		for i := pixel; i < pixel+4; i++ {
			if int(max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i])) > tolerance {
				count++
				break
			}
		}
	}
	return float64(4*count) / float64(len(a.Pix))
}

// WritePNG saves a picture.
func WritePNG(t testing.TB, name string, picture image.Image) {
	t.Helper()
	var data bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, picture)
	if err == nil {
		err = os.WriteFile(name, data.Bytes(), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
