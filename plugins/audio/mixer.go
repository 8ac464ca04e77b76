package audio

import (
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio/internal/mix"
)

// Mixer is the presentation resource through which a game plays sounds and sets their balance.
// Take it as a parameter, and change its fields one by one.
type Mixer struct {
	// Buses starts with Master, Music, Effects, Interface and Speech. It may have 16.
	Buses []Bus
	// Voices is how many sounds are heard at once, up to 256. The rest keep time in silence.
	Voices int `rengine:"default=64,min=0,max=256"`
	// Room is the time in seconds in which reverb dies away.
	Room float32 `rengine:"default=1.5,min=0.1,max=20"`
	// Latency is about how many seconds are mixed ahead. Less answers sooner, and more rides
	// out a busy machine. The driver reads it once, at the start.
	Latency float32 `rengine:"default=0.06,min=0.02,max=1"`

	stage *stage
}

// Bus returns the bus of a name, which is added if there is none.
func (m *Mixer) Bus(name string) *Bus {
	for i := range m.Buses {
		if m.Buses[i].Name == name {
			return &m.Buses[i]
		}
	}
	m.Buses = append(m.Buses, Bus{Name: name, Volume: 1})
	return &m.Buses[len(m.Buses)-1]
}

// Audible reports whether anything is listening. It is false in a headless run, and with no sound card.
func (m Mixer) Audible() bool { return m.stage != nil && m.stage.output.Load() != nil }

// Play plays a sound once, from no place. To loop, move or change a sound, give an entity a Source.
func (m *Mixer) Play(source Source) {
	source.Spatial = false
	m.request(source, fmath.Vec3{})
}

// PlayAt plays a sound once, from a place in the world.
func (m *Mixer) PlayAt(source Source, position fmath.Vec3) {
	source.Spatial = true
	m.request(source, position)
}

func (m *Mixer) request(source Source, position fmath.Vec3) {
	if !m.Audible() {
		return
	}
	source.Loop, source.Paused = false, false
	if v := m.stage.voices; len(v.requests) < mix.MaxVoices {
		v.requests = append(v.requests, voice{source: source, body: body{position: position}})
	} else {
		v.refused++
	}
}

// Stop fades out every playing of a sound that Play or PlayAt began, each over its Fade.
func (m *Mixer) Stop(sound asset.Handle[Sound]) {
	if !m.Audible() {
		return
	}
	v := m.stage.voices
	v.requests = slices.DeleteFunc(v.requests, func(r voice) bool { return r.source.Sound == sound })
	for i := range v.plan.Count {
		if playing := &v.slots[i]; playing.used && playing.entity == 0 && playing.source.Sound == sound {
			playing.stopping, playing.fadeOut = true, playing.source.Fade
		}
	}
}

// Restart plays an entity's Source again from its Start.
func (m *Mixer) Restart(entity engine.Entity) {
	if t := m.track(entity); t != nil {
		t.restart = true
	}
}

// Progress returns how far into its sound an entity's Source is, and whether it has reached the end.
// While the mixer is not Audible, no sound advances or ends.
func (m Mixer) Progress(entity engine.Entity) (seconds float32, ended bool) {
	if t := m.track(entity); t != nil && !t.restart {
		return t.seconds, t.ended
	}
	return 0, false
}

func (m Mixer) track(entity engine.Entity) *track {
	if !m.Audible() {
		return nil
	}
	return m.stage.voices.tracks[entity]
}

// Level returns a bus's largest recent sample, where 1 is full scale, as for a meter.
func (m Mixer) Level(bus string) float32 {
	if m.Audible() {
		if at := m.stage.voices.routing.find(bus); at >= 0 {
			return m.stage.voices.report.Peaks[at]
		}
	}
	return 0
}

// HearFrom sets where the game is heard from while it has no Listener. Hosts give it the camera.
func (m *Mixer) HearFrom(place engine.Transform) {
	if m.Audible() {
		m.stage.voices.fallback = place
	}
}

// Ray is the way from the listener to a sound. Either entity may be zero.
type Ray struct {
	From, To         fmath.Vec3
	Listener, Source engine.Entity
}

// Occlude asks how much is in the way of Occludable sounds, from 0 for nothing to 1 for a wall.
// Call it once a frame: it tests up to 32 of those in earshot, in turn. Hosts call it with
// a ray through the physics, in PostUpdate; once a game has called it earlier in a frame, that call does nothing.
func (m *Mixer) Occlude(blocked func(Ray) float32) {
	if m.Audible() {
		m.stage.voices.occlude(blocked)
	}
}
