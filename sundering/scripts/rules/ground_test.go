package rules_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

func TestAChargeBringsTheCragDownOnTheLaneAndCreepsFindAWayPast(t *testing.T) {
	m := duel(t, heroes.Breaker)
	const cragX, charge = -7, 1
	scarred := func(x, z float32) bool {
		floor, _ := m.ground().Floor(v3(x, level+4, z))
		return floor > level+0.4 && m.ground().At(v3(x, floor-0.2, z)).Scar
	}
	if !m.ground().Solid(v3(cragX, level+7.5, 2)) || scarred(cragX, 2) {
		t.Fatal("the crag does not hang over the lane")
	}
	enginetest.Set(m.Game, m.hero(), engine.At(v3(cragX-5, level, 5.5)))
	m.Step(2)
	m.submit(engine.FirstPlayer, gameplay.CastAt(charge, v3(cragX, level, 5.5)))
	m.Step(second)
	m.StepUntil(6*second, func() bool { return enginetest.Resource[terrain.Stats](m.Game).AtRest() })
	if m.ground().Solid(v3(cragX, level+7.5, 2)) || !scarred(cragX, 0) || !scarred(cragX, 3) {
		t.Fatal("the crag has not fallen on the middle of the lane")
	}

	var highest, widest float32
	m.marchAlone(cragX+8, 40, func(at fmath.Vec3) {
		if fmath.Abs(at.X-cragX) < 1 {
			highest, widest = max(highest, at.Y-level), max(widest, fmath.Abs(at.Z))
		}
		if m.ground().Solid(at.Add(fmath.Up())) {
			t.Fatalf("a creep is inside the ground at %v", at)
		}
	})
	if t.Logf("creeps passed up to %.1f m above the lane, and %.1f m from its middle", highest, widest); highest < 0.4 && widest < 2 {
		t.Error("they went neither over the Scar nor round it")
	}
}

func TestCreepsGoRoundAWallAndDigOnlyWhenNoWayIsLeft(t *testing.T) {
	for _, width := range []float32{14, 60} {
		m := duel(t, heroes.Mason)
		m.reshape(terrain.Fill(terrain.Box(v3(0, 14, 0), v3(3, 18, width)), terrain.Rock))
		m.marchAlone(5, 60, func(fmath.Vec3) {})
		if dug := m.ground().Ledger().Carved > 0; dug != (width > 56) {
			t.Errorf("with a wall %v m wide, they carved %d kg", width, m.ground().Ledger().Carved)
		}
	}
}

func TestAHeroDigsOutOfAPit(t *testing.T) {
	m := duel(t, heroes.Anchor)
	m.reshape(terrain.Carve(terrain.Box(v3(-27, level, -3), v3(4, 7, 4))))
	enginetest.Set(m.Game, m.hero(), engine.At(v3(-27, level-3.5, -3)))
	m.Step(second)
	goal := v3(-27, level, 12)
	m.submit(engine.FirstPlayer, gameplay.Move(goal))
	m.StepUntil(30*second, func() bool { return m.at(m.hero()).Distance(goal) < 1 })
}

func TestATowerFallsWithItsGround(t *testing.T) {
	m := duel(t, heroes.Mason)
	m.Step(2 * second)
	if side := m.board().Side(arena.Red); side.Breaches() != 0 {
		t.Fatalf("a tower fell by itself: %+v", side)
	}
	m.reshape(terrain.Carve(terrain.Sphere(m.at(m.units(arena.Red, rules.TowerUnit)[0]).Add(v3(2, 0, 0)), 4.5)))
	m.StepUntil(5*second, func() bool { return m.board().Side(arena.Red).Toppled == 1 })
}

func TestAWallCostsItsWeightAndCrystalPaysBack(t *testing.T) {
	m := duel(t, heroes.Mason)
	const wall = 1
	m.mass().Rate = 0
	before := m.mass().Amount
	m.submit(engine.FirstPlayer, gameplay.CastAt(wall, m.at(m.hero()).Add(v3(0, 0, 6))))
	m.Step(second)
	if paid, raised := before-m.mass().Amount, float32(m.ground().Ledger().Filled)/1000; raised < 30 || fmath.Abs(paid-raised) > 0.01 {
		t.Errorf("a wall of %v t cost %v", raised, paid)
	}
	before = m.mass().Amount
	enginetest.Set(m.Game, m.hero(), engine.At(v3(-17, level, 11.5)))
	m.Step(5 * second)
	if gained := m.mass().Amount - before; gained < 20 {
		t.Errorf("five seconds beside crystal gave %v t", gained)
	}
}

func TestALongTunnelCavesInAndAShortOneStands(t *testing.T) {
	for _, length := range []float32{12, 28} {
		m := duel(t, heroes.Breaker)
		hill, bore := v3(-28, level+4, 0), v3(-28, level+1.9, 0)
		m.reshape(terrain.Fill(terrain.Box(hill, v3(7, 9, length)), terrain.Rock))
		m.Step(2 * second)
		engine.Send(m.App, terrain.Carve(terrain.Box(bore, v3(3.5, 3.3, length+2))))
		open := func() bool {
			return m.ground().Visible(bore.Sub(v3(0, 0.7, length/2)), bore.Add(v3(0, -0.7, length/2)))
		}
		if m.Step(5 * second); !open() {
			t.Fatalf("a tunnel of %v m did not stand even at first", length)
		}
		if m.Step(12 * second); open() != (length < 18) {
			t.Errorf("a tunnel of %v m is open: %v", length, open())
		}
	}
}

func TestAWallThatIsStruckFromOutsideFallsInward(t *testing.T) {
	m := duel(t, heroes.Breaker)
	const wallX, slam = -24, 2
	m.reshape(terrain.Fill(terrain.Box(v3(wallX, level+1.3, 0), v3(1.1, 2.6, 7)), terrain.Rock))
	stance := engine.At(v3(wallX-1.5, level, 0))
	stance.Rotation = fmath.QuatLookAt(v3(1, 0, 0), fmath.Up())
	enginetest.Set(m.Game, m.hero(), stance)
	m.Step(second)
	m.submit(engine.FirstPlayer, gameplay.CastAt(slam, v3(wallX, level, 0)))
	m.Step(7 * second)
	scar := func(side float32) (voxels int) {
		for x := float32(0.75); x < 9; x += 0.5 {
			for z := float32(-5.75); z < 6; z += 0.5 {
				for y := float32(level + 0.25); y < level+3; y += 0.5 {
					if m.ground().At(v3(wallX+side*x, y, z)).Scar {
						voxels++
					}
				}
			}
		}
		return voxels
	}
	if inside, outside := scar(1), scar(-1); inside < 20 || inside < 3*outside {
		t.Errorf("%d voxels of Scar lie beyond the wall, and %d on the side of the blow", inside, outside)
	}
}
