package vulkan

import (
	"errors"
	"image"
	"unsafe"

	"rengine/engine/fmath"
	"rengine/engine/gpu"
	"rengine/internal/paint"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render"
)

// A painter draws the editor's window. It borrows a renderer's frames and fixtures, and has no world.
type painter struct {
	renderer
	swapchain      swapchain
	panel, outline *program
	pictures       map[paint.Texture]*target
	waiting        map[paint.Texture]*image.RGBA
	// dropped is retired by the next frame, which is submitted after all that used it.
	dropped []*target
}

// NewPainter returns the editor's way into the renderer. Games have no use for it.
// Apps whose worlds it draws must have the device by gpu.Share.
func NewPainter(on *gpu.Device) (paint.Painter, error) {
	p := &painter{pictures: map[paint.Texture]*target{}, waiting: map[paint.Texture]*image.RGBA{}}
	p.device, p.stats = (*device.Device)(on), &render.Stats{}
	p.swapchain.device = p.device
	if err := errors.Join(p.create(), p.createPrograms()); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *painter) createPrograms() (err error) {
	defer catch(&err)
	p.panel = newProgram(p.device, p.layouts.screen, builtinCode("panel.vert"), builtinCode("panel.frag"), panelInput)
	p.outline = newProgram(p.device, p.layouts.screen, builtinCode("fullscreen.vert"), builtinCode("outline.frag"), nil)
	return nil
}

func panelInput(features) ([]vk.VertexInputBindingDescription, []vk.VertexInputAttributeDescription) {
	return []vk.VertexInputBindingDescription{{Stride: uint32(unsafe.Sizeof(paint.Vertex{}))}},
		[]vk.VertexInputAttributeDescription{
			{Format: vk.FormatR32G32B32A32Sfloat},
			{Location: 1, Format: vk.FormatR8G8B8A8Unorm, Offset: uint32(unsafe.Offsetof(paint.Vertex{}.Color))},
		}
}

func (p *painter) SetTexture(texture paint.Texture, picture *image.RGBA) {
	p.replace(texture, nil)
	if picture != nil && !picture.Rect.Empty() {
		p.waiting[texture] = picture
	}
}

func (p *painter) replace(texture paint.Texture, next *target) {
	if old := p.pictures[texture]; old != nil {
		p.dropped = append(p.dropped, old)
	}
	delete(p.waiting, texture)
	if delete(p.pictures, texture); next != nil {
		p.pictures[texture] = next
	}
}

func (p *painter) Present(frame *paint.Frame) (err error) {
	defer catch(&err)
	f, s := p.nextFrame(), &p.swapchain
	if output := s.acquire(vk.Extent2D{Width: uint32(frame.Size.X), Height: uint32(frame.Size.Y)}, f.acquired); output != nil {
		p.paint(frame, output)
		output.become(f.commands, asPresented)
		f.submit(s.drawn[s.index])
		s.present()
	}
	return nil
}

func (p *painter) Capture(frame *paint.Frame) (picture *image.RGBA, err error) {
	defer catch(&err)
	f := p.nextFrame()
	output := p.newPicture(frame.Size.X, frame.Size.Y)
	f.retire(output)
	p.paint(frame, output)
	return p.download(output), nil
}

func (p *painter) paint(frame *paint.Frame, output *target) {
	f := p.frame
	p.frameNumber++
	f.begin()
	p.exchangePictures()
	geometry, bytes := f.upload(len(vk.Bytes(frame.Vertices))+len(vk.Bytes(frame.Indices))+4, vk.BufferUsageVertexBuffer|vk.BufferUsageIndexBuffer)
	f.retire(geometry)
	indicesAt := copy(bytes, vk.Bytes(frame.Vertices))
	copy(bytes[indicesAt:], vk.Bytes(frame.Indices))
	f.endUploads()

	(&pass{color: output, load: vk.AttachmentLoadOpClear, area: output.area()}).begin(f.commands)
	vk.CmdBindPipeline(f.commands, vk.PipelineBindPointGraphics, p.panel.pipeline(variant{
		attachments: attachments{color: output.Format, samples: 1}, topology: vk.PrimitiveTopologyTriangleList, blending: blendAlpha,
	}))
	vk.CmdSetCullMode(f.commands, vk.CullModeNone)
	vk.CmdSetFrontFace(f.commands, vk.FrontFaceCounterClockwise)
	vk.CmdBindVertexBuffers(f.commands, 0, 1, &geometry.Handle, new(uint64))
	vk.CmdBindIndexBuffer(f.commands, geometry.Handle, uint64(indicesAt), vk.IndexTypeUINT16)
	p.drawBatches(frame.Batches, output)
	vk.CmdEndRendering(f.commands)
}

func (p *painter) exchangePictures() {
	for _, old := range p.dropped {
		p.frame.retire(old)
	}
	p.dropped = nil
	for texture, picture := range p.waiting {
		size, pixels := picture.Rect.Size(), picture.Pix
		if picture.Stride != 4*size.X {
			pixels = nil
			for y := range size.Y {
				pixels = append(pixels, picture.Pix[y*picture.Stride:][:4*size.X]...)
			}
		}
		spec := device.ImageSpec{Width: uint32(size.X), Height: uint32(size.Y), Format: vk.FormatR8G8B8A8Unorm}
		p.pictures[texture] = p.uploadImage(spec, pixels)
	}
	clear(p.waiting)
}

func (p *painter) drawBatches(batches []paint.Batch, output *target) {
	commands, size := p.frame.commands, sizeOf(output.area())
	var bound *target
	for _, batch := range batches {
		picture, clip := p.pictures[batch.Texture], batch.Clip.Intersect(image.Rect(0, 0, int(output.Width), int(output.Height)))
		if picture == nil || clip.Empty() {
			continue
		}
		if picture != bound {
			bound = picture
			(&binding{p.imageSet(picture, picture), output.area(), pushBlock{a: fmath.V4(size.X, size.Y, 0, 0)}}).record(commands, p.layouts.screen)
		}
		vk.CmdSetScissor(commands, 0, 1, &vk.Rect2D{
			Offset: vk.Offset2D{X: int32(clip.Min.X), Y: int32(clip.Min.Y)}, Extent: vk.Extent2D{Width: uint32(clip.Dx()), Height: uint32(clip.Dy())},
		})
		vk.CmdDrawIndexed(commands, batch.Count, 1, batch.FirstIndex, int32(batch.FirstVertex), 0)
	}
}

func (p *painter) Close() error {
	err := p.device.WaitIdle()
	for texture := range p.pictures {
		p.replace(texture, nil)
	}
	for _, picture := range p.dropped {
		picture.Destroy()
	}
	p.panel.Destroy()
	p.outline.Destroy()
	p.swapchain.destroy()
	p.destroy()
	return err
}
