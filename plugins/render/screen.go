package render

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// Screen is a presentation resource that converts between the world and the picture's pixels, which
// count from its top left corner, as the cursor does. Until the system [Cameras] has run it uses the
// cameras of the frame before, which is the picture that the player pointed at.
type Screen struct {
	world *snapshot.World
}

// Cameras names the Extract system after which Screen knows this frame's cameras.
const Cameras = "render.cameras"

// Size returns the picture's size. With no driver it is 1280 by 720.
func (s Screen) Size() fmath.Vec2 { return s.world.Canvas.Size }

// Ray returns the ray through a pixel, from the topmost camera that covers it, as for picking what is
// under the cursor. The direction has a length of 1. It fails where there is no camera.
func (s Screen) Ray(pixel fmath.Vec2) (origin, direction fmath.Vec3, ok bool) {
	for _, c := range slices.Backward(s.world.Cameras) {
		area := s.area(c)
		if !area.Contains(pixel) {
			continue
		}
		across := pixel.Sub(area.Center()).Scale(2 * c.HalfHeight / area.Size().Y)
		offset := c.Right.Scale(across.X).Sub(c.Up.Scale(across.Y))
		if c.Orthographic {
			return c.Eye.Add(offset), c.Forward, true
		}
		return c.Eye, c.Forward.Add(offset).Normalize(), true
	}
	return origin, direction, false
}

// Project returns the pixel of a point of the world, in the topmost camera that has it in view.
func (s Screen) Project(point fmath.Vec3) (pixel fmath.Vec2, visible bool) {
	for i := range slices.Backward(s.world.Cameras) {
		if pixel, visible = s.project(i, point); visible {
			return pixel, true
		}
	}
	return pixel, false
}

// project fails for a point that is out of a camera's view, or where a later camera's picture lies over it.
func (s Screen) project(camera int, point fmath.Vec3) (pixel fmath.Vec2, visible bool) {
	c, away := s.world.Cameras[camera], point.Sub(s.world.Cameras[camera].Eye)
	depth, half, area := away.Dot(c.Forward), c.HalfHeight, s.area(c)
	if !(depth >= c.Near && depth <= c.Far) {
		return pixel, false
	}
	if !c.Orthographic {
		half *= depth
	}
	pixel = area.Center().Add(fmath.V2(away.Dot(c.Right), -away.Dot(c.Up)).Scale(area.Size().Y / 2 / half))
	for _, above := range s.world.Cameras[camera+1:] {
		if s.area(above).Contains(pixel) {
			return pixel, false
		}
	}
	return pixel, area.Contains(pixel)
}

func (s Screen) area(c snapshot.Camera) Rect {
	return RectAt(fmath.V2(c.Viewport.X, c.Viewport.Y).Mul(s.Size()), fmath.V2(c.Viewport.Z, c.Viewport.W).Mul(s.Size()))
}
