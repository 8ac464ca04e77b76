package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"rengine/internal/wire"
)

// Player numbers those who give input, from 1. Zero is nobody.
type Player uint16

// FirstPlayer is the one at this machine's devices, unless a network says otherwise.
const FirstPlayer Player = 1

// Input is each player's actions and submitted values in one tick. Beside the seed, it is all that a simulation gets from outside.
type Input struct {
	actions []actionState // by player, then name
	values  []InputValue
	// replaced says that UnmarshalBinary gave all of it, so that nothing is to be added.
	replaced bool
}

// Action is the state of one action in one tick.
type Action struct {
	Value             float32
	Pressed, Released bool
}

type actionState struct {
	player            Player
	name              string
	value             float32
	pressed, released bool
	wasActive         bool
}

func (s actionState) compare(other actionState) int {
	return cmp.Or(cmp.Compare(s.player, other.player), strings.Compare(s.name, other.name))
}

func (in *Input) search(player Player, name string) (int, bool) {
	return slices.BinarySearchFunc(in.actions, actionState{player: player, name: name}, actionState.compare)
}

func (in *Input) get(player Player, name string) actionState {
	if i, found := in.search(player, name); found {
		return in.actions[i]
	}
	return actionState{}
}

func (in *Input) state(player Player, name string) *actionState {
	i, found := in.search(player, name)
	if !found {
		in.actions = slices.Insert(in.actions, i, actionState{player: player, name: name})
	}
	return &in.actions[i]
}

func actionValue(value float32) float32 {
	if math.IsNaN(float64(value)) || value == 0 {
		return 0
	}
	return min(max(value, -1), 1)
}

// Set gives an action of the first player a value, which it keeps in later ticks: 1 or 0 for a button,
// and -1 to 1 for an axis. Other values are clamped, and NaN is 0.
func (in *Input) Set(action string, value float32) { in.SetFor(FirstPlayer, action, value) }

// SetFor is Set for any player.
func (in *Input) SetFor(player Player, action string, value float32) {
	s := in.state(player, action)
	s.value = actionValue(value)
	s.pressed, s.released = s.value != 0 && !s.wasActive, s.value == 0 && s.wasActive
}

// Value returns the value of an action of the first player.
func (in *Input) Value(action string) float32 { return in.get(FirstPlayer, action).value }

// Action returns all of an action's state, for code that carries input elsewhere.
func (in *Input) Action(player Player, action string) Action {
	s := in.get(player, action)
	return Action{s.value, s.pressed, s.released}
}

// SetAction is SetFor with the press and the release given, and not reckoned from the tick before.
func (in *Input) SetAction(player Player, action string, state Action) {
	s := in.state(player, action)
	s.value, s.pressed, s.released = actionValue(state.Value), state.Pressed, state.Released
}

// carryOver starts the next tick or frame with the same actions held, and no values.
func (in *Input) carryOver() {
	for i := range in.actions {
		s := &in.actions[i]
		s.pressed, s.released, s.wasActive = false, false, s.value != 0
	}
	in.values, in.replaced = nil, false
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

// The binary form is a list of entries that each start with a text. A name is an action of the current player, who
// is at first FirstPlayer. An empty text is followed by one of these, and a player.
const (
	playerEntry = iota // the actions that follow are that player's
	valueEntry         // then the name of a type, and a packed value
)

// AppendBinary appends the actions that are not at rest, and the values. Equal inputs give equal bytes.
func (in *Input) AppendBinary(b []byte) ([]byte, error) { return in.appendActions(b), nil }

func (in *Input) appendActions(b []byte) []byte {
	current := FirstPlayer
	for _, s := range in.actions {
		if s.value == 0 && s.edges() == 0 || s.name == "" {
			continue
		}
		if s.player != current {
			b, current = appendEntry(b, playerEntry, s.player), s.player
		}
		b = append(wire.AppendUint32(wire.AppendText(b, s.name), math.Float32bits(s.value)), s.edges())
	}
	for _, v := range in.values {
		b = wire.AppendText(wire.AppendText(appendEntry(b, valueEntry, v.Player), v.Type), string(v.Packed))
	}
	return b
}

func appendEntry(b []byte, kind byte, player Player) []byte {
	return append(wire.AppendText(b, ""), kind, byte(player), byte(player>>8))
}

// UnmarshalBinary replaces the input with what AppendBinary wrote. After an error it is unchanged.
func (in *Input) UnmarshalBinary(data []byte) error {
	read, current := Input{replaced: true}, FirstPlayer
	for reader := (wire.Reader{Data: data}); len(reader.Data) > 0; {
		if name := reader.Text(); name != "" {
			read.readAction(&reader, current, name)
		} else {
			kind, player := reader.Byte(), Player(reader.Byte())|Player(reader.Byte())<<8
			switch kind {
			case playerEntry:
				current = player
			case valueEntry:
				read.Add(InputValue{player, reader.Text(), []byte(reader.Text())})
			default:
				reader.Fail(errors.New("an entry is of an unknown kind"))
			}
		}
		if reader.Err != nil {
			return fmt.Errorf("reading input: %w", reader.Err)
		}
	}
	*in = read
	return nil
}

func (in *Input) readAction(reader *wire.Reader, player Player, name string) {
	value, flags := math.Float32frombits(reader.Uint32()), reader.Byte()
	pressed, released := flags&1 != 0, flags&2 != 0
	s := actionState{player, name, value, pressed, released, released || value != 0 && !pressed}
	if !(value >= -1 && value <= 1) || flags > 3 || len(in.actions) > 0 && in.actions[len(in.actions)-1].compare(s) >= 0 {
		reader.Fail(errors.New("an action is out of range or out of order"))
	}
	in.actions = append(in.actions, s)
}
