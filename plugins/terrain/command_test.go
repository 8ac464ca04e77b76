package terrain_test

import (
	"math"
	"strings"
	"testing"

	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

const rockVoxel = 313 // kilograms: 2500 a cubic metre, in half-metre voxels

func deep() terrain.Terrain {
	return terrain.Terrain{Size: v3(32, 32, 32), Ground: terrain.Ground{Height: 20, Bedrock: 1}}
}

func TestCommandsMoveTheMassOfTheirShape(t *testing.T) {
	for name, c := range map[string]struct {
		shape  func(y float32) terrain.Shape
		volume float64
	}{
		"sphere":  {func(y float32) terrain.Shape { return terrain.Sphere(v3(0.1, y, 0.2), 3) }, 4.0 / 3 * math.Pi * 27},
		"capsule": {func(y float32) terrain.Shape { return terrain.Capsule(v3(-3, y+0.13, -4), v3(3, y+0.13, 4), 2) }, math.Pi*4*10 + 4.0/3*math.Pi*8},
		"box": {func(y float32) terrain.Shape {
			return terrain.Box(v3(0, y, 0), v3(6, 3, 4)).Rotated(fmath.QuatEuler(v3(0.3, 0.7, 0.1)))
		}, 72},
	} {
		s := newStage(t, deep())
		for _, command := range []terrain.Command{terrain.Carve(c.shape(10)), terrain.Fill(c.shape(26), terrain.Rock)} {
			price, err := s.Measure(command)
			s.must(err)
			got := s.do(command)
			near(t, name+"'s mass", float64(got.Mass), c.volume*2500, 0.03)
			if price.Mass != got.Mass || got.MassOf(terrain.Rock) != got.Mass || got.Clipped || got.Limited {
				t.Errorf("%s: measured %+v, and applied %+v", name, price, got)
			}
		}
	}
}

func TestMaxMassAndPowerLimitACommand(t *testing.T) {
	land := deep()
	land.Ground.Soil = 2
	s := newStage(t, land)
	dig := terrain.Carve(terrain.Sphere(v3(0, 19, 0), 3))
	dig.Power = 50
	if got := s.do(dig); got.MassOf(terrain.Soil) == 0 || got.MassOf(terrain.Rock) != 0 {
		t.Errorf("a weak carve moved %v, want only soil", got.Masses)
	}
	wall := rock(v3(8, 22, 0), v3(1, 4, 5))
	wall.MaxMass = 40*rockVoxel + 100
	if got := s.do(wall); got.Mass != 40*rockVoxel || !got.Limited {
		t.Errorf("got %+v, want 40 voxels and Limited", got)
	}
	s.wantNear("the top of the wall that could be paid for", s.floor(8, 0), 21, 0.1)
	if got := s.do(terrain.Carve(terrain.Box(v3(-8, 0.5, 8), v3(2, 1, 2)))); got.Mass != 0 {
		t.Errorf("%d kg of bedrock were carved", got.Mass)
	}
}

func TestDisplaceLiftsGroundAndKeepsItsMass(t *testing.T) {
	s := newStage(t, deep())
	got := s.do(terrain.Displace(terrain.Box(v3(0, 17, 0), v3(3, 6, 3)), v3(0, 2, 0)))
	s.rest()
	s.wantNear("the pillar's top", s.floor(0, 0), 22, 0.05)
	if l := s.Ledger(); got.Mass != 6*12*6*rockVoxel || l.Standing != l.Map || s.Solid(v3(0, 15, 0)) {
		t.Errorf("moved %d kg, with the ledger %+v", got.Mass, l)
	}
	s.do(terrain.Displace(terrain.Box(v3(8, 19, 8), v3(2, 2, 2)), v3(0, -1, 3)))
	if l := s.Ledger(); l.Standing != l.Map || !s.At(v3(8, 20.1, 11)).Scar {
		t.Errorf("ground pushed into ground should come up as Scar; the ledger is %+v", l)
	}
}

func TestRaiseSmoothAndPaintShapeTheFloor(t *testing.T) {
	s := newStage(t, plain())
	brush := terrain.Sphere(v3(0, 4, 0), 6)
	s.do(terrain.Raise(brush, 2))
	s.wantNear("the raised middle", s.floor(0, 0), 6, 0.1)
	s.wantNear("half way out", s.floor(3, 0), 5, 0.1)
	s.wantNear("the rim", s.floor(6.5, 0), 4, 0.01)
	s.do(terrain.Raise(terrain.Sphere(v3(15, 4, 0), 5), -9))
	s.wantNear("the bottom of a pit, which bedrock stops", s.floor(15, 0), 1.1, 0.15)

	s.do(rock(v3(-15, 4.5, 0), v3(1, 1, 1)))
	for range 4 {
		s.do(terrain.Smooth(terrain.Sphere(v3(-15, 4, 0), 4), 1))
	}
	s.wantNear("a smoothed bump", s.floor(-15, 0), 4.05, 0.1)

	s.do(terrain.Paint(brush, terrain.Crystal))
	if got := s.At(v3(0, 5, 0)).Material; got != terrain.Crystal || s.At(v3(0, 0.5, 0)).Material != terrain.Bedrock {
		t.Errorf("painted ground is %d, or bedrock was painted", got)
	}
	s.wantNear("the painted middle", s.floor(0, 0), 6, 0.1)
}

func TestBadCommandsAreRefusedWithTheCause(t *testing.T) {
	nan, here := float32(math.NaN()), terrain.Sphere(v3(0, 4, 0), 2)
	s := newStageWith(t, unchecked, terrain.Terrain{Size: v3(128, 32, 128), Ground: terrain.Ground{Height: 4}})
	whole := s.Hash()
	for want, c := range map[string]terrain.Command{
		"Shape.Position.Y is NaN":  terrain.Carve(terrain.Sphere(v3(0, nan, 0), 1)),
		"Shape.Radius is 1e+30":    terrain.Carve(terrain.Sphere(v3(0, 0, 0), 1e30)),
		"Shape.Radius is -1":       terrain.Carve(terrain.Sphere(v3(0, 0, 0), -1)),
		"Shape.Size.X is +Inf":     terrain.Carve(terrain.Box(v3(0, 0, 0), v3(float32(math.Inf(1)), 1, 1))),
		"Shape.Rotation.X is NaN":  terrain.Carve(terrain.Box(v3(0, 0, 0), v3(1, 1, 1)).Rotated(fmath.Quat{X: nan, W: 1})),
		"covers 4194304 voxels":    terrain.Carve(terrain.Sphere(v3(0, 0, 0), 5000)),
		"Material is 9":            terrain.Fill(here, 9),
		"it needs a Material":      terrain.Fill(here, terrain.Air),
		"Offset.Z is NaN":          terrain.Displace(here, v3(0, 0, nan)),
		"Amount is 1e+06":          terrain.Fracture(here, 1e6),
		"its Kind is 77":           {Kind: 77},
		"MaxMass is -5":            {Shape: here, MaxMass: -5},
		"Shape.Kind is 9, which i": {Shape: terrain.Shape{Kind: 9}},
	} {
		s.refused = nil
		s.send(c.By(s.owner))
		s.step(1)
		if len(s.refused) != 1 || !strings.Contains(s.refused[0].Reason, want) || s.refused[0].Entity != s.owner || !strings.Contains(s.log.String(), want) {
			t.Errorf("got %+v, want one logged refusal with %q", s.refused, want)
		}
	}
	if got := s.do(terrain.Carve(terrain.Sphere(v3(500, 0, 0), 3))); got.Mass != 0 || !got.Clipped || s.Hash() != whole {
		t.Errorf("a carve outside gave %+v, or the volume changed", got)
	}
	half := s.do(terrain.Fill(terrain.Box(v3(64, 5, 0), v3(2, 2, 2)), terrain.Rock))
	if half.Mass != 2*4*4*rockVoxel || !half.Clipped {
		t.Errorf("a fill across the edge gave %+v, want half of it", half)
	}
}

func TestCommandsOverTheBudgetWaitInOrder(t *testing.T) {
	s := newStage(t, deep())
	resource[terrain.Settings](s).CommandWork = 4096
	for i := range 6 {
		s.send(terrain.Carve(terrain.Sphere(v3(float32(4*i-10), 20, 0), 2.6)))
	}
	if s.step(1); len(s.applied) != 2 || resource[terrain.Stats](s).Commands != 4 {
		t.Fatalf("%d were applied, with %+v", len(s.applied), resource[terrain.Stats](s))
	}
	s.step(2)
	for i, applied := range s.applied {
		s.wantNear("a command's place", applied.Command.Shape.Position.X, float32(4*i-10), 0)
	}
	if len(s.applied) != 6 {
		t.Errorf("%d were applied in all", len(s.applied))
	}
}
