package shape

import (
	"testing"

	"rengine/engine/fmath"
)

func single(c *Convex) *Geometry {
	return NewGeometry([]Part{{Convex: c, Frame: NewFrame(vec{}, fmath.QuatIdentity())}})
}

// Points on a lattice are full of repeats, lines and planes, which is what breaks hulls.
func TestHullsAreClosedAndHoldTheirPoints(t *testing.T) {
	r := fmath.NewRand(1, "hulls")
	for round := range 300 {
		var points []vec
		turn := fmath.QuatEuler(fmath.V3(0.3, 0.7, 1.1).Scale(float32(round % 3)))
		for range 8 + r.IntN(50) {
			points = append(points, turn.Rotate(fmath.V3(float32(r.IntN(4)), float32(r.IntN(4)), float32(r.IntN(3)))))
		}
		hull, err := NewHull(points)
		if err != nil {
			t.Fatal(err)
		}
		if euler := len(hull.Points) - len(hull.Edges) + len(hull.Faces); euler != 2 {
			t.Fatalf("round %d: corners - edges + faces = %d", round, euler)
		}
		for _, face := range hull.Faces {
			if _, reach := farthest(points, face.Normal); reach > face.Offset+2e-3 || face.Offset-face.Normal.Dot(hull.Points[face.Corners[0]]) > 2e-3 {
				t.Fatalf("round %d: the face %v does not bound the points", round, face)
			}
		}
	}
}

func TestInertiaMatchesASumOverCells(t *testing.T) {
	r := fmath.NewRand(2, "ball")
	var ball []vec
	for range 2000 {
		ball = append(ball, fmath.V3(r.Range(-1, 1), r.Range(-1, 1), r.Range(-1, 1)).Normalize().Mul(fmath.V3(0.9, 0.5, 0.7)))
	}
	lump, _ := NewHull(ball)
	wedge, _ := NewHull([]vec{{}, {X: 1}, {Y: 1}, {Z: 1}, {X: -0.9, Y: -0.5}})
	for i, c := range []*Convex{NewSphere(0.8), NewCapsule(0.4, 1.9), NewBox(fmath.V3(1, 1.5, 0.5)), NewCylinder(0.7, 1), lump, wedge} {
		const cells = 40
		g, volume := single(c), float32(0)
		var spread fmath.Mat3
		for n := range cells * cells * cells {
			p := fmath.V3(float32(n%cells)+r.Float32(), float32(n/cells%cells)+r.Float32(), float32(n/cells/cells)+r.Float32()).Scale(2.0 / cells).Sub(fmath.V3(1, 1, 1))
			if offset, _ := distance([]vec{p}, vec{}, c.Points); offset.Length() <= c.Radius+1e-4 {
				volume += 8.0 / cells / cells / cells
				addSquare(&spread, p.Sub(g.Center), 8.0/cells/cells/cells/g.Volume)
			}
		}
		want := [...]float32{volume, spread[4] + spread[8], spread[0] + spread[8], spread[0] + spread[4], -spread[1]}
		for k, got := range [...]float32{g.Volume, g.Inertia[0], g.Inertia[4], g.Inertia[8], g.Inertia[1]} {
			if fmath.Abs(got-want[k]) > 0.04*fmath.Abs(want[k])+1e-3 {
				t.Errorf("shape %d: figure %d is %v, want %v", i, k, got, want[k])
			}
		}
	}
}
