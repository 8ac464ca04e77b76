package vulkan

import (
	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

// fixtures are what a renderer makes once, whatever it draws.
type fixtures struct {
	layouts     layouts
	depthFormat vk.Format
	programs    struct{ background, gouraud, probe, bloom, composite, line, canvas *program }
	// blank fills the bindings that a variant declares but never reads.
	blank struct {
		shadows, probe *target
		buffer         *device.Buffer
		pool           descriptorPools
		morphs         vk.DescriptorSet
	}
}

func (f *fixtures) create(d *device.Device) {
	f.layouts.create(d.Handle())
	f.depthFormat = vk.FormatD16Unorm // every driver has it
	for _, format := range []vk.Format{vk.FormatX8D24UnormPACK32, vk.FormatD32Sfloat} {
		if d.Adapter().Supports(format, vk.FormatFeatureDepthStencilAttachment|vk.FormatFeatureSampledImage) {
			f.depthFormat = format
		}
	}
	load := func(layout vk.PipelineLayout, vertex, fragment string, input vertexInput) *program {
		return newProgram(d, layout, builtinCode(vertex+".vert"), builtinCode(fragment+".frag"), input)
	}
	f.programs.background = load(f.layouts.scene, "fullscreen", "background", nil)
	f.programs.gouraud = load(f.layouts.scene, "gouraud", "gouraud", meshInput)
	f.programs.probe = load(f.layouts.scene, "fullscreen", "probe", nil)
	f.programs.line = load(f.layouts.scene, "line", "line", floatsPerInstance(3, 3, 4))
	f.programs.bloom = load(f.layouts.screen, "fullscreen", "bloom", nil)
	f.programs.composite = load(f.layouts.screen, "fullscreen", "composite", nil)
	f.programs.canvas = load(f.layouts.screen, "canvas", "canvas", canvasInput)

	b := &f.blank
	b.shadows = newTarget(d, device.ImageSpec{
		Width: 1, Height: 1, Format: f.depthFormat, Usage: vk.ImageUsageSampled | vk.ImageUsageDepthStencilAttachment,
	})
	b.probe = newTarget(d, device.ImageSpec{Width: 1, Height: 1, Layers: 6, Cube: true, Format: hdrFormat, Usage: vk.ImageUsageSampled})
	b.buffer = must(d.NewBuffer(64, vk.BufferUsageStorageBuffer, device.GPUOnly))
	b.pool = descriptorPools{device: d.Handle(), single: true}
	b.morphs = b.pool.newSet(&f.layouts.morphs, []slice{whole(b.buffer)}, nil)
}

func (f *fixtures) destroy(d *device.Device) {
	p := &f.programs
	for _, resource := range []destroyer{
		p.background, p.gouraud, p.probe, p.line, p.bloom, p.composite, p.canvas, f.blank.shadows, f.blank.probe, f.blank.buffer, &f.blank.pool,
	} {
		resource.Destroy()
	}
	f.layouts.destroy(d.Handle())
}
