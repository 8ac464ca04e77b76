package support_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"rengine/plugins/terrain/internal/support"
	"rengine/plugins/terrain/internal/voxel"
)

type run struct {
	x, z int
	voxel.Run
}

// held is the twin. It tries every path out from every anchor, voxel by voxel, and returns whether each run stands.
func held(g *voxel.Grid, rules *support.Rules) map[run]bool {
	stands := map[run]bool{}
	var follow func(from run, spare int64, hops int)
	follow = func(from run, spare int64, hops int) {
		stands[from] = true
		for _, side := range voxel.Sides {
			if side.Y != 0 || hops == rules.Reach {
				continue
			}
			for _, next := range g.Runs(from.x+side.X, from.z+side.Z, nil) {
				var weight, hold int64
				for y := next.Bottom; y < next.Top; y++ {
					v := g.At(voxel.Point{X: from.x + side.X, Y: y, Z: from.z + side.Z})
					if weight += rules.Weight[v.Material()]; y >= from.Bottom && y < from.Top {
						hold += min(rules.Holds(v), rules.Holds(g.At(voxel.Point{X: from.x, Y: y, Z: from.z})))
					}
				}
				if min(spare, hold) >= weight {
					follow(run{from.x + side.X, from.z + side.Z, next}, min(spare, hold)-weight, hops+1)
				}
			}
		}
	}
	for p := range (voxel.Box{Max: voxel.Point{X: g.Size.X, Y: 1, Z: g.Size.Z}}).All {
		for _, r := range g.Runs(p.X, p.Z, nil) {
			own, anchor := run{p.X, p.Z, r}, r.Bottom == 0
			for p.Y = r.Bottom; p.Y < r.Top; p.Y++ {
				anchor = anchor || rules.Anchors[g.At(p).Material()] || g.At(p)&voxel.Frozen != 0
			}
			if stands[own] = stands[own] || anchor; anchor {
				follow(own, math.MaxInt64, 0)
			}
		}
	}
	return stands
}

// Boxes are edited in any order, and then checked in any other. What the checks say, with what was known before, must be the twin's answer.
func TestChecksOfWhatChangedEqualTheTwin(t *testing.T) {
	kinds := []voxel.Voxel{voxel.Make(2, 8), voxel.Air, voxel.Make(1, 8), voxel.Make(2, 8) | voxel.Scar, voxel.Make(3, 8), voxel.Make(1, 8) | voxel.Frozen}
	var solver support.Solver
	var editor voxel.Editor
	rapid.Check(t, func(t *rapid.T) {
		rules := &support.Rules{Weight: [256]int64{1: 2, 2: 3, 3: 3}, Hold: [256]int64{1: 5, 2: 14, 3: 14}, Anchors: [256]bool{3: true}, Reach: rapid.IntRange(1, 4).Draw(t, "reach")}
		g, known := voxel.NewGrid(voxel.Point{X: 20, Y: 20, Z: 6}), map[run]bool{}
		for range 4 {
			var dirty []voxel.Box
			for range rapid.IntRange(1, 5).Draw(t, "edits") {
				at := voxel.Point{X: rapid.IntRange(0, 19).Draw(t, "x"), Y: rapid.SampledFrom([]int{15, 0, 13, 16, 17}).Draw(t, "y"), Z: rapid.IntRange(0, 5).Draw(t, "z")}
				size := rapid.SampledFrom([]voxel.Point{{X: 12, Y: 2, Z: 3}, {X: 1, Y: 18, Z: 1}, {X: 1, Y: 3, Z: 6}, {X: 2, Y: 1, Z: 2}}).Draw(t, "size")
				v := rapid.SampledFrom(kinds).Draw(t, "voxel")
				editor.Begin(g)
				for p := range (voxel.Box{Min: at, Max: at.Add(size)}).All {
					editor.Set(p, v)
				}
				dirty = append(dirty, editor.Commit())
			}
			fresh := map[run]bool{}
			for _, box := range rapid.Permutation(dirty).Draw(t, "order") {
				found, _, _ := solver.Check(g, rules, box, math.MaxInt)
				for p := range box.All {
					for _, r := range g.Runs(p.X, p.Z, nil) {
						if own := (run{p.X, p.Z, r}); !fresh[own] {
							known[own] = true // unless it hangs, and is listed
						}
					}
				}
				for _, h := range found {
					known[run{h.X, h.Z, h.Run}], fresh[run{h.X, h.Z, h.Run}] = h.Spare >= 0, true
				}
			}
			for r, want := range held(g, rules) {
				if known[r] != want {
					t.Fatalf("%+v stands: got %v, want %v", r, known[r], want)
				}
			}
		}
	})
}

func TestACheckGivesUpWithinItsLimit(t *testing.T) {
	g, editor := voxel.NewGrid(voxel.Point{X: 32, Y: 4, Z: 32}), new(voxel.Editor)
	editor.Begin(g)
	for p := range (voxel.Box{Min: voxel.Point{Y: 2}, Max: g.Size}).All {
		editor.Set(p, voxel.Make(1, 8))
	}
	editor.Commit()
	rules := &support.Rules{Weight: [256]int64{1: 1}, Reach: 4}
	_, needed, _ := new(support.Solver).Check(g, rules, g.Box(), math.MaxInt)
	for _, limit := range []int{10, needed / 2, needed - 1, needed} {
		if found, work, done := new(support.Solver).Check(g, rules, g.Box(), limit); work > limit || done != (limit == needed) || done != (len(found) == 32*32) {
			t.Errorf("with a limit of %d: %d runs, %d work, done %v", limit, len(found), work, done)
		}
	}
}
