package physics_test

import (
	"testing"

	"rengine/engine/fmath"
)

func TestProbe(t *testing.T) {
	s := newStage(t)
	s.floor()
	b := s.pyramid(15, fmath.Vec3{})
	n := 0
	for _, k := range []int{1, 1, 3, 5, 10, 20, 60, 100, 200, 200} {
		s.step(k)
		n += k
		t.Log(n, s.position(b[len(b)-1]).Sub(v3(0, 14.5, 0)).Scale(1000))
	}
}
