package audio

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// Source is a sound and how it is played. As a component it starts when it is added, follows
// changes to its fields, and fades out when it goes. Mixer.Play takes one for a sound that needs no entity.
type Source struct {
	// Sound is what plays. A change starts the new one, and cross-fades over Fade.
	Sound asset.Handle[Sound]
	// Bus is the name of a bus; empty for Effects.
	Bus string
	// Gain is in decibels: 0 is as recorded, -6 is half the level, and -80 is silence.
	Gain float32 `rengine:"min=-80,max=24"`
	// Pitch is the speed: 2 is an octave up. Left at 0 it is 1.
	Pitch float32 `rengine:"default=1,min=0,max=8"`
	// Vary moves the pitch of each playing by chance, up to this share either way, so that repeats differ.
	Vary float32 `rengine:"min=0,max=1"`
	// Start is where in the sound to begin, in seconds. A change seeks.
	Start float32 `rengine:"min=0"`
	// Fade is how many seconds it takes to come in and to go out.
	Fade float32 `rengine:"min=0"`
	Loop bool
	// LoopStart is where a loop goes back to, in seconds, so that an introduction plays once.
	LoopStart float32 `rengine:"min=0"`
	Paused    bool
	// Priority decides which are heard when there are more than Mixer.Voices. Among equals the loudest are.
	Priority int32

	// Spatial makes the sound come from its entity. The fields below count only then.
	Spatial bool
	// Within Near metres it is at full level. Further off the level is Near over the
	// distance, and fades to nothing in the last quarter of the way to Far. Left at 0 they are 5 and 80.
	Near float32 `rengine:"default=5,min=0"`
	Far  float32 `rengine:"default=80,min=0"`
	// Doppler scales the change of pitch with speed: 1 is as in air, and 0 is none.
	Doppler float32 `rengine:"min=0,max=10"`
	// Occludable makes it quiet and dull while something stands between it and the listener.
	Occludable bool
}

// Listener hears from its entity, with its right ear along +X. With none, a game hears from its camera.
type Listener struct {
	// At is another entity to hear from, still facing as this one does: a hero, under a camera far above.
	At       engine.Entity
	Disabled bool
}

// Gain returns the decibels that multiply a sound's level by a factor: 0 for 1, and -80, silence, for 0.
func Gain(factor float32) float32 {
	if !(factor > 0) {
		return silentGain
	}
	return max(fmath.Log(factor)*decibelsPerNeper, silentGain)
}

const (
	silentGain, loudestGain = -80, 24
	decibelsPerNeper        = 8.685889638
)

func levelOf(gain float32) float32 {
	if gain == 0 {
		return 1
	} else if !(gain > silentGain) {
		return 0
	}
	return fmath.Exp(min(gain, loudestGain) / decibelsPerNeper)
}

// within keeps a user's number in bounds. A NaN becomes the lower.
func within(value, low, high float32) float32 {
	if value >= low {
		return min(value, high)
	}
	return low
}

func positiveOr(value, fallback float32) float32 {
	if value > 0 && fmath.IsFinite(value) {
		return value
	}
	return fallback
}
