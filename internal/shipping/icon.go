// Package shipping makes what goes with a release: its icon, licence notices, size report and archive.
// It builds nothing.
package shipping

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"

	"rengine/internal/project"
)

const (
	smallestIcon = 16
	largestIcon  = 4096
)

// Icon returns the project's icon, or the engine's if it names none.
func Icon(p *project.Project) (image.Image, error) {
	if p.Release.Icon == "" {
		return gem(), nil
	}
	fail := func(format string, args ...any) (image.Image, error) {
		return nil, fmt.Errorf("%s: the icon %s %s", project.ConfigFile, p.Release.Icon, fmt.Sprintf(format, args...))
	}
	data, err := os.ReadFile(p.Path(p.Release.Icon))
	if err != nil {
		return fail("cannot be read: %v", err)
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return fail("must be a PNG picture: %v", err)
	}
	if size.Width != size.Height || size.Width < smallestIcon || size.Width > largestIcon {
		return fail("is %d by %d pixels; it must be square, from %d to %d, and 256 suits", size.Width, size.Height, smallestIcon, largestIcon)
	}
	icon, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return fail("is damaged: %v", err)
	}
	return icon, nil
}

// gem draws a diamond of four facets.
func gem() image.Image {
	const side = 256
	facets := [2][2]color.NRGBA{{{0x8f, 0xe3, 0xff, 0}, {0x3f, 0xb4, 0xf5, 0}}, {{0x2f, 0x7f, 0xe6, 0}, {0x1d, 0x4f, 0xb0, 0}}}
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			pixel := facets[y*2/side][x*2/side]
			inside := side/2 - 4 - math.Abs(float64(2*x+1-side))*0.625 - math.Abs(float64(2*y+1-side))*0.5
			pixel.A = uint8(min(max(inside, 0), 1) * 255)
			picture.SetNRGBA(x, y, pixel)
		}
	}
	return picture
}
