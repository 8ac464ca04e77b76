package vulkan

import (
	"fmt"
	"time"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

const framesInFlight = 2

// hangTimeout is how long a frame may take before the device counts as lost.
// It allows for a software driver that compiles many pipelines on a busy machine.
const hangTimeout = 3 * time.Minute

type destroyer interface{ Destroy() }

// A frame is what the CPU fills while the GPU draws the others.
type frame struct {
	device      *device.Device
	pool        vk.CommandPool
	commands    vk.CommandBuffer
	fence       vk.Fence
	acquired    vk.Semaphore
	pending     bool
	descriptors descriptorPools
	staging     arena // the source of copies
	data        arena // what shaders read in this frame only
	timer       timer
	// retired is destroyed once the fence is signalled. One queue runs in order,
	// so by then no earlier frame uses it either.
	retired []destroyer
}

func (f *frame) create(d *device.Device) {
	f.device, f.descriptors.device, f.timer.device = d, d.Handle(), d
	limits := &d.Adapter().Properties.Limits
	alignment := max(16, limits.MinUniformBufferOffsetAlignment, limits.MinStorageBufferOffsetAlignment)
	f.staging, f.data = arena{frame: f, alignment: alignment}, arena{frame: f, alignment: alignment, mirrored: true}
	pool := vk.CommandPoolCreateInfo{Flags: vk.CommandPoolCreateTransient, QueueFamilyIndex: d.Adapter().Family}
	checkResult(vk.CreateCommandPool(d.Handle(), &pool, &f.pool), "creating a command pool")
	buffers := vk.CommandBufferAllocateInfo{CommandPool: f.pool, CommandBufferCount: 1}
	checkResult(vk.AllocateCommandBuffers(d.Handle(), &buffers, &f.commands), "creating a command buffer")
	checkResult(vk.CreateFence(d.Handle(), &vk.FenceCreateInfo{}, &f.fence), "creating a fence")
	f.acquired = newSemaphore(d)
}

func newSemaphore(d *device.Device) (semaphore vk.Semaphore) {
	checkResult(vk.CreateSemaphore(d.Handle(), &vk.SemaphoreCreateInfo{}, &semaphore), "creating a semaphore")
	return semaphore
}

// wait returns when the GPU has finished what the frame last submitted.
func (f *frame) wait() {
	if !f.pending {
		return
	}
	result := waitForFences(f.device.Handle(), 1, &f.fence, 1, uint64(hangTimeout))
	if result == vk.Timeout {
		check(fmt.Errorf("a frame took more than %v: %w", hangTimeout, device.ErrLost))
	}
	checkResult(result, "waiting for a frame")
	checkResult(vk.ResetFences(f.device.Handle(), 1, &f.fence), "resetting a fence")
	f.pending = false
	f.destroyRetired()
}

// waitForFences is a variable so that a test can lose the device.
var waitForFences = vk.WaitForFences

func (f *frame) retire(resource destroyer) { f.retired = append(f.retired, resource) }

func (f *frame) destroyRetired() {
	for _, resource := range f.retired {
		resource.Destroy()
	}
	clear(f.retired)
	f.retired = f.retired[:0]
}

const (
	readingStages = vk.PipelineStage2VertexInput | vk.PipelineStage2VertexShader | vk.PipelineStage2FragmentShader
	uploadStages  = vk.PipelineStage2AllTransfer | vk.PipelineStage2ComputeShader
	uploadAccess  = vk.Access2TransferWrite | vk.Access2ShaderWrite
)

// begin starts recording, with uploads. Call wait first.
func (f *frame) begin() {
	f.descriptors.reset()
	f.staging.used, f.data.used = 0, 0
	checkResult(vk.ResetCommandPool(f.device.Handle(), f.pool, 0), "resetting a command pool")
	begin := vk.CommandBufferBeginInfo{Flags: vk.CommandBufferUsageOneTimeSubmit}
	checkResult(vk.BeginCommandBuffer(f.commands, &begin), "starting a frame")
	// The frame before may still be reading the instances that this one overwrites.
	f.barrier(vk.MemoryBarrier2{
		SrcStageMask: readingStages | uploadStages, SrcAccessMask: uploadAccess,
		DstStageMask: uploadStages, DstAccessMask: uploadAccess,
	})
}

// endUploads makes every buffer written so far ready for drawing.
func (f *frame) endUploads() {
	f.data.flush()
	f.barrier(vk.MemoryBarrier2{
		SrcStageMask: uploadStages, SrcAccessMask: uploadAccess,
		DstStageMask:  readingStages,
		DstAccessMask: vk.Access2IndexRead | vk.Access2VertexAttributeRead | vk.Access2UniformRead | vk.Access2ShaderRead,
	})
}

func (f *frame) barrier(barrier vk.MemoryBarrier2) {
	vk.CmdPipelineBarrier2(f.commands, &vk.DependencyInfo{MemoryBarrierCount: 1, PMemoryBarriers: &barrier})
}

// submit sends the frame. With a semaphore to signal, it first waits for the acquired image.
func (f *frame) submit(drawn vk.Semaphore) {
	checkResult(vk.EndCommandBuffer(f.commands), "ending a frame")
	info := vk.SubmitInfo2{
		CommandBufferInfoCount: 1, PCommandBufferInfos: &vk.CommandBufferSubmitInfo{CommandBuffer: f.commands},
		PWaitSemaphoreInfos:   &vk.SemaphoreSubmitInfo{Semaphore: f.acquired, StageMask: vk.PipelineStage2ColorAttachmentOutput},
		PSignalSemaphoreInfos: &vk.SemaphoreSubmitInfo{Semaphore: drawn, StageMask: vk.PipelineStage2AllCommands},
	}
	if drawn != 0 {
		info.WaitSemaphoreInfoCount, info.SignalSemaphoreInfoCount = 1, 1
	}
	check(f.device.Submit(&info, f.fence))
	f.pending = true
}

// stage returns a buffer to copy from, which lasts for this frame.
func (f *frame) stage(size int) *device.Buffer {
	buffer := must(f.device.NewBuffer(uint64(size), vk.BufferUsageTransferSrc, device.Upload))
	f.retire(buffer)
	return buffer
}

// upload returns a new buffer in device memory, and the bytes to fill for it before submit.
func (f *frame) upload(size int, usage vk.BufferUsageFlags) (*device.Buffer, []byte) {
	source := f.stage(size)
	buffer := must(f.device.NewBuffer(source.Size, usage|vk.BufferUsageTransferDst, device.GPUOnly))
	vk.CmdCopyBuffer(f.commands, source.Handle, buffer.Handle, 1, &vk.BufferCopy{Size: source.Size})
	return buffer, source.Data
}

func (f *frame) destroy() {
	if f.device == nil {
		return
	}
	f.destroyRetired()
	f.staging.destroy()
	f.data.destroy()
	f.descriptors.Destroy()
	f.timer.destroy()
	vk.DestroySemaphore(f.device.Handle(), f.acquired)
	vk.DestroyFence(f.device.Handle(), f.fence)
	vk.DestroyCommandPool(f.device.Handle(), f.pool)
}
