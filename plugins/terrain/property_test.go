package terrain_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// cavern is small, and has a roof, a ledge and every material, so that most commands bring something down.
func cavern(seed uint64) terrain.Terrain {
	return terrain.Terrain{
		Size: v3(13, 10, 11), Position: v3(1, -1, 0.3),
		Ground: terrain.Ground{Height: 6, Hills: 1.5, HillWidth: 9, Soil: 1, Bedrock: 0.5, Crystal: 0.5, Seed: seed},
		Edits:  []terrain.Command{terrain.Carve(terrain.Box(v3(2, 1.5, 0), v3(20, 2, 7)))},
	}
}

func drawPlace(t *rapid.T) fmath.Vec3 {
	return v3(rapid.Float32Range(-6, 8).Draw(t, "x"), rapid.Float32Range(0, 8).Draw(t, "y"), rapid.Float32Range(-6, 6).Draw(t, "z"))
}

var anyCommand = rapid.Custom(func(t *rapid.T) terrain.Command {
	at, size := drawPlace(t), rapid.Float32Range(0.4, 3).Draw(t, "size")
	shapes := []terrain.Shape{
		terrain.Sphere(at, size), terrain.Sphere(at, size).Roughened(0.4), terrain.Capsule(at, drawPlace(t), size/2),
		terrain.Box(at, v3(5*size, 2*size, size)).Rotated(fmath.QuatEuler(at)),
	}
	shape := shapes[rapid.IntRange(0, len(shapes)-1).Draw(t, "shape")]
	material := terrain.MaterialID(rapid.IntRange(1, 4).Draw(t, "material"))
	commands := []terrain.Command{
		terrain.Carve(shape), terrain.Fracture(shape, 3), terrain.Fill(shape, material), terrain.Displace(shape, drawPlace(t).Scale(0.3)),
		terrain.Freeze(shape, 0.05), terrain.Thaw(shape), terrain.Paint(shape, material), terrain.Raise(shape, at.X/3), terrain.Smooth(shape, 1),
	}
	c := commands[rapid.IntRange(0, len(commands)-1).Draw(t, "kind")]
	c.MaxMass = rapid.SampledFrom([]int64{0, 0, 9000}).Draw(t, "mass")
	return c
})

// play sends commands at random times, under random budgets. Each tick checks that mass balances.
func play(t *rapid.T, s *stage, afterTick func()) {
	settings := resource[terrain.Settings](s)
	settings.MaxPieces, settings.MaxRubble = rapid.SampledFrom([]int32{0, 2}).Draw(t, "pieces"), 0
	settings.Lifetime, settings.SupportWork = 0.1, rapid.SampledFrom([]int32{1, 1 << 20}).Draw(t, "work")
	for _, c := range rapid.SliceOfN(anyCommand, 1, 5).Draw(t, "commands") {
		s.send(c)
		for range rapid.IntRange(0, 2).Draw(t, "ticks") {
			s.step(1)
			afterTick()
		}
	}
	s.step(12) // past the last thaw
	s.rest()
	afterTick()
}

func replicaOf(t tester, land terrain.Terrain) *stage {
	s := newStageWith(t, unchecked, land)
	s.app.SetReplica(true)
	return s
}

func (s *stage) catchUp(server *stage) {
	s.Helper()
	data, whole := server.AppendHistory(nil, s.Sequence())
	if !whole {
		s.Fatal("the history is not whole")
	}
	s.must(s.ApplyHistory(data))
}

func TestTheMapAndItsHistoryGiveTheSameVolume(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		land := cavern(rapid.Uint64Range(0, 9).Draw(t, "seed"))
		s, follower, late := newStageWith(t, unchecked, land), replicaOf(t, land), replicaOf(t, land)
		play(t, s, func() {
			if follower.catchUp(s); follower.Hash() != s.Hash() {
				t.Fatalf("the follower differs at tick %d", s.app.Tick())
			}
		})
		late.catchUp(s)
		follower.must(follower.ApplyDifference(replicaOf(t, land).AppendDifference(nil)))
		follower.must(follower.ApplyDifference(s.AppendDifference(nil)))
		if late.Hash() != s.Hash() || follower.Hash() != s.Hash() || follower.Sequence() != s.Sequence() {
			t.Fatal("the whole history, or the difference, gives another volume")
		}
	})
}

// The ledger's Standing is kept chunk by chunk. Here it is counted voxel by voxel, and support is worked out from nothing.
func TestAtRestMassIsCountedAndEverythingIsHeld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStageWith(t, unchecked, cavern(rapid.Uint64Range(0, 9).Draw(t, "seed")))
		play(t, s, func() {})
		var mass int64
		materials := s.Materials()
		s.eachVoxel(func(v terrain.Voxel) { mass += int64(fmath.Round(materials[v.Material-1].Density / 8)) })
		if l := s.Ledger(); l.Standing != mass || l.Loose != 0 {
			t.Fatalf("%d kg stand, and the ledger is %+v", mass, l)
		}
		if falling := terrain.Unsupported(*s.Volume); falling != 0 {
			t.Fatalf("a check of the whole map finds %d voxels that nothing holds", falling)
		}
	})
}

// Physics refetches only where it is told of a change, so all else must have stayed, and a restored world must have the same surface.
func TestCollisionChangesOnlyWhereAnnouncedAndEqualsARebuild(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStageWith(t, unchecked, cavern(1))
		all := s.Bounds().Grow(1)
		last, hash := terrain.Triangles(*s.Volume, all, nil), s.Hash()
		play(t, s, func() {
			if s.Hash() == hash {
				return
			}
			announced := func(triangle [3]fmath.Vec3) bool {
				return slices.ContainsFunc(s.changed, func(c terrain.Changed) bool {
					return !c.Whole && c.Bounds.Contains(triangle[0]) && c.Bounds.Contains(triangle[1]) && c.Bounds.Contains(triangle[2])
				})
			}
			now := terrain.Triangles(*s.Volume, all, nil)
			if !slices.Equal(slices.DeleteFunc(slices.Clone(now), announced), slices.DeleteFunc(last, announced)) {
				t.Fatalf("at tick %d a triangle changed outside %v", s.app.Tick(), s.changed)
			}
			last, hash, s.changed = now, s.Hash(), nil
		})
		fresh := newStageWith(t, unchecked, plain())
		fresh.must(fresh.app.Restore(s.app.Snapshot()))
		if !slices.Equal(terrain.Triangles(*fresh.Volume, all, nil), last) {
			t.Fatal("a restored world has another surface")
		}
	})
}

func TestRaysAgreeWithPhysicsAndSightWithSampling(t *testing.T) {
	s := newStage(t, cavern(3))
	s.rest()
	space, chance := resource[physics.Space](s), fmath.NewRand(1, "rays")
	var hits, clear int
	for i := range 1500 {
		from, to := chance.Direction().Mul(v3(9, 6, 9)).Add(v3(0, 4, 0)), chance.Direction().Mul(v3(6, 4, 6)).Add(v3(0, 4, 0))
		if i%8 == 0 { // along the lines of the grid
			from = v3(fmath.Round(to.X), 12, fmath.Round(to.Z)+0.3)
			to = v3(from.X, 0, from.Z)
		}
		got, found := s.Raycast(from, to.Sub(from), from.Distance(to))
		want, wanted := space.Raycast(from, to.Sub(from), from.Distance(to), physics.Filter{})
		if found != wanted || fmath.Abs(got.Distance-want.Distance) > 0.02 || wanted && want.Entity != s.Entity() {
			t.Errorf("from %v to %v: got %+v, and physics %+v", from, to, got, want)
		}
		solid := 0
		for k := range 1001 {
			if s.Solid(from.Lerp(to, float32(k)/1000)) {
				solid++
			}
		}
		visible := s.Visible(from, to)
		if visible && solid > 0 || visible != s.Visible(to, from) {
			t.Errorf("from %v to %v: Visible is %v, and %d samples are solid", from, to, visible, solid)
		}
		if found {
			hits++
		}
		if !visible && solid == 0 {
			clear++ // it cut a corner between two samples
		}
	}
	if hits < 500 || clear > 5 {
		t.Errorf("%d rays hit, and %d lines were blocked by nothing that was sampled", hits, clear)
	}
}

// cliff is a wall of rock, 5 m high, that a Fracture throws on some bodies of each class.
func cliff(t tester, config engine.Config) *stage {
	s := newStageWith(t, config, terrain.Terrain{
		Size: v3(24, 16, 16), Ground: terrain.Ground{Height: 3, Hills: 0.5, Soil: 1, Bedrock: 1},
		Edits: []terrain.Command{terrain.Fill(terrain.Box(v3(-6, 6, 0), v3(3, 7, 5)).Roughened(0.3), terrain.Rock)},
	})
	for i := range 12 {
		s.body(v3(float32(i/3)-2, 4.2, float32(i%3)-1), physics.Sphere(0.3), physics.Body{Class: physics.Class(i % 2 * 3)})
	}
	s.walker(v3(0, 5, 3))
	blast := terrain.Fracture(terrain.Box(v3(-6, 5, 0), v3(5, 2, 7)), 1)
	blast.Velocity.X = 6
	s.send(blast, terrain.Freeze(terrain.Sphere(v3(-6, 9, 0), 4), 0.3))
	return s
}

// `make test-long` compares the hash that this logs with the one on arm64.
func TestACollapseIsTheSameOnAnyWorkersAndAcrossSaves(t *testing.T) {
	s, wide := cliff(t, engine.Config{Workers: 1, Checked: true}), cliff(t, engine.Config{Workers: 4})
	loaded := newStageWith(t, unchecked, plain())
	for tick := 1; tick < 10 || !resource[terrain.Stats](s).AtRest(); tick++ {
		s.step(1)
		wide.step(1)
		if tick%25 == 1 {
			loaded.must(loaded.app.Restore(s.app.Snapshot()))
		} else {
			loaded.step(1)
		}
		if wide.app.Hash() != s.app.Hash() || loaded.app.Hash() != s.app.Hash() {
			t.Fatalf("at tick %d: %x, on four workers %x, and from a save %x", tick, s.app.Hash(), wide.app.Hash(), loaded.app.Hash())
		}
	}
	if s.scarMass()+s.Ledger().Lost != s.fallen() || s.scarMass() < 100_000 {
		t.Errorf("%d kg fell, and %d kg are Scar; %+v", s.fallen(), s.scarMass(), s.Ledger())
	}
	t.Logf("hash=%x", s.app.Hash())
}
