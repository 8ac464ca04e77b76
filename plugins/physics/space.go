package physics

import "rengine/engine/fmath"

// Space is the resource that holds the world's settings.
type Space struct {
	Gravity fmath.Vec3 `rengine:"default=0 -9.81 0"`
}
