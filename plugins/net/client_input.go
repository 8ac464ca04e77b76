package net

import (
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

const (
	// maxFill is the most ticks that get a frame at once, when the input must run further ahead. It skips the rest.
	maxFill = 30
	// maxUnsent is the most values that wait for the allowance.
	maxUnsent = 1024
)

// outbox is the player's input, from when it is given until the server has both acknowledged and run it.
type outbox struct {
	frames []frame // by tick
	// dropped counts the frames before those. Covered counts the frames that need no repeating.
	dropped, covered uint64
	lastTick         uint64
	allowance        protocol.Allowance

	// What has been given and is in no frame yet.
	actions []engine.Action
	values  []submitted
}

type frame struct {
	protocol.Frame
	// own are the same values for prediction, with this world's entities.
	own []engine.InputValue
}

type submitted struct {
	protocol.Value
	own engine.InputValue
}

// blank empties the frames, whose indexes meant other code.
func (o *outbox) blank() {
	for i := range o.frames {
		o.frames[i] = frame{Frame: protocol.Frame{Tick: o.frames[i].Tick}}
	}
	o.actions, o.values = nil, nil
}

func (c *client) sendInput(input *engine.Input) {
	o, ack := &c.outbox, c.receiver.Ack()
	if c.seat.Player != 0 {
		c.gather(input)
		if c.clock.timed() {
			c.makeFrames()
		}
	}
	o.covered = min(max(o.covered, c.latest.Received), o.dropped+uint64(len(o.frames)))
	for len(o.frames) > 0 && o.dropped < o.covered && o.frames[0].Tick+protocol.MaxLead < c.latest.Tick {
		o.frames, o.dropped = o.frames[1:], o.dropped+1
	}
	m := protocol.Input{Epoch: c.epoch.Number, Latest: ack.Latest, Bits: ack.Bits, Clock: c.now, Schema: uint16(c.catalog.hash), Skipped: o.covered}
	unanswered := o.frames[o.covered-o.dropped:]
	for _, f := range unanswered[:min(len(unanswered), protocol.MaxFrames)] {
		m.Frames = append(m.Frames, f.Frame)
	}
	if c.send(transport.Datagram, &m) != transport.Datagram {
		o.covered += uint64(len(m.Frames)) // a stream cannot lose them
	}
}

// gather adds what the devices and presentation gave in this tick to what the next frame will have.
func (c *client) gather(input *engine.Input) {
	o := &c.outbox
	o.actions = append(o.actions, make([]engine.Action, len(c.catalog.actions)-len(o.actions))...)
	for i, name := range c.catalog.actions {
		now, earlier := input.Action(engine.FirstPlayer, name), o.actions[i]
		o.actions[i] = engine.Action{Value: now.Value, Pressed: now.Pressed || earlier.Pressed, Released: now.Released || earlier.Released}
	}
	for _, given := range input.Values() {
		index := slices.IndexFunc(c.catalog.inputs, func(t *codec.Type) bool { return t.Name == given.Type })
		if index < 0 || c.app.CheckInput(given) != nil {
			continue
		}
		data := protocol.AppendLanes(nil, withIDs(c.catalog.inputs[index].Flatten(given.Packed, codec.Exact), c.replica.idOf))
		if len(data) > protocol.MaxValue || len(o.values) >= maxUnsent {
			c.app.Log().Warn(fmt.Sprintf("an input is dropped: %s has %d bytes and follows %d others; the limits are %d and %d",
				given.Type, len(data), len(o.values), protocol.MaxValue, maxUnsent))
			continue
		}
		given.Player = engine.Player(c.seat.Player)
		o.values = append(o.values, submitted{protocol.Value{Type: index, Data: data}, given})
	}
}

// makeFrames makes one frame as a rule. To run further ahead it makes several, and to fall back none.
func (c *client) makeFrames() {
	const tolerance = 2 // ticks that it may be too far ahead, so that jitter does not make it hunt
	o := &c.outbox
	wanted, next := c.clock.inputTick(c.now), int64(o.lastTick)+1
	switch ahead := next - wanted; {
	case ahead > maxFill && c.now%2 == 0, ahead > tolerance && c.now%8 == 0:
		return
	case ahead < -maxFill || o.lastTick == 0:
		next = max(wanted, 1)
	}
	for last := min(max(wanted, next), int64(c.latest.Tick)+protocol.MaxLead); next <= last && len(o.frames) < 4*protocol.MaxFrames; next++ {
		o.makeFrame(uint64(next))
		c.stats.Inputs++
	}
}

func (o *outbox) makeFrame(tick uint64) {
	f := frame{Frame: protocol.Frame{Tick: tick}}
	for i, a := range o.actions {
		if a != (engine.Action{}) {
			value := fmath.ToInt(fmath.Round(a.Value * protocol.FullAction))
			f.Actions = append(f.Actions, protocol.Action{Index: i, Value: int64(value), Pressed: a.Pressed, Released: a.Released})
		}
		o.actions[i] = engine.Action{Value: a.Value}
	}
	for ; len(o.values) > 0 && o.allowance.Spend(tick, o.values[0].Value); o.values = o.values[1:] {
		f.Values, f.own = append(f.Values, o.values[0].Value), append(f.own, o.values[0].own)
	}
	o.frames, o.lastTick = append(o.frames, f), tick
}

// inputAt returns what the server will have as the player's input in a tick, if it arrives in time.
func (c *client) inputAt(tick uint64) *engine.Input {
	frames, input, player := c.outbox.frames, &engine.Input{}, engine.Player(c.seat.Player)
	i, made := slices.BinarySearchFunc(frames, tick, func(f frame, tick uint64) int { return int(int64(f.Tick - tick)) })
	if made {
		c.catalog.setActions(input, player, frames[i].Actions, []protocol.Frame{frames[i].Frame})
		for _, value := range frames[i].own {
			input.Add(value)
		}
	} else if i > 0 && tick-frames[i-1].Tick <= maxGuess {
		c.catalog.setActions(input, player, frames[i-1].Actions, nil)
	}
	return input
}
