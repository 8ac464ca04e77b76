package tree

import (
	"slices"
	"testing"

	"rengine/engine/fmath"
)

func TestSearchAgreesWithBruteForceThroughChanges(t *testing.T) {
	r := fmath.NewRand(1, "tree")
	random := func() fmath.AABB {
		return fmath.AABBAround(fmath.V3(r.Range(-9, 9), r.Range(-9, 9), r.Range(-9, 9)), fmath.V3(r.Range(0, 5), r.Range(0, 5), r.Range(0, 5)))
	}
	for _, size := range []int{1, 8, 9, 65, 700} {
		var tree Tree
		boxes := slices.Repeat([]fmath.AABB{fmath.EmptyAABB()}, size)
		for range 4000 {
			id := int32(r.IntN(size))
			if r.IntN(4) == 0 {
				boxes[id] = fmath.EmptyAABB()
				tree.Remove(id)
			} else {
				boxes[id] = random()
				tree.Set(id, boxes[id])
			}
			tree.Tidy(func(id int32) fmath.AABB { return boxes[id] })
			var want []int32
			query := random()
			for id, box := range boxes {
				if box.Overlaps(query) {
					want = append(want, int32(id))
				}
			}
			if got := slices.Sorted(slices.Values(tree.Search(&query, nil))); !slices.Equal(got, want) {
				t.Fatalf("among %d, found %v, want %v", size, got, want)
			}
		}
	}
}
