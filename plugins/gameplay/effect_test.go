package gameplay_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// trial is a field with a red caster at the origin, who knows one ability that takes no time.
func trial(t *testing.T, aim gameplay.Aim, all ...gameplay.Effect) (*field, engine.Entity) {
	f := newField(t, gameplay.Ability{Name: "trial", Aim: aim, Range: 20, Effects: all})
	return f, f.soldier(red, 0, 0, gameplay.Knowing("", "trial"))
}

func (f *field) ball(x, z, mass float32) engine.Entity {
	return f.spawn(engine.At(v3(x, level+1, z)), physics.Sphere(0.25), physics.Body{Mass: mass, NoGravity: true})
}

func (f *field) velocity(body engine.Entity) fmath.Vec3 { return read[physics.Body](f, body).Velocity }

func TestAnImpulseMovesTheHeavyLessAndTheLightenedMore(t *testing.T) {
	f, caster := trial(t, gameplay.AimSelf, gameplay.Impulse(gameplay.Push{Outward: 4}).In(gameplay.Circle(gameplay.AtCaster, 6)).On(gameplay.Bodies))
	small, large, lightened, far := f.ball(3, 0, 10), f.ball(-3, 0, 400), f.ball(0, 3, 400), f.ball(0, -7, 10)
	f.step(1)
	engine.Send(f.App, gameplay.Inflict{Target: lightened, Status: gameplay.Status{Name: "light", Seconds: 1, Mass: 0.5}})
	f.step(3)
	f.near("the lightened mass", resource[physics.Space](f).Mass(lightened), 200, 0.01)
	f.order(caster, gameplay.CastAt(1, fmath.Vec3{}))
	f.step(1)
	for ball, want := range map[engine.Entity]fmath.Vec3{small: v3(4, 0, 0), large: v3(-1, 0, 0), lightened: v3(0, 0, 2), far: {}} {
		f.near("the error in velocity", f.velocity(ball).Distance(want), 0, 0.001)
	}
	f.step(second + 2)
	f.near("the mass afterwards", resource[physics.Space](f).Mass(lightened), 400, 0.01)
}

func TestAForceAddsUpOverItsTimeAlongALane(t *testing.T) {
	f, caster := trial(t, gameplay.AimDirection, gameplay.Force(gameplay.Push{Forward: 3}, 2).In(gameplay.Lane(20, 2)).On(gameplay.Bodies).After(0.5))
	in, beside, behind := f.ball(1, 3, 10), f.ball(3, 3, 10), f.ball(0, -3, 10)
	f.order(caster, gameplay.CastAt(1, v3(0, level, 1)))
	f.step(second / 2)
	f.near("the speed during the delay", f.velocity(in).Z, 0, 0)
	f.step(3 * second)
	f.near("the speed", f.velocity(in).Z, 6, 0.001)
	f.near("the others' speed", f.velocity(beside).Length()+f.velocity(behind).Length(), 0, 0)
	if count := resource[gameplay.Effects](f).Count(); count != 0 {
		t.Errorf("%d effects still run", count)
	}
}

func TestARepeatedEffectCountsItsPulsesAndAChanneledOneEndsWithAStun(t *testing.T) {
	pulse := gameplay.Hurt(1).Every(0.5, 3)
	channeled := gameplay.Hurt(10).Every(0.5, 3)
	channeled.Channeled = true
	f, caster := trial(t, gameplay.AimEnemy, pulse, channeled)
	enemy := f.soldier(blue, 5, 0)
	f.step(2)
	f.order(caster, gameplay.CastOn(1, enemy))
	f.step(second * 3 / 4)
	engine.Send(f.App, gameplay.Inflict{Target: caster, Status: gameplay.Status{Name: "stun", Seconds: 0.1, Stun: true}})
	f.step(4 * second)
	f.near("the damage", f.lost(enemy), 6+20, 0)
}

func TestATetherKeepsTwoTogetherUntilItEnds(t *testing.T) {
	f, caster := trial(t, gameplay.AimEnemy, gameplay.Tether(4, 4).In(gameplay.Circle(gameplay.AtAim, 5)).Nearest(1))
	target, tied, free := f.soldier(blue, 10, 0), f.soldier(blue, 10, 2), f.soldier(blue, 14, 0)
	f.step(2)
	f.order(caster, gameplay.CastOn(1, target))
	f.order(tied, gameplay.Move(v3(10, level, 28)))
	f.order(free, gameplay.Move(v3(28, level, 0)))
	f.step(4 * second)
	f.near("the rope", f.position(tied).Distance(f.position(target)), 4, 0.6)
	if f.position(target).Z < 2 || f.position(free).X < 27 {
		t.Errorf("the target was dragged to %v, and the third got to %v", f.position(target), f.position(free))
	}
	if want := (gameplay.Tied{Entity: tied, Holder: target, Seconds: 4}); len(f.tied) != 1 || f.tied[0] != want {
		t.Errorf("got %+v, want %+v", f.tied, want)
	}
	if f.step(2 * second); f.position(tied).Distance(f.position(target)) < 9 {
		t.Error("the rope holds after its time")
	}
}

func TestADashStopsAtAWallUnlessItCarves(t *testing.T) {
	dash := gameplay.Shift(gameplay.Push{Forward: 0.25}).On(gameplay.Self).Every(0, 1)
	bore := gameplay.Reshape(terrain.Carve(terrain.Box(v3(0, 1.5, -1), v3(2.5, 3, 3)))).In(gameplay.Circle(gameplay.AtCaster, 0)).Every(0.05, 1)
	for want, all := range map[float32][]gameplay.Effect{5.5: {dash}, 15: {bore, dash}} {
		f, caster := trial(t, gameplay.AimDirection, all...)
		engine.Send(f.App, terrain.Fill(terrain.Box(v3(8, level+3, 0), v3(4, 6, 20)), terrain.Rock))
		f.step(2)
		f.order(caster, gameplay.CastAt(1, v3(1, level, 0)))
		f.step(second + 5)
		f.near("the distance", f.position(caster).X, want, 0.6)
	}
}

func TestALeapLeavesTheGroundAndLandsAhead(t *testing.T) {
	f, caster := trial(t, gameplay.AimDirection, gameplay.Impulse(gameplay.Push{Forward: 6, Up: 6}).On(gameplay.Self))
	f.step(2)
	f.order(caster, gameplay.CastAt(1, v3(-1, level, 0)))
	f.step(3)
	f.until("it lands", 2*second, func() bool { return read[nav.Agent](f, caster).Status != nav.Falling })
	f.near("the distance", f.position(caster).X, -6*2*6/9.81, 0.3)
}

func TestTheTeamPaysForGroundByTheTonneAndCrystalPaysBack(t *testing.T) {
	wall := gameplay.Reshape(terrain.Fill(terrain.Box(v3(0, 1, 0), v3(6, 2, 1)), terrain.Rock))
	f, caster := trial(t, gameplay.AimPoint, wall)
	settings, volume := resource[gameplay.Settings](f), resource[terrain.Volume](f)
	settings.GroundStock, settings.GroundPrice, settings.GroundYield = "mass", 2, []float32{terrain.Crystal: 5}
	treasury := f.spawn(gameplay.Stocks{Team: red, All: []gameplay.Stock{{Name: "mass", Amount: 100}}})
	f.order(caster, gameplay.CastAt(1, v3(5, level, 0)))
	f.step(3)
	if !volume.Solid(v3(5, level+1, 2.5)) || volume.Solid(v3(7, level+1, 0)) {
		t.Error("the wall does not lie across the direction of the cast")
	}
	for _, x := range []float32{-5, 10, -10} {
		f.order(caster, gameplay.CastAt(1, v3(x, level, 0)))
		f.step(3)
	}
	filled := float32(volume.Ledger().Filled) / 1000
	f.near("the tonnes raised", filled, 50, 0.5)
	f.near("the stock", f.stock(treasury), 100-2*filled, 0.001)

	before, vein := f.stock(treasury), terrain.Box(v3(0, level-1, 10), v3(2, 2, 2))
	engine.Send(f.App, terrain.Paint(vein, terrain.Crystal))
	engine.Send(f.App, terrain.Carve(vein).By(caster))
	f.step(1)
	f.near("the gain", f.stock(treasury)-before, (5-2)*8*terrain.DefaultMaterials()[terrain.Crystal-1].Density/1000, 0.001)
}

func TestStocksRefillToTheirMaxAndDrainToZero(t *testing.T) {
	f := newField(t)
	holder := f.spawn(gameplay.Stocks{All: []gameplay.Stock{{Rate: 2}, {Rate: 50, Max: 10}, {Amount: 1, Rate: -5}, {Amount: -4, Rate: 1}}})
	f.step(2 * second)
	for i, want := range []float32{4, 10, 0, -2} {
		f.near("the amount", read[gameplay.Stocks](f, holder).All[i].Amount, want, 0.001)
	}
}
