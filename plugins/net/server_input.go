package net

import (
	"errors"
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/delta"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

// maxGuess is the ticks for which a player whose input is missing is taken to hold the same keys.
const maxGuess = engine.TickRate / 2

// inbox is one connection's jitter buffer: the frames that have arrived, and wait for their tick.
type inbox struct {
	frames    []protocol.Frame
	received  uint64 // frames, with no gap
	lastTick  uint64 // of the last of them
	allowance protocol.Allowance

	held    []protocol.Action // as of the last frame that was given
	started bool
	missing int    // ticks in a row without a frame
	late    uint64 // in all

	timed   bool
	transit int64 // the longest since the last snapshot
}

func (in *inbox) forgetActions() {
	for i := range in.frames {
		in.frames[i] = protocol.Frame{Tick: in.frames[i].Tick}
	}
	in.held = nil
}

// receive takes the frames that are new. Since each message repeats the unacknowledged ones, a replayed message has none.
func (s *server) receive(each *seat, m *protocol.Input) *transport.Error {
	in := &each.input
	if m.Epoch == each.epoch {
		each.view.sender.Acknowledge(delta.Ack{Latest: m.Latest, Bits: m.Bits})
	}
	fresh := m.Skipped <= in.received && in.received < m.Skipped+uint64(len(m.Frames))
	if transit := int64(s.tick+1) - int64(m.Clock); (fresh || len(m.Frames) == 0) && (!in.timed || transit > in.transit) {
		in.timed, in.transit = true, transit
	}
	if !fresh {
		return nil
	}
	if each.Player == 0 {
		return malformed(errors.New("a spectator gives no input"))
	}
	for _, frame := range m.Frames[in.received-m.Skipped:] {
		if m.Schema != uint16(s.catalog.hash) { // it was made under the code before a reload
			frame = protocol.Frame{Tick: frame.Tick}
		}
		if why := s.checkFrame(in, frame); why != nil {
			return why
		}
		in.frames, in.received, in.lastTick = append(in.frames, frame), in.received+1, frame.Tick
	}
	return nil
}

func (s *server) checkFrame(in *inbox, frame protocol.Frame) *transport.Error {
	switch {
	case frame.Tick > s.tick+protocol.MaxLead:
		return malformed(fmt.Errorf("an input is for tick %d, far from the server's %d", frame.Tick, s.tick))
	case frame.Tick <= in.lastTick:
		return malformed(fmt.Errorf("an input for tick %d follows one for tick %d", frame.Tick, in.lastTick))
	case slices.ContainsFunc(frame.Actions, func(a protocol.Action) bool { return a.Index >= len(s.catalog.actions) }),
		slices.ContainsFunc(frame.Values, func(v protocol.Value) bool { return v.Type >= len(s.catalog.inputs) }):
		return malformed(errors.New("an input names an action or a type that the game lacks"))
	}
	for _, value := range frame.Values {
		if !in.allowance.Spend(frame.Tick, value) {
			return &transport.Error{Reason: transport.Flooding, Text: "the client sends more input values than its allowance"}
		}
	}
	return nil
}

// give puts a player's frame for this tick into the input. The presses and values of frames that came too late go in too.
func (s *server) give(each *seat, input *engine.Input) {
	in, due := &each.input, 0
	for due < len(in.frames) && in.frames[due].Tick <= s.tick+1 {
		due++
	}
	onTime := due > 0 && in.frames[due-1].Tick == s.tick+1
	if in.started = in.started || onTime; in.started {
		if s.stats.Inputs++; !onTime {
			in.late, s.stats.LateInputs = in.late+1, s.stats.LateInputs+1
		}
	}
	if in.missing++; due > 0 {
		in.held, in.missing = in.frames[due-1].Actions, 0
	} else if in.missing > maxGuess {
		in.held = nil
	}
	s.catalog.setActions(input, each.Player, in.held, in.frames[:due])
	for _, frame := range in.frames[:due] {
		for _, value := range frame.Values {
			s.giveValue(each, input, value)
		}
	}
	in.frames = slices.Delete(in.frames, 0, due)
}

// setActions gives a player the values of held, and the presses and releases of frames.
func (c *catalog) setActions(input *engine.Input, player engine.Player, held []protocol.Action, frames []protocol.Frame) {
	for _, a := range held {
		input.SetAction(player, c.actions[a.Index], engine.Action{Value: float32(a.Value) / protocol.FullAction})
	}
	for _, frame := range frames {
		for _, a := range frame.Actions {
			state := input.Action(player, c.actions[a.Index])
			state.Pressed, state.Released = state.Pressed || a.Pressed, state.Released || a.Released
			input.SetAction(player, c.actions[a.Index], state)
		}
	}
}

func (s *server) giveValue(each *seat, input *engine.Input, value protocol.Value) {
	given, err := s.readValue(each, value)
	if err == nil {
		input.Add(given)
		return
	}
	// An honest client can get here too, as by ordering a unit that has just died, so it only gets told.
	if s.stats.RefusedInputs++; each.noticedAt == 0 || s.tick >= each.noticedAt+engine.TickRate {
		each.noticedAt = s.tick + 1
		s.log(each).Warn("an input is refused", "detail", reportText(err.Error()))
		each.send(transport.Control, &protocol.Notice{Text: reportText(err.Error())})
	}
}

func (s *server) readValue(each *seat, value protocol.Value) (engine.InputValue, error) {
	t := s.catalog.inputs[value.Type]
	given := engine.InputValue{Player: each.Player, Type: t.Name}
	lanes, err := protocol.Lanes(value.Data)
	if err != nil {
		return given, fmt.Errorf("%s: %w", t.Name, err)
	}
	foreign := false
	given.Packed, err = t.Expand(nil, lanes, codec.Exact, nil, func(id int64, role codec.Role) engine.Entity {
		entity := each.view.entityOf(id)
		if !s.app.World().EntityExists(entity) {
			entity = 0
		}
		owner, _ := s.survey.owners.Read(entity)
		foreign = foreign || role == codec.Owned && owner.Player != each.Player
		return entity
	})
	if err == nil && foreign {
		err = fmt.Errorf("%s is for an entity that the player does not own", t.Name)
	}
	if err != nil {
		return given, err
	}
	return given, s.app.CheckInput(given)
}
