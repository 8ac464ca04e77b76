package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"rengine/internal/wire"
)

// Input is the state of the actions in one tick. Beside the seed, it is all that a simulation gets from outside.
type Input struct {
	actions []actionState // by name
}

type actionState struct {
	name              string
	value             float32
	pressed, released bool
	wasActive         bool
}

func (in *Input) search(name string) (int, bool) {
	return slices.BinarySearchFunc(in.actions, name, func(s actionState, name string) int { return strings.Compare(s.name, name) })
}

func (in *Input) get(name string) actionState {
	if i, found := in.search(name); found {
		return in.actions[i]
	}
	return actionState{}
}

func (in *Input) state(name string) *actionState {
	i, found := in.search(name)
	if !found {
		in.actions = slices.Insert(in.actions, i, actionState{name: name})
	}
	return &in.actions[i]
}

// Set gives an action a value, which it keeps in later ticks: 1 or 0 for a button,
// and -1 to 1 for an axis. Other values are clamped, and NaN is 0.
func (in *Input) Set(action string, value float32) {
	if math.IsNaN(float64(value)) || value == 0 {
		value = 0
	}
	s := in.state(action)
	s.value = min(max(value, -1), 1)
	s.pressed, s.released = value != 0 && !s.wasActive, value == 0 && s.wasActive
}

// Value returns an action's value.
func (in *Input) Value(action string) float32 { return in.get(action).value }

// carryOver starts the next tick or frame with the same values.
func (in *Input) carryOver() {
	for i := range in.actions {
		s := &in.actions[i]
		s.pressed, s.released, s.wasActive = false, false, s.value != 0
	}
}

func (s actionState) edges() (flags byte) {
	if s.pressed {
		flags |= 1
	}
	if s.released {
		flags |= 2
	}
	return flags
}

// AppendBinary appends the actions that are not at rest. Equal inputs give equal bytes.
func (in *Input) AppendBinary(b []byte) ([]byte, error) { return in.appendActions(b), nil }

func (in *Input) appendActions(b []byte) []byte {
	for _, s := range in.actions {
		if s.value != 0 || s.edges() != 0 {
			b = append(wire.AppendUint32(wire.AppendText(b, s.name), math.Float32bits(s.value)), s.edges())
		}
	}
	return b
}

// UnmarshalBinary replaces the input with what AppendBinary wrote. After an error it is unchanged.
func (in *Input) UnmarshalBinary(data []byte) error {
	var actions []actionState
	for reader := (wire.Reader{Data: data}); len(reader.Data) > 0; {
		name, value, flags := reader.Text(), math.Float32frombits(reader.Uint32()), reader.Byte()
		if !(value >= -1 && value <= 1) || flags > 3 || len(actions) > 0 && actions[len(actions)-1].name >= name {
			reader.Fail(errors.New("an action is out of range or out of order"))
		}
		if reader.Err != nil {
			return fmt.Errorf("reading input: %w", reader.Err)
		}
		pressed, released := flags&1 != 0, flags&2 != 0
		actions = append(actions, actionState{name, value, pressed, released, released || value != 0 && !pressed})
	}
	in.actions = actions
	return nil
}
