package play

import (
	"slices"

	"rengine/engine"
)

const (
	// Span is how many ticks a timeline reaches back.
	Span = 60 * engine.TickRate
	// TimelineBytes bounds its snapshots. Past it they are thinned, so a seek steps further.
	TimelineBytes = 256 << 20

	keyframeTicks = engine.TickRate / 2
)

// Timeline lets a game go back to any tick of its last minute, and forward again. It keeps a
// snapshot now and then and the input of every tick, and steps from one to the tick asked for.
type Timeline struct {
	app       *engine.App
	keyframes []keyframe        // oldest first
	inputs    map[uint64][]byte // of the ticks after the oldest keyframe
	at, end   uint64
	seeking   bool
	edited    bool // the world is not what its tick made it
}

type keyframe struct {
	tick     uint64
	snapshot []byte
	edited   bool // stepping from an earlier one does not lead here
}

// NewTimeline starts to follow a started app.
func NewTimeline(app *engine.App) *Timeline {
	t := &Timeline{app: app, inputs: map[uint64][]byte{}, at: app.Tick(), end: app.Tick(), edited: true}
	app.BeforeTick(func() error { t.keep(); return nil })
	app.AfterTick(t.record)
	app.AfterReload(func() error { t.Edited(); return nil })
	app.AfterRestore(t.restored)
	return t
}

// Range returns the first and the last tick that Seek can reach.
func (t *Timeline) Range() (first, last uint64) {
	if len(t.keyframes) == 0 {
		return t.at, t.end
	}
	return t.keyframes[0].tick, t.end
}

// Edited says that the world was changed between ticks. What lay ahead of it is forgotten.
func (t *Timeline) Edited() {
	t.edited = true
	t.branch()
}

func (t *Timeline) branch() {
	for ; t.end > t.at; t.end-- {
		delete(t.inputs, t.end)
	}
	t.keyframes = slices.DeleteFunc(t.keyframes, func(k keyframe) bool { return k.tick > t.at })
}

// keep takes a keyframe if one is due.
func (t *Timeline) keep() {
	last := len(t.keyframes) - 1
	if t.seeking || !t.edited && t.at < t.keyframes[last].tick+keyframeTicks {
		return
	}
	if last >= 0 && t.keyframes[last].tick == t.at {
		t.keyframes = t.keyframes[:last]
	}
	t.keyframes, t.edited = append(t.keyframes, keyframe{t.at, t.app.Snapshot(), t.edited}), false
	for len(t.keyframes) > 1 && t.keyframes[1].tick+Span <= t.at {
		t.dropOldest()
	}
	for len(t.keyframes) > 2 && t.Size() > TimelineBytes {
		t.thin()
	}
}

// Size is the bytes of its snapshots.
func (t *Timeline) Size() (bytes int) {
	for _, k := range t.keyframes {
		bytes += len(k.snapshot)
	}
	return bytes
}

func (t *Timeline) dropOldest() {
	for tick := t.keyframes[0].tick; tick <= t.keyframes[1].tick; tick++ {
		delete(t.inputs, tick)
	}
	t.keyframes = slices.Delete(t.keyframes, 0, 1)
}

// thin drops the keyframe that leaves the shortest gap, or the oldest if stepping can make none of them again.
func (t *Timeline) thin() {
	best := 0
	gap := func(i int) uint64 { return t.keyframes[i+1].tick - t.keyframes[i-1].tick }
	for i := 1; i+1 < len(t.keyframes); i++ {
		if !t.keyframes[i].edited && (best == 0 || gap(i) < gap(best)) {
			best = i
		}
	}
	if best == 0 {
		t.dropOldest()
	} else {
		t.keyframes = slices.Delete(t.keyframes, best, best+1)
	}
}

func (t *Timeline) record() (err error) {
	if !t.seeking {
		t.branch()
		t.end = t.app.Tick()
		t.inputs[t.end], err = t.app.LastInput().AppendBinary(nil)
	}
	t.at = t.app.Tick()
	return err
}

// restored forgets a past that is no longer the world's, as after the game has loaded a save.
func (t *Timeline) restored() error {
	if !t.seeking && t.app.Tick() != t.at {
		t.keyframes, t.end, t.edited = nil, t.app.Tick(), true
		clear(t.inputs)
	}
	t.at = t.app.Tick()
	return nil
}

// Seek pauses the game at a tick, or at the nearest that it can reach.
func (t *Timeline) Seek(tick uint64) error {
	t.app.SetPaused(true)
	t.keep()
	first, last := t.Range()
	tick = min(max(tick, first), last)
	from := t.keyframes[0]
	for _, k := range t.keyframes {
		if k.tick <= tick {
			from = k
		}
	}
	t.seeking = true
	source := t.app.SetInputSource(func(tick uint64, input *engine.Input) error { return input.UnmarshalBinary(t.inputs[tick]) })
	defer func() { t.seeking, _ = false, t.app.SetInputSource(source) }()
	if t.at < from.tick || t.at > tick {
		if err := t.app.Restore(from.snapshot); err != nil {
			return err
		}
	}
	for before := t.at; t.at < tick; before = t.at {
		if err := t.app.Step(); err != nil || t.at == before { // a script that fails holds the game back
			return err
		}
	}
	return nil
}
