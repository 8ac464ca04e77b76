package gameplay_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/terrain"
)

func (f *field) seen(unit engine.Entity) bool { return read[gameplay.Unit](f, unit).SeenBy(red) }

func (f *field) sees(x, z float32) bool {
	return resource[gameplay.Vision](f).Sees(red, v3(x, level, z))
}

// cells lists what a team sees of the map.
func (f *field) cells(team gameplay.Team) (seen []bool) {
	for i := range 32 * 32 {
		seen = append(seen, resource[gameplay.Vision](f).Sees(team, v3(float32(i%32*2-31), 0, float32(i/32*2-31))))
	}
	return seen
}

var screen = terrain.Box(v3(5, level+3, 0), v3(2, 6, 12))

func TestAWallHidesUnitsAndGroundUntilItIsCarved(t *testing.T) {
	f := newField(t)
	engine.Send(f.App, terrain.Fill(screen, terrain.Rock))
	watcher := f.soldier(red, 0, 0)
	behind, open, far := f.soldier(blue, 10, 0), f.soldier(blue, -15, 0), f.soldier(blue, -22, 0)
	tower := f.soldier(blue, 30, 30, gameplay.Unit{Team: blue, Landmark: true})
	f.step(12)
	if got, want := []bool{f.seen(behind), f.seen(open), f.seen(far), f.seen(tower), f.sees(10, 0), f.sees(-15, 0), f.sees(-23, 0)},
		[]bool{false, true, false, true, false, true, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	engine.Send(f.App, terrain.Carve(screen))
	if f.step(12); !f.seen(behind) || !f.sees(10, 0) {
		t.Error("the wall hides after it has gone")
	}
	engine.Send(f.App, gameplay.Damage{Target: watcher, Amount: 100})
	if f.step(12); f.seen(open) || f.sees(0, 0) {
		t.Error("the dead see")
	}
}

func TestHighGroundSeesFurtherAndATunnelHides(t *testing.T) {
	f := newField(t)
	engine.Send(f.App, terrain.Fill(terrain.Box(v3(-20, level+3, 0), v3(4, 6, 4)), terrain.Rock))
	engine.Send(f.App, terrain.Carve(terrain.Box(v3(-10, 2, 0), v3(3, 2, 3))))
	f.step(1)
	high := f.spawn(engine.At(v3(-20, level+6, 0)), gameplay.Unit{Team: red, Sight: 20})
	low := f.soldier(blue, 4, 0)
	buried := f.spawn(engine.At(v3(-10, 1, 0)), gameplay.Unit{Team: blue, Height: 1.5})
	if f.step(12); !f.seen(low) || !f.sees(4, 0) || f.sees(9, 0) || read[gameplay.Unit](f, high).SeenBy(blue) || f.seen(buried) {
		t.Errorf("low %v, its ground %v, beyond %v, in the tunnel %v", f.seen(low), f.sees(4, 0), f.sees(9, 0), f.seen(buried))
	}
}

// The fog that is kept up under a tight budget ends as one that is worked out from nothing.
func TestIncrementalVisionEqualsAFreshOne(t *testing.T) {
	point := func(t *rapid.T) fmath.Vec3 {
		return v3(float32(rapid.IntRange(-60, 60).Draw(t, "x"))/2, level, float32(rapid.IntRange(-60, 60).Draw(t, "z"))/2)
	}
	f, fresh := newField(t), newField(t)
	empty := f.Snapshot()
	rapid.Check(t, func(r *rapid.T) {
		f.must(f.Restore(empty))
		fresh.must(fresh.Restore(empty))
		work := rapid.Int32Range(100, 600).Draw(r, "work")
		resource[gameplay.Settings](f).VisionWork = work
		unit := gameplay.Unit{Team: red, Sight: 10}
		units := []engine.Entity{f.spawn(unit), f.spawn(unit), f.spawn(unit)}
		for range rapid.IntRange(1, 8).Draw(r, "changes") {
			if shape := terrain.Box(point(r), v3(3, 7, 7)); rapid.Bool().Draw(r, "ground") {
				engine.Send(f.App, terrain.Fill(shape, terrain.Bedrock))
				engine.Send(fresh.App, terrain.Fill(shape, terrain.Bedrock))
			} else {
				edit[engine.Transform](f, rapid.SampledFrom(units).Draw(r, "unit")).Position = point(r)
			}
			f.step(rapid.IntRange(0, 7).Draw(r, "ticks"))
			for _, budget := range f.Budgets() {
				if budget.Name == "gameplay.vision" && budget.Used > int(work)+16*16 {
					r.Fatalf("%+v is more than one eye over", budget)
				}
			}
		}
		for _, each := range units {
			fresh.spawn(unit, read[engine.Transform](f, each))
		}
		f.step(18)
		if fresh.step(12); !slices.Equal(f.cells(red), fresh.cells(red)) {
			r.Fatal("they differ")
		}
	})
}

func TestEveryUnitIsSpottedInTheEndUnderATightBudget(t *testing.T) {
	f := newField(t)
	resource[gameplay.Settings](f).SpottingWork = 1
	f.soldier(red, 0, 0)
	var enemies []engine.Entity
	for i := range 20 {
		enemies = append(enemies, f.soldier(blue, float32(i-10), 5))
	}
	count := func() int {
		return len(slices.DeleteFunc(slices.Clone(enemies), func(e engine.Entity) bool { return !f.seen(e) }))
	}
	if f.step(5); count() > 5 {
		t.Errorf("%d were spotted with five lines of sight", count())
	}
	f.until("all are seen", 30, func() bool { return count() == len(enemies) })
}

func TestTheFogFollowsTheLocalPlayersTeam(t *testing.T) {
	f := newField(t)
	f.soldier(blue, 21, 21, net.Owner{Player: engine.FirstPlayer})
	f.step(12)
	f.must(f.Advance(engine.TickDuration))
	view := resource[terrain.View](f)
	if view.FogWidth != 32 || view.Fog[26*32+26] != 0 || view.Fog[0] != 255 {
		t.Fatalf("the fog is %d wide: %v", view.FogWidth, view.Fog)
	}
	*resource[gameplay.Viewer](f) = gameplay.Viewer{Fixed: true}
	if f.must(f.Draw()); view.Fog != nil {
		t.Error("a neutral viewer has fog")
	}
}

type scout struct{ Enemies, Found int }

func TestABotKnowsOnlyWhatItsTeamSees(t *testing.T) {
	var hidden engine.Entity
	f := start(t, engine.Config{Checked: true}, func(app *engine.App) {
		engine.Component[scout](app)
		app.AddSystem(engine.FixedUpdate, gameplay.Bots(3, func(_ *engine.Tick, mind *scout, view gameplay.View) gameplay.Order {
			*mind = scout{}
			for unit := range view.Near(view.Self.Position, 1000) {
				if unit.Team != view.Self.Team {
					mind.Enemies++
				}
			}
			if _, found := view.Find(hidden); found {
				mind.Found++
			}
			return gameplay.Attack(hidden)
		}))
		gameplay.Define(app, sword)
	})
	f.spawn(flatMap())
	f.step(1)
	engine.Send(f.App, terrain.Fill(screen, terrain.Rock))
	bot := f.soldier(red, 0, 0, scout{}, gameplay.Knowing("sword"))
	hidden = f.soldier(blue, 10, 0)
	f.soldier(blue, -10, 0)
	if f.step(second); read[scout](f, bot) != (scout{1, 0}) || f.position(bot).X != 0 {
		t.Errorf("it knows %+v, and has gone to %v", read[scout](f, bot), f.position(bot))
	}
	f.soldier(red, 14, 0)
	f.until("it has walked round and struck", 10*second, func() bool { return f.lost(hidden) > 0 })
}
