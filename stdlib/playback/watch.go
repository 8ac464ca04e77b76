package playback

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"rengine/engine"
	"rengine/engine/replay"
)

const (
	maxSpeed = 16
	// hurryTime is how much of a frame may go to the ticks that Speed adds.
	hurryTime = 20 * time.Millisecond
)

// viewing is all that lasts while one recording is watched.
type viewing struct {
	recording *replay.Replay
	before    []byte                            // the world to go back to
	source    func(uint64, *engine.Input) error // and its input
	owed      int                               // the ticks that Speed adds to the next frame
}

// Watch stops, and plays a recording from its start in place of the game. It ends a net.Session that hosts or is joining.
// Presentation runs as ever, so the viewer moves the camera; what it submits is dropped.
func (d *Deck) Watch(name string) {
	d.request(func() error {
		path, err := d.folder().Path(name + extension)
		if err != nil {
			return fmt.Errorf("cannot watch %q: %w", name, err)
		}
		return d.begin(name, path)
	})
}

// WatchFile is Watch for a replay anywhere on the machine, such as one that --record wrote.
func (d *Deck) WatchFile(path string) {
	d.request(func() error { return d.begin(filepath.Base(path), path) })
}

func (d *Deck) begin(name, path string) error {
	err := d.takeOver()
	if err == nil {
		err = d.watch(path)
	}
	if err != nil {
		return fmt.Errorf("cannot watch %q: %w", name, err)
	}
	d.State, d.Name, d.Paused, d.Speed = Watching, name, false, 1
	return nil
}

// Survey calls look with the world at up to so many keyframes, evenly spread over what is being watched, as for
// a graph beside a timeline. It then goes to the start.
func (d *Deck) Survey(count int, look func(tick uint64)) {
	d.request(func() error {
		if d.State != Watching {
			return nil
		}
		steps := uint64(max(count-1, 1))
		for i := range steps + 1 {
			if tick := d.recording.Keyframe(d.First + (d.Last-d.First)*i/steps); i == 0 || tick != d.Tick {
				if err := d.seek(tick); err != nil {
					return err
				}
				look(tick)
			}
		}
		return d.seek(d.First)
	})
}

func (d *Deck) watch(path string) error {
	recording, err := replay.Open(path)
	if err != nil {
		return err
	}
	d.viewing = viewing{recording: recording, before: d.app.Snapshot(), source: d.app.SetInputSource(nil)}
	d.First, d.Last = recording.First(), recording.Last()
	if err := d.seek(d.First); err != nil { // which leaves the world untouched
		d.app.SetInputSource(d.source)
		d.viewing = viewing{}
		return err
	}
	return nil
}

// Seek jumps to the last keyframe at or before a tick of what is being watched. They are ten seconds apart.
func (d *Deck) Seek(tick uint64) {
	d.request(func() error {
		if d.State != Watching {
			return nil
		}
		return d.seek(tick)
	})
}

func (d *Deck) seek(tick uint64) error {
	err := d.recording.Play(d.app, d.recording.Keyframe(tick))
	d.Tick, d.owed = d.app.Tick(), 0
	return err
}

func (d *Deck) stopWatching() error {
	was := d.viewing
	d.viewing, d.First, d.Tick, d.Last = viewing{}, 0, 0, 0
	d.app.SetInputSource(was.source)
	return d.app.Restore(was.before)
}

func (d *Deck) playing() bool { return d.State == Watching && !d.Paused && d.app.Tick() < d.Last }

func (d *Deck) allowTick() bool {
	if !d.playing() {
		return d.State != Watching
	}
	if more := min(d.Speed, maxSpeed) - 1; more > 0 {
		if d.owed == 0 {
			d.app.Post(d.hurry)
		}
		d.owed += more
	}
	return true
}

func (d *Deck) hurry() {
	for began := time.Now(); d.owed > 0 && d.playing() && !d.app.Paused() && time.Since(began) < hurryTime; d.owed-- {
		if err := d.app.Step(); err != nil {
			d.app.Fail(err)
			break
		}
	}
	d.owed = 0
}

func (d *Deck) followViewing() {
	if d.Tick = d.app.Tick(); d.Err == nil {
		d.report(d.difference())
	}
}

// ErrDiffers is in a Deck's Err when the world is not the recorded one. The recording plays on.
var ErrDiffers = errors.New("was recorded with another game, or another version of the game")

func (d *Deck) difference() error {
	if recorded, _ := d.recording.Hash(d.Tick); recorded != d.app.Hash() {
		return fmt.Errorf("%q %w; what it shows from tick %d on is not what happened", d.Name, ErrDiffers, d.Tick)
	}
	return nil
}
