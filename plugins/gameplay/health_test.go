package gameplay_test

import (
	"math"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

func TestArmourAndStatusesMultiplyAndHealingStopsAtMax(t *testing.T) {
	f := newField(t)
	unit := f.soldier(red, 0, 0, gameplay.Health{Armor: 0.5})
	engine.Send(f.App, gameplay.Inflict{Target: unit, Status: gameplay.Status{Name: "brittle", Seconds: 9, Armor: -0.5}})
	for _, amount := range []float32{40, -1000, -5} {
		engine.Send(f.App, gameplay.Damage{Target: unit, Amount: amount})
	}
	f.step(1)
	if want := []gameplay.Damaged{{Target: unit, Amount: 30}, {Target: unit, Amount: -30}}; !slices.Equal(f.damaged, want) {
		t.Errorf("got %v, want %v", f.damaged, want)
	}
}

func TestNumbersThatAreNotFiniteChangeNothing(t *testing.T) {
	f := start(t, engine.Config{})
	unit, nan := f.soldier(red, 0, 0), float32(math.NaN())
	engine.Send(f.App, gameplay.Damage{Target: unit, Amount: nan})
	engine.Send(f.App, gameplay.Inflict{Target: unit, Status: gameplay.Status{Name: "odd", Seconds: 1, Slow: nan}})
	f.order(unit, gameplay.Move(v3(nan, 0, 0)))
	f.step(2)
	if f.lost(unit) != 0 || read[gameplay.Statuses](f, unit).Has("odd") || len(f.refused) != 1 || f.refused[0].Reason != gameplay.BadAim {
		t.Errorf("lost %v, under %v, refused %v", f.lost(unit), read[gameplay.Statuses](f, unit), f.refused)
	}
}

func TestTheDeadReturnLaterEachTimeOrAreRemoved(t *testing.T) {
	f := newField(t)
	hero := f.soldier(red, 0, 0, gameplay.Respawn{Home: v3(9, level, 9), Seconds: 1, Growth: 0.5})
	creep := f.soldier(red, 3, 0, gameplay.Health{Linger: 0.5})
	engine.Send(f.App, gameplay.Damage{Target: creep, Source: hero, Amount: 100})
	f.step(1)
	if got := f.until("the creep is gone", second, func() bool { return !store[gameplay.Unit](f).Has(creep) }); got != second/2 || f.died[0].Killer != hero {
		t.Errorf("it lingered %d ticks; %v", got, f.died)
	}
	for _, want := range []int{second, second * 3 / 2} {
		engine.Send(f.App, gameplay.Damage{Target: hero, Amount: 1000})
		f.step(1)
		if got := f.until("the hero is back", 3*second, func() bool { return !read[gameplay.Health](f, hero).Dead }); got != want {
			t.Errorf("back after %d ticks, want %d", got, want)
		}
		f.step(5)
		f.near("the distance from home", f.position(hero).Distance(v3(9, level, 9)), 0, 0.1)
		f.near("the damage", f.lost(hero), 0, 0)
	}
}

func TestStatusesSlowRootAndBurnForTheirTime(t *testing.T) {
	f := newField(t)
	statuses := []gameplay.Status{{}, {Slow: 0.5}, {Root: true}, {Damage: 8}}
	var units []engine.Entity
	for i, status := range statuses {
		unit := f.soldier(red, -20, float32(4*i))
		status.Name, status.Seconds = "test", 3
		engine.Send(f.App, gameplay.Inflict{Target: unit, Status: status})
		f.order(unit, gameplay.Move(v3(25, level, float32(4*i))))
		units = append(units, unit)
	}
	f.step(2 * second)
	for i, want := range []float32{4, 2, 0, 4} {
		f.near("the speed", read[nav.Agent](f, units[i]).Velocity.Length(), want, 0.01)
	}
	f.step(2 * second)
	f.near("the burn", f.lost(units[3]), 24, 0)
	f.near("the speed afterwards", read[nav.Agent](f, units[2]).Velocity.Length(), 4, 0.1)
}

// A fall from h ends at sqrt(2gh), whatever moves the unit.
func TestAFallHurtsByItsSpeed(t *testing.T) {
	const height = 12
	f := newField(t)
	capsule := physics.Capsule(0.5, 2).Moved(v3(0, 1, 0))
	movers := [][]any{{nav.Agent{}}, {physics.Character{}, capsule}, {physics.Body{}, physics.Box(v3(1, 2, 1)).Moved(v3(0, 1, 0))}}
	var units []engine.Entity
	for i, mover := range movers {
		units = append(units, f.spawn(append(mover, engine.At(v3(float32(5*i), level+height, 0)), gameplay.Health{})...))
	}
	f.step(3 * second)
	for _, unit := range units {
		f.near("the damage", f.lost(unit), 10*(fmath.Sqrt(2*9.81*height)-9), 4)
	}
}

func TestABlowHurtsOnceByMomentumAndAMissNotAtAll(t *testing.T) {
	f := newField(t)
	thrower := f.soldier(blue, -20, 0)
	walker, missed := f.soldier(red, 0, 0), f.soldier(red, 0, 1.6)
	solid := f.spawn(engine.At(v3(0, level, 10)), gameplay.Health{}, physics.Character{}, physics.Capsule(0.5, 2).Moved(v3(0, 1, 0)))
	for _, z := range []float32{0, 10} {
		f.spawn(engine.At(v3(-6, level+1, z)), physics.Sphere(0.5), physics.Body{Mass: 240, Velocity: v3(20, 0, 0), NoGravity: true}, gameplay.Thrown{By: thrower})
	}
	f.step(second)
	const want = 10 * (20*240/(240+80) - 9)
	f.near("the damage with no collider", f.lost(walker), want, 1)
	f.near("the damage with one", f.lost(solid), want, 1)
	f.near("the damage of a miss", f.lost(missed), 0, 0)
	if f.position(walker).X < 1 || len(f.damaged) != 2 || f.damaged[0].Source != thrower || f.damaged[0].Cause != gameplay.Blow {
		t.Errorf("knocked to %v; %+v", f.position(walker), f.damaged)
	}
}

func TestFallingGroundKillsAndItsCauseGetsTheCredit(t *testing.T) {
	f := newField(t)
	breaker, victim := f.soldier(blue, -20, 0), f.soldier(red, 0, 0, gameplay.Health{Max: 40, Linger: -1})
	slab := terrain.Box(v3(0, 19, 0), v3(5, 2, 5))
	engine.Send(f.App, terrain.Fill(slab, terrain.Rock))
	engine.Send(f.App, terrain.Fracture(slab, 0).By(breaker))
	f.until("it dies", 3*second, func() bool { return len(f.died) > 0 })
	if want := (gameplay.Died{Unit: victim, Killer: breaker, Cause: gameplay.Blow}); f.died[0] != want {
		t.Errorf("got %+v, want %+v", f.died[0], want)
	}
}

func TestAMatchRunsFromCountdownToTheLastTeamStanding(t *testing.T) {
	f := newField(t)
	match := resource[gameplay.Match](f)
	match.Start(1)
	var cores []engine.Entity
	for team := range gameplay.Team(3) {
		cores = append(cores, f.soldier(team+1, float32(5*team), 0, gameplay.Objective{}))
	}
	engine.Send(f.App, gameplay.Damage{Target: cores[1], Amount: 1000})
	f.order(cores[1], gameplay.Move(v3(0, level, 20)))
	if f.step(second + 1); match.Phase != gameplay.Playing || f.lost(cores[1]) != 0 || f.refused[0].Reason != gameplay.NotPlaying {
		t.Fatalf("after the countdown: %+v, %v", match, f.refused)
	}
	engine.Send(f.App, gameplay.Damage{Target: cores[0], Amount: 1000})
	if f.step(2); match.Phase != gameplay.Playing {
		t.Fatal("it ended with two teams left")
	}
	edit[engine.Transform](f, cores[2]).Position = v3(1000, -1000, 0)
	f.step(2)
	want := []gameplay.PhaseChanged{{Phase: gameplay.Countdown}, {Phase: gameplay.Playing}, {Phase: gameplay.Over, Winner: 2}}
	if !slices.Equal(f.phases, want) {
		t.Errorf("got %v, want %v", f.phases, want)
	}

	match.Limit = 2
	match.Start(0)
	store[gameplay.Objective](f).Remove(cores[0])
	store[gameplay.Objective](f).Remove(cores[2])
	if f.step(3 * second); match.Phase != gameplay.Over || match.Winner != gameplay.Neutral || match.Seconds() != 2 {
		t.Errorf("at the limit: %+v", match)
	}
}

func TestAUnitThatLeavesTheWorldDiesAndFallsNoFurther(t *testing.T) {
	f := newField(t)
	unit := f.soldier(red, 30, 0)
	f.step(2)
	edit[nav.Agent](f, unit).Push(v3(20, 5, 0))
	f.until("it dies", 6*second, func() bool { return len(f.died) == 1 })
	where := f.position(unit)
	f.step(3 * second)
	f.near("its way since", f.position(unit).Distance(where), 0, 2)
}
