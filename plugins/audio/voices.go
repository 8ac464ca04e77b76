package audio

import (
	"cmp"
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio/internal/mix"
)

const (
	// patience is how many seconds a sound from Play waits for its file. After that it would be out of place.
	patience = 1
	// A voice that is heard counts as so much louder, so that two near equals do not take turns.
	incumbency  = 1.3
	longestFade = 600 // seconds
)

// A voice is one playing of a sound. The slot of the same index in the plan describes it to the mixer.
type voice struct {
	body
	source Source
	entity engine.Entity
	track  *track // nil if no entity controls it

	used            bool
	id              uint64 // zero until its sound has loaded
	waited          float32
	start           float32
	fadeIn, fadeOut float32
	stopping        bool
	detune          float32
	// blocked is what the last ray found, and muffled follows it.
	blocked, muffled float32
	loudness         float32
	heard            bool
}

// voices is all that is playing.
type voices struct {
	mixer  *mix.Mixer
	plan   mix.Plan
	report mix.Report

	slots   [mix.MaxVoices]voice
	free    []int // slots below plan.Count
	ranking []int // slots in use, the most important first
	tracks  map[engine.Entity]*track
	routing routing
	random  fmath.Rand
	lastID  uint64
	frame   uint64

	ears     ears
	fallback engine.Transform
	nextRay  int

	// These last for one frame.
	requests []voice
	refused  int
	occluded bool
	rays     int
}

func newVoices(mixer *mix.Mixer) *voices {
	return &voices{mixer: mixer, tracks: map[engine.Entity]*track{}, random: fmath.NewRand(1, "audio"), fallback: engine.At(fmath.Vec3{})}
}

// byImportance puts the most important first. What cannot be heard anyway is last, whatever its priority.
func byImportance(a, b *voice) int {
	if (a.loudness == 0) != (b.loudness == 0) {
		return cmp.Compare(b.loudness, a.loudness)
	}
	return cmp.Or(cmp.Compare(b.source.Priority, a.source.Priority), cmp.Compare(b.loudness, a.loudness))
}

// admit gives a voice a slot, if need be that of the least important. It returns nil if the new voice is that.
func (v *voices) admit(next *voice) *voice {
	if len(v.free) == 0 && v.plan.Count < mix.MaxVoices {
		v.free = append(v.free, v.plan.Count)
		v.plan.Count++
	}
	if len(v.free) == 0 {
		v.refused++
		if !v.evictFor(next) {
			return nil
		}
	}
	slot := &v.slots[v.free[len(v.free)-1]]
	v.free = v.free[:len(v.free)-1]
	*slot = *next
	slot.used, slot.detune = true, 1+within(next.source.Vary, 0, 0.9)*v.random.Range(-1, 1)
	if next.track == nil {
		slot.start, slot.fadeIn = within(next.source.Start, 0, 1e6), next.source.Fade
	}
	return slot
}

func (v *voices) evictFor(next *voice) bool {
	if len(v.ranking) == 0 {
		return false
	}
	last := v.ranking[len(v.ranking)-1]
	levels, _ := v.levels(next)
	if next.loudness = max(levels[0], levels[1]); v.slots[last].heard || byImportance(next, &v.slots[last]) >= 0 {
		return false
	}
	v.ranking = v.ranking[:len(v.ranking)-1]
	if t := v.slots[last].track; t != nil && v.slots[last].source.Loop {
		t.voice, v.slots[last].track = nil, nil // it has not ended, and will ask again
	}
	v.end(last)
	return true
}

func (v *voices) end(slot int) {
	if t := v.slots[slot].track; t != nil {
		t.voice, t.ended = nil, true
	}
	v.slots[slot], v.plan.Voices[slot] = voice{}, mix.Voice{}
	v.free = append(v.free, slot)
}

func (v *voices) levels(of *voice) (levels [2]float32, pitch float32) {
	levels, pitch = [2]float32{1, 1}, 1
	if of.source.Spatial {
		levels, pitch = v.ears.hear(&of.source, &of.body)
	}
	level := levelOf(of.source.Gain)
	return [2]float32{levels[0] * level, levels[1] * level}, pitch
}

// begin gives a voice its clip, once that has loaded, and reports whether it has one.
func (s *stage) begin(slot int, delta float32) bool {
	v := s.voices
	playing := &v.slots[slot]
	sound, revision := asset.Get(s.assets, playing.source.Sound)
	if sound == nil || sound.clip == nil || playing.stopping {
		playing.waited += min(delta, 0.1) // one long frame is not the file's fault
		if revision != 0 || playing.stopping || playing.track == nil && playing.waited > patience {
			if playing.track != nil {
				playing.track.seconds = 0
			}
			v.end(slot)
		}
		return false
	}
	sound.clip.Prepare()
	v.lastID++
	playing.id = v.lastID
	v.plan.Voices[slot] = mix.Voice{ID: playing.id, Clip: sound.clip, Start: playing.start, FadeIn: within(playing.fadeIn, 0, longestFade)}
	return true
}

func (s *stage) planVoice(slot int, delta float32) {
	v := s.voices
	playing, planned := &v.slots[slot], &v.plan.Voices[slot]
	if !playing.used || playing.id == 0 && !s.begin(slot, delta) {
		return
	}
	source := &playing.source
	if planned.Bus = v.routing.find(cmp.Or(source.Bus, Effects)); planned.Bus < 0 {
		s.warn(fmt.Sprintf("a sound plays on the bus %q, which the mixer lacks; add it with mixer.Bus", cmp.Or(source.Bus, Effects)))
		planned.Bus = max(v.routing.find(Effects), 0)
	}
	levels, doppler := v.levels(playing)
	share, cutoff := playing.muffle(delta)
	planned.Levels, planned.LowPass, planned.Mono = [2]float32{levels[0] * share, levels[1] * share}, cutoff, source.Spatial
	planned.Pitch = positiveOr(source.Pitch, 1) * playing.detune * doppler
	planned.Loop, planned.LoopStart = source.Loop, within(source.LoopStart, 0, 1e6)
	planned.Paused = source.Paused || s.app.Paused() && !v.routing.ignorePause[planned.Bus]
	planned.Stop, planned.FadeOut = playing.stopping, within(playing.fadeOut, 0, longestFade)
	if playing.loudness = max(planned.Levels[0], planned.Levels[1]); planned.Paused {
		playing.loudness = 0
	} else if playing.heard {
		playing.loudness *= incumbency
	}
}

// rank silences all but the most important voices, and returns how many wanted to be heard.
func (v *voices) rank(limit int) (wanted int) {
	v.ranking = v.ranking[:0]
	for i := range v.plan.Count {
		if v.slots[i].used {
			v.ranking = append(v.ranking, i)
		}
	}
	slices.SortFunc(v.ranking, func(a, b int) int { return cmp.Or(byImportance(&v.slots[a], &v.slots[b]), a-b) })
	for place, slot := range v.ranking {
		playing := &v.slots[slot]
		if playing.loudness > 0 {
			wanted++
		}
		if playing.heard = playing.loudness > 0 && place < limit; !playing.heard {
			v.plan.Voices[slot].Levels = [2]float32{}
		}
	}
	return wanted
}

// exchange hands the plan to the mixer, and frees the voices that it has finished.
func (v *voices) exchange() {
	v.mixer.Exchange(&v.plan, &v.report)
	v.ranking = slices.DeleteFunc(v.ranking, func(slot int) bool {
		playing, progress := &v.slots[slot], &v.report.Voices[slot]
		if playing.id == 0 || progress.ID != playing.id {
			return false
		}
		if playing.track != nil {
			playing.track.seconds = progress.Seconds
		}
		if progress.Ended {
			v.end(slot)
		}
		return progress.Ended
	})
	v.requests, v.refused, v.occluded, v.rays = v.requests[:0], 0, false, 0
}
