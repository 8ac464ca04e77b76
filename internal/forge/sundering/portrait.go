package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"rengine/engine/fmath"
	"rengine/internal/forge/lowpoly"
)

// portraitSize is in pixels. Each is the mean of four samples.
const portraitSize = 224

// sample is the nearest thing that has been drawn at a point.
type sample struct {
	color fmath.Vec3
	depth float32
	drawn bool
}

// portrait draws a hero from the front and one side, on nothing.
func portrait(m *lowpoly.Model) ([]byte, error) {
	const size, metres = 2 * portraitSize, 3.3
	samples, view := make([]sample, size*size), turned(20, 0, 0).Mul(turned(0, 158, 0)).Mul(at(-0.12, -1.32, 0.1))
	for triangle := range m.Triangles() {
		var corners [3]fmath.Vec3
		for i, corner := range triangle.Corners {
			corners[i] = view.Point(corner)
		}
		normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
		sun := max(normal.Dot(v3(-0.4, 0.65, 0.65)), 0)
		light := v3(0.26, 0.28, 0.36).Add(v3(0.95, 0.88, 0.75).Scale(sun)).Mul(triangle.Color.Linear().XYZ()).Add(triangle.Glow.Linear().XYZ())
		shade := fmath.ColorFromLinear(light.Min(v3(1, 1, 1)).Vec4(1))
		for i, corner := range corners {
			corners[i] = corner.Mul(v3(size/metres, -size/metres, 1)).Add(v3(size/2, size/2, 0))
		}
		fill(samples, size, corners, v3(shade.R, shade.G, shade.B))
	}
	picture := image.NewNRGBA(image.Rect(0, 0, portraitSize, portraitSize))
	for y := range portraitSize {
		for x := range portraitSize {
			first := 2 * (y*size + x)
			picture.SetNRGBA(x, y, mean(samples[first], samples[first+1], samples[first+size], samples[first+size+1]))
		}
	}
	return encodePNG(picture)
}

// fill draws a triangle that faces the viewer. X and Y are in samples, and a greater Z is nearer.
func fill(samples []sample, size int, corners [3]fmath.Vec3, shade fmath.Vec3) {
	a, b, c := fmath.V2(corners[0].X, corners[0].Y), fmath.V2(corners[1].X, corners[1].Y), fmath.V2(corners[2].X, corners[2].Y)
	area, low, high := b.Sub(a).Cross(c.Sub(a)), a.Min(b).Min(c), a.Max(b).Max(c)
	for y := max(fmath.ToInt(low.Y), 0); area < 0 && y <= min(fmath.ToInt(high.Y), size-1); y++ {
		for x := max(fmath.ToInt(low.X), 0); x <= min(fmath.ToInt(high.X), size-1); x++ {
			p := fmath.V2(float32(x)+0.5, float32(y)+0.5)
			weights := v3(c.Sub(b).Cross(p.Sub(b)), a.Sub(c).Cross(p.Sub(c)), b.Sub(a).Cross(p.Sub(a))).Scale(1 / area)
			depth, s := weights.Dot(v3(corners[0].Z, corners[1].Z, corners[2].Z)), &samples[y*size+x]
			if min(weights.X, weights.Y, weights.Z) >= 0 && (!s.drawn || depth > s.depth) {
				*s = sample{shade, depth, true}
			}
		}
	}
}

func mean(samples ...sample) color.NRGBA {
	var sum fmath.Vec3
	var drawn float32
	for _, s := range samples {
		if s.drawn {
			sum, drawn = sum.Add(s.color), drawn+1
		}
	}
	sum = sum.Scale(1 / max(drawn, 1))
	return color.NRGBA{R: level(sum.X), G: level(sum.Y), B: level(sum.Z), A: level(drawn / float32(len(samples)))}
}

func level(share float32) uint8 {
	return uint8(fmath.ToInt(fmath.Round(255 * fmath.Clamp(share, 0, 1))))
}

func encodePNG(picture image.Image) ([]byte, error) {
	var data bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, picture)
	return data.Bytes(), err
}
