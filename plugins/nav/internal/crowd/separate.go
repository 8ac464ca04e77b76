package crowd

import "rengine/engine/fmath"

// contact is two walkers that may touch in this step.
type contact struct{ a, b int32 }

const (
	// skin is the gap that walkers are kept at, so that what the passes leave unsolved is no overlap.
	skin   = 0.03
	passes = 4
)

// Separate changes the Motion of walkers so that it ends with no overlap, as far as a few passes get.
// It is for after Dodge, with the same walkers.
func (c *Crowd) Separate(walkers []Walker) {
	for range passes {
		for _, pair := range c.contacts {
			a, b := &walkers[pair.a], &walkers[pair.b]
			apart, least := b.Position.Sub(a.Position).Add(b.Motion.Sub(a.Motion)), a.Radius+b.Radius+skin
			if apart.LengthSquared() >= float32(least*least) {
				continue
			}
			push, share := pair.separation(apart, least), a.Yield/(a.Yield+b.Yield)
			a.Motion, b.Motion = a.Motion.Sub(push.Scale(share)), b.Motion.Add(push.Scale(1-share))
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
