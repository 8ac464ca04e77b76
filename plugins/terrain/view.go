package terrain

import "rengine/engine/fmath"

// View is the presentation resource that says how the terrain is drawn.
type View struct {
	Hidden bool
	// ScarColor is what Scar's own material is mixed with, as far as its alpha says. FrozenColor is the same for frozen ground.
	ScarColor   fmath.Color `rengine:"default=#b5533cb8"`
	FrozenColor fmath.Color `rengine:"default=#bfe9ffb0"`
	// DeepColor is mixed into low ground, so that pits read as pits from above: not at all at the height DeepTop,
	// and as far as its alpha says at DeepBottom.
	DeepColor           fmath.Color
	DeepTop, DeepBottom float32
	// Cutaway hides the ground that is above this point, and within CutawayRadius of the line from it to the camera.
	Cutaway       fmath.Vec3
	CutawayRadius float32 `rengine:"min=0"`
	// Fog is stretched over the map in rows of FogWidth, from -Z to +Z. At 0 the ground is in sight, and at 255 it is dimmed in full.
	// Change it in place, in any frame.
	Fog      []uint8
	FogWidth int32 `rengine:"min=0"`
	// FogDimming is how much of its light the ground loses in full fog.
	FogDimming float32 `rengine:"default=0.7,min=0,max=1"`
}

// Raycast is Volume.Raycast for a ray from the camera. It passes through the ground that the cut-away hides.
func (v View) Raycast(volume Volume, eye, direction fmath.Vec3, distance float32) (Hit, bool) {
	const past = 0.05
	direction = direction.Normalize()
	for gone := float32(0); ; {
		hit, found := volume.Raycast(eye.Add(direction.Scale(gone)), direction, distance-gone)
		if !found {
			return Hit{}, false
		}
		hit.Distance += gone
		from := hit.Point.Sub(v.Cutaway)
		if hidden := from.Y > 0 && from.Sub(direction.Scale(min(from.Dot(direction), 0))).Length() < v.CutawayRadius; !hidden || hit.Distance+past == gone {
			return hit, true
		}
		gone = hit.Distance + past
	}
}
