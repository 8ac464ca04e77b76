package snapshot

import (
	"math"
	"slices"
	"testing"

	"rengine/engine/fmath"
)

func TestInstancesAgreeWithAPlainModel(t *testing.T) {
	random := fmath.NewRand(1, "instances")
	var s Instances
	var live []uint32
	keys := map[uint32]BatchKey{}
	for range 200 {
		dirty := map[int]bool{}
		for range random.IntN(150) {
			if len(live) == 0 || random.Chance(0.4) {
				key := BatchKey{NoShadow: random.Chance(0.5)}
				slot := s.Add(&key)
				live, keys[slot], dirty[int(slot)] = append(live, slot), key, true
				continue
			}
			i := random.IntN(len(live))
			if slot := live[i]; random.Chance(0.5) {
				s.Remove(slot)
				live = slices.Delete(live, i, i+1)
				delete(keys, slot)
			} else {
				m := fmath.Mat4Compose(fmath.Vec3{}, fmath.QuatAxisAngle(random.Direction(), 2), fmath.V3(random.Range(-1, 1), 1, 1))
				s.Place(slot, &m, &Box{}, 0)
				keys[slot], dirty[int(slot)] = BatchKey{NoShadow: keys[slot].NoShadow, Mirrored: m.Mat3().Determinant() < 0}, true
			}
		}
		s.Compact()
		checkRuns(t, &s, dirty)
		batched := 0
		for _, batch := range s.Batches {
			for _, slot := range batch.Slots {
				if key, ok := keys[slot]; !ok || key != batch.BatchKey {
					t.Fatalf("slot %d is in the wrong batch", slot)
				}
				batched++
			}
		}
		if batched != len(live) || s.Count() != len(live) {
			t.Fatalf("%d in batches and %d counted, want %d", batched, s.Count(), len(live))
		}
	}
}

func checkRuns(t *testing.T, s *Instances, dirty map[int]bool) {
	last := -1
	for start, end := range s.TakeDirty() {
		if start <= last {
			t.Fatalf("the run from %d touches the one before", start)
		}
		for last = start; last < end; last++ {
			if !dirty[last] {
				t.Fatalf("slot %d did not change", last)
			}
			delete(dirty, last)
		}
	}
	if len(dirty) > 0 {
		t.Fatalf("missed %v", dirty)
	}
}

func TestHalfFloats(t *testing.T) {
	for x, want := range map[float32]uint16{0: 0, 1: 0x3c00, 0.5: 0x3800, 1.0 / 3: 0x3555, 1e9: 0x7bff, -1: 0, float32(math.NaN()): 0} {
		if got := half(x); got != want {
			t.Errorf("half(%v) = %#x, want %#x", x, got, want)
		}
	}
}
