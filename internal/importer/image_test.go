package importer_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"rengine/internal/importer/intake"
)

func encodeJPEG(level uint8) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, 3, 1))
	copy(picture.Pix, bytes.Repeat([]byte{level, level, level, 255}, 3))
	var out bytes.Buffer
	_ = jpeg.Encode(&out, picture, &jpeg.Options{Quality: 100})
	return out.Bytes()
}

func TestImagesKeepTheColourOfClearPixels(t *testing.T) {
	one, clear := image.Rect(0, 0, 1, 1), color.NRGBA{200, 100, 50, 0}
	for name, test := range map[string]struct{ file, want []byte }{
		"8 bits":  {encodePNG(&image.NRGBA{Pix: []byte{200, 100, 50, 0}, Stride: 4, Rect: one}), []byte{200, 100, 50, 0}},
		"16 bits": {encodePNG(&image.NRGBA64{Pix: []byte{200, 1, 100, 1, 50, 1, 0, 0}, Stride: 8, Rect: one}), []byte{200, 100, 50, 0}},
		"palette": {encodePNG(image.NewPaletted(one, color.Palette{clear})), []byte{200, 100, 50, 0}},
		"grey":    {encodePNG(&image.Gray{Pix: []byte{9}, Stride: 1, Rect: one}), []byte{9, 9, 9, 255}},
		"JPEG":    {encodeJPEG(128), bytes.Repeat([]byte{128, 128, 128, 255}, 3)},
	} {
		if got, err := intake.Image(test.file); err != nil || !bytes.Equal(got.Pixels, test.want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

// libwebp made these: a black, a white and a brown square of 16 pixels, and 3 by 3 of half clear brown.
var (
	lossyWebP    = unbase64("UklGRk4AAABXRUJQVlA4IEIAAABwAwCdASowABAAPjEWiUMiISEVVAAgAwSxgDsAfgB+AAFGFpgA/v9gSX/6z1I7H//1lV8lR+5L//92Ttlcj/dwAAA=")
	losslessWebP = unbase64("UklGRjoAAABXRUJQVlA4TC4AAAAvL8ADABcgEEiS3R9hDYFAkr/ZVAsEkpz2Z3v+A38VCAkIJ500Vo7ofwCoVj0D")
	clearWebP    = unbase64("UklGRmIAAABXRUJQVlA4WAoAAAAQAAAAAgAAAgAAQUxQSAoAAAABB1DAiAhERP8DVlA4IDIAAADQAQCdASoDAAMAAMASJaACdLoB+AADsAD+" +
		"2ib/7vN+09e09f1M//jKnyA/4yp/xcwAAA==")
)

func unbase64(text string) []byte {
	data, _ := base64.StdEncoding.DecodeString(text)
	return data
}

func TestWebPKeepsItsColours(t *testing.T) {
	squares := map[image.Point][4]int{{8, 8}: {0, 0, 0, 255}, {24, 8}: {255, 255, 255, 255}, {40, 8}: {200, 100, 50, 255}}
	for name, test := range map[string]struct {
		file []byte
		want map[image.Point][4]int
	}{
		"lossy": {lossyWebP, squares}, "lossless": {losslessWebP, squares},
		"lossy with alpha": {clearWebP, map[image.Point][4]int{{2, 2}: {200, 100, 50, 128}}},
	} {
		texture, err := intake.Image(test.file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for at, want := range test.want {
			got := texture.Pixels[4*(at.Y*texture.Width+at.X):][:4]
			if !slices.EqualFunc(got, want[:], func(g byte, w int) bool { return max(int(g)-w, w-int(g)) <= 2 }) {
				t.Errorf("%s: the pixel at %v is %v, want %v", name, at, got, want)
			}
		}
	}
}

func claiming(width, height uint32) []byte {
	file := slices.Clone(smallPNG)
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

func TestBadImagesAreRefusedBeforeTheyAreAllocated(t *testing.T) {
	photo := encodeJPEG(1)
	for want, file := range map[string][]byte{
		"the image is empty":       nil,
		"not a PNG, JPEG or WebP":  []byte("GIF89a"),
		"is 60000 by 60000":        claiming(60000, 60000),
		"is 16384 by 16384":        claiming(16384, 16384),
		"PNG image is cut short":   claiming(8192, 8192),
		"JPEG image is cut short":  photo[:len(photo)/2],
		"PNG image cannot be read": claiming(3, 3),
		"the WebP image":           lossyWebP[:40],
	} {
		var err error
		if allocated := allocatedBy(func() { _, err = intake.Image(file) }); err == nil || !strings.Contains(err.Error(), want) || allocated > 1<<20 {
			t.Errorf("got %v after %d bytes, want %q", err, allocated, want)
		}
	}
}

func FuzzImage(f *testing.F) {
	f.Add(smallPNG)
	f.Add(encodeJPEG(7))
	f.Add(losslessWebP)
	f.Add(clearWebP)
	f.Fuzz(func(t *testing.T, file []byte) {
		if got, err := intake.Image(file); err == nil && len(got.Pixels) != got.Width*got.Height*4 {
			t.Errorf("%d by %d has %d bytes", got.Width, got.Height, len(got.Pixels))
		}
	})
}
