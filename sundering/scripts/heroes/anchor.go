package heroes

import (
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"
)

func anchor() Sheet {
	reach, field, well := gameplay.Circle(gameplay.AtAim, 7), gameplay.Circle(gameplay.AtAim, 4.5), gameplay.Circle(gameplay.AtAim, 7)
	return Sheet{Name: "Anchor", Idea: "Mass", Health: 1110, Speed: 5.3, Weight: 160, Skills: [5]Skill{
		{Title: "Chain", Help: "Strikes an enemy close by.", Ability: attack("anchor.attack", 3, 44)},
		{Title: "Tether", Help: "Ties an enemy to the nearest of its friends, or to a loose rock.", Use: Duel, Ability: gameplay.Ability{
			Name: "anchor.tether", Aim: gameplay.AimEnemy, Range: 10, CastTime: 0.3, Cooldown: 10, Costs: mana(30), Telegraph: reach,
			Effects: []gameplay.Effect{
				gameplay.Hurt(75).In(reach).Nearest(2),
				gameplay.Tether(2, 3).In(reach).On(gameplay.Enemies | gameplay.Bodies).Nearest(1),
			}}},
		{Title: "Burden", Help: "Makes an enemy four times as heavy, which slows and crushes it.", Use: Duel, Ability: gameplay.Ability{
			Name: "anchor.heavy", Aim: gameplay.AimEnemy, Range: 9, CastTime: 0.3, Cooldown: 9, Costs: mana(25),
			Telegraph: gameplay.Circle(gameplay.AtAim, 1.2),
			Effects: []gameplay.Effect{
				gameplay.Hurt(50),
				gameplay.Afflict(gameplay.Status{Name: "heavy", Seconds: 3, Mass: 4, Slow: 0.5, Damage: 15}),
			}}},
		{Title: "Lighten", Help: "Makes all in an area light: enemies float up, and pushes throw them far.", Use: Harass, Ability: gameplay.Ability{
			Name: "anchor.light", Range: 11, CastTime: 0.4, Cooldown: 11, Costs: mana(30), Telegraph: field,
			Effects: []gameplay.Effect{
				gameplay.Hurt(60).In(field),
				gameplay.Afflict(gameplay.Status{Name: "light", Seconds: 4, Mass: 0.5}).In(field).On(gameplay.Enemies | gameplay.Bodies),
				gameplay.Impulse(gameplay.Push{Up: 3}).In(field).On(gameplay.Enemies | gameplay.Bodies).After(0.05),
			}}},
		{Title: "Gravity well", Help: "Breaks the ground, and drags enemies and rocks into the hollow.", Use: Teamplay, Ability: gameplay.Ability{
			Name: "anchor.well", Range: 13, CastTime: 0.6, Cooldown: 55, Costs: mana(60), Telegraph: well,
			Effects: []gameplay.Effect{
				gameplay.Reshape(terrain.Fracture(terrain.Sphere(fmath.V3(0, 4, 0), 5), 2)),
				gameplay.Force(gameplay.Push{Outward: -22}, 2.5).In(well).On(gameplay.Enemies | gameplay.Bodies).Lifting(1000),
				gameplay.Hurt(36).In(well).Every(0.5, 2.5),
			}}},
	}}
}
