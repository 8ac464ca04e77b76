// Package render owns what a game shows: models, shapes, cameras, lights and
// text, as presentation components, and their extraction for a driver.
//
// It is free of cgo and draws nothing; its driver, render/vulkan, does. Without
// one it loads no asset and costs nothing, so a server can load the same scenes.
//
// Zero values work: a field left at zero takes the default in its tag, unless its
// comment says otherwise, so Shape{} is a white box and Camera{} a usable camera.
package render

import (
	"rengine/engine"
	"rengine/engine/animation"
	"rengine/plugins/render/effects"
	"rengine/plugins/render/internal/snapshot"
)

// Plugin registers the components, the resources Settings, Stats, Screen, Canvas and Fonts, and extraction.
func Plugin(app *engine.App) {
	app.Require(animation.Plugin, snapshot.Plugin, effects.Plugin)
	placed[Model](app)
	placed[Mesh](app)
	placed[Shape](app)
	placed[Camera](app)
	placed[Sun](app)
	placed[PointLight](app)
	placed[SpotLight](app)
	placed[Text](app)
	engine.PresentationComponent[Shader](app)
	engine.PresentationComponent[NoDecals](app)
	engine.PresentationComponent[Environment](app)
	engine.PresentationResource(app, Settings{})
	engine.PresentationResource(app, Stats{})
	addCanvas(app)

	e := newExtractor(app)
	app.AddSystem(engine.PostUpdate, engine.Each2(shareModel).Named("render.shareModel").Before("animation.play"))
	drawn := engine.When(func(world snapshot.World) bool { return world.Wanted })
	app.AddSystem(engine.Extract,
		engine.Run(e.removeVisuals).Named("render.removals").If(drawn),
		engine.Run(e.updateVisuals).Named("render.visuals").If(drawn),
		engine.Run(e.extractLights).Named("render.lights").If(drawn),
		engine.Run(e.poseVisuals).Named("render.poses").If(drawn),
		engine.Run(e.extractSpared).Named("render.noDecals").If(drawn),
		engine.Run(e.extractCameras).Named(Cameras),
		engine.Run(e.extractLines).Named("render.lines").If(drawn),
		engine.Run(drawTexts).Named("render.texts").If(drawn),
		engine.Run(e.drawTools).Named("render.notices").If(drawn),
	)
}

func placed[T any](app *engine.App) {
	engine.PresentationComponent[T](app)
	engine.Requires[T, engine.DrawTransform](app)
}

// shareModel tells an entity's animation which model it poses.
func shareModel(_ *engine.Frame, model Model, pose *animation.Pose) { pose.Model = model.Asset }
