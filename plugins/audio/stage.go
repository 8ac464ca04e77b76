package audio

import (
	"cmp"
	"sync/atomic"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio/internal/mix"
)

// A stage keeps the voices in step with the world.
type stage struct {
	app    *engine.App
	assets *asset.Server
	output atomic.Pointer[Output]
	voices *voices
	said   map[string]bool
}

// A track is what is known of one entity's Source.
type track struct {
	voice    *voice // nil once it has ended, or while there is no room
	sound    asset.Handle[Sound]
	start    float32
	revision uint64
	seconds  float32
	ended    bool
	restart  bool
	seen     uint64 // frame
}

type sourceRow struct {
	Source Source
	Place  engine.DrawTransform
}

type listenerRow struct {
	Listener Listener
	Place    engine.DrawTransform
}

func (s *stage) update(f *engine.Frame, mixer *Mixer, sources engine.Query[sourceRow], listeners engine.Query[listenerRow],
	drawn engine.Query[engine.DrawTransform], simulated engine.Query[engine.GlobalTransform],
) {
	mixer.stage = s // in case the resource was assigned as a whole
	v := s.voices
	v.frame++
	v.planBuses(mixer.Buses, s.warn)
	v.plan.Room = within(mixer.Room, 0, 20)
	v.placeEars(listeners, drawn, simulated, f.Delta)
	for entity, row := range sources.All() {
		if !s.app.Authoring() {
			s.follow(entity, &row.Source, row.Place.Position, f.Delta)
		}
	}
	for entity, t := range v.tracks {
		if t.seen != v.frame {
			t.release(t.fade())
			delete(v.tracks, entity)
		}
	}
	for i := range v.requests {
		v.admit(&v.requests[i])
	}
	for i := range v.plan.Count {
		s.planVoice(i, f.Delta)
	}
	limit := min(max(mixer.Voices, 0), mix.MaxHeard)
	f.Budget("sounds in earshot", v.rank(limit), limit)
	f.Budget("sounds playing", len(v.ranking)+v.refused, mix.MaxVoices)
	f.Budget("occlusion rays", v.rays, raysPerFrame)
	v.exchange()
}

func (s *stage) warn(text string) {
	const most = 64
	if s.said == nil {
		s.said = map[string]bool{}
	}
	if !s.said[text] && len(s.said) < most {
		s.said[text] = true
		s.app.Log().Warn(text)
	}
}

func (v *voices) placeEars(listeners engine.Query[listenerRow], drawn engine.Query[engine.DrawTransform], simulated engine.Query[engine.GlobalTransform], delta float32) {
	place := v.fallback
	v.ears.entity = 0
	for entity, row := range listeners.All() {
		if row.Listener.Disabled {
			continue
		}
		place, v.ears.entity = engine.Transform(row.Place), cmp.Or(row.Listener.At, entity)
		if at, ok := drawn.Get(row.Listener.At); ok {
			place.Position = at.Position
		} else if at, ok := simulated.Get(row.Listener.At); ok {
			place.Position = at.Position
		}
		break
	}
	v.ears.move(place.Position, delta)
	v.ears.right = place.Rotation.Normalize().Rotate(fmath.Right())
}

// follow starts, changes or replaces the voice of an entity.
func (s *stage) follow(entity engine.Entity, source *Source, position fmath.Vec3, delta float32) {
	v := s.voices
	t := v.tracks[entity]
	if t == nil {
		t = &track{restart: true}
		v.tracks[entity] = t
	}
	start := within(source.Start, 0, 1e6)
	_, revision := asset.Get(s.assets, source.Sound)
	fade := source.Fade
	if t.restart || t.sound != source.Sound || t.start != start || t.ended && source.Loop && t.seconds > 0 {
		t.release(fade)
		*t = track{sound: source.Sound, start: start, seconds: start}
	} else if t.revision != 0 && t.revision != revision {
		// The file has changed: the new one takes over at the same place.
		const swap = 0.03
		t.release(swap)
		t.ended, fade = t.ended && t.seconds > 0, swap
	}
	t.revision, t.seen = revision, v.frame
	if t.voice == nil && !t.ended && source.Sound.ID != 0 {
		t.voice = v.admit(&voice{source: *source, body: body{position: position}, entity: entity, track: t, start: t.seconds, fadeIn: fade})
		t.ended = t.voice == nil && !source.Loop
	}
	if t.voice != nil {
		t.voice.source = *source
		t.voice.move(position, delta)
	}
}

func (t *track) fade() float32 {
	if t.voice == nil {
		return 0
	}
	return t.voice.source.Fade
}

// release leaves the track's voice to fade out by itself.
func (t *track) release(fade float32) {
	if t.voice != nil {
		t.voice.stopping, t.voice.fadeOut, t.voice.track = true, fade, nil
		t.voice = nil
	}
}
