package gameplay_test

import (
	"fmt"
	"log"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
)

// A turret shoots whatever its team sees in range, with no order.
func Example() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(gameplay.Plugin)
	gameplay.Define(app, gameplay.Ability{Name: "bolt", Aim: gameplay.AimEnemy, Range: 10, Cooldown: 1, Effects: []gameplay.Effect{gameplay.Hurt(40)}})
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
		commands.Spawn(gameplay.Unit{Team: 1, Sight: 15}, gameplay.Objective{}, gameplay.Knowing("bolt"))
		commands.Spawn(gameplay.Unit{Team: 2}, gameplay.Objective{}, gameplay.Health{Max: 100}, engine.At(fmath.V3(8, 0, 0)))
	}))
	app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, blows engine.Events[gameplay.Damaged], phases engine.Events[gameplay.PhaseChanged]) {
		for _, blow := range blows.All() {
			fmt.Println("hit for", blow.Amount)
		}
		for _, change := range phases.All() {
			fmt.Println("team", change.Winner, "wins")
		}
	}))
	err := app.Start()
	for err == nil && app.Tick() < 3*engine.TickRate {
		err = app.Step()
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// hit for 40
	// hit for 40
	// hit for 20
	// team 1 wins
}
