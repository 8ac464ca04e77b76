package render

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// Model draws a glTF or OBJ file at its entity's transform.
// With an animation.Player beside it, it draws the player's pose.
type Model struct {
	Asset asset.Handle[asset.Model]
	// Tint multiplies the model's colours. An alpha below 1 makes it transparent.
	Tint fmath.Color `rengine:"default=1 1 1 1"`
	// Glow is how much of its own colour the model gives off as light. Past about 1, it blooms.
	Glow float32 `rengine:"min=0"`
	// Lights scales the lights in the file, whose units differ from one exporter to the next.
	// At 0 they are off.
	Lights   float32 `rengine:"min=0"`
	Hidden   bool
	NoShadow bool
}

// Mesh draws one mesh with one material, such as those made at run time with [asset.Add].
// Its other fields are those of [Model].
type Mesh struct {
	Asset    asset.Handle[asset.Mesh]
	Material asset.Handle[asset.Material] // none for asset.DefaultMaterial
	Tint     fmath.Color                  `rengine:"default=1 1 1 1"`
	Glow     float32                      `rengine:"min=0"`
	Hidden   bool
	NoShadow bool
}

// ShapeKind names a built-in shape.
type ShapeKind uint8

// The shapes. Each is centred on its entity and 1 m across; the capsule is 2 m tall.
// A plane faces up.
const (
	BoxShape ShapeKind = iota
	SphereShape
	PlaneShape
	CylinderShape
	ConeShape
	CapsuleShape
)

// Shape draws a built-in shape, so that a level needs no asset. Shapes of one
// kind are drawn together, whatever their colours.
type Shape struct {
	Kind ShapeKind `rengine:"enum=Box|Sphere|Plane|Cylinder|Cone|Capsule"`
	// Size scales the shape without scaling its entity's children. An axis left at 0 is 1.
	Size fmath.Vec3 `rengine:"default=1 1 1"`
	// Color with an alpha below 1 makes the shape transparent.
	Color    fmath.Color `rengine:"default=1 1 1 1"`
	Metallic float32     `rengine:"min=0,max=1"`
	// Roughness runs from 0.01, a mirror, to 1, chalk. Left at 0 it is 0.7.
	Roughness float32 `rengine:"default=0.7,min=0,max=1"`
	// Glow is how much of its own colour the shape gives off as light. Past about 1, it blooms.
	Glow float32 `rengine:"min=0"`
	// Texture multiplies Color. Its alpha counts only where Color's is below 1.
	Texture asset.Handle[asset.Texture]
	// Tiling is how often the texture repeats across each face. An axis left at 0 is 1.
	Tiling   fmath.Vec2 `rengine:"default=1 1"`
	Unlit    bool
	Hidden   bool
	NoShadow bool
}

// Shader gives its entity's Model, Mesh or Shape a material shader: a .glsl file
// of the project. docs/rendering.md says how to write one.
type Shader struct {
	Asset asset.Handle[asset.Shader]
	// Params reaches the shader as s.params. Changing it in every frame is cheap.
	Params fmath.Vec4
	// Transparent blends the surface by the alpha that the shader gives it.
	Transparent bool
	// Margin is how far, in metres, the shader may move a vertex. It keeps the
	// object from being culled while it is still in sight.
	Margin float32 `rengine:"min=0"`
}
