package intake

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"

	"rengine/engine/asset"
)

// The limits of an image.
const (
	maxSide   = 16384
	maxPixels = 8192 * 8192
)

type imageFormat struct {
	name, magic string
	// pixelsPerByte is the most that the format can pack. A header that claims more
	// belongs to a file cut short, which is refused before anything is allocated.
	pixelsPerByte int
	config        func(io.Reader) (image.Config, error)
	decode        func(io.Reader) (image.Image, error)
}

var imageFormats = []imageFormat{
	{"PNG", "\x89PNG", 1032 * 8, png.DecodeConfig, png.Decode},
	{"JPEG", "\xff\xd8", 8 * 32 * 32, jpeg.DecodeConfig, jpeg.Decode},
	{"WebP", "RIFF", maxPixels, webp.DecodeConfig, decodeWebP},
}

// Image decodes a PNG, JPEG or WebP file, which it tells apart by content.
func Image(data []byte) (*asset.Texture, error) {
	e, err := inspect(data)
	if err != nil {
		return nil, err
	}
	return e.texture()
}

// encoded is an image whose header is within the limits.
type encoded struct {
	format imageFormat
	data   []byte
	size   int    // once decoded, in bytes
	part   string // of the model, for messages
}

func inspect(data []byte) (*encoded, error) {
	for _, format := range imageFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return format.inspect(data)
		}
	}
	if len(data) == 0 {
		return nil, errors.New("the image is empty")
	}
	if err := CheckPointer(data); err != nil {
		return nil, err
	}
	return nil, errors.New("this is not a PNG, JPEG or WebP image")
}

func (f imageFormat) inspect(data []byte) (*encoded, error) {
	config, err := f.config(bytes.NewReader(data))
	if err != nil {
		return nil, f.explain(err)
	}
	width, height := config.Width, config.Height
	if width < 1 || height < 1 || width > maxSide || height > maxSide || width*height > maxPixels {
		return nil, fmt.Errorf("the image is %d by %d; the limits are %d a side and 8192 by 8192 pixels in all", width, height, maxSide)
	}
	if width*height > len(data)*f.pixelsPerByte {
		return nil, f.explain(io.ErrUnexpectedEOF)
	}
	return &encoded{format: f, data: data, size: width * height * 4}, nil
}

func (e *encoded) texture() (*asset.Texture, error) {
	decoded, err := e.format.decode(bytes.NewReader(e.data))
	if err != nil {
		return nil, e.format.explain(err)
	}
	return &asset.Texture{Width: decoded.Bounds().Dx(), Height: decoded.Bounds().Dy(), Pixels: pixels(decoded), Fine: fineReds(decoded)}, nil
}

// fineReds returns the low byte of each pixel's red in an image of 16 bits, and otherwise nil.
func fineReds(decoded image.Image) []byte {
	var samples []byte
	stride := 8
	switch decoded := decoded.(type) {
	case *image.Gray16:
		samples, stride = decoded.Pix, 2
	case *image.RGBA64:
		samples = decoded.Pix
	case *image.NRGBA64:
		samples = decoded.Pix
	default:
		return nil
	}
	fine := make([]byte, len(samples)/stride)
	for i := range fine {
		fine[i] = samples[i*stride+1]
	}
	return fine
}

func (f imageFormat) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s image is cut short", f.name)
	}
	return fmt.Errorf("the %s image cannot be read: %w", f.name, err)
}

// pixels keeps the colour of transparent pixels, which filtering blends into their neighbours.
func pixels(decoded image.Image) []byte {
	bounds := decoded.Bounds()
	size := bounds.Dx() * bounds.Dy() * 4
	switch decoded := decoded.(type) {
	case *image.NRGBA:
		return decoded.Pix[:size]
	case *image.RGBA: // the decoders give this type only for an opaque image
		return decoded.Pix[:size]
	case *image.YCbCr, *image.Gray, *image.CMYK:
		out := image.NewRGBA(bounds)
		draw.Draw(out, bounds, decoded, bounds.Min, draw.Src)
		return out.Pix
	}
	out := make([]byte, 0, size)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := straight(decoded.At(x, y))
			out = append(out, c.R, c.G, c.B, c.A)
		}
	}
	return out
}

func straight(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case color.NRGBA:
		return c
	case color.NRGBA64:
		return color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
	}
	r, g, b, a := c.RGBA()
	return color.NRGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}
