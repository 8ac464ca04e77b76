package gameplay_test

import (
	"strings"
	"testing"

	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/terrain"
)

var slam = gameplay.Ability{
	Name: "slam", Range: 8, CastTime: 0.5, Cooldown: 2, Costs: []gameplay.Cost{{Stock: "mana", Amount: 30}},
	Effects: effects(gameplay.Hurt(25).In(gameplay.Circle(gameplay.AtAim, 3))),
}

func mana(amount float32) gameplay.Stocks {
	return gameplay.Stocks{All: []gameplay.Stock{{Name: "mana", Amount: amount}}}
}

func (f *field) stock(holder engine.Entity) float32 {
	return read[gameplay.Stocks](f, holder).All[0].Amount
}

func (f *field) casting(unit engine.Entity) bool {
	return read[gameplay.Caster](f, unit).Cast.Ability != ""
}

func (f *field) wantRefusal(unit engine.Entity, order gameplay.Order, want gameplay.Reason) {
	f.Helper()
	f.refused = nil
	f.order(unit, order)
	if f.step(1); len(f.refused) != 1 || f.refused[0].Reason != want {
		f.Errorf("%+v: got %v, want %q", order, f.refused, want)
	}
}

func TestACastWalksIntoRangeWarnsLandsPaysAndCoolsDown(t *testing.T) {
	f := newField(t, slam)
	aim := v3(5, level, 0)
	hero := f.soldier(red, -10, 0, gameplay.Knowing("", "slam"), mana(50))
	inside, edge, outside, ally := f.soldier(blue, 5, 1), f.soldier(blue, 8.4, 0), f.soldier(blue, 5, 3.7), f.soldier(red, 5, -1)
	f.step(1)
	f.order(hero, gameplay.CastAt(1, aim))
	f.until("it begins", 3*second, func() bool { return f.casting(hero) })
	f.near("the range", f.position(hero).Distance(aim), 8, 0.1)
	if got, want := read[gameplay.Caster](f, hero).Cast.Telegraph, (gameplay.Footprint{From: aim, To: aim, Radius: 3}); got != want {
		t.Errorf("the telegraph is %v, want %v", got, want)
	}
	if ticks := f.until("it lands", second, func() bool { return len(f.landed) > 0 }); ticks != second/2 {
		t.Errorf("it took %d ticks", ticks)
	}
	for unit, want := range map[engine.Entity]float32{inside: 25, edge: 25, outside: 0, ally: 0, hero: 0} {
		f.near("the damage", f.lost(unit), want, 0)
	}
	f.near("the mana", f.stock(hero), 20, 0)
	f.wantRefusal(hero, gameplay.CastAt(1, aim), gameplay.NotReady)
	f.step(2 * second)
	f.wantRefusal(hero, gameplay.CastAt(1, aim), gameplay.TooDear)
	f.wantRefusal(hero, gameplay.CastAt(7, aim), gameplay.NoAbility)
	f.wantRefusal(hero, gameplay.Attack(inside), gameplay.NoAbility)
}

func TestABrokenCastCostsNothing(t *testing.T) {
	under := func(status gameplay.Status) func(*field, engine.Entity) {
		status.Name, status.Seconds = "test", 1
		return func(f *field, hero engine.Entity) { engine.Send(f.App, gameplay.Inflict{Target: hero, Status: status}) }
	}
	for name, c := range map[string]struct {
		interrupt func(*field, engine.Entity)
		want      gameplay.Reason
	}{
		"stun":    {under(gameplay.Status{Stun: true}), gameplay.Unable},
		"silence": {under(gameplay.Status{Silence: true}), gameplay.Unable},
		"death":   {func(f *field, hero engine.Entity) { engine.Send(f.App, gameplay.Damage{Target: hero, Amount: 100}) }, gameplay.Unable},
		"order":   {func(f *field, hero engine.Entity) { f.order(hero, gameplay.Stop()) }, gameplay.Superseded},
		"budget":  {func(f *field, _ engine.Entity) { resource[gameplay.Settings](f).MaxEffects = 0 }, gameplay.OutOfBudget},
	} {
		t.Run(name, func(t *testing.T) {
			f := newField(t, slam)
			hero, enemy := f.soldier(red, 0, 0, gameplay.Knowing("", "slam"), mana(50)), f.soldier(blue, 5, 0)
			f.order(hero, gameplay.CastAt(1, f.position(enemy)))
			f.step(10)
			c.interrupt(f, hero)
			f.step(2 * second)
			if len(f.broken) != 1 || f.broken[0].Reason != c.want || f.lost(enemy) != 0 || f.stock(hero) != 50 {
				t.Errorf("broken %v, damage %v, mana %v", f.broken, f.lost(enemy), f.stock(hero))
			}
		})
	}
}

func TestAnAdvanceFightsOnTheWayAndAMoveDoesNot(t *testing.T) {
	f := newField(t, sword)
	for i, order := range []gameplay.Order{gameplay.Advance(v3(15, level, -10)), gameplay.Move(v3(15, level, 10))} {
		f.order(f.soldier(red, -15, order.Point.Z, gameplay.Knowing("sword"), gameplay.Orders{Alert: 6}), order)
		f.soldier(blue, 0, float32(20*i-10+3), gameplay.Health{Max: 30, Linger: -1})
	}
	f.step(14 * second)
	units := store[gameplay.Unit](f).Entities()
	if len(f.died) != 1 || f.died[0] != (gameplay.Died{Unit: units[1], Killer: units[0]}) || len(f.damaged) != 3 {
		t.Errorf("died %v, damaged %v", f.died, f.damaged)
	}
	for _, unit := range []engine.Entity{units[0], units[2]} {
		if f.near("the place", f.position(unit).X, 15, 0.4); read[gameplay.Orders](f, unit).Current != (gameplay.Order{}) {
			t.Error("its order is not done")
		}
	}
}

func TestATowerShootsWhatItCanSeeOnceASecond(t *testing.T) {
	bolt := sword
	bolt.Range = 12
	f := newField(t, bolt)
	engine.Send(f.App, terrain.Fill(terrain.Box(v3(3, level+3, 0), v3(1, 6, 8)), terrain.Rock))
	f.spawn(engine.At(v3(0, level, 0)), gameplay.Unit{Team: red, Sight: 20}, gameplay.Knowing("sword"))
	f.soldier(red, 8, 8) // who sees the sheltered one for the team
	sheltered, exposed, far := f.soldier(blue, 6, 0), f.soldier(blue, -10, 0), f.soldier(blue, 0, 14)
	f.step(5 * second)
	for unit, want := range map[engine.Entity]float32{sheltered: 0, exposed: 50, far: 0} {
		f.near("the damage", f.lost(unit), want, 0)
	}
}

func TestAPlayerOrdersOnlyTheirOwnUnitsAndOnlyAtWhatTheySee(t *testing.T) {
	f := newField(t, sword)
	mine := f.soldier(red, -25, 0, net.Owner{Player: 1}, gameplay.Knowing("sword"))
	theirs := f.soldier(blue, 25, 0, net.Owner{Player: 2})
	f.step(1)
	f.must(f.Submit(1, gameplay.Attack(theirs)))
	f.must(f.Submit(1, gameplay.Move(v3(-20, level, 0))))
	f.step(3 * second)
	f.near("mine", f.position(mine).X, -20, 0.4)
	f.near("theirs", f.position(theirs).X, 25, 0.01)
	if len(f.refused) != 1 || f.refused[0].Reason != gameplay.BadAim {
		t.Errorf("refused %v", f.refused)
	}
}

func TestAReloadChangesTheNextCast(t *testing.T) {
	script := func(points float32) engine.Plugin {
		return func(app *engine.App) {
			ability := sword
			ability.Effects = effects(gameplay.Hurt(points))
			gameplay.Define(app, ability)
		}
	}
	f := start(t, engine.Config{}, func(app *engine.App) { app.AddScript(script(10)) })
	f.spawn(flatMap())
	f.soldier(red, 0, 0, gameplay.Knowing("sword"), gameplay.Orders{})
	f.soldier(blue, 1.5, 0)
	f.until("the first blow", second, func() bool { return len(f.damaged) == 1 })
	_, err := f.ReloadScript(script(3))
	f.must(err)
	if _, err := f.ReloadScript(script(float32(level) / zero)); err == nil {
		t.Error("a reload with a bad ability was taken")
	}
	f.until("the second", 2*second, func() bool { return len(f.damaged) == 2 })
	f.near("its damage", f.damaged[1].Amount, 3, 0)
}

var zero float32

func TestAMistakeInAnAbilityIsNamed(t *testing.T) {
	with := func(change func(*gameplay.Ability)) []gameplay.Ability {
		ability := slam
		change(&ability)
		return []gameplay.Ability{ability}
	}
	for want, abilities := range map[string][]gameplay.Ability{
		`two abilities are named "slam"`:        {slam, sword, slam},
		`"slam" needs a Range`:                  with(func(a *gameplay.Ability) { a.Range = 0 }),
		`"slam" has a Range, CastTime`:          with(func(a *gameplay.Ability) { a.Cooldown = -1 }),
		`a cost in "mana"`:                      with(func(a *gameplay.Ability) { a.Costs = append(a.Costs[:1:1], a.Costs[0]) }),
		"number 1, that can catch nothing":      with(func(a *gameplay.Ability) { a.Effects = effects(gameplay.Hurt(1)) }),
		"number 1, that needs a Name and Secon": with(func(a *gameplay.Ability) { a.Effects = effects(gameplay.Afflict(gameplay.Status{}).On(gameplay.Self)) }),
	} {
		app := engine.New(engine.Config{})
		app.AddPlugin(func(app *engine.App) { gameplay.Define(app, abilities...) })
		if err := app.Start(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		_ = app.Close()
	}
}

func TestPowerScalesWhatACastHurtsAndNotTheAbility(t *testing.T) {
	f := newField(t, sword)
	strong := gameplay.Knowing("sword")
	strong.Power = 2.5
	for z, caster := range []gameplay.Caster{strong, gameplay.Knowing("sword")} {
		attacker, victim := f.soldier(red, 0, float32(10*z), caster), f.soldier(blue, 1.5, float32(10*z))
		f.step(second / 2)
		f.order(attacker, gameplay.Attack(victim))
		f.until("the blow", second, func() bool { return f.lost(victim) > 0 })
		f.near("the damage", f.lost(victim), 10*max(caster.Power, 1), 0)
	}
}

func TestAnAttackAtAPointDoesNotFollowAnUnseenTarget(t *testing.T) {
	f := newField(t, gameplay.Ability{Name: "lob", Range: 3})
	hero, hidden := f.soldier(red, -20, 0, gameplay.Knowing("lob")), f.soldier(blue, 25, 0)
	f.step(1)
	aim := v3(-20, level, 2)
	f.order(hero, gameplay.Order{Kind: gameplay.CastOrder, Slot: gameplay.AttackSlot, Point: aim, Target: hidden})
	if f.step(second); len(f.landed) != 1 || f.landed[0].Point != aim {
		t.Errorf("it landed %+v, and is at %v", f.landed, f.position(hero))
	}
}

func TestANewMatchEndsTheEffectsOfTheLast(t *testing.T) {
	f := newField(t, gameplay.Ability{Name: "fuse", Aim: gameplay.AimSelf, Effects: effects(gameplay.Hurt(10).After(1))})
	hero := f.soldier(red, 0, 0, gameplay.Knowing("", "fuse"))
	f.step(1)
	f.order(hero, gameplay.CastAt(1, v3(0, 0, 0)))
	f.until("it lands", second, func() bool { return len(f.landed) > 0 })
	resource[gameplay.Match](f).Start(0.1)
	f.step(2 * second)
	f.near("the damage", f.lost(hero), 0, 0)
}
