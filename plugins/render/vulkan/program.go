package vulkan

import (
	"unsafe"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/shaders"
)

type blending uint8

const (
	replace blending = iota
	blendAlpha
	blendAdd
	blendPremultiplied
)

type depthUse uint8

// The cameras' depth is reversed, 1 at the near plane, which keeps precision far away.
const (
	ignoreDepth depthUse = iota
	testDepth
	writeDepth
	whereHidden // passes only behind what is drawn
	shadowDepth
)

// attachments is what a pipeline needs to know of a pass.
type attachments struct {
	color, depth vk.Format
	samples      vk.SampleCountFlags
}

// A variant selects one of a program's pipelines.
type variant struct {
	attachments
	features features
	topology vk.PrimitiveTopology
	blending blending
	depth    depthUse
}

// A vertexInput describes a variant's vertex buffers.
type vertexInput func(features) ([]vk.VertexInputBindingDescription, []vk.VertexInputAttributeDescription)

// A program is a pair of shaders, and the pipelines made from it so far.
type program struct {
	device           *device.Device
	layout           vk.PipelineLayout
	vertex, fragment vk.ShaderModule
	input            vertexInput
	pipelines        map[variant]vk.Pipeline
}

func builtinCode(name string) []byte {
	return must(shaders.Compiled.ReadFile("spirv/" + name + ".spv"))
}

func newProgram(d *device.Device, layout vk.PipelineLayout, vertex, fragment []byte, input vertexInput) *program {
	return &program{d, layout, newModule(d, vertex), newModule(d, fragment), input, map[variant]vk.Pipeline{}}
}

func newModule(d *device.Device, code []byte) (module vk.ShaderModule) {
	words := make([]uint32, len(code)/4) // for its alignment
	copy(vk.Bytes(words), code)
	info := vk.ShaderModuleCreateInfo{CodeSize: uintptr(4 * len(words)), PCode: unsafe.SliceData(words)}
	checkResult(vk.CreateShaderModule(d.Handle(), &info, &module), "loading a shader")
	return module
}

func (p *program) pipeline(v variant) vk.Pipeline {
	pipeline, ok := p.pipelines[v]
	if !ok {
		pipeline = p.build(v)
		p.pipelines[v] = pipeline
	}
	return pipeline
}

func (p *program) build(v variant) (pipeline vk.Pipeline) {
	constants := vk.SpecializationInfo{
		MapEntryCount: 1, PMapEntries: &vk.SpecializationMapEntry{Size: 4}, DataSize: 4, PData: unsafe.Pointer(&v.features),
	}
	stages := []vk.PipelineShaderStageCreateInfo{
		{Stage: vk.ShaderStageVertex, Module: p.vertex, PName: vk.CString("main"), PSpecializationInfo: &constants},
		{Stage: vk.ShaderStageFragment, Module: p.fragment, PName: vk.CString("main"), PSpecializationInfo: &constants},
	}
	if v.features.has(depthOnly) && !v.features.has(isMasked|isCustom) {
		stages = stages[:1]
	}
	colors := vk.Bool(v.color != vk.FormatUndefined)
	dynamic := []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor, vk.DynamicStateCullMode, vk.DynamicStateFrontFace}
	info := vk.GraphicsPipelineCreateInfo{
		PNext: unsafe.Pointer(&vk.PipelineRenderingCreateInfo{
			SType:                vk.StructureTypePipelineRenderingCreateInfo,
			ColorAttachmentCount: colors, PColorAttachmentFormats: &v.color, DepthAttachmentFormat: v.attachments.depth,
		}),
		StageCount: uint32(len(stages)), PStages: &stages[0],
		PVertexInputState:   p.inputState(v.features),
		PInputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{Topology: v.topology},
		PViewportState:      &vk.PipelineViewportStateCreateInfo{ViewportCount: 1, ScissorCount: 1},
		PRasterizationState: &vk.PipelineRasterizationStateCreateInfo{
			LineWidth: 1, DepthBiasEnable: vk.Bool(v.depth == shadowDepth), DepthBiasConstantFactor: 4, DepthBiasSlopeFactor: 1.5,
		},
		PMultisampleState:  &vk.PipelineMultisampleStateCreateInfo{RasterizationSamples: v.samples},
		PDepthStencilState: v.depth.state(),
		PColorBlendState:   &vk.PipelineColorBlendStateCreateInfo{AttachmentCount: colors, PAttachments: v.blending.state()},
		PDynamicState:      &vk.PipelineDynamicStateCreateInfo{DynamicStateCount: uint32(len(dynamic)), PDynamicStates: &dynamic[0]},
		Layout:             p.layout,
	}
	checkResult(vk.CreateGraphicsPipelines(p.device.Handle(), p.device.PipelineCache(), 1, &info, &pipeline), "creating a pipeline")
	return pipeline
}

func (p *program) inputState(f features) *vk.PipelineVertexInputStateCreateInfo {
	if p.input == nil {
		return &vk.PipelineVertexInputStateCreateInfo{}
	}
	bindings, attributes := p.input(f)
	return &vk.PipelineVertexInputStateCreateInfo{
		VertexBindingDescriptionCount: uint32(len(bindings)), PVertexBindingDescriptions: &bindings[0],
		VertexAttributeDescriptionCount: uint32(len(attributes)), PVertexAttributeDescriptions: &attributes[0],
	}
}

// floatsPerInstance describes one buffer of structures whose fields have these numbers of floats.
func floatsPerInstance(counts ...uint32) vertexInput {
	return func(features) (_ []vk.VertexInputBindingDescription, attributes []vk.VertexInputAttributeDescription) {
		var offset uint32
		for i, count := range counts {
			format := map[uint32]vk.Format{3: vk.FormatR32G32B32Sfloat, 4: vk.FormatR32G32B32A32Sfloat}[count]
			attributes = append(attributes, vk.VertexInputAttributeDescription{Location: uint32(i), Format: format, Offset: offset})
			offset += 4 * count
		}
		return []vk.VertexInputBindingDescription{{Stride: offset, InputRate: vk.VertexInputRateInstance}}, attributes
	}
}

func (d depthUse) state() *vk.PipelineDepthStencilStateCreateInfo {
	compare := vk.CompareOpGreaterOrEqual
	if d == shadowDepth || d == whereHidden {
		compare = vk.CompareOpLess
	}
	return &vk.PipelineDepthStencilStateCreateInfo{
		DepthTestEnable: vk.Bool(d != ignoreDepth), DepthWriteEnable: vk.Bool(d == writeDepth || d == shadowDepth), DepthCompareOp: compare,
	}
}

// state leaves the target opaque whatever is blended onto it.
func (b blending) state() *vk.PipelineColorBlendAttachmentState {
	state := &vk.PipelineColorBlendAttachmentState{
		BlendEnable:         vk.Bool(b != replace),
		SrcColorBlendFactor: vk.BlendFactorSrcAlpha, DstColorBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
		SrcAlphaBlendFactor: vk.BlendFactorOne, DstAlphaBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
		ColorWriteMask: vk.ColorComponentR | vk.ColorComponentG | vk.ColorComponentB | vk.ColorComponentA,
	}
	if b == blendPremultiplied {
		state.SrcColorBlendFactor = vk.BlendFactorOne
	}
	if b == blendAdd {
		state.DstColorBlendFactor = vk.BlendFactorOne
	}
	return state
}

func (p *program) Destroy() {
	if p == nil {
		return
	}
	for _, pipeline := range p.pipelines {
		vk.DestroyPipeline(p.device.Handle(), pipeline)
	}
	vk.DestroyShaderModule(p.device.Handle(), p.vertex)
	vk.DestroyShaderModule(p.device.Handle(), p.fragment)
}
