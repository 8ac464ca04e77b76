package script

import (
	"errors"
	"slices"

	"rengine/engine"
)

const (
	// RewindKey replays the last few seconds, with the same input, under the code as it is now.
	RewindKey = engine.KeyF5

	keyframeTicks = engine.TickRate
	keyframeCount = 6 // so a rewind goes back between five and six seconds
)

// history keeps what is needed to undo a failed tick, and to play the last seconds again.
type history struct {
	app *engine.App
	// beforeTick is the world as the running or last tick found it.
	beforeTick engine.Checkpoint
	keyframes  []keyframe // oldest first
	// inputs holds the input of each tick after the oldest keyframe, and while replaying of some to come.
	inputs map[uint64][]byte

	restoring   bool
	replaying   bool
	replayUntil uint64
	source      func(uint64, *engine.Input) error // the one to go back to
}

type keyframe struct {
	tick     uint64
	snapshot []byte
}

func (h *history) attach(app *engine.App) {
	h.app, h.inputs = app, map[uint64][]byte{}
	app.BeforeTick(h.remember)
	app.AfterTick(h.rememberInput)
	app.AfterRestore(h.forget)
}

func (h *history) remember() error {
	tick := h.app.Tick()
	h.app.Checkpoint(&h.beforeTick)
	if len(h.keyframes) > 0 && tick < h.keyframes[len(h.keyframes)-1].tick+keyframeTicks {
		return nil
	}
	var spare []byte
	if len(h.keyframes) == keyframeCount {
		for old := h.keyframes[0].tick + 1; old <= h.keyframes[1].tick; old++ {
			delete(h.inputs, old)
		}
		spare = h.keyframes[0].snapshot
		h.keyframes = slices.Delete(h.keyframes, 0, 1)
	}
	h.keyframes = append(h.keyframes, keyframe{tick, append(spare[:0], h.beforeTick.Snapshot()...)})
	return nil
}

func (h *history) rememberInput() (err error) {
	tick := h.app.Tick()
	if h.inputs[tick], err = h.app.LastInput().AppendBinary(nil); tick >= h.replayUntil {
		h.stopReplaying()
	}
	return err
}

// forget drops a past that is no longer the world's, as after loading a save.
func (h *history) forget() error {
	if !h.restoring {
		h.stopReplaying()
		h.keyframes = nil
		clear(h.inputs)
	}
	return nil
}

func (h *history) restore(snapshot []byte) error {
	h.restoring = true
	defer func() { h.restoring = false }()
	return h.app.Restore(snapshot)
}

func (h *history) undoTick() error { return h.restore(h.beforeTick.Snapshot()) }

// rewind goes back to the oldest keyframe, and feeds the ticks from there their recorded input.
func (h *history) rewind() error {
	if len(h.keyframes) == 0 {
		return errors.New("there is nothing to replay yet")
	}
	until := h.app.Tick()
	if err := h.restore(h.keyframes[0].snapshot); err != nil {
		return err
	}
	h.keyframes = h.keyframes[:1] // the later ones were made by other code
	if h.replayUntil = max(h.replayUntil, until); !h.replaying && until > h.app.Tick() {
		h.replaying = true
		h.source = h.app.SetInputSource(func(tick uint64, input *engine.Input) error { return input.UnmarshalBinary(h.inputs[tick]) })
	}
	return nil
}

func (h *history) stopReplaying() {
	if h.replaying {
		h.app.SetInputSource(h.source)
	}
	h.replaying, h.replayUntil = false, 0
}
