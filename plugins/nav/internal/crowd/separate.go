package crowd

import "rengine/engine/fmath"

// contact is two walkers that may touch in this step.
type contact struct{ a, b int32 }

const (
	// skin is the gap that walkers are kept at, so that what the passes leave unsolved is no overlap.
	skin = 0.04
	// squeezed is the share of their distance that two keep as they squeeze by. Under a half, one fits between two that touch.
	squeezed = 0.3
	// The first passes heed who has the right of way. The rest do not, so that one who cannot give way is not crushed.
	firstPasses, passes = 2, 6
)

// Separate changes the Motion of walkers so that it ends with no overlap, as far as a few passes get. It is for after
// Dodge, with the same walkers. confine returns the part of a motion that walls allow the walker with an index.
func (c *Crowd) Separate(walkers []Walker, confine func(walker int, motion fmath.Vec2) fmath.Vec2) {
	for pass := range passes {
		for _, pair := range c.contacts {
			a, b := &walkers[pair.a], &walkers[pair.b]
			apart, least := b.Position.Sub(a.Position).Add(b.Motion.Sub(a.Motion)), a.Radius+b.Radius+skin
			if squeeze(a, b) {
				least = float32(least * squeezed)
			}
			if apart.LengthSquared() >= float32((least-1e-3)*(least-1e-3)) {
				continue
			}
			push, part := pair.separation(apart, least), a.Yield/(a.Yield+b.Yield)
			if pass < firstPasses {
				part = share(a, b)
			}
			a.Motion, b.Motion = confine(int(pair.a), a.Motion.Sub(push.Scale(part))), confine(int(pair.b), b.Motion.Add(push.Scale(1-part)))
		}
	}
}

// separation returns how far the second walker must move from the first to be clear of it.
func (c contact) separation(apart fmath.Vec2, least float32) fmath.Vec2 {
	distance := apart.Length()
	if distance < 1e-4 {
		const goldenAngle = 2.39996
		return fmath.V2(least, 0).Rotate(float32(float32((c.a+3*c.b)%1024) * goldenAngle))
	}
	return apart.Scale((least - distance) / distance)
}
