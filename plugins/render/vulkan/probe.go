package vulkan

import (
	"math/bits"

	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

const (
	probeSide   = 128
	probeLevels = 5
	// Every driver can draw to, blend, multisample and filter this format.
	hdrFormat = vk.FormatR16G16B16A16Sfloat
)

// probeSamples is how many directions each level averages.
var probeSamples = [probeLevels]float32{1, 24, 64, 128, 256}

// cubeFaces holds each face's right, down and forward, in Vulkan's order.
var cubeFaces = [6]fmath.Mat4{
	{2: -1, 5: -1, 8: 1}, {2: 1, 5: -1, 8: -1},
	{0: 1, 6: 1, 9: 1}, {0: 1, 6: -1, 9: -1},
	{0: 1, 5: -1, 10: 1}, {0: -1, 5: -1, 10: -1},
}

// sky is the panorama, and the probe that turns the sky into ambient light.
type sky struct {
	key      textureKey
	panorama *target
	probe    *target
	baked    snapshot.Sky
}

func (r *renderer) preparePanorama() {
	s, key := &r.sky, textureKey{r.world.Environment.Panorama, true}
	if s.panorama != nil && key == s.key {
		return
	}
	if s.panorama != nil {
		r.textures.release(s.key)
	}
	s.key, s.panorama = key, r.holdTexture(key)
}

// addProbePasses filters the sky again if it has changed, and returns the probe.
func (r *renderer) addProbePasses(set vk.DescriptorSet) *target {
	s := &r.sky
	if s.probe == nil {
		s.probe = newTarget(r.device, device.ImageSpec{
			Width: probeSide, Height: probeSide, Levels: probeLevels, Layers: 6, Cube: true,
			Format: hdrFormat, Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled,
		})
	} else if s.baked == r.world.Environment.Sky {
		return s.probe
	}
	s.baked = r.world.Environment.Sky
	for level := range uint32(probeLevels) {
		side := uint32(probeSide) >> level
		area := vk.Rect2D{Extent: vk.Extent2D{Width: side, Height: side}}
		// Read the panorama at about the probe's own detail, so that few samples leave no noise.
		detail := float32(max(bits.Len32(s.panorama.Width/(4*side))-1, 0) + int(min(level, 1)))
		parameters := fmath.V4(float32(level)/(probeLevels-1), probeSamples[level], detail, 0)
		for face, axes := range cubeFaces {
			r.graph.addPass(pass{name: "probe", color: s.probe, level: level, layer: uint32(face), load: vk.AttachmentLoadOpDontCare, area: area})
			r.graph.addFullscreen(r.programs.probe, variant{features: r.features & hasPanorama}, binding{set, area, pushBlock{axes, parameters}})
		}
	}
	return s.probe
}
