package main

import (
	"image"
	"image/color"

	"rengine/engine/fmath"
)

// iconSize is in pixels. Icons are drawn on a grid of 24 by 24, from the top left.
const iconSize = 96

// icon is a white drawing on nothing, for the interface to tint.
type icon struct {
	name  string
	marks []mark
}

// mark is a line through points, or with no width the shape inside them.
type mark struct {
	points []fmath.Vec2
	width  float32
}

// line takes the X and Y of each point in turn.
func line(width float32, numbers ...float32) mark {
	m := mark{width: width}
	for i := 0; i < len(numbers); i += 2 {
		m.points = append(m.points, fmath.V2(numbers[i], numbers[i+1]))
	}
	return m
}

func shape(numbers ...float32) mark { return line(0, numbers...) }

func dot(x, y, width float32) mark { return line(width, x, y) }

func brick(x, y, width, height float32) mark {
	return shape(x, y, x+width, y, x+width, y+height, x, y+height)
}

// spiral runs clockwise between two angles, in turns from three o'clock, and two radii.
func spiral(width, x, y, from, to, radius, endRadius float32) mark {
	const steps = 32
	m := mark{width: width}
	for step := range steps + 1 {
		share := float32(step) / steps
		m.points = append(m.points, fmath.V2(fmath.Lerp(radius, endRadius, share), 0).Rotate(fmath.Tau*fmath.Lerp(from, to, share)).Add(fmath.V2(x, y)))
	}
	return m
}

func icons() []icon {
	return []icon{
		{"charge", []mark{line(2.4, 2.5, 6, 8, 12, 2.5, 18), line(2.4, 8.5, 6, 14, 12, 8.5, 18), shape(17, 2, 22, 2, 22, 9, 15.5, 7), shape(15.5, 17, 22, 15, 22, 22, 17, 22), dot(20, 12, 2.6)}},
		{"slam", []mark{brick(6, 9, 12, 7), line(2.4, 12, 2.5, 12, 9), line(1.8, 2, 20, 22, 20), line(1.5, 3.6, 16.5, 1.6, 13.5), line(1.5, 20.4, 16.5, 22.4, 13.5)}},
		{"boulder", []mark{shape(11, 5, 17, 2, 22, 6, 22, 12, 16, 16, 10, 12), line(1.6, 7, 11, 2, 16), line(1.6, 9.5, 15.5, 3.5, 21.5), line(1.6, 14, 18, 10.5, 21.5)}},
		{"fault", []mark{shape(2, 4, 11.5, 4, 7.5, 10, 12.5, 14, 10.5, 21, 2, 21), shape(17, 4, 22, 4, 22, 21, 12, 21, 15.8, 13, 12, 9.6)}},
		{"wall", []mark{brick(2, 4, 9.4, 4.6), brick(12.6, 4, 9.4, 4.6), brick(2, 9.8, 4, 4.6), brick(7.2, 9.8, 9.6, 4.6), brick(18, 9.8, 4, 4.6), brick(2, 15.6, 9.4, 4.6), brick(12.6, 15.6, 9.4, 4.6)}},
		{"bridge", []mark{brick(1, 6, 22, 3), spiral(2.6, 12, 19, 0.5, 1, 8, 8), brick(1.6, 8, 3.4, 12.3), brick(19, 8, 3.4, 12.3)}},
		{"pillar", []mark{shape(12, 1, 17, 6.5, 7, 6.5), brick(7, 8.5, 10, 2.4), brick(8.6, 10, 6.8, 11), line(1.8, 3, 21.5, 21, 21.5)}},
		{"freeze", []mark{line(1.8, 12, 2, 12, 22), line(1.8, 3.3, 7, 20.7, 17), line(1.8, 3.3, 17, 20.7, 7), line(1.5, 12, 6, 17.2, 9, 17.2, 15, 12, 18, 6.8, 15, 6.8, 9, 12, 6)}},
		{"tether", []mark{dot(5.5, 18.5, 8), dot(18.5, 5.5, 8), line(1.6, 7, 17, 8.5, 12.5, 13, 14, 11.5, 9.5, 16, 10, 17, 7)}},
		{"heavy", []mark{shape(6.5, 9, 17.5, 9, 21.5, 21.5, 2.5, 21.5), spiral(1.9, 12, 6, 0, 1, 3, 3)}},
		{"light", []mark{line(2, 7, 7, 12, 2.5, 17, 7), line(2, 7, 12, 12, 7.5, 17, 12), dot(12, 16, 4.4), dot(4.5, 15.5, 2.6), dot(19.5, 15.5, 2.6), line(1.6, 4, 21.5, 20, 21.5)}},
		{"well", []mark{dot(12, 12, 6), spiral(1.5, 12, 12, 0, 1, 6, 6), shape(1, 6, 6, 1, 6.4, 6.4), shape(23, 6, 18, 1, 17.6, 6.4), shape(1, 18, 6, 23, 6.4, 17.6), shape(23, 18, 18, 23, 17.6, 17.6)}},
		{"gust", []mark{line(1.9, 2, 9, 12, 9), spiral(1.9, 12, 6, -0.45, 0.25, 3, 3), line(1.9, 2, 13, 19, 13), spiral(1.9, 19, 10, -0.4, 0.25, 3, 3), line(1.9, 4, 17, 14, 17), spiral(1.9, 14, 19.5, -0.25, 0.42, 2.5, 2.5)}},
		{"leap", []mark{spiral(2.2, 11, 14, 0.46, 0.97, 8, 8), shape(14.5, 12, 23.5, 11.5, 19.5, 18.5), line(1.8, 2, 21, 6, 21), line(1.8, 16, 21, 22, 21)}},
		{"wind", []mark{line(1.6, 2, 4, 22, 4), line(1.6, 2, 20, 22, 20), line(2, 3, 8, 7, 12, 3, 16), line(2, 10, 8, 14, 12, 10, 16), line(2, 17, 8, 21, 12, 17, 16)}},
		{"vortex", []mark{spiral(2, 12, 12, 0, 1.15, 1.5, 10.5), spiral(2, 12, 12, 0.5, 1.65, 1.5, 10.5)}},
		{"attack", []mark{shape(22, 2, 21, 7, 10.5, 17, 7, 13.5, 17, 3), line(2, 4.5, 12.5, 11.5, 19.5), line(2.4, 7, 17, 3, 21)}},
		{"mass", []mark{shape(12, 2, 20.5, 6.6, 12, 11.2, 3.5, 6.6), shape(3, 8, 11.3, 12.5, 11.3, 22, 3, 17.4), shape(21, 8, 12.7, 12.5, 12.7, 22, 21, 17.4)}},
	}
}

// outside returns how far a point is from the mark, which is negative within it.
func (m mark) outside(p fmath.Vec2) float32 {
	nearest, inside := p.Distance(m.points[0]), false
	for i, a := range m.points {
		b := m.points[(i+1)%len(m.points)]
		if m.width > 0 && i == len(m.points)-1 {
			break
		}
		along := b.Sub(a)
		nearest = min(nearest, p.Distance(a.Lerp(b, fmath.Clamp(p.Sub(a).Dot(along)/along.LengthSquared(), 0, 1))))
		if (a.Y > p.Y) != (b.Y > p.Y) && (along.Cross(p.Sub(a)) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
	}
	if inside && m.width == 0 {
		return -nearest
	}
	return nearest - float32(m.width/2)
}

func (i icon) png() ([]byte, error) {
	const scale = iconSize / 24
	picture := image.NewNRGBA(image.Rect(0, 0, iconSize, iconSize))
	for y := range iconSize {
		for x := range iconSize {
			p, outside := fmath.V2(float32(x)+0.5, float32(y)+0.5).Scale(1.0/scale), float32(1)
			for _, m := range i.marks {
				outside = min(outside, m.outside(p))
			}
			picture.SetNRGBA(x, y, color.NRGBA{R: 255, G: 255, B: 255, A: level(0.5 - float32(outside*scale))})
		}
	}
	return encodePNG(picture)
}
