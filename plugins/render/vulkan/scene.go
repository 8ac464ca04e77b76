package vulkan

import (
	"cmp"
	"slices"
	"unsafe"

	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

// vec3With is a vec3 and the float that std140 packs after it.
type vec3With = fmath.Vec4

// viewUniforms is laid out as shaders/view.glsl reads it, which names the floats.
type viewUniforms struct {
	eye, right, up, forward, toSun, sunColor, zenith, horizon, ground, fogColor vec3With
	viewport                                                                    fmath.Vec4
	shadows                                                                     shadowUniforms
}

// orthographicSky is how much of the sky is put behind a view that has no perspective.
const orthographicSky = 0.4

func (r *renderer) viewUniforms(v *view, area vk.Rect2D) viewUniforms {
	sun, environment := &r.world.Sun, &r.world.Environment
	spread, size := v.half, sizeOf(area)
	if v.Orthographic {
		spread = spread.Scale(orthographicSky / spread.Y)
	}
	shadowDistance := max(min(sun.ShadowDistance, v.Far), v.Near*1.01)
	u := viewUniforms{
		eye:      v.Eye.Vec4(float32(vk.Bool(v.Orthographic))),
		right:    v.Right.Scale(spread.X).Vec4(r.world.Time),
		up:       v.Up.Scale(spread.Y).Vec4(environment.Exposure),
		forward:  v.Forward.Vec4(environment.Ambient),
		toSun:    sun.Toward.Vec4(environment.Clouds),
		sunColor: sun.Color.Vec4(environment.FogDensity),
		zenith:   environment.Zenith.Vec4(slicesPerDoubling),
		horizon:  environment.Horizon.Vec4(sliceBias),
		ground:   environment.Ground.Vec4(shadowDistance),
		fogColor: environment.FogColor.Vec4(float32(r.preset.cascades)),
		viewport: fmath.V4(float32(area.Offset.X), float32(area.Offset.Y), 1/size.X, 1/size.Y),
	}
	if r.features.has(hasShadows) {
		u.shadows = fitCascades(v, sun, shadowDistance, r.preset.cascades, r.cascadeSide(), r.extent)
	}
	return u
}

// addView adds every pass of one camera.
func (r *renderer) addView(v *view, output *target) {
	scene := r.scenePass(v, output)
	uniforms := r.viewUniforms(v, scene.area)
	buffers := [...]slice{
		put(&r.frame.data, unsafe.Slice(&uniforms, 1)), whole(r.instances.buffer), r.deformations, r.lights, r.lights,
	}
	if r.features.has(hasLights) {
		r.clusters.build(v, r.world.Lights)
		buffers[4] = put(&r.frame.data, r.clusters.table)
	}
	// The passes that draw the shadows and the probe cannot also be bound to them.
	shadows, probe := r.blank.shadows, r.blank.probe
	unlit := r.viewSet(buffers[:], shadows, probe)
	if r.features.has(hasProbe) {
		probe = r.addProbePasses(unlit)
	}
	if r.features.has(hasShadows) {
		shadows = r.addShadowPass(&uniforms.shadows, unlit)
	}
	scene.samples = [2]*target{shadows, probe}
	r.graph.addPass(scene)
	shared := binding{set: r.viewSet(buffers[:], shadows, probe), viewport: scene.area, push: pushBlock{matrix: v.matrix}}
	r.drawOpaque(v, shared)
	if scene.load != vk.AttachmentLoadOpClear {
		const skyFeatures = toneFeatures | hasPanorama | hasClouds | hasFog
		r.graph.addFullscreen(r.programs.background, variant{features: r.features & skyFeatures, depth: testDepth}, shared)
	}
	r.drawTransparent(shared)
	r.drawLines(shared)
	r.addEffectPasses(v, &scene, shared)
	if scene.color != output {
		r.addPostPasses(cmp.Or(scene.resolve, scene.color), output, v.area)
	}
	r.transients.returnAll()
}

func (r *renderer) viewSet(buffers []slice, shadows, probe *target) vk.DescriptorSet {
	return r.frame.descriptors.newSet(&r.layouts.view, buffers, []vk.DescriptorImageInfo{
		r.sampled(shadows, shadowSampler), r.sampled(probe, probeSampler), r.sampled(r.sky.panorama, panoramaSampler),
	})
}

// scenePass draws straight into the output, or into an HDR or a smaller image. The
// sky fills whatever nothing else covers, so only the lowest preset, which has none, clears.
func (r *renderer) scenePass(v *view, output *target) pass {
	p := pass{name: "scene", color: output, area: v.area, load: vk.AttachmentLoadOpDontCare}
	if r.features.has(plainShading) && !r.features.has(hasPanorama) {
		p.load, p.clearColor = vk.AttachmentLoadOpClear, plainSky(&r.world.Environment)
	}
	if !r.features.has(toDisplay) || r.resolution < 1 {
		size := sizeOf(v.area).Scale(r.resolution)
		spec := device.ImageSpec{
			Width: uint32(fmath.Ceil(size.X)), Height: uint32(fmath.Ceil(size.Y)), Format: hdrFormat,
			Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled,
		}
		if r.features.has(toDisplay) {
			spec.Format = vk.FormatR8G8B8A8Unorm
		}
		p.color = r.transients.borrow(spec)
		p.area = p.color.area()
		if r.preset.samples > 1 { // every driver has 4
			spec.Samples, spec.Usage = r.preset.samples, vk.ImageUsageColorAttachment
			p.resolve, p.color = p.color, r.transients.borrow(spec)
		}
	}
	depth := device.ImageSpec{
		Width: p.color.Width, Height: p.color.Height, Samples: p.color.Samples,
		Format: r.depthFormat, Usage: vk.ImageUsageDepthStencilAttachment,
	}
	r.keepDepth(&p, &depth)
	p.depth = r.transients.borrow(depth)
	return p
}

// plainSky returns the colour that distant things fade to, as shaders/display.glsl would show it.
func plainSky(environment *snapshot.Environment) fmath.Color {
	c := environment.FogColor.Scale(environment.Exposure)
	const knee, room = 0.7, 0.3
	switch over := max(c.X, c.Y, c.Z) - knee; {
	case environment.Filmic:
		film := func(x float32) float32 { return 1 - fmath.Exp(-1.7*fmath.Pow(x, 1.2)) }
		c = fmath.V3(film(c.X), film(c.Y), film(c.Z))
	case over > 0 && !environment.Clipped:
		c = c.Scale((knee + room*over/(over+room)) / (knee + over))
	}
	return fmath.ColorFromLinear(c.Vec4(1))
}

type transparent struct {
	batch *batch
	slot  uint32
	depth float32
}

// drawOpaque also sets the transparent instances aside.
func (r *renderer) drawOpaque(v *view, shared binding) {
	planes := frustumOf(v.matrix)
	r.transparents = r.transparents[:0]
	for _, b := range r.batches {
		r.visible = planes.cull(r.visible[:0], b.Slots, r.world.Bounds)
		r.stats.Visible += len(r.visible)
		if !b.features.has(isBlended) {
			r.drawSlots(b, r.visible, r.features&^hasClouds, shared)
			continue
		}
		for _, slot := range r.visible {
			r.transparents = append(r.transparents, transparent{b, slot, r.world.Bounds[slot].Center.Dot(v.Forward)})
		}
	}
}

// drawTransparent draws from back to front. Neighbours from one batch share a draw.
func (r *renderer) drawTransparent(shared binding) {
	slices.SortFunc(r.transparents, func(a, b transparent) int {
		return cmp.Or(cmp.Compare(b.depth, a.depth), cmp.Compare(a.slot, b.slot))
	})
	r.visible = r.visible[:0]
	for i, t := range r.transparents {
		r.visible = append(r.visible, t.slot)
		if i+1 == len(r.transparents) || r.transparents[i+1].batch != t.batch {
			r.drawSlots(t.batch, r.visible, r.features&^hasClouds, shared)
			r.visible = r.visible[:0]
		}
	}
}

// drawLines shows debug lines in full where they are in sight, and faintly through things.
func (r *renderer) drawLines(shared binding) {
	if len(r.world.Lines) == 0 {
		return
	}
	size := sizeOf(shared.viewport)
	d := draw{binding: shared, vertices: 4, instances: r.lines, count: uint32(len(r.world.Lines))}
	v := variant{features: r.features & toneFeatures, blending: blendAlpha, depth: whereHidden}
	d.push.a = fmath.V4(size.X, size.Y, max(size.Y/360, 1.5), 0.2)
	r.graph.addDraw(r.programs.line, v, d)
	v.depth, d.push.a.W = testDepth, 1
	r.graph.addDraw(r.programs.line, v, d)
}
