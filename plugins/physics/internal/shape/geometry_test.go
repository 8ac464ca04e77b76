package shape

import (
	"testing"

	"rengine/engine/fmath"
)

// A compound of many parts has a tree. Its answers must be the best of its parts' own.
func TestALargeCompoundAgreesWithItsPartsOneByOne(t *testing.T) {
	r := fmath.NewRand(1, "compound")
	point := func(reach float32) vec {
		return fmath.V3(r.Range(-reach, reach), r.Range(-reach, reach), r.Range(-reach, reach))
	}
	frame := func(reach float32) Frame { return NewFrame(point(reach), fmath.QuatEuler(point(3))) }
	var parts []Part
	var alone []*Geometry
	for i := range 200 {
		parts = append(parts, Part{Convex: [...]*Convex{NewSphere(0.3), NewBox(fmath.V3(0.3, 1, 0.5)), NewCapsule(0.2, 1)}[i%3], Frame: frame(4)})
		alone = append(alone, NewGeometry([]Part{parts[i]}))
	}
	var s Scratch
	whole, hits := NewGeometry(parts), 0
	for i := range 150 {
		at, from, motion, moving := frame(1), frame(1), point(9), alone[i]
		ray, cast, touches := Miss(), Miss(), false
		for _, part := range alone {
			ray.improve(s.Ray(from.Origin, motion, part, &at))
			cast.improve(s.Cast(moving, &from, motion, part, &at))
			patches, _ := s.Collide(moving, &from, part, &at, 0)
			touches = touches || len(patches) > 0
		}
		patches, _ := s.Collide(moving, &from, whole, &at, 0)
		if s.Ray(from.Origin, motion, whole, &at).Fraction != ray.Fraction || s.Cast(moving, &from, motion, whole, &at).Fraction != cast.Fraction || len(patches) > 0 != touches {
			t.Errorf("case %d differs", i)
		}
		if ray.Found() && cast.Found() {
			hits++
		}
	}
	if hits < 20 {
		t.Errorf("only %d hit", hits)
	}
}
