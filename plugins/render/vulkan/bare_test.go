package vulkan

import (
	"testing"
	"unsafe"

	"rengine/engine/fmath"
	"rengine/internal/glsl"
	"rengine/internal/testenv"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

// newBareDraw returns a function that draws the instances of a renderer's only batch
// as a minimal Vulkan program would: a clear and one instanced draw from static
// buffers, with no culling, sky, tone mapping or timestamps. Draw a frame first.
func newBareDraw(t testing.TB, r *renderer, output *target) func() {
	testenv.Program(t, "glslangValidator")
	input := func(features) ([]vk.VertexInputBindingDescription, []vk.VertexInputAttributeDescription) {
		bindings, attributes := floatsPerInstance(4, 4, 4, 4)(0)
		for binding := uint32(1); binding <= 2; binding++ {
			bindings = append(bindings, vk.VertexInputBindingDescription{Binding: binding, Stride: 12})
			attributes = append(attributes, vk.VertexInputAttributeDescription{Location: 3 + binding, Binding: binding, Format: vk.FormatR32G32B32Sfloat})
		}
		return bindings, attributes
	}
	program := newProgram(r.device, r.layouts.screen, must(glsl.Compile("testdata", "bare.vert")), must(glsl.Compile("testdata", "bare.frag")), input)
	pipeline := program.pipeline(variant{
		attachments: attachments{output.Format, r.depthFormat, 1}, topology: vk.PrimitiveTopologyTriangleList, depth: writeDepth,
	})
	depth := newTarget(r.device, device.ImageSpec{Width: output.Width, Height: output.Height, Format: r.depthFormat, Usage: vk.ImageUsageDepthStencilAttachment})
	var data []fmath.Vec4
	for _, instance := range r.world.Data {
		data = append(append(data, instance.Rows[:]...), fmath.V4(0.8, 0.5, 0.3, 1))
	}
	instances := must(r.device.NewBuffer(uint64(16*len(data)), vk.BufferUsageVertexBuffer, device.Upload))
	copy(instances.Data, vk.Bytes(data))
	t.Cleanup(func() { program.Destroy(); depth.Destroy(); instances.Destroy() })

	mesh, matrix, area := r.batches[0].mesh, r.views[0].matrix, output.area()
	return func() {
		f := r.nextFrame()
		f.begin()
		(&pass{color: output, depth: depth, load: vk.AttachmentLoadOpClear, area: area}).begin(f.commands)
		vk.CmdBindPipeline(f.commands, vk.PipelineBindPointGraphics, pipeline)
		vk.CmdPushConstants(f.commands, program.layout, drawingStages, 0, 64, unsafe.Pointer(&matrix))
		vk.CmdSetScissor(f.commands, 0, 1, &area)
		vk.CmdSetViewport(f.commands, 0, 1, &vk.Viewport{Width: float32(output.Width), Height: float32(output.Height), MaxDepth: 1})
		vk.CmdSetCullMode(f.commands, vk.CullModeBack)
		vk.CmdSetFrontFace(f.commands, vk.FrontFaceCounterClockwise)
		vk.CmdBindVertexBuffers(f.commands, 0, 1, &instances.Handle, new(uint64))
		vk.CmdBindVertexBuffers(f.commands, 1, 2, &mesh.handles[0], &mesh.offsets[0])
		vk.CmdBindIndexBuffer(f.commands, mesh.buffer.Handle, mesh.indexOffset, mesh.indexType)
		vk.CmdDrawIndexed(f.commands, mesh.indexCount, uint32(len(r.world.Data)), 0, 0, 0)
		vk.CmdEndRendering(f.commands)
		f.submit(0)
		f.wait()
	}
}
