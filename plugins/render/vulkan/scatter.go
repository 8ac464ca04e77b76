package vulkan

import (
	"unsafe"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

// scatterGroup is the size of a work group in shaders/scatter.comp.
const scatterGroup = 64

// scatterRecord is laid out as shaders/scatter.comp reads it.
type scatterRecord struct {
	snapshot.Instance
	slot uint32
	_    [3]uint32
}

// scatter uploads instances that changed here and there, with one dispatch.
type scatter struct {
	set      setLayout
	layout   vk.PipelineLayout
	pipeline vk.Pipeline
}

// worthScattering holds for many short runs, within the least storage range that a driver may have.
func worthScattering(runs, instances int) bool {
	return runs > 16 && instances < 4*runs && instances < 1<<20
}

func (s *scatter) create(d *device.Device) {
	s.set = newSetLayout(d.Handle(), computeStorage, computeStorage)
	s.layout = newPipelineLayout(d.Handle(), s.set.handle)
	module := newModule(d, builtinCode("scatter.comp"))
	defer vk.DestroyShaderModule(d.Handle(), module)
	info := vk.ComputePipelineCreateInfo{
		Stage: vk.PipelineShaderStageCreateInfo{Stage: vk.ShaderStageCompute, Module: module, PName: vk.CString("main")}, Layout: s.layout,
	}
	checkResult(vk.CreateComputePipelines(d.Handle(), d.PipelineCache(), 1, &info, &s.pipeline), "creating a pipeline")
}

// record sends the count instances that the runs' destinations cover.
func (s *scatter) record(f *frame, destination *device.Buffer, instances []snapshot.Instance, runs []vk.BufferCopy, count int) {
	staged, bytes := f.staging.take(count * int(unsafe.Sizeof(scatterRecord{})))
	records := unsafe.Slice((*scatterRecord)(unsafe.Pointer(&bytes[0])), count)
	for _, run := range runs {
		for slot := run.DstOffset / instanceSize; slot < (run.DstOffset+run.Size)/instanceSize; slot++ {
			records[0].Instance, records[0].slot = instances[slot], uint32(slot)
			records = records[1:]
		}
	}
	set := f.descriptors.newSet(&s.set, []slice{staged, whole(destination)}, nil)
	vk.CmdBindPipeline(f.commands, vk.PipelineBindPointCompute, s.pipeline)
	vk.CmdBindDescriptorSets(f.commands, vk.PipelineBindPointCompute, s.layout, 0, 1, &set, 0, nil)
	vk.CmdDispatch(f.commands, uint32(count+scatterGroup-1)/scatterGroup, 1, 1)
}

func (s *scatter) destroy(d vk.Device) {
	vk.DestroyPipeline(d, s.pipeline)
	vk.DestroyPipelineLayout(d, s.layout)
	vk.DestroyDescriptorSetLayout(d, s.set.handle)
}
