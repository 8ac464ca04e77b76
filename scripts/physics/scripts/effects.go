package game

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
	"rengine/plugins/physics"
	"rengine/plugins/render/effects"
	"rengine/plugins/ui"
)

// Sounds and particles are presentation: they follow the game's events, and cannot change it.

// Thrown says that a ball has left the player's hand.
type Thrown struct{ From fmath.Vec3 }

// Seen is how things stood in the last frame.
type Seen struct {
	Rise float32 // the player's upward speed
}

func addEffects(app *engine.App) {
	app.Require(audio.Plugin, effects.Plugin, ui.Plugin)
	engine.Event[Thrown](app)
	engine.PresentationResource(app, Seen{})
	app.AddSystem(engine.Update, engine.Each4(hop), engine.Run(whoosh), engine.Run(knock), engine.Run(click))
}

// reporting makes a collider send the contacts that knock hears.
func reporting(collider physics.Collider) physics.Collider {
	collider.Events = true
	return collider
}

func streak() effects.Trail {
	air := fmath.Hex(0xdff0ff)
	return effects.Trail{Life: 0.25, Width: []float32{0.55, 0}, Color: []fmath.Color{air.WithAlpha(0.5), air.WithAlpha(0)}, Unlit: true}
}

func hop(_ *engine.Frame, character physics.Character, at engine.Transform, seen *Seen, mixer *audio.Mixer) {
	if rise := character.Velocity.Y; rise > 0 && rise > seen.Rise+1 {
		mixer.PlayAt(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/jump.flac"), Vary: 0.06}, at.Position)
	} else if character.Grounded && seen.Rise < -3 {
		mixer.PlayAt(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/land.flac"), Vary: 0.06}, at.Position)
	}
	seen.Rise = character.Velocity.Y
}

func whoosh(_ *engine.Frame, throws engine.Events[Thrown], mixer *audio.Mixer) {
	for _, thrown := range throws.All() {
		mixer.PlayAt(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/throw.flac"), Vary: 0.1}, thrown.From)
	}
}

// knock makes as much of a contact as its speed deserves.
func knock(_ *engine.Frame, contacts engine.Events[physics.ContactBegan], mixer *audio.Mixer, fx *effects.Queue) {
	for _, contact := range contacts.All() {
		force := min(contact.Speed/12, 1)
		if force > 0.1 {
			mixer.PlayAt(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/knock.flac"), Gain: audio.Gain(force), Vary: 0.25, Near: 8}, contact.Point)
		}
		if force > 0.35 {
			dust := effects.Dust(force, fmath.Hex(0xe8e2d8).WithAlpha(0.7))
			dust.Count = 10
			fx.Burst(dust, contact.Point, fmath.Up())
		}
		if force == 1 {
			fx.Burst(effects.Sparks(1), contact.Point, contact.Normal)
			fx.ShakeAt(0.4, contact.Point, 60)
		}
	}
}

func click(_ *engine.Frame, cues engine.Events[ui.Cue], mixer *audio.Mixer) {
	for _, cue := range cues.All() {
		if cue.Kind != ui.Moved {
			mixer.Play(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/click.flac"), Bus: audio.Interface})
		}
	}
}
