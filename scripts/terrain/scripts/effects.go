package game

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
	"rengine/plugins/terrain"
)

// Sounds and effects follow the terrain's events, and cannot change the game.

// earshot is how far sounds keep their full level, in metres. The camera is a long way up.
const earshot = 35

// Marker is the ring that shows where the cursor points.
type Marker struct{}

func addEffects(app *engine.App) {
	app.Require(audio.Plugin, render.Plugin)
	engine.PresentationComponent[Marker](app)
	engine.Requires[Player, render.NoDecals](app)
	engine.Requires[Walker, render.NoDecals](app)
	app.AddSystem(engine.Startup, engine.Run(addMarker))
	app.AddSystem(engine.Update, engine.Each4(moveMarker), engine.Run(showWork), engine.Run(showFalls))
}

func addMarker(_ *engine.Frame, commands *engine.Commands) {
	ring := effects.Telegraph(digRadius, fmath.Hex(0xffd84a))
	ring.Border = 0.14
	commands.Spawn(Marker{}, ring, engine.ViewTransform{})
}

func moveMarker(_ *engine.Frame, _ Marker, tools Tools, view *engine.ViewTransform, ring *effects.Decal) {
	view.Position, ring.Hidden = tools.Aim, tools.Aim == fmath.Vec3{}
}

func dust(reach float32) effects.Emitter {
	return effects.Dust(reach, fmath.Hex(0xc9b79a).WithAlpha(0.85))
}

// showWork answers each command that moved something.
func showWork(_ *engine.Frame, answers engine.Events[terrain.Applied], mixer *audio.Mixer, fx *effects.Queue) {
	for _, applied := range answers.All() {
		at := applied.Command.Shape.Position
		switch kind := applied.Command.Kind; {
		case applied.Mass == 0:
		case kind == terrain.FractureCommand:
			mixer.PlayAt(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/blast.flac"), Vary: 0.1, Near: earshot, Far: 200}, at)
			fx.Burst(dust(1.5*blastRadius), at, fmath.Up())
			fx.Burst(effects.Sparks(2*blastRadius), at, fmath.Up())
			burn := effects.Burn(1.8 * blastRadius)
			burn.Color.A = 0.85
			fx.Stamp(burn, engine.At(at), 40)
			fx.Shake(0.7)
		case kind == terrain.FreezeCommand:
			fx.Burst(effects.Sparkles(4, fmath.Hex(0x7fdcff)), at, fmath.Up())
		default:
			mixer.PlayAt(audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/dig.flac"), Vary: 0.2, Near: earshot, Far: 200}, at)
			fx.Burst(dust(digRadius), at, fmath.Up())
			fx.Burst(effects.Debris(2*digRadius, fmath.Hex(0x8b7860)), at, fmath.Up())
		}
	}
}

// showFalls makes as much of a landing as its weight and speed deserve.
func showFalls(_ *engine.Frame, impacts engine.Events[terrain.Impact], mixer *audio.Mixer, fx *effects.Queue) {
	for _, impact := range impacts.All() {
		force := min(fmath.Sqrt(float32(impact.Mass))*impact.Speed/1500, 1)
		if force < 0.1 {
			continue
		}
		crash := audio.Source{Sound: asset.Named[audio.Sound]("assets/sounds/crash.flac"), Gain: audio.Gain(force), Pitch: 1.6 - 0.7*force, Vary: 0.15, Near: earshot, Far: 200}
		mixer.PlayAt(crash, impact.Point)
		cloud := dust(2 + 4*force)
		cloud.Count = 6 // a collapse is many landings
		fx.Burst(cloud, impact.Point, fmath.Up())
		fx.Shake(0.4 * force * force)
	}
}
