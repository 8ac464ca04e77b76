package vulkan

import (
	"unsafe"

	"rengine/engine/fmath"
	"rengine/internal/vk"
)

// A graph is one frame's passes, as data. Each says which images it draws to
// and which it samples; running the graph derives the barriers and times the passes.
type graph struct {
	passes []pass
	draws  []draw
}

// A pass draws into an area of its attachments.
type pass struct {
	name         string
	color        *target
	level, layer uint32  // of color
	resolve      *target // takes a multisampled color
	depth        *target // always cleared
	depthResolve *target // takes the first sample of a multisampled depth
	load         vk.AttachmentLoadOp
	clearColor   fmath.Color
	clearDepth   float32
	area         vk.Rect2D
	samples      [2]*target
	firstDraw    int
}

// pushBlock is laid out as shaders/features.glsl reads it.
type pushBlock struct {
	matrix fmath.Mat4
	a      fmath.Vec4
}

// A binding is the state that many draws share.
type binding struct {
	set      vk.DescriptorSet
	viewport vk.Rect2D
	push     pushBlock
}

// A draw is a batch's instances or, with no batch, a strip of vertices for each instance.
type draw struct {
	binding
	layout    vk.PipelineLayout
	pipeline  vk.Pipeline
	batch     *batch
	images    vk.DescriptorSet // the second set, where there is no batch to bring one
	vertices  uint32
	instances slice
	count     uint32
}

func (g *graph) reset() { g.passes, g.draws = g.passes[:0], g.draws[:0] }

// addPass starts a pass. The draws that follow belong to it.
func (g *graph) addPass(p pass) {
	p.firstDraw = len(g.draws)
	g.passes = append(g.passes, p)
}

// addDraw completes a draw with the pipeline that suits the current pass.
func (g *graph) addDraw(program *program, v variant, d draw) {
	p := &g.passes[len(g.passes)-1]
	if p.color != nil {
		v.color, v.samples = p.color.Format, p.color.Samples
	}
	if p.depth != nil {
		v.attachments.depth, v.samples = p.depth.Format, p.depth.Samples
	}
	if d.batch == nil && v.topology != vk.PrimitiveTopologyTriangleList {
		v.topology = vk.PrimitiveTopologyTriangleStrip
	}
	d.layout, d.pipeline = program.layout, program.pipeline(v)
	g.draws = append(g.draws, d)
}

// addFullscreen covers the binding's viewport.
func (g *graph) addFullscreen(program *program, v variant, b binding) {
	g.addDraw(program, v, draw{binding: b, vertices: 3, count: 1})
}

func (g *graph) run(f *frame) {
	f.timer.start(f.commands, len(g.passes))
	for i := range g.passes {
		p, end := &g.passes[i], len(g.draws)
		if i+1 < len(g.passes) {
			end = g.passes[i+1].firstDraw
		}
		p.begin(f.commands)
		last := &draw{}
		for j := p.firstDraw; j < end; j++ {
			g.draws[j].record(f.commands, last)
			last = &g.draws[j]
		}
		vk.CmdEndRendering(f.commands)
		f.timer.lap(f.commands, p.name)
	}
}

func (p *pass) begin(commands vk.CommandBuffer) {
	for _, source := range p.samples {
		if source != nil {
			source.become(commands, asSampled)
		}
	}
	color := vk.RenderingAttachmentInfo{
		ImageLayout: asColor.layout, LoadOp: p.load, ClearValue: vk.ClearFloats(p.clearColor.R, p.clearColor.G, p.clearColor.B, 1),
	}
	depth := vk.RenderingAttachmentInfo{
		ImageLayout: asDepth.layout, LoadOp: vk.AttachmentLoadOpClear, ClearValue: vk.ClearFloats(p.clearDepth, 0, 0, 0),
	}
	info := vk.RenderingInfo{RenderArea: p.area, LayerCount: 1}
	if p.color != nil {
		p.color.become(commands, asColor)
		color.ImageView = must(p.color.Part(p.level, p.layer))
		info.ColorAttachmentCount, info.PColorAttachments = 1, &color
	}
	if p.resolve != nil {
		p.resolve.become(commands, asColor)
		color.ResolveMode, color.ResolveImageView, color.ResolveImageLayout = vk.ResolveModeAverage, p.resolve.View, asColor.layout
		color.StoreOp = vk.AttachmentStoreOpDontCare
	}
	if p.depth != nil {
		as := asDepth
		if p.depthResolve != nil {
			as = asResolvedDepth
		}
		p.depth.become(commands, as)
		depth.ImageView, info.PDepthAttachment = p.depth.View, &depth
		if p.depth.Usage&vk.ImageUsageSampled == 0 {
			depth.StoreOp = vk.AttachmentStoreOpDontCare
		}
	}
	if p.depthResolve != nil {
		p.depthResolve.become(commands, asResolvedDepth)
		depth.ResolveMode, depth.ResolveImageView, depth.ResolveImageLayout = vk.ResolveModeSampleZero, p.depthResolve.View, asDepth.layout
	}
	vk.CmdBeginRendering(commands, &info)
}

// record sets only the state that differs from the last draw's.
func (d *draw) record(commands vk.CommandBuffer, last *draw) {
	if d.pipeline != last.pipeline {
		vk.CmdBindPipeline(commands, vk.PipelineBindPointGraphics, d.pipeline)
	}
	if d.layout != last.layout || d.binding != last.binding {
		d.binding.record(commands, d.layout)
	}
	if d.images != 0 {
		vk.CmdBindDescriptorSets(commands, vk.PipelineBindPointGraphics, d.layout, 1, 1, &d.images, 0, nil)
	}
	if d.instances.Buffer != 0 {
		vk.CmdBindVertexBuffers(commands, 0, 1, &d.instances.Buffer, &d.instances.Offset)
	}
	if d.batch == nil {
		vk.CmdSetCullMode(commands, vk.CullModeNone)
		vk.CmdSetFrontFace(commands, vk.FrontFaceCounterClockwise)
		vk.CmdDraw(commands, d.vertices, d.count, 0, 0)
		return
	}
	if d.batch != last.batch {
		d.batch.record(commands, d.layout)
	}
	vk.CmdDrawIndexed(commands, d.batch.mesh.indexCount, d.count, 0, 0, 0)
}

func (b *binding) record(commands vk.CommandBuffer, layout vk.PipelineLayout) {
	vk.CmdBindDescriptorSets(commands, vk.PipelineBindPointGraphics, layout, 0, 1, &b.set, 0, nil)
	vk.CmdPushConstants(commands, layout, drawingStages, 0, pushBlockBytes, unsafe.Pointer(&b.push))
	vk.CmdSetScissor(commands, 0, 1, &b.viewport)
	vk.CmdSetViewport(commands, 0, 1, &vk.Viewport{
		X: float32(b.viewport.Offset.X), Y: float32(b.viewport.Offset.Y),
		Width: float32(b.viewport.Extent.Width), Height: float32(b.viewport.Extent.Height), MaxDepth: 1,
	})
}
