package animation

import (
	"math"
	"testing"

	"rengine/engine/fmath"
)

func TestSlerpTurnsAtAnEvenPace(t *testing.T) {
	for degrees := 0.0; degrees < 180; degrees += 0.9 {
		half := degrees * math.Pi / 360
		to := fmath.Quat{Z: float32(math.Sin(half)), W: float32(math.Cos(half))}
		for part := 0.0; part <= 1; part += 1.0 / 16 {
			q := slerp(fmath.QuatIdentity(), to, float32(part))
			if got := math.Atan2(float64(q.Z), float64(q.W)) * 360 / math.Pi; math.Abs(got-part*degrees) > 0.001 {
				t.Fatalf("%v of %v degrees is %v", part, degrees, got)
			}
		}
	}
}
