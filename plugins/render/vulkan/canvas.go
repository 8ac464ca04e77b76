package vulkan

import (
	"unsafe"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/typeset"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

const canvasVertexSize = unsafe.Sizeof(snapshot.Vertex{})

// glyphs is the GPU's copy of the canvas's atlas.
type glyphs struct {
	image    *target
	revision uint64
}

func canvasInput(features) ([]vk.VertexInputBindingDescription, []vk.VertexInputAttributeDescription) {
	var v snapshot.Vertex
	return []vk.VertexInputBindingDescription{{Stride: uint32(canvasVertexSize)}}, []vk.VertexInputAttributeDescription{
		{Location: 0, Format: vk.FormatR32G32B32A32Sfloat},
		{Location: 1, Format: vk.FormatR8G8B8A8Unorm, Offset: uint32(unsafe.Offsetof(v.Color))},
		{Location: 2, Format: vk.FormatR16G16B16A16Sint, Offset: uint32(unsafe.Offsetof(v.Box))},
		{Location: 3, Format: vk.FormatR16G16B16A16Sint, Offset: uint32(unsafe.Offsetof(v.Radius))},
	}
}

// addCanvasPass draws the canvas over every camera's picture.
func (r *renderer) addCanvasPass(output *target) {
	canvas := r.world.Canvas
	if len(canvas.Game.Vertices)+len(canvas.Tools.Vertices) == 0 {
		return
	}
	r.updateGlyphs(&canvas.Glyphs)
	r.graph.addPass(pass{name: "canvas", color: output, area: output.area()})
	for _, layer := range [...]*snapshot.Layer{&canvas.Game, &canvas.Tools} {
		vertices := put(&r.frame.data, layer.Vertices)
		for i, run := range layer.Runs {
			end := len(layer.Vertices)
			if i+1 < len(layer.Runs) {
				end = layer.Runs[i+1].First
			}
			part := vertices
			part.Offset += uint64(run.First) * uint64(canvasVertexSize)
			r.addCanvasRun(run, output, draw{vertices: uint32(end - run.First), instances: part, count: 1})
		}
	}
}

func (r *renderer) updateGlyphs(atlas *typeset.Atlas) {
	g := &r.glyphs
	if g.image != nil && g.revision == atlas.Revision {
		return
	}
	spec, pixels := device.ImageSpec{Width: typeset.AtlasWidth, Height: uint32(atlas.Height()), Format: vk.FormatR8Unorm}, atlas.Pixels
	if len(pixels) == 0 {
		spec.Width, spec.Height, pixels = 1, 1, []byte{0}
	}
	old := g.image
	g.image, g.revision = r.uploadImage(spec, pixels), atlas.Revision
	r.frame.retire(old)
}

// addCanvasRun clips with the viewport, and tells the shader which part of the canvas that shows.
func (r *renderer) addCanvasRun(run snapshot.Run, output *target, d draw) {
	size := r.world.Canvas.Size
	left, right := stretch(run.Clip.Min.X, size.X, output.Width), stretch(run.Clip.Max.X, size.X, output.Width)
	top, bottom := stretch(run.Clip.Min.Y, size.Y, output.Height), stretch(run.Clip.Max.Y, size.Y, output.Height)
	if right <= left || bottom <= top {
		return
	}
	d.viewport = vk.Rect2D{Offset: vk.Offset2D{X: left, Y: top}, Extent: vk.Extent2D{Width: uint32(right - left), Height: uint32(bottom - top)}}
	d.push.a = fmath.V4(float32(run.Clip.Min.X), float32(run.Clip.Min.Y), float32(run.Clip.Dx()), float32(run.Clip.Dy()))
	images := []vk.DescriptorImageInfo{r.sampled(r.glyphs.image, screenSampler), r.sampled(r.glyphs.image, screenSampler)}
	textured := run.Texture.Value != nil
	if textured {
		key := textureKey{Ref: run.Texture}
		sampler := asset.Sampler{WrapU: asset.WrapClamp, WrapV: asset.WrapClamp, Nearest: run.Nearest}
		images[1] = r.sampled(r.holdTexture(key), samplerKey{Sampler: sampler})
		r.textures.release(key) // the cache keeps it for the frames to come
	}
	d.set = r.frame.descriptors.newSet(&r.layouts.images, nil, images)
	r.graph.addDraw(r.programs.canvas, variant{features: hasColorMap.when(textured), topology: vk.PrimitiveTopologyTriangleList, blending: blendAlpha}, d)
}

func stretch(edge int, from float32, to uint32) int32 {
	return int32(min(max(fmath.ToInt(float32(edge)*float32(to)/from+0.5), 0), int(to)))
}
