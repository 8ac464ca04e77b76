package vulkan

import (
	"unsafe"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/shaderformat"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

// materialUniforms is laid out as shaders/material.glsl reads it.
type materialUniforms struct {
	color                                       fmath.Vec4
	emissive                                    fmath.Vec3
	cutoff                                      float32
	metallic, roughness, normalScale, occlusion float32
	mapRows                                     [5][2]fmath.Vec4
	params                                      [4]fmath.Vec4
}

type material struct {
	renderer *renderer
	source   snapshot.Material
	features features
	program  *program
	uniforms *device.Buffer
	pool     descriptorPools
	set      vk.DescriptorSet
}

func mapKey(source *snapshot.Material, index int) textureKey {
	return textureKey{source.Textures[index], (hasColorMap << index).has(hasColorMap | hasEmissiveMap)}
}

func (r *renderer) newMaterial(source *snapshot.Material) *material {
	base := source.Base.Value
	m := &material{renderer: r, source: *source, pool: descriptorPools{device: r.device.Handle(), single: true}}
	m.features = isMasked.when(base.AlphaMode == asset.AlphaMask) | isUnlit.when(base.Unlit) |
		isBlended.when(base.AlphaMode == asset.AlphaBlend || source.Blend) |
		isDoubleSided.when(base.DoubleSided) | isCustom.when(source.Shader.Value != nil)
	// A shape has no alpha mode of its own, so the alpha of its texture counts.
	shapeTexture := base.BaseColorMap.Texture.ID == 0 && source.Textures[0].Value != nil
	m.features |= isFaded.when(source.Blend && base.AlphaMode != asset.AlphaBlend && !shapeTexture)
	m.program = r.holdProgram(source.Shader)
	uniforms := materialUniforms{
		color: base.BaseColor.Linear(), emissive: base.Emissive.Linear().XYZ().Scale(base.EmissiveStrength),
		cutoff: base.AlphaCutoff, metallic: base.Metallic, roughness: base.Roughness,
		normalScale: base.NormalScale, occlusion: base.OcclusionStrength, params: base.Params,
	}
	if base.AlphaMode == asset.AlphaOpaque {
		uniforms.color.W = 1
	}
	var images [5]vk.DescriptorImageInfo
	for i, textureMap := range base.Maps() {
		u, v := textureMap.Transform()
		uniforms.mapRows[i] = [2]fmath.Vec4{u.Scale(source.Tiling.X).Vec4(float32(textureMap.UVSet)), v.Scale(source.Tiling.Y).Vec4(0)}
		images[i] = r.sampled(r.holdTexture(mapKey(source, i)), samplerKey{Sampler: textureMap.Sampler, anisotropic: true})
		m.features |= (hasColorMap << i).when(source.Textures[i].Value != nil)
	}
	var bytes []byte
	m.uniforms, bytes = r.upload(int(unsafe.Sizeof(uniforms)), vk.BufferUsageUniformBuffer)
	copy(bytes, vk.Bytes(unsafe.Slice(&uniforms, 1)))
	m.set = m.pool.newSet(&r.layouts.material, []slice{whole(m.uniforms)}, images[:])
	return m
}

// holdProgram returns a user's shader, or the standard one for none.
func (r *renderer) holdProgram(shader snapshot.Ref[asset.Shader]) *program {
	return r.meshPrograms.hold(shader, func() *program {
		vertex, fragment := builtinCode("mesh.vert"), builtinCode("mesh.frag")
		if shader.Value != nil {
			vertex, fragment = userCode(shader.Value, vertex)
		}
		return newProgram(r.device, r.layouts.scene, vertex, fragment, meshInput)
	})
}

func userCode(shader *asset.Shader, standardVertex []byte) (vertex, fragment []byte) {
	vertex, fragment, err := shaderformat.Unpack(shader.Data)
	check(err)
	if len(vertex) == 0 {
		vertex = standardVertex
	}
	return vertex, fragment
}

func (m *material) Destroy() {
	for i := range m.source.Textures {
		m.renderer.textures.release(mapKey(&m.source, i))
	}
	m.renderer.meshPrograms.release(m.source.Shader)
	m.uniforms.Destroy()
	m.pool.Destroy()
}
