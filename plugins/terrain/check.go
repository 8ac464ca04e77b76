package terrain

import (
	"cmp"
	"fmt"

	"rengine/engine/fmath"
)

// farthest is the greatest coordinate, size or distance that anything may have, in metres.
const farthest = 16384

func checkRange(name string, value, low, high float32) error {
	if !(value >= low && value <= high) {
		return fmt.Errorf("%s is %v, and must be from %v to %v", name, value, low, high)
	}
	return nil
}

func checkVector(name string, v fmath.Vec3, low, high float32) error {
	if min(v.X, v.Y, v.Z) >= low && max(v.X, v.Y, v.Z) <= high {
		return nil
	}
	return cmp.Or(checkRange(name+".X", v.X, low, high), checkRange(name+".Y", v.Y, low, high), checkRange(name+".Z", v.Z, low, high))
}

func checkPlace(name string, v fmath.Vec3) error { return checkVector(name, v, -farthest, farthest) }

// usable reports whether a query may be made at a place. NaN is not.
func usable(v fmath.Vec3) bool {
	const far = 1e6
	return v.X > -far && v.X < far && v.Y > -far && v.Y < far && v.Z > -far && v.Z < far
}
