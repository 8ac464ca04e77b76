package vulkan

import (
	"errors"
	"iter"
	"slices"
	"unsafe"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/paint"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render"
	"rengine/plugins/render/internal/snapshot"
)

// embedding is what the editor changes about one frame.
type embedding struct {
	lastPasses     func() // adds passes after those of the cameras
	withoutOverlay bool
}

// DrawWorld has the app's own renderer draw into a picture of the painter's. One queue runs
// in order, so the picture is ready for the painter's next frame.
func (p *painter) DrawWorld(texture paint.Texture, app *engine.App, view paint.View) (err error) {
	d, ok := engine.GetResource[driver](app)
	if !ok || d.renderer == nil || d.renderer.device != p.device {
		return errors.New("the app has no renderer on the editor's device")
	}
	defer catch(&err)
	r, output := d.renderer, p.pictureFor(texture, view)
	d.size = view.Size
	defer r.borrowWorld(view)()
	if len(view.Outlined) > 0 {
		r.lastPasses = func() { r.addOutlinePasses(p.outline, output, view.Outlined) }
		defer func() { r.lastPasses = nil }()
	}
	settings, _ := engine.GetResource[render.Settings](app)
	f := r.nextFrame()
	r.record(output, d.settle(*settings, view.Size.X*view.Size.Y))
	output.become(f.commands, asSampled)
	f.submit(0)
	return nil
}

func (p *painter) pictureFor(texture paint.Texture, view paint.View) *target {
	limit := int(p.device.Adapter().LongestSide())
	width, height := uint32(min(max(view.Size.X, 1), limit)), uint32(min(max(view.Size.Y, 1), limit))
	picture := p.pictures[texture]
	if picture == nil || picture.Width != width || picture.Height != height || picture.Usage&vk.ImageUsageColorAttachment == 0 {
		picture = newTarget(p.device, device.ImageSpec{
			Width: width, Height: height, Format: vk.FormatR8G8B8A8Unorm, Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled,
		})
		p.replace(texture, picture)
	}
	return picture
}

// borrowWorld puts a view's camera and lines into the snapshot, until restore is called.
func (r *renderer) borrowWorld(view paint.View) (restore func()) {
	world := r.world
	cameras, lines := world.Cameras, world.Lines
	world.Lines = slices.Clip(lines)
	for _, line := range view.Lines {
		world.Lines = append(world.Lines, snapshot.Line{From: line.From, To: line.To, Color: line.Color.Linear()})
	}
	if c := view.Camera; c != nil {
		world.Cameras = []snapshot.Camera{{
			Eye: c.Eye, Right: c.Rotation.Rotate(fmath.Right()), Up: c.Rotation.Rotate(fmath.Up()), Forward: c.Rotation.Rotate(fmath.Forward()),
			Orthographic: c.Orthographic, HalfHeight: c.HalfHeight, Near: c.Near, Far: c.Far, Viewport: fmath.V4(0, 0, 1, 1),
		}}
	}
	r.withoutOverlay = view.Camera != nil
	return func() { world.Cameras, world.Lines, r.withoutOverlay = cameras, lines, false }
}

// addOutlinePasses draws the depth of some entities alone, and then a line where that ends. So it shows through what hides them.
func (r *renderer) addOutlinePasses(outline *program, output *target, entities map[engine.Entity]bool) {
	if len(r.views) == 0 {
		return
	}
	v := &r.views[len(r.views)-1]
	mask := r.transients.borrow(device.ImageSpec{
		Width: output.Width, Height: output.Height, Format: r.depthFormat, Usage: vk.ImageUsageDepthStencilAttachment | vk.ImageUsageSampled,
	})
	defer r.transients.returnAll()
	uniforms := r.viewUniforms(v, v.area)
	buffers := []slice{put(&r.frame.data, unsafe.Slice(&uniforms, 1)), whole(r.instances.buffer), r.deformations, r.lights, r.lights}
	// Halving the depth keeps all of it clear of the 1 that stands for nothing.
	halved := fromRows(v.matrix.Row(0), v.matrix.Row(1), v.matrix.Row(2).Scale(0.5), v.matrix.Row(3))
	shared := binding{set: r.viewSet(buffers, r.blank.shadows, r.blank.probe), viewport: v.area, push: pushBlock{matrix: halved}}
	r.graph.addPass(pass{name: "outline", depth: mask, clearDepth: 1, area: mask.area()})
	for _, b := range r.batches {
		r.visible = r.visible[:0]
		for _, slot := range b.Slots {
			if entities[engine.Entity(r.world.Owners[slot])] {
				r.visible = append(r.visible, slot)
			}
		}
		r.drawSlots(b, r.visible, depthOnly, shared)
	}
	size := sizeOf(output.area())
	width := max(2, fmath.Round(size.Y/450))
	r.graph.addPass(pass{name: "outline", color: output, area: output.area(), samples: [2]*target{mask}})
	texels := r.sampled(mask, texelSampler())
	set := r.frame.descriptors.newSet(&r.layouts.images, nil, []vk.DescriptorImageInfo{texels, texels})
	r.graph.addFullscreen(outline, variant{blending: blendAlpha}, binding{set, output.area(), pushBlock{a: fmath.V4(width/size.X, width/size.Y, 0, 0)}})
}

// texelSampler does not filter, which not every driver can for depth.
func texelSampler() samplerKey {
	key := screenSampler
	key.Nearest = true
	return key
}

func (*painter) Pick(app *engine.App, origin, direction fmath.Vec3) (paint.Hit, bool) {
	if world, ok := engine.GetResource[snapshot.World](app); ok {
		if slot, distance, found := world.Pick(origin, direction); found {
			return paint.Hit{Entity: engine.Entity(world.Owners[slot]), Point: origin.Add(direction.Scale(distance))}, true
		}
	}
	return paint.Hit{}, false
}

func (*painter) Bounds(app *engine.App) iter.Seq2[engine.Entity, fmath.AABB] {
	return func(yield func(engine.Entity, fmath.AABB) bool) {
		world, ok := engine.GetResource[snapshot.World](app)
		for i := 0; ok && i < len(world.Batches); i++ {
			for _, slot := range world.Batches[i].Slots {
				if box := world.Bounds[slot]; !yield(engine.Entity(world.Owners[slot]), fmath.AABBAround(box.Center, box.Half.Scale(2))) {
					return
				}
			}
		}
	}
}
