package vulkan

import (
	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/plugins/render/internal/snapshot"
)

// A view is a camera on its part of a target.
type view struct {
	snapshot.Camera
	area   vk.Rect2D
	half   fmath.Vec2 // of the view's size, at a distance of 1 unless it is orthographic
	matrix fmath.Mat4 // from the world to Vulkan's clip space, with depth reversed
}

// newView fails for a camera that covers no pixel.
func newView(camera *snapshot.Camera, size vk.Extent2D) (view, bool) {
	edge := func(fraction float32, length uint32) int32 {
		return int32(min(max(fmath.ToInt(fraction*float32(length)+0.5), 0), int(length)))
	}
	port := camera.Viewport
	left, right := edge(port.X, size.Width), edge(port.X+port.Z, size.Width)
	top, bottom := edge(port.Y, size.Height), edge(port.Y+port.W, size.Height)
	if right <= left || bottom <= top {
		return view{}, false
	}
	v := view{Camera: *camera, half: fmath.V2(camera.HalfHeight*float32(right-left)/float32(bottom-top), camera.HalfHeight)}
	v.area = vk.Rect2D{Offset: vk.Offset2D{X: left, Y: top}, Extent: vk.Extent2D{Width: uint32(right - left), Height: uint32(bottom - top)}}

	depth, one := v.plane(v.Forward), fmath.V4(0, 0, 0, 1)
	z, w := one.Scale(v.Far).Sub(depth).Scale(1/(v.Far-v.Near)), one
	if !v.Orthographic {
		z, w = z.Scale(v.Near), depth
	}
	v.matrix = fromRows(v.plane(v.Right).Scale(1/v.half.X), v.plane(v.Up).Scale(-1/v.half.Y), z, w)
	return v, true
}

// plane measures distance from the eye along an axis.
func (v *view) plane(axis fmath.Vec3) fmath.Vec4 { return axis.Vec4(-axis.Dot(v.Eye)) }

// halfAt returns half the view's size at a depth.
func (v *view) halfAt(depth float32) fmath.Vec2 {
	if v.Orthographic {
		return v.half
	}
	return v.half.Scale(depth)
}

func fromRows(x, y, z, w fmath.Vec4) fmath.Mat4 {
	return fmath.Mat4{x.X, y.X, z.X, w.X, x.Y, y.Y, z.Y, w.Y, x.Z, y.Z, z.Z, w.Z, x.W, y.W, z.W, w.W}
}

func sizeOf(area vk.Rect2D) fmath.Vec2 {
	return fmath.V2(float32(area.Extent.Width), float32(area.Extent.Height))
}

// A frustum is the planes that bound a clip space, facing in.
type frustum [6]fmath.Vec4

func frustumOf(m fmath.Mat4) frustum {
	x, y, z, w := m.Row(0), m.Row(1), m.Row(2), m.Row(3)
	return frustum{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), w.Sub(z), z}
}

// cull appends the slots whose bounds may be in sight. Bounds that are not numbers are not.
func (f *frustum) cull(visible, slots []uint32, bounds []snapshot.Box) []uint32 {
nextSlot:
	for _, slot := range slots {
		box := &bounds[slot]
		for i := range f {
			if middle, reach := box.Along(&f[i]); !(middle+reach >= 0) {
				continue nextSlot
			}
		}
		visible = append(visible, slot)
	}
	return visible
}
