package vulkan

import (
	"rengine/internal/vk"
	"rengine/plugins/render/internal/snapshot"
)

// A batch is a batch of the snapshot, with what the GPU needs to draw it.
type batch struct {
	*snapshot.Batch
	mesh     *mesh
	material *material
	features features
	seen     uint64 // the last frame in which it was in the world
}

// prepareBatches uploads what is new in the world and lets go of what has left it.
func (r *renderer) prepareBatches() {
	r.batches = r.batches[:0]
	for _, source := range r.world.Batches {
		b := r.prepared[source]
		if b == nil {
			b = r.newBatch(source)
			r.prepared[source] = b
		}
		b.seen = r.frameNumber
		r.batches = append(r.batches, b)
	}
	if len(r.prepared) > len(r.batches) {
		for source, b := range r.prepared {
			if b.seen != r.frameNumber {
				r.meshes.release(source.Mesh)
				r.materials.release(source.Material)
				delete(r.prepared, source)
			}
		}
	}
	r.meshes.sweep(r.frame, r.assets)
	r.materials.sweep(r.frame, r.assets)
	r.textures.sweep(r.frame, r.assets)
	r.meshPrograms.sweep(r.frame, r.assets)
}

func (r *renderer) newBatch(source *snapshot.Batch) *batch {
	b := &batch{Batch: source}
	b.mesh = r.meshes.hold(source.Mesh, func() *mesh { return r.newMesh(source.Mesh.Value) })
	b.material = r.materials.hold(source.Material, func() *material { return r.newMaterial(&source.Material) })
	// Keep the features that both sides can serve, so that fewer pipelines are made.
	f := b.mesh.features | b.material.features
	f &^= hasSkin.when(!source.Skinned)
	f &^= (hasNormalMap | hasTangents).when(!f.has(hasNormalMap) || !f.has(hasTangents))
	f &^= (hasUV | hasUV2).when(!f.has(anyMap | isCustom))
	b.features = f
	return b
}

func (b *batch) castsShadow() bool {
	return !b.NoShadow && !b.features.has(isBlended) && b.mesh.topology == vk.PrimitiveTopologyTriangleList
}

// variant returns the pipeline for a pass with the given features.
func (b *batch) variant(pass features) variant {
	v := variant{features: b.features | pass, topology: b.mesh.topology, depth: writeDepth}
	switch {
	case pass.has(depthOnly):
		v.depth = shadowDepth
		if !v.features.has(isMasked | isCustom) {
			v.features &= depthOnly | deformed | isPoints // a point has no size unless the shader gives it one
		}
	case b.features.has(isBlended):
		v.depth, v.blending = testDepth, blendAlpha
	}
	return v
}

func (b *batch) record(commands vk.CommandBuffer, layout vk.PipelineLayout) {
	sets := [...]vk.DescriptorSet{b.material.set, b.mesh.morphSet}
	vk.CmdBindDescriptorSets(commands, vk.PipelineBindPointGraphics, layout, 1, uint32(len(sets)), &sets[0], 0, nil)
	vk.CmdBindVertexBuffers(commands, 1, uint32(len(streams)), &b.mesh.handles[0], &b.mesh.offsets[0])
	vk.CmdBindIndexBuffer(commands, b.mesh.buffer.Handle, b.mesh.indexOffset, b.mesh.indexType)
	cull, front := vk.CullModeBack, vk.FrontFaceCounterClockwise
	if b.features.has(isDoubleSided) {
		cull = vk.CullModeNone
	}
	if b.Mirrored {
		front = vk.FrontFaceClockwise
	}
	vk.CmdSetCullMode(commands, cull)
	vk.CmdSetFrontFace(commands, front)
}

// drawSlots adds one draw of some of a batch's instances to the current pass.
func (r *renderer) drawSlots(b *batch, slots []uint32, pass features, shared binding) {
	if len(slots) == 0 {
		return
	}
	d := draw{binding: shared, batch: b, count: uint32(len(slots))}
	if b.features.has(deformed) {
		r.pairs = r.pairs[:0]
		for _, slot := range slots {
			r.pairs = append(r.pairs, slot, r.world.Deformation[slot])
		}
		slots = r.pairs
	}
	d.instances = put(&r.frame.data, slots)
	program, v := b.material.program, b.variant(pass)
	if v.features.has(plainShading) && !v.features.has(needsPixels) {
		program = r.programs.gouraud
	}
	r.graph.addDraw(program, v, d)
	if b.mesh.topology == vk.PrimitiveTopologyTriangleList {
		r.stats.Triangles += int(d.count) * int(b.mesh.indexCount/3)
	}
}
