// Package audio owns what a game plays: sounds, their sources, the listener and the mixer's buses.
//
// All of it is presentation, so it never changes a hash. It is free of cgo and opens no device; its
// driver, audio/device, does. Without one it decodes nothing and costs nothing, so a server can load the same scenes.
package audio

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/internal/soundcodec"
	"rengine/plugins/audio/internal/mix"
)

// SampleRate is the number of samples a second in each channel of an Output.
const SampleRate = mix.Rate

// Plugin registers Source, Listener and the resource Mixer.
func Plugin(app *engine.App) {
	s := &stage{app: app, assets: asset.From(app)}
	asset.Register(s.assets, soundcodec.Kind, s.load)
	engine.PresentationComponent[Source](app)
	engine.PresentationComponent[Listener](app)
	engine.Requires[Source, engine.DrawTransform](app)
	engine.Requires[Listener, engine.DrawTransform](app)
	engine.PresentationResource(app, Mixer{Buses: standardBuses(), stage: s})
	app.AddSystem(engine.Extract, engine.Run(s.update).Named("audio.update").If(engine.When(Mixer.Audible)))
}

// Output is the mixed sound of an app, for a driver or a test.
type Output struct {
	stage *stage
	mixer *mix.Mixer
}

// Open starts mixing an app that has the Plugin, in place of any earlier Output. Call it outside systems.
// Sounds advance only as they are read.
func Open(app *engine.App) *Output {
	mixer, ok := engine.GetResource[Mixer](app)
	if !ok {
		panic("audio: Open needs the plugin; call app.Require(audio.Plugin) first")
	}
	output := &Output{mixer.stage, mix.New()}
	mixer.stage.voices = newVoices(output.mixer)
	mixer.stage.output.Store(output)
	return output
}

// Read fills samples with left and right in turn, each from -1 to 1. It follows what the last
// frame asked for, never waits for the game, and allocates nothing. Any one goroutine may call it.
func (o *Output) Read(samples []float32) { o.mixer.Read(samples) }

// Close makes the app silent and idle again. Any goroutine may call it.
func (o *Output) Close() { o.stage.output.CompareAndSwap(o, nil) }
