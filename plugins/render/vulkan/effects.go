package vulkan

import (
	"cmp"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

// effectTools draw decals, trails and particles. They have a pass of their own after the scene's, which reads
// its depth: by that a decal finds the ground, and a particle fades where it meets something.
type effectTools struct {
	images                  setLayout // the scene's depth, that of what is spared, and a texture
	layout                  vk.PipelineLayout
	decal, ribbon, particle *program
	order                   depthOrder
	visible                 []snapshot.Decal
}

// create waits for the first effect, so that a game with none pays nothing.
func (e *effectTools) create(d *device.Device, view *setLayout) {
	if e.layout != 0 {
		return
	}
	e.images = newSetLayout(d.Handle(), imageInput, imageInput, imageInput)
	e.layout = newPipelineLayout(d.Handle(), view.handle, e.images.handle)
	load := func(vertex, fragment string, floats ...uint32) *program {
		return newProgram(d, e.layout, builtinCode(vertex+".vert"), builtinCode(fragment+".frag"), floatsPerInstance(floats...))
	}
	e.decal = load("decal", "decal", 4, 4, 4, 4, 4, 4, 4)
	e.ribbon = load("ribbon", "particle", 4, 3, 4, 4, 3, 4, 4)
	e.particle = load("particle", "particle", 4, 4, 4, 4)
}

func (e *effectTools) destroy(d vk.Device) {
	e.decal.Destroy()
	e.ribbon.Destroy()
	e.particle.Destroy()
	vk.DestroyPipelineLayout(d, e.layout)
	vk.DestroyDescriptorSetLayout(d, e.images.handle)
}

// keepDepth makes a scene pass leave its depth for the effects, if there are any.
func (r *renderer) keepDepth(scene *pass, depth *device.ImageSpec) {
	if r.world.Effects.Empty() {
		return
	}
	kept := *depth
	kept.Samples, kept.Usage = 1, depth.Usage|vk.ImageUsageSampled
	if depth.Samples > 1 {
		scene.depthResolve = r.transients.borrow(kept)
	} else {
		*depth = kept
	}
}

// An effectPass is what the draws of one camera's effects share.
type effectPass struct {
	*renderer
	binding
	view          *view
	depth, spared *target
}

func (r *renderer) addEffectPasses(v *view, scene *pass, shared binding) {
	if r.world.Effects.Empty() {
		return
	}
	r.effects.create(r.device, &r.layouts.view)
	shared.push.a = fmath.V4(v.half.X, v.half.Y, v.Near, v.Far)
	p := effectPass{renderer: r, binding: shared, view: v, depth: cmp.Or(scene.depthResolve, scene.depth)}
	p.spared = p.depth
	sparing := len(r.world.Effects.Decals) > 0 && len(r.world.Effects.Spared) > 0
	if sparing {
		p.addSparedPass()
	}
	r.graph.addPass(pass{name: "effects", color: cmp.Or(scene.resolve, scene.color), area: scene.area, samples: [2]*target{p.depth, p.spared}})
	// The pass is matte and has its own meaning for isMasked: that some things are spared.
	features := r.features&^(hasClouds|hasPanorama) | plainShading
	p.drawDecals(features | isMasked.when(sparing))
	if ribbons := r.world.Effects.Ribbons; len(ribbons) > 0 {
		p.draw(r.effects.ribbon, features&^softShadows, snapshot.Ref[asset.Texture]{}, put(&r.frame.data, ribbons), len(ribbons))
	}
	for i := range r.world.Effects.Clouds {
		p.drawCloud(&r.world.Effects.Clouds[i], features&^softShadows)
	}
}

// addSparedPass draws the depth of what takes no decals, as a shadow's is drawn: growing from near to far.
func (p *effectPass) addSparedPass() {
	p.spared = p.transients.borrow(device.ImageSpec{
		Width: p.depth.Width, Height: p.depth.Height, Format: p.depthFormat, Usage: vk.ImageUsageDepthStencilAttachment | vk.ImageUsageSampled,
	})
	p.graph.addPass(pass{name: "spared", depth: p.spared, clearDepth: 1, area: p.viewport})
	m, shared := &p.view.matrix, p.binding
	shared.push = pushBlock{matrix: fromRows(m.Row(0), m.Row(1), m.Row(3).Sub(m.Row(2)), m.Row(3))}
	planes := frustumOf(*m)
	p.visible = planes.cull(p.visible[:0], p.world.Effects.Spared, p.world.Bounds)
	for slots := p.visible; len(slots) > 0; {
		source, count := p.world.BatchOf(slots[0]), 1
		for count < len(slots) && p.world.BatchOf(slots[count]) == source {
			count++
		}
		if b := p.prepared[source]; !b.features.has(isBlended) {
			p.drawSlots(b, slots[:count], depthOnly, shared)
		}
		slots = slots[count:]
	}
}

// drawDecals keeps their order. Neighbours with one texture share a draw.
func (p *effectPass) drawDecals(f features) {
	all, planes, visible := &p.world.Effects, frustumOf(p.view.matrix), p.effects.visible[:0]
	for i := range all.Decals {
		if decal := &all.Decals[i]; planes.touches(decal.Center, decal.Half.Length()) {
			visible = append(visible, *decal)
		}
		if len(visible) > 0 && (i+1 == len(all.Decals) || all.DecalTextures[i+1] != all.DecalTextures[i]) {
			p.draw(p.effects.decal, f, all.DecalTextures[i], put(&p.frame.data, visible), len(visible))
			visible = visible[:0]
		}
	}
	p.effects.visible = visible
}

func (f *frustum) touches(centre fmath.Vec3, radius float32) bool {
	for _, plane := range f {
		if !(plane.Dot(centre.Vec4(1)) >= -radius*plane.XYZ().Length()) {
			return false
		}
	}
	return true
}

func (p *effectPass) drawCloud(cloud *snapshot.Cloud, f features) {
	if count := p.effects.order.sort(cloud.Particles, p.view); count > 0 {
		where, bytes := p.frame.data.take(count * particleSize)
		p.effects.order.write(bytes, cloud.Particles)
		p.draw(p.effects.particle, f, cloud.Texture, where, count)
	}
}

func (p *effectPass) draw(program *program, f features, ref snapshot.Ref[asset.Texture], instances slice, count int) {
	key := textureKey{ref, true}
	texture := p.holdTexture(key)
	p.textures.release(key) // the cache keeps it for as long as it is asked for in each frame
	exact := samplerKey{Sampler: screenSampler.Sampler}
	exact.Nearest = true
	images := p.frame.descriptors.newSet(&p.effects.images, nil, []vk.DescriptorImageInfo{
		p.sampled(p.depth, exact), p.sampled(p.spared, exact), p.sampled(texture, samplerKey{Sampler: clamped}),
	})
	p.graph.addDraw(program, variant{features: f | hasColorMap.when(ref.Value != nil), blending: blendPremultiplied},
		draw{binding: p.binding, images: images, vertices: 4, instances: instances, count: uint32(count)})
	p.stats.Triangles += 2 * count
}
