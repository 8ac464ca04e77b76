package view

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
	"rengine/plugins/gameplay"
	"rengine/plugins/ui"

	"sundering/scripts/arena"
)

func sound(name string) asset.Handle[audio.Sound] {
	return asset.Named[audio.Sound]("assets/sounds/" + name + ".flac")
}

// play makes a sound in the world. Its gain is in decibels.
func (s stage) play(name string, point fmath.Vec3, gain float32) {
	reach := max(s.eye.Now.Distance, usual)
	s.mixer.PlayAt(audio.Source{Sound: sound(name), Gain: gain, Vary: 0.1, Near: reach / 3, Far: 1.6 * reach}, point)
}

// announce makes a sound that comes from nowhere.
func announce(mixer *audio.Mixer, name string) {
	mixer.Play(audio.Source{Sound: sound(name), Bus: audio.Interface, Priority: 1})
}

// Ear is the presentation component of the entity that hears, and plays the music.
type Ear struct{}

type earRow struct {
	At    *engine.ViewTransform
	Music *audio.Source
	_     engine.With[Ear]
}

func addSound(app *engine.App) {
	engine.PresentationComponent[Ear](app)
	during(app, isShown, engine.Run(listen), engine.Run(hearInterface))
}

// listen keeps the ear just over what the camera looks at, since from the camera all would be equally far.
func listen(f *engine.Frame, seat Seat, eye Eye, ears engine.Query[earRow], commands *engine.Commands) {
	ear, found := ears.First()
	if !found {
		commands.Spawn(Ear{}, audio.Listener{}, eye.Now.place(), audio.Source{Sound: sound("music"), Bus: audio.Music, Loop: true, Fade: 2})
		return
	}
	shot := eye.Now
	shot.Distance /= 4
	*ear.At = shot.place()
	var gain float32
	if seat.Screen == Battle {
		gain = -7
	}
	ear.Music.Gain = fmath.MoveToward(ear.Music.Gain, gain, 5*f.Delta)
}

func hearInterface(_ *engine.Frame, seat Seat, cues engine.Events[ui.Cue], phases engine.Events[gameplay.PhaseChanged], mixer *audio.Mixer) {
	for _, cue := range cues.All() {
		if cue.Kind != ui.Moved {
			announce(mixer, "click")
		}
	}
	for _, change := range phases.All() {
		switch {
		case seat.Screen != Battle || seat.Jumped:
		case change.Phase == gameplay.Playing:
			announce(mixer, "horn")
		case change.Phase == gameplay.Over && seat.Hero != 0 && change.Winner == arena.Rival(seat.Team):
			announce(mixer, "defeat")
		case change.Phase == gameplay.Over:
			announce(mixer, "victory")
		}
	}
}
