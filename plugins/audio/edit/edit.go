// Package edit is audio in the editor: previews of sound files and sources, their ranges, and a mixer panel.
// Only the editor links it.
package edit

import (
	"cmp"
	"fmt"
	"image"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
)

const sourceName = "audio.Source"

// Plugin adds it all to the editor.
func Plugin(app *engine.App) {
	app.Require(audio.Plugin)
	p, x := new(previews), editor.From(app)
	x.AddPreview(editor.Preview{
		Extensions: []string{".wav", ".mp3", ".flac", ".ogg"}, Asset: "audio.Sound", Thumbnail: thumbnail, Place: place,
		Draw: func(ui editor.UI, s editor.Session, path string) {
			if source := (audio.Source{Sound: asset.Named[audio.Sound](path)}); loaded(ui, s, source) != nil {
				p.drawControls(ui, s, source)
			}
		},
	})
	x.AddInspector(editor.Inspector{Component: sourceName, Draw: func(ui editor.UI, s editor.Session, entity engine.Entity) {
		if source, ok := sourceOf(s, entity); ok && source.Sound.ID != 0 {
			p.drawSource(ui, s, source)
		}
	}})
	x.AddOutline(editor.Outline{Component: sourceName, Draw: outlineRange})
	x.AddPanel(editor.Panel{Name: "Mixer", Draw: drawMixer})
	x.AddGraph(editor.Graph{Name: "Sound level", Unit: "%", Sample: func(game *engine.App) (float32, bool) {
		mixer, ok := engine.GetResource[audio.Mixer](game)
		if !ok || !mixer.Audible() {
			return 0, false
		}
		return 100 * mixer.Level(audio.Master), true
	}})
}

func sourceOf(s editor.Session, entity engine.Entity) (audio.Source, bool) {
	if store, ok := ecs.GetStore[audio.Source](s.App().World()); ok {
		return store.Read(entity)
	}
	return audio.Source{}, false
}

func place(s editor.Session, entity engine.Entity, path string) error {
	return s.Set(entity, sourceName, map[string]any{"Sound": asset.Named[audio.Sound](path).ID, "Spatial": true})
}

func outlineRange(s editor.Session, entity engine.Entity, at engine.Transform, lines editor.Lines) {
	if source, ok := sourceOf(s, entity); ok && source.Spatial {
		lines.Sphere(at.Position, cmp.Or(source.Near, 5), waveColor)
		lines.Circle(at.Position, fmath.Up(), cmp.Or(source.Far, 80), waveColor.WithAlpha(0.5))
	}
}

// drawMixer changes the running mixer alone, and saves nothing.
func drawMixer(ui editor.UI, s editor.Session) {
	mixer, ok := engine.GetResource[audio.Mixer](s.App())
	if !ok {
		return
	}
	ui.Hint("Try a balance here, and then set it in a script. Nothing here is saved.")
	for i := range mixer.Buses {
		bus := &mixer.Buses[i]
		ui.Section(bus.Name, func() {
			const floor = -60 // decibels
			level := max(audio.Gain(mixer.Level(bus.Name)), floor)
			ui.Progress(1-level/floor, fmt.Sprintf("%.0f dB", level))
			ui.Number("Gain", &bus.Gain, -40, 12)
			ui.Number("LowPass", &bus.LowPass, 0, 8000)
			ui.Number("Reverb", &bus.Reverb, 0, 1)
			ui.Checkbox("Mute", &bus.Mute)
		})
	}
}

var waveColor = fmath.Hex(0x5ad1c4)

func thumbnail(s editor.Session, path string, size int) (image.Image, error) {
	sound, err := asset.Wait(asset.From(s.App()), asset.Named[audio.Sound](path))
	if err != nil {
		return nil, err
	}
	return waveform(sound, size, size), nil
}
