// Package snapshot is the world as the renderer sees it. Extraction writes it
// and a driver reads it; it holds no entity and nothing of the GPU.
package snapshot

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// World is one frame's picture. Instances persist; the rest is rewritten each
// frame. Colours are linear, except those of the canvas.
type World struct {
	Instances
	// Wanted is set by a driver. Without one, nothing is extracted or loaded.
	Wanted bool
	// Deformations holds morph weights and joints, as shaders/mesh.vert reads them.
	Deformations []fmath.Vec4
	Cameras      []Camera // in drawing order; never empty
	Sun          Sun
	Lights       []Light
	Environment  Environment
	Lines        []Line
	Effects      Effects
	// Canvas lies apart, since its writers do not take the World, and so may run while that is copied.
	Canvas *Canvas
	Time   float32 // seconds
}

// Plugin registers the World.
func Plugin(app *engine.App) { engine.PresentationResource(app, World{}) }

// A Ref is one revision of an asset. Caches key on it.
type Ref[T any] struct {
	Value    *T
	Revision uint64
	Handle   asset.Handle[T]
}

// Outdated reports whether the asset has been replaced or released, so that this revision will never be drawn again.
func (r Ref[T]) Outdated(assets *asset.Server) bool {
	_, revision := asset.Get(assets, r.Handle)
	return revision != r.Revision
}

// Camera has axes of unit length.
type Camera struct {
	Eye, Right, Up, Forward fmath.Vec3
	Orthographic            bool
	HalfHeight              float32 // of the view, at a distance of 1 unless it is orthographic
	Near, Far               float32
	Viewport                fmath.Vec4 // corner and size, in fractions of the target
	Order                   int32
}

// Sun is the directional light.
type Sun struct {
	Toward         fmath.Vec3 // from the ground to the sun
	Color          fmath.Vec3
	ShadowDistance float32 // 0 for no shadows
}

// Light is a point or spot light, laid out as shaders/lighting.glsl reads it.
// Its cone passes saturate(cos * ConeScale + ConeBias) of the light.
type Light struct {
	Position      fmath.Vec3
	InverseRange2 float32
	Color         fmath.Vec3
	ConeScale     float32
	Direction     fmath.Vec3
	ConeBias      float32
}

// Sky is all that the ambient light depends on.
type Sky struct {
	Zenith, Horizon, Ground fmath.Vec3
	Panorama                Ref[asset.Texture]
}

// Environment is the sky, the air and the camera's response.
type Environment struct {
	Sky
	Clouds, Ambient float32
	FogColor        fmath.Vec3
	FogDensity      float32 // per metre
	Exposure, Bloom float32 // factors
	Filmic, Clipped bool
}

// Line is a debug line, laid out as shaders/line.vert reads it.
type Line struct {
	From, To fmath.Vec3
	Color    fmath.Vec4
}
