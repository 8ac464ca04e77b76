package geometry

import "rengine/engine/fmath"

// Shape is a built-in mesh. Each is centred on the origin and 1 m across; the capsule is 2 m tall.
type Shape struct {
	Positions []fmath.Vec3
	Normals   []fmath.Vec3
	UVs       []fmath.Vec2
	Indices   []uint32
}

// MissingName is the path of the placeholder.
const MissingName = "builtin/missing"

// Shapes makes each built-in shape, by its path.
var Shapes = map[string]func() Shape{
	"builtin/cube":     Cube,
	"builtin/plane":    plane,
	"builtin/sphere":   func() Shape { return rounded(0) },
	"builtin/capsule":  func() Shape { return rounded(0.5) },
	"builtin/cylinder": cylinder,
	"builtin/cone":     cone,
}

// Cube returns the cube, with the whole texture upright on each side.
func Cube() Shape {
	var s Shape
	x, y, z := fmath.V3(1, 0, 0), fmath.V3(0, 1, 0), fmath.V3(0, 0, 1)
	for _, side := range [][2]fmath.Vec3{{x, y}, {x.Neg(), y}, {z, y}, {z.Neg(), y}, {y, z.Neg()}, {y.Neg(), z}} {
		s.square(side[0].Scale(0.5), side[0], side[1])
	}
	return s
}

func plane() Shape {
	var s Shape
	s.square(fmath.Vec3{}, fmath.V3(0, 1, 0), fmath.V3(0, 0, -1))
	return s
}

func (s *Shape) vertex(position, normal fmath.Vec3, uv fmath.Vec2) {
	s.Positions, s.Normals, s.UVs = append(s.Positions, position), append(s.Normals, normal), append(s.UVs, uv)
}

func (s *Shape) square(centre, normal, up fmath.Vec3) {
	first, right := uint32(len(s.Positions)), up.Cross(normal)
	for _, uv := range []fmath.Vec2{fmath.V2(0, 0), fmath.V2(0, 1), fmath.V2(1, 1), fmath.V2(1, 0)} {
		s.vertex(centre.Add(right.Scale(uv.X-0.5)).Add(up.Scale(0.5-uv.Y)), normal, uv)
	}
	s.Indices = append(s.Indices, first, first+1, first+2, first, first+2, first+3)
}

// ring is a point of an outline that is turned about the Y axis. X is away from the axis.
type ring struct {
	position, normal fmath.Vec2
	v                float32
}

// lathe turns an outline, given from the top down.
func (s *Shape) lathe(outline ...ring) {
	const segments = 32
	for i, r := range outline {
		for segment := range segments + 1 {
			angle := float32(segment%segments) * (2 * fmath.Pi / segments)
			sin, cos := fmath.Sin(angle), fmath.Cos(angle)
			turn := func(p fmath.Vec2) fmath.Vec3 { return fmath.V3(-sin*p.X, p.Y, -cos*p.X) }
			s.vertex(turn(r.position), turn(r.normal), fmath.V2(float32(segment)/segments, r.v))
			if i == 0 || segment == 0 {
				continue
			}
			here := uint32(len(s.Positions) - 1)
			above := here - segments - 1
			if r.position.X > 0 {
				s.Indices = append(s.Indices, above-1, here-1, here)
			}
			if outline[i-1].position.X > 0 {
				s.Indices = append(s.Indices, above-1, here, above)
			}
		}
	}
}

// cap closes the top (side 1) or the bottom (side -1), with the texture laid flat on it.
func (s *Shape) cap(side float32) {
	first, normal := len(s.Positions), fmath.V2(0, side)
	centre, rim := ring{fmath.V2(0, side/2), normal, 0}, ring{fmath.V2(0.5, side/2), normal, 0}
	if side > 0 {
		s.lathe(centre, rim)
	} else {
		s.lathe(rim, centre)
	}
	for i, p := range s.Positions[first:] {
		s.UVs[first+i] = fmath.V2(0.5+p.X, 0.5+float32(side*p.Z))
	}
}

// rounded returns a sphere whose halves are each moved out by stretch.
func rounded(stretch float32) Shape {
	const steps = 8 // from a pole to the equator
	var outline []ring
	for i := range 2*steps + 2 {
		step, shift := i, stretch
		if i > steps {
			step, shift = i-1, -stretch
		}
		if i == steps+1 && stretch == 0 {
			continue
		}
		angle := float32(step) * (fmath.Pi / 2 / steps)
		normal := fmath.V2(fmath.Sin(angle), fmath.Cos(angle))
		if step == 2*steps {
			normal = fmath.V2(0, -1)
		}
		along := float32(angle/2) + stretch - shift
		outline = append(outline, ring{normal.Scale(0.5).Add(fmath.V2(0, shift)), normal, along / (fmath.Pi/2 + stretch + stretch)})
	}
	var s Shape
	s.lathe(outline...)
	return s
}

func cylinder() Shape {
	var s Shape
	s.lathe(ring{fmath.V2(0.5, 0.5), fmath.V2(1, 0), 0}, ring{fmath.V2(0.5, -0.5), fmath.V2(1, 0), 1})
	s.cap(1)
	s.cap(-1)
	return s
}

func cone() Shape {
	var s Shape
	normal := fmath.V2(2, 1).Normalize()
	s.lathe(ring{fmath.V2(0, 0.5), normal, 0}, ring{fmath.V2(0.5, -0.5), normal, 1})
	s.cap(-1)
	return s
}
