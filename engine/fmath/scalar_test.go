package fmath_test

import (
	"math"
	"testing"

	"rengine/engine/fmath"
)

func TestToIntSaturates(t *testing.T) {
	for x, want := range map[float32]int{
		1.9: 1, -1.9: -1, 2147483520: 2147483520, 1 << 31: math.MaxInt32, -1 << 31: math.MinInt32, 1e30: math.MaxInt32,
		float32(math.Inf(-1)): math.MinInt32, float32(math.NaN()): 0,
	} {
		if got := fmath.ToInt(x); got != want {
			t.Errorf("ToInt(%g) = %d, want %d", x, got, want)
		}
	}
}

func TestScalarsMatchClosedForms(t *testing.T) {
	for name, c := range map[string][2]float32{
		"Mod of a negative":       {fmath.Mod(-1, 3), 2},
		"Mod stays below y":       {fmath.Mod(-1e-20, 3), 0},
		"Mod by zero":             {fmath.Mod(1, 0), 0},
		"Round half":              {fmath.Round(-2.5), -3},
		"Sign":                    {fmath.Sign(-4), -1},
		"InverseLerp":             {fmath.InverseLerp(2, 6, 3), 0.25},
		"InverseLerp of no range": {fmath.InverseLerp(2, 2, 3), 0},
		"Smoothstep":              {fmath.Smoothstep(0, 4, 1), 5.0 / 32},
		"MoveToward":              {fmath.MoveToward(5, 1, 1.5), 3.5},
		"MoveToward arrives":      {fmath.MoveToward(5, 1, 9), 1},
		"Damp":                    {fmath.Damp(0.25, 0.5), 0.75},
		"Radians":                 {fmath.Radians(90), fmath.Pi / 2},
		"Degrees":                 {fmath.Degrees(fmath.Pi), 180},
		"WrapAngle":               {fmath.WrapAngle(1.5 * fmath.Pi), -fmath.Pi / 2},
	} {
		if !(fmath.Abs(c[0]-c[1]) <= 1e-6) {
			t.Errorf("%s: got %g, want %g", name, c[0], c[1])
		}
	}
}

func TestColoursConvert(t *testing.T) {
	if got := fmath.Hex(0x808080).Linear(); fmath.Abs(got.X-0.2158605) > 1e-6 || got.W != 1 {
		t.Errorf("mid grey is %v in linear light, want 0.2158605", got)
	}
	for level := range uint32(256) {
		want := fmath.Hex(level << 8)
		if got := fmath.ColorFromLinear(want.Linear()); fmath.Abs(got.G-want.G) > 1e-6 {
			t.Errorf("%v comes back from linear light as %v", want, got)
		}
	}
	for hue, want := range map[float32]uint32{0: 0xff0000, 1.0 / 6: 0xffff00, 1.0 / 3: 0x00ff00, -1.0 / 3: 0x0000ff} {
		if got := fmath.HSV(hue, 1, 1); got.Linear().Distance(fmath.Hex(want).Linear()) > 1e-5 {
			t.Errorf("HSV(%g, 1, 1) = %v, want %06x", hue, got, want)
		}
	}
}
