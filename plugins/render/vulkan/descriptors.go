package vulkan

import "rengine/internal/vk"

const (
	uniformBuffer = vk.DescriptorTypeUniformBuffer
	storageBuffer = vk.DescriptorTypeStorageBuffer
	sampledImage  = vk.DescriptorTypeCombinedImageSampler

	maxBindings    = 8
	drawingStages  = vk.ShaderStageVertex | vk.ShaderStageFragment
	framePoolSets  = 64
	sampledLayout  = vk.ImageLayoutShaderReadOnlyOptimal
	pushBlockBytes = 80
)

// A setLayout has buffers in its first bindings and images in the rest.
type setLayout struct {
	handle vk.DescriptorSetLayout
	inputs []input
}

// An input is a binding, and the stages that may read it.
type input struct {
	kind   vk.DescriptorType
	stages vk.ShaderStageFlags
}

// A driver may allow a stage only four storage buffers, so each is shown to the one that reads it.
var (
	uniformInput   = input{uniformBuffer, drawingStages}
	imageInput     = input{sampledImage, drawingStages}
	vertexStorage  = input{storageBuffer, vk.ShaderStageVertex}
	pixelStorage   = input{storageBuffer, vk.ShaderStageFragment}
	computeStorage = input{storageBuffer, vk.ShaderStageCompute}
)

// layouts holds the shapes of the shaders' inputs.
type layouts struct {
	view, material, morphs, images setLayout
	scene                          vk.PipelineLayout // view, material, morphs
	screen                         vk.PipelineLayout // images
}

func (l *layouts) create(d vk.Device) {
	l.view = newSetLayout(d, uniformInput, vertexStorage, vertexStorage, pixelStorage, pixelStorage, imageInput, imageInput, imageInput)
	l.material = newSetLayout(d, uniformInput, imageInput, imageInput, imageInput, imageInput, imageInput)
	l.morphs = newSetLayout(d, vertexStorage)
	l.images = newSetLayout(d, imageInput, imageInput)
	l.scene = newPipelineLayout(d, l.view.handle, l.material.handle, l.morphs.handle)
	l.screen = newPipelineLayout(d, l.images.handle)
}

func (l *layouts) destroy(d vk.Device) {
	vk.DestroyPipelineLayout(d, l.scene)
	vk.DestroyPipelineLayout(d, l.screen)
	for _, set := range []setLayout{l.view, l.material, l.morphs, l.images} {
		vk.DestroyDescriptorSetLayout(d, set.handle)
	}
}

func newSetLayout(d vk.Device, inputs ...input) setLayout {
	bindings := make([]vk.DescriptorSetLayoutBinding, len(inputs))
	for i, in := range inputs {
		bindings[i] = vk.DescriptorSetLayoutBinding{Binding: uint32(i), DescriptorType: in.kind, DescriptorCount: 1, StageFlags: in.stages}
	}
	layout := setLayout{inputs: inputs}
	info := vk.DescriptorSetLayoutCreateInfo{BindingCount: uint32(len(inputs)), PBindings: &bindings[0]}
	checkResult(vk.CreateDescriptorSetLayout(d, &info, &layout.handle), "creating a descriptor layout")
	return layout
}

func newPipelineLayout(d vk.Device, sets ...vk.DescriptorSetLayout) (layout vk.PipelineLayout) {
	info := vk.PipelineLayoutCreateInfo{
		SetLayoutCount: uint32(len(sets)), PSetLayouts: &sets[0],
		PushConstantRangeCount: 1, PPushConstantRanges: &vk.PushConstantRange{StageFlags: drawingStages, Size: pushBlockBytes},
	}
	checkResult(vk.CreatePipelineLayout(d, &info, &layout), "creating a pipeline layout")
	return layout
}

// descriptorPools hands out sets that are freed together. Each pool has room
// for its number of the largest sets, so counting sets is enough.
type descriptorPools struct {
	device vk.Device
	single bool // for one set only, as a material's
	pools  []vk.DescriptorPool
	used   int
}

func (p *descriptorPools) newSet(layout *setLayout, buffers []slice, images []vk.DescriptorImageInfo) (set vk.DescriptorSet) {
	if p.used/framePoolSets == len(p.pools) {
		p.addPool()
	}
	handle := layout.handle
	info := vk.DescriptorSetAllocateInfo{DescriptorPool: p.pools[p.used/framePoolSets], DescriptorSetCount: 1, PSetLayouts: &handle}
	checkResult(vk.AllocateDescriptorSets(p.device, &info, &set), "allocating descriptors")
	p.used++
	var writes [maxBindings]vk.WriteDescriptorSet
	for i, in := range layout.inputs {
		writes[i] = vk.WriteDescriptorSet{DstSet: set, DstBinding: uint32(i), DescriptorCount: 1, DescriptorType: in.kind}
		if i < len(buffers) {
			writes[i].PBufferInfo = &buffers[i]
		} else {
			writes[i].PImageInfo = &images[i-len(buffers)]
		}
	}
	vk.UpdateDescriptorSets(p.device, uint32(len(layout.inputs)), &writes[0], 0, nil)
	return set
}

func (p *descriptorPools) addPool() {
	sets := uint32(framePoolSets)
	if p.single {
		sets = 1
	}
	sizes := []vk.DescriptorPoolSize{
		{Type: uniformBuffer, DescriptorCount: sets},
		{Type: storageBuffer, DescriptorCount: 4 * sets},
		{Type: sampledImage, DescriptorCount: 5 * sets},
	}
	var pool vk.DescriptorPool
	info := vk.DescriptorPoolCreateInfo{MaxSets: sets, PoolSizeCount: uint32(len(sizes)), PPoolSizes: &sizes[0]}
	checkResult(vk.CreateDescriptorPool(p.device, &info, &pool), "creating a descriptor pool")
	p.pools = append(p.pools, pool)
}

func (p *descriptorPools) reset() {
	for _, pool := range p.pools {
		checkResult(vk.ResetDescriptorPool(p.device, pool, 0), "resetting descriptors")
	}
	p.used = 0
}

func (p *descriptorPools) Destroy() {
	for _, pool := range p.pools {
		vk.DestroyDescriptorPool(p.device, pool)
	}
}
