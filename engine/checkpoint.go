package engine

import "rengine/internal/wire"

// SlowState is a State whose AppendState may have to wait, as for a GPU.
type SlowState interface {
	State
	// HoldState does not wait. It returns a function that appends what AppendState would now.
	// That is called once at most, before HoldState is called again and before a second tick starts.
	HoldState() func(b []byte) []byte
}

// A Checkpoint is a snapshot that is finished only if it is needed, so taking one never waits for a SlowState.
// It suits undoing a tick. The zero value is ready for App.Checkpoint, which reuses its memory.
type Checkpoint struct {
	// data lacks the size, the checksum, and the states in gaps.
	data     []byte
	gaps     []gap
	finished []byte
}

type gap struct {
	at    int
	write func([]byte) []byte
}

// Checkpoint notes the simulation as Snapshot would return it. An app has one checkpoint at a time.
func (a *App) Checkpoint(into *Checkpoint) {
	into.data, into.gaps, into.finished = a.appendWorld(into.data[:0]), into.gaps[:0], into.finished[:0]
	for _, s := range a.states {
		into.data = wire.AppendText(into.data, s.name)
		if slow, ok := s.State.(SlowState); ok {
			into.gaps = append(into.gaps, gap{len(into.data), slow.HoldState()})
		} else {
			into.data = appendSized(into.data, s.AppendState)
		}
	}
}

// Snapshot finishes the snapshot, which lasts until the checkpoint is taken again. It must
// first be called before a second tick has started. If no checkpoint was taken it returns nil.
func (c *Checkpoint) Snapshot() []byte {
	if len(c.finished) == 0 && len(c.data) > 0 {
		done := 0
		for _, g := range c.gaps {
			c.finished, done = appendSized(append(c.finished, c.data[done:g.at]...), g.write), g.at
		}
		c.finished = seal(append(c.finished, c.data[done:]...), 0)
	}
	return c.finished
}
