package protocol

import (
	"math"
	"slices"
)

// The limits of input.
const (
	// MaxLead is the most ticks by which a client's input runs ahead of the latest snapshot that it has.
	MaxLead = 120
	// MaxFrames is the most frames in one Input.
	MaxFrames = 256
	// MaxValue is the most bytes of one input value.
	MaxValue = 16 << 10
	// FullAction is an action's value at 1.
	FullAction = math.MaxInt16

	valueCost      = 32 // on top of its bytes
	allowanceBurst = 2 * MaxValue
	allowanceRate  = 512 // a tick
)

// Input carries every frame that the server has not acknowledged, so the loss of one costs nothing.
type Input struct {
	// Epoch is that of the snapshots which Latest and Bits acknowledge.
	Epoch, Latest, Bits uint64
	// Clock is the client's count of its own ticks.
	Clock uint64
	// Schema is the low bits of the hash of the types and actions that the frames mean.
	Schema uint16
	// Skipped is the number of frames before the first.
	Skipped uint64
	Frames  []Frame
}

// Frame is a player's input for one of the server's ticks.
type Frame struct {
	Tick uint64
	// Actions are those that are not at rest.
	Actions []Action
	Values  []Value
}

// Action is the state of one of the game's actions.
type Action struct {
	Index             int
	Value             int64
	Pressed, Released bool
}

// Value is an input value or an event: the index of its type, and its lanes.
type Value struct {
	Type int
	Data []byte
}

func (v *Value) fields(c *coder, limit uint64) {
	number(c, &v.Type, MaxTypes)
	c.bytes(&v.Data, limit)
}

func (*Input) kind() byte { return inputKind }

func (m *Input) fields(c *coder) {
	for _, count := range []*uint64{&m.Epoch, &m.Latest, &m.Clock, &m.Skipped} {
		c.tick(count)
	}
	missing := ^m.Bits // mostly zero, and so short
	if c.word(&missing); c.reading {
		m.Bits = ^missing
	}
	number(c, &m.Schema, math.MaxUint16)
	previous := &Frame{}
	list(c, &m.Frames, MaxFrames, func(f *Frame) {
		f.fields(c, previous)
		previous = f
	})
}

// fields takes one byte for a frame that follows the last and is like it.
func (f *Frame) fields(c *coder, previous *Frame) {
	jumps, acts, submits := f.Tick != previous.Tick+1, !slices.Equal(f.Actions, previous.Actions), len(f.Values) > 0
	if c.flags(&jumps, &acts, &submits); jumps {
		c.tick(&f.Tick)
	} else if c.reading {
		f.Tick = previous.Tick + 1
	}
	if acts {
		list(c, &f.Actions, MaxTypes, func(a *Action) {
			number(c, &a.Index, MaxTypes)
			c.signed(&a.Value, FullAction)
			c.flags(&a.Pressed, &a.Released)
		})
	} else if c.reading {
		f.Actions = previous.Actions
	}
	if submits {
		list(c, &f.Values, allowanceBurst/valueCost, func(v *Value) { v.fields(c, MaxValue) })
	}
}

// Allowance limits a player's input values. It goes by the ticks of frames, so a client that keeps its own never trips the server's.
type Allowance struct {
	tick  uint64
	spent int
}

// Spend reports whether a value may go into the frame of a tick, and if so counts it.
func (a *Allowance) Spend(tick uint64, value Value) bool {
	if tick > a.tick {
		a.spent, a.tick = max(a.spent-int(min(tick-a.tick, allowanceBurst))*allowanceRate, 0), tick
	}
	cost := valueCost + len(value.Data)
	if a.spent+cost > allowanceBurst {
		return false
	}
	a.spent += cost
	return true
}
