package solid

import (
	"testing"

	"rengine/engine/fmath"
)

func TestAColumnBeginsExactlyAtItsEdge(t *testing.T) {
	for _, cell := range []float32{0.25, 0.3, 0.35, 1.1} {
		for column := int32(-3000); column < 3000; column++ {
			if got := Column(Edge(column, cell), cell); got != column {
				t.Fatalf("with cells of %v, the edge of column %d is in %d", cell, column, got)
			}
		}
	}
}

func TestEachPointOfATriangleIsSolidWhateverThePatch(t *testing.T) {
	const cell, slack = 0.3, 0.1
	random := fmath.NewRand(1, "triangles")
	var whole, single Field
	for range 300 {
		var triangle [3]fmath.Vec3
		for i := range triangle {
			triangle[i] = fmath.V3(random.Range(-4, 4), random.Range(-3, 3), random.Range(-4, 4))
		}
		whole.Reset(cell, -16, -16, 32, 32)
		whole.AddShell([][3]fmath.Vec3{triangle})
		for range 30 {
			p := triangle[0].Lerp(triangle[1], random.Range(0.1, 0.9)).Lerp(triangle[2], random.Range(0.1, 0.9))
			x, z := Column(p.X, cell), Column(p.Z, cell)
			if fmath.Abs(p.X-Middle(x, cell)) > 0.45*cell || fmath.Abs(p.Z-Middle(z, cell)) > 0.45*cell {
				continue // it may count in the next column
			}
			single.Reset(cell, x, z, 1, 1)
			single.AddShell([][3]fmath.Vec3{triangle})
			got, alone := whole.Intervals[whole.Lowest[whole.Index(x, z)]], single.Intervals[single.Lowest[0]]
			if got != alone || p.Y < got.Bottom-slack || p.Y > got.Top+slack {
				t.Fatalf("at %v of %v the column has %+v, and by itself %+v", p, triangle, got, alone)
			}
		}
	}
}
