package vulkan

import (
	"log/slog"
	"slices"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render"
	"rengine/plugins/render/internal/snapshot"
)

// A renderer draws a snapshot into any image. It owns no window and no entity,
// and all that it holds can be made again from the snapshot.
type renderer struct {
	device *device.Device
	log    *slog.Logger
	world  *snapshot.World
	assets *asset.Server // only to ask what has been replaced
	stats  *render.Stats
	fixtures
	resources

	frames      [framesInFlight]frame
	frameNumber uint64
	frameState
	scratch
	embedding
}

// resources follow the world from frame to frame.
type resources struct {
	meshes       cache[snapshot.Ref[asset.Mesh], *mesh]
	materials    cache[snapshot.Material, *material]
	textures     cache[textureKey, *target]
	meshPrograms cache[snapshot.Ref[asset.Shader], *program]
	samplers     map[samplerKey]vk.Sampler
	prepared     map[*snapshot.Batch]*batch
	instances    instanceBuffer
	transients   transients
	sky          sky
	glyphs       glyphs
	effects      effectTools
}

// frameState describes the frame being recorded.
type frameState struct {
	frame                       *frame
	preset                      preset
	resolution                  float32
	features                    features // of its scene passes
	graph                       graph
	batches                     []*batch
	views                       []view
	extent                      fmath.AABB // of the world, if there are shadows
	deformations, lights, lines slice
}

// scratch is memory that is reused so that a steady frame allocates none.
type scratch struct {
	visible, pairs []uint32
	transparents   []transparent
	clusters       clusters
}

// create may fail half way; destroy cleans up either way.
func (r *renderer) create() (err error) {
	defer catch(&err)
	r.samplers, r.prepared = map[samplerKey]vk.Sampler{}, map[*snapshot.Batch]*batch{}
	r.transients.device = r.device
	for i := range r.frames {
		r.frames[i].create(r.device)
	}
	r.fixtures.create(r.device)
	r.instances.scatter.create(r.device)
	return nil
}

// nextFrame waits until the oldest frame in flight can be used again.
func (r *renderer) nextFrame() *frame {
	r.frame = &r.frames[r.frameNumber%framesInFlight]
	r.frame.wait()
	r.stats.Passes = r.frame.timer.read(r.stats.Passes)
	return r.frame
}

// record writes the commands that draw the world into output, in the frame from nextFrame.
func (r *renderer) record(output *target, settings render.Settings) {
	r.frameNumber++
	r.frame.begin()
	memory, _ := r.device.Memory()
	*r.stats = render.Stats{
		Quality: settings.Quality, Width: int(output.Width), Height: int(output.Height),
		Instances: r.world.Count(), Memory: int(memory), Passes: r.stats.Passes,
	}
	r.resolution = settings.Resolution
	r.chooseFeatures(settings.Quality)
	r.prepare()
	r.placeViews(output)

	r.graph.reset()
	if len(r.views) == 0 || r.views[0].area != output.area() {
		r.graph.addPass(pass{name: "clear", color: output, load: vk.AttachmentLoadOpClear, area: output.area()})
	}
	for i := range r.views {
		r.addView(&r.views[i], output)
	}
	if r.lastPasses != nil {
		r.lastPasses()
	}
	if !r.withoutOverlay {
		r.addCanvasPass(output)
	}
	r.stats.Draws = len(r.graph.draws)

	r.frame.endUploads()
	r.graph.run(r.frame)
	r.transients.retireUnused(r.frame)
}

func (r *renderer) chooseFeatures(quality render.Quality) {
	r.preset = presets[quality]
	environment, sun := &r.world.Environment, &r.world.Sun
	// On a GPU an idle light loop costs less than the stall for new pipelines when the first light comes on.
	lights := len(r.world.Lights) > 0 || !r.device.Adapter().Software() && quality != render.Lowest
	r.features = r.preset.features | hasLights.when(lights) |
		hasShadows.when(r.preset.cascades > 0 && sun.ShadowDistance > 0) |
		(hasPanorama | hasProbe).when(environment.Panorama.Value != nil) |
		hasClouds.when(environment.Clouds > 0) | hasFog.when(environment.FogDensity > 0) |
		filmicTones.when(environment.Filmic) | clippedTones.when(environment.Clipped)
}

// prepare uploads what all cameras share.
func (r *renderer) prepare() {
	r.blank.shadows.become(r.frame.commands, asSampled)
	r.blank.probe.become(r.frame.commands, asSampled)
	r.preparePanorama()
	r.prepareBatches()
	r.stats.Uploaded += r.instances.update(r.frame, &r.world.Instances)
	r.deformations = put(&r.frame.data, r.world.Deformations)
	r.lights = put(&r.frame.data, r.world.Lights)
	r.lines = put(&r.frame.data, r.world.Lines)
	if r.features.has(hasShadows) {
		r.extent = r.world.Extent()
	}
}

// placeViews leaves out the cameras that a later one covers completely.
func (r *renderer) placeViews(output *target) {
	r.views = r.views[:0]
	for i := range r.world.Cameras {
		camera := r.world.Effects.Shake(i, r.world.Cameras[i])
		if v, ok := newView(&camera, output.area().Extent); ok {
			r.views = slices.DeleteFunc(r.views, func(under view) bool { return under.area == v.area || v.area == output.area() })
			r.views = append(r.views, v)
		}
	}
}

func (r *renderer) upload(size int, usage vk.BufferUsageFlags) (*device.Buffer, []byte) {
	r.stats.Uploaded += size
	return r.frame.upload(size, usage)
}

// destroy needs an idle or a lost device.
func (r *renderer) destroy() {
	for i := range r.frames {
		r.frames[i].destroy()
	}
	r.materials.destroy()
	r.meshes.destroy()
	r.textures.destroy()
	r.meshPrograms.destroy()
	for _, sampler := range r.samplers {
		vk.DestroySampler(r.device.Handle(), sampler)
	}
	r.instances.buffer.Destroy()
	r.instances.scatter.destroy(r.device.Handle())
	r.transients.destroy()
	r.effects.destroy(r.device.Handle())
	r.sky.probe.Destroy()
	r.glyphs.image.Destroy()
	r.fixtures.destroy(r.device)
}
