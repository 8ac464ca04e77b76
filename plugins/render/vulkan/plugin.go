// Package vulkan is the renderer's driver. It draws what package render
// extracts, into the app's window or offscreen, and never touches the world.
package vulkan

import (
	"cmp"
	"errors"
	"image"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/engine/gpu"
	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render"
	"rengine/plugins/render/internal/snapshot"
)

// Options set up the driver.
type Options struct {
	// Width and Height are the size of screenshots where there is no window. Zero means 1280 by 720.
	Width, Height int
}

// driver is a presentation resource.
type driver struct {
	app       *engine.App
	size      image.Point // the window's last, or the options'
	forced    render.Quality
	renderer  *renderer
	surface   *gpu.Surface // nil offscreen
	swapchain swapchain
	failed    error // the renderer's state is unknown after it
}

// Plugin draws each frame into the app's window. An app with no window draws
// only for [Screenshot]. Start fails if there is no Vulkan driver, and a frame
// fails if the device is lost.
func Plugin(options Options) engine.Plugin {
	return func(app *engine.App) {
		app.Require(gpu.Plugin, render.Plugin)
		engine.PresentationResource(app, driver{app: app, size: image.Pt(cmp.Or(options.Width, 1280), cmp.Or(options.Height, 720))})
		app.OnStart(func() error {
			d, _ := engine.GetResource[driver](app)
			return d.start()
		})
		app.AddSystem(engine.Update, engine.Run(measure).Named("render.measure"))
		app.AddSystem(engine.Render, engine.Run(drawFrame).Named("render.draw"))
	}
}

func (d *driver) start() (err error) {
	if d.forced, err = forcedQuality(); err != nil {
		return err
	}
	opened, err := gpu.From(d.app)
	if err != nil {
		return err
	}
	r := &renderer{device: (*device.Device)(opened), log: d.app.Log(), assets: asset.From(d.app)}
	r.world, _ = engine.GetResource[snapshot.World](d.app)
	r.stats, _ = engine.GetResource[render.Stats](d.app)
	r.world.Wanted = true
	d.renderer, d.swapchain.device = r, r.device
	if surface, ok := engine.GetResource[gpu.Surface](d.app); ok {
		d.surface = surface
	}
	d.app.OnShutdown(d.stop)
	return r.create()
}

func (d *driver) stop() error {
	err := d.renderer.device.WaitIdle()
	d.swapchain.destroy()
	d.renderer.destroy()
	if d.failed != nil {
		return nil // it has been reported
	}
	return err
}

func (d *driver) settle(settings render.Settings, livePixels int) render.Settings {
	settings.Quality = cmp.Or(d.forced, settings.Quality)
	return settle(settings, d.renderer.device.Adapter(), livePixels)
}

// measure gives the canvas the size that this frame will be drawn at.
func measure(_ *engine.Frame, d *driver, world *snapshot.World, _ *render.Screen, _ *render.Canvas) {
	if d.surface != nil {
		if width, height := d.surface.Size(); width > 0 && height > 0 {
			d.size = image.Pt(width, height)
		}
	}
	world.Canvas.Size = fmath.V2(float32(d.size.X), float32(d.size.Y))
}

// drawFrame takes the snapshot and the statistics only to declare that the renderer uses them.
func drawFrame(_ *engine.Frame, d *driver, settings render.Settings, _ *snapshot.World, _ *render.Stats) {
	if d.surface != nil && d.failed == nil {
		if width, height := d.surface.Size(); width > 0 && height > 0 {
			d.size = image.Pt(width, height)
			size := vk.Extent2D{Width: uint32(width), Height: uint32(height)}
			d.failed = d.renderer.present(&d.swapchain, size, d.settle(settings, width*height))
		}
	}
	d.app.Fail(d.failed)
}

// Screenshot runs one frame with no tick, in which it waits for the assets in
// use, and returns that frame's picture at the window's size. Where the quality
// is Auto it uses High. Call it outside systems, after Start.
func Screenshot(app *engine.App) (*image.RGBA, error) {
	d, ok := engine.GetResource[driver](app)
	if !ok || d.renderer == nil {
		return nil, errors.New("a screenshot needs the renderer: add vulkan.Plugin and start the app")
	}
	assets := asset.From(app)
	assets.Flush()
	assets.SetBlocking(true)
	defer assets.SetBlocking(false)
	if err := app.Draw(); err != nil {
		return nil, err
	}
	settings, _ := engine.GetResource[render.Settings](app)
	var picture *image.RGBA
	picture, d.failed = d.renderer.capture(d.size.X, d.size.Y, d.settle(*settings, 0))
	return picture, d.failed
}
