package net

import (
	"slices"

	"rengine/engine"
	"rengine/internal/wire"
)

// announce adds the inputs that take the simulation's roster to who is really there. Since it starts from the
// roster, a loaded save, a rewind and the end of hosting all come right by themselves.
func announce(input *engine.Input, roster Roster, present []Seat) {
	say := func(player engine.Player, what string, packed []byte) {
		input.Add(engine.InputValue{Player: player, Type: "net." + what, Packed: packed})
	}
	for _, listed := range roster.Seats {
		if !slices.ContainsFunc(present, func(s Seat) bool { return s.Player == listed.Player }) {
			say(listed.Player, "Left", nil)
		}
	}
	for _, seat := range present {
		switch listed, found := roster.Seat(seat.Player); {
		case !found:
			say(seat.Player, "Joined", wire.AppendText(nil, seat.Name))
		case seat.Away && !listed.Away:
			say(seat.Player, "Dropped", nil)
		case listed.Away && !seat.Away:
			say(seat.Player, "Returned", nil)
		}
	}
}
