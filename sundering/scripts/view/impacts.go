package view

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
	"rengine/plugins/gameplay"
	"rengine/plugins/render/effects"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

func addImpacts(app *engine.App) {
	during(app, isShown, engine.Run(showGround), engine.Run(showBlows))
}

// showGround answers the terrain's events. A client gets all of them but Impact, and the ground's shape is no secret.
func showGround(_ *engine.Frame, changes engine.Events[terrain.Changed], falls engine.Events[terrain.Detached], heaps engine.Events[terrain.Settled],
	impacts engine.Events[terrain.Impact], bursts engine.Events[heroes.Burst], seat Seat, eye Eye, fx *effects.Queue, mixer *audio.Mixer,
) {
	if seat.Jumped {
		return
	}
	s := stage{fx: fx, mixer: mixer, eye: eye}
	if all := changes.All(); len(all) > 0 && len(falls.All())+len(heaps.All()) == 0 && !all[0].Whole && eye.isNear(all[0].Bounds.Center()) {
		s.dust(all[0].Bounds.Center(), 1.5, 8)
		s.play("dig", all[0].Bounds.Center(), -5)
	}
	for _, fall := range falls.All() {
		if point, force := fall.Bounds.Center(), heft(fall.Mass); eye.isNear(point) {
			s.dust(point, 1.5+3*force, 12)
			fx.Burst(effects.Debris(2+4*force, fmath.Hex(0x8b8494)), point, fmath.Up())
			s.play("crash", point, audio.Gain(0.2+0.8*force))
			s.shake(point, 0.6*force)
		}
	}
	for _, heap := range heaps.All() {
		if point := heap.Bounds.Center(); eye.isNear(point) {
			s.dust(point, 1.2+2*heft(heap.Mass), 5)
			s.play("dig", point, -9)
		}
	}
	for _, impact := range impacts.All() {
		if force := heft(impact.Mass) * min(impact.Speed/8, 1.5); force > 0.08 && eye.isNear(impact.Point) {
			s.dust(impact.Point, 1.5+4*force, 5)
			s.play("crash", impact.Point, audio.Gain(force))
			s.shake(impact.Point, 0.5*force)
		}
	}
	for _, burst := range bursts.All() {
		if eye.isNear(burst.Point) {
			s.crack(burst.Point, 3.5)
			s.wave(burst.Point, 3, heroLooks[heroes.Breaker].color)
			s.play("crash", burst.Point, 0)
			s.shake(burst.Point, 0.4)
		}
	}
}

// heft runs from 0 to 1, which is 150 tonnes.
func heft(kilograms int64) float32 { return min(fmath.Sqrt(float32(kilograms)/150000), 1) }

func showBlows(_ *engine.Frame, blows engine.Events[gameplay.Damaged], deaths engine.Events[gameplay.Died], promotions engine.Events[rules.Promoted],
	seat Seat, eye Eye, units engine.Query[seenRow], fx *effects.Queue, mixer *audio.Mixer,
) {
	if seat.Jumped {
		return
	}
	s := stage{fx: fx, mixer: mixer, eye: eye}
	shown := func(entity engine.Entity) (seenRow, bool) {
		row, found := units.Get(entity)
		return row, found && seat.sees(row.Unit) && eye.isNear(row.At.Position)
	}
	for _, blow := range blows.All() {
		if row, found := shown(blow.Target); found && blow.Amount > 10 && eye.Now.Distance < afar {
			force := min(blow.Amount/150, 1)
			s.sparks(above(row.At.Position, 0.6*row.Unit.Height), 1.2, int32(fmath.ToInt(3+14*force)))
			if s.play("hit", row.At.Position, 14*force-14); blow.Target == seat.Hero {
				fx.Shake(0.3 * force)
			}
		}
	}
	for _, death := range deaths.All() {
		if row, found := shown(death.Unit); found {
			s.death(row.Unit, row.At.Position)
		}
	}
	for _, promotion := range promotions.All() {
		if row, found := shown(promotion.Hero); found {
			fx.Burst(effects.Sparkles(2.5, gold), above(row.At.Position, 1.5), fmath.Up())
			s.wave(row.At.Position, 2.5, gold)
			s.play("level", row.At.Position, -3)
		}
	}
}

func (s stage) death(unit gameplay.Unit, feet fmath.Vec3) {
	color := teamColor(unit.Team)
	switch {
	case unit.Landmark:
		s.dust(feet, 3.5*unit.Radius, 36)
		s.fx.Burst(effects.Debris(9, sand), above(feet, 3), fmath.Up())
		s.fx.Burst(effects.Sparkles(6, color), above(feet, 5), fmath.Up())
		s.fx.Stamp(effects.Burn(2.5*unit.Radius), engine.At(feet), 120)
		s.wave(feet, 6*unit.Radius, color)
		s.play("blast", feet, 2)
		s.shake(feet, 0.9)
	case unit.Kind == rules.HeroUnit:
		s.fx.Burst(effects.Sparkles(3, color), above(feet, 1.2), fmath.Up())
		s.wave(feet, 3.5, color)
		s.play("death", feet, 0)
	default:
		s.dust(feet, 0.9, 6)
	}
}

func (s stage) dust(point fmath.Vec3, reach float32, puffs int32) {
	cloud := effects.Dust(reach, sand.WithAlpha(0.6))
	cloud.Count = puffs
	s.fx.Burst(cloud, point, fmath.Up())
}

func (s stage) sparks(point fmath.Vec3, reach float32, count int32) {
	sparks := effects.Sparks(reach)
	sparks.Count, sparks.Size = count, []float32{0.12, 0.08, 0.03}
	s.fx.Burst(sparks, point, fmath.Up())
}

// wave is a ring that runs out over the ground.
func (s stage) wave(point fmath.Vec3, radius float32, color fmath.Color) {
	s.fx.Burst(effects.Emitter{
		Count: 1, Life: 0.45, Sprite: effects.Ring, Flat: true, Unlit: true, Glow: 1,
		Size: []float32{0.4 * radius, 1.6 * radius, 2.1 * radius, 2.3 * radius}, Color: []fmath.Color{color, color.WithAlpha(0.7), color.WithAlpha(0)},
	}, above(point, 0.6), fmath.Up())
}

func (s stage) crack(point fmath.Vec3, radius float32) {
	cracks := effects.Decal{Shape: effects.Cracks, Size: fmath.V2(2*radius, 2*radius), Depth: 3, Color: ink.WithAlpha(0.55), Embers: fmath.Hex(0xff8a2a)}
	s.fx.Stamp(cracks, engine.At(point), 6)
}

// shake goes by the distance from what the camera looks at, and not from the camera. A map holds still.
func (s stage) shake(point fmath.Vec3, strength float32) {
	if share := 1 - arena.Apart(point, s.eye.Now.Focus)/30; share > 0 && s.eye.Now.Distance < afar {
		s.fx.Shake(strength * share)
	}
}
