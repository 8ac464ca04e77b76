// Package portable is checked as a plugin is.
//
//rengine:simulation
package portable

import "rengine/engine/fmath"

type metres float64

func products(a, b, c float32, m metres, n int, v *fmath.Vec3) float32 {
	_ = a*b + c                    // want fusion float32(a * b)
	_ = c - -(a * b)               // want fusion
	_ = a/2 + c                    // want fusion
	_ = m*m + 1                    // want fusion portable.metres(m * m)
	_ = float32(a*b + c)           // want fusion
	kept := a * b                  // want fusion
	v.X = a * b                    // want fusion
	v.Y *= a + b                   // want fusion v.Y = float32(v.Y * (a + b))
	_ = v.Add(fmath.V3(a*b, 0, 0)) // want fusion

	_ = float32(a*b*c) + a*b/c + a/3 + 2*fmath.Pi + float32(n*n+1) + kept
	_ = a*b < c*c
	_ = fmath.Round(a*b) + fmath.Sqrt(a*b)
	return a * c // want fusion
}

func square[T ~float32 | ~float64](x T) T {
	return x*x + 1 // want fusion
}

func conversions(x, y, z float32) {
	_ = int(x)           // want floattoint
	_ = int32(max(x, 0)) // want floattoint
	_ = uint8(float32(fmath.Clamp(x, 0, 1)*255) + 0.5)
	_ = int(fmath.Floor(min(max(x, -9), 9)))
	_ = fmath.ToInt(x) + int(2.0)
	if y > -9 && y < 9 {
		_ = int(y)
	}
	limited := fmath.Clamp(z, 0, 9)
	_ = int(limited)
}
