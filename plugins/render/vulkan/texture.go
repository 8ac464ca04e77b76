package vulkan

import (
	"math/bits"

	"rengine/engine/asset"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

type textureKey struct {
	snapshot.Ref[asset.Texture]
	sRGB bool
}

// holdTexture returns a texture with all its mipmaps, or white for none.
func (r *renderer) holdTexture(key textureKey) *target {
	return r.textures.hold(key, func() *target {
		source := key.Value
		if source == nil {
			source = &asset.Texture{Width: 1, Height: 1, Pixels: []byte{255, 255, 255, 255}}
		}
		for max(source.Width, source.Height) > int(r.device.Adapter().Properties.Limits.MaxImageDimension2D) {
			source = halve(source)
		}
		spec := device.ImageSpec{Width: uint32(source.Width), Height: uint32(source.Height), Format: vk.FormatR8G8B8A8Unorm}
		if key.sRGB {
			spec.Format = vk.FormatR8G8B8A8Srgb
		}
		spec.Levels = uint32(bits.Len32(max(spec.Width, spec.Height)))
		return r.uploadImage(spec, source.Pixels)
	})
}

// halve keeps every other texel of a texture that is too large for the device.
func halve(source *asset.Texture) *asset.Texture {
	small := &asset.Texture{Width: (source.Width + 1) / 2, Height: (source.Height + 1) / 2}
	for y := range small.Height {
		for x := range small.Width {
			small.Pixels = append(small.Pixels, source.Pixels[8*(y*source.Width+x):][:4]...)
		}
	}
	return small
}

// uploadImage fills the first level from pixels and each other from the one
// before. Vulkan guarantees filtered blits of the 8-bit formats.
func (r *renderer) uploadImage(spec device.ImageSpec, pixels []byte) *target {
	spec.Usage = vk.ImageUsageSampled | vk.ImageUsageTransferDst | vk.ImageUsageTransferSrc
	source, commands := r.frame.stage(len(pixels)), r.frame.commands
	r.stats.Uploaded += copy(source.Data, pixels)
	t := newTarget(r.device, spec)
	t.become(commands, asDestination)
	region := wholeImage(t)
	vk.CmdCopyBufferToImage(commands, source.Handle, t.Handle, asDestination.layout, 1, &region)
	for level := range t.Levels {
		part := vk.ImageSubresourceRange{AspectMask: vk.ImageAspectColor, BaseMipLevel: level, LevelCount: 1, LayerCount: 1}
		transition(commands, t.Handle, part, asDestination, asSource)
		if level+1 < t.Levels {
			var blit vk.ImageBlit
			blit.SrcSubresource, blit.SrcOffsets[1] = mipLevel(t, level)
			blit.DstSubresource, blit.DstOffsets[1] = mipLevel(t, level+1)
			vk.CmdBlitImage(commands, t.Handle, asSource.layout, t.Handle, asDestination.layout, 1, &blit, vk.FilterLinear)
		}
	}
	t.last = asSource
	t.become(commands, asSampled)
	return t
}

func mipLevel(t *target, level uint32) (vk.ImageSubresourceLayers, vk.Offset3D) {
	return vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectColor, MipLevel: level, LayerCount: 1},
		vk.Offset3D{X: int32(max(t.Width>>level, 1)), Y: int32(max(t.Height>>level, 1)), Z: 1}
}

func wholeImage(t *target) vk.BufferImageCopy {
	layers, _ := mipLevel(t, 0)
	return vk.BufferImageCopy{ImageSubresource: layers, ImageExtent: vk.Extent3D{Width: t.Width, Height: t.Height, Depth: 1}}
}

type samplerKey struct {
	asset.Sampler
	compare, anisotropic bool
}

var (
	clamped         = asset.Sampler{WrapU: asset.WrapClamp, WrapV: asset.WrapClamp}
	screenSampler   = samplerKey{Sampler: asset.Sampler{WrapU: asset.WrapClamp, WrapV: asset.WrapClamp, NoMipmaps: true}}
	shadowSampler   = samplerKey{Sampler: screenSampler.Sampler, compare: true}
	probeSampler    = samplerKey{Sampler: clamped}
	panoramaSampler = samplerKey{Sampler: asset.Sampler{WrapV: asset.WrapClamp}}

	addressModes = map[asset.Wrap]vk.SamplerAddressMode{
		asset.WrapClamp: vk.SamplerAddressModeClampToEdge, asset.WrapMirror: vk.SamplerAddressModeMirroredRepeat,
	}
)

// sampled describes an image to a shader.
func (r *renderer) sampled(t *target, key samplerKey) vk.DescriptorImageInfo {
	sampler, ok := r.samplers[key]
	if !ok {
		sampler = r.newSampler(key)
		r.samplers[key] = sampler
	}
	return vk.DescriptorImageInfo{Sampler: sampler, ImageView: t.View, ImageLayout: sampledLayout}
}

func (r *renderer) newSampler(key samplerKey) (sampler vk.Sampler) {
	info := vk.SamplerCreateInfo{
		MagFilter: vk.FilterLinear, MinFilter: vk.FilterLinear,
		AddressModeU: addressModes[key.WrapU], AddressModeV: addressModes[key.WrapV],
		CompareEnable: vk.Bool(key.compare), CompareOp: vk.CompareOpLessOrEqual,
	}
	if key.Nearest {
		info.MagFilter, info.MinFilter = vk.FilterNearest, vk.FilterNearest
	}
	if !key.NoMipmaps {
		info.MipmapMode, info.MaxLod = vk.SamplerMipmapModeLinear, vk.LodClampNone
	}
	// A software driver would spend most of its frame on anisotropy.
	adapter := r.device.Adapter()
	if key.anisotropic && !key.Nearest && !key.NoMipmaps && adapter.Features.SamplerAnisotropy != 0 && !adapter.Software() {
		info.AnisotropyEnable, info.MaxAnisotropy = 1, min(8, adapter.Properties.Limits.MaxSamplerAnisotropy)
	}
	checkResult(vk.CreateSampler(r.device.Handle(), &info, &sampler), "creating a sampler")
	return sampler
}
