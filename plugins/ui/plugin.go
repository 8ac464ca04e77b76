// Package ui is the interface that players see: HUDs, menus, and labels over the world.
//
// A presentation system takes *UI and describes, in every frame, what there is to see. It keeps no
// widgets, so nothing can go stale, and a reload changes the interface at once. Layout, text, focus and
// drawing are compiled, and happen once in Extract.
//
// Lengths are in pixels of a window 720 high, and scale with the window. The package draws through
// render.Canvas and takes input through App.InterceptKeys. It cannot touch the simulation: a button
// reaches that with Frame.Submit.
package ui

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
	"rengine/plugins/window"
)

// Draw names the Extract system that lays the interface out and draws it.
const Draw = "ui.draw"

// referenceWidth is the narrowest window, in the interface's own units, before it shrinks to fit.
const referenceWidth = 960

// Settings is a presentation resource with what a player may change.
type Settings struct {
	// Scale makes the whole interface larger or smaller.
	Scale float32 `rengine:"default=1,min=0.5,max=2"`
}

// Cue is a presentation event for each thing that the player does to the interface, so that a game can play a sound.
type Cue struct {
	Kind CueKind
}

// CueKind is what the player did.
type CueKind uint8

// The kinds of Cue.
const (
	Moved     CueKind = iota // the focus or the cursor came to another control
	Accepted                 // a control was clicked or changed
	Cancelled                // a menu was asked to go back
)

// UI is a presentation resource. Take it by pointer in Update or PostUpdate, and add roots to it.
type UI struct {
	app    *engine.App
	assets *asset.Server
	// The interceptor uses these two, outside any system.
	canvas    *render.Canvas
	clipboard *window.Clipboard

	theme    Theme
	scale    float32 // pixels to a unit
	frame    uint64
	delta    float32
	building *tree // this frame's
	shown    *tree // the last frame's, which is what the player aims at
	memories map[id]*memory
	input
}

// Plugin registers the resources UI, Theme and Settings, and the event Cue.
func Plugin(app *engine.App) {
	app.Require(render.Plugin, window.Plugin)
	engine.PresentationResource(app, DefaultTheme())
	engine.PresentationResource(app, Settings{})
	engine.PresentationResource(app, UI{})
	engine.PresentationEvent[Cue](app)
	u, ok := engine.GetResource[UI](app)
	if !ok {
		return // the app has failed
	}
	*u = UI{app: app, assets: asset.From(app), theme: DefaultTheme(), scale: 1, building: &tree{}, shown: &tree{}, memories: map[id]*memory{}}
	u.canvas, _ = engine.GetResource[render.Canvas](app)
	u.clipboard, _ = engine.GetResource[window.Clipboard](app)
	u.building.reset(u)
	u.shown.reset(u)
	app.InterceptKeys(u.intercept)
	app.AddSystem(engine.BeforeFrame, engine.Run(begin).Named("ui.input").MainThread())
	app.AddSystem(engine.Extract, engine.Run(finish).Named(Draw).After(render.Cameras))
}

// begin takes the canvas because typing, which it may resume, lays text out.
func begin(f *engine.Frame, u *UI, theme Theme, settings window.Settings, _ *render.Canvas) {
	u.theme, u.delta, u.captured = theme, f.Delta, settings.CaptureCursor && !settings.FreeCursor
	u.resume()
}

func finish(f *engine.Frame, u *UI, canvas *render.Canvas, screen render.Screen, own Settings, settings *window.Settings, cues engine.Sender[Cue]) {
	for _, cue := range u.cues {
		cues.Send(cue)
	}
	u.cues, u.acts = u.cues[:0], u.acts[:0]
	t, size := u.building, screen.Size()
	if t.wanted+u.shown.wanted > 0 {
		f.Budget("ui nodes", t.wanted, maxNodes)
		u.scale = min(size.Y/render.ReferenceHeight, size.X/referenceWidth) * sane(own.Scale, 0.5, 2, 1)
		layouter{u, canvas, screen}.run(t)
		painter{u, canvas}.run(t)
	}
	if open := t.menu != nil; open != (u.shown.menu != nil) {
		settings.FreeCursor = open
	}
	u.building, u.shown = u.shown, t
	u.settle()
	u.frame++
	u.building.reset(u)
}

// sane bounds a number, and replaces one that is zero or not a number.
func sane(value, low, high, fallback float32) float32 {
	if value == 0 || !fmath.IsFinite(value) {
		return fallback
	}
	return fmath.Clamp(value, low, high)
}

func share(value float32) float32 { return sane(value, 0, 1, 0) }

func length(value float32) float32 { return sane(value, 0, 1e5, 0) }

func (u *UI) pixels(units float32) float32 { return fmath.Round(units * u.scale) }

// stroke is pixels for a line, which must not vanish.
func (u *UI) stroke(units float32) float32 { return max(u.pixels(units), 1) }
