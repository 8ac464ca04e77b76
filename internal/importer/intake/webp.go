package intake

import (
	"image"
	"io"

	"golang.org/x/image/webp"
)

// decodeWebP converts a lossy image itself. Its samples have the range of video,
// in which black is 16 and white 235, and package image would take them for a JPEG's.
func decodeWebP(file io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(file)
	switch decoded := decoded.(type) {
	case *image.YCbCr:
		return fromVideo(decoded), err
	case *image.NYCbCrA:
		out := fromVideo(&decoded.YCbCr)
		for y := range out.Rect.Dy() {
			for x := range out.Rect.Dx() {
				out.Pix[out.PixOffset(x, y)+3] = decoded.A[decoded.AOffset(x, y)]
			}
		}
		return out, err
	}
	return decoded, err
}

// fromVideo applies the matrix of BT.601, in thousandths.
func fromVideo(source *image.YCbCr) *image.NRGBA {
	level := func(thousandths int) uint8 { return uint8(min(max((thousandths+500)/1000, 0), 255)) }
	out := image.NewNRGBA(source.Rect)
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			c, pixel := source.YCbCrAt(x, y), out.Pix[out.PixOffset(x, y):]
			luma, blue, red := 1164*(int(c.Y)-16), int(c.Cb)-128, int(c.Cr)-128
			pixel[0], pixel[1], pixel[2], pixel[3] = level(luma+1596*red), level(luma-392*blue-813*red), level(luma+2017*blue), 255
		}
	}
	return out
}
