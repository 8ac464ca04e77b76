package view

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
	"rengine/plugins/gameplay"
	"rengine/plugins/render/effects"
	"rengine/stdlib/playback"

	"sundering/scripts/heroes"
)

// Fleeting is the presentation component of an effect that moves between two points, and then goes.
type Fleeting struct {
	From, To     fmath.Vec3
	Age, Seconds float32
}

// stage is all that it takes to make a show.
type stage struct {
	fx       *effects.Queue
	mixer    *audio.Mixer
	commands *engine.Commands
	eye      Eye
}

// spell is a cast that has landed.
type spell struct {
	stage
	gameplay.CastLanded
	// area is where it acts, and seconds for how long.
	area    gameplay.Footprint
	seconds float32
	// color is its hero's, and side its team's.
	color, side fmath.Color
}

func addSpells(app *engine.App) {
	engine.PresentationComponent[Fleeting](app)
	during(app, isShown, engine.Each5(fleet), engine.Run(showCasts))
}

func fleet(f *engine.Frame, entity engine.Entity, effect *Fleeting, at *engine.ViewTransform, seat Seat, commands *engine.Commands) {
	if effect.Age >= effect.Seconds || seat.Jumped {
		commands.Destroy(entity)
	}
	// However long a frame is, a missile takes several, or it would leave no trail.
	effect.Age += min(f.Delta, effect.Seconds/3)
	at.Position = effect.From.Lerp(effect.To, min(effect.Age/effect.Seconds, 1))
}

func showCasts(_ *engine.Frame, casts engine.Events[gameplay.CastLanded], seat Seat, eye Eye, vision gameplay.Vision, catalog gameplay.Catalog,
	deck playback.Deck, units engine.Query[gameplay.Unit], fx *effects.Queue, mixer *audio.Mixer, commands *engine.Commands,
) {
	for _, cast := range casts.All() {
		caster, found := units.Get(cast.Caster)
		seen := found && seat.sees(caster) || vision.Sees(seat.Team, cast.Point)
		if seat.Jumped || cast.Ability == heroes.CreepAttack || !seen || !eye.isNear(cast.Point) {
			continue
		}
		ability, _ := catalog.Find(cast.Ability)
		hero, verb := splitAbility(cast.Ability)
		s := spell{stage: stage{fx, mixer, commands, eye}, CastLanded: cast, color: heroLooks[hero].color, side: teamColor(caster.Team)}
		if verb == "attack" {
			s.attack(caster, ability.Range)
			continue
		}
		s.area = gameplay.Footprint{From: cast.Point, To: cast.Point, Radius: ability.Telegraph.Radius}
		if ability.Telegraph.Anchor != gameplay.AtAim {
			s.area.From, s.area.To = cast.From, cast.From.Add(cast.Forward.Scale(ability.Telegraph.Length))
		}
		for _, effect := range ability.Effects {
			s.seconds = max(s.seconds, effect.Seconds, effect.Status.Seconds)
		}
		if seat.Replay {
			s.seconds /= float32(max(deck.Speed, 1))
		}
		s.play(heroLooks[hero].file, s.area.From, 0)
		s.show(verb)
	}
}

// attack shows a basic one that is made from afar.
func (s spell) attack(caster gameplay.Unit, reach float32) {
	switch target := above(s.Point, 1); {
	case caster.Landmark:
		s.missile(above(s.From, 6), target, 0.7, s.side)
		s.fx.Burst(effects.Sparkles(1.6, s.side), target, fmath.Up())
		s.play("bolt", s.From, -6)
	case reach > 4:
		s.missile(above(s.From, 1.7), target, 0.3, s.color)
	}
}

// show adds to what the ground and the units do by themselves.
func (s spell) show(verb string) {
	middle, radius := s.area.From, s.area.Radius
	switch verb {
	case "charge":
		s.along(3, func(point fmath.Vec3) { s.dust(point, 2.2, 8) })
		s.missile(above(s.From, 1.2), above(s.area.To, 1.2), 1.6, s.color.WithAlpha(0.5))
		s.shake(middle, 0.35)
	case "slam":
		s.crack(middle, radius)
		s.wave(middle, radius, s.color)
		s.dust(middle, radius*0.8, 24)
		s.shake(middle, 0.5)
	case "fault":
		s.along(3.5, func(point fmath.Vec3) {
			s.crack(point, 1.5*radius)
			s.sparks(point, 4, 14)
		})
		s.play("blast", middle, 0)
		s.shake(middle, 0.8)
	case "wall", "pillar":
		s.dust(middle, radius, 20)
		s.fx.Burst(effects.Debris(radius+1, sand), middle, fmath.Up())
		s.shake(middle, 0.25)
	case "bridge":
		s.along(2.5, func(point fmath.Vec3) { s.fx.Burst(effects.Sparkles(2, s.color), above(point, 0.5), fmath.Up()) })
	case "freeze":
		s.wave(middle, radius, teal)
		s.linger(effects.Emitter{Rate: 50, Life: 1, Extent: fmath.V3(0.7*radius, 1.5, 0.7*radius), Gravity: 0.1, Sprite: effects.Star, Size: []float32{0, 0.8, 0}}, teal)
	case "tether", "heavy":
		s.missile(above(s.From, 1.6), above(s.Point, 1.2), 0.5, s.color)
		s.wave(s.Point, min(radius, 3)+1, s.color)
	case "light":
		s.linger(effects.Emitter{Rate: 30, Life: 1.4, Extent: fmath.V3(0.7*radius, 0, 0.7*radius), Speed: 2.5, Size: []float32{0.2, 0.45, 0}}, s.color)
	case "well":
		s.linger(effects.Emitter{Rate: 130, Life: 0.6, Speed: -radius / 0.6, Hollow: 70, Spread: 90, Swirl: 1.5, Stretch: 0.12, Size: []float32{0.1, 0.25}}, s.color)
		s.shake(middle, 0.5)
	case "gust":
		s.along(3, func(point fmath.Vec3) { s.fx.Burst(s.draught(0.4), above(point, 1), s.Forward) })
	case "leap":
		s.dust(middle, 2, 14)
		s.wave(middle, 2.5, s.color)
	case "wind":
		s.linger(s.draught(s.area.From.Distance(s.area.To)/20), s.color)
	case "vortex":
		s.linger(effects.Emitter{Rate: 140, Life: 1, Extent: fmath.V3(0.5*radius, 0, 0.5*radius), Speed: 6, Spread: 25, Swirl: 7, Stretch: 0.1, Size: []float32{0.15, 0.3, 0.1}}, s.color)
		s.shake(middle, 0.4)
	}
}

// along calls a function for points of the area's middle line, some metres apart.
func (s spell) along(apart float32, at func(fmath.Vec3)) {
	for gone := apart / 2; gone < s.area.From.Distance(s.area.To); gone += apart {
		at(s.area.From.Add(s.Forward.Scale(gone)))
	}
}

// draught is streaks of air, as wide as the area, that fly at 20 m/s.
func (s spell) draught(life float32) effects.Emitter {
	return effects.Emitter{
		Count: 10, Rate: 40, Life: life, Vary: 0.3, Speed: 20, Spread: 3, Extent: fmath.V3(0.8*s.area.Radius, 0.5, 0.8), Stretch: 0.12,
		Unlit: true, Glow: 0.6, Size: []float32{0.2}, Color: []fmath.Color{s.color.WithAlpha(0), s.color, s.color, s.color.WithAlpha(0)},
	}
}

// linger marks the area and runs an emitter for as long as the spell lasts. That of a lane points along it.
func (s spell) linger(emitter effects.Emitter, color fmath.Color) {
	outline, place := telegraph(s.area, s.side.WithAlpha(0.7)), engine.At(above(s.area.From, 1))
	if s.area.From != s.area.To {
		place.Rotation = fmath.QuatLookAt(fmath.Up(), s.Forward)
	}
	emitter.Unlit, emitter.Glow, emitter.Color = true, 1, []fmath.Color{color.WithAlpha(0), color, color, color.WithAlpha(0)}
	seconds := max(s.seconds, 0.5)
	s.fx.Stamp(outline.decal, outline.place, seconds)
	s.commands.Spawn(Fleeting{From: place.Position, To: place.Position, Seconds: seconds}, emitter, engine.ViewTransform(place))
}

func (s stage) missile(from, to fmath.Vec3, width float32, color fmath.Color) {
	s.commands.Spawn(Fleeting{From: from, To: to, Seconds: 0.12}, engine.ViewTransform(engine.At(from)),
		effects.Trail{Life: 0.22, Width: []float32{width, 0.3 * width}, Color: []fmath.Color{color.Lerp(white, 0.4), color, color.WithAlpha(0)}, Unlit: true, Glow: 1.5})
}
