package gpu

import (
	"math"
	"unsafe"

	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

const groupSize = 64 // as in solver.glsl

func (s *solver) Run(batch *swarm.Batch, result *swarm.Result) error {
	start := batch.Start
	if start == nil && (batch.Bodies > s.capacity || s.capacity == 0) {
		start = &swarm.State{}
		if err := s.State(start); err != nil {
			return err
		}
	}
	if start != nil {
		s.capacity, s.latest = swarm.Capacity(max(batch.Bodies, len(start.Bodies))), 0
	}
	if err := s.compileShaders(batch.Shaders); err != nil {
		return err
	}
	if err := s.reserve(batch); err != nil {
		return err
	}
	if err := s.stage(batch, start); err != nil {
		return err
	}
	step := batch.Step(&s.atlas, s.latest, swarm.Pool(s.capacity)-s.latest)
	if err := s.submit(func() { s.record(batch, &step, start != nil) }); err != nil {
		return err
	}
	counts := view[uint32](s.download.Data, kernel.Counters)
	s.slots, s.pairs, s.latest = batch.Bodies, int(counts[kernel.CountPairs]), int(step.Current)
	return result.Read(batch.Tick, counts, view[uint32](s.buffers[reports].Data, int(counts[kernel.CountReportWords])))
}

func (s *solver) record(batch *swarm.Batch, step *kernel.Step, afresh bool) {
	if afresh {
		s.zero(bodies)
		s.zero(cells)
		s.barrier()
	}
	s.zero(counters)
	offset := 0
	for _, w := range s.writes {
		s.copy(s.upload, s.buffers[w.binding], offset, w.offset, len(w.data))
		offset += copy(s.upload.Data[offset:], w.data)
	}
	s.barrier()
	vk.CmdBindDescriptorSets(s.commands, vk.PipelineBindPointCompute, s.layout, 0, 1, &s.set, 0, nil)
	// The last tick's pairs are a guess at this one's. Any number of threads gives the same result.
	pairs := max(batch.Bodies, s.pairs)
	threads := [...]int{swarm.OverBodies: batch.Bodies, swarm.OverCommands: len(batch.Commands), swarm.OverPairs: pairs, swarm.OverContacts: pairs}
	batch.Plan(step,
		func(pass int) { s.dispatch(s.passes[pass], step, threads[swarm.Passes[pass].Over]) },
		func(shader *swarm.Shader) { s.dispatch(s.shaders[&shader.Code[0]], step, batch.Bodies) })
	s.copy(s.buffers[counters], s.download, 0, 0, sizeOf[uint32](kernel.Counters))
}

func (s *solver) dispatch(pipeline vk.Pipeline, step *kernel.Step, threads int) {
	vk.CmdBindPipeline(s.commands, vk.PipelineBindPointCompute, pipeline)
	vk.CmdPushConstants(s.commands, s.layout, vk.ShaderStageCompute, 0, uint32(unsafe.Sizeof(*step)), unsafe.Pointer(step))
	vk.CmdDispatch(s.commands, uint32((threads+groupSize-1)/groupSize), 1, 1)
	s.barrier()
}

// barrier makes all that came before visible to all that follows, the CPU included.
func (s *solver) barrier() {
	const stages = vk.PipelineStage2ComputeShader | vk.PipelineStage2AllTransfer
	const writes = vk.Access2ShaderWrite | vk.Access2TransferWrite
	vk.CmdPipelineBarrier2(s.commands, &vk.DependencyInfo{MemoryBarrierCount: 1, PMemoryBarriers: &vk.MemoryBarrier2{
		SrcStageMask: stages, SrcAccessMask: writes,
		DstStageMask: stages | vk.PipelineStage2Host, DstAccessMask: writes | vk.Access2ShaderRead | vk.Access2TransferRead | vk.Access2HostRead,
	}})
}

// submit records some commands, runs them and waits.
func (s *solver) submit(record func()) error {
	result := vk.ResetCommandPool(s.handle, s.pool, 0)
	if result == vk.Success {
		result = vk.BeginCommandBuffer(s.commands, &vk.CommandBufferBeginInfo{Flags: vk.CommandBufferUsageOneTimeSubmit})
	}
	if result == vk.Success {
		record()
		s.barrier()
		result = vk.EndCommandBuffer(s.commands)
	}
	if result != vk.Success {
		return device.Check(result, "recording a tick of physics")
	}
	info := vk.SubmitInfo2{CommandBufferInfoCount: 1, PCommandBufferInfos: &vk.CommandBufferSubmitInfo{CommandBuffer: s.commands}}
	if err := s.device.Submit(&info, s.fence); err != nil {
		return err
	}
	if result = vk.WaitForFences(s.handle, 1, &s.fence, 1, math.MaxUint64); result == vk.Success {
		result = vk.ResetFences(s.handle, 1, &s.fence)
	}
	return device.Check(result, "waiting for a tick of physics")
}
