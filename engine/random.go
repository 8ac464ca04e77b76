package engine

import (
	"sync"

	"rengine/engine/fmath"
)

// randomStreams are those of one run of a system.
type randomStreams struct {
	mutex  sync.Mutex // for ParallelFor
	byName map[string]*randomStream
	all    []*randomStream // those in use come first
}

type randomStream struct {
	name string
	// marked is what rand was when the running ParallelFor began.
	rand, marked fmath.Rand
}

func (r *randomStreams) inUse() []*randomStream { return r.all[:len(r.byName)] }

// Random returns the stream that has this name in this tick. It depends on the seed,
// the name and the tick alone, so drawing from one stream never shifts another.
// Give each purpose its own name. Inside ParallelFor, Fork a copy for each index.
func (t *Tick) Random(name string) *fmath.Rand {
	r := &t.streams
	r.mutex.Lock()
	defer r.mutex.Unlock()
	stream := r.byName[name]
	if stream == nil {
		if len(r.byName) == len(r.all) {
			r.all = append(r.all, new(randomStream))
		}
		stream = r.all[len(r.byName)]
		start := fmath.NewRand(t.app.config.Seed, name).Fork(t.app.runningTick())
		*stream, r.byName[name] = randomStream{name, start, start}, stream
	}
	return &stream.rand
}
