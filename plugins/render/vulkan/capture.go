package vulkan

import (
	"fmt"
	"image"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render"
)

func (r *renderer) newPicture(width, height int) *target {
	if limit := int(r.device.Adapter().LongestSide()); min(width, height) < 1 || max(width, height) > limit {
		check(fmt.Errorf("cannot draw a picture of %d by %d: each side must be from 1 to %d", width, height, limit))
	}
	return newTarget(r.device, device.ImageSpec{
		Width: uint32(width), Height: uint32(height), Format: vk.FormatR8G8B8A8Unorm,
		Usage: vk.ImageUsageColorAttachment | vk.ImageUsageTransferSrc,
	})
}

// capture draws the world offscreen and waits for the picture.
func (r *renderer) capture(width, height int, settings render.Settings) (picture *image.RGBA, err error) {
	defer catch(&err)
	f := r.nextFrame()
	output := r.newPicture(width, height)
	f.retire(output)
	r.record(output, settings)
	return r.download(output), nil
}

// download submits the current frame, and returns what it left in an image.
func (r *renderer) download(source *target) *image.RGBA {
	f := r.frame
	picture := image.NewRGBA(image.Rect(0, 0, int(source.Width), int(source.Height)))
	buffer := must(r.device.NewBuffer(uint64(len(picture.Pix)), vk.BufferUsageTransferDst, device.Download))
	defer buffer.Destroy()
	source.become(f.commands, asSource)
	region := wholeImage(source)
	vk.CmdCopyImageToBuffer(f.commands, source.Handle, asSource.layout, buffer.Handle, 1, &region)
	f.barrier(vk.MemoryBarrier2{
		SrcStageMask: vk.PipelineStage2AllTransfer, SrcAccessMask: vk.Access2TransferWrite,
		DstStageMask: vk.PipelineStage2Host, DstAccessMask: vk.Access2HostRead,
	})
	f.submit(0)
	f.wait()
	r.stats.Passes = f.timer.read(r.stats.Passes)
	copy(picture.Pix, buffer.Data)
	return picture
}
