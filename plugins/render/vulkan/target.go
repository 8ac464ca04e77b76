package vulkan

import (
	"slices"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

// A use is a way of touching an image.
type use struct {
	layout vk.ImageLayout
	stages vk.PipelineStageFlags2
	access vk.AccessFlags2
}

var (
	asColor = use{
		vk.ImageLayoutColorAttachmentOptimal, vk.PipelineStage2ColorAttachmentOutput,
		vk.Access2ColorAttachmentRead | vk.Access2ColorAttachmentWrite,
	}
	asDepth = use{
		vk.ImageLayoutDepthStencilAttachmentOptimal, vk.PipelineStage2EarlyFragmentTests | vk.PipelineStage2LateFragmentTests,
		vk.Access2DepthStencilAttachmentRead | vk.Access2DepthStencilAttachmentWrite,
	}
	// Depth is resolved at the stage at which colour is, which holds for both of the images.
	asResolvedDepth = use{asDepth.layout, asDepth.stages | asColor.stages, asDepth.access | asColor.access}
	asSampled       = use{sampledLayout, vk.PipelineStage2VertexShader | vk.PipelineStage2FragmentShader, vk.Access2ShaderRead}
	asSource        = use{vk.ImageLayoutTransferSrcOptimal, vk.PipelineStage2AllTransfer, vk.Access2TransferRead}
	asDestination   = use{vk.ImageLayoutTransferDstOptimal, vk.PipelineStage2AllTransfer, vk.Access2TransferWrite}
	asPresented     = use{vk.ImageLayoutPresentSrcKHR, vk.PipelineStage2AllCommands, 0}
	// asAcquired chains to the stage at which a frame waits for its swapchain image.
	asAcquired = use{vk.ImageLayoutUndefined, vk.PipelineStage2ColorAttachmentOutput, 0}
)

// A target is an image that remembers its last use, from which barriers follow.
type target struct {
	*device.Image
	last use
}

func newTarget(d *device.Device, spec device.ImageSpec) *target {
	return &target{Image: must(d.NewImage(spec))}
}

// become records the barrier before the next use.
func (t *target) become(commands vk.CommandBuffer, next use) {
	if next == asSampled && t.last == asSampled {
		return
	}
	transition(commands, t.Handle, t.Range(), t.last, next)
	t.last = next
}

func transition(commands vk.CommandBuffer, image vk.Image, part vk.ImageSubresourceRange, from, to use) {
	vk.CmdPipelineBarrier2(commands, &vk.DependencyInfo{
		ImageMemoryBarrierCount: 1,
		PImageMemoryBarriers: &vk.ImageMemoryBarrier2{
			SrcStageMask: from.stages, SrcAccessMask: from.access, OldLayout: from.layout,
			DstStageMask: to.stages, DstAccessMask: to.access, NewLayout: to.layout,
			SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
			Image: image, SubresourceRange: part,
		},
	})
}

func (t *target) area() vk.Rect2D {
	return vk.Rect2D{Extent: vk.Extent2D{Width: t.Width, Height: t.Height}}
}

func (t *target) Destroy() {
	if t != nil {
		t.Image.Destroy()
	}
}

// transients lends the images that passes hand to each other. Cameras of one
// size share them, and so do frames.
type transients struct {
	device *device.Device
	images []transient
}

type transient struct {
	*target
	spec        device.ImageSpec
	lent, fresh bool
}

func (p *transients) borrow(spec device.ImageSpec) *target {
	at := slices.IndexFunc(p.images, func(t transient) bool { return t.spec == spec && !t.lent })
	if at < 0 {
		at, p.images = len(p.images), append(p.images, transient{target: newTarget(p.device, spec), spec: spec})
	}
	p.images[at].lent, p.images[at].fresh = true, true
	return p.images[at].target
}

func (p *transients) returnAll() {
	for i := range p.images {
		p.images[i].lent = false
	}
}

// retireUnused drops what this frame did not borrow, as after a resize.
func (p *transients) retireUnused(f *frame) {
	p.images = slices.DeleteFunc(p.images, func(t transient) bool {
		if !t.fresh {
			f.retire(t.target)
		}
		return !t.fresh
	})
	for i := range p.images {
		p.images[i].fresh = false
	}
}

func (p *transients) destroy() {
	for _, t := range p.images {
		t.Destroy()
	}
}
