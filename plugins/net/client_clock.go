package net

import (
	"slices"

	"rengine/plugins/net/internal/protocol"
)

const (
	// inputMargin is the ticks by which input arrives early, so that each frame has that many more messages to come in.
	inputMargin = 2
	// shownMargin is the ticks by which others are shown behind the snapshots, so that one of those may be lost.
	shownMargin = 2 * snapshotTicks
	// windowLength is two seconds of snapshots. The worst few of them are passed over.
	windowLength = 40
	outliers     = 2
)

// clock relates the client's ticks to the server's. It measures only in ticks, at both ends,
// so it follows a server that runs slowly, and needs no clocks to agree.
type clock struct {
	// transit is by how much the server's tick exceeds the client's when an input that was sent in that one arrives.
	transit window
	// age is by how much the client's tick exceeds a snapshot's when that arrives.
	age window
	// shown is the server's moment at which others are shown. It never goes back.
	shown float64
}

// window keeps the latest samples.
type window struct {
	samples [windowLength]int64
	count   int
	// high is what nearly all of them are within.
	high int64
}

func (w *window) add(sample int64) {
	w.samples[w.count%windowLength], w.count = sample, w.count+1
	sorted := w.samples
	filled := sorted[:min(w.count, windowLength)]
	slices.Sort(filled)
	w.high = filled[len(filled)-1-min(outliers, len(filled)/8)]
}

func (c *clock) observe(m *protocol.Snapshot, now uint64) {
	if c.age.add(int64(now) - int64(m.Tick)); m.Timed {
		c.transit.add(m.Transit)
	}
}

func (c *clock) timed() bool { return c.transit.count > 0 }

// inputTick returns the server's tick that input made now should be for.
func (c *clock) inputTick(now uint64) int64 { return int64(now) + c.transit.high + inputMargin }

// advance moves the shown moment on by about a tick, and never past the latest snapshot.
func (c *clock) advance(now, latest uint64) {
	const (
		pull      = 0.05 // of the error, each tick
		mostHaste = 0.1
		farBehind = 30
	)
	wanted := float64(int64(now) - c.age.high - shownMargin)
	behind := wanted - c.shown - 1
	if c.shown += 1 + min(max(behind*pull, -2*mostHaste), mostHaste); behind > farBehind {
		c.shown = wanted
	}
	c.shown = min(c.shown, float64(latest))
}
