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

// Sounds and particles are presentation too. Save another file over a sound, and the running game plays it.

// Seen is how things stood in the last frame, by which a change is noticed.
type Seen struct {
	Rise  float32 // the player's upward speed
	Score int
}

func addEffects(app *engine.App) {
	app.Require(audio.Plugin, effects.Plugin, ui.Plugin)
	engine.PresentationResource(app, Seen{})
	engine.Requires[Gem, effects.Emitter](app)
	app.AddSystem(engine.Startup, engine.Run(startMusic))
	app.AddSystem(engine.Update, engine.Each6(hop), engine.Each2(sparkle), engine.Run(cheer), engine.Run(click))
}

func startMusic(_ *engine.Frame, commands *engine.Commands) {
	commands.Spawn(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/music.flac"), Bus: audio.Music, Gain: -6, Loop: true, Fade: 2})
}

// hop marks each jump and each landing.
func hop(_ *engine.Frame, character physics.Character, at engine.Transform, _ engine.With[Player], seen *Seen, mixer *audio.Mixer, fx *effects.Queue) {
	dust, rise := fmath.Hex(0xf4f1e0).WithAlpha(0.8), character.Velocity.Y
	if rise > 0 && rise > seen.Rise+1 {
		mixer.PlayAt(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/jump.flac"), Vary: 0.06}, at.Position)
		fx.Burst(effects.Dust(0.4, dust), at.Position, fmath.Up())
	} else if character.Grounded && seen.Rise < -3 {
		mixer.PlayAt(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/land.flac"), Vary: 0.06}, at.Position)
		fx.Burst(effects.Dust(min(-0.07*seen.Rise, 1.2), dust), at.Position, fmath.Up())
		fx.Shake(-0.025 * seen.Rise)
	}
	seen.Rise = rise
}

// sparkle sets off a gem's emitter, which bursts each time that it is turned on.
func sparkle(_ *engine.Frame, gem Gem, emitter *effects.Emitter) {
	if emitter.Count == 0 {
		*emitter = effects.Sparkles(1.1, fmath.Hex(0xffd23f))
	}
	emitter.Disabled = !gem.Taken
}

// cheer plays each gem a semitone above the last, and throws confetti for a win.
func cheer(_ *engine.Frame, round Round, players engine.Query[collector], seen *Seen, mixer *audio.Mixer, fx *effects.Queue) {
	if round.Score > seen.Score && round.Won() {
		mixer.Play(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/win.flac")})
		player, _ := players.First()
		for hue := range 6 {
			confetti := effects.Debris(1, fmath.HSV(float32(hue)/6, 0.7, 1))
			confetti.Speed, confetti.Drag, confetti.Gravity, confetti.Life, confetti.Glow = 12, 2.5, 0.35, 3, 0.3
			fx.Burst(confetti, player.At.Position, fmath.Up())
		}
	} else if round.Score > seen.Score {
		mixer.Play(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/gem.flac"), Pitch: fmath.Pow(2, float32(seen.Score%12)/12)})
	}
	seen.Score = round.Score
}

func click(_ *engine.Frame, cues engine.Events[ui.Cue], mixer *audio.Mixer) {
	for _, cue := range cues.All() {
		source := audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/click.flac"), Bus: audio.Interface}
		if cue.Kind == ui.Moved {
			source.Gain, source.Pitch = -9, 0.75
		}
		mixer.Play(source)
	}
}
