package effects

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

const (
	// shakeHalfLife makes a jolt of twice the frame's length in every frame settle at 1.
	shakeHalfLife = 0.693 / 2
	// At full strength the view swings by up to shakeSwing of its half height, and rolls by shakeRoll radians.
	shakeSwing, shakeRoll = 0.09, 0.03
	// A camera with less than insetArea of the window is a map or a portrait, and keeps still.
	insetArea = 0.2
)

type jolt struct {
	strength float32
	position fmath.Vec3
	reach    float32 // 0 for everywhere
}

// A shaker moves no entity, so rigs and listeners keep still. It goes by where the cameras were in the last frame.
type shaker struct {
	clock
	strengths []float32 // by camera
	time      float32
}

func (s *shaker) update(f *engine.Frame, world *snapshot.World, settings Settings, queue Queue) {
	delta, shaking := s.step(f), false
	for len(s.strengths) < len(world.Cameras) {
		s.strengths = append(s.strengths, 0)
	}
	s.strengths, world.Effects.Swings = s.strengths[:len(world.Cameras)], world.Effects.Swings[:0]
	for i := range world.Cameras {
		camera := &world.Cameras[i]
		strength := s.strengths[i] * (1 - fmath.Damp(shakeHalfLife, delta))
		if strength < 0.02 && len(queue.jolts) == 0 {
			strength = 0
		}
		for _, j := range queue.jolts {
			strength += j.felt(camera.Eye)
		}
		s.strengths[i], shaking = min(strength, 1), shaking || strength > 0
		// By the square, small jolts are subtle and large ones end crisply.
		amount := s.strengths[i] * s.strengths[i] * within(settings.Shake, 0, 1)
		var swung snapshot.Swing
		if amount > 0 && camera.Viewport.Z*camera.Viewport.W >= insetArea {
			swung = swing(amount, s.time)
		}
		world.Effects.Swings = append(world.Effects.Swings, swung)
	}
	if s.time += delta; !shaking {
		s.time = 0
	}
}

func (j jolt) felt(at fmath.Vec3) float32 {
	if j.reach == 0 {
		return j.strength
	}
	return j.strength * within(1-j.position.Distance(at)/j.reach, 0, 1)
}

func swing(amount, time float32) snapshot.Swing {
	// Two tones that share no period wander as noise does, and stay under half of 30 frames a second.
	wobble := func(hertz, phase float32) float32 {
		angle := fmath.Tau*hertz*time + phase
		return amount * (0.65*fmath.Sin(angle) + 0.35*fmath.Sin(1.47*angle+phase))
	}
	return snapshot.Swing{Right: shakeSwing * wobble(7.3, 0.4), Up: shakeSwing * wobble(9.1, 4.4), Roll: shakeRoll * wobble(5.9, 2)}
}
