package vulkan

import (
	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

const maxCascades = 4

// cascadeEnds holds where each cascade ends, as a part of the shadow distance, by their number.
var cascadeEnds = [maxCascades + 1][]float32{2: {0.27, 1}, 3: {0.16, 0.42, 1}, 4: {0.1, 0.24, 0.5, 1}}

// shadowUniforms ends the view's uniforms.
type shadowUniforms struct {
	rows     [3]fmath.Vec4           // from the world to the sun's x, y and depth
	cascades [maxCascades]fmath.Vec4 // centre, one over the radius, metres in a texel
	texel    fmath.Vec4
}

// fitCascades covers slices of a view with squares in the sun's space. Each bounds
// a sphere and moves by whole texels, so shadows hold still as the camera turns.
func fitCascades(v *view, sun *snapshot.Sun, distance float32, count int, side uint32, casters fmath.AABB) (s shadowUniforms) {
	along, up := sun.Toward.Neg(), fmath.Up()
	if fmath.Abs(along.Y) > 0.99 {
		up = fmath.Forward()
	}
	right := along.Cross(up).Normalize()
	down := along.Cross(right)
	start, near, far := v.Near, float32(fmath.MaxFloat), float32(-fmath.MaxFloat)
	for i := range s.cascades {
		if i >= count {
			s.cascades[i] = s.cascades[count-1]
			continue
		}
		end := v.Near + (distance-v.Near)*cascadeEnds[count][i]
		centre, radius := sliceSphere(v, start, end)
		radius *= 1.04 // the shader leaves a border for its filter
		texel := 2 * radius / float32(side)
		s.cascades[i] = fmath.V4(fmath.Round(centre.Dot(right)/texel)*texel, fmath.Round(centre.Dot(down)/texel)*texel, 1/radius, texel)
		start, near, far = end, min(near, centre.Dot(along)-radius), max(far, centre.Dot(along)+radius)
	}
	// Whatever stands between the sun and the view casts a shadow into it.
	box, axis := snapshot.BoxOf(casters), along.Vec4(0)
	middle, reach := box.Along(&axis)
	near = max(min(near, middle-reach), far-100*distance)
	s.rows = [3]fmath.Vec4{right.Vec4(0), down.Vec4(0), along.Vec4(-near).Scale(1 / (far - near))}
	s.texel = fmath.V4(1/float32(side*uint32(count)), 1/float32(side), 0, 0)
	return s
}

// sliceSphere returns the least sphere about the part of a view between two depths.
func sliceSphere(v *view, start, end float32) (centre fmath.Vec3, radius float32) {
	nearCorner, farCorner := v.halfAt(start).LengthSquared(), v.halfAt(end).LengthSquared()
	depth := min((start+end)/2+(farCorner-nearCorner)/(2*(end-start)), end)
	return v.Eye.Add(v.Forward.Scale(depth)), fmath.Sqrt((end-depth)*(end-depth) + farCorner)
}

func (s *shadowUniforms) matrix(cascade int) fmath.Mat4 {
	c, one := s.cascades[cascade], fmath.V4(0, 0, 0, 1)
	return fromRows(s.rows[0].Sub(one.Scale(c.X)).Scale(c.Z), s.rows[1].Sub(one.Scale(c.Y)).Scale(c.Z), s.rows[2], one)
}

func (r *renderer) cascadeSide() uint32 {
	return min(r.preset.cascadeSide, r.device.Adapter().LongestSide()/uint32(r.preset.cascades))
}

// addShadowPass draws the cascades side by side into one image.
func (r *renderer) addShadowPass(shadows *shadowUniforms, set vk.DescriptorSet) *target {
	side := r.cascadeSide()
	atlas := r.transients.borrow(device.ImageSpec{
		Width: side * uint32(r.preset.cascades), Height: side, Format: r.depthFormat,
		Usage: vk.ImageUsageDepthStencilAttachment | vk.ImageUsageSampled,
	})
	r.graph.addPass(pass{name: "shadows", depth: atlas, clearDepth: 1, area: atlas.area()})
	for i := range r.preset.cascades {
		tile := vk.Rect2D{Offset: vk.Offset2D{X: int32(i) * int32(side)}, Extent: vk.Extent2D{Width: side, Height: side}}
		shared := binding{set: set, viewport: tile, push: pushBlock{matrix: shadows.matrix(i)}}
		planes := frustumOf(shared.push.matrix)
		for _, b := range r.batches {
			if b.castsShadow() {
				r.visible = planes.cull(r.visible[:0], b.Slots, r.world.Bounds)
				r.drawSlots(b, r.visible, depthOnly, shared)
			}
		}
	}
	return atlas
}
