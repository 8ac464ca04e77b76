package route

import (
	"math"
	"slices"
	"testing"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/nav/internal/solid"
)

// pillars is a square of 96 m with round pillars, whose stepped edges cut the ground into many strips.
func pillars(t *testing.T, random *fmath.Rand) *mesh.Mesh {
	var circles []fmath.Vec3
	for range 50 {
		circles = append(circles, fmath.V3(random.Range(0, 96), random.Range(1, 6), random.Range(0, 96)))
	}
	m := mesh.New(mesh.Shape{Cell: 0.5, Height: 2, Step: 0.6, Rise: 1, Radius: 1})
	var field solid.Field
	var builder mesh.Builder
	for i := range int32(36) {
		key := mesh.Key{X: i % 6, Z: i / 6}
		mesh.Window(&field, key, 0.5, 1)
		for column := range field.Width * field.Depth {
			p := fmath.V2(solid.Middle(field.X+column%field.Width, 0.5), solid.Middle(field.Z+column/field.Width, 0.5))
			if !slices.ContainsFunc(circles, func(c fmath.Vec3) bool { return c.XZ().Distance(p) < c.Y }) {
				field.Add(column, -1, 0, solid.Surface{Up: solid.Level, Cost: solid.PlainCost})
			}
		}
		if _, err := m.Put(key, builder.Build(&field, key, m.Shape)); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func somewhere(m *mesh.Mesh, random *fmath.Rand) fmath.Vec3 {
	return m.Nearest(fmath.V3(random.Range(0, 96), 0, random.Range(0, 96)), 20).Point
}

func length(from fmath.Vec3, path []Corner) (total float32) {
	for _, corner := range path {
		total, from = total+from.Distance(corner.Point), corner.Point
	}
	return total
}

func TestPathsFromAFieldAreAboutAsShortAsThoseSearchedAlone(t *testing.T) {
	random := fmath.NewRand(1, "pillars")
	var alone, shared, worst float32
	for range 10 {
		m := pillars(t, &random)
		one, all, goal := Planner{Mesh: m}, Planner{Mesh: m}, somewhere(m, &random)
		for range 50 {
			from := somewhere(m, &random)
			one.Start(Request{From: from, Goal: goal})
			all.Start(Request{From: from, Goal: goal, Shared: true})
			one.Run(math.MaxInt)
			all.Run(math.MaxInt)
			alone, shared = alone+length(from, one.Path), shared+length(from, all.Path)
			worst = max(worst, length(from, all.Path)/(length(from, one.Path)+1))
		}
	}
	if t.Logf("%v m against %v m, and at worst %v times", shared, alone, worst); shared > 1.02*alone || worst > 1.25 {
		t.Error("that is too long")
	}
}

func TestWorkInSlicesGivesTheSamePathAndKeepsToEachSlice(t *testing.T) {
	random := fmath.NewRand(2, "pillars")
	m := pillars(t, &random)
	for i := range 100 {
		request := Request{From: somewhere(m, &random), Goal: fmath.V3(random.Range(-20, 116), 0, random.Range(-20, 116)), Shared: i%2 == 0}
		whole, sliced := Planner{Mesh: m}, Planner{Mesh: m}
		whole.Start(request)
		left := whole.Run(math.MaxInt)
		for sliced.Start(request); !sliced.Done(); {
			slice := random.IntN(LargestStep + 1)
			used := sliced.Run(slice)
			if left -= used; used > slice {
				t.Fatalf("it did %d work in a slice of %d", used, slice)
			}
		}
		if left != 0 || !slices.Equal(sliced.Path, whole.Path) {
			t.Fatalf("%+v gives %v, want %v; the work differs by %d", request, sliced.Path, whole.Path, left)
		}
	}
}
