package terrain_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

var unchecked = engine.Config{Workers: 1}

// bridge is a deck 14 m long and 1 m thick, at a height of 11 m, between two towers.
func bridge() terrain.Terrain {
	return plain(rock(v3(-9, 7.5, 0), v3(4, 7, 4)), rock(v3(9, 7.5, 0), v3(4, 7, 4)), rock(v3(0, 10.5, 0), v3(14, 1, 3)))
}

// boulder is a block of 3 m on a stalk, and stalk is what cuts that.
func boulder(height float32) terrain.Terrain {
	return plain(rock(v3(0, 4+height/2, 0), v3(1, height, 1)), rock(v3(0, 5.5+height, 0), v3(3, 3, 3)))
}

func stalk(height float32) terrain.Command {
	return terrain.Carve(terrain.Box(v3(0, 4+height/2, 0), v3(2, height, 2)))
}

func TestALedgeBreaksOffAtItsMaterialsSpan(t *testing.T) {
	for _, id := range []terrain.MaterialID{terrain.Soil, terrain.Rock, terrain.Crystal} {
		s := newStage(t, plain(
			terrain.Fill(terrain.Box(v3(-20, 8, 0), v3(2, 8, 4)), terrain.Crystal),
			terrain.Fill(terrain.Box(v3(-4, 11, 0), v3(30, 2, 2)), id)))
		withoutBodies(s)
		s.rest()
		hit, _ := s.Raycast(v3(20, 11, 0), v3(-1, 0, 0), 100)
		s.wantNear("the ledge's length", hit.Point.X+19, s.Materials()[id-1].Span()-0.25, 0.26)
	}
}

func TestABridgeStandsUntilAnEndIsCut(t *testing.T) {
	s := newStage(t, bridge())
	if s.rest(); s.fallen() != 0 {
		t.Fatal("the bridge fell by itself")
	}
	s.do(terrain.Carve(terrain.Box(v3(6.5, 10.5, 0), v3(1, 3, 5))).By(s.owner))
	if want := int64(10 * 2 * 6 * rockVoxel); s.fallen() != want || s.detached[0].Source != s.owner {
		t.Fatalf("%+v fell, want the %d kg beyond 8 m", s.detached, want)
	}
	s.rest()
	if !s.Solid(v3(0, 10.5, 0)) || s.Solid(v3(3, 10.5, 0)) || s.scarMass() != s.fallen() {
		t.Errorf("%d kg fell and %d kg are Scar", s.fallen(), s.scarMass())
	}
}

func TestWeightBreaksABridgeThatWouldStand(t *testing.T) {
	s := newStage(t, bridge())
	s.do(terrain.Fill(terrain.Box(v3(0, 13, 0), v3(4, 4, 3)), terrain.Soil))
	if s.Solid(v3(0, 10.5, 0)) || !s.Solid(v3(5, 10.5, 0)) {
		t.Error("the middle should have given way, and the ends stayed")
	}
}

func TestAPieceFallsHitsShattersAndSettlesAsWalkableScar(t *testing.T) {
	s := newStage(t, boulder(9))
	target := s.walker(v3(1, 4.9, 1))
	s.do(stalk(9).By(s.owner))
	if s.step(2); len(store[terrain.Piece](s).Entities()) == 0 || s.Ledger().Loose != 216*rockVoxel {
		t.Fatalf("no pieces, or the ledger is %+v", s.Ledger())
	}
	s.rest()
	var hitTarget, shattered bool
	for _, impact := range s.impacts {
		hitTarget = hitTarget || impact.Other == target && impact.Speed > 8 && impact.Source == s.owner && impact.Mass > 1000
		shattered = shattered || impact.Shattered && impact.Other == s.Entity()
	}
	if !hitTarget || !shattered || s.scarMass() != 216*rockVoxel || len(store[terrain.Piece](s).Entities()) != 0 {
		t.Fatalf("hit %v, shattered %v, %d kg of Scar; %+v", hitTarget, shattered, s.scarMass(), s.impacts)
	}
	if at := s.position(target); at.Y < s.floor(at.X, at.Z)+0.8 {
		t.Errorf("the character is at %v, in the ground", at)
	}
	s.app.World().DestroyEntity(target)
	walker, highest := s.walker(v3(-10, 4.9, 0)), float32(0)
	for range 6 * engine.TickRate {
		edit[physics.Character](s, walker).Velocity.X = 4
		s.step(1)
		highest = max(highest, s.position(walker).Y)
	}
	if at := s.position(walker); at.X < 10 || highest < 5.3 {
		t.Errorf("a character got to %v, and no higher than %v", at, highest)
	}
}

func TestAtTheCapWhatFallsBecomesScarAndIsCounted(t *testing.T) {
	s := newStage(t, boulder(4))
	settings := resource[terrain.Settings](s)
	settings.MaxPieces, settings.MaxRubble, settings.SettleWork = 1, 3, 20
	s.do(stalk(4))
	stats := *resource[terrain.Stats](s)
	if stats.Pieces != 1 || stats.Rubble != 3 || stats.Overflow == 0 || int64(stats.Voxels) != stats.Overflow {
		t.Fatalf("got %+v", stats)
	}
	if s.step(1); resource[terrain.Stats](s).Voxels != stats.Voxels-20 {
		t.Errorf("%d of %d voxels wait after a tick of 20", resource[terrain.Stats](s).Voxels, stats.Voxels)
	}
	if s.rest(); s.scarMass() != 216*rockVoxel {
		t.Errorf("%d kg are Scar, want all", s.scarMass())
	}
}

func TestMassThatLeavesOrIsDestroyedIsLost(t *testing.T) {
	s := newStage(t, boulder(4))
	throw := terrain.Fracture(terrain.Box(v3(0, 9.5, 0), v3(3, 3, 3)), 1)
	throw.Velocity = v3(60, 5, 0)
	moved := s.do(throw).Mass
	s.app.World().DestroyEntity(store[terrain.Piece](s).Entities()[0])
	if s.rest(); s.Ledger().Lost != moved || moved != 216*rockVoxel {
		t.Errorf("%d kg were thrown off the map, and the ledger is %+v", moved, s.Ledger())
	}
}

func TestFreezeHoldsFallingPiecesAsGroundUntilItEnds(t *testing.T) {
	s := newStage(t, boulder(12))
	s.do(stalk(12))
	s.step(45)
	caught := s.do(terrain.Freeze(terrain.Sphere(v3(0, 14, 0), 6), 1))
	s.step(20)
	s.do(terrain.Freeze(terrain.Sphere(v3(0, 14, 0), 7), 1))
	s.step(55)
	hit, found := s.Raycast(v3(0, 30, 0), v3(0, -1, 0), 20)
	if caught.Mass != 216*rockVoxel || !found || !hit.Voxel.Frozen || !hit.Voxel.Scar || s.Ledger().Loose != 0 {
		t.Fatalf("caught %d kg; from above: %+v; %+v", caught.Mass, hit, s.Ledger())
	}
	s.step(10)
	if s.rest(); s.floor(0, 0) > 7 || s.scarMass() != caught.Mass {
		t.Errorf("after the thaw the ground is %v high, with %d kg of Scar", s.floor(0, 0), s.scarMass())
	}
}

func TestEveryClassOfBodyRestsOnTheGroundAndFallsWithIt(t *testing.T) {
	s := newStage(t, plain())
	things := []engine.Entity{
		s.body(v3(-8, 6, 0), physics.Box(v3(1, 1.8, 1)), physics.Body{}),
		s.body(v3(0, 6, 0), physics.Sphere(0.9), physics.Body{Class: physics.GPU}),
		s.walker(v3(8, 6, 0)),
	}
	check := func(floor float32) {
		t.Helper()
		s.step(120)
		for _, e := range things {
			s.wantNear("a thing's height", s.position(e).Y, floor+0.9, 0.05)
		}
	}
	check(4)
	s.do(terrain.Carve(terrain.Box(v3(0, 4, 0), v3(24, 3.4, 6))))
	check(2.3)
	s.do(rock(v3(0, 4, 0), v3(24, 6, 6)))
	if check(7); len(s.buried) != len(things) {
		t.Errorf("%d were reported buried", len(s.buried))
	}
}

func TestACharacterWalksUpASlopeWithoutJolts(t *testing.T) {
	for _, slope := range []float32{0.07, 0.3, 0.75} {
		s := newStage(t, terrain.Terrain{Size: v3(24, 24, 8), Ground: terrain.Ground{Height: 2, Heights: []float32{0, 12 * slope}, HeightsWidth: 2}})
		walker := s.walker(v3(-5, s.floor(-5, 0)+1.2, 0))
		s.step(30)
		for range 150 {
			before := s.position(walker)
			edit[physics.Character](s, walker).Velocity = v3(3.5, 0, 0)
			s.step(1)
			moved := s.position(walker).Sub(before)
			if !read[physics.Character](s, walker).Grounded || moved.X < 0.03 || fmath.Abs(moved.Y-slope*moved.X) > 0.006 {
				t.Fatalf("on a slope of %v, at %v, a tick moved it by %v", slope, before, moved)
			}
		}
	}
}
