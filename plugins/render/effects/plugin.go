// Package effects owns particles, trails, decals and camera shake.
//
// All are presentation: they follow the frame's clock, stand still while the app is paused, and never
// change a hash. Without the renderer's driver they cost nothing. As in package render, a field left at zero takes the default in its tag.
package effects

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// Settings is a presentation resource that a game may change at any time. Here zero means none.
type Settings struct {
	// Particles is how many may live at once. At the limit no more are born.
	Particles int `rengine:"default=100000,min=0,max=1000000"`
	// Stamps is how many decals from Queue.Stamp may lie at once. At the limit the oldest goes.
	Stamps int `rengine:"default=256,min=0,max=4096"`
	// Shake scales all camera shake, for players whom it troubles.
	Shake float32 `rengine:"default=1,min=0,max=1"`
}

const (
	mostParticles, mostStamps = 1_000_000, 4096
	// mostQueued is how many of each kind of thing a Queue takes in one frame.
	mostQueued = 4096
	// longestStep is the most seconds that effects move in one frame, so that a hitch does not skip them.
	longestStep = 0.1
)

// Plugin registers Emitter, Trail, Decal and the resources Queue and Settings. The render plugin requires it.
func Plugin(app *engine.App) {
	app.Require(snapshot.Plugin)
	placed[Emitter](app)
	placed[Trail](app)
	placed[Decal](app)
	engine.PresentationResource(app, Settings{})
	engine.PresentationResource(app, Queue{})

	c := clock{app}
	p := &particles{clock: c, assets: asset.From(app), random: fmath.NewRand(1, "particles"), byEntity: map[engine.Entity]*cloud{}}
	t := &trails{clock: c, byEntity: map[engine.Entity]*ribbon{}}
	d := &decals{clock: c, assets: p.assets, random: fmath.NewRand(1, "decals")}
	s := &shaker{clock: c}
	drawn := engine.When(func(world snapshot.World) bool { return world.Wanted })
	app.AddSystem(engine.Extract,
		engine.Run(p.update).Named("effects.particles").If(drawn),
		engine.Run(t.update).Named("effects.trails").If(drawn),
		engine.Run(d.update).Named("effects.decals").If(drawn),
		engine.Run(s.update).Named("effects.shake").If(drawn),
		engine.Run(emptyQueue).Named("effects.queue"),
	)
}

func placed[T any](app *engine.App) {
	engine.PresentationComponent[T](app)
	engine.Requires[T, engine.DrawTransform](app)
}

type placedRow[T any] struct {
	Value T
	Place engine.DrawTransform
}

type clock struct{ app *engine.App }

// step returns how many seconds effects move in a frame.
func (c clock) step(f *engine.Frame) float32 {
	if c.app.Paused() && !c.app.Authoring() {
		return 0
	}
	return min(f.Delta, longestStep)
}

// within keeps a user's number in bounds. A NaN becomes zero, or the bound nearest to that.
func within(value, low, high float32) float32 {
	if value != value {
		value = 0
	}
	return fmath.Clamp(value, low, high)
}

func positiveOr(value, fallback float32) float32 {
	if value > 0 && fmath.IsFinite(value) {
		return value
	}
	return fallback
}

func finishOf(unlit, additive bool) snapshot.Finish {
	switch {
	case additive:
		return snapshot.Additive
	case unlit:
		return snapshot.Unlit
	}
	return snapshot.Lit
}

// texture returns false while a texture is on its way.
func texture(assets *asset.Server, handle asset.Handle[asset.Texture]) (ref snapshot.Ref[asset.Texture], ready bool) {
	if handle.ID == 0 {
		return ref, true
	}
	ref.Handle = handle
	ref.Value, ref.Revision = asset.Get(assets, handle)
	return ref, ref.Value != nil
}
