// Package replay records a game as its seed, its inputs and the hash of each tick, and plays,
// verifies and compares such recordings.
//
// A recording also holds the world itself: whole in a keyframe every ten seconds, for
// seeking, and as changes in the ticks between, as far as a budget allows. So two
// recordings can be compared down to the field with none of the game's code.
//
// The package drives an engine.App through its public methods, and knows nothing of projects.
package replay

import (
	"errors"
	"fmt"

	"rengine/engine"
)

// Identity tells one build of a game from another. Any text that changes with what it
// stands for will do, such as a digest. An empty field is unknown, and is not compared.
type Identity struct {
	Code    string // the engine, the plugins and the scripts
	Content string // the scenes and assets
}

// Replay is a recording that was read. It does not change, so goroutines may share it.
type Replay struct {
	data     []byte
	seed     uint64
	first    uint64
	identity Identity
	edited   uint64 // the first tick that ran after an edit, or 0
	cut      bool
	damaged  bool   // Salvage left out the rest
	failing  span   // the input of a tick after the last, in which the game failed; empty if there is none
	steps    []step // steps[i] is tick first+i
}

type step struct {
	hash         uint64
	input, state span
	kind         byte
}

// span is a part of Replay.data.
type span struct{ from, to uint32 }

func (r *Replay) bytes(s span) []byte { return r.data[s.from:s.to] }

func (r *Replay) at(tick uint64) step { return r.steps[tick-r.first] }

// Seed returns the seed of the recorded run.
func (r *Replay) Seed() uint64 { return r.seed }

// Identity returns that of the game when the recording began.
func (r *Replay) Identity() Identity { return r.identity }

// First returns the number of ticks that were complete when the recording began, usually 0.
func (r *Replay) First() uint64 { return r.first }

// Last returns the last recorded tick.
func (r *Replay) Last() uint64 { return r.first + uint64(len(r.steps)) - 1 }

// Cut reports whether the recording breaks off: because the game was killed, or at damage that Salvage met.
func (r *Replay) Cut() bool { return r.cut || r.damaged }

func (r *Replay) failed() bool { return r.failing != span{} }

// Hash returns the hash that a tick from First to Last ended with.
func (r *Replay) Hash(tick uint64) (hash uint64, recorded bool) {
	if tick < r.first || tick > r.Last() {
		return 0, false
	}
	return r.at(tick).hash, true
}

// ErrEnded is what an app that plays a replay returns for a tick past the last.
var ErrEnded = errors.New("the replay has ended")

// Play puts a started app at the end of a tick from First to Last, and gives it the recorded
// inputs from then on, in place of its devices. Call it again to seek, forwards or back.
// It restores the keyframe before the tick and steps from there, and does not compare hashes.
func (r *Replay) Play(app *engine.App, tick uint64) error {
	if _, recorded := r.Hash(tick); !recorded {
		return fmt.Errorf("tick %d is not in the replay, which runs from %d to %d", tick, r.first, r.Last())
	}
	keyframe := r.Keyframe(tick)
	state, err := r.snapshot(keyframe)
	if err != nil {
		return err
	}
	if err := app.Restore(state); err != nil {
		return fmt.Errorf("the keyframe of tick %d: %w", keyframe, err)
	}
	app.SetInputSource(r.input)
	for range tick - keyframe {
		if err := app.Step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Replay) input(tick uint64, input *engine.Input) error {
	if tick <= r.first || tick > r.Last() {
		return ErrEnded
	}
	return readInput(tick, r.inputOf(tick), input)
}

func readInput(tick uint64, data []byte, input *engine.Input) error {
	if err := input.UnmarshalBinary(data); err != nil {
		return fmt.Errorf("%w at tick %d: %w", ErrCorrupt, tick, err)
	}
	return nil
}

// inputOf drops the byte that keeps the block of a tick with nothing held from being empty.
func (r *Replay) inputOf(tick uint64) []byte {
	block := r.bytes(r.at(tick).input)
	return block[min(1, len(block)):]
}

// Keyframe returns the last tick at or before one, or else First, that Play reaches without stepping.
func (r *Replay) Keyframe(tick uint64) uint64 {
	tick = min(max(tick, r.first), r.Last())
	for r.at(tick).kind != keyStep {
		tick--
	}
	return tick
}

// hasWorld reports whether snapshot can be called for a tick.
func (r *Replay) hasWorld(tick uint64) bool { return r.at(tick).kind != bareStep }

// snapshot returns the world as it was recorded at the end of a tick.
func (r *Replay) snapshot(tick uint64) ([]byte, error) {
	at := r.Keyframe(tick)
	state, ok := unpackKeyframe(r.bytes(r.at(at).state))
	for ok && at < tick {
		at++
		state, ok = applyDelta(state, r.bytes(r.at(at).state))
	}
	if !ok {
		return nil, fmt.Errorf("%w: the world of tick %d does not unpack", ErrCorrupt, at)
	}
	return state, nil
}
