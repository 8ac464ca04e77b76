// Package paint is the contract between the editor and the renderer that it embeds: plain
// triangles for its panels, and pictures of apps' worlds. It knows neither Vulkan nor ImGui.
package paint

import (
	"image"
	"iter"

	"rengine/engine"
	"rengine/engine/fmath"
)

// Texture names a picture that a Painter holds. The caller chooses the numbers.
type Texture uint64

// Vertex is laid out as shaders/panel.vert reads it. Its position is in pixels.
type Vertex struct {
	Position, UV fmath.Vec2
	Color        [4]uint8 // sRGB, with straight alpha
}

// Batch is triangles that share a texture and a clip. One whose texture is unknown is left out.
type Batch struct {
	Texture                        Texture
	Clip                           image.Rectangle
	FirstIndex, Count, FirstVertex uint32
}

// Frame is all that a window shows.
type Frame struct {
	Size     image.Point
	Vertices []Vertex
	Indices  []uint16
	Batches  []Batch
}

// Camera looks down the -Z of its rotation.
type Camera struct {
	Eye          fmath.Vec3
	Rotation     fmath.Quat
	Orthographic bool
	HalfHeight   float32 // of the view, at a distance of 1 unless it is orthographic
	Near, Far    float32
}

// View says how to picture a world.
type View struct {
	Size image.Point
	// Camera replaces the game's cameras and its 2D overlay. If it is nil, the picture is what a player sees.
	Camera   *Camera
	Lines    []engine.DebugLine
	Outlined map[engine.Entity]bool
}

// Hit is where a ray meets something that is drawn.
type Hit struct {
	Entity engine.Entity
	Point  fmath.Vec3
}

// Worlds tells of what apps drew in their last frames. Each app needs the renderer, on the painter's device.
type Worlds interface {
	// Pick returns the nearest surface along a ray.
	Pick(app *engine.App, origin, direction fmath.Vec3) (Hit, bool)
	// Bounds yields a box in world space for each drawn part, with its entity.
	Bounds(app *engine.App) iter.Seq2[engine.Entity, fmath.AABB]
	// DrawWorld makes a texture a picture of an app.
	DrawWorld(texture Texture, app *engine.App, view View) error
	// SetTexture keeps picture until the next frame is drawn. Nil drops the texture.
	SetTexture(texture Texture, picture *image.RGBA)
}

// Painter draws on one device, from one goroutine.
type Painter interface {
	Worlds
	// Present shows a frame in the device's window.
	Present(frame *Frame) error
	// Capture draws a frame offscreen, and waits for it.
	Capture(frame *Frame) (*image.RGBA, error)
	Close() error
}
