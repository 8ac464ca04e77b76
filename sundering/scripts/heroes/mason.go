package heroes

import (
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"
)

func mason() Sheet {
	site, span := gameplay.Circle(gameplay.AtAim, 3.5), gameplay.Lane(15, 2.2)
	foot, frost := gameplay.Circle(gameplay.AtAim, 2.6), gameplay.Circle(gameplay.AtAim, 7)
	pillar := terrain.Capsule(fmath.V3(0, 0, 0), fmath.V3(0, 1.2, 0), 1.2)
	return Sheet{Name: "Mason", Idea: "Building", Health: 820, Speed: 5.4, Weight: 90, Skills: [5]Skill{
		{Title: "Sling", Help: "Throws a stone at an enemy.", Ability: attack("mason.attack", 7, 46)},
		{Title: "Wall", Help: "Raises a wall, which lasts until it is dug or brought down.", Use: Block, Ability: gameplay.Ability{
			Name: "mason.wall", Range: 12, CastTime: 0.3, Cooldown: 8, Costs: mana(25), Telegraph: site,
			Effects: []gameplay.Effect{
				gameplay.Hurt(60).In(site),
				gameplay.Reshape(terrain.Fill(terrain.Box(fmath.V3(0, 0.9, 0), fmath.V3(7, 3.4, 1.1)), terrain.Rock)),
			}}},
		{Title: "Bridge", Help: "Lays a level span ahead. Friends on it are quickened and mended.", Use: Travel, Ability: gameplay.Ability{
			Name: "mason.bridge", Aim: gameplay.AimDirection, Range: 15, CastTime: 0.4, Cooldown: 14, Costs: mana(30), Telegraph: span,
			Effects: []gameplay.Effect{
				gameplay.Reshape(terrain.Fill(terrain.Box(fmath.V3(0, -0.5, -7.5), fmath.V3(3.5, 1, 15)), terrain.Rock)).In(span),
				gameplay.Afflict(gameplay.Status{Name: "paved", Seconds: 3, Slow: -0.3, Damage: -25}).In(span).On(gameplay.Allies | gameplay.Self),
			}}},
		{Title: "Pillar", Help: "Lifts enemies on a pillar, which soon crumbles.", Use: Duel, Ability: gameplay.Ability{
			Name: "mason.pillar", Range: 13, CastTime: 0.45, Cooldown: 9, Costs: mana(30), Telegraph: foot,
			Effects: []gameplay.Effect{
				gameplay.Hurt(110).In(foot),
				gameplay.Afflict(gameplay.Status{Name: "stunned", Seconds: 1, Stun: true}).In(foot),
				gameplay.Reshape(terrain.Fill(pillar, terrain.Soil)),
				gameplay.Reshape(terrain.Fracture(terrain.Capsule(fmath.V3(0, 1.7, 0), fmath.V3(0, 2, 0), 1.8), 2.5)).After(1.5),
			}}},
		{Title: "Stillness", Help: "Freezes falling ground where it is, and roots enemies.", Use: Teamplay, Ability: gameplay.Ability{
			Name: "mason.freeze", Range: 14, CastTime: 0.5, Cooldown: 50, Costs: mana(55), Telegraph: frost,
			Effects: []gameplay.Effect{
				gameplay.Reshape(terrain.Freeze(terrain.Sphere(fmath.V3(0, 2, 0), 7), 5)),
				gameplay.Hurt(150).In(frost),
				gameplay.Afflict(gameplay.Status{Name: "frozen", Seconds: 2.2, Root: true}).In(frost),
			}}},
	}}
}
