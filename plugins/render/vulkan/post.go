package vulkan

import (
	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

const (
	bloomLevels    = 6
	bloomThreshold = 1.7  // sunlit white stays below it
	bloomStrength  = 0.22 // of each level
)

// addPostPasses takes a camera's picture to an area of the output.
func (r *renderer) addPostPasses(picture, output *target, area vk.Rect2D) {
	bloom, f := picture, r.features&toneFeatures|toDisplay
	if r.features.has(toDisplay) {
		f = 0 // it needs only scaling up
	} else if r.world.Environment.Bloom > 0 {
		bloom, f = r.addBloomPasses(picture), f|hasBloom
	}
	r.graph.addPass(pass{name: "composite", color: output, load: vk.AttachmentLoadOpDontCare, area: area, samples: [2]*target{picture, bloom}})
	push := pushBlock{a: fmath.Vec4{X: bloomStrength * r.world.Environment.Bloom}}
	r.graph.addFullscreen(r.programs.composite, variant{features: f}, binding{r.imageSet(picture, bloom), area, push})
}

// addBloomPasses blurs the brightest light down a pyramid, and sums the levels on the way back up.
func (r *renderer) addBloomPasses(picture *target) *target {
	var levels [bloomLevels]*target
	source, threshold := picture, float32(bloomThreshold)
	for i := range levels {
		levels[i] = r.transients.borrow(device.ImageSpec{
			Width: max(source.Width/2, 1), Height: max(source.Height/2, 1), Format: hdrFormat,
			Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled,
		})
		r.addBloomStep(source, levels[i], replace, threshold, 1)
		source, threshold = levels[i], 0
	}
	for i := len(levels) - 1; i > 0; i-- {
		r.addBloomStep(levels[i], levels[i-1], blendAdd, 0, 0.85)
	}
	return levels[0]
}

func (r *renderer) addBloomStep(source, destination *target, blend blending, threshold, gain float32) {
	p := pass{name: "bloom", color: destination, area: destination.area(), samples: [2]*target{source}}
	if blend == replace {
		p.load = vk.AttachmentLoadOpDontCare
	}
	r.graph.addPass(p)
	push := pushBlock{a: fmath.V4(1/float32(source.Width), 1/float32(source.Height), threshold, gain)}
	r.graph.addFullscreen(r.programs.bloom, variant{features: hasBloom.when(threshold > 0), blending: blend}, binding{r.imageSet(source, source), p.area, push})
}

func (r *renderer) imageSet(first, second *target) vk.DescriptorSet {
	images := []vk.DescriptorImageInfo{r.sampled(first, screenSampler), r.sampled(second, screenSampler)}
	return r.frame.descriptors.newSet(&r.layouts.images, nil, images)
}
