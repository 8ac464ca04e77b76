package heroes

import (
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"
)

func breaker() Sheet {
	path, ring, fault := gameplay.Lane(11, 1.8), gameplay.Circle(gameplay.AtCaster, 5), gameplay.Lane(17, 2.6)
	blow := terrain.Fracture(terrain.Sphere(fmath.V3(0, 3.1, -1.5), 3.6), 2)
	blow.Velocity = fmath.V3(0, 1, -4)
	return Sheet{Name: "Breaker", Idea: "Demolition", Health: 1080, Speed: 5.6, Weight: 100, Skills: [5]Skill{
		{Title: "Hammer", Help: "Strikes an enemy at arm's length.", Ability: attack("breaker.attack", 2.2, 55)},
		{Title: "Charge", Help: "Rushes ahead, through rock and through enemies.", Use: Duel, Ability: gameplay.Ability{
			Name: "breaker.charge", Aim: gameplay.AimDirection, Range: 11, CastTime: 0.35, Cooldown: 10, Costs: mana(30), Telegraph: path,
			Effects: []gameplay.Effect{
				gameplay.Reshape(terrain.Carve(terrain.Box(fmath.V3(0, 1.8, -6), fmath.V3(3.5, 3.3, 12)))).In(path),
				gameplay.Shift(gameplay.Push{Forward: 0.45}).On(gameplay.Self).After(0.05).Every(0, 0.4),
				gameplay.Hurt(85).In(path).After(0.2),
				gameplay.Impulse(gameplay.Push{Outward: 4, Up: 3}).In(path).After(0.2),
			}}},
		{Title: "Slam", Help: "Topples the walls before him, and slows the enemies round him.", Use: Harass, Ability: gameplay.Ability{
			Name: "breaker.slam", Aim: gameplay.AimSelf, Range: 5, CastTime: 0.5, Cooldown: 9, Costs: mana(30), Telegraph: ring,
			Effects: []gameplay.Effect{
				gameplay.Reshape(blow).In(ring),
				gameplay.Hurt(90).In(ring),
				gameplay.Impulse(gameplay.Push{Outward: 2, Up: 4}).In(ring),
				gameplay.Afflict(gameplay.Status{Name: "shaken", Seconds: 2, Slow: 0.35}).In(ring),
			}}},
		{Title: "Boulder", Help: "Hurls a rock, which smashes what it meets and stays there.", Use: Duel, Ability: gameplay.Ability{
			Name: hurl, Range: 18, CastTime: 0.5, Cooldown: 12, Costs: append(mana(35), gameplay.Cost{Stock: Mass, Amount: 6}),
			Telegraph: gameplay.Circle(gameplay.AtAim, burstRadius)}},
		{Title: "Fault line", Help: "Tears the ground open, stunning enemies and undermining towers.", Use: Teamplay, Ability: gameplay.Ability{
			Name: "breaker.fault", Aim: gameplay.AimDirection, Range: 17, CastTime: 0.8, Cooldown: 60, Costs: mana(60), Telegraph: fault,
			Effects: []gameplay.Effect{
				gameplay.Reshape(terrain.Fracture(terrain.Capsule(fmath.V3(0, 0.9, -4), fmath.V3(0, 0.6, -16), 2.4).Roughened(0.3), 5)).In(fault),
				gameplay.Hurt(170).In(fault),
				gameplay.Afflict(gameplay.Status{Name: "stunned", Seconds: 1.2, Stun: true}).In(fault),
			}}},
	}}
}
