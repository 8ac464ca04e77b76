package gpu

import (
	"bytes"
	"fmt"
	"unsafe"

	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/shaders/physics"
)

// A solver is a swarm.Device. It submits a tick and waits for it, so one set of everything is enough.
type solver struct {
	device *device.Device
	handle vk.Device

	setLayout   vk.DescriptorSetLayout
	descriptors vk.DescriptorPool
	set         vk.DescriptorSet
	layout      vk.PipelineLayout
	passes      [len(swarm.Passes)]vk.Pipeline
	shaders     map[*byte]vk.Pipeline

	pool     vk.CommandPool
	commands vk.CommandBuffer
	fence    vk.Fence

	storage
}

func open(on *device.Device) (swarm.Device, error) {
	s := &solver{device: on, handle: on.Handle(), shaders: map[*byte]vk.Pipeline{}}
	if limit := on.Adapter().Properties.Limits.MaxPerStageDescriptorStorageBuffers; limit < bindings {
		return nil, fmt.Errorf("%s gives a shader %d storage buffers, and %d are needed", s.Name(), limit, bindings)
	}
	for _, step := range []func() error{s.createLayout, s.createCommands, s.createPasses} {
		if err := step(); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

func (s *solver) Name() string { return s.device.Adapter().Name }

func (s *solver) createLayout() error {
	var list [bindings]vk.DescriptorSetLayoutBinding
	for i := range list {
		list[i] = vk.DescriptorSetLayoutBinding{Binding: uint32(i), DescriptorType: vk.DescriptorTypeStorageBuffer, DescriptorCount: 1, StageFlags: vk.ShaderStageCompute}
	}
	result := vk.CreateDescriptorSetLayout(s.handle, &vk.DescriptorSetLayoutCreateInfo{BindingCount: bindings, PBindings: &list[0]}, &s.setLayout)
	if result == vk.Success {
		size := vk.DescriptorPoolSize{Type: vk.DescriptorTypeStorageBuffer, DescriptorCount: bindings}
		result = vk.CreateDescriptorPool(s.handle, &vk.DescriptorPoolCreateInfo{MaxSets: 1, PoolSizeCount: 1, PPoolSizes: &size}, &s.descriptors)
	}
	if result == vk.Success {
		result = vk.AllocateDescriptorSets(s.handle, &vk.DescriptorSetAllocateInfo{DescriptorPool: s.descriptors, DescriptorSetCount: 1, PSetLayouts: &s.setLayout}, &s.set)
	}
	if result == vk.Success {
		constants := vk.PushConstantRange{StageFlags: vk.ShaderStageCompute, Size: uint32(unsafe.Sizeof(kernel.Step{}))}
		info := vk.PipelineLayoutCreateInfo{SetLayoutCount: 1, PSetLayouts: &s.setLayout, PushConstantRangeCount: 1, PPushConstantRanges: &constants}
		result = vk.CreatePipelineLayout(s.handle, &info, &s.layout)
	}
	return device.Check(result, "laying out the physics buffers")
}

func (s *solver) createCommands() error {
	result := vk.CreateCommandPool(s.handle, &vk.CommandPoolCreateInfo{QueueFamilyIndex: s.device.Adapter().Family}, &s.pool)
	if result == vk.Success {
		result = vk.AllocateCommandBuffers(s.handle, &vk.CommandBufferAllocateInfo{CommandPool: s.pool, CommandBufferCount: 1}, &s.commands)
	}
	if result == vk.Success {
		result = vk.CreateFence(s.handle, &vk.FenceCreateInfo{}, &s.fence)
	}
	return device.Check(result, "creating the physics commands")
}

func (s *solver) createPasses() error {
	for i, pass := range swarm.Passes {
		code, err := physics.Compiled.ReadFile("spirv/" + pass.Name + ".spv")
		if err == nil {
			s.passes[i], err = s.compile(pass.Name, code)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *solver) compile(name string, code []byte) (pipeline vk.Pipeline, err error) {
	words := make([]uint32, len(code)/4)
	copy(vk.Bytes(words), code)
	words = declareArithmetic(words, &s.device.Adapter().FloatControls)
	var module vk.ShaderModule
	result := vk.CreateShaderModule(s.handle, &vk.ShaderModuleCreateInfo{CodeSize: uintptr(4 * len(words)), PCode: &words[0]}, &module)
	if result == vk.Success {
		defer vk.DestroyShaderModule(s.handle, module)
		stage := vk.PipelineShaderStageCreateInfo{Stage: vk.ShaderStageCompute, Module: module, PName: vk.CString("main")}
		result = vk.CreateComputePipelines(s.handle, s.device.PipelineCache(), 1, &vk.ComputePipelineCreateInfo{Stage: stage, Layout: s.layout}, &pipeline)
	}
	return pipeline, device.Check(result, "compiling the physics shader "+name)
}

// compileShaders makes the pipelines of a project's shaders, the first time that each is met.
func (s *solver) compileShaders(shaders []swarm.Shader) error {
	for _, shader := range shaders {
		header, function := physics.ConditionHeader, "condition"
		if shader.IsForce {
			header, function = physics.ForceHeader, "force"
		}
		code, ok := bytes.CutPrefix(shader.Code, []byte(header))
		if !ok || len(code) < 4 {
			return fmt.Errorf("%s is used as a %s, but is not a .comp file with a function of that name", shader.Name, function)
		}
		if s.shaders[&shader.Code[0]] == 0 {
			pipeline, err := s.compile(shader.Name, code)
			if err != nil {
				return err
			}
			s.shaders[&shader.Code[0]] = pipeline
		}
	}
	return nil
}

func (s *solver) Close() {
	for _, pipeline := range s.passes {
		vk.DestroyPipeline(s.handle, pipeline)
	}
	for _, pipeline := range s.shaders {
		vk.DestroyPipeline(s.handle, pipeline)
	}
	vk.DestroyFence(s.handle, s.fence)
	vk.DestroyCommandPool(s.handle, s.pool)
	vk.DestroyPipelineLayout(s.handle, s.layout)
	vk.DestroyDescriptorPool(s.handle, s.descriptors)
	vk.DestroyDescriptorSetLayout(s.handle, s.setLayout)
	for _, buffer := range append(s.buffers[:], s.upload, s.download) {
		buffer.Destroy()
	}
}
