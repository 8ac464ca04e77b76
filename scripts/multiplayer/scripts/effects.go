package game

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
	"rengine/plugins/net"
	"rengine/plugins/render/effects"
	"rengine/plugins/ui"
)

// Each machine makes its own sounds and effects from what it sees of the world, so none of this travels.
// A ball's trail and its sound are in scenes/prefabs/ball.rscene.

// Seen is how things stood in the last frame.
type Seen struct {
	Orb    fmath.Vec3
	Scores Scores
}

func addEffects(app *engine.App) {
	app.Require(audio.Plugin, effects.Plugin, ui.Plugin)
	engine.PresentationResource(app, Seen{})
	app.AddSystem(engine.Update, engine.Run(cheer), engine.Run(click))
}

type orb struct {
	At engine.GlobalTransform
	_  engine.With[Orb]
}

// cheer marks the place that the orb was taken from, with a higher note for one's own point.
func cheer(_ *engine.Frame, orbs engine.Query[orb], scores Scores, session net.Session, seen *Seen, mixer *audio.Mixer, fx *effects.Queue) {
	orb, _ := orbs.First()
	if scores != seen.Scores && seen.Orb != (fmath.Vec3{}) {
		for player, points := range scores.Points {
			if points != seen.Scores.Points[player]+1 {
				continue
			}
			chime := audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/gem.flac"), Pitch: 0.75, Near: 15}
			if engine.Player(player) == session.Player {
				chime.Pitch = 1
			}
			mixer.PlayAt(chime, seen.Orb)
			fx.Burst(effects.Sparkles(1.5, colorOf(engine.Player(player))), seen.Orb, fmath.Up())
		}
	}
	*seen = Seen{orb.At.Position, scores}
}

func click(_ *engine.Frame, cues engine.Events[ui.Cue], mixer *audio.Mixer) {
	for _, cue := range cues.All() {
		if cue.Kind != ui.Moved {
			mixer.Play(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/click.flac"), Bus: audio.Interface})
		}
	}
}
