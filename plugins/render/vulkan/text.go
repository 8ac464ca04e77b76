package vulkan

import (
	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/overlay"
)

// text is the overlay's layout and the GPU's copy of its glyphs.
type text struct {
	layout     overlay.Layout
	atlas      *target
	projectors []overlay.Projector
}

// addTextPass draws labels and notices over every camera's picture.
func (r *renderer) addTextPass(output *target) {
	t := &r.text
	if len(r.world.Labels)+len(r.world.Notices) == 0 {
		return
	}
	t.projectors = t.projectors[:0]
	for i := range r.views {
		t.projectors = append(t.projectors, &r.views[i])
	}
	size := sizeOf(output.area())
	t.layout.Build(r.world, size, t.projectors)
	if glyphs := &t.layout.Atlas; glyphs.Changed {
		side := uint32(glyphs.Image.Rect.Dx())
		old := t.atlas
		t.atlas = r.uploadImage(device.ImageSpec{Width: side, Height: side, Format: vk.FormatR8Unorm}, glyphs.Image.Pix)
		r.frame.retire(old)
		glyphs.Changed = false
	}
	r.graph.addPass(pass{name: "text", color: output, area: output.area()})
	r.graph.addDraw(r.programs.overlay, variant{blending: blendAlpha}, draw{
		binding:  binding{r.imageSet(t.atlas, t.atlas), output.area(), pushBlock{a: fmath.V4(size.X, size.Y, 0, 0)}},
		vertices: 4, instances: put(&r.frame.data, t.layout.Quads), count: uint32(len(t.layout.Quads)),
	})
}
