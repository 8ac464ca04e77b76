package audio

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

const (
	speedOfSound = 343 // metres a second
	// Anything that seems to move faster than teleportSpeed was put there, and has no Doppler.
	teleportSpeed = 250
	// widest keeps a little of a sound in the far ear, as a head does.
	widest = 0.92

	raysPerFrame = 32
	// A sound behind a wall is lower by occludedGain decibels, and cut above occludedCutoff hertz.
	occludedGain, occludedCutoff = -9, 900
)

// A body is something whose velocity follows from where it is in each frame.
type body struct {
	position, velocity fmath.Vec3
	placed             bool
}

func (b *body) move(to fmath.Vec3, delta float32) {
	if b.placed && delta > 0 {
		if velocity := to.Sub(b.position).Scale(1 / delta); velocity.Length() < teleportSpeed {
			const halfLife = 0.04 // seconds; hides the jitter of frame times
			b.velocity = b.velocity.Lerp(velocity, fmath.Damp(halfLife, delta))
		} else {
			b.velocity = fmath.Vec3{}
		}
	}
	b.position, b.placed = to, true
}

// ears are the listener.
type ears struct {
	body
	right  fmath.Vec3
	entity engine.Entity
}

// hear returns the levels of a spatial sound on the left and right, and what its pitch is multiplied by.
func (e *ears) hear(source *Source, from *body) (levels [2]float32, pitch float32) {
	offset := from.position.Sub(e.position)
	distance, near := offset.Length(), positiveOr(source.Near, 5)
	far := positiveOr(source.Far, 80)
	if !(distance < far) {
		return levels, 1
	}
	level := near / max(distance, near) * min(4*(1-distance/far), 1)
	// Close by, a sound slides through the head and does not leap from ear to ear.
	side := within(offset.Dot(e.right)/max(distance, near/5), -1, 1) * widest
	levels, pitch = [2]float32{level * fmath.Sqrt(1-side), level * fmath.Sqrt(1+side)}, 1
	if source.Doppler > 0 && distance > 0 {
		away := offset.Scale(min(source.Doppler, 10) / distance)
		speed := func(b *body) float32 {
			return speedOfSound + within(b.velocity.Dot(away), -speedOfSound/2, speedOfSound/2)
		}
		pitch = speed(&e.body) / speed(from)
	}
	return levels, pitch
}

func (v *voices) occlude(blocked func(Ray) float32) {
	if v.occluded {
		return
	}
	v.occluded = true
	// Sounds that have not begun go first, so that a shot behind a wall is dull from its first sample.
	for i := range v.requests {
		v.castRay(&v.requests[i], blocked)
	}
	for range v.plan.Count {
		if v.rays == raysPerFrame {
			return
		}
		v.nextRay = (v.nextRay + 1) % v.plan.Count
		v.castRay(&v.slots[v.nextRay], blocked)
	}
}

func (v *voices) castRay(to *voice, blocked func(Ray) float32) {
	s := &to.source
	if !s.Spatial || !s.Occludable || v.rays == raysPerFrame || !(to.position.Distance(v.ears.position) < positiveOr(s.Far, 80)) {
		return
	}
	v.rays++
	to.blocked = within(blocked(Ray{v.ears.position, to.position, v.ears.entity, to.entity}), 0, 1)
	if to.id == 0 {
		to.muffled = to.blocked
	}
}

// muffle eases a voice toward its last ray, and returns its share of the level and its cutoff.
func (v *voice) muffle(delta float32) (level, cutoff float32) {
	const fullSwing = 0.2 // seconds
	if !v.source.Occludable {
		v.blocked = 0
	}
	if v.muffled = fmath.MoveToward(v.muffled, v.blocked, delta/fullSwing); v.muffled == 0 {
		return 1, 0
	}
	const open = 20000
	return levelOf(occludedGain * v.muffled), open * fmath.Pow(occludedCutoff/float32(open), v.muffled)
}
