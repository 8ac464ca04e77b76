package net_test

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/net"
)

// To the simulation, other players are only input. So a test of a game's rules needs no network.
func Example() {
	type Cheer struct{ Loudness int32 }

	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(net.Plugin)
	engine.InputType[Cheer](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, roster net.Roster) {
		for player, cheer := range engine.Inputs[Cheer](t) {
			seat, _ := roster.Seat(player)
			fmt.Println(seat.Name, "cheers at", cheer.Loudness)
		}
	}))
	for _, err := range []error{app.Start(), app.Submit(2, net.Joined{Name: "Bob"}), app.Step(), app.Submit(2, Cheer{Loudness: 11}), app.Step()} {
		if err != nil {
			fmt.Println(err)
		}
	}
	// Output: Bob cheers at 11
}
