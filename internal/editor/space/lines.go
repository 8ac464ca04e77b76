package space

import (
	"math"

	"rengine/engine"
	"rengine/engine/fmath"
)

// MaxLines is the most lines in a frame. Those past it are not drawn.
const MaxLines = 100_000

// Lines collects one frame's lines. It is an editor.Lines.
type Lines []engine.DebugLine

// Line adds one.
func (l *Lines) Line(from, to fmath.Vec3, color fmath.Color) {
	if len(*l) < MaxLines {
		*l = append(*l, engine.DebugLine{From: from, To: to, Color: color})
	}
}

// Arc sweeps a spoke about an axis, by an angle in radians.
func (l *Lines) Arc(center, axis, spoke fmath.Vec3, angle float32, color fmath.Color) {
	const steps = 32
	turn := fmath.QuatAxisAngle(axis, angle/steps)
	for range steps {
		next := turn.Rotate(spoke)
		l.Line(center.Add(spoke), center.Add(next), color)
		spoke = next
	}
}

// Circle adds a circle.
func (l *Lines) Circle(center, normal fmath.Vec3, radius float32, color fmath.Color) {
	normal = normal.Normalize()
	l.Arc(center, normal, fmath.QuatBetween(fmath.Up(), normal).Rotate(fmath.V3(radius, 0, 0)), 2*math.Pi, color)
}

// Sphere adds three circles.
func (l *Lines) Sphere(center fmath.Vec3, radius float32, color fmath.Color) {
	for _, axis := range Axes {
		l.Circle(center, axis, radius, color)
	}
}

// Box adds twelve edges.
func (l *Lines) Box(center, size fmath.Vec3, rotation fmath.Quat, color fmath.Color) {
	corner := func(i int) fmath.Vec3 {
		return center.Add(rotation.Rotate(size.Mul(fmath.V3(float32(i&1)-0.5, float32(i>>1&1)-0.5, float32(i>>2)-0.5))))
	}
	for i := range 8 {
		for bit := 1; bit < 8; bit *= 2 {
			if i&bit == 0 {
				l.Line(corner(i), corner(i|bit), color)
			}
		}
	}
}

// Grid adds the ground's grid about the camera's pivot. It is coarser from afar, and fades at its edge.
func (l *Lines) Grid(camera Camera) {
	const cells, piece = 30, 5
	step := float32(math.Pow(10, math.Floor(math.Log10(float64(max(camera.Distance, fmath.Abs(camera.Eye().Y)/4))/4))))
	middle := [2]int{fmath.ToInt(camera.Pivot.X/step/piece) * piece, fmath.ToInt(camera.Pivot.Z/step/piece) * piece}
	for direction, axis := range [2]int{0, 2} {
		along, across := Axes[axis].Scale(step), Axes[2-axis].Scale(step)
		for row := -cells; row <= cells; row++ {
			number, color := middle[1-direction]+row, fmath.Hex(0x20242c).WithAlpha(0.22)
			if number == 0 {
				color = AxisColors[axis].WithAlpha(0.8)
			} else if number%10 == 0 {
				color.A = 0.45
			}
			for start := -cells; start < cells; start += piece {
				if fade := 1 - fmath.Smoothstep(cells/3, cells, fmath.V2(float32(row), float32(start)+piece/2.0).Length()); fade > 0.05 {
					from := across.Scale(float32(number)).Add(along.Scale(float32(middle[direction] + start)))
					l.Line(from, from.Add(along.Scale(piece)), color.WithAlpha(color.A*fade))
				}
			}
		}
	}
}
