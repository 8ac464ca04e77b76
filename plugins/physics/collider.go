package physics

import (
	"cmp"

	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// ShapeKind is the form of a Shape.
type ShapeKind uint8

// The kinds of shape. Meshes and surfaces are hollow, and solid only from the front.
const (
	BoxShape      ShapeKind = iota // Size
	SphereShape                    // Radius
	CapsuleShape                   // Radius, Height
	CylinderShape                  // Radius, Height; it has 24 sides
	HullShape                      // Points or Model
	MeshShape                      // Points and Indices, or Model; not for dynamic bodies
	SurfaceShape                   // Name, as given to AddSurface; not for dynamic bodies
	CompoundShape                  // nothing but the Collider's Parts
)

// Shape is one piece of geometry, in its entity's space. The entity's scale stretches it.
type Shape struct {
	Kind ShapeKind `rengine:"enum=Box|Sphere|Capsule|Cylinder|Hull|Mesh|Surface|Compound"`
	// Size is a box's whole width, height and depth.
	Size   fmath.Vec3 `rengine:"default=1 1 1"`
	Radius float32    `rengine:"default=0.5"`
	// Height is along Y, from end to end.
	Height float32 `rengine:"default=2"`
	// Position and Rotation place the shape's middle.
	Position fmath.Vec3
	Rotation fmath.Quat `rengine:"default=0 0 0 1"`
	Points   []fmath.Vec3
	// Indices are three for each triangle, anticlockwise as seen from its front.
	Indices []uint32
	Model   asset.Handle[asset.Model]
	Name    string
}

// Collider makes an entity solid. Box, Sphere and the like return one with ordinary settings.
//
// On an entity with no Body, below one whose Body is dynamic or kinematic, it becomes part of that
// body and takes its settings, unless it is a Sensor or has other Layers.
type Collider struct {
	Shape Shape
	// Parts are further shapes, rigidly joined to the first.
	Parts []Shape
	// Density is in kilograms a cubic metre. Zero counts as water's 1000.
	Density float32 `rengine:"default=1000,min=0"`
	// Friction at a contact is the geometric mean of the two colliders'.
	Friction float32 `rengine:"default=0.5,min=0"`
	// Restitution is the share of speed that a bounce keeps. A contact uses the greater of the two.
	Restitution float32 `rengine:"min=0,max=1"`
	// Layers has a bit for each layer that the collider is on. Zero counts as the first layer.
	Layers uint32 `rengine:"default=1"`
	// Mask has a bit for each layer that it meets; zero is all. Two colliders meet if each one's Mask allows it.
	Mask uint32
	// Sensor makes it stop nothing, and send Entered and Exited.
	Sensor bool
	// Events makes it send ContactBegan and ContactEnded.
	Events bool
}

const (
	defaultDensity  = 1000
	defaultFriction = 0.5
)

func collider(shape Shape) Collider {
	shape.Rotation = fmath.QuatIdentity()
	return Collider{Shape: shape, Density: defaultDensity, Friction: defaultFriction, Layers: 1}
}

func (c *Collider) layers() uint32 { return cmp.Or(c.Layers, 1) }

// Box returns a box with this whole width, height and depth.
func Box(size fmath.Vec3) Collider { return collider(Shape{Kind: BoxShape, Size: size}) }

// Sphere returns a ball.
func Sphere(radius float32) Collider { return collider(Shape{Kind: SphereShape, Radius: radius}) }

// Capsule returns an upright capsule, whose height includes its round ends.
func Capsule(radius, height float32) Collider {
	return collider(Shape{Kind: CapsuleShape, Radius: radius, Height: height})
}

// Cylinder returns an upright cylinder.
func Cylinder(radius, height float32) Collider {
	return collider(Shape{Kind: CylinderShape, Radius: radius, Height: height})
}

// Hull returns the convex hull of some points. It keeps the 64 that matter most.
func Hull(points ...fmath.Vec3) Collider { return collider(Shape{Kind: HullShape, Points: points}) }

// Mesh returns triangles, for level geometry.
func Mesh(points []fmath.Vec3, indices []uint32) Collider {
	return collider(Shape{Kind: MeshShape, Points: points, Indices: indices})
}

// ModelHull returns the convex hull of a model. The tick waits for the model to load.
func ModelHull(model asset.Handle[asset.Model]) Collider {
	return collider(Shape{Kind: HullShape, Model: model})
}

// ModelMesh returns the triangles of a model, for level geometry. The tick waits for the model to load.
func ModelMesh(model asset.Handle[asset.Model]) Collider {
	return collider(Shape{Kind: MeshShape, Model: model})
}

// Compound returns one collider with the shapes of all the parts. Their other settings are not used.
func Compound(parts ...Collider) Collider {
	whole := collider(Shape{Kind: CompoundShape})
	for _, part := range parts {
		if part.Shape.Kind != CompoundShape {
			whole.Parts = append(whole.Parts, part.Shape)
		}
		whole.Parts = append(whole.Parts, part.Parts...)
	}
	return whole
}

// Moved returns the collider shifted within its entity.
func (c Collider) Moved(offset fmath.Vec3) Collider { return c.placed(offset, fmath.QuatIdentity()) }

// Rotated returns the collider turned about its entity's origin.
func (c Collider) Rotated(rotation fmath.Quat) Collider { return c.placed(fmath.Vec3{}, rotation) }

func (c Collider) placed(offset fmath.Vec3, rotation fmath.Quat) Collider {
	place := func(s Shape) Shape {
		s.Position, s.Rotation = rotation.Rotate(s.Position).Add(offset), rotation.Mul(s.Rotation)
		return s
	}
	parts := c.Parts
	c.Shape, c.Parts = place(c.Shape), nil
	for _, part := range parts {
		c.Parts = append(c.Parts, place(part))
	}
	return c
}

// scaled returns the shape with an entity's scale in its Position, Size, Radius and Height.
// What is round stays round, and takes the greatest scale across it.
func (s Shape) scaled(scale fmath.Vec3) Shape {
	own := s.stretch(scale).Abs()
	across := max(own.X, own.Z)
	if s.Kind == SphereShape {
		across = max(across, own.Y)
	}
	s.Position, s.Size = s.Position.Mul(scale), s.Size.Mul(own)
	s.Radius, s.Height = float32(s.Radius*across), float32(s.Height*own.Y)
	return s
}

// stretch returns how much an entity's scale lengthens each of the shape's own axes.
func (s Shape) stretch(scale fmath.Vec3) fmath.Vec3 {
	if scale.X == scale.Y && scale.Y == scale.Z || s.Rotation.X == 0 && s.Rotation.Y == 0 && s.Rotation.Z == 0 {
		return scale
	}
	axes := s.Rotation.Normalize().Mat3()
	return fmath.V3(axes.Column(0).Mul(scale).Length(), axes.Column(1).Mul(scale).Length(), axes.Column(2).Mul(scale).Length())
}
