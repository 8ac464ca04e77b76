package terrain

import (
	"cmp"
	"fmt"

	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// ShapeKind is the form of a Shape.
type ShapeKind uint8

// The kinds of shape.
const (
	SphereShape  ShapeKind = iota // Position, Radius
	BoxShape                      // Position, Size, Rotation
	CapsuleShape                  // Position, End, Radius
)

// Shape is where a Command acts, in the world. It holds the voxels whose centres are inside it.
type Shape struct {
	Kind ShapeKind `rengine:"enum=Sphere|Box|Capsule"`
	// Position is the middle, or one end of a capsule's axis, whose other is End.
	Position, End fmath.Vec3
	Radius        float32 `rengine:"min=0"`
	// Size is a box's whole width, height and depth.
	Size     fmath.Vec3
	Rotation fmath.Quat
	// Roughness is the most that noise moves the surface in or out, in metres, for a natural look. Each Position gives other noise.
	Roughness float32 `rengine:"min=0,max=16"`
}

// Sphere returns a ball.
func Sphere(center fmath.Vec3, radius float32) Shape { return Shape{Position: center, Radius: radius} }

// Box returns a box with this whole width, height and depth.
func Box(center, size fmath.Vec3) Shape { return Shape{Kind: BoxShape, Position: center, Size: size} }

// Capsule returns all that is within a radius of the line between two points.
func Capsule(from, to fmath.Vec3, radius float32) Shape {
	return Shape{Kind: CapsuleShape, Position: from, End: to, Radius: radius}
}

// Rotated returns the shape turned about its Position.
func (s Shape) Rotated(rotation fmath.Quat) Shape {
	switch s.Kind {
	case BoxShape:
		s.Rotation = rotation.Mul(s.Rotation)
	case CapsuleShape:
		s.End = s.Position.Add(rotation.Rotate(s.End.Sub(s.Position)))
	}
	return s
}

// Roughened returns the shape with a Roughness.
func (s Shape) Roughened(roughness float32) Shape {
	s.Roughness = roughness
	return s
}

// Bounds returns the box around it.
func (s Shape) Bounds() fmath.AABB {
	if rough := s.Roughness; rough > 0 {
		s.Radius, s.Size = s.Radius+rough, s.Size.Add(fmath.V3(rough+rough, rough+rough, rough+rough))
	}
	switch s.Kind {
	case BoxShape:
		f := s.field()
		half := f.axes[0].Abs().Scale(f.half.X).Add(f.axes[1].Abs().Scale(f.half.Y)).Add(f.axes[2].Abs().Scale(f.half.Z))
		return fmath.AABB{Min: s.Position.Sub(half), Max: s.Position.Add(half)}
	case CapsuleShape:
		return fmath.AABB{Min: s.Position.Min(s.End), Max: s.Position.Max(s.End)}.Grow(s.Radius)
	}
	return fmath.AABB{Min: s.Position, Max: s.Position}.Grow(s.Radius)
}

// Contains reports whether a point is inside it.
func (s Shape) Contains(point fmath.Vec3) bool {
	f := s.field()
	distance, _ := f.distance(point)
	return distance < 0
}

func (s Shape) check() error {
	if s.Kind > CapsuleShape {
		return fmt.Errorf("Shape.Kind is %d, which is unknown", s.Kind)
	}
	q := s.Rotation
	return cmp.Or(checkPlace("Shape.Position", s.Position), checkPlace("Shape.End", s.End),
		checkRange("Shape.Radius", s.Radius, 0, farthest), checkVector("Shape.Size", s.Size, 0, farthest), checkRange("Shape.Roughness", s.Roughness, 0, 16),
		checkPlace("Shape.Rotation", fmath.V3(q.X, q.Y, q.Z)), checkRange("Shape.Rotation.W", q.W, -farthest, farthest))
}

// A field is a shape that is ready to be measured many times.
type field struct {
	Shape
	axes [3]fmath.Vec3
	half fmath.Vec3
	// axis runs along a capsule, and a dot product with along gives the fraction of it.
	axis, along fmath.Vec3
	noise       fmath.Noise
	// unit is the field's unit of length, in metres.
	unit float32
}

func (s Shape) field() field {
	f := field{Shape: s, half: s.Size.Scale(0.5), noise: s.noise(), unit: 1}
	if s.Kind == BoxShape {
		q := s.Rotation.Normalize()
		f.axes = [3]fmath.Vec3{q.Rotate(fmath.V3(1, 0, 0)), q.Rotate(fmath.V3(0, 1, 0)), q.Rotate(fmath.V3(0, 0, 1))}
	} else if axis := s.End.Sub(s.Position); s.Kind == CapsuleShape && axis.LengthSquared() > 1e-12 {
		f.axis, f.along = axis, axis.Scale(1/axis.LengthSquared())
	}
	return f
}

func (s Shape) noise() fmath.Noise {
	return fmath.Noise{Seed: voxel.Mix(uint64(voxel.Floor(s.Position.Dot(fmath.V3(7, 13, 29))))), Octaves: 2}
}

// distance is negative inside. Outward points away from the nearest surface, at any length.
func (f *field) distance(point fmath.Vec3) (distance float32, outward fmath.Vec3) {
	v := point.Sub(f.Position)
	if distance, outward = f.smoothDistance(v); f.Roughness > 0 && fmath.Abs(distance) < f.Roughness+1 {
		width := float32(3*f.Roughness) + 1.5/f.unit // of a bump
		distance += float32(f.Roughness * fmath.Clamp(float32(2*f.noise.At3(v.Scale(1/width).Add(fmath.V3(0.37, 0.23, 0.61)))), -1, 1))
	}
	return distance, outward
}

func (f *field) smoothDistance(v fmath.Vec3) (distance float32, outward fmath.Vec3) {
	if f.Kind != BoxShape {
		if f.Kind == CapsuleShape {
			v = v.Sub(f.axis.Scale(fmath.Clamp(v.Dot(f.along), 0, 1)))
		}
		return v.Length() - f.Radius, v
	}
	var squares float32
	distance = -fmath.MaxFloat
	for i, half := range [3]float32{f.half.X, f.half.Y, f.half.Z} {
		beyond := fmath.Abs(v.Dot(f.axes[i])) - half
		if squares += float32(max(beyond, 0) * max(beyond, 0)); beyond > distance {
			distance, outward = beyond, f.axes[i]
		}
	}
	if f.Roughness > 0 && distance > 0 { // or noise would draw its corners out into spikes
		distance = fmath.Sqrt(squares)
	}
	return distance, outward
}

// thickness is how far the innermost point is from the surface.
func (f *field) thickness() float32 {
	if f.Kind == BoxShape {
		return min(f.half.X, f.half.Y, f.half.Z)
	}
	return f.Radius
}

// alongAxis lengthens a distance to what it is along the nearest axis, which is how a voxel's depth is measured.
func alongAxis(distance float32, outward fmath.Vec3) float32 {
	a := outward.Abs()
	if most := max(a.X, a.Y, a.Z); most > 0 {
		return distance * outward.Length() / most
	}
	return distance
}
