package fmath_test

import (
	"fmt"

	"rengine/engine/fmath"
)

func ExampleQuatAxisAngle() {
	left := fmath.QuatAxisAngle(fmath.Up(), fmath.Radians(30))
	fmt.Printf("%.2f\n", left.Rotate(fmath.Forward()))
	// Output: {-0.50 0.00 -0.87}
}

func ExampleRand_Fork() {
	loot := fmath.NewRand(1, "loot")
	// Chest 7 holds the same whichever chests were opened before it.
	first, again := loot.Fork(7), loot.Fork(7)
	fmt.Println(first.IntN(1000) == again.IntN(1000))
	// Output: true
}

func ExampleNoise() {
	hills := fmath.Noise{Seed: 1, Octaves: 4}
	const wavelength, height = 40, 12 // metres
	ground := height * hills.At2(fmath.V2(105, 33).Scale(1.0/wavelength))
	fmt.Println(fmath.Abs(ground) <= height)
	// Output: true
}

func ExampleDamp() {
	// Half of the gap closes each second, at any frame rate.
	var x float32
	for range 144 {
		x = fmath.Lerp(x, 10, fmath.Damp(1, 1.0/144))
	}
	fmt.Printf("%.2f\n", x)
	// Output: 5.00
}
