package nav_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// meddle makes one random change to the terrain, a collider or a zone.
func meddle(s *stage, random *fmath.Rand, things *[]engine.Entity) {
	at := v3(random.Range(-18, 18), random.Range(-2, 4), random.Range(-18, 18))
	size := v3(random.Range(1, 9), random.Range(0.5, 5), random.Range(1, 9))
	turn := fmath.QuatEuler(v3(random.Range(-0.5, 0.5), random.Range(-3, 3), 0))
	switch kind := random.IntN(8); {
	case kind < 2:
		s.command(terrain.Carve(terrain.Sphere(at, size.Y)))
	case kind < 4:
		s.command(terrain.Fill(terrain.Box(at, size).Rotated(turn), terrain.MaterialID(1+random.IntN(3))))
	case kind == 4:
		*things = append(*things, spawn(s, at, physics.Box(size).Rotated(turn)))
	case kind == 5:
		*things = append(*things, spawn(s, at, nav.Zone{Size: size, Cost: 1 + size.Y, Blocked: size.X < 3}))
	case len(*things) == 0:
	case kind == 6:
		edit[engine.Transform](s, (*things)[random.IntN(len(*things))]).Position = at
	default:
		i := random.IntN(len(*things))
		s.destroy((*things)[i])
		*things = slices.Delete(*things, i, i+1)
	}
}

func TestRebuildingInAnyOrderEqualsBuildingFromNothing(t *testing.T) {
	profiles := []nav.Profile{{Drop: 3}, {Radius: 1, Height: 3, Slope: 0.6}}
	rapid.Check(t, func(t *rapid.T) {
		s, random := newStage(t), fmath.NewRand(rapid.Uint64().Draw(t, "seed"), "changes")
		s.land(36, terrain.Ground{Hills: 2, Seed: random.Uint64() % 4})
		resource[terrain.Settings](s).MaxRubble, resource[terrain.Settings](s).MaxPieces = 0, 0
		settings := resource[nav.Settings](s)
		settings.TileBudget, settings.MaterialCosts = rapid.IntRange(1, 3).Draw(t, "budget"), []float32{terrain.Crystal: 2}
		s.keep(profiles...)
		var things []engine.Entity
		for _, pause := range rapid.SliceOfN(rapid.IntRange(0, 2), 1, 10).Draw(t, "ticks between changes") {
			meddle(s, &random, &things)
			s.step(pause)
		}
		s.catchUp()
		got := s.nav().Describe()

		settings = resource[nav.Settings](s)
		settings.Bounds, settings.TileBudget = fmath.AABBAround(fmath.Vec3{}, v3(500, 0, 500)), 1000 // other bounds drop every mesh
		s.step(1)
		want := s.nav().Describe()
		if s.budget("nav tiles").Used < 16 || len(want) < 30 {
			t.Fatalf("it was not rebuilt: %+v, %d lines", s.budget("nav tiles"), len(want))
		}
		for i := range want {
			if i >= len(got) || got[i] != want[i] || len(got) != len(want) {
				t.Fatalf("line %d of %d is\n%s\nand from nothing, of %d,\n%s", i, len(got), got[min(i, len(got)-1)], len(want), want[i])
			}
		}
	})
}

func TestTilesOverTheBudgetWaitAndAreReported(t *testing.T) {
	s := newStage(t)
	s.floor(64)
	resource[nav.Settings](s).TileBudget = 2
	e := s.send(v3(-3, 0, 20), v3(10, 0, 20), nav.Agent{})
	s.step(20)
	s.block(v3(0, 0, -32), v3(1, 3, 32)) // ten rows of two tiles, and the agent's is late among them
	for waiting := 18; waiting >= 0; waiting -= 2 {
		s.step(1)
		is(t, "the budget", s.budget("nav tiles"), engine.Budget{Name: "nav tiles", Used: 2, Limit: 2})
		is(t, "the number of tiles that wait", s.nav().WaitingTiles, waiting)
	}
	s.await(e, nav.Unreachable, 0.1)
}

func TestAnAgentDoesNotWalkIntoWhatItsMeshLacks(t *testing.T) {
	s := newStage(t)
	s.floor(200)
	resource[nav.Settings](s).TileBudget = 1
	e := s.send(v3(-3, 0, 90), v3(10, 0, 90), nav.Agent{})
	s.step(1)
	s.block(v3(-100, 0, -100), v3(100, 0.1, 0)) // over 300 tiles
	s.block(v3(0, 0, 80), v3(0.2, 3, 95))
	s.step(200)
	if p := s.position(e); p.X > 0 || p.X < -1 || s.agent(e).Status != nav.Stuck {
		t.Errorf("with %d tiles waiting it is %v at %v, want it stuck at the wall", s.nav().WaitingTiles, s.agent(e).Status, p)
	}
	s.await(e, nav.Arrived, 12)
}

func TestAChangeRebuildsOnlyTheTilesRoundIt(t *testing.T) {
	s := newStage(t)
	s.land(128, terrain.Ground{})
	s.keep(person)
	s.command(terrain.Carve(terrain.Sphere(v3(8, 0, 8), 3)))
	s.step(1)
	is(t, "the number of tiles rebuilt", s.budget("nav tiles").Used, 1)
	is(t, "the number that wait", s.nav().WaitingTiles, 0)
}

func TestANewProfileIsDerivedWithinTheBudget(t *testing.T) {
	s := newStage(t)
	s.floor(60)
	s.keep(person)
	giant := nav.Profile{Radius: 2, Height: 6}
	e := s.send(v3(-20, 0, 0), v3(20, 0, 0), nav.Agent{Profile: giant})
	s.step(5)
	is(t, "the status", s.agent(e).Status, nav.Planning)
	is(t, "whether the giant's ground is ready", s.nav().Ready(giant), false)
	is(t, "whether the other's is", s.nav().Ready(person), true)
	s.await(e, nav.Moving, 0.5)
}

func TestWithoutAgentsNothingIsDerived(t *testing.T) {
	s := newStage(t)
	s.land(32, terrain.Ground{})
	s.step(2)
	if state, _ := s.nav().State(); len(state) != 0 || s.nav().Ready(person) {
		t.Errorf("there are %d bytes of state", len(state))
	}
}

func TestAZoneThatTremblesRebuildsNothing(t *testing.T) {
	s := newStage(t)
	s.floor(20)
	s.keep(person)
	tower := spawn(s, v3(2, 0, 2), nav.Zone{Blocked: true})
	s.step(1)
	s.catchUp()
	for _, metres := range []float32{0.01, -0.02, 0.5} {
		edit[engine.Transform](s, tower).Position.X = 2 + metres
		s.step(1)
		is(t, "whether tiles were rebuilt", s.budget("nav tiles").Used > 0, metres > 0.1)
	}
}
