package heroes

import (
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"
)

func gale() Sheet {
	const loose = gameplay.Enemies | gameplay.Bodies
	gust, wind, eye := gameplay.Lane(11, 2.4), gameplay.Lane(18, 2.8), gameplay.Circle(gameplay.AtAim, 6)
	return Sheet{Name: "Gale", Idea: "Wind", Health: 740, Speed: 6, Weight: 60, Skills: [5]Skill{
		{Title: "Cut", Help: "Sends a blade of air at an enemy.", Ability: attack("gale.attack", 8, 46)},
		{Title: "Gust", Help: "Blows enemies and rocks away, over any edge.", Use: Harass, Ability: gameplay.Ability{
			Name: "gale.gust", Aim: gameplay.AimDirection, Range: 11, CastTime: 0.3, Cooldown: 8, Costs: mana(30), Telegraph: gust,
			Effects: []gameplay.Effect{
				gameplay.Hurt(80).In(gust),
				gameplay.Impulse(gameplay.Push{Forward: 7, Up: 3}).In(gust).On(loose).Lifting(400),
			}}},
		{Title: "Leap", Help: "Jumps far, over walls and gaps.", Use: Travel, Ability: gameplay.Ability{
			Name: "gale.leap", Aim: gameplay.AimDirection, Range: 13, CastTime: 0.15, Cooldown: 13, Costs: mana(25), Telegraph: gameplay.Lane(13, 0.6),
			Effects: []gameplay.Effect{
				gameplay.Impulse(gameplay.Push{Forward: 8, Up: 8}).On(gameplay.Self),
			}}},
		{Title: "Wind lane", Help: "Keeps up a wind that wears enemies down and drives them back.", Use: Duel, Ability: gameplay.Ability{
			Name: "gale.wind", Aim: gameplay.AimDirection, Range: 18, CastTime: 0.4, Cooldown: 13, Costs: mana(35), Telegraph: wind,
			Effects: []gameplay.Effect{
				gameplay.Force(gameplay.Push{Forward: 12}, 3).In(wind).On(loose).Lifting(400),
				gameplay.Hurt(22).In(wind).Every(0.5, 3),
			}}},
		{Title: "Vortex", Help: "Tears up the ground, whirls it with the enemies, and flings it all.", Use: Teamplay, Ability: gameplay.Ability{
			Name: "gale.vortex", Range: 14, CastTime: 0.6, Cooldown: 55, Costs: mana(60), Telegraph: eye,
			Effects: []gameplay.Effect{
				gameplay.Reshape(terrain.Fracture(terrain.Sphere(fmath.V3(0, 3.6, 0), 4.5), 3)),
				gameplay.Force(gameplay.Push{Outward: -14, Around: 6, Up: 11}, 2).In(eye).On(gameplay.Bodies).Lifting(8000),
				gameplay.Force(gameplay.Push{Outward: -16, Around: 10}, 2).In(eye),
				gameplay.Hurt(38).In(eye).Every(0.5, 2),
				gameplay.Impulse(gameplay.Push{Forward: 15, Up: 2}).In(eye).On(gameplay.Bodies).Lifting(8000).After(2),
				gameplay.Impulse(gameplay.Push{Forward: 6, Up: 5}).In(eye).After(2),
			}}},
	}}
}
